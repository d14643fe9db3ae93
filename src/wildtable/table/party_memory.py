"""What each change to the open scene leaves the party knowing: the ground that it has seen, and the foes it has met.

Every entry passes through here, so it is the same in the browser, the map editor, the terminal and a program.
"""

from __future__ import annotations

from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.log import ASIDE, log_line
from wildtable.core.log_lines import LogLine
from wildtable.core.numbering import NUMBERED_MARK, renumber
from wildtable.store.campaign import Entry
from wildtable.store.scene import FOG_MARK

if TYPE_CHECKING:
    from wildtable.table.party_sight import Explored


class Audience(NamedTuple):
    """Those who are watching a scene."""

    party: Set[int]
    """The ids of the creatures whose eyes they look through."""
    present: bool = True
    """It is false while the Designer prepares alone."""
    explored: Explored | None = None
    """What they had explored before the entry, where that may be more than the scene has stored."""


def heroes_watching(game: Game, scene: int) -> Audience:
    """Return the audience of a table that has no seats."""
    return Audience({creature.id for creature in game.creatures if creature.sheet.player})


def unhidden_creatures(creatures: list[Creature], party: Set[int]) -> list[Creature]:
    return [creature for creature in creatures if creature.id in party or not creature.sheet.hidden]


def remember(game: Game, entry: Entry, audience: Audience) -> None:
    """Store what the party has now explored, and renumber the foes that it sees for the first time."""
    seen = unhidden_creatures(game.creatures, audience.party)
    if FOG_MARK.is_set(game):
        from wildtable.table import party_sight  # play without fog starts sooner without it

        squares, seen = party_sight.look_through_fog(game, audience.party, seen)
        squares |= party_sight.seen_on_the_way(game, audience.party)
        (audience.explored or party_sight.load_explored(game)).after_seeing(game, squares).store_in(game)
    game.trails = {}
    if NUMBERED_MARK.is_set(game):
        renames = renumber(game, {creature.id for creature in seen}, audience.party, audience.present)
        if renames:
            entry.log = [_with_new_names(line, renames) for line in entry.log]
            changes = ", ".join(f"{old} is now {new}" for old, new in renames.items())
            entry.log.append(log_line(ASIDE, "So that no number gives away an unseen foe, {}", changes))


def _with_new_names(line: LogLine, renames: Mapping[str, str]) -> LogLine:
    parts = [replace(part, text=renames.get(part.text, part.text)) if part.who else part for part in line.parts]
    return replace(line, parts=parts)
