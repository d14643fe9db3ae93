"""Moves against a search of every way there is."""

from hypothesis import assume, given
from hypothesis import strategies as st

from wildtable.core.commands import read_command
from wildtable.core.moving import Movement
from wildtable.grid.ground import DANGEROUS, FLOOR
from wildtable.store.scene import build_scene

STICK = {"name": "Stick", "damage": "1", "attacks": [{"name": "hit", "type": "hot", "skill": "arm", "level": 1}]}


def best_ways(game, mover):
    """For each square, the least (feet, dangerous, foes provoked) of all the ways within the mover's speed."""
    board, foes, best = game.board, game.foes(mover), {}

    def walk(at, feet, diagonals, dangerous, provoked):
        best[at] = min(best.get(at, (999,)), (feet, dangerous, len(provoked)))
        for to in board.steps(at):
            diagonal = to % board.width != at % board.width and to // board.width != at // board.width
            step = (10 if diagonal and diagonals % 2 and board.alternating else 5) * (1 + (board.ground[to] != FLOOR))
            left = {foe.id for foe in foes if board.adjacent(foe.at, at) and board.distance(foe.at, to) > 5}
            onto = board.ground[to] == DANGEROUS != board.ground[at]
            if feet + step <= mover.sheet.speed and all(foe.at != to for foe in foes):
                walk(to, feet + step, diagonals + diagonal, dangerous or onto, provoked | left)

    walk(mover.at, 0, 0, False, frozenset())
    return {square: way for square, way in best.items() if not game.occupant(square)}


@given(
    st.lists(st.text(".....,^#", min_size=5, max_size=5), min_size=5, max_size=5),
    st.lists(st.integers(0, 24), min_size=4, max_size=4, unique=True),
    st.sampled_from(["equal", "alternating"]),
)
def test_a_move_takes_the_cheapest_then_the_safest_way(rows, places, diagonals):
    assume(all("".join(rows)[place] != "#" for place in places))
    creatures = [
        {"name": f"C{i}x", "side": "foes" if i else "allies", "at": f"{'ABCDE'[at % 5]}{at // 5 + 1}"}
        | {"speed": 20, "weapons": ["Stick"]}
        for i, at in enumerate(places)
    ]
    scene = {"map": "\n".join(rows), "house_rules": {"diagonals": diagonals}, "weapon": [STICK], "creature": creatures}
    game = build_scene({"system": "animalia", **scene})
    for creature in game.creatures:
        creature.ap = 4
    expected = best_ways(game, game.creatures[0])

    assert set(Movement(game, game.creatures[0]).reach()) == set(expected)
    for square in range(25):
        move = read_command(game, f"C0x move {game.board.name(square)}").action
        plan = None if move.refusal(game) else move.plan(game)
        found = plan and (plan.route.feet, plan.route.dangerous, len(plan.provoked))
        assert found == expected.get(square)
