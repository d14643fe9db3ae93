"""The commands for talents and items: `use`, the down time that a rest offers (A47), and improvising."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import clock
from wildtable.core.actions import Action, Deed, Verb
from wildtable.core.creature import HELPLESS, Creature
from wildtable.core.errors import did_you_mean
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE, TURN
from wildtable.core.names import fold, quoted
from wildtable.core.state import Offer
from wildtable.games.animalia.powers import AT_A_CREATURE, AT_A_SQUARE, Power, Use, powers
from wildtable.games.animalia.resting import CAMP, LONGEST_NAP
from wildtable.games.animalia.sheet import SKILLS
from wildtable.grid.squares import NOWHERE
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

MOST_SPENT: Final = 8
_REST: Final = next(verb for verb in clock.VERBS if verb.name == "rest")


class DownTime(Use):
    """It answers a rest's offer, and so leaves the others' offers open."""

    verb = "downtime"
    reaction = True

    def barred(self, game: Game) -> str:
        if game.fighting or not (CAMP in game.marks or self.forced):
            return f"{self.power.name} is for the down time just before a full rest, and `rest` will offer it."
        return super().barred(game)

    def apply(self, game: Game) -> None:
        super().apply(game)
        offer = game.offered(self.verb, self.actor)
        if offer and not _has_down_time(game, self.actor):
            game.withdraw(offer)


class MakeCamp(clock.Rest):
    """The first `rest`, when somebody has a use for down time. Odds look past it, as they do all offers."""

    def apply(self, game: Game) -> None:
        if not game.logging:
            super().apply(game)
            return
        game.mark(CAMP, True)
        game.say(TURN, "Down time comes first, and no time has passed yet. Rest again to sleep")
        for creature in game.creatures:
            if _has_down_time(game, creature):
                game.offer(Offer("downtime", creature.id))


class Spend(Deed):
    """AP for anything that the rules have no word for."""

    verb = "spend"

    def __init__(self, actor: Creature, ap: int, doing: str) -> None:
        super().__init__(actor)
        self.ap = ap
        self.doing = doing

    def points(self, game: Game) -> int:
        return self.ap

    def obstacle(self, game: Game) -> str:
        if not self.doing:
            return f'Say what {self.actor.name} does, as in: {quoted(self.actor.name)} spend 1 "tips the table over"'
        return f"Nothing costs more than {MOST_SPENT} AP." if self.ap > MOST_SPENT else ""

    def apply(self, game: Game) -> None:
        price = f" for {game.rules.price(game, self)}" if self.paid(game) and self.ap else ""
        game.say(NOTE, "{} improvises{}: {}", self.actor, price, self.doing)

    def label(self) -> str:
        return "Improvise"

    def words(self) -> list[str]:
        return [str(self.ap), f'"{self.doing}"']


def _deed(game: Game, actor: Creature, power: Power, target: Creature | None = None, square: int = NOWHERE) -> Use:
    return DownTime(game, actor, power, target, square) if power.down_time else Use(game, actor, power, target, square)


def _has_down_time(game: Game, creature: Creature) -> bool:
    unspent = [power for power in powers(game, creature) if power.down_time and power.once not in creature.marks]
    return bool(unspent) and not creature.is_(HELPLESS)


def _read_rest(args: Args) -> Action | None:
    game, rest = args.game, _REST.build(args)
    assert isinstance(rest, clock.Rest)
    if rest.seconds > LONGEST_NAP and CAMP not in game.marks and any(_has_down_time(game, c) for c in game.creatures):
        return MakeCamp(rest.seconds, rest.fed)
    return None


def _power_named(game: Game, actor: Creature, word: str) -> Power:
    own = powers(game, actor)
    for power in own:
        if fold(power.name) == fold(word):
            return power
    for kind in ("item", "talent"):
        if entry := game.setup.content[kind].get(fold(word)):
            if entry["use"]:
                return Power(kind, entry)
            if kind == "talent" or entry["bonuses"] or entry["terrain_gear"]:
                raise Refusal(f"{entry['name']} works by itself, without being used.")
            raise Refusal(f'The rules know no use for the {entry["name"]}. Write: {quoted(actor.name)} spend 1 "..."')
    raise Refusal(
        f"{actor.name} has nothing called “{word}” to use.{did_you_mean(word, [power.name for power in own])}"
    )


def _read_use(args: Args, slot: str) -> Deed:
    game, actor = args.game, args.actor
    power = _power_named(game, actor, args.word(slot))
    if power.target not in AT_A_CREATURE + AT_A_SQUARE:
        if args.has("on") and game.find(args.word("on")) is not actor:
            raise Refusal(f"{power.name} isn't aimed, so leave out “on”.")
        deed = _deed(game, actor, power)
    elif not args.has("on") and power.target != "friend":
        raise Refusal(f"Say where: end the command with on {'SQUARE' if power.target in AT_A_SQUARE else 'NAME'}")
    elif power.target in AT_A_CREATURE:
        deed = _deed(game, actor, power, args.creature("on") if args.has("on") else actor)
    else:
        standing = game.find(args.word("on"))
        deed = _deed(game, actor, power, None, standing.at if standing else args.square("on"))
    deed.skill = args.choice("skill", SKILLS, "a skill")
    if deed.skill and power.use["gives"] != "perked_up":
        raise Refusal(f"{power.name} has no skill to choose.")
    return deed


def aimed(game: Game, actor: Creature, power: Power) -> list[Use]:
    """Each likely way to aim it, the nearest creature first."""
    board = game.board
    if power.target in AT_A_SQUARE:
        squares = board.around(actor.at, power.range + power.use["diameter"] // 2)
        return [_deed(game, actor, power, None, square) for square in squares]
    if power.target not in AT_A_CREATURE:
        return [_deed(game, actor, power)]
    group = game.foes(actor) if power.target == "foe" else [actor] * (power.target == "friend") + game.allies(actor)
    return [_deed(game, actor, power, other) for other in sorted(group, key=lambda c: board.distance(actor.at, c.at))]


def _uses(game: Game, actor: Creature) -> list[Deed]:
    return [deed for power in powers(game, actor) if not power.down_time for deed in aimed(game, actor, power)]


def _down_times(game: Game, actor: Creature) -> list[Deed]:
    if CAMP not in game.marks:
        return []
    return [deed for power in powers(game, actor) if power.down_time for deed in aimed(game, actor, power)]


VERBS: Final[list[Verb]] = [
    Verb(
        "NAME use USABLE [on TARGET] [skill SKILL]",
        "Use an active talent or an item, on a creature or a square if it is aimed.",
        lambda args: _read_use(args, "USABLE"),
        _uses,
    ),
    Verb(
        "NAME downtime PASTIME [on TARGET] [skill SKILL]",
        "Use a down-time talent or item, when a rest offers it.",
        lambda args: _read_use(args, "PASTIME"),
        _down_times,
    ),
    Verb(
        "NAME spend N TEXT...",
        "Spend AP on anything else, and say what. The Designer decides what comes of it.",
        lambda args: Spend(args.actor, args.number("N", least=0), " ".join(args.all("TEXT")).strip()),
        lambda game, actor: [Spend(actor, 1, "tries something")],
    ),
    Verb(
        "rest [N hours] [fed]",
        "If anybody has a down-time talent, the first rest only offers those, and the second is the sleep.",
        _read_rest,
    ),
]
