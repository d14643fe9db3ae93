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
from wildtable.games.animalia.resting import DOWN_TIME_OFFERED, LONGEST_NAP
from wildtable.games.animalia.sheet import SKILLS
from wildtable.games.animalia.usables import AT_A_CREATURE, AT_A_SQUARE, Usable, Use, usables_of
from wildtable.grid.squares import NOWHERE
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

MAX_IMPROVISED_AP: Final = 8
_REST: Final = next(verb for verb in clock.VERBS if verb.name == "rest")


class DownTime(Use):
    """Use a down-time talent or item. It is a reaction, so the other creatures' offers stay open."""

    verb = "downtime"
    reaction = True

    def barred(self, game: Game) -> str:
        if game.fighting or not (DOWN_TIME_OFFERED in game.marks or self.forced):
            return f"{self.usable.name} is for the down time just before a full rest, and `rest` will offer it."
        return super().barred(game)

    def apply(self, game: Game) -> None:
        super().apply(game)
        offer = game.offered(self.verb, self.actor)
        if offer and not _has_down_time_use(game, self.actor):
            game.withdraw(offer)


class OfferDownTime(clock.Rest):
    """The first `rest`, when somebody has a down-time use: it makes the offers, and no time passes.

    Odds ignore offers, so there it is the rest itself.
    """

    def apply(self, game: Game) -> None:
        if not game.logging:
            super().apply(game)
            return
        game.mark(DOWN_TIME_OFFERED, True)
        game.say(TURN, "Down time comes first, and no time has passed yet. Rest again to sleep")
        for creature in game.creatures:
            if _has_down_time_use(game, creature):
                game.offer(Offer("downtime", creature.id))


class Improvise(Deed):
    """Spend AP on something that the rules have no command for."""

    verb = "spend"

    def __init__(self, actor: Creature, ap: int, description: str) -> None:
        super().__init__(actor)
        self.ap = ap
        self.description = description

    def points(self, game: Game) -> int:
        return self.ap

    def obstacle(self, game: Game) -> str:
        if not self.description:
            return f'Say what {self.actor.name} does, as in: {quoted(self.actor.name)} spend 1 "tips the table over"'
        return f"Nothing costs more than {MAX_IMPROVISED_AP} AP." if self.ap > MAX_IMPROVISED_AP else ""

    def apply(self, game: Game) -> None:
        price = f" for {game.rules.price(game, self)}" if self.paid(game) and self.ap else ""
        game.say(NOTE, "{} improvises{}: {}", self.actor, price, self.description)

    def label(self) -> str:
        return "Improvise"

    def words(self) -> list[str]:
        return [str(self.ap), f'"{self.description}"']


def _make_use(
    game: Game, actor: Creature, usable: Usable, target: Creature | None = None, square: int = NOWHERE
) -> Use:
    return (
        DownTime(game, actor, usable, target, square) if usable.down_time else Use(game, actor, usable, target, square)
    )


def _has_down_time_use(game: Game, creature: Creature) -> bool:
    unspent = [
        usable for usable in usables_of(game, creature) if usable.down_time and usable.spent_mark not in creature.marks
    ]
    return bool(unspent) and not creature.is_(HELPLESS)


def _read_rest(args: Args) -> Action | None:
    """Return the action that offers down time, or None to let the ordinary `rest` be built."""
    game, rest = args.game, _REST.build(args)
    assert isinstance(rest, clock.Rest)
    if (
        rest.seconds > LONGEST_NAP
        and DOWN_TIME_OFFERED not in game.marks
        and any(_has_down_time_use(game, c) for c in game.creatures)
    ):
        return OfferDownTime(rest.seconds, rest.fed)
    return None


