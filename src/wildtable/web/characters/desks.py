"""The builder and growth. The browser keeps the draft; each tap comes here to be judged and drawn."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Response
from msgspec import Meta, Struct

from wildtable.core.building.steps import Fields, Option
from wildtable.core.building.wizard import Desk, Growth, Workshop, options_of
from wildtable.core.errors import listing
from wildtable.core.shapes import sheet_shapes
from wildtable.refusal import Refusal
from wildtable.store.homebrew import only_known
from wildtable.web.access import Designer, Joining, Player, SeatRequest
from wildtable.web.characters.arrivals import alter, arrive
from wildtable.web.characters.sheet import sheet_of, sheet_url

router = APIRouter()


class Pick(Struct):
    control: str
    choice: str = ""
    texts: list[str] = []


class Work(Struct):
    """What the browser keeps between taps."""

    draft: Fields = {}
    step: Annotated[int, Meta(ge=0)] = 0
    name: str = ""  # of the creature that is being edited or grown
    before: Fields = {}  # its fields when the editing began
    starting: bool = True  # only the Designer may switch the budget off
    player: str = ""  # a guest's own name
    pick: Pick | None = None


def workshop(request: SeatRequest, starting: bool = True) -> Workshop:
    designer = request.seat.designer
    return Workshop(request.game.setup, starting=starting or not designer, designer=designer)


@router.get("/characters/new")
async def new(request: Joining) -> Response:
    work = Work(draft={"player": True})
    return _page(request, "New character", "/api/characters/build", work, importing=True)


@router.get("/characters/edit")
async def edit(request: Designer, name: str = "") -> Response:
    creature = request.creature(name)
    fields = workshop(request).read(
        only_known(sheet_shapes(request.game.setup.books), {"name": creature.name, **creature.sheet.fields})
    )
    work = Work(draft=fields, name=creature.name, before=fields, starting=False)
    return _page(request, f"Edit {creature.name}", "/api/characters/build", work)


@router.post("/api/characters/build")
async def build(request: Joining) -> Response:
    work = await request.body(Work)
    desk = workshop(request, work.starting)
    work.draft = draft = _picked(desk, desk.read(work.draft), work.pick)
    unspent = [purse.words(purse.left) for purse in desk.purses(draft) if purse.left > 0]
    return _drawn(
        request,
        desk,
        work,
        sheet=None if desk.unfit(draft) else sheet_of(*desk.model(draft)),
        problem=desk.refusal(draft) or desk.overspent(draft),
        unspent=listing(unspent),
        starting=desk.starting,
        budgets=request.seat.designer and not work.name,
        guest=request.seat.role == "guest",
        player=work.player,
        button="Save" if work.name else "Add to the scene" if request.seat.designer else "Join the table",
        saves_anywhere=bool(work.name),
    )


@router.post("/api/characters/build/finish")
async def finish(request: Joining) -> Response:
    work = await request.body(Work)
    desk = workshop(request, work.starting)
    character = desk.finish(desk.read(work.draft if request.seat.designer else work.draft | {"player": True}))
    if not (work.name and request.seat.designer):
        return arrive(request, character, player=work.player)
    name, before = request.creature(work.name).name, desk.read(work.before)
    request.table.edit(f"Edit {name}", lambda game: alter(game, game[name], before, character), seat=request.seat.id)
    return request.ok(next=sheet_url(character["name"]))


def growth(request: SeatRequest, name: str) -> Growth:
    creature = request.creature(name)
    if not request.controls(creature):
        raise Refusal(f"{creature.name} is not yours to grow.")
    return Growth(request.game, creature)


@router.get("/characters/grow")
async def grow(request: Player, name: str = "") -> Response:
    creature = growth(request, name).creature
    return _page(request, f"{creature.name} grows", "/api/characters/grow", Work(name=creature.name))


@router.post("/api/characters/grow")
async def plan(request: Player) -> Response:
    """The plan's `command` is for the browser to give, like any other."""
    work = await request.body(Work)
    desk = growth(request, work.name)
    work.draft = _picked(desk, {key: str(value) for key, value in work.draft.items()}, work.pick)
    command, button = desk.command(work.draft)
    sheet = sheet_of(request.game, desk.creature)
    return _drawn(request, desk, work, command, sheet=sheet, problem=desk.refusal(work.draft), button=button)


def _page(request: SeatRequest, heading: str, url: str, work: Work, importing: bool = False) -> Response:
    """A half-made draft is kept under `key`, which changes with whatever would make it stale."""
    books = [book.name for book in request.game.setup.books]
    fields = request.creature(work.name).sheet.fields if work.name else {}
    key = msgspec.json.encode([url, books, work.name, fields]).decode()
    opening = msgspec.to_builtins(work)
    return request.render(
        "characters/desk.html", heading=heading, url=url, opening=opening, key=key, importing=importing
    )


def _picked(desk: Desk, draft: Fields, pick: Pick | None) -> Fields:
    return desk.pick(draft, pick.control, pick.choice, pick.texts) if pick else draft


def _drawn(request: SeatRequest, desk: Desk, work: Work, command: str = "", **context: Any) -> Response:
    steps = desk.steps(work.draft)
    if not steps:
        raise Refusal("In this game, it is the Designer who changes a character.")
    work.step, work.pick = min(work.step, len(steps) - 1), None
    desk.judge(work.draft, [option for control in steps[work.step].controls for option in options_of(control)])
    page = request.render(
        "characters/workbench.html", steps=steps, index=work.step, command=command, sorted_out=_sorted_out, **context
    )
    return request.ok(state=work, command=command, html=bytes(page.body).decode())


def _sorted_out(options: Sequence[Option]) -> tuple[dict[str, list[Option]], list[Option]]:
    """By group, and those to fold away. What only the budget refuses stays put, so that a tap moves nothing."""
    groups: dict[str, list[Option]] = {}
    closed = []
    for option in options:
        if option.why and not option.too_dear and not option.chosen and len(options) > 6:
            closed.append(option)
        else:
            groups.setdefault(option.group, []).append(option)
    return groups, closed
