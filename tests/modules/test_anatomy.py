"""N1 to N7, in each of the three games."""

import pytest

from wildtable.core import catalog
from wildtable.store.files import read_toml

ITEMS = """item = [
  { name = "spoon", weight = 1 },
  { name = "cup", weight = 1 },
  { name = "rock", weight = 5 },
  { name = "club", weight = 7.5 },
  { name = "saddle", weight = 1, torso = "long" },
]
"""
TAIL = dict(name="tail", kind="limb", on="torso", traits=["grab"])
PINCER = dict(name="pincer", kind="distal", on="leg1", traits=["grab", "piercing"])
HORSE = dict(at="A2", anatomy={"like": "Horse"})


@pytest.fixture
def scene(hosted):
    def begin(toml="", rat=None, others=None, **anatomy):
        return hosted(["anatomy"], ITEMS + toml, {"anatomy": anatomy}, rat, **(others or {}))

    return begin


@pytest.mark.parametrize(
    ("parts", "fault"),
    [
        ([dict(name="claw", kind="distal", on="arm3")], "“arm3”, which this body doesn't have"),
        ([dict(name="a", on="b"), dict(name="b", on="a")], "in a circle"),
        ([dict(name="tail", traits=["grabb"])], "Did you mean grab?"),
    ],
)
def test_a_body_that_makes_no_sense_is_refused(scene_fault, host, parts, fault):
    assert fault in scene_fault('modules = ["anatomy"]', host.name, Pip=dict(at="A1", anatomy={"parts": parts}))


def test_a_part_named_like_an_earlier_one_adds_its_traits(scene):
    story = scene(parts=[TAIL, dict(name="tail", traits=["grip"]), dict(name="leg1", traits=["grab"])])
    story.do("Pip hold cup with tail", "Pip hold spoon with leg1")
    assert (story["Pip"].held["cup"]["gripped"], story["Pip"].held["spoon"]["gripped"]) == (True, False)


def test_a_limb_and_its_distal_hold_as_one_and_are_busy_together(scene):
    story = scene(legs=4, athletics_tier=2, parts=[PINCER]).do("Pip hold rock with pincer leg1")
    assert (story["Pip"].held["rock"]["capacity"], story["Pip"].balance_bonus) == (2, 1)
    for command in ("strike Rat with leg1", "strike Rat with pincer", "attack Rat with pincer"):
        story.refuses(f"Pip {command}")


@pytest.mark.parametrize(("torso", "limit"), [("normal", 21), ("long", 42), ("wide", 63)])
def test_the_carry_limit(scene, torso, limit):
    assert scene("house_rules = { pounds_per_might = 7 }", might=3, torso=torso)["Pip"].carry_limit == limit


def test_a_shipped_body_can_be_changed_key_by_key(scene):
    story = scene(like="spider", might=1)
    assert (story["Pip"].carry_limit, story["Pip"].balance_bonus) == (30, 6)
    assert story.do("set Pip legs 3")["Pip"].balance_bonus == 1


def test_balance_adds_to_a_check_on_either_side_of_a_contest_but_not_lying_down(scene, host):
    story = scene(legs=4, parts=[dict(name="tail", traits=["leg"])])
    plain = story.do(f"Pip check {host.skill} bonus 1 rolls 10").check.total
    assert story.do(f"Pip check {host.skill} balance bonus 1 rolls 10").check.total == plain + 3
    assert story.do(f"Rat check {host.skill} vs Pip {host.skill} balance rolls 10").check.dt == plain + 2
    assert story.do("Pip lie")["Pip"].balance_bonus == 0


def test_mounting_costs_a_move_and_the_rider_goes_with_the_mount(scene, host):
    story = scene(others=dict(Moe=HORSE)).do(host.start, "Pip mount Moe")
    assert (story["Pip"].at, getattr(story["Pip"], host.budget)) == ("A2", host.whole_turn - 1)
    assert story.do("force Moe move D4")["Pip"].at == "D4"
    assert story.do("place Moe H8")["Pip"].at == "H8"
    story.do("force Pip move H9")
    assert (story["Pip"].mounted_on, story["Moe"].at) == (None, "H8")
    assert story.do("undo")["Pip"].mounted_on == "Moe"


def test_a_mount_is_near_and_bears_one_rider(scene):
    story = scene(others=dict(Moe=HORSE, Fen="H8"))
    assert "not within 5 ft" in story.refuses("Fen mount Moe")
    assert "long torso" in story.refuses("Pip mount Rat")
    assert "already riding" in story.do("Pip mount Moe").refuses("Rat mount Moe")


@pytest.mark.parametrize("mishap", ["give Moe dead", "dismiss Moe", "set Moe torso wide", "give Pip dead"])
def test_a_ride_ends_when_either_can_no_longer_take_part(scene, mishap):
    story = scene(others=dict(Moe=HORSE)).do("Pip mount Moe", mishap)
    living = [creature.at for creature in story.table.game.creatures if not creature.dead]
    assert (story["Pip"].mounted_on, len(set(living))) == (None, len(living))


def test_torso_gear_can_be_held_by_all_but_used_only_by_its_type(scene):
    story = scene().do("Pip hold saddle with arm1")
    assert "long torso" in story.refuses("Pip use saddle")
    story.do("set Pip torso long", "Pip use saddle")


