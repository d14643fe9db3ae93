"""Unarmed strikes: the game's plain attack, with any limb or distal that is free (N2, N7)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.actions import Deed, Verb
from wildtable.core.attacks import aimed, nearest_foes
from wildtable.core.creature import Attack, Creature
from wildtable.core.errors import listing
from wildtable.core.grammar import Args
from wildtable.modules.anatomy.body import body, part_named
from wildtable.modules.anatomy.holding import busy, held
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game


def free_strikes(creature: Creature) -> list[Attack]:
    own = body(creature)
    if not held(creature):
        return own.strikes
    return [strike for strike in own.strikes if not busy(creature, own.parts[strike.name].limb)]


def distinct_strikes(creature: Creature) -> list[Attack]:
    """One of each sort, since eight legs need only one button."""
    sorts: dict[tuple[str, tuple[str, ...]], Attack] = {}
    for strike in free_strikes(creature):
        sorts.setdefault((strike.type, strike.skills), strike)
    return list(sorts.values())


def _as_strike(deed: Deed) -> Deed:
    deed.verb = "strike"
    return deed


def _read(args: Args) -> Deed:
    actor = args.actor
    part = part_named(actor, args.word("with"))
    if not part.kind:
        raise Refusal(f"{actor.name}'s {part.name} is neither a limb nor a distal, so it can't strike.")
    if items := busy(actor, part.limb):
        raise Refusal(f"{actor.name}'s {part.limb} is holding the {listing(items)}, so it can't strike.")
    choices = tuple([strike for strike in body(actor).strikes if strike.name == part.name])
    return _as_strike(args.game.rules.read_attack(args, choices))


def _options(game: Game, actor: Creature) -> list[Deed]:
    foes = nearest_foes(game, actor)
    return [_as_strike(aimed(game, actor, foe, (strike,))) for strike in distinct_strikes(actor) for foe in foes]


def verb(clauses: str) -> Verb:
    """`strike`, with the options of the game's attack."""
    usage = f"NAME strike TARGET (with PART) {clauses}".strip()
    return Verb(usage, "Attack with a limb or a distal that holds nothing.", _read, _options)
