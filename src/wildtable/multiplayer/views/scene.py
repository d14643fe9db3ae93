"""The parts of the view that are the same for a whole audience: the Designer, or everybody else."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wildtable.core.clock import DAY, HOUR, MINUTE
from wildtable.core.creature import LYING, Creature
from wildtable.core.game import Game
from wildtable.core.log import GUARD, HEALTH, NOTE, SHEET
from wildtable.core.names import titled
from wildtable.grid.field_of_view import digits
from wildtable.multiplayer.secrecy.log_filter import Line, in_full, line
from wildtable.multiplayer.secrecy.log_history import log_id, told
from wildtable.multiplayer.secrecy.player_knowledge import PlayerKnowledge, rough_health, shown
from wildtable.multiplayer.views.links import map_picture, sheet_url, token_url
from wildtable.store.campaign import Entry

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room


class Outlook:
    def __init__(self, room: Room, designer: bool) -> None:
        self.room = room
        self.designer = designer
        self.known: PlayerKnowledge = room.known
        self.game: Game = room.table.game if designer else self.known.witnessed

    def parts(self) -> dict[str, Any]:
        described = {
            key: value
            for rule_set in self.game.setup.rule_sets
            for key, value in rule_set.describe_scene(self.game).items()
        }
        log_history = self.room.log_history
        return {
            "scene": self._scene(described),
            "map": self._map(),
            "sight": self._sight(),
            "ground": described.get("ground", []),
            "areas": described.get("areas", []),
            "creatures": [self._creature(creature) for creature in self.game.creatures],
            "log": log(log_history.entries if self.designer else log_history.told, self.designer),
        }

    def _scene(self, described: dict[str, Any]) -> dict[str, Any]:
        game, scene_index, sides = self.game, self.room.table.scene_index, self.game.sides()
        return {
            "title": scene_index.names[scene_index.open],
            "about": game.setup.data["about"],
            "game": game.setup.book.title,
            "round": game.round,
            "turn": game.turn or None,
            "order": game.order,
            "by_sides": game.rules.by_sides,
            # Under fog the players can't tell whether any foe is left.
            "winner": game.winner() or None if self.designer or (len(sides) > 1 and not self.known.fog) else None,
            "clock": _clock(game.clock if self.designer else self.known.clock),
            "fog": self.known.fog,
            "budget": game.rules.budget_name,
            "defense": game.rules.defense_name,
            "sides": sides,
            "facts": [
                {"label": titled(key), "value": value} for key, value in described.items() if isinstance(value, str)
            ],
        }

    def _map(self) -> dict[str, Any]:
        game, board = self.game, self.game.board
        numbers = {door: number for number, door in enumerate(game.setup.doors, 1)}
        walls = [
            {
                "kind": wall["kind"],
                "points": wall["points"],
                "open": index in game.open_doors,
                "door": numbers.get(index),
            }
            for index, wall in enumerate(game.setup.data["wall"])
        ]
        rows = board.rows if self.designer else self.known.chart.veiled(board.rows)
        picture = map_picture(self.room.table.campaign, self.known.setup, rows)
        return {"width": board.width, "height": board.height, "rows": rows, "walls": walls, "picture": picture}

    def _sight(self) -> list[str] | None:
        if self.known.sight is None:
            return None
        board = self.game.board
        seen = digits(self.known.sight, board.size)
        return [seen[start : start + board.width] for start in range(0, board.size, board.width)]

    def _shows(self, creature: Creature, topic: str) -> bool:
        return self.designer or self.known.shows(creature.id, topic)

    def _creature(self, creature: Creature) -> dict[str, Any]:
        game, known, fields = self.game, self.known, creature.sheet.fields
        exact, party = self._shows(creature, HEALTH), creature.id in known.party
        owner = self.room.seats.owner(creature) if party else self.room.seats.designer
        described = {
            "name": creature.name,
            "side": creature.side,
            "at": game.board.name(creature.at),
            "x": creature.at % game.board.width,
            "y": creature.at // game.board.width,
            "party": party,
            "player": None if owner.designer else owner.name,
            "acting": game.fighting and game.on_turn(creature) and not creature.dead,
            "up": creature.up,
            "dead": creature.dead,
            "lying": creature.is_(LYING),
            "health": rough_health(creature),
            "hp": creature.hp if exact else None,
            "max_hp": creature.sheet.max_hp if exact else None,
            "temp_hp": creature.temp_hp if exact else None,
            "defense": game.rules.defense(game, creature).sum if self._shows(creature, GUARD) else None,
            "pips": game.rules.pips(game, creature) if game.fighting and self._shows(creature, SHEET) else [],
            "conditions": [{"name": e.kind.name, "title": e.kind.title} for e in creature.effects if e.kind.listed],
            "sheet": sheet_url(creature.name) if self._shows(creature, SHEET) else None,
            "icon": fields.get("icon", ""),
            "picture": token_url(self.room.table.campaign, creature),
        }
        if self.designer:
            described |= {
                "hidden": creature.sheet.hidden,
                "unseen": creature.id not in known.seen,
                "shown": shown(creature),
            }
        return described


def log(entries: list[Entry], designer: bool) -> list[dict[str, Any]]:
    if not designer:
        return [{"id": log_id(entry, False), "by": _told_author(entry), "lines": told(entry)} for entry in entries]
    return [
        {
            "id": log_id(entry, True),
            "by": author(entry),
            "text": entry.text,
            "secret": not told(entry),
            "lines": _heading(entry) + in_full(entry.log),
        }
        for entry in entries
    ]


def _heading(entry: Entry) -> list[Line]:
    """For an entry that opens a scene, or changes one that isn't open."""
    if entry.kind == "scene" and told(entry):
        return told(entry)[:1]
    prepared = entry.log and entry.extra and entry.extra.get("in")
    return [line(NOTE, f"In {prepared}:")] if prepared else []


def author(entry: Entry) -> str:
    return str(entry.extra["by"]) if entry.extra else "Designer"


def _told_author(entry: Entry) -> str:
    """Who ended a turn would show whether somebody unseen had one in between."""
    return "" if entry.text.lower().split()[:1] == ["end"] else author(entry)


def _clock(seconds: int) -> str:
    day, hour, minute = seconds // DAY + 1, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    return f"Day {day}, {hour:02}:{minute:02}:{seconds % MINUTE:02}"
