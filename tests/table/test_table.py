import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wildtable import Refusal, Table
from wildtable.core.chance import Chance
from wildtable.core.commands import read_command
from wildtable.games.animalia.wielding import throw
from wildtable.table.reply import sentences

COMMANDS = [
    *["start", "start allies", "end", "end", "finish", "undo", "undo", "redo", "wait 2 hours", "nonsense"],
    *["Pip attack Rat", "Rat attack Pip", "Pip retaliate", "Rat retaliate", "Rat opportunity", "Pip defend"],
    *["Pip move A1", "Pip move B2", "Pip attack Rat rolls 20 99", "damage Pip 2d10", "heal Rat 1d6"],
    *["give Pip filled", "Pip check arm rolls 1", "Pip reroll"],
]


def hp(table, name):
    return table.state["creatures"][name]["hp"]


def test_a_reply_has_the_log_the_check_and_the_state(table):
    reply = table.do("Pip attack Rat rolls 15 6")
    assert (reply.ok, reply.error, reply.check["total"], reply.check["success"]) == (True, None, 17, True)
    assert reply.state == table.state
    assert hp(table, "Rat") == 13
    assert "17" in " ".join(reply.log)
    assert list(reply.as_dict()) == ["ok", "log", "check", "state"]


def test_an_entry_has_its_seat_and_labelled_dice(table):
    reply = table.do("Pip attack Rat rolls 15 6", seat="phone")
    entry = table.history()[-1]
    assert (entry.kind, entry.text, entry.seat, sentences(entry)) == ("command", "Pip attack Rat", "phone", reply.log)
    assert [(who, sides, face) for who, _, _, sides, face in entry.dice] == [(1, 20, 15), (1, 8, 6)]


@settings(derandomize=True, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(COMMANDS), min_size=10, max_size=25))
def test_random_play_against_a_twin_that_is_reopened_for_every_command(cave, tmp_path_factory, commands):
    path = tmp_path_factory.mktemp("twin") / "game"
    Table.load(cave, seed=7, save=path).close()
    with Table.load(cave, seed=7) as table:
        for command in commands:
            before = table.game.dump(), table.campaign.cursor, table.campaign.entries_made
            reply = table.do(command)
            with Table.open(path) as twin:
                assert twin.do(command) == reply
            if not reply.ok:
                assert (table.game.dump(), table.campaign.cursor, table.campaign.entries_made) == before
            elif command != "undo":
                after = table.game.dump()
                assert table.do("undo").ok
                assert table.game.dump() == before[0]
                assert table.do("redo").state == reply.state
                assert table.game.dump() == after


def test_a_command_typed_again_after_undo_gets_new_dice(table):
    first = table.do("temp Pip 1d1000").state
    table.do("undo")
    assert table.do("temp Pip 1d1000").state != first
    assert table.do("redo").error == "There is nothing to redo."


def test_unseeded_campaigns_differ(cave):
    with Table.load(cave) as one, Table.load(cave) as other:
        assert one.dice().random() != other.dice().random()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("undo", "nothing to undo"),
        ("undo 3", "one command at a time"),
        ("odds", "which command"),
        ("odds start", "no odds for start"),
        ("odds undo", "no odds for undo"),
        ("odds odds Pip check arm", "no odds for odds"),
        ("odds end", "no fight has started"),
        ("help atack", "Did you mean attack?"),
        ('odds "Pip', "never closed"),
        ("odds " + "x " * 5000, "at most 2,000 characters"),
    ],
)
def test_the_tables_own_words_are_refused_with_a_cause(table, command, cause):
    assert cause in table.do(command).error


def test_odds_and_help_are_not_in_the_history(table):
    assert table.do("ODDS Pip check arm dt 13").odds["success"] == "1/2"
    assert any(line.startswith("  NAME attack TARGET") for line in table.do("help").log)
    assert len(table.history()) == 1


def test_a_creature_may_be_called_help(scene_of):
    with Table.begin(scene_of(("Help", "allies", "A1", "")), "Field") as table:
        assert table.do("help move B1").state["creatures"]["Help"]["at"] == "B1"


def test_a_chance_that_stops_to_ask_for_dice_changes_nothing(table):
    class Waiting(Exception):
        pass

    class RealDice(Chance):
        def draw(self, sides):
            if sides == 20:
                return 20
            raise Waiting

    before = table.do("start allies").state
    with pytest.raises(Waiting):
        table.perform(read_command(table.game, "Pip attack Rat").action, RealDice(), "phone")
    assert (table.state, table.history()[-1].text) == (before, "start allies")


