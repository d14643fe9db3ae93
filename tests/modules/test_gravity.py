"""G1 to G10, in each of the three games."""

from fractions import Fraction
from functools import partial

import pytest

TOUGH = dict(hp=2000)


@pytest.fixture
def scene(hosted):
    return partial(hosted, ["gravity"])


def ones(count):
    return " 1" * count


@pytest.mark.parametrize(("metres", "feet"), [(0, 5), (9, 25), (10, 30), (13.4, 40)])
def test_movement_replaces_the_base_speed(scene, metres, feet):
    assert scene(pip=dict(movement=metres, speed=60))["Pip"].speed == feet


@pytest.mark.parametrize(
    ("gravity", "fall", "dice"),
    [
        ("normal", "4 m", 0),
        ("normal", "14 m", 2),
        ("normal", "29", 1),
        ("normal", "10m", 2),
        ("normal", "30 ft", 2),
        ("normal", "999 metres", 50),
        ("high", "3 m", 1),
        ("high", "999 m", 100),
        ("low", "19 m", 1),
        ("low", "999 m", 50),
    ],
)
def test_a_fall_has_a_die_for_each_full_step_and_is_not_momentum(scene, gravity, fall, dice):
    story = scene(pip=TOUGH).do(f"gravity {gravity}", f"Pip fall {fall} rolls{ones(101)}")
    assert story["Pip"].hp == 2000 - dice


@pytest.mark.parametrize(("gravity", "prone", "out"), [("normal", 50, 100), ("high", 25, 50), ("low", 100, 200)])
def test_long_falls_knock_down_and_then_out(scene, host, gravity, prone, out):
    story = scene(pip=TOUGH).do(f"gravity {gravity}")
    for metres, expected in [(prone, []), (prone + 1, [host.lying]), (out, [host.lying])]:
        assert story.do(f"Pip fall {metres} m rolls{ones(101)}")["Pip"].conditions == expected
    assert story.do(f"Pip fall {out + 1} m rolls{ones(101)}")["Pip"].conditions == [host.lying, host.unconscious]


def test_the_knockout_is_a_d100_at_or_under_a_house_rule(scene, host):
    story = scene("house_rules = { knockout_chance = 10 }", TOUGH)
    assert host.unconscious not in story.do(f"Pip fall 101 m rolls{ones(20)} 11")["Pip"].conditions
    assert host.unconscious in story.do(f"Pip fall 101 m rolls{ones(20)} 10")["Pip"].conditions


def test_no_d100_follows_a_fall_that_fells_or_does_no_damage(scene, host):
    story = scene(rat=dict(fortitude={"bludgeoning": 20}))
    story.do(f"Pip fall 101 m rolls{ones(20)} 999", f"Rat fall 101 m rolls{ones(20)} 999")
    assert (story["Pip"].conditions, story["Rat"].conditions) in [
        ([host.lying, host.down], [host.lying]),
        ([host.down, host.lying], [host.lying]),
    ]


@pytest.mark.parametrize("cure", ["heal Pip 1", "rest"])
def test_the_unconscious_do_nothing_until_healed_or_rested(scene, host, cure):
    story = scene().do(f"give Pip {host.unconscious}", host.start)
    assert story.state.winner == "foes"
    story.refuses("Pip attack Rat")
    assert story.do("finish", cure)["Pip"].conditions == []


def test_odds_of_the_longest_fall(scene):
    lost = scene(pip=TOUGH).do("gravity high").odds("Pip fall 300 m")["hp_lost"]["Pip"]
    assert (len(lost), Fraction(lost["1000"])) == (901, Fraction(1, 10**100))


@pytest.mark.parametrize(("gravity", "lost"), [("normal", 5 + 1), ("high", 10 + 1), ("low", 2 + 1)])
def test_momentum_comes_before_vulnerability(scene, gravity, lost):
    story = scene(pip=dict(vulnerable={"hot": 1})).do(f"gravity {gravity}", "damage Pip 5 hot momentum")
    assert story["Pip"].hp == 20 - lost


