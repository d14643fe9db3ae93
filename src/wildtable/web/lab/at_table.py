"""The lab's routes for use in play: the forecast, a suggested turn, and foes that play themselves."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from msgspec import Meta, Struct

from wildtable.core.grammar import choose
from wildtable.lab.tactics import NAMES, named
from wildtable.multiplayer.fingerprint import CHANGED
from wildtable.refusal import Refusal
from wildtable.web.access import Designer, SeatRequest
from wildtable.web.lab.autoplay import PACES
from wildtable.web.lab.laboratory import laboratory

router = APIRouter(prefix="/api/lab")


class Orders(Struct, forbid_unknown_fields=True):
    tactic: str | None = None
    pace: str | None = None
    always: bool | None = None
    do: Literal["turn", "stop", "carry on"] | None = None


class Steps(Struct):
    steps: Annotated[list[str], Meta(min_length=1)]
    stamp: str


@router.get("/forecast")
async def forecast(request: Designer, scene: int | None = None) -> Response:
    """Each call has a few more fights played, until it is settled."""
    return request.json(laboratory(request).forecasts.look(request.table.scenes.current if scene is None else scene))


@router.get("/suggestion")
async def suggestion(request: Designer) -> Response:
    lab, stamp = laboratory(request), request.room.views.stamp(request.seat)
    return request.json({"steps": await lab.counsel.turn(lab.autoplay.tactic), "stamp": stamp})


@router.post("/suggestion")
async def accept(request: Designer) -> Response:
    asked = await request.body(Steps)
    if asked.stamp != request.room.views.stamp(request.seat):
        raise Refusal(CHANGED)
    laboratory(request).autoplay.play_steps(asked.steps)
    return _status(request)


@router.get("/autoplay")
async def autoplay_status(request: Designer) -> Response:
    return _status(request)


@router.post("/autoplay")
async def direct(request: Designer) -> Response:
    asked = await request.body(Orders)
    autoplay = laboratory(request).autoplay
    tactic, pace = named(asked.tactic or autoplay.tactic), choose(asked.pace or autoplay.pace, list(PACES), "a pace")
    autoplay.tactic, autoplay.pace = tactic, pace
    if asked.always is not None:
        autoplay.play_always(asked.always)
    if asked.do:
        {"turn": autoplay.play_turn, "stop": autoplay.stop, "carry on": autoplay.carry_on}[asked.do]()
    return _status(request)


def _status(request: SeatRequest) -> Response:
    return request.json(laboratory(request).autoplay.status() | {"tactics": NAMES, "paces": list(PACES)})
