"""Who is calling. A route says who may by the type of its `request`: `Designer`, `Player`, `Seated` or `Joining`."""

import hashlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

import msgspec
from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.log import SHEET
from wildtable.multiplayer.room import Room
from wildtable.multiplayer.seats import DESIGNER_ONLY, JOINING, PLAYING, SEATED, Role, Seat
from wildtable.refusal import Refusal
from wildtable.table import Table
from wildtable.web.server import Server
from wildtable.web.worker import in_worker

T = TypeVar("T")

COOKIE = "wildtable-"
LARGEST_BODY = 100_000
_YEAR = 365 * 24 * 3600


class Elsewhere(Refusal):
    """The caller has something to do first. A page is sent there; a program reads the sentence."""

    def __init__(self, sentence: str, url: str) -> None:
        super().__init__(sentence)
        self.url = url


def json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def keys_of(http: Request) -> list[str]:
    bearer = http.headers.get("authorization", "").removeprefix("Bearer ")
    return [bearer] if bearer else [key for name, key in http.cookies.items() if name.startswith(COOKIE)]


def hand_over(http: Request, response: Response, seat: Seat, key: str) -> Response:
    """Leave a key with the browser. It keeps one for each campaign, and one for each table where it is the Designer."""
    server: Server = http.app.state.server
    lock = server.memory.key + ("" if seat.designer or not server.room else server.room.name)
    secure = server.public_url.startswith(f"https://{http.headers['host']}") or http.url.scheme == "https"
    name = COOKIE + hashlib.sha256(lock.encode()).hexdigest()[:8]
    response.set_cookie(name, key, max_age=_YEAR, httponly=True, samesite="lax", secure=secure)
    return response


def render(http: Request, seat: Seat | None, template: str, context: dict[str, Any], status: int = 200) -> Response:
    state = http.app.state
    shared = {
        "request": http,
        "seat": seat,
        "nav": [link for link in state.nav if seat and seat.role in link.roles],
        "campaign": state.server.room.name if seat and state.server.room else "",
    }
    return HTMLResponse(state.templates.get_template(template).render(shared | context), status)


