"""Who may do what, and commands that cross."""

import pytest


@pytest.fixture
def ann(evening):
    return evening.player("Ann", "Pip")


@pytest.fixture
def bo(evening):
    return evening.player("Bo", "Moss")


@pytest.fixture
def fight(evening, ann, bo):
    evening.designer.tell("/api/me", always_pass=True)
    evening.designer.do("start allies")
    return evening.table


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("Moss defend", "Moss is not yours to play."),
        ("Rat lie", "Rat is not yours to play."),
        ("finish", "Only the Designer can use “finish”."),
        ("heal Pip 5", "Only the Designer can use “heal”."),
        ("force Pip move H4", "Only the Designer can force a command."),
        ("Pip check arm dt 1", "Only the Designer can set a DT."),
        ("Pip attack Rat bonus 9", "Only the Designer can give a bonus."),
        ("Pip attack Rat advantage", "Only the Designer can give advantage."),
        ("Pip attack Rat rolls 20", "The Designer hasn't allowed real dice, so leave out “rolls”."),
        ("odds Rat attack Pip", "Rat is not yours to play."),
        ("redo", "Only the Designer can redo."),
    ],
)
def test_what_a_player_may_not_do(fight, ann, command, why):
    before = fight.game.dump()
    assert ann.refused(command) == why
    assert fight.game.dump() == before


def test_undo_refunds_the_ap_of_a_players_own_quiet_command(fight, ann):
    ann.do("Pip defend")
    assert ann.view()["you"]["undo"]
    ann.do("undo")
    assert fight.game["Pip"].ap == 4


def test_a_player_undoes_neither_dice_nor_anothers_command(evening, fight, ann, bo):
    ann.do("Pip attack Rat")
    assert "rolled dice" in ann.refused("undo")
    bo.do("Moss defend")
    assert "not a command of yours" in ann.refused("undo")
    assert evening.designer.view()["you"]["undo"] == "Moss defend (Bo)"
    evening.designer.do("undo", "undo")
    assert fight.game["Pip"].ap == 4


def test_while_paused_players_can_neither_act_nor_undo(evening, fight, ann):
    ann.do("Pip defend")
    evening.designer.tell("/api/settings", paused=True)
    evening.restart()
    refusals = {ann.refused("undo"), ann.refused("Pip lie"), ann.refused(path="/api/done")}
    assert refusals == {"The Designer has paused the game."}
    evening.designer.do("undo")


def test_a_double_tap_acts_once(fight, ann):
    stamp = ann.view()["stamp"]
    for _ in range(2):
        ann.tell("/api/command", text="Pip attack Rat", stamp=stamp)
    assert fight.game["Pip"].ap == 2


def test_the_same_tap_after_an_undo_acts_again(fight, ann):
    stamp = ann.view()["stamp"]
    ann.tell("/api/command", text="Pip defend", stamp=stamp)
    assert ann.do("undo")["stamp"] == stamp
    ann.tell("/api/command", text="Pip defend", stamp=stamp)
    assert fight.game["Pip"].ap == 3


def test_a_double_tap_on_undo_or_end_goes_one_step(evening, fight):
    designer = evening.designer
    for text, turn in (("end", "foes"), ("undo", "allies")):
        stamp = designer.view()["stamp"]
        for _ in range(2):
            designer.tell("/api/command", text=text, stamp=stamp)
        assert fight.game.turn == turn


def test_a_command_stands_if_what_happened_meanwhile_does_not_alter_it(fight, ann, bo):
    stamp = ann.view()["stamp"]
    bo.do("Moss defend")
    ann.tell("/api/command", text="Pip attack Rat", stamp=stamp)
    assert fight.game["Pip"].ap == 2


def test_a_command_whose_chance_has_changed_is_refused_kindly(evening, fight, ann):
    stamp = ann.view()["stamp"]
    evening.designer.do("set Rat armor Leather")
    assert "Have another look" in ann.refused("Pip attack Rat", stamp=stamp)
    assert fight.game["Pip"].ap == 4


def test_the_designer_is_awaited_once_the_players_are_done(evening, ann):
    def awaited():
        return [seat["name"] for seat in ann.view()["seats"] if seat["awaited"]]

    evening.designer.do("start allies")
    assert awaited() == ["Ann"]
    ann.tell("/api/done")
    assert awaited() == ["Designer"]  # who plays Moss


def test_a_shared_turn_waits_for_one_who_is_down_but_can_act(evening, fight, ann, bo):
    evening.designer.do("damage Moss 20")
    assert not bo.creature("Moss")["up"]

    ann.tell("/api/done")
    assert [seat["name"] for seat in ann.view()["seats"] if seat["awaited"]] == ["Bo"]
    bo.tell("/api/done")
    assert ann.view()["scene"]["turn"] == "foes"


