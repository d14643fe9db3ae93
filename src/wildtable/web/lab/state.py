"""The lab's state for the open campaign. None of it is saved, and its work ends when the campaign closes."""

from wildtable.multiplayer.room import Room
from wildtable.processes import Worker
from wildtable.web.access import SeatRequest
from wildtable.web.lab.autoplay import Autoplay
from wildtable.web.lab.experiments import Balancing, Simulation
from wildtable.web.lab.forecast import Forecasts
from wildtable.web.lab.suggestions import Suggestions
from wildtable.web.server import Server

BACKGROUND_NICENESS = 15  # for work that nobody asked for
REQUESTED_NICENESS = 5  # for work that the Designer is waiting for, but the players aren't


class LabState:
    """Each kind of work has a worker to itself, so that none waits behind another."""

    def __init__(self, server: Server, room: Room) -> None:
        def is_open() -> bool:
            return server.room is room

        self.room = room
        self.forecasts = Forecasts(room, Worker(is_open, BACKGROUND_NICENESS))
        self.suggestions = Suggestions(room, Worker(is_open))
        self.autoplay = Autoplay(server, room, self.suggestions)
        self.simulation_worker = Worker(is_open, REQUESTED_NICENESS)
        self.balancing_worker = Worker(is_open, REQUESTED_NICENESS)
        self.replay_worker = Worker(is_open, REQUESTED_NICENESS)
        self.simulation: Simulation | None = None
        self.balancing: Balancing | None = None


def lab_state(request: SeatRequest) -> LabState:
    """Return the lab's state for the request's campaign, creating it on first use."""
    state, room = request.http.app.state, request.room
    lab: LabState | None = getattr(state, "lab", None)
    if lab is None or lab.room is not room:
        lab = state.lab = LabState(request.server, room)
    return lab
