"""Ground, terrain, water and speed (A33 to A38, A43)."""

import pytest


def test_a_move_prefers_safe_ground_at_the_same_cost(play):
    story = play('map = """\n.^.\n.,.\n"""', Pip="A1").do("Pip move C1 rolls 1 4")
    assert (story.check, story["Pip"].hp) == (None, 20)


def test_dangerous_ground_is_checked_once_on_entering_and_at_each_turns_start(play):
    story = play('map = ".^^^."\n[dangerous]\ndamage = "2"\ngives = "fallen"', Pip="A1", Rat="E1")
    assert story.do("Pip move C1 rolls 14")["Pip"].hp == 20
    assert story.do("Pip move D1 rolls 1").check is None
    story.do("start allies rolls 13")
    assert (story["Pip"].hp, story["Pip"].conditions) == (18, ["fallen"])


@pytest.mark.parametrize(("hours", "ap"), [(1, 3), (72, 3), (73, 2), (2000, 1)])
def test_extreme_terrain_takes_ap_by_the_three_days(play, hours, ap):
    story = play(Pip="A1", Rat=dict(at="B1", terrain_gear=True))
    story.do("terrain extreme", f"wait {hours} hours fed", "start allies")
    assert (story["Pip"].ap, story["Rat"].ap) == (ap, 4)
    assert story.do("terrain normal", "end", "end")["Pip"].ap == 4


def test_a_move_through_water_goes_no_farther_than_a_swim(play):
    story = play('map = """\n.~~~..\n......\n"""', Pip="A1")
    assert "swims 15 ft" in story.refuses("Pip move F1 via C1")
    assert story.do("Pip move F1")["Pip"].at == "F1"


def test_a_diver_checks_from_three_minutes_then_chokes_passes_out_and_dies(play):
    story = play('map = "~."', Pip="A1").do("Pip dive", "wait 4 minutes rolls 8 7 13")
    assert story["Pip"].conditions == ["choking"]
    assert story.do("wait 1 minute rolls 13").check.dt == 16
    assert "passed_out" in story.do("heal Pip 1", "wait 59 seconds")["Pip"].conditions
    assert story.do("wait 1 second")["Pip"].conditions == ["dead"]


def test_leaving_the_water_ends_choking(play):
    story = play('map = "~."', Pip="A1").do("Pip dive", "wait 3 minutes rolls 1 20", "Pip move B1")
    assert (story["Pip"].conditions, story.do("wait 1 hours").check) == ([], None)


def test_other_ways_of_moving(play):
    pip = play(Pip=dict(at="A1", arm=5, speed=45, height=4.5))["Pip"]
    assert (pip.climb_speed, pip.swim_speed, pip.jump_height, pip.jump_distance) == (20, 25, 0.75, 22.5)
    assert (pip.dig_rate, pip.dig_rate_hard) == (5, 2.5)


def test_climbing_counts_as_a_move_and_falling_is_free(duel):
    duel.do("Pip climb dt 9 rolls 6", "Pip move B3", "end", "Pip fall 35 rolls 4 3 2", "end", "Pip move B4")
    assert (duel["Pip"].hp, duel["Pip"].ap) == (13, 2)


def test_speed_adds_then_halves_then_rounds(armed):
    story = armed(Pip=dict(at="A1", speed=40, talents=["Swift"]))
    speeds = [
        story.do(command)["Pip"].speed for command in ("give Pip unrested", "damage Pip 20", "give Pip paralyzed")
    ]
    assert speeds == [45, 20, 10]
