"""A map that builds on an earlier version of itself, against the same map made from nothing."""

from random import Random

import pytest
from msgspec import json

from wildtable.grid import thin_walls, wall_index
from wildtable.grid.field_of_view import ShadowMask, field_of_view
from wildtable.grid.layout import MapLayout
from wildtable.grid.shadow_edges import shadow_edges
from wildtable.grid.square_set import SquareSet
from wildtable.grid.wall_pieces import wall_pieces
from wildtable.grid.walls import UNIT
from wildtable.grid.warming import warm
from wildtable.store.scene import build_scene
from wildtable.table.revision import revised


def some_wall(random, side, longest=3):
    x, y = (random.randrange(-2, 4 * side + 3) / 4 for _ in "xy")
    ends = [[x + random.randint(-4 * longest, 4 * longest) / 4, y + random.uniform(-longest, longest)] for _ in "ab"]
    kind = random.choice(["wall", "wall", "door", "window"])
    return {"points": [[x, y], *ends[: random.randint(1, 2)]], "kind": kind, "open": False}


def some_rows(random, width, height, solid):
    return ["".join(random.choices(".#", [1 - solid, solid], k=width)) for _ in range(height)]


def answers(layout, doors, explored):
    board, pieces = layout.board(doors, ()), wall_pieces(layout)
    steps = [(board.steps(square), board.line(square, 27).clear) for square in range(board.size)]
    return steps, field_of_view(board, 27), pieces.walls_beside(explored), pieces.doors_beside(explored)


@pytest.mark.parametrize("seed", range(6))
def test_an_edited_map_answers_as_a_new_one_does(seed):
    random = Random(seed)
    layout = MapLayout(some_rows(random, 8, 8, 0.1), [some_wall(random, 8) for _ in range(8)], False)
    for _ in range(15):
        rows, walls = layout.rows, layout.walls
        walls = random.choice([walls, walls[1:], [*walls, some_wall(random, 8)], [*walls, *walls[-1:]], walls[::-1]])
        walls = random.choice([walls, walls, json.decode(json.encode(walls))])
        rows = random.choice([rows, rows, some_rows(random, len(rows[0]), 8, 0.1), some_rows(random, 7, 8, 0.1)])
        layout = MapLayout(rows, walls, False, layout)
        for _ in range(random.randrange(3)):
            doors = tuple(door for door in layout.doors if random.random() < 0.5)
            explored = SquareSet.of(random.sample(range(56), random.randrange(30)))
            assert answers(layout, doors, explored) == answers(MapLayout(rows, walls, False), doors, explored)


def test_an_edit_or_a_door_works_on_only_the_walls_that_it_changes(monkeypatch):
    random = Random(1)
    walls = [some_wall(random, 20) for _ in range(200)]
    game = build_scene({"system": "animalia", "map": "\n".join(["." * 20] * 20), "wall": walls})
    warm(game.setup.layout, ())
    placed, indexed, segments_of, by_square = [], [], thin_walls.segments_of, wall_index.by_square
    if thin_walls.__file__.endswith(".py"):  # compiled code can't be watched, but it still shares its objects
        monkeypatch.setattr(thin_walls, "segments_of", lambda wall: placed.append(wall) or segments_of(wall))
        monkeypatch.setattr(wall_index, "by_square", lambda some, *size: indexed.extend(some) or by_square(some, *size))
    painted = revised(game, {"map": ["#" + "." * 19] + ["." * 20] * 19})
    drawn = revised(painted, {"wall": [*painted.setup.data["wall"], {"points": [[1, 1], [2, 1]]}]})
    warm(drawn.setup.layout, (drawn.setup.doors[0],))
    assert drawn.setup.layout.thin_walls.placed()[:-1] == game.setup.layout.thin_walls.placed()
    assert len(placed) <= 1 and len(indexed) <= 30  # the wall, the door, and the joints around them


def every_edge(board):
    thin = {wall for there in board.wall_index().at.values() for wall in there if wall.opaque}
    edges = [(wall.x1 / UNIT, wall.y1 / UNIT, wall.x2 / UNIT, wall.y2 / UNIT) for wall in thin]
    for upright, rows in enumerate([board.rows, list(zip(*board.rows, strict=True))]):
        for line in range(1, len(rows)):
            meets = [(a == "#") != (b == "#") for a, b in zip(rows[line - 1], rows[line], strict=True)] + [False]
            for start in [at for at, here in enumerate(meets) if here and not meets[at - 1]]:
                end = meets.index(False, start)
                edges.append((line, start, line, end) if upright else (start, line, end, line))
    return edges


@pytest.mark.parametrize(("walls", "solid"), [(0, 0.03), (0, 0.2), (150, 0), (700, 0), (200, 0.02)])
def test_the_view_is_the_same_as_if_every_shadow_were_drawn(walls, solid):
    random = Random(walls)
    layout = MapLayout(some_rows(random, 61, 54, solid), [some_wall(random, 54, 1) for _ in range(walls)], False)
    board = layout.board((), ())
    edges = every_edge(board)
    for square in [0, board.size - 1, *random.sample(range(board.size), 8)]:
        light = ShadowMask(shadow_edges(board), square)
        light.cast_shadows(edges)
        assert field_of_view(board, square) == light.squares_seen() | SquareSet.of([square])


def test_the_doors_within_reach_are_those_that_measuring_every_door_finds():
    random = Random(1)
    layout = MapLayout(["." * 9] * 9, [some_wall(random, 9) for _ in range(80)], False)
    for square in range(81):
        centre = layout.board((), ()).centre(square)
        gaps = sorted((layout.distance_to_door(door, centre), door) for door in layout.doors)
        assert layout.doors_within(centre, 1.2) == [door for gap, door in gaps if gap <= 1.2]
