"""What each tactic does in a telling position, and that the better ones win."""

import sys
from itertools import accumulate
from pathlib import Path

import pytest

from wildtable import Table
from wildtable.core import catalog
from wildtable.core.hints import Hints
from wildtable.lab.advice import next_command, suggest_turn
from wildtable.lab.job import Job, seeds
from wildtable.lab.simulation import batches, replay, simulate
from wildtable.store.scene import build_scene

GEAR = """
[[weapon]]
name = "Club"
damage = "1d6"
attacks = [{ name = "swing", type = "bludgeoning", skill = "arm", level = 1 }]

[[weapon]]
name = "Bow"
damage = "1d6"
attacks = [{ name = "shoot", type = "piercing", skill = "arm", level = 1, range = 60 }]

[[weapon]]
name = "Dart"
damage = "1d6"
attacks = [{ name = "hurl", type = "piercing", skill = "arm", level = 1, range = 20, thrown = true }]

[[weapon]]
name = "Horn"
damage = "1d6"
attacks = [{ name = "blare", type = "sound", skill = "head", level = 1, range = 20, diameter = 10 }]

[[item]]
name = "Salve"
use = { target = "friend", heal = "5" }

[[talent]]
name = "Roar"
skill = "head"
level = 1
use = { cost = 2, target = "foes", range = 15, damage = "4d6", type = "sound" }
"""
SWORD = '[[weapon]]\nname = "Club"\ndamage = "1d8"\nskill = "clubs"\nattribute = "{}"'
SWORDS = {"animalia": GEAR, "composure": SWORD.format("body"), "prowess": SWORD.format("brawn")}


def armed(at, weapon="Club", **fields):
    return dict(at=at, weapons=[weapon], **fields)


def turn(story, name, tactic="greedy"):
    return suggest_turn(story.table.game, [story.table.game[name].id], tactic)


def now(story, name, tactic="greedy"):
    return next_command(story.table.game, [story.table.game[name].id], tactic)


class TestGreedy:
    def test_closes_in_and_attacks(self, play):
        story = play(GEAR, Pip=armed("A1"), Rat="F1").do("start allies")
        assert turn(story, "Pip")[1:] == ["Pip attack Rat", "Pip defend"]

    def test_steps_aside_for_a_clear_shot(self, play):
        story = play(GEAR, Pip=armed("A3", "Bow"), Moe="B3", Rat="D3").do("start allies")
        move, attack = turn(story, "Pip")[:2]
        assert story.do(move, attack).check

    def test_aims_an_area_at_foes_and_not_at_friends(self, play):
        story = play(GEAR, Pip=armed("A3", "Horn"), Moe="C3", Rat="D3", Bat="D4").do("start allies")
        assert set(story.odds(now(story, "Pip"))["hp_lost"]) == {"Rat", "Bat"}

    def test_fetches_what_it_threw(self, play):
        story = play(GEAR, Pip=armed("A1", "Dart"), Rat="D1").do("start allies")
        assert [command.split()[1] for command in turn(story, "Pip")] == ["attack", "move", "pickup"]

    def test_reacts(self, play):
        story = play(GEAR, Pip=armed("A1"), Rat=armed("B1")).do("start foes", "Rat attack Pip rolls 20 3")
        assert now(story, "Pip") == "Pip retaliate"
        assert now(story.do("Rat move E1"), "Pip") == "Pip opportunity"

    @pytest.mark.parametrize(("items", "deed"), [([], "Pip help Moe leg"), (["Salve"], "Pip use Salve on Moe")])
    def test_helps_the_fallen(self, play, items, deed):
        story = play(GEAR, Pip=armed("A1", leg=5, items=items), Moe="A2", Rat="B1").do("start allies", "damage Moe 20")
        assert turn(story, "Pip")[:2] == ["Pip attack Rat", deed]

    def test_keeps_its_composure(self, play):
        story = play(SWORDS["composure"], "composure", Pip="A1", Rat=armed("B1"))
        assert now(story.do("start rolls 1 20", "Rat attack Pip rolls 19 8"), "Pip") == "Pip compose"

    def test_parries_when_that_could_do(self, play):
        story = play(SWORDS["prowess"], "prowess", Pip="A1", Rat=armed("B1")).do("start rolls 1 20")
        assert now(story.do("Rat attack Pip rolls 12 10 4"), "Pip") == "Pip parry 1"
        assert now(story.do("undo", "Rat attack Pip rolls 19 2 4"), "Pip") is None


