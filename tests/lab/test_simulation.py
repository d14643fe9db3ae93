"""Simulated fights: against exact answers, against the table, and on any executor."""

import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache
from math import comb

import pytest

from wildtable import Table
from wildtable.core import catalog
from wildtable.lab.fight_runner import STALLED_ROUNDS
from wildtable.lab.job import MOST_FIGHTS, Job, seeds
from wildtable.lab.results import Results, mean, rate
from wildtable.lab.simulation import batches, processes, replay, run_fights, simulate
from wildtable.refusal import Refusal
from wildtable.store.files import read_toml
from wildtable.store.scene import build_scene

GAMES = ["animalia", "composure", "prowess"]
# One blow takes a whole turn, and leaves nothing to react with.
HAMMER = """
[house_rules]
ready_at_start = false

[[weapon]]
name = "Hammer"
damage = "1d4"
attacks = [{ name = "slam", type = "bludgeoning", skill = "arm", level = 0, cost = 4 }]
"""
PIP_HITS, RAT_HITS = Fraction(17, 20), Fraction(15, 20)  # Arm 3 and Arm 1, against defense 7


def sample(system, **changes):
    path = next(path for path in catalog.book(system).files("scenes") if path.stem == "sample")
    return build_scene(read_toml(path) | changes)


@pytest.fixture
def duel(play):
    common = dict(weapons=["Hammer"], dies_at_zero=True)
    return play(HAMMER, Pip=dict(at="A1", arm=3, hp=4, **common), Rat=dict(at="B1", arm=1, hp=4, **common))


@cache
def exact(pip, rat):
    """With Pip to strike and then with the Rat to: Pip's chance of winning, and the blows still to come."""
    if pip <= 0 or rat <= 0:
        return (Fraction(pip > 0),) * 2, (0, 0)
    answers = []
    for part, per_blow in ((0, 0), (1, 1)):
        pip_lands = per_blow + PIP_HITS * sum(exact(pip, rat - damage)[part][1] for damage in range(1, 5)) / 4
        rat_lands = per_blow + RAT_HITS * sum(exact(pip - damage, rat)[part][0] for damage in range(1, 5)) / 4
        first = (pip_lands + (1 - PIP_HITS) * rat_lands) / (1 - (1 - PIP_HITS) * (1 - RAT_HITS))
        answers.append((first, rat_lands + (1 - RAT_HITS) * first))
    return tuple(answers)


def near(times, out_of, chance):
    """Within four standard errors."""
    return abs(times / out_of - chance) < 4 * (chance * (1 - chance) / out_of) ** 0.5


class TestTruth:
    def test_a_small_duel_agrees_with_its_exact_answer(self, duel):
        results = simulate(Job.of(duel.table.game), seeds(1, 4000))
        chances, blows = exact(4, 4)
        assert near(results.wins["allies"], 4000, float(sum(chances) / 2))
        assert results.attack_rolls / 4000 == pytest.approx(float(sum(blows) / 2), rel=0.025)
        slams = results.attacks_of("Pip")["Hammer slam"]
        assert near(slams.hits, slams.uses, float(PIP_HITS))
        assert slams.damage == 4 * 4000 - results.creatures["Rat"].hp
        assert results.creatures["Rat"].died == results.creatures["Rat"].dropped == results.wins["allies"]

    def test_a_fight_goes_on_from_its_present_state(self, duel):
        duel.do("start foes", "Rat attack Pip rolls 20 2")
        results = simulate(Job.of(duel.table.game), seeds(1, 3000))
        assert near(results.wins["allies"], 3000, float(exact(2, 4)[0][0]))

    def test_the_intervals_cover_the_truth_as_often_as_they_claim(self, duel):
        job, truth = Job.of(duel.table.game), sum(exact(4, 4)[0]) / 2
        intervals = [run_fights(job, seeds(run, 40)).win("allies") for run in range(300)]
        assert near(sum(each.low <= truth <= each.high for each in intervals), 300, 0.95)

    @pytest.mark.parametrize("fights", [20, 100, 500])
    def test_the_exact_cover_of_a_rate_is_about_95_percent_at_any_chance(self, fights):
        intervals = [rate(wins, fights) for wins in range(fights + 1)]
        covers = [
            sum(
                comb(fights, k) * p**k * (1 - p) ** (fights - k)
                for k, i in enumerate(intervals)
                if i.low <= p <= i.high
            )
            for p in (percent / 100 for percent in range(2, 99, 3))
        ]
        assert min(covers) > 0.92
        assert sum(covers) / len(covers) == pytest.approx(0.95, abs=0.006)

    def test_a_means_interval(self):
        assert mean(2 + 4 + 6 + 8, 4 + 16 + 36 + 64, 4) == pytest.approx((5, 5 - 2.5303, 5 + 2.5303), abs=1e-3)

    @pytest.mark.parametrize("system", GAMES)
    def test_a_mirror_match_comes_out_even(self, system):
        party = [each for each in sample(system).creatures if each.sheet.player][:2]
        places = [("allies", "B2", 0), ("foes", "K2", 0), ("foes", "L5", 1), ("allies", "A5", 1)]
        creatures = [
            {**party[who].sheet.fields, "name": f"{side}{who}", "side": side, "at": at} for side, at, who in places
        ]
        ground = "............\n....#..#....\n....#..#....\n.....,,.....\n..-......-..\n............"
        results = simulate(Job.of(sample(system, map=ground, wall=[], creature=creatures)), seeds(1, 500))
        assert results.draws < 10
        assert near(results.wins["allies"], 500 - results.draws, 0.5)


