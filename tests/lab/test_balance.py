import tomllib

import pytest

from wildtable import Table
from wildtable.core import catalog
from wildtable.lab.balance import Search, Target
from wildtable.lab.balance.foes import VariableFoes
from wildtable.lab.job import Job, seeds
from wildtable.lab.simulation import simulate
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene, read_scene

DEN = """
system = "animalia"
map = "....\\n....\\n...."
weapon = [{ name = "Stick", damage = "1d6", attacks = [{ name = "hit", type = "piercing", skill = "arm", level = 2 }] }]
creature = [
  { name = "Pip", side = "allies", at = "A2", hp = 24, arm = 5, weapons = ["Stick"], dies_at_zero = true },
  { name = "Rat", side = "foes", at = "C1", hp = 6, weapons = ["Stick"], dies_at_zero = true },
  { name = "Big Rat", side = "foes", at = "C2", hp = 12, weapons = ["Stick"], dies_at_zero = true },
]
"""


def den(*changes):
    text = DEN
    for old, new in changes:
        text = text.replace(old, new)
    return build_scene(tomllib.loads(text))


def searched(game, target, **options):
    search = Search(Job.of(game), target, seed=1, **{"fights": 200} | options)
    for _ in search.run():
        pass
    return search


def test_the_answer_holds_on_other_seeds_and_a_harder_fight_does_not():
    game, target = den(), Target(0.7, 0.3)
    answer = searched(game, target, by="strength").answer
    assert answer.met and answer.trial.results.fights == 200 and answer.trial.change.foes == 2
    assert not target.likely_met(answer.harder.results, 200)
    assert 0 < answer.harder.change.percent - answer.trial.change.percent <= 25
    answer.trial.change.apply(game)
    assert 0.7 < simulate(Job.of(game), seeds(99, 400)).win("allies").value < 0.93


def test_the_check_shares_no_seed_with_the_search(monkeypatch):
    played, play = {False: set(), True: set()}, Search._play

    def noting(self, change, job, chosen, results, checking):
        played[checking] |= set(chosen)
        return play(self, change, job, chosen, results, checking)

    monkeypatch.setattr(Search, "_play", noting)
    searched(den(), Target(0.5, 0.5), fights=60)
    assert played[True] and played[False] and not played[True] & played[False]


def test_a_strong_party_gets_more_foes_and_only_as_many_as_have_room():
    answer = searched(den(("hp = 24", "hp = 5000")), Target(0.5, 0.5), by="number", fights=10).answer
    assert answer.met and answer.harder is None
    assert answer.trial.change.foes == 11
    assert set(answer.trial.change.commands) == {"add Rat at C1"}  # never the leader


def test_it_says_when_nothing_meets_the_target():
    answer = searched(den(("hp = 24, arm = 5", "hp = 1, arm = 1")), Target(), fights=60).answer
    assert not answer.met
    assert (answer.trial.change.foes, answer.trial.change.percent) == (1, 10)


def test_the_weakest_leave_first_and_named_foes_alone_vary():
    job = Job.of(den())
    assert VariableFoes(job).changed(1, 50)[0].commands == ("dismiss Rat", 'set "Big Rat" max_hp 6')
    assert VariableFoes(job, ["big rat"]).changed(0, 100)[0].commands == ('dismiss "Big Rat"',)


def test_in_mid_fight_wounds_keep_their_share_and_the_table_takes_the_commands():
    with Table.begin(den(), "Den") as table:
        assert table.do("start").ok and table.do('damage "Big Rat" 3').ok
        change, job = VariableFoes(Job.of(table.game)).changed(3, 200)
        assert all(table.do(command).ok for command in change.commands)
        assert Job.of(table.game).state["creatures"] == job.state["creatures"]
        assert sorted(table.game.order) == sorted(job.game().order)
        assert [(foe.hp, foe.sheet.max_hp) for foe in table.game.creatures[1:]] == [(12, 12), (18, 24), (12, 12)]


@pytest.mark.parametrize("name", ["at", "side", "hidden", "7", "undo", "Rat's ghost", "=SUM(A1)"])
def test_a_foe_may_have_any_name(name):
    job = Job.of(den(('"Rat"', f'"{name}"')))
    assert [creature.sheet.max_hp for creature in VariableFoes(job).changed(3, 150)[1].game().creatures] == [
        24,
        9,
        18,
        9,
    ]
    assert len(VariableFoes(job).changed(1, 100)[1].game().creatures) == 2


@pytest.mark.parametrize("game", ["animalia", "composure", "prowess"])
def test_every_game_takes_more_and_tougher_foes(game):
    scene = read_scene(next(path for path in catalog.book(game).files("scenes") if path.stem == "sample"))
    variable_foes = VariableFoes(Job.of(scene))
    _, job = variable_foes.changed(len(variable_foes.names) + 2, 200)
    leader = job.game()[variable_foes.names[0]]
    assert leader.hp == leader.sheet.max_hp == 2 * scene[leader.name].hp
    assert len(simulate(job, seeds(1, 1)).creatures) == len(scene.creatures) + 2


@pytest.mark.parametrize(
    ("target", "options", "words"),
    [
        (Target(1, 0.1), {}, "certainty"),
        (Target(0.99, 0.1), dict(fights=100), "too few"),
        (Target(), dict(by="numbre"), "Did you mean number?"),
        (Target(), dict(foes=["Pip"]), "Pip is not a foe"),
        (Target(), dict(fights=10**9), "100,000"),
    ],
)
def test_a_bad_request_is_refused_at_once(target, options, words):
    with pytest.raises(Refusal, match=words):
        Search(Job.of(den()), target, **options)
