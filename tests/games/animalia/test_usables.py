"""Active talents, consumables, lasting areas, down time and improvising."""

from fractions import Fraction

import pytest

LANE = 'map = "........"'


def test_a_medical_pack_revives_and_is_used_up(stocked):
    game = stocked(Pip=dict(at="A1", items=["Medical Pack"]), Moe="B1", Rat="H8").do("start allies", "damage Moe 20")
    game.do('Pip use "medical pack" on Moe rolls 3 4')
    assert (game["Moe"].hp, game["Moe"].conditions, game["Pip"].items, game["Pip"].ap) == (9, [], [], 2)
    assert "has no Medical Pack" in game.refuses('Pip use "Medical Pack"')


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ('Pip use "Medical Pack" on Moe', "Moe is 10 ft away"),
        ('Pip use "Medical Pack" on Rat', "is for a friend"),
        ('Pip use "Tail Trip"', "Say where"),
        ('Pip use "Tail Trip" on Moe', "is for a foe"),
        ('Pip use "Big Swing" on Rat', "isn't aimed"),
        ('Pip use "Big Swing" skill arm', "no skill to choose"),
        ('Pip use "Light Feet"', "works by itself"),
        ('Pip use "Medicl Pack"', "Did you mean Medical Pack?"),
        ("Pip use Pounce on C1", "has no Pounce"),
        ('Pip use "Smelling Salts"', "Pip is not Passed Out"),
        ('Pip use "Blur of Paws"', "only for fights"),
    ],
)
def test_a_use_that_makes_no_sense_says_why(stocked, command, cause):
    talents = ["Tail Trip", "Big Swing", "Light Feet", "Blur of Paws"]
    game = stocked(Pip=dict(at="A1", items=["Medical Pack", "Smelling Salts"], talents=talents), Moe="C1", Rat="A2")
    assert cause in game.refuses(command)


def test_meals_feed_and_give_their_conditions(stocked):
    game = stocked(Pip=dict(at="A1", items=["Trail Rations", "Bramble Pie", "Dandelion Coffee"])).do("wait 30 hours")
    assert game["Pip"].conditions == ["starving"]
    assert game.do('Pip use "Trail Rations"')["Pip"].conditions == []
    game.do('Pip use "Bramble Pie"', 'Pip use "Dandelion Coffee" skill head', "Pip check head rolls 10")
    assert (game["Pip"].conditions, game.check.total) == (["filled", "perked_up"], 13)


def test_a_save_avoids_an_effect_and_the_odds_are_of_its_landing(stocked):
    game = stocked(Pip=dict(at="A1", talents=["Tail Trip"]), Rat="B1").do("start allies")
    assert game.odds('Pip use "Tail Trip" on Rat')["success"] == "1/2"
    assert game.do('Pip use "Tail Trip" on Rat rolls 11')["Rat"].conditions == []
    assert game.do('Pip use "Tail Trip" on Rat rolls 10')["Rat"].conditions == ["fallen"]


def test_a_harmful_use_is_an_attack_on_each_foe_in_range(stocked):
    rat = dict(at="B1", weapons=["Cudgel"])
    game = stocked(Pip=dict(at="A1", talents=["Whirlwind"]), Moe="A2", Rat=rat, Bat="B2", Owl="C1").do("start allies")
    losses = game.odds("Pip use Whirlwind")["hp_lost"]
    assert set(losses) == {"Rat", "Bat"}
    assert Fraction(losses["Bat"]["20"]) == Fraction(14, 20) / 216
    game.do("Pip use Whirlwind rolls 1 2 2 2 20 2 2 3")
    assert [game[name].hp for name in ("Moe", "Rat", "Bat", "Owl")] == [20, 12, 16, 20]
    assert game.state.offers == ["Rat retaliate"]
    assert "Bleeding Out" in game.do("damage Pip 20").refuses("Pip use Whirlwind")


def test_once_a_rest_comes_back_only_with_a_full_rest(stocked):
    pip = dict(at="A1", head=5, talents=["Field Dressing"], weapons=["Burning Glass"])
    game = stocked(Pip=pip).do('Pip use "Field Dressing"', "Pip attack D4 with flash", "rest 6 hours", "wait 9 hours")
    assert "full rest" in game.refuses('Pip use "Field Dressing"')
    assert "full rest" in game.refuses("Pip attack D4 with flash")
    game.do("rest fed", 'Pip use "Field Dressing"', "Pip attack D4 with flash")


def test_once_a_rest_counts_for_the_creature_and_not_the_weapon(stocked):
    game = stocked(Pip=dict(at="A1", head=5, weapons=["Burning Glass"]), Moe=dict(at="B1", head=5))
    game.do("Pip attack D4", 'Pip give "Burning Glass" to Moe', "Moe attack D4", 'Moe give "Burning Glass" to Pip')
    assert "full rest" in game.refuses("Pip attack D4")


