"""The lab's routes for use in play: the forecast, a suggested turn, and foes that play themselves."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from msgspec import Meta, Struct

from wildtable.core.errors import Refusal
from wildtable.core.grammar import choose
from wildtable.lab.tactics import NAMES, named
from wildtable.web.access import Designer, Visit
from wildtable.web.floor.gist import CHANGED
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
async def forecast(visit: Designer, scene: int | None = None) -> Response:
    """Each call has a few more fights played, until it is settled."""
    return visit.json(laboratory(visit).forecasts.look(visit.table.scenes.current if scene is None else scene))


@router.get("/suggestion")
async def suggestion(visit: Designer) -> Response:
    lab, stamp = laboratory(visit), visit.room.views.stamp(visit.seat)
    return visit.json({"steps": await lab.counsel.turn(lab.autoplay.tactic), "stamp": stamp})


@router.post("/suggestion")
async def accept(visit: Designer) -> Response:
    asked = await visit.body(Steps)
    if asked.stamp != visit.room.views.stamp(visit.seat):
        raise Refusal(CHANGED)
    laboratory(visit).autoplay.play_steps(asked.steps)
    return _status(visit)


@router.get("/autoplay")
async def autoplay_status(visit: Designer) -> Response:
    return _status(visit)


@router.post("/autoplay")
async def direct(visit: Designer) -> Response:
    asked = await visit.body(Orders)
    autoplay = laboratory(visit).autoplay
    tactic, pace = named(asked.tactic or autoplay.tactic), choose(asked.pace or autoplay.pace, list(PACES), "a pace")
    autoplay.tactic, autoplay.pace = tactic, pace
    if asked.always is not None:
        autoplay.play_always(asked.always)
    if asked.do:
        {"turn": autoplay.play_turn, "stop": autoplay.stop, "carry on": autoplay.carry_on}[asked.do]()
    return _status(visit)


def _status(visit: Visit) -> Response:
    return visit.json(laboratory(visit).autoplay.status() | {"tactics": NAMES, "paces": list(PACES)})
