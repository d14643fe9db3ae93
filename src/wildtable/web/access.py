"""Who is calling. A route says who may by the type of its `request`: `Designer`, `Player`, `Seated` or `Joining`."""

import hashlib
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, TypeVar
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
from wildtable.processes import call_on_file
from wildtable.refusal import Refusal
from wildtable.store.json_faults import decode_json
from wildtable.table import Table
from wildtable.web.reply_types import Stamped
from wildtable.web.server import Server

T = TypeVar("T")
Inputs = TypeVar("Inputs")

COOKIE = "wildtable-"
LARGEST_BODY = 100_000
MOST_TRIES = 5
UNREADABLE = "The request can't be read"
_YEAR = 365 * 24 * 3600


class GoFirstTo(Refusal):
    """The caller has something to do first, at `url`. A browser is redirected; a program reads the sentence."""

    def __init__(self, sentence: str, url: str) -> None:
        super().__init__(sentence)
        self.url = url


def json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def keys_of(http: Request) -> list[str]:
    """Return the request's bearer token or, without one, the keys in its cookies."""
    bearer = http.headers.get("authorization", "").removeprefix("Bearer ")
    return [bearer] if bearer else [key for name, key in http.cookies.items() if name.startswith(COOKIE)]


def set_key_cookie(http: Request, response: Response, seat: Seat, key: str) -> Response:
    """Store a key in the browser. It keeps one for each campaign, and one for each table where it is the Designer."""
    server: Server = http.app.state.server
    scope = server.memory.key + ("" if seat.designer or not server.room else server.room.name)
    secure = server.public_url.startswith(f"https://{http.headers['host']}") or http.url.scheme == "https"
    name = COOKIE + hashlib.sha256(scope.encode()).hexdigest()[:8]
    response.set_cookie(name, key, max_age=_YEAR, httponly=True, samesite="lax", secure=secure)
    return response


def render(
    http: Request, seat: Seat | None, template: str, context: Mapping[str, object], status: int = 200
) -> Response:
    state = http.app.state
    shared = {
        "request": http,
        "seat": seat,
        "nav": [link for link in state.nav if seat and seat.role in link.roles],
        "campaign": state.server.room.name if seat and state.server.room else "",
    }
    return HTMLResponse(state.templates.get_template(template).render({**shared, **context}), status)


