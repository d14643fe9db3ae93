"""How one plain value differs from another, in a size that is in proportion to what changed.

>>> old, new = {"rows": ["a", "b", "c"], "title": "Cave"}, {"rows": ["a", "x", "c"], "title": "Cave"}
>>> encode(difference(old, new))
b'{"keys":{"rows":{"runs":[[0,1],{"value":"x"},[2,3]]},"title":{}}}'
>>> applied(old, difference(old, new)) == new
True
"""

from typing import Any

from msgspec import UNSET, Struct
from msgspec.json import encode


class Difference(Struct, omit_defaults=True):
    """At most one field is set. With none, nothing changed."""

    value: Any = UNSET
    """The new value, when it keeps nothing of the old."""
    keys: "dict[str, Difference] | None" = None
    """Every key of the new dict, with the difference of its value."""
    runs: "list[tuple[int, int] | Difference] | None" = None
    """The new list, as slices of the old one and new items."""

    @property
    def is_whole(self) -> bool:
        return self.value is not UNSET


UNCHANGED = Difference()
_LONGEST_LIST = 1_000_000  # a damaged difference could otherwise double a list again and again


def difference(old: object, new: object) -> Difference:
    if old is new or old == new:
        return UNCHANGED
    if isinstance(old, dict) and isinstance(new, dict):
        keys = {key: difference(old[key], value) if key in old else Difference(value) for key, value in new.items()}
        if not all(each.is_whole for each in keys.values()):
            return Difference(keys=keys)
    elif isinstance(old, list) and isinstance(new, list):
        runs = _runs(old, new)
        if any(isinstance(run, tuple) for run in runs):
            return Difference(runs=runs)
    return Difference(new)


def applied(old: Any, change: Difference) -> Any:
    """Return the new value. It shares with the old one whatever didn't change."""
    if change.keys is not None:
        return {key: each.value if each.is_whole else applied(old[key], each) for key, each in change.keys.items()}
    if change.runs is not None:
        items: list[object] = []
        for run in change.runs:
            items += old[run[0] : run[1]] if isinstance(run, tuple) else [run.value]
            if len(items) > _LONGEST_LIST:
                raise IndexError("the list is too long")
        return items
    return change.value if change.is_whole else old


def _runs(old: list[object], new: list[object]) -> list[tuple[int, int] | Difference]:
    """Describe `new` by slices of `old`. Only what lies between the first and last change is looked at closely."""
    head = _common_start(old, new)
    tail = _common_start(old[head:][::-1], new[head:][::-1])
    places = {encode(old[index]): index for index in range(head, len(old) - tail)}
    runs: list[tuple[int, int] | Difference] = [(0, head)] if head else []
    for item in new[head : len(new) - tail]:
        last = runs[-1] if runs else None
        if isinstance(last, tuple) and old[last[1] : last[1] + 1] == [item]:
            runs[-1] = last[0], last[1] + 1
        else:
            place = places.get(encode(item))
            runs.append(Difference(item) if place is None else (place, place + 1))
    return [*runs, (len(old) - tail, len(old))] if tail else runs


def _common_start(old: list[object], new: list[object]) -> int:
    """Return how many items at their start two lists have in common. Slices are compared, which is much the fastest."""
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if old[low:middle] == new[low:middle] else (low, middle - 1)
    return low
