"""What the core asks of a game, and what a module may change. Each default is the simplest rule that works."""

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
    from wildtable.core.state import Recall
    from wildtable.grid.pathfinding import Route

# Stages at which modules may adjust a number.
MOVE_COST: Final = "move cost"
MOVE_RANGE: Final = "move range"
JUMP: Final = "jump"


@mypyc_attr(allow_interpreted_subclasses=True)
class RuleSet:
    """What games and modules have in common. One is made for each setup, and holds no state of play."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def conditions(self) -> list[Condition]:
        """Those that content defines, beyond the book's own."""
        return []

    def verbs(self) -> list[Verb]:
        """Those whose usage depends on the setup. They hide the book's own of the same name."""
        return []

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        """For its panel and sheet. Ask within `game.explaining`, or numbers come without their reasons."""
        return []

    def verify(self, kind: str, entry: Fields) -> None:
        """Refuse an entry or scene table that is well-formed but makes no sense, such as one that names nothing."""

    def describe(self, game: Game, creature: Creature) -> dict[str, object]:
        """Its part of a creature's reported state."""
        return {}

    def describe_scene(self, game: Game) -> dict[str, object]:
        return {}

    def set(self, game: Game, creature: Creature, name: str, value: Any) -> bool:
        """The Designer sets one of its state names. False if it has none by that name."""
        return False

    def choices(self, game: Game, actor: Creature | None, slot: str) -> list[str]:
        """What a placeholder in one of its verbs' usage may stand for, for forms and suggestions."""
        return []


@mypyc_attr(allow_interpreted_subclasses=True)
class Module(RuleSet):
    """Rules that switch on in any game. It learns the game's words and ways from `game.rules`."""

    topics: tuple[str, ...] = ()  # words that a `check` may name beside its skills

    def topic(self, game: Game, creature: Creature, word: str) -> Modifier:
        """What one of its `topics` adds to a check."""
        raise NotImplementedError

    def settle(self, game: Game) -> None:
        """A command is complete, and effects are about to hear of it."""

    def shape(self, sheet: Sheet) -> None:
        """Finish a new sheet, from the module's own fields."""

    def modify(self, game: Game, tally: Tally) -> None:
        """Add to any tally."""

    def adjust(self, game: Game, stage: str, value: float) -> float:
        return value

    def soak(self, game: Game, target: Creature, amount: int, type: str, momentum: bool) -> int:
        """The damage that gets through, after the game's own armor."""
        return amount

    def prevents(self, game: Game, creature: Creature, kind: Condition) -> bool:
        return False

    def attacks(self, game: Game, creature: Creature) -> list[Attack]:
        """Attacks that need no weapon."""
        return []


