"""The Designer's settings for a creature: whether it is hidden, and how much of its sheet the players are shown."""

from typing import Literal

from wildtable.core.creature import DOWN, Creature
from wildtable.core.log import GUARD, HEALTH, SHEET
from wildtable.table import Table

Shown = Literal["nothing", "defense", "hp", "sheet"]
RoughHealth = Literal["unhurt", "hurt", "badly hurt", "down", "dead"]

TOPICS_SHOWN = {"nothing": (), "defense": (GUARD,), "hp": (GUARD, HEALTH), "sheet": (GUARD, HEALTH, SHEET)}


def shown_setting(creature: Creature) -> str:
    """Return how much of the creature the players are shown while they see it, as a key of `TOPICS_SHOWN`."""
    return str(creature.sheet.fields.get("shown", "defense"))


def rough_health(creature: Creature) -> RoughHealth:
    """Return what anybody who sees the creature can tell of its HP."""
    if creature.is_(DOWN):
        return "dead" if creature.dead else "down"
    if creature.hp >= creature.sheet.max_hp:
        return "unhurt"
    return "hurt" if 2 * creature.hp > creature.sheet.max_hp else "badly hurt"


def set_secrets(table: Table, creature_name: str, hidden: bool | None, shown: Shown | None) -> None:
    """Change whichever settings are given, as one entry of the history."""
    name, changes, sentences = table.game[creature_name].name, dict[str, object](), []
    if hidden is not None:
        changes["hidden"] = hidden or None
        sentences.append(f"{'Hide' if hidden else 'Reveal'} {name}")
    if shown is not None:
        changes["shown"] = shown
        sentences.append(f"Show the players this of {name}: {shown}")
    if changes:
        table.edit(". ".join(sentences), lambda game: game.rewrite(game[name], changes))
