"""Actions, and the verbs that build them. Typed commands, buttons, bots and Python programs all make actions."""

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

# The kinds of effort that a deed can be. Each game decides what they take out of a turn.
ANYTIME: Final = 0  # free, on any turn
FREE: Final = 1  # free, on its own turn
MINOR: Final = 2
MOVE: Final = 3
ATTACK: Final = 4

# The labels of slots that several verbs have. See `Verb.labels`.
_LABELS: Final = {
    "vs NAME": "Against",
    "vs SKILL": "Their skill",
    "with ATTACK": "Attack",
    "with PART": "Body part",
    "on TARGET": "Target",
    "at REGION": "Aim at",
    "gives CONDITION": "Condition on failing",
    "TYPE": "Damage type",
    "THING": "What",
    "DROPPED": "What",
    "SPARE": "What",
    "LOOT": "What",
    "OTHER": "Whom",
}


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Action:
    """Something that changes the game. It is made for the present state, asked for its `refusal`, and performed."""

    verb = ""
    reaction = False  # whether it answers an offer, which leaves the other offers open
    aside = False  # whether it is made beside the play, as a check that the Designer asks for is; offers stay open
    typed = ""  # the command that it was read from, if any

    def refusal(self, game: Game) -> str:
        """Return the sentence that refuses it, or "" if it may go ahead. Neither the game nor the action changes."""
        return ""

    def apply(self, game: Game) -> None:
        """Make its change to the game."""
        raise NotImplementedError

    def perform(self, game: Game) -> None:
        """Pay for it, if it has a cost, and apply it."""
        self.apply(game)

    def area(self, game: Game) -> Area | None:
        """Return the area that it covers, if it covers one."""
        return None

    def succeeded(self, game: Game) -> bool | None:
        """Just after it is performed, return whether its check passed or its attack hit, or None if it had neither."""
        return game.check.success if game.check else None

    def success_words(self, game: Game) -> str:
        """Return what follows the chance that it has `succeeded`, such as "to hit", or "" if no one roll decides it."""
        return ""

    def leaves_offers_open(self) -> bool:
        """Return whether the reactions on offer are still on offer after it."""
        return self.reaction or self.aside

    def text(self) -> str:
        """Return the command that does it."""
        return self.typed or self.verb


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Deed(Action):
    """An action that a creature takes. This class checks whose turn it is and pays the cost.

    A subclass adds its own reasons to refuse in `obstacle`, and its effect in `apply`.
    """

    effort = MINOR
    passive = False  # whether even a helpless creature may do it
    fight_only = False

    def __init__(self, actor: Creature) -> None:
        self.actor = actor
        self.forced = False  # whether the Designer waives turn, cost, speed, range, sight and cover

    def obstacle(self, game: Game) -> str:
        """Return why this particular deed can't be done, or "" if it can. It must change nothing."""
        return ""

    def success_words(self, game: Game) -> str:
        return "to succeed"

    def points(self, game: Game) -> int:
        """Return what it usually costs, before the game's own rules about costs."""
        return 0 if self.effort <= FREE else 1

    def counts_as(self) -> tuple[str, ...]:
        """Return the names under which it is recorded in `Creature.done`."""
        return (self.verb,)

    def refusal(self, game: Game) -> str:
        return (
            self.barred(game) or self.obstacle(game) or (game.rules.unaffordable(game, self) if self.paid(game) else "")
        )

    def barred(self, game: Game) -> str:
        """Return why the creature can take no such action now, whatever the target, or "" if it can."""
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
        """Return whether it costs anything now. Nothing does outside a fight, or when the Designer forces it."""
        return game.fighting and not self.forced and self.effort != ANYTIME

    def perform(self, game: Game) -> None:
        if self.paid(game):
            game.rules.pay(game, self)
        self.apply(game)

    def out_of_touch(self, game: Game, other: Creature) -> str:
        """Return why the actor can't touch another creature, or "" if it can."""
        if other.dead:
            return f"{other.name} is dead."
        if self.forced or can_reach(game, self.actor, other):
            return ""
        return f"{other.name} is not within 5 ft of {self.actor.name}."

    # Buttons and bots make deeds without typing them, and need the methods below.

    def label(self) -> str:
        """Return the text of its button. Deeds that differ only in their aim share a button."""
        return titled(self.verb)

    def does(self, game: Game) -> str:
        """Return what it does in sentences, if its verb's `about` can't say, as for the use of a talent."""
        return ""

    def aimed_at(self) -> Creature | None:
        """Return the creature that is clicked to choose it, if there is one."""
        return None

    def aim(self) -> int:
        """Return the square that is clicked to choose it, or NOWHERE. Override it for a deed that aims at a square."""
        target = self.aimed_at()
        return NOWHERE if target is None else target.at

    def words(self) -> list[str]:
        """Return the words that follow the verb in its command."""
        return []

    def text(self) -> str:
        return self.typed or " ".join([quoted(self.actor.name), self.verb, *self.words()])


class Verb:
    """One command: how it is written (see `grammar`), what it does, and how to build its action.

    A creature's verb starts with NAME, and any other is the Designer's. `options` lists the deeds of this verb that a
    creature is likely to want, allowed or not, with the default first. A module's verb hides the game's verb of the
    same name, unless it builds None.

    `permissions` says who may use each clause that opens with a word, such as `[with ATTACK]`. Anybody may use a clause
    that is not declared there, except those that rule on a roll, such as `dt`.

    `labels` names the inputs of its form, by a slot such as "N", or by a clause's opening word and a slot, such as
    "vs NAME". A verb that `replaces` takes every command of its name, so the verbs that it hides are never shown.
    """

    def __init__(
        self,
        usage: str,
        about: str,
        build: Callable[[Args], Action | None],
        options: Callable[[Game, Creature], list[Deed]] | None = None,
        title: str = "",
        permissions: Mapping[str, Permission] | None = None,
        labels: Mapping[str, str] | None = None,
        replaces: bool = False,
    ) -> None:
        self.for_creature = usage.startswith("NAME ")
        self.name = usage.split()[1 if self.for_creature else 0]
        self.usage = Usage(usage, 2 if self.for_creature else 1)
        self.title = title or titled(self.name)  # the heading of its form
        self.about = about
        self.build = build
        self.options = options
        self.permissions = {**RULINGS_ON_A_ROLL, **(permissions or {})}
        self.labels = {**_LABELS, **(labels or {})}
        self.replaces = replaces

    def label(self, clause: str, slot: str) -> str:
        """Return the plain label of a slot in the clause that opens with `clause`, or "" if its words will do."""
        clause = clause.strip("[].")
        return self.labels.get(f"{clause} {slot}") or (self.labels.get(slot, "") if clause == slot else "")

    def designer_only(self, clause: str) -> str:
        """Return what a clause does, such as "set a DT", if only the Designer may use it. Otherwise return ""."""
        permission = self.permissions.get(clause)
        return "" if permission is None else permission.action


def in_use(verbs: list[Verb]) -> list[Verb]:
    """Return those of the verbs of one name that a command can reach."""
    return [verb for verb in verbs if verb.replaces][:1] or verbs


def simple_verb(name: str, about: str, make: Callable[[Creature], Deed]) -> Verb:
    """Return the verb for a deed that needs nothing but its actor."""
    return Verb(f"NAME {name}", about, lambda args: make(args.actor), lambda game, actor: [make(actor)])
