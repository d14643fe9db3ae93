"""Action odds against playing out every face of every die."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from wildtable.core.chance import Chance
from wildtable.core.commands import read_command
from wildtable.core.play import perform
from wildtable.lab.odds import death_chance, odds

SCENE = """
map = '''
...-.^
......
=.....
......
'''
weapon = [
  { name = "Dart", damage = "1d4+1", attacks = [
    { name = "flick", type = "hot", skill = "arm", level = 1, range = 30 }] },
  { name = "Pot", damage = "1d3", attacks = [
    { name = "boil", type = "hot", skill = "arm", level = 2, diameter = 10 }] },
]
"""


class OutOfFaces(Exception):
    pass


class Scripted(Chance):
    def __init__(self, faces):
        super().__init__()
        self.faces = list(faces)

    def draw(self, sides):
        if not self.faces:
            raise OutOfFaces(sides)
        return self.faces.pop(0)


def by_faces(game, action):
    start, success, lost = game.snapshot(), Fraction(0), defaultdict(Counter)
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        game.chance = Scripted(faces)
        try:
            perform(game, action)
        except OutOfFaces as wanted:
            sides = wanted.args[0]
            waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        else:
            success += chance * bool(action.succeeded(game))
            for was, now in zip(start.creatures, game.creatures, strict=True):
                lost[was.name][max(0, was.hp - now.hp)] += chance
        game.restore(start)
    return success, {name: dict(losses) for name, losses in lost.items() if set(losses) != {0}}


@pytest.fixture
def story(play):
    pip, moe = dict(at="A1", weapons=["Dart"]), dict(at="D3", weapons=["Pot"])
    rat, bat = dict(at="E1", hp=4, weak_to=["hot"]), dict(at="A4", resists=["hot"])
    return play(SCENE, Pip=pip, Moe=moe, Rat=rat, Bat=bat, Eel="E3", Elk="F4").do("start allies")


@pytest.mark.parametrize(
    ("before", "command"),
    [
        ([], "Pip check arm leg dt 15 advantage bonus 2"),
        ([], "Pip check arm vs Rat leg"),
        ([], "Pip attack Rat"),
        (["temp Bat 3"], "Pip attack Bat advantage"),
        ([], "Moe attack F3"),
        ([], "area F3 10 1d2 hot save leg dt 12"),
        ([], "Moe move F1"),
        (["place Rat F1", "damage Pip 20"], "end"),
        ([], "Pip fall 40"),
        (["give Pip filled", "Pip attack Moe advantage rolls 1 2"], "Pip reroll"),
        (["give Pip filled", "Pip attack Moe rolls 12 1"], "Pip reroll"),
        (["finish", "damage Pip 20"], "wait 12 seconds"),
    ],
)
def test_odds_equal_a_face_by_face_count(story, before, command):
    game = story.do(*before).table.game
    action, unchanged = read_command(game, command).action, game.dump()
    assert not action.refusal(game)
    found = odds(game, action)
    assert game.dump() == unchanged
    success, lost = by_faces(game, action)
    assert found.hp_lost == lost
    assert found.success == success or command == "end" or (found.success is None and not success)


def test_the_report_has_reduced_fractions_and_says_what_it_assumes(story):
    report = story.odds("Pip attack Rat")
    assert report["success"] == "16/25"
    assert report["hp_lost"] == {"Rat": {"0": "9/25", "3": "8/75", "4": "8/15"}}
    assert (report["felled"], report["assumes"]) == ({"Rat": "8/15"}, "no reactions")
    assert "success" not in story.odds("Moe attack F3")
    assert story.odds("Pip check arm dt 30")["success"] == "0"


def test_peril_is_the_chance_of_failing_the_next_check_against_dying(story):
    game = story.do("damage Rat 9").table.game
    assert (death_chance(game, game["Rat"]), death_chance(game, game["Pip"])) == (Fraction(6, 20), 0)


def test_too_many_ways_are_refused_and_change_nothing(play):
    story = play('map = "~"', Pip=dict(at="A1", head=8)).do("Pip dive")
    assert "limit for exact odds" in story.refuses("odds wait 1 days")