def test_every_heavy_item_counts_against_defense(scene, host):
    story = scene(athletics_tier=1)
    guard = getattr(story["Pip"], host.defense)
    story.do("Pip hold rock with arm1", "Pip hold club with arm1 arm2")
    assert [(each["capacity"], each["penalty"]) for each in story["Pip"].held.values()] == [(1.5, -1), (2, -2)]
    assert getattr(story["Pip"], host.defense) == guard - 3


def test_a_weapons_weight_counts_against_its_own_attacks_only(scene, host):
    story = scene()
    easier = {verb: story.odds(f"Pip {verb} bonus -3")["success"] for verb in ("attack Rat", "strike Rat with leg1")}
    story.do("Pip hold club with arm1", "Pip hold rock with arm2")
    assert story.odds("Pip attack Rat")["success"] == easier["attack Rat"]
    assert story.odds("Pip strike Rat with leg1 bonus -3")["success"] == easier["strike Rat with leg1"]


def test_a_burden_makes_a_creature_easier_to_hit(scene):
    story = scene()
    easier = story.odds("Pip attack Rat bonus 2")["success"]
    assert story.do("Rat hold rock with arm1").odds("Pip attack Rat")["success"] == easier


def test_a_part_that_holds_two_things_grips_neither(scene):
    story = scene().do("Pip hold cup with arm1", "Pip hold spoon with arm1")
    assert "isn't Gripped" in story.refuses("Pip use cup")
    story.do("Pip hold cup with arm1 arm2", "Pip use cup", "Rat hold cup with arm1")
    assert "also held by Rat" in story.refuses("Pip use cup")
    assert story.do("give Rat dead", "Pip use cup")["Rat"].held == {}


def test_using_costs_one_if_gripped_and_two_with_grab_only(scene, host):
    story = scene(parts=[TAIL]).do(host.start, "Pip hold cup with tail", "Pip hold spoon with arm1", "Pip use cup")
    assert (getattr(story["Pip"], host.budget), story.check) == (host.whole_turn - 2, None)
    assert getattr(story.do("undo", "Pip use spoon", "Pip move A2")["Pip"], host.budget) == host.whole_turn - 2
    story.refuses("Pip use rock")
    story.refuses("Pip release rock")


def test_a_games_own_use_still_works_on_what_is_held_or_only_carried(play):
    toml = 'modules = ["anatomy"]\nitem = [{ name = "Tonic", weight = 0.5, use = { heal = "3" } }]'
    story = play(toml, Pip=dict(at="A1", items=["Tonic", "Tonic"])).do("damage Pip 10", "Pip use Tonic")
    assert story.do("Pip hold Tonic with arm1", "Pip use Tonic")["Pip"].hp == 16


def test_the_shipped_items_hide_none_of_a_games(host):
    def names(book):
        packs = [read_toml(path) for path in catalog.book(book).files("content")]
        return {item["name"].lower() for pack in packs for item in pack.get("item", [])}

    assert names("anatomy") and not names("anatomy") & names(host.name)


@pytest.mark.parametrize(("size", "sides"), [("tiny", 2), ("small", 4), ("medium", 6), ("large", 8), ("huge", 10)])
def test_a_strike_deals_its_sizes_die_and_the_athletics_tier(scene, host, size, sides):
    story = scene(size=size, athletics_tier=2, tools_tier=5)
    story.refuses(f"Pip strike Rat with arm1 rolls {host.hit} {sides + 1}")
    assert story.do(f"Pip strike Rat with arm1 rolls {host.hit} {sides}")["Rat"].hp == 20 - sides - 2


def test_only_limbs_and_distals_strike(scene):
    assert "neither a limb nor a distal" in scene().refuses("Pip strike Rat with head")


def test_a_damage_trait_sets_the_type_for_gravitys_defenses(hosted, host):
    story = hosted(["anatomy", "gravity"], "", dict(anatomy={"parts": [PINCER]}), dict(immune=["piercing"]))
    story.do(f"Pip strike Rat with pincer rolls {host.hit} 6", f"Pip strike Rat with leg1 rolls {host.hit} 6")
    assert story["Rat"].hp == 13


def test_in_composure_a_strike_adds_body_and_unarmed_and_takes_a_region(play):
    pip, rat = dict(at="A1", body=8, proficiencies={"unarmed": 1}), dict(at="B1", armor={"head": {"threshold": 1}})
    story = play('modules = ["anatomy"]', "composure", Pip=pip, Rat=rat).do(
        "Pip strike Rat with arm1 at head rolls 8 4"
    )
    assert (story.check.total, story["Rat"].hp) == (12, 17)
    assert story.do("Rat compose")["Rat"].hp == 20


def test_in_prowess_a_strike_adds_brawn_and_unarmed_but_not_to_damage(play):
    story = play('modules = ["anatomy"]', "prowess", Pip=dict(at="A1", brawn=3, proficiencies={"unarmed": 1}), Rat="B1")
    story.do("Pip strike Rat with leg1 prowess 1 rolls 5 2 11 4")
    assert (story.check.dt, story["Rat"].hp) == (12, 16)


def test_in_animalia_a_strike_is_an_attack_for_repeats_and_may_retaliate(play):
    story = play('modules = ["anatomy"]', Pip="A1", Rat="B1").do("start allies", "Pip strike Rat with arm1 rolls 15 2")
    assert story.do("Rat retaliate with leg2 rolls 15 5")["Pip"].hp == 18
    assert story.do("Pip strike Rat with leg1 rolls 1", "end", "end", "Pip strike Rat with arm1 rolls 1")["Pip"].ap == 0
    assert "no weapon" in story.refuses("force Pip attack Rat")
