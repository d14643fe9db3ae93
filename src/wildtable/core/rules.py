"""The questions that the core asks of a game, and what a module may change. Each default is the simplest that works."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import mypyc_attr

from wildtable.core import health, turns
from wildtable.core.actions import Action, Deed, Verb
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, Check
from wildtable.core.circumstances import gather
from wildtable.core.creature import HELPLESS, LYING, Attack, Creature, Sheet
from wildtable.core.errors import NOT_ALLOWED
from wildtable.core.facts import Fact
from wildtable.core.grammar import Args
from wildtable.core.modifiers import DEFENSE, SPEED, Modifier, Tally
from wildtable.core.plain_data import Fields
from wildtable.dice import Expression, parse
from wildtable.grid.squares import FEET

if TYPE_CHECKING:
    from wildtable.core.effects import Condition
    from wildtable.core.game import Game
    from wildtable.core.setup import Setup
    from wildtable.core.state import AmendableCommand
    from wildtable.grid.pathfinding import Route

# Stages at which modules may adjust a number.
MOVE_COST: Final = "move cost"
MOVE_RANGE: Final = "move range"
JUMP: Final = "jump"


@mypyc_attr(allow_interpreted_subclasses=True)
class RuleSet:
    """What a game's rules and a module's have in common. One is made for each setup, and it holds no state of play."""

    state_names: tuple[str, ...] = ()  # the names that its `set` takes, for the Designer's form

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def conditions(self) -> list[Condition]:
        """Return the conditions that content defines, beyond the book's own."""
        return []

    def verbs(self) -> list[Verb]:
        """Return the verbs whose usage depends on the setup. They hide the book's own verbs of the same name."""
        return []

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        """Return what to show on a creature's panel and sheet. `facts_of` asks this so that numbers have reasons."""
        return []

    def verify(self, kind: str, entry: Fields) -> None:
        """Refuse an entry or scene table that has the right shape but makes no sense, such as by naming nothing."""

    def describe(self, game: Game, creature: Creature) -> dict[str, object]:
        """Return this book's part of a creature's reported state."""
        return {}

    def describe_scene(self, game: Game) -> dict[str, object]:
        """Return this book's part of the scene's reported state."""
        return {}

    def set(self, game: Game, creature: Creature, name: str, value: Any) -> bool:
        """Carry out the Designer's `set` of one of this book's state names. Return False if it has no such name."""
        return False

    def choices(self, game: Game, actor: Creature | None, slot: str) -> list[str]:
        """Return the values that a slot of one of its verbs can take, for forms and suggestions."""
        return []


@mypyc_attr(allow_interpreted_subclasses=True)
class Module(RuleSet):
    """Rules that can be switched on in any game. A module learns the game's words and rules from `game.rules`."""

    topics: tuple[str, ...] = ()  # words that a `check` may name beside its skills

    def topic(self, game: Game, creature: Creature, word: str) -> Modifier:
        """Return what one of its `topics` adds to a check."""
        raise NotImplementedError

    def settle(self, game: Game) -> None:
        """React to a command that has just finished, before effects get the SETTLED event."""

    def shape(self, sheet: Sheet) -> None:
        """Finish a new sheet, using the module's own fields."""

    def modify(self, game: Game, tally: Tally) -> None:
        """Add the module's terms to any tally."""

    def adjust(self, game: Game, stage: str, value: float) -> float:
        """Return a number as the module changes it at one of the stages above, such as MOVE_RANGE."""
        return value

    def soak(self, game: Game, target: Creature, amount: int, type: str, momentum: bool) -> int:
        """Return how much damage gets through, once the game's own armor has been taken off."""
        return amount

    def prevents(self, game: Game, creature: Creature, kind: Condition) -> bool:
        """Return whether a creature is immune to a condition."""
        return False

    def attacks(self, game: Game, creature: Creature) -> list[Attack]:
        """Return the attacks that the module gives a creature, which need no weapon."""
        return []


