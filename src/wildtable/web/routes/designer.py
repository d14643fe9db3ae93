"""The Designer's hand on the table: its switches, its secrets, calls for checks, and going on without somebody."""

from typing import Any, Literal

from fastapi import APIRouter, Response
from msgspec import Struct

from wildtable.multiplayer import requested_checks
from wildtable.multiplayer.secrecy.fog import has_fog
from wildtable.web.access import Designer
from wildtable.web.maps.creatures import Fog

router = APIRouter()


class Settings(Struct, forbid_unknown_fields=True):
    paused: bool | None = None
    real_dice: bool | None = None
    fog: bool | None = None


class Secrets(Struct, forbid_unknown_fields=True):
    creature: str
    hidden: bool | None = None
    shown: Literal["nothing", "defense", "hp", "sheet"] | None = None


class Asking(Struct, forbid_unknown_fields=True):
    skills: list[str]
    creatures: list[str] = []
    dt: int | None = None
    secret: bool = False


@router.post("/api/settings")
async def settings(request: Designer) -> Response:
    asked, state = await request.body(Settings), request.room.queue.state
    if (fog := asked.fog) is not None and fog != has_fog(request.game):
        Fog(fog).apply(request.table, request.table.scenes.current)
    if asked.paused is not None:
        state.paused = asked.paused
    if asked.real_dice is not None:
        state.real_dice = asked.real_dice
    return request.stamped()


@router.post("/api/secrets")
async def secrets(request: Designer) -> Response:
    asked = await request.body(Secrets)
    name, changes, words = request.game[asked.creature].name, dict[str, Any](), []
    if asked.hidden is not None:
        changes["hidden"] = asked.hidden or None
        words.append(f"{'Hide' if asked.hidden else 'Reveal'} {name}")
    if asked.shown is not None:
        changes["shown"] = asked.shown
        words.append(f"Show the players this of {name}: {asked.shown}")
    if changes:
        request.table.edit(". ".join(words), lambda game: game.rewrite(game[name], changes))
    return request.stamped()


@router.post("/api/ask")
async def ask(request: Designer) -> Response:
    asked = await request.body(Asking)
    requested_checks.call_for(request.room, asked.creatures, asked.skills, asked.dt, asked.secret)
    return request.stamped()


@router.post("/api/go-on")
async def go_on(request: Designer) -> Response:
    request.room.queue.go_on()
    return request.stamped()
