"""The map as text: ground, creatures, and thin walls in the gaps between squares."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.grid.ground import GROUND_NAMES, SYMBOLS
from wildtable.grid.squares import column_name
from wildtable.grid.wall_gaps import Gap, gaps_along
from wildtable.grid.walls import DOOR, WALL, WINDOW

BOLD, DIM, RED = "1", "2", "31"
GROUND_STYLES = {".": DIM, ",": "32", "^": RED, "~": "34", "-": "33", "=": "33"}
MARGIN = 4  # for the rows' numbers
MOST_ROWS = 30

OPEN = "open door"
# The vertical and horizontal symbols of each kind. Where two kinds share a gap, the later one is drawn.
WALL_SYMBOLS = {OPEN: "''", WINDOW: ':"', DOOR: "++", WALL: "|_"}
GROUNDS = dict(zip(SYMBOLS, GROUND_NAMES, strict=True))
LEGENDS = {WALL: "| _ thin wall", WINDOW: ': " window'}

Paint = Callable[[str, str], str]


class Viewport(NamedTuple):
    """The part of the map that is shown."""

    columns: range
    rows: range


def map_tokens(creatures: list[Creature]) -> dict[int, str]:
    """Return each creature's token, by id: its initial, with its number or next letter if the initial is shared."""
    letters = {c.id: [x for x in c.name if x.isascii() and x.isalpha()] or ["X"] for c in creatures}
    initials = {id_: known[0].upper() for id_, known in letters.items()}
    longer = {
        c.id: initials[c.id] + (c.name[len(c.name.rstrip("0123456789")) :][-3:] or "".join(letters[c.id][1:2]).lower())
        for c in creatures
    }
    sharing, clashing, seen = Counter(initials.values()), Counter(longer.values()), Counter[str]()
    ambiguous = {initials[id_] for id_, token in longer.items() if clashing[token] > 1}
    tokens = {}
    for id_, initial in initials.items():
        seen[initial] += 1
        numbered = f"{initial}{seen[initial]}"
        tokens[id_] = initial if sharing[initial] == 1 else numbered if initial in ambiguous else longer[id_]
    return tokens


def draw(game: Game, tokens: dict[int, tuple[str, str]], centre: int, line_width: int, paint: Paint) -> list[str]:
    """Return the lines of as much of the map around `centre` as fits. `tokens` has a text and a style by square."""
    board = game.board
    size = max([len(column_name(board.width - 1)), *[len(text) for text, _ in tokens.values()]])
    centre_x, centre_y = board.position(centre)
    view = Viewport(
        _around(centre_x, max(1, (line_width - MARGIN - 1) // (size + 1)), board.width),
        _around(centre_y, MOST_ROWS, board.height),
    )
    walls, doors = _walls(game, view)
    lines = [paint(" " * MARGIN + " ".join(column_name(x).rjust(size) for x in view.columns), DIM)]
    for y in range(view.rows.start - 1, view.rows.stop):
        if y in view.rows:
            line = paint(f"{y + 1:{MARGIN - 1}}", DIM) + _wall_symbol(walls, Gap(True, view.columns.start - 1, y))
            for x in view.columns:
                symbol = board.rows[y][x]
                text, style = tokens.get(board.square_at(x, y)) or (symbol, GROUND_STYLES.get(symbol, ""))
                line += paint(text.rjust(size), style) + _wall_symbol(walls, Gap(True, x, y))
            lines.append(line.rstrip())
        if below := "".join(_wall_symbol(walls, Gap(False, x, y)) * (size + 1) for x in view.columns).rstrip():
            lines.append(" " * MARGIN + below)

    symbols = {board.rows[y][x] for y in view.rows for x in view.columns} - {"."}
    kinds = set(walls.values())
    legend = [f"{symbol} {name.removeprefix('a ')}" for symbol, name in GROUNDS.items() if symbol in symbols]
    legend += [text for kind, text in LEGENDS.items() if kind in kinds] + doors
    if len(view.columns) * len(view.rows) < board.size:
        legend.append(f"The map runs to {board.name(board.size - 1)}; `look SQUARE` shows another part.")
    return lines + [paint(" " * MARGIN + line, DIM) for line in wrap_items(legend, line_width - MARGIN)]


def wrap_items(items: list[str], line_width: int, gap: str = "   ") -> list[str]:
    """Lay items side by side in lines that fit, without breaking any item."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1] + gap + item) < line_width:
            lines[-1] += gap + item
        else:
            lines.append(item)
    return lines


def _around(middle: int, most: int, size: int) -> range:
    start = max(0, min(middle - most // 2, size - most))
    return range(start, min(size, start + most))


def _walls(game: Game, view: Viewport) -> tuple[dict[Gap, str], list[str]]:
    """Return the kind of thin wall that fills each gap in view, and a legend for each door among them."""
    walls: dict[Gap, str] = {}
    doors, opened, rank = [], set(game.open_doors), list(WALL_SYMBOLS).index
    numbers = {index: number for number, index in enumerate(game.setup.layout.doors, 1)}
    for index, wall in enumerate(game.setup.data["wall"]):
        kind = OPEN if index in opened else wall["kind"]
        gaps = gaps_along(wall["points"], view.columns, view.rows)
        for gap in gaps:
            walls[gap] = max(kind, walls.get(gap, kind), key=rank)
        if gaps and index in numbers:
            middle = gaps[len(gaps) // 2]
            square = game.board.name(game.board.square_at(max(middle.x, 0), max(middle.y, 0)))
            doors.append(f"{WALL_SYMBOLS[kind][0]} {kind} {numbers[index]} by {square}")
    return walls, doors


def _wall_symbol(walls: dict[Gap, str], gap: Gap) -> str:
    if gap not in walls:
        return " "
    return WALL_SYMBOLS[walls[gap]][0 if gap.vertical else 1]