@mypyc_attr(allow_interpreted_subclasses=True)
class Rules(RuleSet):
    """A game's rules. A subclass must give `sheet` and `add_skills`, and `read_attack` if the game has attacks."""

    by_sides = False  # whether a turn belongs to a whole side, rather than to one creature
    best_flat_only = False  # whether only the best flat bonus to a roll counts
    skills: tuple[str, ...] = ()
    # These are the game's words for things that modules and the page mention.
    lying = "prone"
    unconscious = "unconscious"
    defense_name = "defense"
    budget_name = "actions"
    attack_clauses = CIRCUMSTANCE_CLAUSES

    # Creatures

    def sheet(self, fields: Fields) -> Sheet:
        """Work out a sheet from valid fields. Refuse if they add up to something illegal."""
        raise NotImplementedError

    def arrive(self, game: Game, creature: Creature) -> None:
        """Set up a creature that is new to the scene, or back from the dead."""

    def speed(self, game: Game, creature: Creature) -> int:
        """Return a creature's speed now, in feet."""
        if creature.is_(HELPLESS):
            return 0
        return FEET if creature.is_(LYING) else max(FEET, self.pace(game, creature).sum)

    def pace(self, game: Game, creature: Creature) -> Tally:
        """Return the tally of base speed with its bonuses and penalties, before anything halves it."""
        tally = Tally(SPEED, creature, game.logging)
        tally.add(creature.sheet.speed, "base")
        gather(game, tally)
        return tally

    def swim_speed(self, game: Game, creature: Creature) -> int:
        return self.speed(game, creature)

    def defense(
        self, game: Game, creature: Creature, attacker: Creature | None = None, attack: Attack | None = None
    ) -> Tally:
        """Return the tally of a creature's defense. Even its base is one of the sheet's modifiers."""
        tally = Tally(DEFENSE, creature, game.logging)
        tally.other, tally.attack = attacker, attack
        gather(game, tally)
        return tally

    # Attacks that modules give

    def body_attack(self, part: str, leg: bool, dice: str, type: str) -> Attack:
        """Return the game's plain melee attack, made with a part of the body."""
        return Attack(part, part, parse(dice), type, ())

    def read_attack(self, args: Args, choices: tuple[Attack, ...]) -> Deed:
        """Return the game's attack on a command's TARGET, with the options of `attack_clauses`."""
        raise NotImplementedError

    # Checks

    def add_skills(self, game: Game, check: Check) -> None:
        """Add the check's skills to it, and use up any effect that serves only one check."""
        raise NotImplementedError

    def skill_named(self, creature: Creature, word: str) -> str:
        """Return the skill that a typed word means, or "" if it means none."""
        return word if word in self.skills else ""

    def mismatch(self, skills: tuple[str, ...]) -> str:
        """Return why these skills can't be checked together, or "" if they can."""
        return ""

    def judge(self, game: Game, check: Check) -> None:
        """Settle a check's `success` and `wide`, after its dice are rolled and before it is logged."""

    # Turns

    def initiative(self, game: Game, starter: str) -> list[str]:
        """Return the names of the turns, in order. `starter` is the side that started the fight, if one did."""
        return turns.roll_initiative(game)

    def late_initiative(self, game: Game, newcomer: Creature) -> list[int]:
        """Roll for a turn that joins a fight under way. Return numbers to compare with those in `game.initiative`."""
        return turns.initiative_roll(game, newcomer)

    def initiative_bonus(self, game: Game, check: Check) -> int:
        """Add to a creature's initiative roll, and return the number that breaks its ties."""
        return 0

    def allowance(self, game: Game, creature: Creature) -> int:
        """Return how many actions or points a creature gets to spend in a turn."""
        return 0 if creature.is_(HELPLESS) else 2

    def pips(self, game: Game, creature: Creature) -> list[tuple[str, bool]]:
        """Return what a creature has to spend as pips for the page: each one's name, and whether it is unspent."""
        size = max(creature.ap, self.allowance(game, creature))
        return [(self.budget_name, pip < creature.ap) for pip in range(size)]

    def constrain(self, game: Game, creature: Creature) -> None:
        """A creature has just gained a condition. Take away whatever it can no longer spend."""
        if not creature.up:
            creature.ap = min(creature.ap, self.allowance(game, creature))

    def begin_fight(self, game: Game, creature: Creature) -> None:
        creature.ap = 0

    def begin_turn(self, game: Game, creature: Creature) -> None:
        creature.ap = self.allowance(game, creature)

    def end_turn(self, game: Game, creature: Creature) -> None:
        creature.ap = 0

    def finish_fight(self, game: Game, creature: Creature) -> None:
        """Clear whatever the game keeps on a creature only for a fight."""

    # Costs. These are asked only in a fight, and never about a forced deed.

    def cost(self, game: Game, deed: Deed) -> int:
        """Return what a deed costs its creature now."""
        return deed.points(game)

    def price(self, game: Game, deed: Deed) -> str:
        """Return a deed's cost in words, for a button."""
        cost = self.cost(game, deed)
        return f"{cost} {self.budget_name.removesuffix('s') if cost == 1 else self.budget_name}" if cost else "free"

    def warning(self, game: Game, deed: Deed) -> str:
        """Return a warning of what a deed will cost the creature later, or ""."""
        return ""

    def unaffordable(self, game: Game, deed: Deed) -> str:
        """Return why the creature can't pay for a deed, or "" if it can."""
        actor = deed.actor
        if self.cost(game, deed) <= actor.ap:
            return ""
        if game.brief_refusals:
            return NOT_ALLOWED
        return f"That costs {self.price(game, deed)}, and {actor.name} has {actor.ap or 'none'} left."

    def pay(self, game: Game, deed: Deed) -> None:
        deed.actor.ap -= self.cost(game, deed)
        deed.actor.done += deed.counts_as()

    # Moving

    def threats(self, game: Game, mover: Creature, feet: int) -> list[Creature]:
        """Return the creatures within that distance who could attack the mover if it stepped away from them."""
        return []

    def moved(self, game: Game, mover: Creature, route: Route, provoked: list[Creature]) -> None:
        """Act on a move that has just ended, such as by offering opportunity attacks to the `provoked`."""

    # Health

    def damage_dice(self, target: Creature, dice: Expression, type: str) -> Expression:
        """Return the dice that are rolled for damage to a target, which may resist its type."""
        return dice

    def fell(self, game: Game, creature: Creature) -> None:
        """Decide what becomes of a creature that has just reached 0 HP."""
        health.die(game, creature)

    def grant_temp(self, game: Game, creature: Creature, amount: int, replace: bool) -> None:
        health.replace_temp(game, creature, amount, replace)

    # Time

    def elapse(self, game: Game, seconds: int) -> None:
        """Act on the news that so many seconds are about to pass."""

    def provide(self, game: Game, creature: Creature, until: int) -> None:
        """Keep a creature fed from now until that time."""

    def rested(self, game: Game, creature: Creature, seconds: int) -> None:
        """Give a creature what a rest of that length brings it."""
        health.wake_rested(game, creature, creature.sheet.max_hp)

    # Amending the last command

    def amendable(self, game: Game, action: Action) -> bool:
        """Return whether anybody might amend this action, in which case the state before it is kept."""
        return False

    def offer_amends(self, game: Game, recall: AmendableCommand) -> None:
        """Offer the amendments that depend on all of the last command's dice, such as a reroll."""
