"""A room as a whole, and its smaller operations."""

import subprocess
import sys

import pytest
from rooms import refusal
from serving import game_of

from wildtable.dice import DiceError
from wildtable.multiplayer.room import Room
from wildtable.table import Table


def test_an_open_ask_waits_for_each_player_and_keeps_its_dt_until_then(group, ann):
    group.room.request_check(["head"], [], dt=17)
    assert "Moss's Head check" in ann.log()
    (ask,) = ann.view()["asks"]
    assert (ask["text"], ask["mine"]) == ("The Designer asks for Pip's Head check.", True)
    assert "not yours" in refusal(group.player("Bo").answer_check, check_id=ask["id"])
    for _ in range(2):
        ann.answer_check(check_id=ask["id"])
    assert ann.log().count("against DT 17") == 2


def test_a_free_roll_goes_into_the_log(group, ann):
    total = ann.roll("2d6+1").total
    assert group.spectator().log().startswith(f"Ann rolls 2d6+1: {total} ‹")
    with pytest.raises(DiceError):
        ann.roll("2d")


def test_a_hero_who_takes_anothers_old_name_stays_with_their_own_player(group, ann, bo):
    group.designer.do("set Pip name Sir", "set Moss name Pip")
    assert [seat.view()["you"]["creatures"] for seat in (ann, bo)] == [["Sir"], ["Pip"]]


def test_three_players_play_a_whole_round_with_no_http(scene):
    scene["creature"].append(scene["creature"][0] | {"name": "Fen", "at": "D2"})
    with Table.begin(game_of(scene), "The Yard", seed=1) as table:
        room, designer_view = Room(table, "Friday"), []
        designer = room.seats.designer
        room.watchers.append(lambda: designer_view.append(room.views.of(designer)))
        room.invite()
        ann, bo, cy = [room.join(room.seats.guest, *each) for each in [("Ann", "Pip"), ("Bo", "Moss"), ("Cy", "Fen")]]
        room.set_switches(real_dice=True)
        room.set_preferences(ann, real_dice=True)
        room.submit(designer, "start allies")

        # Ann throws her own dice, and Bo's move waits behind them.
        assert room.submit(ann, "Pip attack Rat").waiting == "Waiting for Ann to roll."
        assert room.submit(bo, "Moss move A4").waiting == "Waiting for Ann to roll."
        for face in (15, 3):
            room.give_faces(ann, room.views.of(ann).dice.id, [face])
        room.pass_offers(designer)  # the Rat could retaliate
        assert [entry.text for entry in table.history(limit=2)] == ["Pip attack Rat", "Moss move A4"]
        room.pass_offers(designer)  # and it could strike as Moss leaves
        assert refusal(room.submit, cy, "Pip defend") == "Pip is not yours to play."
        room.submit(cy, "Fen defend")

        # The turn ends when the last of the three is done.
        room.say_done(ann)
        room.submit(bo, "end")
        assert [seat.name for seat in room.views.of(ann).seats if seat.awaited] == ["Cy"]
        room.say_done(cy)
        assert table.game.turn == "foes"

        # The Rat hits back, and the round waits for Ann's answer to that.
        room.submit(designer, "Rat attack Pip rolls 15 2")
        assert room.submit(designer, "end").waiting == "Waiting for Ann to react or pass."
        room.pass_offers(ann)

        for seat in (ann, bo, cy):
            view = room.views.of(seat)
            assert (view.scene.round, view.scene.turn, view.waiting) == (2, "allies", [])
            assert {each.name: each.hp for each in view.creatures} == {"Pip": 17, "Moss": 20, "Rat": None, "Fen": 20}
        assert [each.hp for each in designer_view[-1].creatures if each.name == "Rat"] == [16]


def test_a_room_imports_no_web_server():
    program = "import sys, wildtable.multiplayer.room; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"fastapi", "starlette", "uvicorn", "wildtable.web"} & set(loaded)
