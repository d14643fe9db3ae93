"""Wizards, which lead a user through a builder's steps to make a creature or to grow one.

A wizard keeps no draft of its own. Each method takes the draft, and `pick` returns the next one.
"""

# Not compiled: play never loads it.

from collections.abc import Sequence

from wildtable.core import shapes
from wildtable.core.building.builder import Builder
from wildtable.core.building.default_builder import builders, default_control
from wildtable.core.building.steps import BudgetPart, Choices, Fields, Form, Option, Step, options_of
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.core.names import quoted, titled
from wildtable.core.schema import defaults, fields_of
from wildtable.core.setup import Setup
from wildtable.refusal import Refusal

_NAME_STEP_FIELDS = ("name", "icon", "about")
_NEVER_OFFERED = ("picture", "secret")  # the picture is set in the map editor, and `secret` is only for content
_PLACEHOLDER_NAME = "Your character"


class Wizard:
    """What making a creature and growing one have in common: taking a pick, and trying options beforehand."""

    def steps(self, draft: Fields) -> list[Step]:
        raise NotImplementedError

    def refusal(self, draft: Fields) -> str:
        """Return why the rules refuse a draft, or "" if they don't."""
        raise NotImplementedError

    def budget_refusal(self, draft: Fields) -> str:
        """Return how a draft goes over the starting budget, or "" if it doesn't."""
        return ""

    def with_changes(self, draft: Fields, changes: Fields) -> Fields:
        """Return the draft with some fields replaced. A value of None removes a field."""
        return {key: value for key, value in (draft | changes).items() if value is not None}

    def mark_refused(self, draft: Fields, options: Sequence[Option]) -> None:
        """Try each option on the draft, and fill in its `why` and `over_budget`.

        If the draft itself is refused or over budget, options aren't refused for that, so that it can be mended.
        """
        already_refused = bool(self.refusal(draft))
        checks_budget = not already_refused and not self.budget_refusal(draft)
        for option in options:
            try:
                tried = self.with_changes(draft, option.changes)
                option.why = "" if already_refused else self.refusal(tried)
                if checks_budget and not option.why:
                    option.why = self.budget_refusal(tried)
                    option.over_budget = bool(option.why)
            except Refusal as refusal:
                option.why = str(refusal)

    def pick(self, draft: Fields, label: str, choice: str = "", texts: Sequence[str] = ()) -> Fields:
        """Return the draft after the control with that label has had an option chosen, or its inputs filled in."""
        for control in [each for step in self.steps(draft) for each in step.controls if each.label == label]:
            if isinstance(control, Form) and len(texts) == len(control.blanks):
                picked: Option | None = Option(label, control.read(*texts))
            else:
                picked = next((option for option in options_of(control) if option.label == choice), None)
            if picked:
                self.mark_refused(draft, [picked])
                if picked.why:
                    raise Refusal(picked.why)
                return self.with_changes(draft, picked.changes)
        raise Refusal(f"“{choice or label}” is not on offer now.")


