import pytest
from hypothesis import given
from hypothesis import strategies as st

from wildtable import Table
from wildtable.store.scene import build_scene


@pytest.mark.parametrize(
    ("command", "sentence"),
    [
        ("Pip mvoe B2", "Did you mean move?"),
        ("Pipp move B2", "Did you mean Pip?"),
        ("damgae Pip 3", "Did you mean damage?"),
        ("Pip check lge", "Did you mean leg?"),
        ("Pip check leg dt 12 advantge", "Did you mean advantage?"),
        ("give Pip falen", "Did you mean fallen?"),
        ("set Pip spede 5", "Did you mean speed?"),
        ("Pip move", "missing SQUARE. Write it as: NAME move SQUARE [via SQUARE...]"),
        ("Pip move Z99", "Z99 is off the map"),
        ("Pip move north", "“north” is not a square"),
        ("move B2", "Say who does it"),
        ("Pip heal Pip 3", "the Designer's"),
        ("Old Tom move B2", 'double quotes: "Old Tom"'),
        ('"Old Tom move B2', "character 1 is never closed"),
        ("Pip check arm dt 3 dt 4", "only once"),
        ("Pip check arm dt hard", "“hard” should be a whole number"),
        ("Pip check arm rolls 21", "takes a d20, which has no 21"),
        ("damage Pip -3", "below 0"),
        ("damage Pip lots", "neither a number nor dice"),
        ("wait 3 moons", "should be seconds or minutes or hours or days"),
        ("wait 99999 days", "At most 10 years"),
        ("set Pip arm 9", "Pip, arm: should be a whole number from 1 to 8, not 9."),
        ("set Pip hp 21", "from 0 to 20"),
        ("Pip check " + "arm " * 600, "at most 2,000 characters"),
    ],
)
def test_a_wrong_command_gets_its_cause(play, command, sentence):
    assert sentence in play(**{"Pip": "A1", "Old Tom": "C3"}).refuses(command)


@pytest.mark.parametrize("command", ["DAMAGE “ZOË O’HARE” 3 Hot", 'damage "zoe\u0308  o\'hare" 1d2 + 2 rolls 1'])
def test_case_quotes_accents_and_spaces_are_forgiven(play, command):
    assert play(**{"Zoë O'Hare": "A1"}).do(command)["Zoë O'Hare"].hp == 17


@pytest.mark.parametrize("name", ["End", "Force", "R2", "狐", "{}"])
def test_any_name_can_act_and_be_acted_on(play, name):
    story = play(**{name: "A1", "Pip": "D4"}).do(f"{name} move B2", f"damage {name} 2", "start allies", "end")
    assert (story[name].at, story[name].hp, story.state.turn) == ("B2", 18, "foes")


def test_set_takes_fields_and_state_names(play):
    story = play(Pip="A1").do("set Pip max_hp 12", "set Pip resists hot, cold", "set Pip terrain_gear True")
    assert (story["Pip"].hp, story.table.game["Pip"].sheet.fields["resists"]) == (12, ["hot", "cold"])
    assert story.do("set Pip hp 0")["Pip"].conditions == ["bleeding_out"]
    assert story.do("set Pip hp 4", 'set Pip name "Sir Pip"')["Sir Pip"].conditions == []


def test_creatures_come_and_go_in_mid_fight_without_upsetting_the_turn(play):
    story = play(Pip="A1", Rat="C3").do("start foes", "add Rat 2 at C3", "add Rat at J9 side wild", "dismiss Rat")
    assert list(story.state.creatures) == ["Pip", "Rat 2", "Rat 3", "Rat 4"]
    assert (story.state.turn, story["Rat 2"].ap) == ("foes", 4)
    assert [story.do("end").state.turn for _ in range(3)] == ["allies", "wild", "foes"]


WORDS = "Pip Rat move attack check set give damage wait rest add force odds with dt vs rolls arm hp B2 0 -1 3 1d6 0.5"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=7))
def test_any_words_get_an_answer_and_a_refusal_changes_nothing(words):
    creatures = [{"name": "Pip", "side": "a", "at": "A1"}, {"name": "Rat", "side": "b", "at": "A2"}]
    with Table.begin(build_scene({"system": "animalia", "creature": creatures}), "Test") as table:
        before = table.game.dump()
        reply = table.do(" ".join(words))
        assert reply.ok or (reply.error and table.game.dump() == before)
