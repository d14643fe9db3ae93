"""What anybody who plays can do."""

from fastapi import APIRouter, Response
from msgspec import Struct

from wildtable.core import log
from wildtable.core.chance import TableDice
from wildtable.dice import parse
from wildtable.multiplayer import requested_checks, submit
from wildtable.multiplayer.secrecy.log_filter import Visibility
from wildtable.refusal import Refusal
from wildtable.web.access import Player

router = APIRouter()

LONGEST_FACES = 400  # characters of a free roll's faces that the log keeps


class Command(Struct):
    text: str
    stamp: str = ""
    sure: bool = False


class Done(Struct):
    done: bool = True
    stamp: str = ""


class Passing(Struct):
    creature: str | None = None


class Cancelling(Struct):
    command: str = ""


class Faces(Struct):
    id: int
    faces: list[int] = []


class Answer(Struct):
    id: int
    withdraw: bool = False


class Ping(Struct):
    square: str


class FreeRoll(Struct):
    dice: str
    secret: bool = False


class Text(Struct):
    text: str


class Habits(Struct, forbid_unknown_fields=True):
    name: str | None = None
    real_dice: bool | None = None
    always_pass: bool | None = None


@router.post("/api/command")
async def command(request: Player) -> Response:
    asked = await request.body(Command)
    return request.stamped(**submit.submit(request.room, request.seat, asked.text, asked.stamp, asked.sure))


@router.post("/api/done")
async def done(request: Player) -> Response:
    asked = await request.body(Done)
    return request.stamped(**submit.done(request.room, request.seat, asked.done, asked.stamp))


@router.post("/api/pass")
async def pass_offers(request: Player) -> Response:
    asked = await request.body(Passing)
    request.room.admit(request.seat)
    request.room.queue.pass_offers(request.seat, asked.creature or "")
    return request.stamped()


@router.post("/api/cancel")
async def cancel(request: Player) -> Response:
    asked = await request.body(Cancelling)
    request.room.admit(request.seat)
    request.room.queue.cancel(request.seat, asked.command)
    return request.stamped()


@router.post("/api/faces")
async def faces(request: Player) -> Response:
    asked = await request.body(Faces)
    request.room.admit(request.seat)
    request.room.queue.give_faces(request.seat, asked.id, asked.faces)
    return request.stamped()


@router.post("/api/answer")
async def answer(request: Player) -> Response:
    asked = await request.body(Answer)
    request.room.admit(request.seat)
    requested_checks.answer(request.room, request.seat, asked.id, asked.withdraw)
    return request.stamped()


@router.post("/api/ping")
async def ping(request: Player) -> Response:
    asked, board = await request.body(Ping), request.table.game.board
    request.server.streams.signal("ping", {"square": board.name(board.square(asked.square)), "by": request.seat.name})
    return request.stamped()


@router.post("/api/roll")
async def free_roll(request: Player) -> Response:
    """A secret one is for the Designer's log alone, and for the reply to whoever rolled it."""
    asked, room, seat = await request.body(FreeRoll), request.room, request.seat
    room.admit(seat)
    dice = parse(asked.dice)
    roll = dice.roll(TableDice(room.table.dice()))
    faces = f" ‹{roll.shown}›" if len(roll.shown) <= LONGEST_FACES else ""
    line = log.LogLine(log.NOTE, "{} rolls {}: {}{}", (seat.name, dice.text, roll.total, faces))
    with room.told(Visibility.NEVER if asked.secret else Visibility.VERBATIM):
        room.table.note(f"roll {dice.text}", [line], seat.id)
    return request.stamped(total=roll.total, text=dice.text, parts=roll.parts)


@router.post("/api/notes")
async def notes(request: Player) -> Response:
    asked = await request.body(Text, limit=200_000)
    request.room.notes.write(request.seat, asked.text)
    return request.stamped()


@router.post("/api/me")
async def habits(request: Player) -> Response:
    asked, room, seat = await request.body(Habits), request.room, request.seat
    if asked.real_dice and not (seat.designer or room.queue.state.real_dice):
        raise Refusal("The Designer hasn't allowed real dice.")
    if asked.name is not None:
        seat.name = room.seats.free_name(asked.name, seat)
    if asked.real_dice is not None:
        seat.real_dice = asked.real_dice
    if asked.always_pass is not None:
        seat.always_pass = asked.always_pass
    room.seats.save()
    return request.stamped()