def test_an_annotation_is_saved_with_its_entry_or_stops_it(table):
    def annotate(game, entry):
        if game["Rat"].hp < 10:
            raise Refusal("Not that.")
        return {"rat": game["Rat"].hp, "lines": len(entry.log)}

    table.annotate = annotate
    lines = table.do("damage Rat 3").log
    assert table.do("damage Rat 12").error == "Not that."
    assert (hp(table, "Rat"), table.history()[-1].extra) == (17, {"rat": 17, "lines": len(lines)})


def test_a_note_leaves_offers_open(table):
    table.do("give Pip filled")
    before = table.do("Pip check arm rolls 1").state
    assert sentences(table.note("Pip rolls {} for luck")) == ["Pip rolls {} for luck"]
    assert table.do("undo").state == before
    assert table.do("Pip reroll").ok


def test_an_edit_is_undoable_and_no_reroll_can_wipe_it_out(table):
    table.do("give Pip filled")
    table.do("Pip check arm rolls 1")
    table.edit("Add Bat", lambda game: game.add("Bat", "foes", 0, {}))
    assert not table.do("Pip reroll").ok
    assert hp(table, "Bat") == 20
    assert list(table.do("undo").state["creatures"]) == ["Pip", "Rat"]


def test_an_edit_that_is_refused_halfway_changes_nothing(table):
    with pytest.raises(Refusal, match="already"):
        table.edit("Add bats", lambda game: [game.add("Bat", "foes", square, {}) for square in (0, 1)])
    assert list(table.state["creatures"]) == ["Pip", "Rat"]


def test_a_wider_map_leaves_everyone_on_their_square(table):
    before = table.state
    table.revise("Widen the cave", {"map": ["." * 9] * 4, "house_rules": {"round_seconds": 10}})
    assert (table.state, table.game.board.width, table.game.setup.round_seconds) == (before, 9, 10)
    table.undo()
    assert (table.state, table.game.board.width, table.game.setup.round_seconds) == (before, 6, 6)


def test_a_wider_map_never_moves_a_dropped_weapon(table):
    table.edit("Drop it", lambda game: throw(game, game["Pip"], "Thorn of Ys", game.board.square("D2")))
    before = table.state["ground"]
    table.revise("Widen the cave", {"map": ["." * 9] * 4})
    assert table.state["ground"] == before
    assert "D2" in str(before)


def test_doors_stay_as_they_were_left_when_other_walls_change(table):
    wall, door = {"points": [[0, 0], [1, 0]]}, {"points": [[3, 0], [3, 1]], "kind": "door"}
    table.revise("Build", {"wall": [wall, door]})
    table.edit("Open the door", lambda game: game.set_doors((1,)))
    table.revise("Knock down the wall", {"wall": [door]})
    assert table.game.open_doors == (0,)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"map": "..\n.."}, "Move Rat first: C2 is off the map"),
        ({"map": "...\n.#."}, "Move Pip first: B2 is a wall"),
        ({"map": "...\n.."}, "row 2 has 2 squares"),
        ({"house_rules": {"round_second": 1}}, "round_seconds"),
        ({"content": {}}, "no weapon called “Thorn of Ys”"),
        ({"system": "other"}, "can be changed"),
    ],
)
def test_a_revision_that_does_not_fit_is_refused(table, changes, cause):
    with pytest.raises(Refusal, match=cause):
        table.revise("Change", changes)
    assert len(table.history()) == 1


def test_a_campaign_needs_nothing_but_its_own_file(cave, tmp_path):
    with Table.load(cave, save=tmp_path / "game") as table:
        table.export(tmp_path / "export")
    cave.unlink()
    with Table.open(tmp_path / "export") as table:
        assert "seed" not in table.campaign.secrets
        assert table.do("Pip attack Rat rolls 15 6").state["creatures"]["Rat"]["hp"] == 13
        dice = table.dice().random()
    with Table.open(tmp_path / "export") as table:
        assert table.dice().random() == dice


def test_restoring_a_backup_keeps_the_present_keys(cave, tmp_path):
    with Table.load(cave, save=tmp_path / "game") as table:
        table.campaign.secrets["removed player"] = "key"
    with Table.open(tmp_path / "game") as table:
        table.do("damage Rat 5")
        serial = table.history()[-1].serial
        del table.campaign.secrets["removed player"]
        table.restore(table.backups()[0])
        assert (hp(table, "Rat"), list(table.campaign.secrets)) == (20, ["seed"])
        assert table.note("Again").serial > serial
        table.restore(table.backups()[0])
        assert hp(table, "Rat") == 15
