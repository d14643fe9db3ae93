"""Server-sent events: the whole view on connecting, then each part that changes, and a heartbeat in between."""

import asyncio
from collections.abc import AsyncIterator, Callable
from time import monotonic

import msgspec

SECONDS_BETWEEN_BEATS = 10.0
MOST_PER_SEAT = 12
MOST_SIGNALS = 8  # kept for a reader who has stalled

Parts = dict[str, msgspec.Raw]


def event(name: str, data: object = None) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))


class Stream:
    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.stirred = asyncio.Event()
        self.signals: list[bytes] = []
        self.ended = False

    def end(self) -> None:
        self.ended = True
        self.stirred.set()


class Streams:
    def __init__(self) -> None:
        self._open: list[Stream] = []

    @property
    def online(self) -> set[str]:
        return {stream.seat for stream in self._open}

    def wake(self) -> None:
        for stream in self._open:
            stream.stirred.set()

    def signal(self, name: str, data: object) -> None:
        """Something passing, which a seat that comes later never learns of."""
        for stream in self._open:
            stream.signals = [*stream.signals, event(name, data)][-MOST_SIGNALS:]
        self.wake()

    def end_all(self) -> None:
        for stream in self._open:
            stream.end()

    async def follow(self, seat: str, look: Callable[[], Parts | None]) -> AsyncIterator[bytes]:
        """`look` gives the seat's view, or None once it has no right to one.

        A change that alters nothing in this view sends nothing, and doesn't shift the heartbeat either.
        """
        stream = Stream(seat)
        self._open.append(stream)
        for oldest in [each for each in self._open if each.seat == seat][:-MOST_PER_SEAT]:
            oldest.end()
        self.wake()
        sent: Parts = {}
        beat = monotonic() + SECONDS_BETWEEN_BEATS
        try:
            yield b"retry: 1000\n\n"
            while not stream.ended:
                stream.stirred.clear()
                parts = look()
                if parts is None:
                    yield event("gone")
                    return
                news = {name: part for name, part in parts.items() if sent.get(name) != part}
                signals, stream.signals, sent = stream.signals, [], parts
                if news or signals:
                    yield (event("view", news) if news else b"") + b"".join(signals)
                try:
                    async with asyncio.timeout(beat - monotonic()):
                        await stream.stirred.wait()
                except TimeoutError:
                    beat = monotonic() + SECONDS_BETWEEN_BEATS
                    yield event("beat")
        finally:
            self._open.remove(stream)
            self.wake()
