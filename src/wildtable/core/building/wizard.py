"""Working through steps. A desk keeps no draft of its own: each call takes one, and a pick gives the next."""

# Not compiled: play never loads it.

from collections.abc import Sequence

from wildtable.core import shapes
from wildtable.core.building.builder import Builder
from wildtable.core.building.plain import builders, control
from wildtable.core.building.steps import Choices, Control, Fields, Form, Option, Purse, Step, Stepper
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.core.names import quoted, titled
from wildtable.core.schema import defaults, fields_of
from wildtable.core.setup import Setup
from wildtable.refusal import Refusal

LOOKS = ("name", "icon", "about")
NAMELESS = "Your character"
_ELSEWHERE = ("picture", "secret")  # one is set on the map, and the other is for content


def options_of(each: Control) -> list[Option]:
    if isinstance(each, Stepper):
        return [option for option in (each.less, each.more) if option]
    return list(each.options) if isinstance(each, Choices) else []


class Desk:
    def steps(self, draft: Fields) -> list[Step]:
        raise NotImplementedError

    def changed(self, draft: Fields, changes: Fields) -> Fields:
        return {key: value for key, value in (draft | changes).items() if value is not None}

    def refusal(self, draft: Fields) -> str:
        """Why the rules refuse a draft."""
        raise NotImplementedError

    def overspent(self, draft: Fields) -> str:
        return ""

    def judge(self, draft: Fields, options: Sequence[Option]) -> None:
        """Say beside each option why it is refused. From a draft that is itself refused, any way out may be tried."""
        broken = bool(self.refusal(draft))
        in_debt = broken or bool(self.overspent(draft))
        for option in options:
            try:
                tried = self.changed(draft, option.changes)
                option.why = "" if broken else self.refusal(tried)
                if not option.why and not in_debt:
                    option.why = self.overspent(tried)
                    option.too_dear = bool(option.why)
            except Refusal as refusal:
                option.why = str(refusal)

    def pick(self, draft: Fields, label: str, choice: str = "", texts: Sequence[str] = ()) -> Fields:
        """The draft after a tap on a control's option, or after typing in its blanks."""
        for each in [each for step in self.steps(draft) for each in step.controls if each.label == label]:
            if isinstance(each, Form) and len(texts) == len(each.blanks):
                found = [Option(label, each.read(*texts))]
            else:
                found = [option for option in options_of(each) if option.label == choice]
            self.judge(draft, found)
            for option in found:
                if option.why:
                    raise Refusal(option.why)
                return self.changed(draft, option.changes)
        raise Refusal(f"“{choice or label}” is not on offer now.")


