"""Preparing a copy of one of the campaign's scenes for simulation."""

from contextlib import suppress
from random import Random

from wildtable.core.game import Game
from wildtable.refusal import Refusal
from wildtable.table import Table
from wildtable.table.party import arriving_party, bring_party
from wildtable.web.access import SeatRequest


async def preload_scene(request: SeatRequest, scene: int) -> None:
    """Stage a scene in a thread. The table keeps what that reads, so staging it again is quick even for a large map."""
    table = request.table

    def stage(scene: int) -> None:
        with suppress(Refusal):  # it is for the caller's own staging to refuse
            staged_scene(table, scene)

    if scene != table.scenes.current:
        await request.in_thread(lambda: scene, stage, depends_on=lambda: None)


def party_can_come(table: Table, scene: int, game: Game) -> bool:
    """Return whether the open scene has a party that could travel to another scene, whose game is `game`."""
    return scene != table.scenes.current and bool(arriving_party(table.game, game))


def staged_scene(table: Table, scene: int, party: bool = True) -> tuple[Game, bool]:
    """Return a copy of a scene as opening it would leave it, and whether the party replaced its heroes."""
    game = table.scenes.game(scene)
    if party and party_can_come(table, scene, game):
        return bring_party(table.scenes.game(table.scenes.current), game, Random(0), stand_ins=True), True
    return game, False
