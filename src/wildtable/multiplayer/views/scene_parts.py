"""The parts of the view that show the scene. There are two versions: the Designer's, and everybody else's."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from wildtable.core.clock import DAY, HOUR, MINUTE
from wildtable.core.creature import DYING, HELPLESS, LYING, Creature
from wildtable.core.log import GUARD, HEALTH, SHEET, VICTORY
from wildtable.core.names import titled
from wildtable.core.placement import square_of
from wildtable.multiplayer.pending_offers import last_blow_can_be_answered
from wildtable.multiplayer.secrecy.creature_secrets import rough_health, shown_setting
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.multiplayer.views.links import map_picture, sheet_url, token_url
from wildtable.multiplayer.views.view_types import (
    ConditionBadge,
    CreatureView,
    GroundItem,
    LastingArea,
    LogItem,
    MapView,
    SceneFact,
    SceneParts,
    SceneView,
)
from wildtable.multiplayer.views.wall_views import wall_views


def scene_parts(shared: SharedTable, designer: bool, log: list[LogItem]) -> SceneParts:
    parts = _SceneDescriber(shared, designer).parts(log)
    return _without_victory(parts) if parts.scene.winner and last_blow_can_be_answered(shared) else parts


def _without_victory(parts: SceneParts) -> SceneParts:
    """Leave out the winner, and the latest entry's line about it."""
    latest = [replace(item, lines=[line for line in item.lines if line.kind != VICTORY]) for item in parts.log[-1:]]
    return replace(parts, scene=replace(parts.scene, winner=None), log=parts.log[:-1] + latest)


class _SceneDescriber:
    def __init__(self, shared: SharedTable, designer: bool) -> None:
        self.shared = shared
        self.designer = designer
        self.known = shared.known
        self.game = shared.table.game if designer else self.known.seen_game

    def parts(self, log: list[LogItem]) -> SceneParts:
        described: dict[str, object] = {}
        for rule_set in self.game.setup.rule_sets:
            described.update(rule_set.describe_scene(self.game))
        return SceneParts(
            scene=self._scene(described),
            map=self._map(),
            sight=None if self.known.sight is None else self.known.sight.rows(self.game.board),
            ground=cast(list[GroundItem], described.get("ground", [])),
            areas=cast(list[LastingArea], described.get("areas", [])),
            creatures=[self._creature(creature) for creature in self.game.creatures],
            log=log,
        )

    def _scene(self, described: Mapping[str, object]) -> SceneView:
        game, scenes, sides = self.game, self.shared.table.scene_index, self.game.sides()
        return SceneView(
            title=scenes.names[scenes.open],
            about=game.setup.data["about"],
            game=game.setup.book.title,
            round=game.round,
            turn=game.turn or None,
            designer_acting=self.known.designer_acting and not self.designer,
            order=game.order,
            by_sides=game.rules.by_sides,
            winner=(game.winner() if self.designer else self.known.winner) or None,
            clock=_clock_text(game.clock),
            fog=self.known.fog,
            budget=game.rules.budget_name,
            defense=game.rules.defense_name,
            sides=sides,
            facts=[SceneFact(titled(key), value) for key, value in described.items() if isinstance(value, str)],
        )

    def _map(self) -> MapView:
        game, board = self.game, self.game.board
        rows = board.rows if self.designer else self.known.explored_map.mark_unexplored(board.rows)
        picture = map_picture(self.shared.table.campaign, self.known.setup, rows, None if self.designer else self.known)
        return MapView(board.width, board.height, rows, wall_views(game), picture)

    def _shows(self, creature: Creature, topic: str) -> bool:
        return self.designer or self.known.shows(creature.id, topic)

    def _creature(self, creature: Creature) -> CreatureView:
        game, seats = self.game, self.shared.seats
        exact_hp, open_sheet = self._shows(creature, HEALTH), self._shows(creature, SHEET)
        in_party = creature.id in self.known.party
        owner = seats.owner(creature) if in_party else seats.designer
        square = square_of(creature)
        x, y = game.board.position(square)
        view = CreatureView(
            name=creature.name,
            side=creature.side,
            at=game.board.name(square),
            x=x,
            y=y,
            party=in_party,
            player=None if owner.designer else owner.name,
            acting=game.fighting and game.on_turn(creature) and not creature.dead,
            up=creature.up,
            dead=creature.dead,
            dying=creature.is_(DYING),
            lying=creature.is_(LYING),
            health=rough_health(creature),
            hp=creature.hp if exact_hp else None,
            max_hp=creature.sheet.max_hp if exact_hp else None,
            temp_hp=creature.temp_hp if exact_hp else None,
            defense=game.rules.defense(game, creature).sum if self._shows(creature, GUARD) else None,
            pips=game.rules.pips(game, creature) if game.fighting and open_sheet else [],
            conditions=_badges(creature),
            sheet=sheet_url(creature.name) if open_sheet else None,
            icon=creature.sheet.fields.get("icon", ""),
            picture=token_url(self.shared.table.campaign, creature),
        )
        if self.designer:
            view.hidden, view.shown = creature.sheet.hidden, shown_setting(creature)
            view.id, view.unseen = creature.id, creature.id not in self.known.seen
        return view


def _badges(creature: Creature) -> list[ConditionBadge]:
    """Return its listed conditions, gravest first."""
    kinds = [effect.kind for effect in creature.effects if effect.kind.listed]
    kinds.sort(key=lambda kind: (not kind.flags & DYING, not kind.flags & HELPLESS, kind.flags & LYING))
    return [ConditionBadge(kind.name, kind.title) for kind in kinds]


def _clock_text(seconds: int) -> str:
    day, hour, minute = seconds // DAY + 1, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    return f"Day {day}, {hour:02}:{minute:02}:{seconds % MINUTE:02}"