@pytest.mark.parametrize(("swapped", "far", "dear"), [("false", "high", "low"), ("true", "low", "high")])
def test_one_gravity_doubles_a_moves_length_and_the_other_its_cost(scene, host, swapped, far, dear):
    story = scene(f"house_rules = {{ heavy_is_slow = {swapped} }}").do(host.start, f"gravity {far}")
    story.refuses("Pip move A14")
    assert getattr(story.do("Pip move A13")["Pip"], host.budget) == host.whole_turn - 1
    assert story["Pip"].speed == 30
    story.do("undo", f"gravity {dear}").refuses("Pip move A8")
    assert getattr(story.do("Pip move A7")["Pip"], host.budget) == host.whole_turn - 2
    assert story.do("damage Pip 4 momentum")["Pip"].hp == (12 if dear == "high" else 18)


def test_a_repeated_move_doubles_on_top_of_low_gravity(play):
    story = play('modules = ["gravity"]', Pip="A1", Rat="T20")
    story.do("start allies", "Pip move A2", "Pip move A3", "end", "end", "gravity low", "Pip move A4")
    assert story["Pip"].ap == 0


def test_crafting_is_free_at_any_time_and_replaces_by_name(scene, host):
    story = scene().do(host.start)
    assert story["Rat"].durability == {}
    story.do("Rat craft Rope rolls 40", 'Rat craft "clay pot" durability 7 rolls 999', "Rat craft rope rolls 100")
    assert story["Rat"].durability == {"Rope": 100, "clay pot": 7}
    assert story.do("set Rat durability { Rope = 3 }")["Rat"].durability == {"Rope": 3}


def test_effects_over_time_roll_at_each_tick_and_run_side_by_side(scene, host):
    story = scene().do(host.start, "overtime Pip damage 1d4 for 2 turns", "overtime Pip damage 1d6 hot for 1 turn")
    assert story.odds("end")["hp_lost"]["Pip"]["10"] == "1/24"
    assert story.do("end rolls 4 6")["Pip"].hp == 10
    assert story.do("overtime Pip heal 1d8 for 1 turns", "end rolls 7")["Pip"].hp == 17
    assert story.do("end rolls 1", "end", "end")["Pip"].hp == 16


def test_healing_ticks_before_the_turn_gives_its_actions(scene, host):
    story = scene().do(host.start, "damage Rat 20", "overtime Rat heal 3 for 1 turns", "end")
    assert (story["Rat"].hp, getattr(story["Rat"], host.budget)) == (3, host.whole_turn)


@pytest.mark.parametrize("turn_passes", ["end", "wait 6 seconds"])
def test_damage_ticks_before_the_turns_count_against_dying(scene, host, turn_passes):
    story = scene().do(*[host.start] * (turn_passes == "end"), "overtime Pip damage 20 for 1 turns")
    story.do(f"{turn_passes} rolls 1")
    assert story["Pip"].conditions == ["dead"] if host.name == "animalia" else story["Pip"].turns_left == 2


def test_outside_a_fight_there_is_one_tick_a_round_until_it_is_halted(scene):
    story = scene().do("overtime Pip damage 2 for 9 turns", "wait 17 seconds")
    assert story["Pip"].hp == 16
    story.refuses("halt Pip heal")
    assert story.do("halt Pip", "wait 1 minute")["Pip"].hp == 16
    assert "no type" in story.refuses("overtime Pip heal 2 hot for 1 turns")


@pytest.mark.parametrize(
    ("fields", "words", "option"),
    [
        ({}, "rolls 10", "positive"),
        ({}, "rolls 11", "negative"),
        ({}, "advantage 3 rolls 20 20 1", "positive"),
        ({}, "disadvantage rolls 1 11", "negative"),
        ({}, "advantage 3 disadvantage rolls 11 99", "negative"),
        (dict(vulnerable={"awe": 9}), "rolls 1 10", None),
        (dict(vulnerable={"awe": "50%"}), "advantage rolls 11 99", "negative"),
        (dict(fortitude={"awe": 9}), "rolls 11 20", None),
        (dict(fortitude={"awe": 0}), "rolls 20 10", "positive"),
        (dict(fortitude={"awe": 0}, vulnerable={"awe": 0}), "rolls 1 99", None),
        (dict(immune=["awe"]), "rolls 99", None),
    ],
)
def test_an_emotional_roll(scene, host, fields, words, option):
    story = scene(rat=fields).do(host.start, f"Rat feel Awe dt 10 {words}")
    assert (story["Rat"].emotions.get("awe"), story.state.offers) == (option, [])