class CreatureWizard(Wizard):
    """Makes or edits a creature. A draft is its fields as a scene would write them, without side and square.

    With `starting`, the starting budget holds. Without `designer`, only the fields that the steps offer may be set.
    """

    def __init__(self, setup: Setup, *, starting: bool, designer: bool) -> None:
        self.setup = Setup(setup.data | {"map": ["."], "wall": []})
        self.starting = starting
        self.designer = designer
        self.builders = builders(self.setup, starting)
        self._budgeted = self.builders if starting else []
        self._schema = fields_of(shapes.sheet_shapes(setup.books))
        self._defaults = defaults(shapes.sheet_shapes(setup.books))
        self._offered = {*_NAME_STEP_FIELDS, "player", *[name for builder in self.builders for name in builder.fields]}

    def with_changes(self, draft: Fields, changes: Fields) -> Fields:
        """Validate the changes as a file's would be, and leave out the fields that are then at their defaults."""
        reader, merged = shapes.reader(self.setup.books), dict(draft)
        for name, value in changes.items():
            if name not in self._schema:
                reader.unknown(name, list(self._schema), "")
            else:
                merged[name] = None if value is None else reader.value(self._schema[name].form, value, titled(name))
        if reader.faults:
            raise Refusal(" ".join(reader.faults))
        return {key: value for key, value in merged.items() if value not in (None, self._defaults.get(key))}

    def read_draft(self, written: Fields) -> Fields:
        """Validate a draft that came from a browser or a file, and return it."""
        return self.with_changes({}, written)

    def steps(self, draft: Fields) -> list[Step]:
        """Return the books' steps that have anything to offer, then the Designer's extras, and last the name."""
        fields = self._defaults | draft
        steps = [step for builder in self.builders for step in builder.steps(fields) if not _is_empty(step)]
        if self.designer:
            others = [name for name in self._schema if name not in self._offered and name not in _NEVER_OFFERED]
            extras = [default_control(self._builder_of(name), fields, name) for name in ["player", *others]]
            steps.append(Step("Extras", extras, "Only the Designer sets these."))
        naming = [default_control(self.builders[0], fields, name) for name in _NAME_STEP_FIELDS]
        return [*steps, Step("Name", naming, missing="" if "name" in draft else "Give your character a name.")]

    def _builder_of(self, name: str) -> Builder:
        """Return the builder of the book that declares a field. The fields that every creature has go to the game's."""
        for builder in self.builders:
            if builder.book.creature and name in fields_of([builder.book.creature]):
                return builder
        return self.builders[0]

    def refusal(self, draft: Fields) -> str:
        if not self.designer and (barred := [name for name in draft if name not in self._offered]):
            return f"Only the Designer may set {listing(barred)}."
        if refusal := self.sheet_refusal(draft):
            return refusal
        fields = self._defaults | draft
        return next(filter(None, (builder.refusal(fields) for builder in self._budgeted)), "")

    def sheet_refusal(self, draft: Fields) -> str:
        """Return why no creature at all could have these fields, or "" if one could."""
        if missing := [name for name in self._schema if name not in {*self._defaults, *draft, "name"}]:
            return f"Fill in {listing(missing)}."
        try:
            self.setup.sheet(_without_name(draft))
        except Refusal as refusal:
            return str(refusal)
        return ""

    def purses(self, draft: Fields) -> list[BudgetPart]:
        """Return the parts of the starting budget, with what the draft spends of each."""
        fields = self._defaults | draft
        return [purse for builder in self._budgeted for purse in builder.purses(fields)]

    def budget_refusal(self, draft: Fields) -> str:
        return next((purse.refusal for purse in self.purses(draft) if purse.refusal), "")

    def finish_refusal(self, draft: Fields) -> str:
        """Return why the draft can't be finished yet, or "" if it can."""
        if refusal := self.refusal(draft) or self.budget_refusal(draft):
            return refusal
        steps = self.steps(draft) if self.starting else self.steps(draft)[-1:]
        return next((step.missing for step in steps if step.missing), "")

    def finish(self, draft: Fields) -> Fields:
        """Return the finished creature's fields, or refuse the draft."""
        if refusal := self.finish_refusal(draft):
            raise Refusal(refusal)
        for builder in self._budgeted:
            draft = self.with_changes(draft, builder.finish(self._defaults | draft))
        return draft

    def preview(self, draft: Fields) -> tuple[Game, Creature]:
        """Return a game with only the drafted creature in it, and that creature, so that its numbers can be shown."""
        game = Game(self.setup)
        return game, game.add(draft.get("name", _PLACEHOLDER_NAME), "allies", 0, _without_name(draft))


def _is_empty(step: Step) -> bool:
    return all(isinstance(control, Choices) and not control.options for control in step.controls)


def _without_name(draft: Fields) -> Fields:
    return {key: value for key, value in draft.items() if key != "name"}


class GrowthWizard(Wizard):
    """Puts together one of the game's own commands for growing a creature. A draft is its builder's plan."""

    def __init__(self, game: Game, creature: Creature) -> None:
        self.game = game
        self.creature = creature
        self.builder = builders(game.setup, starting=False)[0]

    def steps(self, draft: Fields) -> list[Step]:
        step = self.builder.growth(self.creature, draft)
        return [step] if step else []

    def command(self, draft: Fields) -> tuple[str, str]:
        """Return the plan's command and the label of its button. Both are empty until something is chosen."""
        words, button = self.builder.command(self.creature, draft)
        return f"{quoted(self.creature.name)} {words}" if words else "", button

    def refusal(self, draft: Fields) -> str:
        command = self.command(draft)[0]
        try:
            return read_command(self.game, command).action.refusal(self.game) if command else ""
        except Refusal as refusal:
            return str(refusal)

    def mark_refused(self, draft: Fields, options: Sequence[Option]) -> None:
        for option in options:
            option.why = self.refusal(self.with_changes(draft, option.changes))
