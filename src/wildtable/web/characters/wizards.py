"""The routes that build, edit and grow a character. The browser keeps the draft, and sends it with each pick."""

from collections.abc import Sequence

import msgspec
from fastapi import APIRouter, Response

from wildtable.core.building.steps import Fields, Option, options_of
from wildtable.core.building.wizard import CreatureWizard, GrowthWizard, Wizard
from wildtable.core.errors import listing
from wildtable.core.shapes import sheet_shapes
from wildtable.multiplayer.views.links import sheet_url
from wildtable.refusal import Refusal
from wildtable.store.homebrew import without_unknown_fields
from wildtable.web.access import Designer, Joining, Player, SeatRequest
from wildtable.web.characters.replies import CharacterSaved, WizardPick, WizardReply, WizardState
from wildtable.web.characters.scene_changes import add_character, edit_creature
from wildtable.web.characters.sheet import printed_sheet

router = APIRouter()

_MOST_UNFOLDED = 6  # a control with more options than this folds its refused ones away


def creature_wizard(request: SeatRequest, starting: bool = True) -> CreatureWizard:
    """Return a wizard for the caller. The starting budget holds for everybody but the Designer, whatever they ask."""
    designer = request.seat.designer
    return CreatureWizard(request.game.setup, starting=starting or not designer, designer=designer)


@router.get("/characters/new")
async def new_page(request: Joining) -> Response:
    state = WizardState(draft={"player": True})
    return _wizard_page(request, "New character", "/api/characters/build", state, can_import=True)


@router.get("/characters/edit")
async def edit_page(request: Designer, name: str = "") -> Response:
    creature = request.creature(name)
    written = without_unknown_fields(
        sheet_shapes(request.game.setup.books), {"name": creature.name, **creature.sheet.fields}
    )
    fields = creature_wizard(request).read_draft(written)
    state = WizardState(draft=fields, name=creature.name, before=fields, starting=False)
    return _wizard_page(request, f"Edit {creature.name}", "/api/characters/build", state)


@router.post("/api/characters/build")
async def build(request: Joining) -> Response:
    state = await request.body(WizardState)
    wizard = creature_wizard(request, state.starting)
    state.draft = draft = _after_pick(wizard, wizard.read_draft(state.draft), state.pick)
    unspent = [purse.words(purse.left) for purse in wizard.purses(draft) if purse.left > 0]
    return _step_reply(
        request,
        wizard,
        state,
        sheet=None if wizard.sheet_refusal(draft) else printed_sheet(*wizard.preview(draft)),
        problem=wizard.refusal(draft) or wizard.budget_refusal(draft),
        unspent=listing(unspent),
        starting=wizard.starting,
        can_lift_budget=request.seat.designer and not state.name,
        guest=request.seat.role == "guest",
        player=state.player,
        button="Save" if state.name else "Add to the scene" if request.seat.designer else "Join the table",
        saves_from_any_step=bool(state.name),
    )


@router.post("/api/characters/build/finish")
async def finish(request: Joining) -> Response:
    """Add the drafted character to the open scene, or save the Designer's edit of one that is there."""
    state = await request.body(WizardState)
    wizard = creature_wizard(request, state.starting)
    draft = state.draft if request.seat.designer else state.draft | {"player": True}
    character = wizard.finish(wizard.read_draft(draft))
    if not (state.name and request.seat.designer):
        return add_character(request, character, player=state.player)
    name, before = request.creature(state.name).name, wizard.read_draft(state.before)
    request.table.edit(
        f"Edit {name}", lambda game: edit_creature(game, game[name], before, character), seat=request.seat.id
    )
    return request.json(CharacterSaved(next=sheet_url(character["name"])))


def _growth_wizard(request: SeatRequest, name: str) -> GrowthWizard:
    creature = request.creature(name)
    if not request.controls(creature):
        raise Refusal(f"{creature.name} is not yours to grow.")
    return GrowthWizard(request.game, creature)


@router.get("/characters/grow")
async def grow_page(request: Player, name: str = "") -> Response:
    creature = _growth_wizard(request, name).creature
    return _wizard_page(request, f"{creature.name} grows", "/api/characters/grow", WizardState(name=creature.name))


@router.post("/api/characters/grow")
async def grow(request: Player) -> Response:
    """Put together a command for growing. Nothing changes until the browser sends it, like any other command."""
    state = await request.body(WizardState)
    wizard = _growth_wizard(request, state.name)
    state.draft = _after_pick(wizard, {key: str(value) for key, value in state.draft.items()}, state.pick)
    command, button = wizard.command(state.draft)
    sheet = printed_sheet(request.game, wizard.creature)
    return _step_reply(request, wizard, state, command, sheet=sheet, problem=wizard.refusal(state.draft), button=button)


def _wizard_page(
    request: SeatRequest, heading: str, url: str, state: WizardState, can_import: bool = False
) -> Response:
    """Render the page around the steps. The browser keeps its draft under a key that changes when it would be stale."""
    books = [book.name for book in request.game.setup.books]
    fields = request.creature(state.name).sheet.fields if state.name else {}
    return request.render(
        "characters/wizard.html",
        heading=heading,
        url=url,
        initial_state=msgspec.to_builtins(state),
        draft_key=msgspec.json.encode([url, books, state.name, fields]).decode(),
        can_import=can_import,
    )


def _after_pick(wizard: Wizard, draft: Fields, pick: WizardPick | None) -> Fields:
    return wizard.pick(draft, pick.control, pick.choice, pick.texts) if pick else draft


def _step_reply(
    request: SeatRequest, wizard: Wizard, state: WizardState, command: str = "", **context: object
) -> Response:
    """Reply with the state and the HTML of its step. `context` is for the template."""
    steps = wizard.steps(state.draft)
    if not steps:
        raise Refusal("In this game, it is the Designer who changes a character.")
    state.step, state.pick = min(state.step, len(steps) - 1), None
    wizard.mark_refused(state.draft, [option for each in steps[state.step].controls for option in options_of(each)])
    page = request.render(
        "characters/wizard_step.html",
        steps=steps,
        index=state.step,
        command=command,
        arrange_options=_arrange_options,
        to_builtins=msgspec.to_builtins,
        **context,
    )
    return request.json(WizardReply(state=state, command=command, html=bytes(page.body).decode()))


def _arrange_options(options: Sequence[Option]) -> tuple[dict[str, list[Option]], list[Option]]:
    """Return the options to show, by their group, and the refused ones to fold away.

    An option that only the budget refuses stays in its place, so that the others don't move after a tap.
    """
    groups: dict[str, list[Option]] = {}
    folded = []
    for option in options:
        if option.why and not option.over_budget and not option.chosen and len(options) > _MOST_UNFOLDED:
            folded.append(option)
        else:
            groups.setdefault(option.group, []).append(option)
    return groups, folded
