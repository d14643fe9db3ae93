"""Looking at the table. None of these changes anything."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from msgspec import Raw

from wildtable.web.access import Designer, Player, Seated, Visit, keys_of
from wildtable.web.secrecy.chronicle import page_before
from wildtable.web.streams import Parts
from wildtable.web.views import forms, scene
from wildtable.web.views.forecast import weigh
from wildtable.web.views.preview import preview
from wildtable.web.views.recap import recap

router = APIRouter()


def _view(visit: Visit) -> Parts:
    parts = visit.room.views.of(visit.seat, visit.house.streams.online)
    return parts if visit.seat is visit.caller else parts | {"notes": Raw(b'""')}  # private even from the Designer


@router.get("/")
async def table(visit: Seated) -> Response:
    return visit.render("table.html", campaign=visit.room.name)


@router.get("/api/view")
async def view(visit: Seated) -> Response:
    return visit.json(_view(visit))


@router.get("/api/events")
async def events(visit: Seated) -> Response:
    house, room, keys = visit.house, visit.room, keys_of(visit.request)

    def look() -> Parts | None:
        welcome = house.room is room and house.seat_for(keys) is visit.caller and visit.seat.id in room.seats
        return _view(visit) if welcome else None

    stream = house.streams.follow(visit.caller.id, look)
    return StreamingResponse(stream, media_type="text/event-stream", headers={"x-accel-buffering": "no"})


@router.get("/api/preview")
async def creature_preview(visit: Seated, creature: str) -> Response:
    return visit.json(preview(visit.room, visit.seat, creature))


@router.get("/api/odds")
async def command_odds(visit: Player, command: str) -> Response:
    return visit.json(weigh(visit.room, visit.seat, command))


@router.get("/api/forms")
async def designers_forms(visit: Designer) -> Response:
    return visit.json({"forms": forms.orders(visit.game), "skills": visit.game.rules.skills})


@router.get("/api/log")
async def earlier_log(visit: Seated, before: int) -> Response:
    designer = visit.seat.designer
    return visit.json({"log": scene.log(page_before(visit.table.campaign, before, designer), designer)})


@router.get("/api/distance")
async def ruler(visit: Seated, start: Annotated[str, Query(alias="from")], to: str) -> Response:
    board = visit.table.game.board
    return visit.json({"feet": board.distance(board.square(start), board.square(to))})


@router.get("/recap")
async def recap_page(visit: Seated) -> Response:
    return visit.render("recap.html", chapters=recap(visit.table))


@router.get("/api/recap")
async def recap_data(visit: Seated) -> Response:
    return visit.json({"chapters": recap(visit.table)})