class Workshop(Desk):
    """Builds a creature. A draft is its fields as a scene would write them, without side and square.

    With `starting`, the starting budget holds. Without `designer`, only the fields that the steps offer may be set.
    """

    def __init__(self, setup: Setup, *, starting: bool, designer: bool) -> None:
        self.setup = Setup(setup.data | {"map": ["."], "wall": []})
        self.starting = starting
        self.designer = designer
        self.builders = builders(self.setup, starting)
        self._schema = fields_of(shapes.sheet_shapes(setup.books))
        self._defaults = defaults(shapes.sheet_shapes(setup.books))
        self._offered = {*LOOKS, "player", *[name for builder in self.builders for name in builder.fields]}

    def changed(self, draft: Fields, changes: Fields) -> Fields:
        """The changes are read as a file's would be. Whatever is then at its default is left out."""
        reader, merged = shapes.reader(self.setup.books), dict(draft)
        for name, value in changes.items():
            if name not in self._schema:
                reader.unknown(name, list(self._schema), "")
            else:
                merged[name] = None if value is None else reader.value(self._schema[name].form, value, titled(name))
        if reader.faults:
            raise Refusal(" ".join(reader.faults))
        return {key: value for key, value in merged.items() if value not in (None, self._defaults.get(key))}

    def read(self, written: Fields) -> Fields:
        """A draft that came from outside."""
        return self.changed({}, written)

    def steps(self, draft: Fields) -> list[Step]:
        given = self._defaults | draft
        steps = [step for builder in self.builders for step in builder.steps(given)]
        steps = [
            step for step in steps if any(options_of(each) or not isinstance(each, Choices) for each in step.controls)
        ]
        if self.designer:
            others = [name for name in self._schema if name not in self._offered and name not in _ELSEWHERE]
            controls = [control(self._owner(name), given, name) for name in ["player", *others]]
            steps.append(Step("Extras", controls, "Only the Designer sets these."))
        looks = [control(self.builders[0], given, name) for name in LOOKS]
        return [*steps, Step("Name", looks, missing="" if "name" in draft else "Give your character a name.")]

    def _owner(self, name: str) -> Builder:
        owners = [each for each in self.builders if each.book.creature and name in fields_of([each.book.creature])]
        return [*owners, self.builders[0]][0]

    def refusal(self, draft: Fields) -> str:
        if not self.designer and (barred := [name for name in draft if name not in self._offered]):
            return f"Only the Designer may set {listing(barred)}."
        if unfit := self.unfit(draft):
            return unfit
        given = self._defaults | draft
        return next(filter(None, (builder.refusal(given) for builder in self.builders if self.starting)), "")

    def unfit(self, draft: Fields) -> str:
        """Why no creature at all could have these fields."""
        if blank := [name for name in self._schema if name not in {*self._defaults, *draft, "name"}]:
            return f"Fill in {listing(blank)}."
        try:
            self.setup.sheet(_sheet_fields(draft))
        except Refusal as refusal:
            return str(refusal)
        return ""

    def purses(self, draft: Fields) -> list[Purse]:
        given = self._defaults | draft
        return [purse for builder in self.builders if self.starting for purse in builder.purses(given)]

    def overspent(self, draft: Fields) -> str:
        return next((purse.refusal for purse in self.purses(draft) if purse.refusal), "")

    def unready(self, draft: Fields) -> str:
        """Why it can't come to the table yet."""
        if refusal := self.refusal(draft) or self.overspent(draft):
            return refusal
        steps = self.steps(draft) if self.starting else self.steps(draft)[-1:]
        return next((step.missing for step in steps if step.missing), "")

    def finish(self, draft: Fields) -> Fields:
        """The finished creature, or a refusal."""
        if unready := self.unready(draft):
            raise Refusal(unready)
        for builder in self.builders if self.starting else []:
            draft = self.changed(draft, builder.finish(self._defaults | draft))
        return draft

    def model(self, draft: Fields) -> tuple[Game, Creature]:
        """The draft as a creature alone in a scene, to show its numbers."""
        game = Game(self.setup)
        return game, game.add(draft.get("name", NAMELESS), "allies", 0, _sheet_fields(draft))


def _sheet_fields(draft: Fields) -> Fields:
    return {key: value for key, value in draft.items() if key != "name"}


class Growth(Desk):
    """Puts together one of the game's own commands for growing."""

    def __init__(self, game: Game, creature: Creature) -> None:
        self.game = game
        self.creature = creature
        self.builder = builders(game.setup, starting=False)[0]

    def steps(self, draft: Fields) -> list[Step]:
        step = self.builder.growth(self.creature, draft)
        return [step] if step else []

    def command(self, draft: Fields) -> tuple[str, str]:
        """The plan's command and its button, or empty strings."""
        words, button = self.builder.command(self.creature, draft)
        return words and f"{quoted(self.creature.name)} {words}", button

    def refusal(self, draft: Fields) -> str:
        command = self.command(draft)[0]
        try:
            return command and read_command(self.game, command).action.refusal(self.game)
        except Refusal as refusal:
            return str(refusal)

    def judge(self, draft: Fields, options: Sequence[Option]) -> None:
        for option in options:
            option.why = self.refusal(self.changed(draft, option.changes))
