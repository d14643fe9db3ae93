"""Unarmed strikes: the game's plain attack, with any limb or distal that is free (N2, N7)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildtable.core.actions import Deed, Verb
from wildtable.core.attacks import aimed, nearest_foes
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import Attack, Creature
from wildtable.core.errors import listing
from wildtable.core.grammar import Args
from wildtable.modules.anatomy.body import body_of, part_named
from wildtable.modules.anatomy.holding import held_items, items_held_by
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game


def free_strikes(creature: Creature) -> list[Attack]:
    """Return the strikes of the parts whose limbs hold nothing."""
    body = body_of(creature)
    if not held_items(creature):
        return body.strikes
    return [strike for strike in body.strikes if not items_held_by(creature, body.parts[strike.name].limb)]


def distinct_strikes(creature: Creature) -> list[Attack]:
    """Return one free strike for each damage type and skill, since eight legs need only one button."""
    distinct: dict[tuple[str, tuple[str, ...]], Attack] = {}
    for strike in free_strikes(creature):
        distinct.setdefault((strike.type, strike.skills), strike)
    return list(distinct.values())


def _as_strike(deed: Deed) -> Deed:
    """Make the game's attack read back as a `strike` command."""
    deed.verb = "strike"
    return deed


def _read_strike(args: Args) -> Deed:
    actor = args.actor
    part = part_named(actor, args.word("with"))
    if not part.kind:
        raise Refusal(f"{actor.name}'s {part.name} is neither a limb nor a distal, so it can't strike.")
    if items := items_held_by(actor, part.limb):
        raise Refusal(f"{actor.name}'s {part.limb} is holding the {listing(items)}, so it can't strike.")
    choices = tuple([strike for strike in body_of(actor).strikes if strike.name == part.name])
    return _as_strike(args.game.rules.read_attack(args, choices))


def _strike_options(game: Game, actor: Creature) -> list[Deed]:
    foes = nearest_foes(game, actor)
    return [_as_strike(aimed(game, actor, foe, (strike,))) for strike in distinct_strikes(actor) for foe in foes]


def strike_verb(clauses: str = "", attack: Verb | None = None) -> Verb:
    """Return the `strike` verb, which takes the clauses of the host game's `attack`, with the same permissions."""
    usage = f"NAME strike TARGET (with PART) {clauses}".strip()
    permissions = {**(attack.permissions if attack else {}), "with": ANYBODY}
    return Verb(
        usage,
        "Attack with a limb or a distal that holds nothing.",
        _read_strike,
        _strike_options,
        permissions=permissions,
    )