class SeatRequest:
    """One request from one seat. `seat` is not the `caller` when the Designer looks through another's eyes."""

    json = staticmethod(json)

    def __init__(self, http: Request, seat: Seat) -> None:
        self.http = http
        self.seat = self.caller = seat
        self.server: Server = http.app.state.server

    @property
    def room(self) -> Room:
        if self.server.room is None:
            raise Elsewhere("No campaign is open. Begin or open one first.", "/start")
        return self.server.room

    @property
    def table(self) -> Table:
        return self.room.table

    @property
    def game(self) -> Game:
        """The open scene as this seat knows it. Never change it: that is for `table`."""
        return self.room.game_for(self.seat)

    def controls(self, creature: Creature) -> bool:
        return self.room.controls(self.seat, creature)

    def sees(self, name: str) -> Creature | None:
        """The real creature of that name, if this seat knows that it is there."""
        creature = self.table.game.find(name)
        return creature if creature and (self.seat.designer or creature.id in self.room.known.seen) else None

    def reads(self, creature: Creature) -> bool:
        """Whether this seat may read its whole sheet."""
        return self.seat.designer or self.room.known.shows(creature.id, SHEET)

    def creature(self, name: str) -> Creature:
        """A creature in `game` that this seat `reads`."""
        creature = self.game[name]
        if not self.reads(creature):
            raise Refusal(f"The Designer hasn't shown {creature.name}'s sheet.")
        return creature

    def ok(self, **more: object) -> Response:
        return json({"ok": True, **more})

    def stamped(self, **more: object) -> Response:
        """The reply to a change in play, with the stamp of the view that shows it."""
        self.server.changed()
        self.http.state.admitted = False  # so the guard needn't tell everybody again
        return self.ok(stamp=self.room.views.stamp(self.seat), **more)

    def seat_with(self, creature: str, player_name: str = "") -> Response:
        """Give the caller a creature and, if they are a guest, a seat."""
        seats, hero = self.room.seats, self.table.game[creature]
        seat = seats.add(player_name or hero.name) if self.seat.role == "guest" else self.seat
        seats.give(seat, hero)
        reply = self.ok()
        return reply if seat is self.seat else hand_over(self.http, reply, seat, seat.key)

    async def upload(self, limit: int) -> bytes:
        return b"".join([chunk async for chunk in self._chunks(limit)])

    @asynccontextmanager
    async def upload_file(self, limit: int) -> AsyncIterator[Path]:
        """A large body, in a folder of its own that lasts as long as the block."""
        with TemporaryDirectory(prefix=".upload-", dir=self.server.folder) as folder:
            path = Path(folder, "received")
            with path.open("wb") as file:
                async for chunk in self._chunks(limit):
                    file.write(chunk)
            yield path

    async def upload_to(self, work: Callable[..., T], limit: int, *arguments: object) -> T:
        """What `work` makes of a large body, in a process of its own."""
        async with self.upload_file(limit) as path:
            return await run_in_threadpool(in_worker, work, path, *arguments)

    async def _chunks(self, limit: int) -> AsyncIterator[bytes]:
        """The request's body, refused as soon as it is known to be more than `limit` bytes."""
        size = f"{limit / 1_000_000:g} MB" if limit >= 1_000_000 else f"{limit / 1000:g} kB"
        too_much = HTTPException(413, f"That is too large: the limit is {size}.")
        if int(self.http.headers.get("content-length", 0)) > limit:
            raise too_much
        received = 0
        async for chunk in self.http.stream():
            received += len(chunk)
            if received > limit:
                raise too_much
            yield chunk
        if self.server.seat_for(keys_of(self.http)) is None:
            raise HTTPException(401, "Your seat is no longer at the table.")

    async def body(self, shape: type[T], limit: int = LARGEST_BODY) -> T:
        try:
            return msgspec.json.decode(await self.upload(limit) or b"{}", type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Refusal(f"The request can't be read: {error}.") from None

    def render(self, template: str, /, **context: Any) -> Response:
        return render(self.http, self.seat, template, context | {"borrowed": self.seat is not self.caller})

    def download(self, data: bytes | str, filename: str, media_type: str) -> Response:
        disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
        return Response(data, media_type=media_type, headers={"content-disposition": disposition})


class Admits:
    """The dependency behind each declaration."""

    def __init__(self, roles: frozenset[Role], whose: str) -> None:
        self.roles = roles
        self.whose = whose

    async def __call__(self, http: Request) -> SeatRequest:
        server: Server = http.app.state.server
        seat = server.seat_for(keys_of(http))
        if seat is None:
            raise HTTPException(
                401,
                "This browser has no seat at the table. Players: scan the Designer's invitation. "
                "Designer: open the link that wildtable printed when it started.",
            )
        if not server.rate_limit.take(seat.id):
            raise HTTPException(429, "That is too much at once. Wait a moment, then try again.", {"retry-after": "1"})
        if seat.role == "guest" and http.url.path == "/":
            raise Elsewhere("Take a seat first.", "/join")
        if seat.role not in self.roles:
            raise HTTPException(403, f"That is only for {self.whose}.")
        http.state.admitted = True
        request, other = SeatRequest(http, seat), http.query_params.get("as")
        if other and seat.designer and http.method == "GET" and self.roles != DESIGNER_ONLY:
            request.seat = request.room.seats[other]
        return request


Designer = Annotated[SeatRequest, Depends(Admits(DESIGNER_ONLY, "the Designer"))]
Player = Annotated[SeatRequest, Depends(Admits(PLAYING, "those who play"))]
Seated = Annotated[SeatRequest, Depends(Admits(SEATED, "those who have a seat"))]
Joining = Annotated[SeatRequest, Depends(Admits(JOINING, "those who are invited to play"))]
