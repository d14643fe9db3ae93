"""What anybody who plays can do. Each route reads its request and hands it to the room."""

from operator import call

from fastapi import APIRouter, Response
from msgspec import UNSET, Struct

from wildtable.web.access import Player
from wildtable.web.reply_types import CommandReply, PingEvent, RollReply

router = APIRouter()

LARGEST_NOTES_BODY = 200_000


class CommandBody(Struct):
    text: str
    stamp: str = ""
    sure: bool = False


class DoneBody(Struct):
    done: bool = True
    stamp: str = ""


class PassBody(Struct):
    creature: str | None = None


class CancelBody(Struct):
    command: str = ""


class FacesBody(Struct):
    id: int
    faces: list[int] = []


class AnswerBody(Struct):
    id: int
    withdraw: bool = False


class PingBody(Struct):
    square: str


class RollBody(Struct):
    dice: str
    secret: bool = False


class NotesBody(Struct):
    text: str


class PreferencesBody(Struct, forbid_unknown_fields=True):
    name: str | None = None
    real_dice: bool | None = None
    always_pass: bool | None = None


@router.post("/api/command")
async def command(request: Player) -> Response:
    body = await request.body(CommandBody)
    if warm_caches := request.room.warming_job(request.seat, body.text):
        await request.in_thread(lambda: warm_caches, call, depends_on=lambda: None)
    waiting, answer = request.room.submit(request.seat, body.text, body.stamp, sure=body.sure)
    stamp, lines = request.new_stamp(), await request.work_out(answer) if answer else None
    return request.json(CommandReply(stamp=stamp, waiting=waiting or UNSET, lines=lines or UNSET))


@router.post("/api/done")
async def done(request: Player) -> Response:
    body = await request.body(DoneBody)
    request.room.say_done(request.seat, body.done, body.stamp)
    return request.stamped()


@router.post("/api/pass")
async def pass_offers(request: Player) -> Response:
    body = await request.body(PassBody)
    request.room.pass_offers(request.seat, body.creature or "")
    return request.stamped()


@router.post("/api/cancel")
async def cancel(request: Player) -> Response:
    body = await request.body(CancelBody)
    request.room.cancel(request.seat, body.command)
    return request.stamped()


@router.post("/api/faces")
async def faces(request: Player) -> Response:
    body = await request.body(FacesBody)
    request.room.give_faces(request.seat, body.id, body.faces)
    return request.stamped()


@router.post("/api/answer")
async def answer(request: Player) -> Response:
    body = await request.body(AnswerBody)
    request.room.answer_check(request.seat, body.id, withdraw=body.withdraw)
    return request.stamped()


@router.post("/api/ping")
async def ping(request: Player) -> Response:
    body, board = await request.body(PingBody), request.table.game.board
    request.server.streams.signal("ping", PingEvent(board.name(board.square(body.square)), request.seat.name))
    return request.stamped()


@router.post("/api/roll")
async def free_roll(request: Player) -> Response:
    """Roll dice. A secret roll is only in the Designer's log, and in the reply to whoever rolled it."""
    body = await request.body(RollBody)
    roll = request.room.roll(request.seat, body.dice, secret=body.secret)
    reply = RollReply(stamp=request.new_stamp(), total=roll.total, text=roll.expression.text, parts=roll.parts)
    return request.json(reply)


@router.post("/api/notes")
async def notes(request: Player) -> Response:
    body = await request.body(NotesBody, limit=LARGEST_NOTES_BODY)
    request.room.write_notes(request.seat, body.text)
    return request.stamped()


@router.post("/api/me")
async def preferences(request: Player) -> Response:
    body = await request.body(PreferencesBody)
    request.room.set_preferences(request.seat, name=body.name, real_dice=body.real_dice, always_pass=body.always_pass)
    return request.stamped()
