"""Reposition, Defend Your Friend, Defend and Help (A23, A24, A26, A27)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import reach
from wildtable.core.actions import Deed, Verb, simple_verb
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import Creature
from wildtable.core.effects import ATTACKED, FIGHT_END, SETTLED, TURN_START, Condition, Effect
from wildtable.core.grammar import Args
from wildtable.core.log import BOON, MOVED, SHEET, Secret
from wildtable.core.modifiers import DEFENSE, Modifier
from wildtable.core.names import quoted
from wildtable.core.placement import is_straight_ahead, slide_route, travel, whereabouts
from wildtable.games.animalia import bleeding, terrain
from wildtable.games.animalia.bleeding import HELPED
from wildtable.games.animalia.hunger import WASTING
from wildtable.games.animalia.rounding import half_rounded_up
from wildtable.games.animalia.sheet import SKILL_TITLES, SKILLS, sheet_of

if TYPE_CHECKING:
    from wildtable.core.game import Game

_NEXT_TURN: Final = TURN_START | FIGHT_END


class DefenseBonus(Condition):
    """Adds the effect's amount to defense. If several come from the same kind of action, the best counts."""

    def modifiers_of(self, effect: Effect) -> tuple[Modifier, ...]:
        return (Modifier(DEFENSE, effect.amount, self.title, 0, (), (), self.name),)

    def supersedes(self, new: Effect, old: Effect) -> bool:
        return old.kind is self and old.source == new.source

    def status(self, game: Game, creature: Creature, effect: Effect) -> str:
        return f"+{effect.amount} defense"


class Guarded(DefenseBonus):
    """The bonus from Defend Your Friend. It lasts while the guard is up, near and still guarding."""

    def on(self, event: int, game: Game, creature: Creature, effect: Effect) -> None:
        guard = game.creature(effect.source)
        if guard is None or not guard.up or not guard.has(GUARDING) or not reach.can_reach(game, guard, creature):
            self.end(game, creature, effect)


DEFENDING: Final = DefenseBonus("defend", "Harder to hit.", "At its next turn.", ends=_NEXT_TURN, listed=())
GUARDED: Final = Guarded(
    "guarded",
    "An ally makes it harder to hit.",
    "At its next turn, or when the two part, or when the ally attacks, reacts or falls.",
    ends=_NEXT_TURN,
    hears=SETTLED,
    title="Defend Your Friend",
    listed=(),
)
GUARDING: Final = Condition(
    "guarding", "Shielding its allies.", "At its next turn, or when it attacks.", ends=_NEXT_TURN | ATTACKED, listed=()
)


class Defend(Deed):
    """Add half of Leg, rounded up, to the creature's defense until its next turn."""

    verb = "defend"
    fight_only = True

    def apply(self, game: Game) -> None:
        amount = half_rounded_up(sheet_of(self.actor).leg)
        self.actor.gain(Effect(DEFENDING, game.clock, self.actor.id, amount))
        if game.logging:
            game.say(BOON, "{} defends{}", self.actor, Secret(self.actor, SHEET, f": +{amount} defense"))


class Guard(Deed):
    """Defend Your Friend: give Defend's bonus to the allies within 5 ft who have damaged a foe this round."""

    verb = "guard"
    fight_only = True

    def allies_to_guard(self, game: Game) -> list[Creature]:
        actor = self.actor
        return [
            ally
            for ally in game.allies(actor)
            if reach.can_reach(game, actor, ally)
            and any(foe.side != ally.side and ally.id in foe.hurt_by for foe in game.creatures)
        ]

    def obstacle(self, game: Game) -> str:
        if not self.actor.up:
            return f"{self.actor.name} can't defend a friend at 0 HP."
        return (
            ""
            if self.allies_to_guard(game)
            else f"No ally within 5 ft of {self.actor.name} has damaged a foe this round."
        )

    def apply(self, game: Game) -> None:
        actor = self.actor
        amount = half_rounded_up(sheet_of(actor).leg)
        actor.gain(Effect(GUARDING, game.clock))
        for ally in self.allies_to_guard(game):
            ally.gain(Effect(GUARDED, game.clock, actor.id, amount))
            game.say(BOON, "{} guards {}{}", actor, ally, Secret(actor, SHEET, f": +{amount} defense"))

    def label(self) -> str:
        return "Defend Your Friend"


class ActionOnAlly(Deed):
    """The base of actions that need an ally within 5 ft."""

    def __init__(self, actor: Creature, ally: Creature) -> None:
        super().__init__(actor)
        self.ally = ally

    def obstacle(self, game: Game) -> str:
        if self.ally is self.actor:
            return f"{self.actor.name} needs somebody else to {self.verb}."
        if self.ally.side != self.actor.side:
            return f"{self.ally.name} is not on {self.actor.name}'s side."
        return self.out_of_touch(game, self.ally)


