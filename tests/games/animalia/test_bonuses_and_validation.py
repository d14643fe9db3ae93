"""Bonuses and conditions that content defines, and the content that is refused."""

import pytest

from wildtable.core import effects


def test_a_weapons_bonuses_are_its_own_except_while_in_hand(play):
    toml = """[[weapon]]
    name = "Wand"
    damage = "1"
    bonuses = [{ to = "roll", amount = 3 }, { to = "defense", amount = 1 }]
    attacks = [{ name = "tap", type = "hot", skill = "arm", level = 0 }]
    [[weapon]]
    name = "Cudgel"
    damage = "1"
    attacks = [{ name = "thump", type = "bludgeoning", skill = "arm", level = 0 }]"""
    game = play(toml, Pip=dict(at="A1", weapons=["Wand", "Cudgel"], wielding=["Wand", "Cudgel"]), Rat="B1")
    rolls = ("attack Rat with tap", "attack Rat with thump", "check arm")
    assert [game.do(f"Pip {roll} rolls 10").check.total for roll in rolls] == [15, 12, 15]
    assert (game["Pip"].defense, game.do("Pip stow Wand")["Pip"].defense) == (8, 7)


def test_a_conditional_bonus_holds_only_then(stocked):
    game = stocked(Pip=dict(at="A1", weapons=["Cudgel"], talents=["Gang Up"]), Moe="E1", Rat="B1")
    assert game.do("Pip attack Rat rolls 15 1")["Rat"].hp == 18
    assert game.do("Moe move C1", "Pip attack Rat rolls 15 1")["Rat"].hp == 14


def test_a_condition_ticks_as_its_bearers_turns_end(stocked):
    game = stocked(Pip="A1", Rat="B1").do("start allies", "give Rat envenomed", "end")
    assert game["Rat"].hp == 20
    assert (game.do("end rolls 3")["Rat"].hp, game["Rat"].conditions) == (17, ["envenomed"])
    assert (game.do("end", "end rolls 4")["Rat"].hp, game["Rat"].conditions) == (13, [])


def test_outside_a_fight_a_round_stands_for_a_turn(stocked):
    game = stocked(Pip="A1").do("give Pip envenomed", "give Pip exposed", "wait 1 minutes rolls 2 3")
    assert (game["Pip"].hp, game["Pip"].conditions) == (15, [])


def test_ticking_damage_fells_but_does_not_kill(stocked):
    game = stocked(Pip=dict(at="A1", hp=2), Rat="B1").do("start allies", "give Pip smouldering", "end rolls 6")
    assert game.do("end", "end rolls 20")["Pip"].conditions == ["smouldering", "bleeding_out"]


def test_the_designers_own_condition_runs_out_or_is_shaken_off(play):
    toml = """[[condition]]
    name = "Tipsy Turvy"
    bonuses = [{ to = "defense", amount = -2 }]
    hours = 1
    minutes = 30
    dt = 12
    escape = "leg" """
    game = play(toml, Pip=dict(at="A1", leg=6)).do('give Pip "tipsy turvy"', "wait 89 minutes")
    assert (game["Pip"].conditions, game["Pip"].defense) == (["tipsy_turvy"], 5)
    assert game.do("Pip escape tipsy_turvy rolls 6")["Pip"].conditions == []
    assert game.do("undo", "wait 1 minutes")["Pip"].conditions == []


def talent(keys):
    return f'talent = [{{ name = "Knack", skill = "arm", level = 1{keys and ", "}{keys} }}]'


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        (talent(""), "does nothing"),
        (talent("use = { cost = 1 }"), "use: It does nothing"),
        (talent('use = { heel = "1d4" }'), "Did you mean heal?"),
        (talent('use = { heal = "0" }'), "never above 0"),
        (talent('use = { gives = "falen" }'), "Did you mean fallen?"),
        (talent('use = { makes = "Caltrop" }'), "Did you mean Caltrops?"),
        (talent('use = { target = "area", damage = "1d4" }'), "needs a diameter"),
        (talent("use = { push = 10 }"), "on one other"),
        (talent("use = { cost = 0, ap = 1 }"), "without end"),
        (talent('use = { target = "area", diameter = 10, leaves = { kind = "hazard" } }'), "needs damage or gives"),
        (talent('bonuses = [{ to = "hit" }]'), "needs an amount"),
        (talent('bonuses = [{ to = "damage", advantage = true }]'), "Only a d20"),
        (talent('bonuses = [{ to = "hit", amount = 1, skills = ["wing"] }]'), "not “wing”"),
        (talent('bonuses = [{ to = "speed", amount = 5, when = ["melee"] }]'), "never holds"),
        (talent('bonuses = [{ to = "hit", amount = 1, when = ["moved", "still"] }]'), "never hold together"),
        (talent('bonuses = [{ to = "hit", amount = 1, when = ["flanked"] }]'), "foe_flanked"),
        ('condition = [{ name = "Fallen" }]', "Choose another"),
        ('condition = [{ name = "Itchy", damage = "1" }]', "needs turns"),
    ],
)
def test_content_that_could_not_work_is_refused(scene_fault, toml, cause):
    assert cause in scene_fault(toml)


def test_a_year_costs_what_happens_in_it(stocked, monkeypatch):
    """The clock asks effects when they are due. It should ask no more often for a year than for a few days."""
    asked = []
    due = effects.Condition.due
    if not hasattr(due, "__code__"):
        pytest.skip("compiled calls can't be counted")
    monkeypatch.setattr(effects.Condition, "due", lambda *args: asked.append(1) or due(*args))

    def work(days, crowd):
        game = stocked(**{f"R{n}": f"{'ABCDE'[n % 5]}{n // 5 + 1}" for n in range(crowd)})
        game.do(*[f"give R{n} {name}" for n in range(crowd) for name in ("mending", "well_drilled", "satisfied")])
        asked.clear()
        game.do(f"wait {days} days fed")
        assert game["R0"].conditions == []
        return len(asked)

    assert work(365, 50) == work(3, 50) == 10 * work(365, 5) > 0
