"""The lab's routes for use in play: the forecast, a suggested turn, and foes that play themselves."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from msgspec import Meta, Struct

from wildtable.core.grammar import choose
from wildtable.lab.tactics import tactic_named
from wildtable.multiplayer.fingerprint import CHANGED
from wildtable.refusal import Refusal
from wildtable.web.access import Designer, SeatRequest
from wildtable.web.lab.autoplay import PACES
from wildtable.web.lab.replies import Suggestion
from wildtable.web.lab.staging import preload_scene
from wildtable.web.lab.state import lab_state

router = APIRouter(prefix="/api/lab")


class AutoplayRequest(Struct, forbid_unknown_fields=True):
    tactic: str | None = None
    pace: str | None = None
    always: bool | None = None
    do: Literal["turn", "stop", "carry on"] | None = None


class AcceptRequest(Struct):
    steps: Annotated[list[str], Meta(min_length=1)]
    stamp: str


@router.get("/forecast")
async def forecast(request: Designer, scene: int | None = None) -> Response:
    """Answer with the forecast so far. Each call has more fights played, until the forecast is settled."""
    scene = request.table.scenes.current if scene is None else scene
    if not lab_state(request).forecasts.is_up_to_date(scene):
        await preload_scene(request, scene)
    return request.json(lab_state(request).forecasts.poll(scene))


@router.get("/suggestion")
async def suggestion(request: Designer) -> Response:
    lab, stamp = lab_state(request), request.room.views.stamp(request.seat)
    return request.json(Suggestion(await lab.suggestions.turn(lab.autoplay.tactic), stamp))


@router.post("/suggestion")
async def accept(request: Designer) -> Response:
    """Play the steps of a suggestion, unless the table has changed since it was made."""
    asked = await request.body(AcceptRequest)
    if asked.stamp != request.room.views.stamp(request.seat):
        raise Refusal(CHANGED)
    lab_state(request).autoplay.play_steps(asked.steps)
    return _status(request)


@router.get("/autoplay")
async def autoplay_status(request: Designer) -> Response:
    return _status(request)


@router.post("/autoplay")
async def set_autoplay(request: Designer) -> Response:
    asked = await request.body(AutoplayRequest)
    autoplay = lab_state(request).autoplay
    tactic, pace = (
        tactic_named(asked.tactic or autoplay.tactic),
        choose(asked.pace or autoplay.pace, list(PACES), "a pace"),
    )
    autoplay.tactic, autoplay.pace = tactic, pace
    if asked.always is not None:
        autoplay.play_always(asked.always)
    if asked.do:
        {"turn": autoplay.play_turn, "stop": autoplay.stop, "carry on": autoplay.resume}[asked.do]()
    return _status(request)


def _status(request: SeatRequest) -> Response:
    return request.json(lab_state(request).autoplay.status())
