"""The Designer's controls: the table's switches, secrets, calls for checks, and going on without somebody."""

from fastapi import APIRouter, Response
from msgspec import Struct

from wildtable.multiplayer.secrecy.creature_secrets import Shown
from wildtable.web.access import Designer

router = APIRouter()


class SettingsBody(Struct, forbid_unknown_fields=True):
    paused: bool | None = None
    real_dice: bool | None = None
    fog: bool | None = None


class SecretsBody(Struct, forbid_unknown_fields=True):
    creature: str
    hidden: bool | None = None
    shown: Shown | None = None


class AskBody(Struct, forbid_unknown_fields=True):
    skills: list[str]
    creatures: list[str] = []
    dt: int | None = None
    secret: bool = False


@router.post("/api/settings")
async def settings(request: Designer) -> Response:
    body = await request.body(SettingsBody)
    request.room.set_switches(paused=body.paused, real_dice=body.real_dice, fog_on=body.fog)
    return request.stamped()


@router.post("/api/secrets")
async def secrets(request: Designer) -> Response:
    body = await request.body(SecretsBody)
    request.room.set_secrets(body.creature, hidden=body.hidden, shown=body.shown)
    return request.stamped()


@router.post("/api/ask")
async def ask(request: Designer) -> Response:
    body = await request.body(AskBody)
    request.room.request_check(body.skills, body.creatures, body.dt, secret=body.secret)
    return request.stamped()


@router.post("/api/go-on")
async def go_on(request: Designer) -> Response:
    request.room.go_on()
    return request.stamped()
