"""Moving, standing up and lying down."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core.actions import FREE, MOVE, Deed, Verb, simple_verb
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import AFRAID, LYING, Creature
from wildtable.core.effects import NEVER, WALKED, afflict, send_event
from wildtable.core.errors import NOT_ALLOWED
from wildtable.core.grammar import Args
from wildtable.core.log import MOVED, square_part
from wildtable.core.placement import no_room_for, travel, whereabouts
from wildtable.core.rules import MOVE_COST, MOVE_RANGE
from wildtable.grid.board import Board
from wildtable.grid.pathfinding import Pathfinder, Route
from wildtable.grid.squares import FEET, NOWHERE

if TYPE_CHECKING:
    from wildtable.core.game import Game

A_MOVE: Final[tuple[str, ...]] = ("move",)


def adjusted(game: Game, stage: str, number: int) -> int:
    """Return a whole number as the modules change it at that stage."""
    for module in game.modules:
        number = int(module.adjust(game, stage, float(number)))
    return number


def move_range(game: Game, creature: Creature) -> int:
    """Return the feet that one move covers."""
    return adjusted(game, MOVE_RANGE, game.rules.speed(game, creature))


def swim_range(game: Game, creature: Creature) -> int:
    """Return the feet that a move covers if any of its steps is in water (A36)."""
    return min(move_range(game, creature), adjusted(game, MOVE_RANGE, game.rules.swim_speed(game, creature)))


def feared(game: Game, creature: Creature) -> Creature | None:
    """Return the creature that this one is afraid of, if there is one."""
    if creature.is_(AFRAID):
        for effect in creature.effects:
            if effect.kind.flags & AFRAID:
                return game.creature(effect.source)
    return None


@mypyc_attr(acyclic=True)
class Movement:
    """Where a creature can go in one move as things stand, given its speed, its foes and its fears."""

    def __init__(self, game: Game, mover: Creature, forced: bool = False) -> None:
        self.game = game
        self.mover = mover
        self.feet = NEVER if forced else move_range(game, mover)
        board, at, feet = game.board, mover.at, self.feet  # only the creatures that are within this distance matter
        self.threats = game.rules.threats(game, mover, feet + FEET)
        source = feared(game, mover)
        self.pathfinder = Pathfinder(
            board,
            [c.at for c in game.creatures if not c.dead and c.side != mover.side and board.distance(at, c.at) <= feet],
            [threat.at for threat in self.threats],
            source.at if source else NOWHERE,
        )

    def swimming_feet(self) -> int:
        return NEVER if self.feet == NEVER else swim_range(self.game, self.mover)

    def route(self, stops: list[int]) -> Route | None:
        """Return the best route through `stops` in order, or None if one move isn't enough."""
        self.pathfinder.dry = False
        route = self.pathfinder.route(self.mover.at, stops, self.feet)
        if route is not None and route.wet and route.feet > self.swimming_feet():
            self.pathfinder.dry = True
            return self.pathfinder.route(self.mover.at, stops, self.feet)
        return route

    def reach(self) -> dict[int, Route]:
        """Return the best route to every square where the move could end."""
        self.pathfinder.dry = False
        routes = self.pathfinder.reach(self.mover.at, self.feet)
        if any(route.wet for route in routes.values()):
            limit = self.swimming_feet()
            self.pathfinder.dry = True
            swum = {square: route for square, route in routes.items() if route.feet <= limit}
            routes = {**self.pathfinder.reach(self.mover.at, self.feet), **swum}
        for creature in self.game.creatures:
            if not creature.dead:
                routes.pop(creature.at, None)
        return routes

    def provoked(self, route: Route) -> list[Creature]:
        """Return the foes who get an opportunity attack if it takes that route."""
        return [self.threats[index] for index in range(len(self.threats)) if route.provokes(index)]


@mypyc_attr(acyclic=True)
class MoveAction(Deed):
    """Any deed that costs what a move costs."""

    effort = MOVE

    def points(self, game: Game) -> int:
        return adjusted(game, MOVE_COST, 1)

    def counts_as(self) -> tuple[str, ...]:
        return A_MOVE


@mypyc_attr(acyclic=True)
class MovePlan:
    """The route that a move takes, and the foes whom it steps away from."""

    def __init__(self, route: Route, provoked: list[Creature]) -> None:
        self.route = route
        self.provoked = provoked