def test_a_push_stops_at_a_wall_and_braves_the_ground(stocked):
    game = stocked('map = "..^#"', Pip=dict(at="A1", talents=["Hearty Shove"]), Rat="B1")
    game.do('Pip use "Hearty Shove" on Rat rolls 1 1 3')
    assert (game["Rat"].at, game["Rat"].hp) == ("C1", 17)


def test_a_leap_clears_foes_and_offers_nothing_but_not_windows(stocked):
    window = 'wall = [{ kind = "window", points = [[4, 0], [4, 1]] }]'
    game = stocked(f"{LANE}\n{window}", Pip=dict(at="A1", talents=["Pounce"]), Rat=dict(at="B1", weapons=["Cudgel"]))
    assert "wall is between" in game.do("start allies").refuses("Pip use Pounce on E1")
    game.do("Pip use Pounce on D1")
    assert (game["Pip"].at, game.state.offers) == ("D1", [])


def test_smoke_is_full_cover_until_it_clears(stocked):
    game = stocked(LANE, Pip=dict(at="A1", items=["Smoke Bomb"], weapons=["Sling"]), Rat="H1").do("start allies")
    clear = game.odds("Pip attack Rat")["success"]
    game.do('Pip use "Smoke Bomb" on D1')
    [area] = game.state.areas
    assert (area["squares"], area["look"], area["ends"]) == (["B1", "C1", "D1", "E1", "F1"], "haze", "in 3 rounds")
    assert Fraction(game.odds("Pip attack Rat")["success"]) == Fraction(7, 20) * Fraction(clear) ** 2
    game.do(*["end"] * 5)
    assert game.state.areas
    assert (game.do("end").state.areas, game.odds("Pip attack Rat")["success"]) == ([], clear)


def test_caltrops_make_ground_dangerous_for_a_while(stocked):
    game = stocked(LANE, Pip=dict(at="A1", items=["Caltrops"]), Rat="F1").do("Pip use Caltrops on C1")
    assert "35 ft away" in game.refuses("Rat move B1")
    assert set(game.odds("Rat move C1")["hp_lost"]["Rat"]) == set("0123456")
    assert game.do("Rat move C1 rolls 1 6")["Rat"].hp == 14
    assert game.do("undo", "undo").odds("Rat move B1")["hp_lost"] == {}
    assert game.do("redo", "wait 1 minutes").odds("Rat move B1")["hp_lost"] == {}


def test_a_move_goes_round_a_hazard_when_that_is_as_quick(stocked):
    game = stocked(Pip=dict(at="A1", items=["Snail Slick"]), Rat="B5").do('Pip use "Snail Slick" on D4')
    assert game.do("Rat move F5").check is None
    assert game.do("Rat move E5 rolls 1")["Rat"].conditions == ["fallen"]


def test_a_rest_offers_down_time_first(stocked):
    game = stocked(Pip=dict(at="A1", talents=["Storyteller"]), Moe=dict(at="B1", talents=["Herbalist"]))
    assert "just before a full rest" in game.refuses("Pip use Storyteller")
    game.do("rest")
    assert (game.state.clock, game.state.offers) == (0, ["Pip downtime Storyteller", "Moe downtime Herbalist"])
    assert game.do("Pip downtime Storyteller skill leg").state.offers == ["Moe downtime Herbalist"]
    assert "full rest" in game.refuses("Pip downtime Storyteller")
    game.do("Moe use Herbalist", "rest")
    assert (game.state.clock, game["Moe"].conditions, game["Moe"].items) == (8 * 3600, ["perked_up"], ["Medical Pack"])
    assert len(game.do("rest").state.offers) == 2


def test_down_time_can_be_passed_over_and_a_nap_has_none(stocked):
    game = stocked(Pip=dict(at="A1", talents=["Herbalist"]))
    assert game.do("rest 2 hours").state.clock == 2 * 3600
    assert (game.do("rest", "rest").state.clock, game["Pip"].items) == (10 * 3600, [])
    assert "just before a full rest" in game.refuses("Pip downtime Herbalist")


def test_the_odds_of_a_rest_look_past_down_time(stocked):
    game = stocked(Pip=dict(at="A1", talents=["Herbalist"]), Moe="B1").do("damage Moe 20")
    assert game.odds("rest")["killed"] == {"Moe": "1"}


def test_improvising_costs_what_is_said(stocked):
    game = stocked(Pip="A1", Rat="B1").do("start allies", 'Pip spend 3 "swings on the {chandelier}"')
    assert (game["Pip"].ap, game.log) == (1, "Pip improvises for 3 AP: swings on the {chandelier}")
    assert "costs 2 AP" in game.refuses("Pip spend 2 sings")


def test_the_designer_can_grant_either_cover(stocked):
    game = stocked(Pip=dict(at="A1", weapons=["Cudgel"]), Rat="B1")
    chances = [game.odds(f"Pip attack Rat {cover}")["success"] for cover in ("", "cover partial", "cover full")]
    assert chances == ["4/5", "16/25", "28/125"]
