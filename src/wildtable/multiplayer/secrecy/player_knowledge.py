"""What the party knows of a scene at one moment."""

from functools import cached_property
from typing import Any

from msgspec import json

from wildtable.core.creature import DOWN, Creature
from wildtable.core.game import Game
from wildtable.core.log import GUARD, HEALTH, SHEET
from wildtable.core.state import State
from wildtable.grid.field_of_view import seen_from
from wildtable.grid.squares import coordinates
from wildtable.multiplayer.secrecy import fog
from wildtable.multiplayer.secrecy.explored_map import Chart, chart
from wildtable.multiplayer.secrecy.known_content import players_content
from wildtable.multiplayer.secrecy.known_walls import walls_of
from wildtable.multiplayer.secrecy.stand_ins import copy_of, disguise
from wildtable.multiplayer.secrecy.turn_marker import marker
from wildtable.store.content import Content

_TOPICS = {"nothing": (), "defense": (GUARD,), "hp": (GUARD, HEALTH), "sheet": (GUARD, HEALTH, SHEET)}


def shown(creature: Creature) -> str:
    return str(creature.sheet.fields.get("shown", "defense"))


def rough_health(creature: Creature) -> str:
    if creature.is_(DOWN):
        return "dead" if creature.dead else "down"
    if creature.hp >= creature.sheet.max_hp:
        return "unhurt"
    return "hurt" if 2 * creature.hp > creature.sheet.max_hp else "badly hurt"


class PlayerKnowledge:
    """It keeps its own copy of the moment, so it stays true of it while play goes on."""

    def __init__(self, game: Game, party: set[int], earlier: fog.Explored | None = None) -> None:
        self.party = party
        self.setup = game.setup
        self.state = game.snapshot()
        self.fog = fog.has_fog(game)
        self.sight: int | None = None
        self.explored: fog.Explored | None = None
        friends = [creature for creature in self.state.creatures if creature.id in party]
        sides = {friend.side for friend in friends}
        seen = [c for c in self.state.creatures if c.id in party or not c.sheet.hidden]
        self.sides_unseen = set(game.sides()) - sides
        if self.fog:
            eyes = [friend.at for friend in friends if not friend.dead] or [friend.at for friend in friends]
            seen = self._look(game, eyes, seen, earlier or fog.explored(game))
        self.seen = {creature.id: creature for creature in seen}
        self.sides_unseen -= {creature.side for creature in seen}
        slots = {game.turn_name(creature) for creature in seen}
        self.marker = marker(game, slots)
        self.round, self.turn = self.marker
        self.order = tuple(slot for slot in game.order if slot in slots or slot == self.turn)
        self.clock = game.clock - (game.round - self.round) * game.setup.round_seconds

    def _look(self, game: Game, eyes: list[int], present: list[Creature], known: fog.Explored) -> list[Creature]:
        board, sight, lined = game.board, 0, set[int]()
        for eye in eyes:
            lit = seen_from(board, eye)
            sight |= lit
            for creature in present:
                if (line := board.line(eye, creature.at)).clear:
                    lined.update(line.crossed, [creature.at])
        lined.update(creature.at for creature in present if creature.id in self.party)
        for square in lined:
            sight |= 1 << square
        in_view = walls_of(game.setup).doors_touching(sight)
        doors = (set(known.open_doors) & set(game.setup.doors) - in_view) | (set(game.open_doors) & in_view)
        self.sight, self.explored = sight, fog.Explored(known.squares | sight, tuple(sorted(doors)))
        return [creature for creature in present if creature.at in lined]

    def shows(self, id: int, topic: str) -> bool:
        """Whether the players may know that about a creature."""
        return id in self.party or (id in self.seen and topic in _TOPICS[shown(self.seen[id])])

    def sees(self, square: str) -> bool:
        place = coordinates(square)
        if self.sight is None or place is None:
            return True
        return bool(self.sight >> place[1] * len(self.setup.data["map"][0]) + place[0] & 1)

    def _searchable(self, creature: Creature) -> bool:
        """What the fallen carry is no secret from somebody who stands over them."""
        near = self.setup.board(self.state.open_doors, self.state.hazards).near
        return creature.is_(DOWN) and any(near(self.seen[id].at, creature.at) for id in self.party)

    @cached_property
    def open_sheets(self) -> set[int]:
        return {id for id, creature in self.seen.items() if self.shows(id, SHEET) or self._searchable(creature)}

    @cached_property
    def _marks(self) -> dict[str, Any]:
        return fog.marks_in_sight(self.state.marks, self.sees)

    def areas(self, *, seen: bool) -> set[str]:
        """The names of the lasting areas, such as smoke: those in sight, or all."""
        lists = [value for value in (self._marks if seen else self.state.marks).values() if isinstance(value, list)]
        return {item["name"] for each in lists for item in each if isinstance(item, dict) and "name" in item}

    @cached_property
    def content(self) -> Content:
        conditions = sorted({effect.kind.name for creature in self.seen.values() for effect in creature.effects})
        return players_content(
            self.setup,
            tuple(creature.sheet for creature in self.state.creatures if creature.id in self.open_sheets),
            tuple(creature.sheet for creature in self.state.creatures if creature.id not in self.open_sheets),
            json.encode([conditions, self._marks]),
            json.encode(fog.marks_in_sight(self.state.marks, lambda square: True)),
        )

    @property
    def open_doors(self) -> tuple[int, ...]:
        return self.explored.open_doors if self.explored else self.state.open_doors

    @cached_property
    def chart(self) -> Chart:
        return chart(self.setup, self.explored.squares if self.explored else None)

    @property
    def explored_map(self) -> Chart:
        return self.chart

    @cached_property
    def witnessed(self) -> Game:
        """Only those who are seen, on the known ground, but with their true sheets. Never show it as it is."""
        state = State()
        state.copy_from(self.state)
        state.creatures, state.order, state.turn = list(self.seen.values()), self.order, self.turn
        state.round = self.round
        state.offers = tuple(offer for offer in state.offers if offer.actor in self.party)
        state.open_doors = self.chart.doors(self.open_doors)
        state.marks, state.hazards = self._marks, tuple(filter(self.sees, state.hazards))
        return copy_of(state, self.chart.setup(self.content))

    @cached_property
    def game(self) -> Game:
        """A game that holds no secret, for the players' previews, odds and refusals."""
        witnessed = self.witnessed
        game = copy_of(witnessed, witnessed.setup)
        for real, creature in zip(witnessed.creatures, game.creatures, strict=True):
            if real.id not in self.open_sheets:
                health = None if self.shows(real.id, HEALTH) else rough_health(real)
                defense = game.rules.defense(witnessed, real).sum if self.shows(real.id, GUARD) else None
                disguise(game, creature, health, defense)
        return game

    def truth(self) -> Game:
        """The whole scene as it was at this moment."""
        return copy_of(self.state, self.setup)
