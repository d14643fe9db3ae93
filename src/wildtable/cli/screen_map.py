"""The map as text: ground, creatures, and thin walls in the gaps between squares."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.grid.board import GROUND_NAMES, SYMBOLS
from wildtable.grid.squares import column_name
from wildtable.grid.walls import DOOR, WALL, WINDOW

BOLD, DIM, RED = "1", "2", "31"
GROUND_STYLES = {".": DIM, ",": "32", "^": RED, "~": "34", "-": "33", "=": "33"}
MARGIN = 4  # for the rows' numbers
MOST_ROWS = 30

OPEN = "open door"
MARKS = {OPEN: "''", WINDOW: ':"', DOOR: "++", WALL: "|_"}  # upright and level; a later one hides an earlier one
GROUNDS = dict(zip(SYMBOLS, GROUND_NAMES, strict=True))
LEGENDS = {WALL: "| _ thin wall", WINDOW: ': " window'}

Paint = Callable[[str, str], str]
Gaps = dict[tuple[int, int], str]  # what lies to the right of a square, or else below it


class View(NamedTuple):
    """The part of the map that is shown."""

    columns: range
    rows: range


def tokens_of(creatures: list[Creature]) -> dict[int, str]:
    """Each creature's initial or, where several share one, that and its number or next letter."""
    letters = {c.id: [x for x in c.name if x.isascii() and x.isalpha()] or ["X"] for c in creatures}
    initials = {id_: known[0].upper() for id_, known in letters.items()}
    longer = {
        c.id: initials[c.id] + (c.name[len(c.name.rstrip("0123456789")) :][-3:] or "".join(letters[c.id][1:2]).lower())
        for c in creatures
    }
    sharing, clashing, seen = Counter(initials.values()), Counter(longer.values()), Counter[str]()
    muddled = {initials[id_] for id_, token in longer.items() if clashing[token] > 1}
    tokens = {}
    for id_, initial in initials.items():
        seen[initial] += 1
        numbered = f"{initial}{seen[initial]}"
        tokens[id_] = initial if sharing[initial] == 1 else numbered if initial in muddled else longer[id_]
    return tokens


def draw(game: Game, tokens: dict[int, tuple[str, str]], centre: int, room: int, paint: Paint) -> list[str]:
    """As much of the map around `centre` as fits in `room` characters. `tokens` are texts and styles, by square."""
    board = game.board
    size = max([len(column_name(board.width - 1)), *[len(text) for text, _ in tokens.values()]])
    view = View(
        _around(centre % board.width, max(1, (room - MARGIN - 1) // (size + 1)), board.width),
        _around(centre // board.width, MOST_ROWS, board.height),
    )
    upright, level, doors = _walls(game, view)
    lines = [paint(" " * MARGIN + " ".join(column_name(x).rjust(size) for x in view.columns), DIM)]
    for y in range(view.rows.start - 1, view.rows.stop):
        if y in view.rows:
            line = paint(f"{y + 1:{MARGIN - 1}}", DIM) + MARKS.get(upright.get((view.columns.start - 1, y), ""), " ")[0]
            for x in view.columns:
                symbol = board.rows[y][x]
                text, style = tokens.get(y * board.width + x) or (symbol, GROUND_STYLES.get(symbol, ""))
                line += paint(text.rjust(size), style) + MARKS.get(upright.get((x, y), ""), " ")[0]
            lines.append(line.rstrip())
        if below := "".join(MARKS.get(level.get((x, y), ""), " ")[-1] * (size + 1) for x in view.columns).rstrip():
            lines.append(" " * MARGIN + below)

    symbols = {board.rows[y][x] for y in view.rows for x in view.columns} - {"."}
    kinds = {*upright.values(), *level.values()}
    legend = [f"{symbol} {name.removeprefix('a ')}" for symbol, name in GROUNDS.items() if symbol in symbols]
    legend += [text for kind, text in LEGENDS.items() if kind in kinds] + doors
    if len(view.columns) * len(view.rows) < board.size:
        legend.append(f"The map runs to {board.name(board.size - 1)}; `look SQUARE` shows another part.")
    return lines + [paint(" " * MARGIN + line, DIM) for line in flowed(legend, room - MARGIN)]


def flowed(items: list[str], room: int, gap: str = "   ") -> list[str]:
    """Items side by side in lines that fit, none of them broken."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1] + gap + item) < room:
            lines[-1] += gap + item
        else:
            lines.append(item)
    return lines


def _around(middle: int, most: int, size: int) -> range:
    start = max(0, min(middle - most // 2, size - most))
    return range(start, min(size, start + most))


def _walls(game: Game, view: View) -> tuple[Gaps, Gaps, list[str]]:
    """The upright and level gaps that thin walls fill, and a legend for each door among them."""
    upright: Gaps = {}
    level: Gaps = {}
    doors, opened, rank = [], set(game.open_doors), list(MARKS).index
    numbers = {index: number for number, index in enumerate(game.setup.doors, 1)}
    for index, wall in enumerate(game.setup.data["wall"]):
        kind = OPEN if index in opened else wall["kind"]
        crossed = []
        for (x1, y1), (x2, y2) in pairwise(wall["points"]):
            crossed += [(upright, x, y) for x, y in _crossings(x1, y1, x2, y2, view.columns, view.rows)]
            crossed += [(level, x, y) for y, x in _crossings(y1, x1, y2, x2, view.rows, view.columns)]
        for gaps, x, y in crossed:
            gaps[x, y] = max(kind, gaps.get((x, y), kind), key=rank)
        if crossed and index in numbers:
            _, x, y = crossed[len(crossed) // 2]
            doors.append(f"{MARKS[kind][0]} {kind} {numbers[index]} by {column_name(max(x, 0))}{max(y, 0) + 1}")
    return upright, level, doors


def _crossings(x1: float, y1: float, x2: float, y2: float, columns: range, rows: range) -> Iterator[tuple[int, int]]:
    """The squares whose step to the right a segment touches. With the axes swapped, those whose step down it does."""
    if y1 != y2:
        for y in range(max(rows.start, ceil(min(y1, y2) - 0.5)), min(rows.stop, floor(max(y1, y2) - 0.5) + 1)):
            x = x1 + (x2 - x1) * (y + 0.5 - y1) / (y2 - y1) - 0.5
            yield from (
                (left, y) for left in range(ceil(x) - 1, floor(x) + 1) if columns.start - 1 <= left < columns.stop
            )