@mypyc_attr(acyclic=True)
class Move(MoveAction):
    """One move by the cheapest route. Set `fixed_plan` only to a plan made for the state in which it is performed."""

    verb = "move"

    def __init__(self, actor: Creature, board: Board, stops: list[int]) -> None:
        super().__init__(actor)
        self.board = board
        self.stops = stops  # the squares to pass through, and then the goal
        self.fixed_plan: MovePlan | None = None

    def success_words(self, game: Game) -> str:
        return "to cross safely"

    def plan(self, game: Game) -> MovePlan | None:
        """Return the way that it would go now, or None if there is none within one move."""
        if self.fixed_plan is not None:
            return self.fixed_plan
        movement = Movement(game, self.actor, self.forced)
        route = movement.route(self.stops)
        return None if route is None else MovePlan(route, movement.provoked(route) if route.provoked else [])

    def obstacle(self, game: Game) -> str:
        if refusal := self.bad_goal(game):
            return refusal
        if self.plan(game) is None:
            return NOT_ALLOWED if game.brief_refusals else self._too_far(game, Movement(game, self.actor, self.forced))
        return ""

    def bad_goal(self, game: Game) -> str:
        """Return why the move can't end on its goal, however near that is."""
        goal = self.stops[-1]
        if goal == self.actor.at:
            return f"{self.actor.name} is already at {game.board.name(goal)}."
        return no_room_for(game, self.actor, goal)

    def _too_far(self, game: Game, movement: Movement) -> str:
        name, goal = self.actor.name, game.board.name(self.aim())
        pathfinder = Pathfinder(game.board, [foe.at for foe in game.foes(self.actor)], [], movement.pathfinder.feared)
        far_enough = 3 * movement.feet + 30  # to measure a near miss, without searching the whole board
        route = pathfinder.route(self.actor.at, self.stops, far_enough)
        if route is not None and route.feet <= movement.feet:
            return f"{goal} is {route.feet} ft away through water, and {name} swims {movement.swimming_feet()} ft."
        if route is not None:
            return f"{goal} is {route.feet} ft away by the cheapest way, and {name} moves {movement.feet} ft."
        if source := feared(game, self.actor):
            return f"{name} can't reach {goal} in one move without stepping closer to {source.name}, whom it fears."
        return f"{name} has no way to {goal}" + ("." if self.forced else f" within {movement.feet} ft.")

    def apply(self, game: Game) -> None:
        plan, actor = self.plan(game), self.actor
        assert plan is not None, "a move is performed only if it has no refusal"
        route = plan.route
        if game.logging:
            start, end = whereabouts(game, actor), square_part(game.board, route.square)
            game.say(MOVED, "{} moves from {} to {} ({} ft)", actor, start, end, route.feet)
        travel(game, actor, route)
        send_event(game, actor, WALKED)
        game.rules.moved(game, actor, route, plan.provoked)

    def aim(self) -> int:
        return self.stops[-1]

    def words(self) -> list[str]:
        *via, goal = [self.board.name(stop) for stop in self.stops]
        return [goal, "via", *via] if via else [goal]


def legal_move(game: Game, actor: Creature, goal: int) -> Move | None:
    """Return a move to that square if the rules allow it now. It carries its plan, so the route is found only once."""
    move = Move(actor, game.board, [goal])
    if move.barred(game) or move.bad_goal(game) or (move.paid(game) and game.rules.unaffordable(game, move)):
        return None
    move.fixed_plan = move.plan(game)
    return None if move.fixed_plan is None else move


class Stand(Deed):
    verb = "stand"

    def obstacle(self, game: Game) -> str:
        return "" if self.actor.is_(LYING) else f"{self.actor.name} is already standing."

    def apply(self, game: Game) -> None:
        self.actor.lose(game.setup.condition(game.rules.lying))
        game.say(MOVED, "{} stands up", self.actor)


class Lie(Deed):
    verb = "lie"
    effort = FREE

    def obstacle(self, game: Game) -> str:
        return f"{self.actor.name} is already lying down." if self.actor.is_(LYING) else ""

    def apply(self, game: Game) -> None:
        afflict(game, self.actor, game.setup.condition(game.rules.lying))

    def label(self) -> str:
        return "Lie down"


def _read_move(args: Args) -> Deed:
    board = args.game.board
    return Move(args.actor, board, [board.square(name) for name in [*args.all("via"), args.word("SQUARE")]])


def _moves(game: Game, actor: Creature) -> list[Deed]:
    return [Move(actor, game.board, [square]) for square in Movement(game, actor).reach()]


VERBS: Final[list[Verb]] = [
    Verb(
        "NAME move SQUARE [via SQUARE...]",
        "One move, by the cheapest and safest way.",
        _read_move,
        _moves,
        permissions={"via": ANYBODY},
    ),
    simple_verb("stand", "Get up off the ground.", Stand),
    simple_verb("lie", "Drop to the ground, out of the way of shots. Free.", Lie),
]
