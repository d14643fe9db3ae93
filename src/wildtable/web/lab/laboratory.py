"""All that the lab has under way for the open campaign. None of it is saved, and it ends when the campaign closes."""

from wildtable.multiplayer.room import Room
from wildtable.web.access import SeatRequest
from wildtable.web.lab.autoplay import Autoplay
from wildtable.web.lab.counsel import Counsel
from wildtable.web.lab.forecast import Forecasts
from wildtable.web.lab.trials import Balancing, Simulation
from wildtable.web.lab.worker import Worker
from wildtable.web.server import Server

UNASKED = 15  # the niceness of work that nobody asked for,
ASKED = 5  # and of work that the Designer is waiting for, but the players aren't


class Laboratory:
    """Each kind of work has a worker to itself, so that none waits behind another."""

    def __init__(self, server: Server, room: Room) -> None:
        def is_open() -> bool:
            return server.room is room

        self.room = room
        self.forecasts = Forecasts(room, Worker(is_open, UNASKED))
        self.counsel = Counsel(room, Worker(is_open))
        self.autoplay = Autoplay(server, room, self.counsel)
        self.simulator, self.balancer, self.projector = (Worker(is_open, ASKED) for _ in range(3))
        self.simulation: Simulation | None = None
        self.balancing: Balancing | None = None


def laboratory(request: SeatRequest) -> Laboratory:
    state, room = request.http.app.state, request.room
    lab: Laboratory | None = getattr(state, "laboratory", None)
    if lab is None or lab.room is not room:
        lab = state.laboratory = Laboratory(request.server, room)
    return lab