def _find_usable(game: Game, actor: Creature, word: str) -> Usable:
    """Return the talent or item of that name, preferring the actor's own, or refuse and say why it has no use."""
    own = usables_of(game, actor)
    for usable in own:
        if fold(usable.name) == fold(word):
            return usable
    for kind in ("item", "talent"):
        if entry := game.setup.content[kind].get(fold(word)):
            if entry["use"]:
                return Usable(kind, entry)
            if kind == "talent" or entry["bonuses"] or entry["terrain_gear"]:
                raise Refusal(f"{entry['name']} works by itself, without being used.")
            raise Refusal(f'The rules know no use for the {entry["name"]}. Write: {quoted(actor.name)} spend 1 "..."')
    raise Refusal(
        f"{actor.name} has nothing called “{word}” to use.{did_you_mean(word, [usable.name for usable in own])}"
    )


def _read_use(args: Args, slot: str) -> Deed:
    game, actor = args.game, args.actor
    usable = _find_usable(game, actor, args.word(slot))
    if usable.target not in AT_A_CREATURE + AT_A_SQUARE:
        if args.has("on") and game.find(args.word("on")) is not actor:
            raise Refusal(f"{usable.name} isn't aimed, so leave out “on”.")
        deed = _make_use(game, actor, usable)
    elif not args.has("on") and usable.target != "friend":
        raise Refusal(f"Say where: end the command with on {'SQUARE' if usable.target in AT_A_SQUARE else 'NAME'}")
    elif usable.target in AT_A_CREATURE:
        deed = _make_use(game, actor, usable, args.creature("on") if args.has("on") else actor)
    else:
        standing = game.find(args.word("on"))
        deed = _make_use(game, actor, usable, None, standing.at if standing else args.square("on"))
    deed.skill = args.choice("skill", SKILLS, "a skill")
    if deed.skill and usable.use["gives"] != "perked_up":
        raise Refusal(f"{usable.name} has no skill to choose.")
    return deed


def aiming_options(game: Game, actor: Creature, usable: Usable) -> list[Use]:
    """Return a use for each likely target or square, with the nearest creature first."""
    board = game.board
    if usable.target in AT_A_SQUARE:
        squares = board.around(actor.at, usable.range + usable.use["diameter"] // 2)
        return [_make_use(game, actor, usable, None, square) for square in squares]
    if usable.target not in AT_A_CREATURE:
        return [_make_use(game, actor, usable)]
    group = game.foes(actor) if usable.target == "foe" else game.allies(actor)
    if usable.target == "friend":
        group = [actor, *group]
    return [
        _make_use(game, actor, usable, other) for other in sorted(group, key=lambda c: board.distance(actor.at, c.at))
    ]


def _use_options(game: Game, actor: Creature) -> list[Deed]:
    return [
        deed
        for usable in usables_of(game, actor)
        if not usable.down_time
        for deed in aiming_options(game, actor, usable)
    ]


def _down_time_options(game: Game, actor: Creature) -> list[Deed]:
    if DOWN_TIME_OFFERED not in game.marks:
        return []
    return [
        deed for usable in usables_of(game, actor) if usable.down_time for deed in aiming_options(game, actor, usable)
    ]


VERBS: Final[list[Verb]] = [
    Verb(
        "NAME use USABLE [on TARGET] [skill SKILL]",
        "Use an active talent or an item, on a creature or a square if it is aimed.",
        lambda args: _read_use(args, "USABLE"),
        _use_options,
    ),
    Verb(
        "NAME downtime PASTIME [on TARGET] [skill SKILL]",
        "Use a down-time talent or item, when a rest offers it.",
        lambda args: _read_use(args, "PASTIME"),
        _down_time_options,
    ),
    Verb(
        "NAME spend N TEXT...",
        "Spend AP on anything else, and say what. The Designer decides what comes of it.",
        lambda args: Improvise(args.actor, args.number("N", least=0), " ".join(args.all("TEXT")).strip()),
        lambda game, actor: [Improvise(actor, 1, "tries something")],
    ),
    Verb(
        "rest [N hours] [fed]",
        "If anybody has a down-time talent, the first rest only offers those, and the second is the sleep.",
        _read_rest,
    ),
]