def test_a_shared_turn_ends_when_all_are_done(fight, ann, bo):
    ann.tell("/api/done")
    ann.tell("/api/done", done=False)
    bo.do("end")
    assert fight.game.turn == "allies"
    stamp = ann.view()["stamp"]
    for _ in range(2):
        ann.tell("/api/done", stamp=stamp)
    assert (fight.game.turn, fight.game.round) == ("foes", 1)
    assert not ann.view()["you"]["done"]
    assert ann.refused(path="/api/done") == "It is not your turn."


def test_nobody_waits_for_a_player_who_is_down(evening, fight, ann):
    evening.designer.do("give Moss stable")
    ann.tell("/api/done")
    assert fight.game.turn == "foes"


def test_a_hero_without_a_player_is_the_designers_to_finish(evening, ann):
    evening.designer.do("start allies")
    ann.tell("/api/done")
    assert evening.table.game.turn == "allies"
    evening.designer.tell("/api/done")
    assert evening.table.game.turn == "foes"


def test_removing_the_acting_creature_does_not_rewind_the_turn(evening, fight, ann):
    evening.designer.do("add Rat at H1", "end", "dismiss Rat")
    assert [ann.view()["scene"][key] for key in ("round", "turn")] == [1, "foes"]
    evening.designer.do("end")
    assert [ann.view()["scene"][key] for key in ("round", "turn")] == [2, "allies"]


def test_time_that_could_kill_is_asked_about_first(evening):
    designer = evening.designer
    reply = designer.post("/api/command", json={"text": "wait 5 days"})
    assert (reply.status_code, reply.json()["confirm"]) == (409, True)
    assert "Pip, Moss and Rat could die" in reply.json()["error"]
    assert evening.table.game.clock == 0
    designer.do("wait 5 days fed")
    designer.tell("/api/command", text="wait 5 days", sure=True)
    assert designer.view()["scene"]["clock"] == "Day 11, 00:00:00"


def test_an_open_ask_waits_for_each_player_and_keeps_its_dt_until_then(evening, ann):
    evening.designer.tell("/api/ask", skills=["head"], dt=17)
    assert "Moss's Head check" in ann.log()
    (ask,) = ann.view()["asks"]
    assert (ask["text"], ask["mine"]) == ("The Designer asks for Pip's Head check.", True)
    assert "not yours" in evening.player("Bo").refused(path="/api/answer", id=ask["id"])
    for _ in range(2):
        ann.tell("/api/answer", id=ask["id"])
    assert ann.log().count("against DT 17") == 2


def test_a_free_roll_goes_into_the_log(evening, ann):
    total = ann.tell("/api/roll", dice="2d6+1")["total"]
    assert evening.spectator().log().startswith(f"Ann rolls 2d6+1: {total} ‹")
    assert ann.refused(path="/api/roll", dice="2d")


def test_a_player_rolls_for_a_durability_and_cannot_state_it(evening, scene):
    ann = evening.begin(scene | {"modules": ["gravity"]}).player("Ann", "Pip")
    assert ann.refused("Pip craft Axe durability 100") == "Only the Designer can state a durability."
    ann.do("Pip craft Axe")


def test_three_of_a_foe_join_a_fight_without_upsetting_the_turn(evening, fight, ann):
    ann.do("Pip defend")
    ann.tell("/api/done")
    evening.designer.do("add Rat 3 at G2")
    view = ann.view()
    assert (len(view["creatures"]), view["scene"]["turn"], view["you"]["done"]) == (6, "allies", True)
    assert fight.game["Pip"].ap == 3


def test_the_warning_ends_even_for_dice_that_are_rerolled_on_their_worst(evening, scene):
    designer = evening.begin(scene | {"modules": ["gravity"]}).designer
    designer.do("overtime Pip damage 1d6rr6 for 50 turns")
    assert "Pip could die" in designer.refused("wait 5 minutes")


def test_an_undo_takes_back_only_its_own_seats_done(evening, fight, ann, bo):
    ann.do("Pip lie")
    ann.tell("/api/done")
    bo.do("Moss move A4", "undo")
    assert ann.view()["you"]["done"]
    evening.designer.do("undo")
    assert not ann.view()["you"]["done"]


@pytest.mark.parametrize("mishap", ["give Moss passed_out", "give Moss dead", "dismiss Moss"])
def test_a_shared_turn_ends_when_the_last_who_was_awaited_drops_out(evening, fight, ann, mishap):
    ann.tell("/api/done")
    evening.designer.do(mishap)
    assert fight.game.turn == "foes"
    evening.designer.do("undo")
    assert (fight.game.turn, ann.view()["you"]["done"]) == ("allies", False)


def test_a_hero_who_takes_anothers_old_name_stays_with_their_own_player(evening, ann, bo):
    evening.designer.do("set Pip name Sir", "set Moss name Pip")
    assert [seat.view()["you"]["creatures"] for seat in (ann, bo)] == [["Sir"], ["Pip"]]
