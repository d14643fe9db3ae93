"""Looking at the table. None of these changes anything."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from msgspec import Raw

from wildtable.multiplayer.secrecy.log_history import page_before
from wildtable.multiplayer.views.forms import designer_forms
from wildtable.multiplayer.views.log_items import log_items
from wildtable.multiplayer.views.recap import recap
from wildtable.multiplayer.views.seat_views import EncodedView
from wildtable.web.access import Designer, Player, Seated, SeatRequest, keys_of
from wildtable.web.reply_types import DesignerForms, Distance, LogPage

router = APIRouter()


def _view(request: SeatRequest) -> EncodedView:
    parts = request.room.views.encoded(request.seat, request.server.streams.online)
    return parts if request.seat is request.caller else parts | {"notes": Raw(b'""')}  # private even from the Designer


@router.get("/")
async def table(request: Seated) -> Response:
    return request.render("table.html", campaign=request.room.name)


@router.get("/api/view")
async def view(request: Seated) -> Response:
    return request.json(_view(request))


@router.get("/api/events")
async def events(request: Seated) -> Response:
    server, table, keys = request.server, request.table, keys_of(request.http)

    def current_view() -> EncodedView | None:
        """Return the seat's view. The seat is looked up anew, since a failed save rebuilds the room."""
        room, caller = server.room, server.seat_for(keys)
        if not (room and room.table is table and caller and caller.id == request.caller.id):
            return None
        if request.seat.id not in room.seats:
            return None
        request.caller, request.seat = caller, room.seats[request.seat.id]
        return _view(request)

    stream = server.streams.follow(request.caller.id, current_view)
    return StreamingResponse(stream, media_type="text/event-stream", headers={"x-accel-buffering": "no"})


@router.get("/api/preview")
async def creature_preview(request: Seated, creature: str) -> Response:
    return request.json(await request.work_out(request.room.preview_job(request.seat, creature)))


@router.get("/api/odds")
async def command_odds(request: Player, command: str) -> Response:
    return request.json(await request.work_out(request.room.odds_job(request.seat, command)))


@router.get("/api/forms")
async def forms(request: Designer) -> Response:
    return request.json(DesignerForms(designer_forms(request.game), request.game.rules.skills))


@router.get("/api/log")
async def earlier_log(request: Seated, before: int) -> Response:
    designer = request.seat.designer
    return request.json(LogPage(log_items(page_before(request.table.campaign, before, designer), designer)))


@router.get("/api/distance")
async def distance(request: Seated, start: Annotated[str, Query(alias="from")], to: str) -> Response:
    board = request.table.game.board
    return request.json(Distance(board.distance(board.square(start), board.square(to))))


@router.get("/recap")
async def recap_page(request: Seated, page: int | None = None) -> Response:
    return request.render("recap.html", recap=recap(request.table.campaign, page))


@router.get("/api/recap")
async def recap_data(request: Seated, page: int | None = None) -> Response:
    return request.json(recap(request.table.campaign, page))