@mypyc_attr(allow_interpreted_subclasses=True)
class Rules(RuleSet):
    """A game."""

    by_sides = False  # a turn is a whole side's, not one creature's
    best_flat_only = False  # flat bonuses to a roll don't stack
    skills: tuple[str, ...] = ()
    # Its words for things that modules and the page speak of:
    lying = "prone"
    unconscious = "unconscious"
    defense_name = "defense"
    budget_name = "actions"
    attack_clauses = CIRCUMSTANCE_CLAUSES

    # Creatures

    def sheet(self, fields: Fields) -> Sheet:
        """Work out a sheet from valid fields, or refuse what they add up to."""
        raise NotImplementedError

    def arrive(self, game: Game, creature: Creature) -> None:
        """A creature is new to the table, or back from the dead."""

    def speed(self, game: Game, creature: Creature) -> int:
        if creature.is_(HELPLESS):
            return 0
        return FEET if creature.is_(LYING) else max(FEET, self.pace(game, creature).sum)

    def pace(self, game: Game, creature: Creature) -> Tally:
        """Base speed with its bonuses and penalties, before anything halves it."""
        tally = Tally(SPEED, creature, game.logging)
        tally.add(creature.sheet.speed, "base")
        gather(game, tally)
        return tally

    def swim_speed(self, game: Game, creature: Creature) -> int:
        return self.speed(game, creature)

    def defense(
        self, game: Game, creature: Creature, attacker: Creature | None = None, attack: Attack | None = None
    ) -> Tally:
        """All of it comes from modifiers, the base from those on the sheet."""
        tally = Tally(DEFENSE, creature, game.logging)
        tally.other, tally.attack = attacker, attack
        gather(game, tally)
        return tally

    # Attacks that modules give

    def body_attack(self, part: str, leg: bool, dice: str, type: str) -> Attack:
        """The game's plain melee attack, made with a part of the body."""
        return Attack(part, part, parse(dice), type, ())

    def read_attack(self, args: Args, choices: tuple[Attack, ...]) -> Deed:
        """The game's attack on a command's TARGET, with the options of `attack_clauses`."""
        raise NotImplementedError

    # Checks

    def add_skills(self, game: Game, check: Check) -> None:
        """Add what the check's skills are worth, and use up whatever serves one check only."""
        raise NotImplementedError

    def skill_named(self, creature: Creature, word: str) -> str:
        """The skill that a typed word means, or "" if it is none."""
        return word if word in self.skills else ""

    def mismatch(self, skills: tuple[str, ...]) -> str:
        """Why these skills can't be checked together."""
        return ""

    def judge(self, game: Game, check: Check) -> None:
        """The dice are down. Last word on `success` and `wide`, before the log tells of it."""

    # Turns

    def initiative(self, game: Game, starter: str) -> list[str]:
        """The order of turns."""
        return turns.each_rolls(game)

    def initiative_bonus(self, game: Game, check: Check) -> int:
        """Add to a creature's initiative roll, and return what breaks its ties."""
        return 0

    def allowance(self, game: Game, creature: Creature) -> int:
        """What a turn gives it to spend."""
        return 0 if creature.is_(HELPLESS) else 2

    def pips(self, game: Game, creature: Creature) -> list[tuple[str, bool]]:
        """Its budget for the page: each pip's name, and whether it is still to spend."""
        size = max(creature.ap, self.allowance(game, creature))
        return [(self.budget_name, pip < creature.ap) for pip in range(size)]

    def constrain(self, game: Game, creature: Creature) -> None:
        """It has gained a condition, which may take what it had left to spend."""
        if not creature.up:
            creature.ap = min(creature.ap, self.allowance(game, creature))

    def begin_fight(self, game: Game, creature: Creature) -> None:
        creature.ap = 0

    def begin_turn(self, game: Game, creature: Creature) -> None:
        creature.ap = self.allowance(game, creature)

    def end_turn(self, game: Game, creature: Creature) -> None:
        creature.ap = 0

    def finish_fight(self, game: Game, creature: Creature) -> None:
        """The fight is over."""

    # Costs. They are asked only in a fight, and never of a forced deed.

    def cost(self, game: Game, deed: Deed) -> int:
        return deed.points(game)

    def price(self, game: Game, deed: Deed) -> str:
        """Its cost, for a button."""
        cost = self.cost(game, deed)
        return f"{cost} {self.budget_name.removesuffix('s') if cost == 1 else self.budget_name}" if cost else "free"

    def warning(self, game: Game, deed: Deed) -> str:
        """What it will cost the creature later."""
        return ""

    def unaffordable(self, game: Game, deed: Deed) -> str:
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
        """Those within that distance who could strike at it if it stepped away from them."""
        return []

    def moved(self, game: Game, mover: Creature, route: Route, provoked: list[Creature]) -> None:
        """A move is complete."""

    # Health

    def damage_dice(self, target: Creature, dice: Expression, type: str) -> Expression:
        return dice

    def fell(self, game: Game, creature: Creature) -> None:
        """It is at 0 HP, and in none of the states of 0 HP yet."""
        health.die(game, creature)

    def grant_temp(self, game: Game, creature: Creature, amount: int, replace: bool) -> None:
        health.replace_temp(game, creature, amount, replace)

    # Time

    def elapse(self, game: Game, seconds: int) -> None:
        """That much time is about to pass."""

    def provide(self, game: Game, creature: Creature, until: int) -> None:
        """It has all that it needs to eat, from now until then."""

    def rested(self, game: Game, creature: Creature, seconds: int) -> None:
        health.wake_rested(game, creature, creature.sheet.max_hp)

    # Amending the last command

    def amendable(self, game: Game, action: Action) -> bool:
        """Whether anybody might amend this action, so that the state before it must be kept."""
        return False

    def offer_amends(self, game: Game, recall: Recall) -> None:
        """Make the fleeting offers that depend on the dice as a whole."""
