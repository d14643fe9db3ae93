"""What a player may see: which creatures, squares, sheets and content the party knows of at one moment."""

from functools import cached_property
from typing import Any, cast

from msgspec import json

from wildtable.core.creature import DOWN, Creature
from wildtable.core.game import Game
from wildtable.core.log import GUARD, HEALTH, SHEET
from wildtable.core.marks import SceneMark, Sees, marks_for_players
from wildtable.core.numbering import NUMBERED_MARK
from wildtable.core.placement import square_of
from wildtable.core.plain_data import ContentData
from wildtable.core.state import State
from wildtable.grid.square_set import SquareSet
from wildtable.multiplayer.secrecy.creature_secrets import TOPICS_SHOWN, rough_health, shown_setting
from wildtable.multiplayer.secrecy.explored_map import ExploredMap, cached_explored_map
from wildtable.multiplayer.secrecy.fog import has_fog
from wildtable.multiplayer.secrecy.known_content import players_content
from wildtable.multiplayer.secrecy.stand_ins import copy_game, make_stand_in
from wildtable.multiplayer.secrecy.turn_marker import TURN_MARK, turn_marker
from wildtable.store.scene import FOG_MARK
from wildtable.table.party_memory import unhidden_creatures
from wildtable.table.party_sight import EXPLORED_MARK, Explored, load_explored, look_through_fog

_SECRECY_MARKS: dict[str, SceneMark[Any]] = {
    mark.key: mark for mark in (FOG_MARK, EXPLORED_MARK, TURN_MARK, NUMBERED_MARK)
}