@pytest.mark.parametrize("tactic", ["greedy", "expert"])
class TestFindingTheWay:
    def wins(self, story, tactic):
        return simulate(Job.of(story.table.game, {"allies": tactic}), seeds(1, 8)).wins["allies"]

    @pytest.mark.parametrize("system", SWORDS)
    def test_through_closed_doors(self, play, system, tactic):
        doors = "".join(f'[[wall]]\nkind = "door"\npoints = [[{x}, 0], [{x}, 1]]\n' for x in (1, 4, 14))
        story = play(f'map = "{"." * 15}"\n{doors}{SWORDS[system]}', system, Pip=armed("A1"), Rat="O1")
        assert self.wins(story, tactic) == 8

    def test_round_a_long_wall(self, play, tactic):
        ground = "\n".join(["." * 40, "#" * 39 + ".", "." * 40, "." + "#" * 39, "." * 40])
        story = play(f'map = """{ground}"""\n{GEAR}', Pip=armed("A1"), Rat="C5")
        assert self.wins(story, tactic) == 8

    def test_past_a_body_in_a_passage(self, play, tactic):
        story = play(f'map = "........"\n{GEAR}', Pip=armed("A1"), Bat="D1", Rat="H1").do("give Bat stable")
        assert self.wins(story, tactic) == 8

    def test_to_a_foe_that_only_a_shot_can_reach(self, play, tactic):
        story = play(f'map = "{"." * 24}==."\n{GEAR}', Pip=armed("A1", "Bow", head=8), Rat="AA1")
        assert self.wins(story, tactic) == 8


class TestExpert:
    def test_finishes_the_wounded_where_greedy_hits_the_nearest(self, play):
        story = play(GEAR, Pip=armed("A1", "Bow"), Rat=armed("H1"), Bat=armed("H9")).do("start allies", "damage Bat 17")
        assert "Pip attack Rat" in turn(story, "Pip")
        assert next(command for command in turn(story, "Pip", "expert") if "attack" in command) == "Pip attack Bat"

    def test_joins_in_a_double_hit(self, play):
        plate = 'armor = [{ name = "Plate", level = 3, resists = ["bludgeoning"] }]'
        story = play(plate + GEAR, Pip=armed("A1"), Moe=armed("A2"), Rat=armed("B1", leg=8, armor="Plate", hp=40))
        story.do("start allies", "Moe attack Rat rolls 20 1")
        assert "Pip attack Rat double" in turn(story, "Pip", "expert")

    def test_uses_a_talent_that_beats_its_weapon(self, play):
        story = play(GEAR, Pip=armed("B2", talents=["Roar"]), Rat=armed("C2"), Bat=armed("D3")).do("start allies")
        assert now(story, "Pip", "expert") == "Pip use Roar"

    def test_two_of_them_dont_wait_for_each_other(self, play):
        story = play(GEAR, Pip=armed("A1"), Rat=armed("T20"))
        results = simulate(Job.of(story.table.game, {"allies": "expert", "foes": "expert"}), seeds(1, 10))
        assert results.draws == 0 and results.length().value < 12

    def test_shoots_from_cover(self, play):
        story = play(f'map = "....-..........."\n{GEAR}', Pip=armed("C1", "Bow", speed=5), Rat=armed("N1", "Bow"))
        story.do("start allies", "set Pip ap 3")
        assert "Pip move D1" in turn(story, "Pip", "expert")

    def test_wont_double_next_rounds_cost_for_a_poor_blow(self, play):
        story = play(GEAR, Pip=armed("A1", hp=60), Rat=armed("B1", hp=60)).do("start allies", "Pip attack Rat rolls 1")
        story.do("end", "Rat attack Pip rolls 20 1")
        assert now(story, "Pip") == "Pip retaliate"
        assert now(story, "Pip", "expert") is None


