"""What the cards, panels and sheets say, in particular cases. `test_shown_numbers.py` checks them in random play."""

import pytest

from wildtable.core.actions import in_use
from wildtable.core.commands import read_command
from wildtable.core.designer_commands import removable
from wildtable.core.set_field import settable_fields
from wildtable.multiplayer.views.action_odds import odds_job


def figures(odds):
    return [f"{figure['value']} {figure['words']}" for figure in odds["figures"]]


def fact(person, label):
    return next((each["value"], each["why"]) for each in person.preview("Pip")["facts"] if each["label"] == label)


@pytest.mark.parametrize(("setting", "hp_lost"), [("set Rat hp 1", 1.0), ("temp Rat 20", None)])
def test_damage_is_what_the_log_would_say(group, setting, hp_lost):
    group.designer.do(setting)
    odds = group.designer.odds("damage Rat 1d6+2")
    assert (odds["damage"], odds["damage_dealt"], figures(odds)[0]) == (hp_lost, 5.5, "5.5 damage")


def test_every_percentage_says_of_what(group):
    designer = group.designer
    designer.do("give Pip bleeding_out")
    odds = designer.odds("force Rat attack Pip")
    percent = f"{odds['chance']:.0%}"
    assert (figures(odds)[0], figures(odds)[-1]) == (f"{percent} to hit", f"{percent} to kill")
    assert figures(designer.odds("rest")) == ["Pip will die"]
    assert designer.submit("odds rest").lines[0] == "Pip will die."
    assert figures(designer.odds("wait 6 seconds"))[0].endswith("% to kill Pip")
    assert figures(designer.odds("Moss check head"))[0].endswith("% to pass")


def test_odds_for_another_thread_are_worked_out_on_a_copy(group):
    line = "area B1 30 2d6 hot save leg dt 12"
    expected = group.room.views.odds(group.designer.seat, line)
    job = odds_job(group.room.queue.shared, group.designer.seat, read_command(group.table.game, line))
    group.designer.do("give Pip dead")
    assert job() == expected and "Pip" in expected.area.inside


@pytest.mark.parametrize(
    ("given", "dt"), [("tangled dt 18", 18), ("tangled", 12), ("frightened from Rat", 13), ("paralyzed dt 9", 9)]
)
def test_a_condition_shows_the_dt_that_will_be_rolled(group, ann, given, dt):
    group.designer.do(f"give Pip {given}")
    (shown,) = ann.preview("Pip")["conditions"]
    assert shown["dt"] == dt and f"DT {dt}" in shown["status"] and (dt == 12 or "12" not in shown["ending"])
    ann.do(f"Pip escape {shown['name']}")
    assert group.table.history(limit=1)[0].check["dt"] == dt


@pytest.mark.parametrize(
    ("before", "dt", "trigger"),
    [
        (["give Pip bleeding_out", "wait 12 seconds rolls 20 20"], 11, ["wait 6 seconds"]),
        (["give Pip choking rolls 20", "wait 90 seconds rolls 20"], 17, ["wait 30 seconds"]),
        (["wait 90 hours"], 9, ["rest"]),
        (["wait 72 hours", "start allies"], 9, ["end", "end"]),
    ],
    ids=["bleeding", "choking", "hunger at a rest", "hunger in a fight"],
)
def test_a_rising_dt_is_shown_as_it_will_be_when_it_is_rolled(group, before, dt, trigger):
    def do(commands):
        for command in commands:
            assert group.table.do(command).ok

    do(before)
    (shown,) = group.designer.preview("Pip")["conditions"]
    do(trigger)
    rolled = next(line.text for line in group.table.history(limit=1)[0].log if line.text.startswith("Pip's check"))
    assert shown["dt"] == dt and f"DT {dt}" in shown["status"] and f"against DT {dt}," in rolled


def test_a_speeds_working_gives_the_speed(group, ann):
    group.designer.do("give Pip paralyzed", "give Pip bleeding_out", "set Pip speed 50")
    assert fact(ann, "Speed") == (
        "10",
        "50 base; halved for Bleeding Out, halved for Paralyzed and rounded down, that is 10",
    )
    group.designer.do("give Pip fallen")
    assert fact(ann, "Speed") == ("5", "50 base, but being Fallen makes it 5")


def test_an_attack_line_has_the_natural_talent_die(group):
    pip = {"name": "Pip", "side": "allies", "at": "A1", "brawn": 2, "weapons": ["Axe"], "natural_talents": ["axes"]}
    group.begin({"system": "prowess", "weapon": [{"name": "Axe", "damage": "1d8", "skill": "axes"}], "creature": [pip]})
    assert fact(group.designer, "Axe") == ("+2+1d4 to hit, 1d8+2", "5 ft. To hit: 2 Brawn, and 1d4 Natural Talent")


def test_lengths_and_changes_are_worded_plainly(group, ann):
    group.designer.do("set Pip height 4", "set Pip speed 25", "set Pip items Caltrops")
    assert fact(ann, "Jump")[0] == "8 in up, 12 ft 6 in across"
    assert group.table.history(limit=1)[0].log[0].text == "Pip's sheet changes: items set to Caltrops"


def test_healing_is_offered_to_the_hurt_first_and_says_what_it_does(group, ann):
    group.designer.do('set Pip items "Medical Pack"', "set Pip talents Storyteller", "place Moss A2", "damage Moss 3")
    pack = next(button for button in ann.preview("Pip")["buttons"] if button["label"] == "Medical Pack")
    assert [aim["target"] for aim in pack["aims"]] == ["Moss", "Pip"] and "Heals" in pack["does"]
    group.designer.do("rest")
    assert "On waking" in ann.view()["offers"][0]["choices"][0]["does"]


@pytest.mark.parametrize("system", ["animalia", "composure", "prowess"])
def test_what_the_forms_offer_can_be_done(play, system):
    story = play('modules = ["gravity", "anatomy"]', system, Pip="A1", Rat="B1").do(
        "start", "Pip fall 0", "force Pip lie"
    )
    game = story.table.game
    assert [kind.name for kind in removable(game, game["Pip"])] == [game.rules.lying]
    (fall,) = in_use(game.setup.creature_verbs["fall"])
    assert fall.label("N", "N") == "Height"
    assert settable_fields(game)[:3] == ["hp", "max_hp", "temp_hp"]
    for field in settable_fields(game):
        error = story.table.do(f"set Rat {field} 1").error or ""
        assert "follows from" not in error and "not a known key" not in error
        story.table.do("set 1 name Rat")
