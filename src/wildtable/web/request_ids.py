"""Request ids: a post that is sent again with the same id acts once, and gets its first answer again.

The id is `request` in the address or in a JSON body. It is taken out of the body here, so no route knows of it.
"""

import asyncio
import hashlib
from contextlib import suppress

import msgspec
from fastapi import Request, Response
from msgspec import Raw, Struct
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wildtable.refusal import Refusal
from wildtable.store.json_faults import decode_json
from wildtable.store.replies import REPLIES_KEPT, RememberedReply
from wildtable.web.access import UNREADABLE, json, keys_of
from wildtable.web.reply_types import Refused
from wildtable.web.server import Server

LONGEST_ID = 200
READ_AHEAD = 1_000_000  # bytes; a longer body is an upload, which has its id in the address

_Key = tuple[str, str]  # a seat's id and a request's id


class _BodyWithId(Struct):
    request: str | int | None


class _AnsweredBefore(Exception):
    def __init__(self, reply: RememberedReply) -> None:
        self.reply = reply


class _Post:
    """A post's id, and its body, which is hashed on its way to the route."""

    def __init__(self, http: Request) -> None:
        self.id = http.query_params.get("request", "")
        self.complete = False
        """Whether the whole body has arrived."""
        self._receive = http.receive
        self._unread: list[Message] = []
        query = sorted(pair for pair in http.query_params.multi_items() if pair[0] != "request")
        self._hash = hashlib.sha256(msgspec.json.encode([http.url.path, query]))

    @property
    def fingerprint(self) -> str:
        return self._hash.hexdigest()

    async def read_ahead(self) -> None:
        """Read the start of the body. If that is all of it, take the id out."""
        body, more = bytearray(), True
        while more and len(body) <= READ_AHEAD:
            message = await self._receive()
            if message["type"] != "http.request":
                raise Refusal("The request broke off.")
            body += message.get("body", b"")
            more = message.get("more_body", False)
        start = bytes(body) if more else self._without_id(bytes(body))
        self._unread.append(self._hashed({"type": "http.request", "body": start, "more_body": more}))

    def _without_id(self, body: bytes) -> bytes:
        """Return a JSON body without its id, and spelt in one way. Any other body stays as it is."""
        fields: dict[str, Raw] = {}
        with suppress(Refusal):
            fields = decode_json(body, dict[str, Raw], UNREADABLE)
        if fields.pop("request", None) is None:
            return body
        id = decode_json(body, _BodyWithId, UNREADABLE).request
        self.id = self.id or ("" if id is None else str(id))
        return msgspec.json.format(msgspec.json.encode(fields, order="sorted"), indent=-1)

    async def receive(self) -> Message:
        return self._unread.pop() if self._unread else self._hashed(await self._receive())

    def _hashed(self, message: Message) -> Message:
        if message["type"] == "http.request":
            self._hash.update(message.get("body", b""))
            self.complete = not message.get("more_body", False)
        return message


class RequestIdMiddleware:
    """It holds back the reply to a post with an id until that reply and the post's change are committed together."""

    def __init__(self, app: ASGIApp, server: Server) -> None:
        self.app = app
        self.server = server
        self._in_flight: dict[_Key, asyncio.Event] = {}
        self._without_campaign: dict[_Key, RememberedReply] = {}
        """Replies that were given while no campaign was open to keep them."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        http = Request(scope, receive) if scope["type"] == "http" and scope["method"] == "POST" else None
        if http is None or (seat := self.server.seat_for(keys_of(http))) is None:
            return await self.app(scope, receive, send)
        post, answer = _Post(http), self.app
        try:
            if int(http.headers.get("content-length", 0)) <= READ_AHEAD:
                await post.read_ahead()
            if len(post.id) > LONGEST_ID:
                raise Refusal(f"{UNREADABLE}: “request” should have at most {LONGEST_ID} characters.")
            if post.id:
                answer = _response(await self._act_once(http, post, (seat.id, post.id)))
        except _AnsweredBefore as before:
            answer = _response(before.reply)
        except Refusal as refusal:
            answer = json(Refused(error=str(refusal)), 400)
        return await answer(scope, post.receive, send)

    async def _act_once(self, http: Request, post: _Post, key: _Key) -> RememberedReply:
        """Run the route. The id is claimed only when the body is whole, so a stalled upload can't block its resend."""
        claim, sent = asyncio.Event(), list[Message]()

        async def claim_if_complete() -> None:
            if post.complete and self._in_flight.get(key) is not claim:
                while key in self._in_flight:
                    await self._in_flight[key].wait()
                self._raise_if_answered(key, post.fingerprint)
                self._in_flight[key] = claim

        async def receive() -> Message:
            message = await post.receive()
            await claim_if_complete()
            return message

        async def hold_back(message: Message) -> None:
            sent.append(message)

        try:
            await claim_if_complete()
            with self.server.one_commit():
                await self.app(http.scope, receive, hold_back)
                reply = _reply_of(sent, post.fingerprint)
                if reply.status < 300:
                    # A guest's second copy may come with the cookie of the seat that the first one gave it.
                    for seat in {key[0], getattr(http.state, "new_seat", key[0])}:
                        self._remember((seat, post.id), reply)
            return reply
        finally:
            if self._in_flight.get(key) is claim:
                del self._in_flight[key]
            claim.set()

    def _raise_if_answered(self, key: _Key, fingerprint: str) -> None:
        room = self.server.room
        reply = self._without_campaign.get(key) or (room.table.campaign.replies.find(*key) if room else None)
        if reply and reply.fingerprint != fingerprint:
            raise Refusal("That request id was already used for a different request. Give each one a new id.")
        if reply:
            raise _AnsweredBefore(reply)

    def _remember(self, key: _Key, reply: RememberedReply) -> None:
        if self.server.room:
            self.server.room.table.campaign.replies.remember(*key, reply)
        else:
            self._without_campaign = dict([*self._without_campaign.items(), (key, reply)][-REPLIES_KEPT:])


def _reply_of(sent: list[Message], fingerprint: str) -> RememberedReply:
    """Gather a route's messages into a reply. A header that is given several times has a line for each."""
    start, *rest = sent
    headers = Headers(raw=start["headers"])
    lines = {name: "\n".join(headers.getlist(name)) for name in headers if name != "content-length"}
    return RememberedReply(fingerprint, b"".join(each.get("body", b"") for each in rest), lines, start["status"])


def _response(reply: RememberedReply) -> Response:
    response = Response(reply.body, reply.status)
    for name, lines in reply.headers.items():
        for line in lines.split("\n"):
            response.headers.append(name, line)
    return response
