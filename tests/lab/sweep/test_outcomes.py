from random import Random

import pytest

from wildtable.core import catalog
from wildtable.lab.job import Job, seeds
from wildtable.lab.simulation import simulate
from wildtable.lab.sweep.outcomes import VERSION, change, play_part
from wildtable.refusal import Refusal
from wildtable.store.scene import read_scene


@pytest.fixture
def job():
    return Job.of(read_scene(catalog.book("prowess").files("scenes")[0]))


def test_parts_add_up_to_what_a_simulation_finds(job):
    chosen = seeds(4, 12)
    outcomes = play_part(job, chosen[:5], VERSION)
    outcomes.extend(play_part(job, chosen[5:], VERSION))
    assert outcomes == play_part(job, chosen, VERSION)
    results, measures = simulate(job, chosen), outcomes.measures(outcomes)
    assert measures["wins"] == results.win(job.party)
    assert measures["any_drop"] == results.any_drop(job.party)
    assert measures["rounds"] == results.length()


def test_a_worker_of_another_version_refuses(job):
    with pytest.raises(Refusal, match="Install the same one"):
        play_part(job, seeds(1, 1), "0.0.0.1")


@pytest.mark.parametrize(("gain", "loss"), [(0.2, 0.1), (0.05, 0.0), (0.3, 0.3)])
def test_the_paired_interval_covers_the_truth(gain, loss):
    random, covered = Random(1), 0
    for _ in range(600):
        luck = [random.random() for _ in range(150)]
        after = sum(1 << bit for bit, value in enumerate(luck) if value < gain)
        before = sum(1 << bit for bit, value in enumerate(luck) if value > 1 - loss)
        found = change(before, after, 150)
        covered += found.low <= gain - loss <= found.high
    assert 0.93 <= covered / 600 <= 0.99
