"""A guest takes a seat, and perhaps a hero."""

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.refusal import Refusal


def heroes(game: Game) -> list[Creature]:
    """Return the members of the party that can still be played."""
    return [creature for creature in game.creatures if creature.sheet.player and not creature.dead]


def join(shared: SharedTable, seat: Seat, player_name: str, hero_name: str, watch: bool) -> Seat:
    """Return the seat that the caller has afterwards. Somebody who is seated already can only take another hero."""
    seats = shared.seats
    if not hero_name:
        if seat.role != "guest":
            return seat
        return seats.spectator if watch else seats.add(player_name)
    hero = next((hero for hero in heroes(shared.table.game) if hero.name == hero_name), None)
    if hero is None:
        raise Refusal(f"The party has nobody called “{hero_name}” who can be played.")
    if seats.owner(hero) not in (seats.designer, seat):
        raise Refusal(f"{seats.owner(hero).name} is already playing {hero.name}. Choose another.")
    return seat_with(shared, seat, hero.name, player_name)


def seat_with(shared: SharedTable, seat: Seat, creature_name: str, player_name: str) -> Seat:
    """Give the caller a creature and, if they are a guest, a seat. Return their seat."""
    creature = shared.table.game[creature_name]
    if seat.role == "guest":
        seat = shared.seats.add(player_name or creature.name)
    shared.seats.give(seat, creature)
    return seat