class Help(ActionOnAlly):
    """Let an ally add one of the helper's skills to its next check. A creature may help once a round."""

    verb = "help"

    def __init__(self, actor: Creature, ally: Creature, skill: str) -> None:
        super().__init__(actor, ally)
        self.skill = skill

    def obstacle(self, game: Game) -> str:
        if self.actor.times(self.verb):
            return f"{self.actor.name} has already helped this round."
        if self.ally.has(WASTING):
            return f"{self.ally.name} is dying of hunger, and only food can help."
        return super().obstacle(game)

    def apply(self, game: Game) -> None:
        actor, amount = self.actor, sheet_of(self.actor).skill(self.skill)
        self.ally.gain(Effect(HELPED, game.clock, actor.id, amount))
        if game.logging:
            bonus = Secret(actor, SHEET, f": +{amount} {SKILL_TITLES[self.skill]}")
            game.say(BOON, "{} helps {}{}", actor, self.ally, bonus)
        bleeding.stabilise_if_helped_enough(game, self.ally)

    def label(self) -> str:
        return f"Help ({SKILL_TITLES[self.skill]})"

    def aimed_at(self) -> Creature | None:
        return self.ally

    def words(self) -> list[str]:
        return [quoted(self.ally.name), self.skill]


class Reposition(ActionOnAlly):
    """Send an ally along a row, column or diagonal, as far as the actor's base speed."""

    verb = "reposition"

    def __init__(self, actor: Creature, ally: Creature, goal: int, goal_name: str) -> None:
        super().__init__(actor, ally)
        self.goal = goal
        self.goal_name = goal_name

    def points(self, game: Game) -> int:
        return 2

    def obstacle(self, game: Game) -> str:
        ally, name = self.ally, self.goal_name
        if reason := super().obstacle(game):
            return reason
        if not is_straight_ahead(game, ally, self.goal):
            return f"{name} is not along a row, column or diagonal from {ally.name}."
        feet, speed = reach.distance_to_square(game, ally, self.goal), self.actor.sheet.speed
        if feet > speed and not self.forced:
            return f"{name} is {feet} ft from {ally.name}, and {self.actor.name}'s base speed is {speed} ft."
        return "" if slide_route(game, ally, self.goal) else f"{ally.name}'s first step toward {name} is blocked."

    def apply(self, game: Game) -> None:
        route = slide_route(game, self.ally, self.goal)
        assert route is not None
        travel(game, self.ally, route)
        game.say(MOVED, "{} sends {} to {}", self.actor, self.ally, whereabouts(game, self.ally))
        terrain.check_route(game, self.ally, route)

    def label(self) -> str:
        return f"Reposition {self.ally.name}"

    def aim(self) -> int:
        return self.goal

    def words(self) -> list[str]:
        return [quoted(self.ally.name), "to", self.goal_name]


def _nearest_allies(game: Game, actor: Creature) -> list[Creature]:
    """Return the allies within 5 ft. With none, return the nearest one, so that a button can say why not."""
    allies = reach.nearest_first(game, actor, game.allies(actor))
    return [ally for ally in allies if reach.can_reach(game, actor, ally)] or allies[:1]


def _help_options(game: Game, actor: Creature) -> list[Deed]:
    best = sheet_of(actor).best_skill()
    return [Help(actor, ally, best) for ally in _nearest_allies(game, actor)]


def _reposition_options(game: Game, actor: Creature) -> list[Deed]:
    return [
        Reposition(actor, ally, square, game.board.name(square))
        for ally in _nearest_allies(game, actor)
        for square in reach.squares_within(game, ally, actor.sheet.speed)
        if _can_slide_to(game, ally, square)
    ]


def _can_slide_to(game: Game, ally: Creature, square: int) -> bool:
    route = slide_route(game, ally, square) if is_straight_ahead(game, ally, square) else None
    return route is not None and route.square == square


def _read_reposition(args: Args) -> Deed:
    ally, goal = args.creature("ALLY"), args.square("to")
    return Reposition(args.actor, ally, goal, args.game.board.name(goal))


def _read_help(args: Args) -> Deed:
    return Help(args.actor, args.creature("ALLY"), args.choice("SKILL", SKILLS, "a skill"))


CONDITIONS: Final[list[Condition]] = [DEFENDING, GUARDED, GUARDING]
VERBS: Final[list[Verb]] = [
    simple_verb("defend", "Add half your Leg to your defense until your next turn.", Defend),
    simple_verb("guard", "Add half your Leg to the defense of near allies who have dealt damage this round.", Guard),
    Verb("NAME help ALLY SKILL", "Lend a skill to a near ally's next check, once a round.", _read_help, _help_options),
    Verb(
        "NAME reposition ALLY (to SQUARE)",
        "Send a near ally along a straight line, up to your own base speed, with no opportunity attacks.",
        _read_reposition,
        _reposition_options,
        permissions={"to": ANYBODY},
    ),
]