class TestReplay:
    @pytest.mark.parametrize("system", GAMES)
    @pytest.mark.parametrize("tactic", ["random", "greedy", "expert"])
    @pytest.mark.parametrize("modules", [[], ["gravity", "anatomy"]])
    def test_a_fight_replays_at_the_table_to_the_same_end(self, system, tactic, modules):
        game = sample(system, modules=modules)
        job = Job.of(game, {game.sides()[0]: tactic})
        results = run_fights(job, range(7, 8))
        with Table.begin(job.game(), "Replay", seed=99) as table:
            for command in replay(job, 7):
                reply = table.do(command)
                assert reply.ok, f"{command}: {reply.error}"
            assert {side for side, wins in results.wins.items() if wins} == {table.state["winner"]} - {None}
            ends = {name: (each["hp"], "dead" in each["conditions"]) for name, each in table.state["creatures"].items()}
        assert ends == {name: (each.hp, bool(each.died)) for name, each in results.creatures.items()}

    def test_the_worst_fight_has_the_most_deaths(self):
        job = Job.of(sample("prowess"))
        deaths = {}
        for seed in seeds(3, 30):
            creatures = run_fights(job, range(seed, seed + 1)).creatures.values()
            deaths[seed] = sum(each.died for each in creatures if each.side == job.party)
        assert deaths[simulate(job, seeds(3, 30)).worst_seed] == max(deaths.values()) > min(deaths.values())


class TestEndings:
    def test_a_fight_goes_on_until_the_bleeding_is_settled(self, play):
        story = play(Pip="A1", Rat="T20").do("start allies", "damage Rat 20")
        results = simulate(Job.of(story.table.game), seeds(1, 20))
        assert results.wins["allies"] == results.creatures["Rat"].died == 20
        assert results.rounds == {1: 20}

    def test_one_whom_two_friends_keep_tending_lives(self, play):
        story = play(Pip="A1", Moe="B1", Fen="F4", Rat="T20").do("start allies", "damage Pip 20", "give Rat dead")
        results = simulate(Job.of(story.table.game), seeds(1, 20))
        assert (results.creatures["Pip"].dropped, results.creatures["Pip"].died) == (20, 0)
        assert "Rat" not in results.creatures

    def test_a_fight_that_stalls_is_a_draw(self, play):
        story = play(f'map = "..#.."\n{HAMMER}', Pip=dict(at="A1", weapons=["Hammer"]), Rat="E1")
        results = simulate(Job.of(story.table.game), seeds(1, 3))
        assert (results.draws, results.rounds) == (3, {STALLED_ROUNDS + 1: 3})


class TestSharing:
    @pytest.mark.parametrize("system", GAMES)
    def test_a_fight_doesnt_depend_on_those_before_it(self, system):
        game = sample(system)
        job = Job.of(game, {game.sides()[0]: "expert"})
        together, apart = run_fights(job, range(4)), Results(job.party)
        for seed in reversed(range(4)):
            with ThreadPoolExecutor(1) as fresh:
                apart.add(fresh.submit(run_fights, job, range(seed, seed + 1)).result())
        assert apart.report() == together.report()

    def test_processes_change_nothing(self):
        job = Job.of(sample("animalia"))
        with processes(2) as pool:
            assert simulate(job, seeds(5, 60), pool, 2).report() == simulate(job, seeds(5, 60)).report()

    def test_stopping_early_gives_the_first_fights(self, duel):
        job, total = Job.of(duel.table.game), Results("allies")
        with ThreadPoolExecutor(2) as pool:
            for batch in batches(job, seeds(1, 10**7), pool, 2):
                total.add(batch)
                if total.fights > 30:
                    break
        assert total.report() == run_fights(job, seeds(1, total.fights)).report()

    def test_memory_doesnt_grow_with_the_fights(self, duel):
        job, peaks = Job.of(duel.table.game), []
        run_fights(job, range(50))
        for fights in (50, 1000):
            tracemalloc.start()
            run_fights(job, range(fights))
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        assert peaks[1] < peaks[0] + 8000


class TestJobs:
    def test_a_job_is_plain_data_and_leaves_the_game_alone(self, duel):
        before = duel.table.game.dump()
        job = Job.of(duel.table.game, {"FOES": "Expert"})
        simulate(job, range(3))
        assert pickle.loads(pickle.dumps(job)) == job
        assert job.tactics == {"allies": "greedy", "foes": "expert"}
        assert duel.table.game.dump() == before == job.state

    def test_runs_share_no_seeds(self):
        assert seeds(1, MOST_FIGHTS)[-1] < seeds(2, 1)[0]
        with pytest.raises(Refusal, match="at most 100,000,000 fights"):
            seeds(1, MOST_FIGHTS + 1)

    def test_faults_are_named(self, duel, play):
        with pytest.raises(Refusal, match=r"no side called “fose”\. Did you mean foes"):
            Job.of(duel.table.game, {"fose": "expert"})
        with pytest.raises(Refusal, match="Did you mean expert"):
            Job.of(duel.table.game, {"foes": "exprt"})
        with pytest.raises(Refusal, match="at least two sides"):
            Job.of(play(Pip="A1").table.game)
