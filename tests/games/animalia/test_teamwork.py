"""Group actions, small actions and reactions (A23 to A30)."""

import pytest


@pytest.fixture
def trio(armed):
    """Pip and Moe beside each other and beside Rat, on the allies' turn."""
    stick = dict(weapons=["Stick"])
    story = armed(Pip=dict(at="B2", leg=5, **stick), Moe=dict(at="B3", **stick), Rat=dict(at="C2", hp=50, **stick))
    return story.do("start allies")


def test_reposition_stops_short_and_takes_the_grounds_check(play):
    story = play('map = "..^.#."', Pip="A1", Moe="B1").do("Pip reposition Moe to F1 rolls 1 3")
    assert (story["Moe"].at, story["Moe"].hp) == ("D1", 17)


def test_reposition_is_refused_off_the_line_too_far_or_blocked_at_once(trio):
    assert "not along" in trio.refuses("Pip reposition Moe to D4")
    assert "base speed is 30" in trio.refuses("Pip reposition Moe to B10")
    assert "blocked" in trio.refuses("Pip reposition Moe to D1")
    assert trio.do("Pip reposition Moe to B9").state.offers == []


def test_a_guard_needs_a_friend_who_has_dealt_damage(trio):
    trio.refuses("Pip guard")
    assert trio.do("Moe attack Rat rolls 10 1", "Pip guard")["Moe"].defense == 10


@pytest.mark.parametrize(
    "ending", ["Pip attack Rat rolls 1", "Pip move A1", "damage Pip 20", "give Pip asleep", "finish"]
)
def test_what_ends_a_guard(trio, ending):
    assert trio.do("Moe attack Rat rolls 10 1", "Pip guard", ending)["Moe"].defense == 7


def test_double_hit_needs_an_allys_damage_and_doubles_apart_from_the_attack(armed):
    story = armed(Pip=dict(at="A1", weapons=["Pin"]), Moe=dict(at="A2", weapons=["Pin"]), Rat=dict(at="B1", hp=50))
    story.do("start allies").refuses("Pip attack Rat double")
    story.do("Moe attack Rat rolls 10 1", "Pip attack Rat double rolls 1 10 4", "Pip attack Rat rolls 1")
    assert (story["Rat"].hp, story["Pip"].ap) == (50 - 3 - 9, 1)
    story.do("end", "end", "Moe attack Rat rolls 10 1", "Pip attack Rat double rolls 1 1")
    assert story["Pip"].ap == 4 - 2 - 1


def test_defend_lasts_until_the_next_turn(duel):
    assert duel.do("Pip defend", "Pip defend", "end")["Pip"].defense == 7 + 3
    assert duel.do("end")["Pip"].defense == 7


def test_help_serves_one_check_once_a_round(trio):
    assert trio.do("Pip help Moe leg", "Moe attack Rat rolls 2 1").check.total == 2 + 2 + 5
    assert trio.do("Moe check arm rolls 2").check.total == 4
    assert "already helped" in trio.refuses("Pip help Moe leg")


def test_help_outside_a_fight_lasts_until_one_starts(trio):
    assert trio.do("finish", "Pip help Moe leg", "start foes", "Moe check arm rolls 2").check.total == 4


def test_retaliate_halves_the_whole_damage_and_is_taken_once(duel):
    duel.do("Pip attack Rat rolls 10 1")
    duel.odds("Rat retaliate")
    assert duel.do("Rat retaliate rolls 10 6")["Pip"].hp == 17
    assert duel.state.offers == []


def test_any_other_command_closes_an_offer_and_undo_brings_it_back(duel):
    assert duel.do("Pip attack Rat rolls 10 1", "Pip check head rolls 9").state.offers == []
    assert duel.do("undo").state.offers == ["Rat retaliate"]


def test_an_offer_names_the_attack_when_the_default_is_too_dear(armed):
    story = armed(Pip=dict(at="A1", weapons=["Stick"]), Rat=dict(at="B1", weapons=["Stick", "Pin"]))
    story.do("Rat wield Pin also", "start allies", "set Rat ap 1", "Pip attack Rat rolls 10 1")
    assert story.state.offers == ["Rat retaliate with poke"]


def test_an_opportunity_attack_costs_1_and_lands_after_the_move(duel):
    duel.do("Pip move B7", "Rat opportunity rolls 10 6")
    assert (duel["Pip"].at, duel["Pip"].hp, duel["Rat"].ap) == ("B7", 13, 3)


@pytest.mark.parametrize("weapon", ["Log", "Peashooter", "Gong"])
def test_slow_ranged_and_area_attacks_get_no_opportunity(armed, weapon):
    story = armed(Pip="B1", Rat=dict(at="A1", weapons=[weapon])).do("start allies", "Pip move E1")
    assert story.state.offers == []


def test_of_equal_ways_a_move_takes_the_one_that_provokes_nobody(armed):
    story = armed(Pip="A3", Rat=dict(at="C2", weapons=["Stick"])).do("start allies", "Pip move E3")
    assert story.state.offers == []
    assert story.do("Pip move A3 via C3").state.offers == ["Rat opportunity"]


def test_outside_a_fight_help_lapses_after_a_minute(play):
    story = play(Pip="A1", Moe={"at": "B1", "arm": 5})
    assert story.do("Moe help Pip arm", "wait 59 seconds", "Pip check leg rolls 10").check.total == 17
    assert story.do("Moe help Pip arm", "wait 1 minutes", "Pip check leg rolls 10").check.total == 12


def test_help_for_the_bleeding_lasts_until_the_check_however_long_a_round_is(play):
    story = play("house_rules = { round_seconds = 90 }", Pip="A1", Moe={"at": "B1", "arm": 5})
    assert story.do("give Pip bleeding_out", "Moe help Pip arm", "wait 90 seconds rolls 10").check.total == 17
