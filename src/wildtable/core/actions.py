"""Actions, and the verbs that build them. Commands, buttons, bots and Python all end up here."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core.area import Area
from wildtable.core.clause_permissions import RULINGS_ON_A_ROLL, Permission
from wildtable.core.creature import HELPLESS, Creature
from wildtable.core.grammar import Args, Usage
from wildtable.core.names import quoted, titled
from wildtable.core.reach import can_reach
from wildtable.grid.squares import NOWHERE

if TYPE_CHECKING:
    from wildtable.core.game import Game

# The kinds of effort. A game decides what each takes out of a turn.
ANYTIME: Final = 0  # free, on any turn
FREE: Final = 1  # free, on its own turn
MINOR: Final = 2
MOVE: Final = 3
ATTACK: Final = 4


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Action:
    """Something that changes the game. It is made for the present state, asked for its `refusal`, then performed."""

    verb = ""
    reaction = False  # it answers an offer, and leaves the others open
    typed = ""  # the command that it was read from, if any

    def refusal(self, game: Game) -> str:
        """The sentence that refuses it, or "" if it may go ahead. Changes nothing in the game."""
        return ""

    def apply(self, game: Game) -> None:
        raise NotImplementedError

    def perform(self, game: Game) -> None:
        self.apply(game)

    def area(self, game: Game) -> Area | None:
        """Return the area that it covers, if it covers one."""
        return None

    def succeeded(self, game: Game) -> bool | None:
        """Just after it is performed: whether its check passed or its attack hit. None if it has neither."""
        return game.check.success if game.check else None

    def text(self) -> str:
        """The command that does it."""
        return self.typed or self.verb


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Deed(Action):
    """A creature's action. Whose turn it is and what it costs are seen to here; a subclass adds its `obstacle`."""

    effort = MINOR
    passive = False  # even the helpless may do it
    fight_only = False

    def __init__(self, actor: Creature) -> None:
        self.actor = actor
        self.forced = False  # the Designer waives turn, cost, speed, range, sight and cover

    def obstacle(self, game: Game) -> str:
        """What stands in the way of this deed in particular."""
        return ""

    def points(self, game: Game) -> int:
        """Its usual cost."""
        return 0 if self.effort <= FREE else 1

    def counts_as(self) -> tuple[str, ...]:
        """The names that it goes by in `Creature.done`."""
        return (self.verb,)

    def refusal(self, game: Game) -> str:
        return (
            self.barred(game) or self.obstacle(game) or (game.rules.unaffordable(game, self) if self.paid(game) else "")
        )

    def barred(self, game: Game) -> str:
        """Why the creature can do no such thing now, whatever its target."""
        actor = self.actor
        if actor.dead or (actor.is_(HELPLESS) and not self.passive):
            state = next(effect.kind.title for effect in actor.effects if effect.kind.flags & HELPLESS)
            return f"{actor.name} is {state} and can't act."
        if not game.fighting:
            return f"{titled(self.verb)} is only for fights, and none has started." if self.fight_only else ""
        if self.forced or self.effort == ANYTIME or game.on_turn(actor) != self.reaction:
            return ""
        if self.reaction:
            return f"{actor.name} can react only on another side's turn."
        return f"It is not {actor.name}'s turn."

    def paid(self, game: Game) -> bool:
        return game.fighting and not self.forced and self.effort != ANYTIME

    def perform(self, game: Game) -> None:
        if self.paid(game):
            game.rules.pay(game, self)
        self.apply(game)

    def out_of_touch(self, game: Game, other: Creature) -> str:
        """Why it can't lay a hand on `other`."""
        if other.dead:
            return f"{other.name} is dead."
        if self.forced or can_reach(game, self.actor, other):
            return ""
        return f"{other.name} is not within 5 ft of {self.actor.name}."

    # For buttons and bots, which make deeds without typing them:

    def label(self) -> str:
        """Its button. Deeds that differ only in their aim share one."""
        return titled(self.verb)

    def aimed_at(self) -> Creature | None:
        """Return the creature that is clicked to choose it, if there is one."""
        return None

    def aim(self) -> int:
        """Return the square that is clicked to choose it, or NOWHERE. Override it for a deed that aims at a square."""
        target = self.aimed_at()
        return NOWHERE if target is None else target.at

    def words(self) -> list[str]:
        """What follows the verb in its command."""
        return []

    def text(self) -> str:
        return self.typed or " ".join([quoted(self.actor.name), self.verb, *self.words()])


class Verb:
    """A command: how it is written (see `grammar`), what it does, and how to build its action.

    A creature's verb starts with NAME; the others are the Designer's. `options` lists a creature's likely deeds of
    this verb, allowed or not, the default first. A module's verb hides the game's, unless it builds None.
    """

    def __init__(
        self,
        usage: str,
        about: str,
        build: Callable[[Args], Action | None],
        options: Callable[[Game, Creature], list[Deed]] | None = None,
        title: str = "",
        permissions: Mapping[str, Permission] | None = None,
    ) -> None:
        self.for_creature = usage.startswith("NAME ")
        self.name = usage.split()[1 if self.for_creature else 0]
        self.usage = Usage(usage, 2 if self.for_creature else 1)
        self.title = title or titled(self.name)  # of its form
        self.about = about
        self.build = build
        self.options = options
        self.permissions = {**RULINGS_ON_A_ROLL, **(permissions or {})}

    def designer_only(self, clause: str) -> str:
        """Return what a clause does, such as "set a DT", if only the Designer may use it. Otherwise return ""."""
        permission = self.permissions.get(clause)
        return "" if permission is None else permission.action


def simple_verb(name: str, about: str, make: Callable[[Creature], Deed]) -> Verb:
    """The verb of a deed that needs nothing but its actor."""
    return Verb(f"NAME {name}", about, lambda args: make(args.actor), lambda game, actor: [make(actor)])
