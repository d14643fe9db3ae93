"""How often a seat may call, so that one runaway page can't stall everybody's table."""

from time import monotonic

BURST = 200
PER_SECOND = 30


class RateLimit:
    """A bucket of requests for each seat, which refills steadily."""

    def __init__(self, burst: float = BURST, per_second: float = PER_SECOND) -> None:
        self.burst = burst
        self.per_second = per_second
        self._buckets: dict[str, tuple[float, float]] = {}

    def take(self, seat: str) -> bool:
        """Count one request against a seat, and return whether it is allowed."""
        now = monotonic()
        left, then = self._buckets.get(seat, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.per_second)
        self._buckets[seat] = (left - 1 if left >= 1 else left, now)
        return left >= 1