class PlayerKnowledge:
    """What the party knows of a scene. It keeps its own copy of the state, so it doesn't change as play goes on."""

    def __init__(self, game: Game, party: set[int]) -> None:
        self.party = party
        """The ids of the creatures whose eyes the players look through."""
        self.setup = game.setup
        self.state = game.snapshot()
        self.fog = has_fog(game)
        self.sight: SquareSet | None = None
        """Under fog, the squares that the party sees now."""
        self.explored: Explored | None = None
        self._board = game.board
        seen = unhidden_creatures(self.state.creatures, party)
        if self.fog:
            self.sight, seen = look_through_fog(game, party, seen)
            self.explored = load_explored(game).after_seeing(game, self.sight)
        self.seen = {creature.id: creature for creature in seen}
        self.unseen_sides = set(game.sides()) - {creature.side for creature in seen}
        seen_turns = {game.turn_name(creature) for creature in seen}
        party_turns = {game.turn_name(each) for each in seen if each.id in party and _takes_turns(game, each)}
        self.designer_acting = game.fighting and game.turn not in party_turns
        """Whether none of the party has the turn. The players are shown the same, whoever else does."""
        self._marker = turn_marker(game, seen, party_turns)
        self.round, self.turn = self._marker
        self.order = tuple(turn for turn in game.order if turn in seen_turns or turn == self.turn)
        self.clock = game.clock - (game.round - self.round) * game.setup.round_seconds
        winner = game.winner()
        self.winner = "" if winner in self.unseen_sides else winner
        """The side that has really won, unless the players have seen nobody of it."""

    def store_in(self, game: Game) -> None:
        """Write into the game which turn the players were shown."""
        self._marker.store_in(game)

    # Questions

    def shows(self, creature_id: int, topic: str) -> bool:
        """Return whether the players may know that topic of a creature: its GUARD, its HEALTH or its whole SHEET."""
        if creature_id in self.party:
            return True
        return creature_id in self.seen and topic in TOPICS_SHOWN[shown_setting(self.seen[creature_id])]

    def sees(self, square: str) -> bool:
        """Return whether the square of that name is in sight now."""
        return self.sight is None or self._board.find_square(square) in self.sight

    def is_unexplored(self, square: int) -> bool:
        return self.explored is not None and square not in self.explored.squares

    def sees_area(self, name: str) -> bool:
        """Return whether some of a lasting area of that name, such as smoke, is in sight now."""
        if self.sight is None:
            return True
        game = self.seen_game
        described = [rule_set.describe_scene(game).get("areas", []) for rule_set in game.setup.rule_sets]
        return any(area["name"] == name for areas in cast(list[list[dict[str, object]]], described) for area in areas)

    def reveals_more_than(self, earlier: "PlayerKnowledge") -> bool:
        """Return whether the players have since learnt of a creature, its gear or some ground."""
        if self.seen.keys() - earlier.seen.keys() or self.open_sheets - earlier.open_sheets:
            return True
        explored_before = earlier.explored.squares if earlier.explored else SquareSet()
        return self.explored is not None and self.explored.squares != explored_before

    def looks_like(self, earlier: "PlayerKnowledge") -> bool:
        """Return whether the players' map, and each creature on it, looks as it did."""
        return self._appearance == earlier._appearance

    @cached_property
    def _appearance(self) -> list[object]:
        creatures = [
            [
                (each.name, each.side, square_of(each), rough_health(each), shown_setting(each)),
                (each.hp if self.shows(id, HEALTH) else None, each.sheet.fields if self.shows(id, SHEET) else None),
                (each.sheet.fields.get("icon"), each.sheet.fields.get("picture")),
                [effect.kind.name for effect in each.effects if effect.kind.listed],
            ]
            for id, each in self.seen.items()
        ]
        ground = [self.explored_map.rows, self.explored_map.walls, self.setup.data["picture"], self.open_doors]
        return [creatures, ground, self.sight, self._marks, self.winner]

    @cached_property
    def open_sheets(self) -> set[int]:
        """The ids of the creatures that need no stand-in."""
        return {id for id, creature in self.seen.items() if self.shows(id, SHEET) or self._can_be_searched(creature)}

    def _can_be_searched(self, creature: Creature) -> bool:
        """Return whether it has fallen next to one of the party, who can then see what it carries."""
        return creature.is_(DOWN) and any(
            self._board.adjacent(square_of(self.seen[id]), square_of(creature)) for id in self.party
        )

    @property
    def open_doors(self) -> tuple[int, ...]:
        """The doors that the party believes to be open."""
        return self.explored.open_doors if self.explored else self.state.open_doors

    @cached_property
    def explored_map(self) -> ExploredMap:
        return cached_explored_map(self.setup, self.explored.squares if self.explored else None)

    def _marks_seen_with(self, sees: Sees) -> dict[str, object]:
        return marks_for_players(self.state.marks, self.setup.marks | _SECRECY_MARKS, sees)

    @cached_property
    def _marks(self) -> dict[str, object]:
        return self._marks_seen_with(self.sees)

    @cached_property
    def content(self) -> ContentData:
        conditions = sorted({effect.kind.name for creature in self.seen.values() for effect in creature.effects})
        return players_content(
            self.setup,
            tuple(creature.sheet for creature in self.state.creatures if creature.id in self.open_sheets),
            tuple(creature.sheet for creature in self.state.creatures if creature.id not in self.open_sheets),
            json.encode([conditions, self._marks]),
            json.encode(self._marks_seen_with(lambda square: True)),
        )

    # Copies of the game

    @cached_property
    def seen_game(self) -> Game:
        """Only the creatures that are seen, on the known ground. They have their true sheets: never show it whole."""
        state = State()
        state.copy_from(self.state)
        state.creatures, state.order, state.turn = list(self.seen.values()), self.order, self.turn
        state.round, state.clock = self.round, self.clock
        state.offers = tuple(offer for offer in state.offers if offer.actor in self.party)
        state.open_doors = self.explored_map.known_doors(self.open_doors)
        state.marks, state.hazards = self._marks, tuple(filter(self.sees, state.hazards))
        return copy_game(state, self.explored_map.setup(self.content))

    @cached_property
    def game(self) -> Game:
        """A game that holds no secret, for the players' previews, odds and refusals."""
        seen_game = self.seen_game
        game = copy_game(seen_game, seen_game.setup)
        for real, creature in zip(seen_game.creatures, game.creatures, strict=True):
            if real.id not in self.open_sheets:
                health = None if self.shows(real.id, HEALTH) else rough_health(real)
                defense = game.rules.defense(seen_game, real).sum if self.shows(real.id, GUARD) else None
                make_stand_in(game, creature, health, defense)
        return game

    def real_game(self) -> Game:
        """Return a copy of the whole scene as it was at this moment, secrets and all."""
        return copy_game(self.state, self.setup)


def _takes_turns(game: Game, creature: Creature) -> bool:
    """Return whether its turn still comes round. One who dies during its turn has it until that is ended."""
    return game.rules.by_sides or not creature.dead or game.on_turn(creature)
