"""What anybody who plays can do."""

from fastapi import APIRouter, Response
from msgspec import Struct

from wildtable.core import log
from wildtable.core.chance import Thrown
from wildtable.core.errors import Refusal
from wildtable.dice import parse
from wildtable.web.access import Player
from wildtable.web.floor import asks, commands
from wildtable.web.secrecy.telling import Manner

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
async def command(visit: Player) -> Response:
    asked = await visit.body(Command)
    return visit.stamped(**commands.submit(visit.room, visit.seat, asked.text, asked.stamp, asked.sure))


@router.post("/api/done")
async def done(visit: Player) -> Response:
    asked = await visit.body(Done)
    return visit.stamped(**commands.done(visit.room, visit.seat, asked.done, asked.stamp))


@router.post("/api/pass")
async def pass_offers(visit: Player) -> Response:
    asked = await visit.body(Passing)
    visit.room.admit(visit.seat)
    visit.room.floor.pass_offers(visit.seat, asked.creature or "")
    return visit.stamped()


@router.post("/api/cancel")
async def cancel(visit: Player) -> Response:
    asked = await visit.body(Cancelling)
    visit.room.admit(visit.seat)
    visit.room.floor.cancel(visit.seat, asked.command)
    return visit.stamped()


@router.post("/api/faces")
async def faces(visit: Player) -> Response:
    asked = await visit.body(Faces)
    visit.room.admit(visit.seat)
    visit.room.floor.give_faces(visit.seat, asked.id, asked.faces)
    return visit.stamped()


@router.post("/api/answer")
async def answer(visit: Player) -> Response:
    asked = await visit.body(Answer)
    visit.room.admit(visit.seat)
    asks.answer(visit.room, visit.seat, asked.id, asked.withdraw)
    return visit.stamped()


@router.post("/api/ping")
async def ping(visit: Player) -> Response:
    asked, board = await visit.body(Ping), visit.table.game.board
    visit.house.streams.signal("ping", {"square": board.name(board.square(asked.square)), "by": visit.seat.name})
    return visit.stamped()


@router.post("/api/roll")
async def free_roll(visit: Player) -> Response:
    """A secret one is for the Designer's log alone, and for the reply to whoever rolled it."""
    asked, room, seat = await visit.body(FreeRoll), visit.room, visit.seat
    room.admit(seat)
    dice = parse(asked.dice)
    roll = dice.roll(Thrown(room.table.dice()))
    faces = f" ‹{roll.shown}›" if len(roll.shown) <= LONGEST_FACES else ""
    line = log.Entry(log.NOTE, "{} rolls {}: {}{}", (seat.name, dice.text, roll.total, faces))
    with room.told(Manner.NEVER if asked.secret else Manner.VERBATIM):
        room.table.note(f"roll {dice.text}", [line], seat.id)
    return visit.stamped(total=roll.total, text=dice.text, parts=roll.parts)


@router.post("/api/notes")
async def notes(visit: Player) -> Response:
    asked = await visit.body(Text, limit=200_000)
    visit.room.notes.write(visit.seat, asked.text)
    return visit.stamped()


@router.post("/api/me")
async def habits(visit: Player) -> Response:
    asked, room, seat = await visit.body(Habits), visit.room, visit.seat
    if asked.real_dice and not (seat.designer or room.floor.state.real_dice):
        raise Refusal("The Designer hasn't allowed real dice.")
    if asked.name is not None:
        seat.name = room.seats.free_name(asked.name, seat)
    if asked.real_dice is not None:
        seat.real_dice = asked.real_dice
    if asked.always_pass is not None:
        seat.always_pass = asked.always_pass
    room.seats.save()
    return visit.stamped()
