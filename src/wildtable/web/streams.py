"""Server-sent events: the whole view on connecting, then each part that changes, and a heartbeat in between."""

import asyncio
from collections.abc import AsyncIterator, Callable
from time import monotonic

import msgspec

from wildtable.multiplayer.views.seat_views import EncodedView

SECONDS_BETWEEN_BEATS = 10.0
MOST_PER_SEAT = 12
MOST_SIGNALS = 8  # kept for a reader who has stalled


def event(name: str, data: object = None) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))


class Stream:
    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.woken = asyncio.Event()
        self.signals: list[bytes] = []
        self.ended = False

    def end(self) -> None:
        self.ended = True
        self.woken.set()


class Streams:
    def __init__(self) -> None:
        self._open: list[Stream] = []

    @property
    def online(self) -> frozenset[str]:
        """The ids of the seats that have a stream open."""
        return frozenset(stream.seat for stream in self._open)

    def wake(self) -> None:
        """Have every stream look at its view again, and send what has changed."""
        for stream in self._open:
            stream.woken.set()

    def signal(self, name: str, data: object) -> None:
        """Send an event to every open stream. It isn't stored, so a seat that connects later never gets it."""
        for stream in self._open:
            stream.signals = [*stream.signals, event(name, data)][-MOST_SIGNALS:]
        self.wake()

    def end_all(self) -> None:
        for stream in self._open:
            stream.end()

    async def follow(self, seat: str, current_view: Callable[[], EncodedView | None]) -> AsyncIterator[bytes]:
        """Yield one seat's events. `current_view` returns its view, or None once it has no right to one.

        A change that alters nothing in this view sends nothing, and doesn't shift the heartbeat either.
        """
        stream = Stream(seat)
        self._open.append(stream)
        for oldest in [each for each in self._open if each.seat == seat][:-MOST_PER_SEAT]:
            oldest.end()
        self.wake()
        sent: EncodedView = {}
        next_beat = monotonic() + SECONDS_BETWEEN_BEATS
        try:
            yield b"retry: 1000\n\n"
            while not stream.ended:
                stream.woken.clear()
                parts = current_view()
                if parts is None:
                    yield event("gone")
                    return
                changed = {name: part for name, part in parts.items() if sent.get(name) != part}
                signals, stream.signals, sent = stream.signals, [], parts
                if changed or signals:
                    yield (event("view", changed) if changed else b"") + b"".join(signals)
                try:
                    async with asyncio.timeout(next_beat - monotonic()):
                        await stream.woken.wait()
                except TimeoutError:
                    next_beat = monotonic() + SECONDS_BETWEEN_BEATS
                    yield event("beat")
        finally:
            self._open.remove(stream)
            self.wake()
