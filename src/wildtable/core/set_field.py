"""The Designer's `set` command, which changes any field of a creature or one of its state names."""

from __future__ import annotations

import tomllib
from typing import TYPE_CHECKING, Any, Final

from wildtable.core import limits, schema, shapes
from wildtable.core.actions import Action, Verb
from wildtable.core.creature import DOWN, Creature
from wildtable.core.dry_run import DryRun
from wildtable.core.effects import HEALED, send_event
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE, SHEET, Secret
from wildtable.core.names import keyword, name_in_words
from wildtable.core.placement import no_room_for, place
from wildtable.core.report import describe
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

_MOST_AP: Final = 99
_NOT_TYPED: Final = ("like", "picture")  # the first can't be set, and the second is uploaded


def amount(name: str, value: Any, most: int = limits.NUMBER) -> int:
    """Return a state name's new value, or refuse it if it isn't a whole number from 0 to `most`."""
    if type(value) is not int or not 0 <= value <= most:
        raise Refusal(f"{name} should be a whole number from 0 to {most:,}, not {value}.")
    return value


def settable_fields(game: Game) -> list[str]:
    """Return the names that `set` takes: first the numbers that play changes, and then the creature's fields."""
    counters = ["hp", "max_hp", "temp_hp", keyword(game.rules.budget_name)]
    counters += [name for rule_set in game.setup.rule_sets for name in rule_set.state_names]
    fields = [name for name in schema.fields_of(shapes.creature_shapes(game.setup.books)) if name not in _NOT_TYPED]
    return list(dict.fromkeys(counters + sorted(fields)))


class Set(Action):
    verb = "set"

    def __init__(self, args: Args) -> None:
        self.target = args.creature("NAME")
        self.name = keyword(args.word("FIELD"))
        self.typed_value = args.word("VALUE")

    def value(self) -> Any:
        """Read the typed value as a scene file would, except that plain words need no quotes."""
        text = self.typed_value
        try:
            return tomllib.loads(f"value = {text.lower() if text.lower() in ('true', 'false') else text}")["value"]
        except (tomllib.TOMLDecodeError, RecursionError):
            return text

    def refusal(self, game: Game) -> str:
        # What a value leads to is known only by working out the sheet, so it is tried out.
        try:
            with DryRun(game, game.chance):
                self.apply(game)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def apply(self, game: Game) -> None:
        creature, name, value = self.target, self.name, self.value()
        change = Secret(creature, SHEET, f": {name_in_words(name)} set to {self.typed_value}")
        game.say(NOTE, "{}'s sheet changes{}", creature, change)
        if name == "hp":
            _set_hp(game, creature, amount("hp", value, creature.sheet.max_hp))
        elif any(rule_set.set(game, creature, name, value) for rule_set in game.setup.rule_sets):
            pass
        elif name == "temp_hp":
            creature.temp_hp = amount(name, value)
        elif name == keyword(game.rules.budget_name):
            if not game.fighting:
                raise Refusal(f"Outside a fight nobody spends {game.rules.budget_name}, so there are none to set.")
            creature.ap = amount(name, value, _MOST_AP)
        else:
            _set_field(game, creature, "hp" if name == "max_hp" else name, value)


def _set_hp(game: Game, creature: Creature, hp: int) -> None:
    if creature.dead:
        raise Refusal(f"{creature.name} is dead. Remove that first.")
    gained = hp > creature.hp
    creature.hp = hp
    if gained:
        send_event(game, creature, HEALED)
    elif hp == 0 and not creature.is_(DOWN):
        game.rules.fell(game, creature)


def _set_field(game: Game, creature: Creature, name: str, typed: Any) -> None:
    books = game.setup.books
    if name not in schema.fields_of(shapes.creature_shapes(books)) and name in describe(game, creature):
        raise Refusal(f"“{name}” can't be set by itself: for {creature.name} it follows from its fields and from play.")
    value = schema.read_field(shapes.reader(books), shapes.creature_shapes(books), name, typed, creature.name)
    if name == "at":
        square = game.board.square(value)
        if square != creature.at and (unfit := no_room_for(game, creature, square)):
            raise Refusal(unfit)
        place(game, creature, square)
    elif name == "side":
        creature.side = game.side_called(value)
        game.roster_changed = True
    elif name == "name":
        _rename(game, creature, value)
    elif name == "like":
        raise Refusal("A creature is made like a foe only when it enters the scene. Set its fields one by one.")
    else:
        game.rewrite(creature, {name: value})


def _rename(game: Game, creature: Creature, name: str) -> None:
    if game.find(name) not in (None, creature):
        raise Refusal(f"There is already a creature called {name}.")
    game.rename(creature, name)


VERBS: Final[list[Verb]] = [
    Verb(
        "set NAME FIELD VALUE",
        "Change a creature field or a state name: hp is the current HP, max_hp the maximum, speed the base.",
        Set,
        labels={"FIELD": "What to change", "VALUE": "New value"},
    )
]
