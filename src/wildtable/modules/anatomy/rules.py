"""Where the Anatomy module joins the game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wildtable.core import schema as reading
from wildtable.core import shapes
from wildtable.core.actions import Deed, Verb
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, read_check
from wildtable.core.creature import Attack, Creature, Sheet
from wildtable.core.errors import listing
from wildtable.core.facts import GEAR, Fact, attack_fact
from wildtable.core.grammar import Args
from wildtable.core.modifiers import CHECK, DEFENSE, HIT, Modifier, Tally
from wildtable.core.names import titled
from wildtable.core.rules import Module
from wildtable.modules.anatomy import holding, mounting, schema, striking
from wildtable.modules.anatomy.body import BASE, KEY, Body, body

if TYPE_CHECKING:
    from wildtable.core.game import Game


def _read_balance(args: Args) -> Deed | None:
    """In a contest, `balance` stands beside the skill of whoever keeps it, so the plain check reads that."""
    if not args.has("balance") or args.has("vs"):
        return None
    args.values["SKILL"].append("balance")
    return read_check(args)


_BALANCE_CHECK = Verb(
    f"NAME check SKILL... [dt N] [vs NAME SKILL...] [balance] {CIRCUMSTANCE_CLAUSES}",
    "Make a check. With balance, add 1 for each leg stood on beyond two.",
    _read_balance,
)


class Anatomy(Module):
    topics: tuple[str, ...] = ("balance",)

    def verbs(self) -> list[Verb]:
        return [striking.verb(self.setup.rules.attack_clauses), _BALANCE_CHECK]

    def verify(self, kind: str, entry: dict[str, Any]) -> None:
        if kind == "body":
            Body(self.setup, entry["anatomy"])

    def shape(self, sheet: Sheet) -> None:
        sheet.extras[KEY] = Body(self.setup, sheet.fields.get(KEY, {}))

    def attacks(self, game: Game, creature: Creature) -> list[Attack]:
        return striking.free_strikes(creature)

    def topic(self, game: Game, creature: Creature, word: str) -> Modifier:
        return Modifier(CHECK, holding.balance_bonus(creature), "legs", group="legs")

    def modify(self, game: Game, tally: Tally) -> None:
        if tally.stat & (HIT | DEFENSE) and holding.HELD in tally.creature.marks:
            holding.weigh_down(game, tally)

    def settle(self, game: Game) -> None:
        for creature in game.creatures:
            if holding.HELD in creature.marks:
                holding.let_go(creature)
            if riding := creature.effect(mounting.RIDING):
                mounting.keep_up(game, creature, riding)

    def describe(self, game: Game, creature: Creature) -> dict[str, Any]:
        mount = mounting.mount_of(game, creature)
        held = {
            item: {
                "capacity": holding.capacity(creature, item),
                "penalty": holding.penalty(game, creature, item),
                "gripped": holding.gripped(game, creature, item),
                "with": limbs,
            }
            for item, limbs in holding.held(creature).items()
        }
        return {
            "carry_limit": body(creature).carry_limit,
            "balance_bonus": holding.balance_bonus(creature),
            "mounted_on": mount.name if mount else None,
            "held": held,
        }

    def set(self, game: Game, creature: Creature, name: str, value: Any) -> bool:
        """One key of the `anatomy` table can be set by itself, as in `set Pip legs 4`."""
        if name not in BASE:
            return False
        value = reading.read_field(shapes.reader(self.setup.books), [schema.Build], name, value, creature.name)
        changed = {**creature.sheet.fields.get(KEY, {}), name: value}
        game.rewrite(creature, {KEY: {key: kept for key, kept in changed.items() if kept is not None}})
        return True

    def choices(self, game: Game, actor: Creature | None, slot: str) -> list[str]:
        if slot == "ITEM":
            return [item["name"] for item in self.setup.entries("item")]
        return [part.name for part in body(actor).parts.values() if part.kind] if actor and slot == "PART" else []

    def facts(self, game: Game, creature: Creature) -> list[Fact]:
        own = body(creature)
        found = [
            Fact("Body", "Size", own.size + ("" if own.torso == "normal" else f", {own.torso} torso")),
            Fact("Body", "Carry limit", f"{own.carry_limit} lb", "From Might: double if long, and triple if wide."),
            Fact("Body", "Balance", f"{holding.balance_bonus(creature):+}", "+1 for each leg stood on beyond two."),
        ]
        alike: dict[str, list[str]] = {}
        for part in own.parts.values():
            if part.kind:
                sort = ", ".join([part.kind + (f" on {part.on}" if part.on != "torso" else ""), *part.traits])
                alike.setdefault(sort, []).append(part.name)
        for sort, names in alike.items():
            found.append(Fact("Body", listing(names) if len(names) <= 4 else f"{names[0]} to {names[-1]}", sort))
        if mount := mounting.mount_of(game, creature):
            found.append(Fact("Body", "Riding", mount.name))
        for item, limbs in holding.held(creature).items():
            penalty = holding.penalty(game, creature, item)
            why = f"Up to {holding.capacity(creature, item):g} lb is no strain."
            why += f" {penalty} to use it and to {game.rules.defense_name}." if penalty else ""
            grip = "Gripped" if holding.gripped(game, creature, item) else "held"
            found.append(Fact(GEAR, item, f"{grip} with {listing(limbs)}", why))
        for strike in striking.distinct_strikes(creature):
            fact = attack_fact(game, creature, strike)
            fact.label = f"Strike: {titled(strike.name)}"
            found.append(fact)
        return found
