from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wildtable.cli.screen import Screen
from wildtable.cli.screen_map import Viewport, _walls, map_tokens
from wildtable.cli.screen_text import completions, odds_in_words
from wildtable.grid.wall_gaps import Gap
from wildtable.store.scene import build_scene

ROOM = """
map = "....\\n....\\n...."
wall = [
  { points = [[0, 1], [2, 1]] },
  { points = [[2, 0], [2, 1]], kind = "door" },
  { points = [[3, 1], [3, 3]], kind = "window" },
]
"""


@pytest.fixture
def shown(capsys, monkeypatch):
    """What the last of some commands prints, in a window of 80 columns."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(story, *commands):
        Screen(story.table).play(commands)
        return capsys.readouterr().out.rpartition(f"> {commands[-1]}\n")[2]

    return run


def test_thin_walls_doors_and_windows_are_drawn_between_squares(play, shown):
    story = play(ROOM, Pip="B1")
    closed = shown(story, "look")
    assert "    A B C D\n  1 . P+. .\n    ____\n  2 . . .:.\n  3 . . .:.\n" in closed
    assert "+ door 1 by B1" in closed
    assert "  1 . P'. .\n" in shown(story, "Pip open")


@given(st.lists(st.tuples(*[st.integers(-2, 18).map(lambda quarters: quarters / 4)] * 2), min_size=2, max_size=2))
def test_a_wall_is_drawn_only_across_steps_that_it_stops(points):
    game = build_scene({"system": "animalia", "map": "....\n" * 4, "wall": [{"points": points}]})
    walls, _ = _walls(game, Viewport(range(4), range(4)))
    (x1, y1), (x2, y2) = points
    for along, across in product(range(4), range(3)):
        right, down = along * 4 + across, across * 4 + along
        assert (Gap(True, across, along) in walls) == (y1 != y2 and right + 1 not in game.board.steps(right))
        assert (Gap(False, along, across) in walls) == (x1 != x2 and down + 4 not in game.board.steps(down))


def test_a_large_map_shows_what_fits_around_the_last_move(play, shown):
    story = play('map = """' + ("." * 100 + "\n") * 100 + '"""', Pip="A1")
    lines = shown(story, "place Pip CV100").splitlines()
    assert max(map(len, lines)) <= 80 and len(lines) < 40
    assert any(line.startswith("100") and line.endswith("P") for line in lines)
    assert " 50 " in shown(story, "look B50") and "CV " not in shown(story, "look B50")


def test_after_a_command_only_what_changed_is_shown(play, shown):
    out = shown(play(Pip="A1", Rat="B1"), "damage Rat 3")
    assert "17/20 HP" in out
    assert "Pip" not in out and "A B" not in out


def test_the_roster_says_what_is_left_of_a_turn(play, shown):
    story = play(system="prowess", Pip="A1", Rat="C1").do("start rolls 20 1")
    assert "move + attack" in shown(story, "look")
    assert shown(story, "Pip move A2").rstrip().endswith("  attack")


def test_each_creature_has_a_token_of_its_own(play):
    names = ["Pip", "Wren", "Wart", "Rat", "Rat 2", "Sable", "Sam", "猫"]
    story = play(**{name: f"A{row}" for row, name in enumerate(names, 1)})
    assert list(map_tokens(story.table.game.creatures).values()) == ["P", "Wr", "Wa", "Ra", "R2", "S1", "S2", "X"]


def test_odds_are_percentages_and_only_certainty_is_100(play):
    odds = play(Rat=dict(at="A1", hp=4, dies_at_zero=True)).odds("damage Rat 1d4")
    assert (
        odds_in_words(odds)[0]
        == "Rat: 100% to be hurt, 25% to drop to 0, 25% to die; takes 2.5 damage on average, loses 4 HP at most"
    )
    nearly_sure = play(Rat="A1").odds("Rat check arm") | {"success": "99999/100000"}
    assert odds_in_words(nearly_sure) == ["99.9% to pass"]


def test_odds_say_who_will_die_and_count_damage_past_the_last_hp(play):
    story = play(Pip="A1", Rat=dict(at="B1", hp=1)).do("give Pip bleeding_out")
    assert odds_in_words(story.odds("rest"))[0] == "Pip will die"
    assert "takes 5.5 damage on average, loses 1 HP at most" in odds_in_words(story.odds("damage Rat 1d6+2"))[0]


@pytest.mark.parametrize("system", ["animalia", "composure", "prowess"])
def test_help_fits_a_screen_and_names_every_verb(play, shown, system):
    story = play('modules = ["gravity", "anatomy"]', system, Pip="A1")
    out, setup = shown(story, "help"), story.table.game.setup
    assert len(out.splitlines()) <= 26
    assert {*setup.creature_verbs, *setup.designer_verbs} <= set(out.split())
    assert "NAME move SQUARE" in shown(story, "help all")
    assert "Can now" in shown(story, "look pip")


def test_an_empty_scene_and_wrong_looks_are_answered(play, shown):
    assert "NAME attack TARGET" in shown(play(), "help")
    assert "off the map" in shown(play(), "look Z99")
    assert "Did you mean Pip?" in shown(play(Pip="A1"), "look Pipp")


def test_tab_completes_verbs_and_quoted_names(play):
    game = play(**{"Old Cob": "A1"}).table.game
    assert (completions(game, "ol"), completions(game, "ATT")) == (['"Old Cob" '], ["attack "])
