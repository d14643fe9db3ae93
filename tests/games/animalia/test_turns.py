"""Sides, action points and winning (A8 to A12)."""

from wildtable.core.commands import read_command


def test_tied_sides_roll_again_the_highest_tie_first(play):
    story = play(**{name: dict(at=f"A{row}", side=name.lower()) for row, name in enumerate(("W", "X", "Y", "Z"), 1)})
    turns = [story.do("start rolls 4 17 4 17 2 9 8 1").state.turn] + [story.do("end").state.turn for _ in range(3)]
    assert turns == ["z", "x", "w", "y"]


def test_a_fight_needs_two_sides(play):
    assert "two sides" in play(Pip="A1", Moe="A2").refuses("start")


def test_an_action_used_twice_costs_double_for_one_round(duel):
    duel.do("Pip move B3", "Pip move B4", "end", "end", "Pip move B5")
    assert duel["Pip"].ap == 2
    assert duel.do("Pip defend")["Pip"].ap == 1
    assert duel.refuses("Pip move B6") == "That costs 2 AP, and Pip has 1 left."
    assert duel.do("end", "end", "Pip move B6")["Pip"].ap == 3


def test_the_warning_of_a_doubled_cost_comes_before_the_second_use(duel):
    def warning(command):
        game = duel.table.game
        return game.rules.warning(game, read_command(game, command).action)

    assert warning("Pip move B3") == ""
    duel.do("Pip move B3")
    assert (warning("Pip move B4"), warning("Pip defend")) == ("A second use doubles its cost next round.", "")


def test_reactions_before_the_first_turn_count_as_a_round(armed):
    story = armed(Pip=dict(at="A1", weapons=["Stick"]), Rat=dict(at="B1", weapons=["Pin"])).do("start allies")
    story.do(*["Pip attack Rat rolls 10 1", "Rat retaliate rolls 1"] * 2, "end", "Rat attack Pip rolls 1")
    assert story["Rat"].ap == 2


def test_finishing_clears_the_counts(duel):
    duel.do("Pip move B3", "Pip move B4", "finish", "start allies", "Pip move B5")
    assert duel["Pip"].ap == 3


def test_outside_a_fight_nothing_costs_but_fight_actions_are_refused(duel):
    duel.do("finish", *["Pip attack Rat rolls 10 1"] * 3)
    assert (duel["Pip"].ap, duel.state.round, duel.state.offers) == (4, 0, [])
    for command in ("Pip defend", "Pip guard", "Rat retaliate", "Pip attack Rat double"):
        assert "only for fights" in duel.refuses(command)


def test_a_side_can_be_unready_until_its_first_turn(play):
    story = play("house_rules = { ready_at_start = false }", Pip="A1", Rat="B1").do("start foes")
    assert (story["Pip"].ap, story["Rat"].ap) == (0, 4)


def test_the_winner_is_the_only_side_with_anybody_up(duel):
    assert duel.do("give Rat asleep").state.winner == "allies"
    assert duel.do("damage Pip 20").state.winner is None
    assert duel.do("remove Rat asleep").state.winner == "foes"
    assert duel.do("finish").state.winner is None


def test_a_round_takes_its_seconds(play):
    story = play("house_rules = { round_seconds = 10 }", Pip="A1", Rat="B1").do("start allies", "end")
    assert story.state.clock == 0
    assert story.do("end").state.clock == 10


def test_force_waives_turn_cost_and_range_but_not_levels(armed):
    story = armed(Pip="A1", Rat=dict(at="T20", weapons=["Stick", "Foil"])).do("start allies")
    story.do("force Rat attack Pip rolls 10 2", "force Rat move A2", "force Rat wield Foil")
    assert (story["Pip"].hp, story["Rat"].ap) == (17, 4)
    assert "needs Arm 4" in story.refuses("force Rat attack Pip")
