"""Anatomy's `Module`, through which the core calls the rest of this package."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from wildtable.core import shapes
from wildtable.core.actions import Deed, Verb
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, read_check
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import Attack, Creature, Sheet
from wildtable.core.facts import Fact
from wildtable.core.grammar import Args
from wildtable.core.modifiers import CHECK, DEFENSE, HIT, Modifier, Tally
from wildtable.core.plain_data import Fields
from wildtable.core.rules import Module
from wildtable.core.schema import read_field
from wildtable.modules.anatomy import holding, mounting, panel, schema, striking
from wildtable.modules.anatomy.body import ANATOMY_FIELD, DEFAULT_BUILD, Body, body_of

if TYPE_CHECKING:
    from wildtable.core.game import Game

_BUILD_KEYS: Final[tuple[str, ...]] = tuple(DEFAULT_BUILD)


def _read_balance(args: Args) -> Deed | None:
    """Return a check with the balance bonus, or None to leave the command to the plain `check`.

    A contest is left to it too, since there `balance` is written beside the skill of whoever is keeping theirs.
    """
    if not args.has("balance") or args.has("vs"):
        return None
    args.values["SKILL"].append("balance")
    return read_check(args)


_BALANCE_CHECK = Verb(
    f"NAME check SKILL... [dt N] [vs NAME SKILL...] [balance] {CIRCUMSTANCE_CLAUSES}",
    "Make a check. With balance, add 1 for each leg stood on beyond two.",
    _read_balance,
    permissions={"vs": ANYBODY, "balance": ANYBODY},
)


class Anatomy(Module):
    topics: tuple[str, ...] = ("balance",)
    state_names: tuple[str, ...] = _BUILD_KEYS

    def verbs(self) -> list[Verb]:
        host = self.setup.rules
        attacks = [verb for verb in [*self.setup.book.verbs, *host.verbs()] if verb.name == "attack"]
        return [striking.strike_verb(host.attack_clauses, attacks[-1] if attacks else None), _BALANCE_CHECK]

    def verify(self, kind: str, entry: Fields) -> None:
        if kind == "body":
            Body(self.setup, entry["anatomy"])

    def shape(self, sheet: Sheet) -> None:
        sheet.extras[ANATOMY_FIELD] = Body(self.setup, sheet.fields.get(ANATOMY_FIELD, {}))

    def attacks(self, game: Game, creature: Creature) -> list[Attack]:
        return striking.free_strikes(creature)

    def topic(self, game: Game, creature: Creature, word: str) -> Modifier:
        return Modifier(CHECK, holding.balance_bonus(creature), "legs", group="legs")

    def modify(self, game: Game, tally: Tally) -> None:
        if tally.stat & (HIT | DEFENSE) and holding.HELD in tally.creature.marks:
            holding.add_weight_penalties(game, tally)

    def settle(self, game: Game) -> None:
        for creature in game.creatures:
            if holding.HELD in creature.marks:
                holding.release_unholdable(game, creature)
            if riding := creature.effect(mounting.RIDING):
                mounting.follow_mount(game, creature, riding)

    def describe(self, game: Game, creature: Creature) -> dict[str, object]:
        mount = mounting.mount_of(game, creature)
        held = {
            item: {
                "capacity": holding.capacity(creature, item),
                "penalty": holding.weight_penalty(game, creature, item),
                "gripped": holding.is_gripped(game, creature, item),
                "with": limbs,
            }
            for item, limbs in holding.held_items(creature).items()
        }
        return {
            "carry_limit": body_of(creature).carry_limit,
            "balance_bonus": holding.balance_bonus(creature),
            "mounted_on": mount.name if mount else None,
            "held": held,
        }

    def set(self, game: Game, creature: Creature, name: str, value: Any) -> bool:
        """Set one key of the `anatomy` table, as in `set Pip legs 4`."""
        if name not in DEFAULT_BUILD:
            return False
        value = read_field(shapes.reader(self.setup.books), [schema.Build], name, value, creature.name)
        changed = {**creature.sheet.fields.get(ANATOMY_FIELD, {}), name: value}
        game.rewrite(creature, {ANATOMY_FIELD: {key: kept for key, kept in changed.items() if kept is not None}})
        return True

    def choices(self, game: Game, actor: Creature | None, slot: str) -> list[str]:
        if slot == "ITEM":
            return [item.name for item in self.setup.definitions(schema.Item)]
        return [part.name for part in body_of(actor).parts.values() if part.kind] if actor and slot == "PART" else []

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        return panel.facts(game, creature)
