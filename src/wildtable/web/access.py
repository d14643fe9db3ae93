"""Who is calling. A route says who may by the type of its `request`: `Designer`, `Player`, `Seated` or `Joining`."""

import hashlib
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, TypeVar
from urllib.parse import quote, unquote

import msgspec
from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.log import SHEET
from wildtable.multiplayer.room import Room
from wildtable.multiplayer.seats import DESIGNER_ONLY, JOINING, PLAYING, SEATED, Role, Seat, same_key
from wildtable.processes import call_on_file
from wildtable.refusal import Refusal
from wildtable.store.json_faults import decode_json
from wildtable.table import Table
from wildtable.web.reply_types import Stamped
from wildtable.web.server import UPLOAD_PREFIX, Server

T = TypeVar("T")
Inputs = TypeVar("Inputs")

COOKIE = "wildtable-"
CAMPAIGN_HEADER = "wildtable-campaign"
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


def _cookie_name(server: Server, role: Role) -> str:
    """Return where a browser keeps a key: one for each table where it is the Designer, and one for each campaign.

    A spectator's key is kept apart, so that a guest who chooses to watch still has the invitation.
    """
    scope = server.memory.key + ("" if role == "designer" or not server.room else server.room.name)
    return COOKIE + hashlib.sha256(scope.encode()).hexdigest()[:8] + ("-watching" if role == "spectator" else "")


def set_key_cookie(http: Request, response: Response, seat: Seat, key: str) -> Response:
    """Store a key in the browser. Somebody who becomes a player stops being a spectator."""
    server: Server = http.app.state.server
    secure = server.public_url.startswith(f"https://{http.headers['host']}") or http.url.scheme == "https"
    name, watching = _cookie_name(server, seat.role), _cookie_name(server, "spectator")
    response.set_cookie(name, key, max_age=_YEAR, httponly=True, samesite="lax", secure=secure)
    if seat.role == "player" and watching in http.cookies:
        response.delete_cookie(watching)
    return response


def is_invited_spectator(http: Request, seat: Seat | None) -> bool:
    """Return whether the caller watches, but also holds the open invitation and so may take a hero."""
    room: Room | None = http.app.state.server.room
    if room is None or seat is not room.seats.spectator:
        return False
    return any(same_key(room.seats.guest.key, key) for key in keys_of(http))


def has_cookie_for_campaign(http: Request) -> bool:
    """Return whether the browser was once given a key to the open campaign, whether or not it still works."""
    server: Server = http.app.state.server
    names = _cookie_name(server, "player"), _cookie_name(server, "spectator")
    return server.room is not None and any(name in http.cookies for name in names)


def _no_seat(http: Request) -> HTTPException:
    if has_cookie_for_campaign(http):
        return HTTPException(
            401,
            "This browser has no seat at the table any more. Its seat was moved to a new link or removed, or its "
            "invitation has ended. Ask the Designer for a new link.",
        )
    return HTTPException(
        401,
        "This browser has no seat at the table. Players: scan the Designer's invitation. "
        "Designer: open the link that wildtable printed when it started.",
    )


def render(
    http: Request, seat: Seat | None, template: str, context: Mapping[str, object], status: int = 200
) -> Response:
    state = http.app.state
    shared = {
        "request": http,
        "seat": seat,
        "nav": [link for link in state.nav if seat and seat.role in link.roles],
        "may_take_hero": is_invited_spectator(http, seat),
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
        """The open campaign. A request that names another one, as a page that was left open does, is refused."""
        room, meant = self.server.room, unquote(self.http.headers.get(CAMPAIGN_HEADER, ""))
        if room is None:
            raise GoFirstTo("No campaign is open. Begin or open one first.", "/start")
        if meant not in ("", room.name):
            raise Refusal(
                f"This page is for {meant}, but {room.name} is open now. Nothing was changed. Reload the page."
            )
        return room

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
        self.http.state.new_seat = seat.id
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

    async def work_out(self, job: Callable[[], T]) -> T:
        """Return what a job on copies gives, from a thread. A seat's jobs for one route take turns.

        So a seat that asks again and again has only one thread, and keeps no other seat's jobs waiting.
        """
        async with self.http.app.state.job_turns[self.caller.id, self.http.url.path]:
            return await run_in_threadpool(job)

    async def upload(self, limit: int) -> bytes:
        """Return the request's body, which may be up to `limit` bytes long."""
        return b"".join([chunk async for chunk in self._chunks(limit)])

    @asynccontextmanager
    async def upload_file(self, limit: int) -> AsyncIterator[Path]:
        """Save a large body to a file, in a folder of its own that lasts as long as the block."""
        with TemporaryDirectory(prefix=UPLOAD_PREFIX, dir=self.server.folder) as folder:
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
            raise _no_seat(http)
        if server.room and self.roles == JOINING and is_invited_spectator(http, seat):
            seat = server.room.seats.guest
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