def test_a_new_result_replaces_the_old_and_neither_removes_it(scene):
    story = scene(pip=dict(fortitude={"joy": 0})).do("Pip feel joy dt 10 rolls 1 1")
    assert story.odds("Pip feel joy dt 10")["success"] == "3/4"
    assert story.do("Pip feel joy dt 10 rolls 20 20")["Pip"].emotions == {}


@pytest.mark.parametrize(
    ("fields", "damage", "lost"),
    [
        (dict(vulnerable={"hot": 3}), 0, 0),
        (dict(vulnerable={"hot": "50%"}, fortitude={"hot": 2}), 7, 7),
        (dict(vulnerable={"hot": 2}, fortitude={"hot": "50%"}), 7, 4),
        (dict(vulnerable={"hot": "50%"}, fortitude={"hot": "50%"}), 7, 7),
        (dict(fortitude={"hot": 9}), 7, 0),
        (dict(fortitude={"hot": 9}, immune=["hot"]), 7, 1),
        (dict(immune=["hot"]), 0, 0),
        (dict(immune=["cold"]), 7, 7),
    ],
)
def test_what_gets_through(scene, fields, damage, lost):
    assert scene(pip=fields).do(f"damage Pip {damage} hot")["Pip"].hp == 20 - lost


def test_an_attack_is_soaked_before_temporary_hp(scene, host):
    story = scene(rat=dict(vulnerable={"bludgeoning": "50%"}))
    story.do("temp Rat 4", f"Pip attack Rat rolls {host.hit} 4")
    assert (story["Rat"].temp_hp, story["Rat"].hp) == (0, 18)


def test_a_critical_hit_and_armor_come_before_vulnerability(play):
    rat = dict(at="B1", vulnerable={"bludgeoning": "50%"}, armor={"torso": {"threshold": 4}})
    club = 'weapon = [{ name = "Club", damage = "1d6", type = "bludgeoning" }]'
    story = play(f'modules = ["gravity"]\n{club}', "composure", Pip=dict(at="A1", weapons=["Club"]), Rat=rat)
    assert story.do("Pip attack Rat rolls 20 5")["Rat"].hp == 20 - 9
    assert story.do("Rat fall 5 m rolls 2")["Rat"].hp == 8


def test_an_immune_creature_cannot_gain_a_condition_except_those_of_0_hp(scene, host):
    story = scene(pip=dict(immune=[host.lying, host.down, "dead"]))
    assert story.do(f"give Pip {host.lying}")["Pip"].conditions == []
    assert story.do("damage Pip 20")["Pip"].conditions == [host.down]
    assert story.do("give Pip dead")["Pip"].conditions == ["dead"]


def test_a_percentage_for_a_condition_refuses_the_scene(scene_fault, host):
    fault = partial(scene_fault, 'modules = ["gravity"]', host.name)
    assert "is a condition" in fault(Pip=dict(at="A1", fortitude={host.unconscious: "50%"}))
    assert "50%" in fault(Pip=dict(at="A1", fortitude={"hot": "25%"}))


def test_fortitude_is_a_flat_bonus_against_an_area_that_gives_the_condition(play):
    story = play('modules = ["gravity"]', Pip=dict(at="A1", fortitude={"asleep": 3}))
    story.do("give Pip perked_up skill leg", "area A1 5 0 hot save leg dt 13 gives asleep rolls 2 8")
    assert story.check.total == 8 + 2 + 3
    assert story.do("area A1 5 0 hot save leg dt 13 gives fallen rolls 2").check.total == 2 + 2 + 1


def test_vulnerability_hinders_a_resistance_check_against_the_condition(play):
    story = play('modules = ["gravity"]', "prowess", Pip=dict(at="A1", vulnerable={"prone": 2, "hot": 1}))
    story.do("Pip resist strength dt 10 for 5 hot gives prone rolls 20 12")
    assert (story.check.total, story["Pip"].hp) == (10, 17)