class TestAdvice:
    @pytest.mark.parametrize("tactic", ["random", "greedy", "expert"])
    def test_it_changes_nothing_and_is_legal(self, play, tactic):
        story = play(GEAR, Pip=armed("A1"), Moe=armed("A3", "Bow"), Rat=armed("E2")).do("start allies")
        before = story.table.game.dump()
        commands = suggest_turn(story.table.game, [1, 2], tactic, seed=1)
        assert story.table.game.dump() == before
        story.do(commands[0])

    def test_it_has_none_out_of_turn_or_outside_a_fight(self, play):
        story = play(GEAR, Pip=armed("A1"), Rat=armed("B1"))
        assert (turn(story, "Rat"), now(story, "Rat")) == ([], None)
        assert (turn(story.do("start allies"), "Rat"), now(story, "Rat")) == ([], None)

    def test_the_foes_can_play_themselves(self, play):
        story = play(GEAR, Pip="A1", Rat=armed("K9")).do("start foes")
        while story.state.winner is None and story.state.round < 20:
            story.do(now(story, "Rat", "expert") or "end")
        assert story.state.winner == "foes"


@pytest.mark.parametrize("system", SWORDS)
@pytest.mark.parametrize(("better", "worse", "least"), [("greedy", "random", 36), ("expert", "greedy", 25)])
def test_the_better_tactic_wins_a_mirror_match(play, system, better, worse, least):
    allies = dict(Pip=armed("B2"), Moe=armed("B4"), Fen=armed("A6"))
    story = play(SWORDS[system], system, **allies, Rat=armed("L2"), Bat=armed("L4"), Cat=armed("M6"))
    job = Job.of(story.table.game, {"allies": better, "foes": worse})
    wins_so_far = accumulate(batch.wins["allies"] for batch in batches(job, seeds(1, 40)))
    assert any(wins >= least for wins in wins_so_far)


@pytest.mark.parametrize("tactic", ["random", "greedy", "expert"])
def test_a_game_with_no_hints_gets_working_tactics(monkeypatch, tactic):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "scuffle")
    monkeypatch.setitem(catalog._books, "scuffle", __import__("scuffle").BOOK)
    monkeypatch.delitem(sys.modules, "scuffle")
    creatures = [dict(name="Tilly", side="allies", at="A1"), dict(name="Gus", side="foes", at="K7")]
    job = Job.of(build_scene({"system": "scuffle", "creature": creatures}), {"allies": tactic, "foes": "random"})
    assert simulate(job, seeds(1, 10)).wins["allies"] >= (0 if tactic == "random" else 8)
    with Table.begin(job.game(), "Scuffle") as table:
        assert all(table.do(command).ok for command in replay(job, 1))


def test_another_packages_hints_keep_what_their_class_body_says(play, monkeypatch):
    """It can fail only on the compiled build, whose code reads `last_stand` from the object."""
    story = play(SWORDS["composure"], "composure", Pip=armed("A1"), Moe=armed("A2"), Rat=armed("B1"))
    story.do("start rolls 20 10 1", "damage Pip 20")

    class Meek(Hints):
        pass

    class Defiant(Hints):
        last_stand = True

    monkeypatch.setattr("wildtable.games.composure.tactics.HINTS", Meek)
    assert now(story, "Pip") is None
    monkeypatch.setattr("wildtable.games.composure.tactics.HINTS", Defiant)
    assert now(story, "Pip") == "Pip attack Rat"
