"""Attacks, defense, cover, damage types and areas (A13 to A22)."""

import pytest


def test_a_hit_deals_the_dice_and_the_attacks_level(armed):
    story = armed(Pip=dict(at="A1", leg=7, weapons=["Foil"], talents=["Mighty"]), Rat=dict(at="B2", armor="Felt"))
    assert story.do("Pip attack Rat rolls 1 5").check.total == 9  # the lunge, since Arm 2 can't cut
    assert story["Rat"].hp == 20 - (5 + 3 + 1)


def test_nobody_attacks_oneself_the_dead_or_bare_handed(armed):
    story = armed(Pip=dict(at="A1", weapons=["Stick"]), Moe="A2", Rat="B1").do("give Rat dead")
    assert "somebody else" in story.refuses("Pip attack Pip")
    assert "dead" in story.refuses("Pip attack Rat")
    assert "no weapon" in story.refuses("Moe attack Pip")


def test_a_waiver_adds_the_lower_of_skill_and_level(armed):
    story = armed(Pip=dict(at="A1", arm=3, leg=4, weapons=["Foil"], armor="Tin", talents=["Deft"]), Rat="B1")
    assert story["Pip"].defense == 7 + 4
    assert story.do("Pip attack Rat with cut rolls 10 1")["Rat"].hp == 16


def test_defense_may_add_leg_by_house_rule(armed):
    pip = dict(at="A1", leg=3, armor="Felt", shield="Lid")
    assert armed(Pip=pip)["Pip"].defense == 11
    assert armed("house_rules = { defense_adds_leg = true }", Pip=pip)["Pip"].defense == 14


def test_two_hands_hold_weapons_and_a_shield(armed):
    story = armed(
        Pip=dict(at="A1", weapons=["Stick", "Pin", "Log"]), Moe=dict(at="A2", shield="Lid", weapons=["Pin", "Log"])
    )
    assert story.do("Pip wield Pin also")["Pip"].wielding == ["Stick", "Pin"]
    assert "too few hands" in story.refuses("Pip wield Log also")
    assert story.do("Pip wield Log")["Pip"].wielding == ["Log"]
    assert "too few hands" in story.refuses("Moe wield Log")


def test_a_shot_needs_a_clear_line_and_room_to_aim(armed):
    story = armed(Pip=dict(at="A1", weapons=["Peashooter"]), Moe="C1", Rat="E1", Bat="A2")
    assert story.refuses("Pip attack Rat") == "Moe is in the line between Pip and Rat."
    assert story.do("Moe lie", "Pip attack Rat rolls 15 2").check.total == 17
    assert story.do("Pip attack Bat rolls 15 2").check.total == 4


def test_a_thrown_weapon_lands_by_its_target_for_anybody_to_take(armed):
    story = armed(Pip=dict(at="A1", weapons=["Conker", "Conker"]), Rat=dict(at="D1", weapons=["Log"]))
    story.do("Pip attack Rat rolls 1")
    assert (story["Pip"].wielding, story["Pip"].weapons) == ([], ["Conker"])
    story.refuses("Pip pickup Conker")
    story.do("Rat pickup Conker")
    assert (story["Rat"].wielding, story["Rat"].weapons) == (["Log"], ["Log", "Conker"])


@pytest.mark.parametrize(
    ("row", "faces", "total"),
    [("..-.", "15 6", 8), (".-..", "15 6", 17), ("...-", "15 6", 17), ("..=.", "14 15 6", 8), ("..=.", "13", 15)],
)
def test_cover_counts_only_beside_the_target(armed, row, faces, total):
    story = armed(f'map = "{row}"', Pip=dict(at="A1", weapons=["Peashooter"]), Rat="D1")
    assert story.do(f"Pip attack Rat rolls {faces}").check.total == total


@pytest.mark.parametrize(
    ("fields", "dice", "top"),
    [
        (dict(resists=["cold"]), "2d6", 4),
        (dict(resists=["cold"], armor="Felt"), "1d8", 6),
        (dict(resists=["cold"]), "1d2", 2),
        (dict(weak_to=["cold"]), "1d12", 20),
        (dict(weak_to=["cold"]), "2d10", 10),
        (dict(weak_to=["cold"]), "1d7", 7),
        (dict(weak_to=["cold"], armor="Felt"), "1d6", 6),
    ],
)
def test_resistance_and_weakness_step_the_dice(armed, fields, dice, top):
    story = armed(Rat=dict(at="A1", hp=99, **fields))
    assert f"takes a d{top}," in story.refuses(f"damage Rat {dice} cold rolls {top + 1}")


def test_an_area_skips_the_walled_off_and_the_passed_out_fail_without_a_face(play):
    story = play('map = "...#."', Pip="A1", Moe="B1", Rat="E1").do("give Pip passed_out")
    story.do("area C1 20 1d6 hot save leg dt 10 gives fallen rolls 6 8 5")
    assert [story[name].hp for name in ("Pip", "Moe", "Rat")] == [14, 18, 20]
    assert ("fallen" in story["Pip"].conditions, story["Moe"].conditions) == (True, [])


def test_a_weapons_area_reaches_by_its_edge_and_may_be_answered(armed):
    story = armed(Pip=dict(at="A1", weapons=["Gong"]), Rat=dict(at="D1", weapons=["Peashooter"])).do("start allies")
    assert "10 ft off at most" in story.refuses("Pip attack D1")
    story.do("Pip attack C1 rolls 8 5")
    assert (story["Rat"].hp, story["Rat"].conditions, story.state.offers) == (13, ["fallen"], ["Rat retaliate"])


def test_temporary_hp_goes_first_and_a_smaller_grant_is_declined(play):
    story = play(Pip="A1").do("temp Pip 6", "temp Pip 2", "rest", "damage Pip 8")
    assert (story["Pip"].hp, story["Pip"].temp_hp) == (18, 0)
    assert story.do("temp Pip 6", "temp Pip 2 replace")["Pip"].temp_hp == 2
