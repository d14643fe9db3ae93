"""The `use` and `downtime` commands: reading them, and listing the ways to aim a talent or an item."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import reach
from wildtable.core.actions import Deed, Verb
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import Creature
from wildtable.core.errors import did_you_mean
from wildtable.core.grammar import Args
from wildtable.core.names import fold, quoted
from wildtable.core.placement import square_of
from wildtable.games.animalia import schema
from wildtable.games.animalia.down_time import DownTime
from wildtable.games.animalia.resting import DOWN_TIME_OFFERED
from wildtable.games.animalia.sheet import SKILLS
from wildtable.games.animalia.usables import AT_A_CREATURE, AT_A_SQUARE, Usable, UseAction, usables_of
from wildtable.grid.squares import NOWHERE
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game


def _make_use(
    game: Game, actor: Creature, usable: Usable, target: Creature | None = None, square: int = NOWHERE
) -> UseAction:
    if usable.down_time:
        return DownTime(game, actor, usable, target, square)
    return UseAction(game, actor, usable, target, square)


def _find_usable(game: Game, actor: Creature, word: str) -> Usable:
    """Return the talent or item of that name, preferring the actor's own, or refuse and say why it has no use."""
    own = usables_of(game, actor)
    for usable in own:
        if fold(usable.name) == fold(word):
            return usable
    if source := game.setup.find_definition(schema.Item, word) or game.setup.find_definition(schema.Talent, word):
        if source.use:
            return Usable(source, source.use)
        if isinstance(source, schema.Talent) or source.bonuses or source.terrain_gear:
            raise Refusal(f"{source.name} works by itself, without being used.")
        raise Refusal(f'The rules know no use for the {source.name}. Write: {quoted(actor.name)} spend 1 "..."')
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
        deed = _make_use(game, actor, usable, None, square_of(standing) if standing else args.square("on"))
    deed.skill = args.choice("skill", SKILLS, "a skill")
    if deed.skill and usable.use.gives != "perked_up":
        raise Refusal(f"{usable.name} has no skill to choose.")
    return deed


def aiming_options(game: Game, actor: Creature, usable: Usable) -> list[UseAction]:
    """Return a use for each likely target or square, with the nearest creature first."""
    if usable.target in AT_A_SQUARE:
        squares = reach.squares_within(game, actor, usable.range + usable.use.diameter // 2)
        return [_make_use(game, actor, usable, None, square) for square in squares]
    if usable.target not in AT_A_CREATURE:
        return [_make_use(game, actor, usable)]
    group = game.foes(actor) if usable.target == "foe" else game.allies(actor)
    if usable.target == "friend":
        group = [actor, *group]
    return [_make_use(game, actor, usable, other) for other in reach.nearest_first(game, actor, group)]


def _neediest_first(game: Game, actor: Creature, usable: Usable) -> list[UseAction]:
    """Return the ways to aim a use. If it heals, those who are down come first, and then the most hurt."""
    deeds = aiming_options(game, actor, usable)
    return sorted(deeds, key=_need) if usable.use.heal and usable.target in AT_A_CREATURE else deeds


def _need(deed: UseAction) -> tuple[bool, int]:
    target = deed.target or deed.actor
    return target.hp > 0, target.hp - target.sheet.max_hp


def _use_options(game: Game, actor: Creature) -> list[Deed]:
    return [
        deed
        for usable in usables_of(game, actor)
        if not usable.down_time
        for deed in _neediest_first(game, actor, usable)
    ]


def _down_time_options(game: Game, actor: Creature) -> list[Deed]:
    if not DOWN_TIME_OFFERED.is_set(game):
        return []
    return [
        deed for usable in usables_of(game, actor) if usable.down_time for deed in _neediest_first(game, actor, usable)
    ]


_AIMING: Final = {"on": ANYBODY, "skill": ANYBODY}
VERBS: Final[list[Verb]] = [
    Verb(
        "NAME use USABLE [on TARGET] [skill SKILL]",
        "Use an active talent or an item, on a creature or a square if it is aimed.",
        lambda args: _read_use(args, "USABLE"),
        _use_options,
        labels={"USABLE": "Talent or item"},
        permissions=_AIMING,
    ),
    Verb(
        "NAME downtime PASTIME [on TARGET] [skill SKILL]",
        "Use a down-time talent or item, when a rest offers it.",
        lambda args: _read_use(args, "PASTIME"),
        _down_time_options,
        labels={"PASTIME": "Talent or item"},
        permissions=_AIMING,
    ),
]