class SeatRequest:
    """One request from one seat. `seat` is not the `caller` when the Designer views a page as another seat."""

    json = staticmethod(json)

    def __init__(self, http: Request, seat: Seat) -> None:
        self.http = http
        self.seat = self.caller = seat
        self.server: Server = http.app.state.server
        self.pushed = False
        """Whether every seat has been sent what this request changed."""

    @property
    def room(self) -> Room:
        if self.server.room is None:
            raise GoFirstTo("No campaign is open. Begin or open one first.", "/start")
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
        """Return the real creature of that name, if this seat knows that it is there."""
        creature = self.table.game.find(name)
        return creature if creature and (self.seat.designer or creature.id in self.room.known.seen) else None

    def reads(self, creature: Creature) -> bool:
        """Return whether this seat may read the creature's whole sheet."""
        return self.seat.designer or self.room.known.shows(creature.id, SHEET)

    def creature(self, name: str) -> Creature:
        """Return the named creature in `game`, or refuse if this seat may not read its sheet."""
        creature = self.game[name]
        if not self.reads(creature):
            raise Refusal(f"The Designer hasn't shown {creature.name}'s sheet.")
        return creature

    def ok(self, **more: object) -> Response:
        return json({"ok": True, **more})

    def new_stamp(self) -> str:
        """Return the seat's stamp after one of the room's operations, which has told every seat of its change."""
        self.pushed = True
        return self.room.views.stamp(self.seat)

    def stamped(self) -> Response:
        """Return the reply to one of the room's operations."""
        return json(Stamped(stamp=self.new_stamp()))

    def seat_with(self, creature: str, player_name: str = "") -> Response:
        """Give the caller a creature and, if they are a guest, a seat."""
        return self.seated_as(self.room.seat_with(self.seat, creature, player_name))

    def seated_as(self, seat: Seat) -> Response:
        """Return the reply to a caller who now has that seat. If it is new to them, the reply carries its key."""
        return self.ok() if seat is self.seat else set_key_cookie(self.http, self.ok(), seat, seat.key)

    async def in_thread(
        self, gather: Callable[[], Inputs], work: Callable[[Inputs], T], depends_on: Callable[[], object] | None = None
    ) -> T:
        """Return `work(gather())`, doing the slow `work` in a thread so that other seats are answered meanwhile.

        `gather` runs on the event loop, and must return copies or data that never changes. If the table has moved when
        the work ends, both run again. So the result is true of the table until the caller's next `await`.
        `depends_on` narrows what counts as moving: it returns a value that stays equal while the result holds.
        """
        room = self.room
        version = depends_on or (lambda: room.position)
        for _ in range(MOST_TRIES):
            before = version()
            result = await run_in_threadpool(work, gather())
            if self.server.room is not room:
                raise Refusal("Another campaign was opened meanwhile, so nothing was changed.")
            if version() == before:
                return result
        raise Refusal("The table kept changing while that was worked out, so nothing was changed. Try again.")

    async def upload(self, limit: int) -> bytes:
        """Return the request's body, which may be up to `limit` bytes long."""
        return b"".join([chunk async for chunk in self._chunks(limit)])

    @asynccontextmanager
    async def upload_file(self, limit: int) -> AsyncIterator[Path]:
        """Save a large body to a file, in a folder of its own that lasts as long as the block."""
        with TemporaryDirectory(prefix=".upload-", dir=self.server.folder) as folder:
            path = Path(folder, "received")
            with path.open("wb") as file:
                async for chunk in self._chunks(limit):
                    file.write(chunk)
            yield path

    async def upload_to(self, work: Callable[..., T], limit: int, *arguments: object) -> T:
        """Return what `work` makes of a large body, running it in a process of its own."""
        async with self.upload_file(limit) as path:
            return await run_in_threadpool(call_on_file, work, path, *arguments)

    async def _chunks(self, limit: int) -> AsyncIterator[bytes]:
        """Yield the request's body, and refuse it as soon as it is known to be more than `limit` bytes."""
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
        """Read the request's JSON as that shape."""
        return decode_json(await self.upload(limit) or b"{}", shape, UNREADABLE)

    def render(self, template: str, /, **context: object) -> Response:
        return render(self.http, self.seat, template, context | {"borrowed": self.seat is not self.caller})

    def download(self, data: bytes | str, filename: str, media_type: str) -> Response:
        disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
        return Response(data, media_type=media_type, headers={"content-disposition": disposition})


class RoleCheck:
    """The dependency behind `Designer` and the rest. It lets in only its roles, and applies the rate limit."""

    def __init__(self, roles: frozenset[Role], who: str) -> None:
        self.roles = roles
        self.who = who

    async def __call__(self, http: Request) -> AsyncIterator[SeatRequest]:
        request = self._let_in(http)
        try:
            yield request
        finally:
            if http.method not in ("GET", "HEAD") and not request.pushed:
                request.server.changed()  # a feature's route may have changed the table without going through the room

    def _let_in(self, http: Request) -> SeatRequest:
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
            raise GoFirstTo("Take a seat first.", "/join")
        if seat.role not in self.roles:
            raise HTTPException(403, f"That is only for {self.who}.")
        request, other = SeatRequest(http, seat), http.query_params.get("as")
        if other and seat.designer and http.method == "GET" and self.roles != DESIGNER_ONLY:
            request.seat = request.room.seats[other]
        return request


# With this scope, the seats are told of a change before its reply is sent.
Designer = Annotated[SeatRequest, Depends(RoleCheck(DESIGNER_ONLY, "the Designer"), scope="function")]
Player = Annotated[SeatRequest, Depends(RoleCheck(PLAYING, "those who play"), scope="function")]
Seated = Annotated[SeatRequest, Depends(RoleCheck(SEATED, "those who have a seat"), scope="function")]
Joining = Annotated[SeatRequest, Depends(RoleCheck(JOINING, "those who are invited to play"), scope="function")]
