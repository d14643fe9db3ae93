"""A check that the Designer asks for leaves offers open, and it can be withdrawn while it is held, as Done can."""

from rooms import refusal


def ask(group, person, creature="Pip", skill="head"):
    group.room.request_check([skill], [creature], 12)
    person.answer_check(group.room.queue.state.asks[-1].id)


def offers(group):
    return [(each.creature.name, each.offer.verb) for each in group.room.pending_offers()]


def test_a_reaction_stays_on_offer_even_if_the_check_is_rerolled(group, ann):
    group.designer.do("give Pip filled", "start foes", "force Rat attack Pip rolls 19 2")
    group.room.set_switches(real_dice=True)
    ann.set_preferences(real_dice=True)
    ask(group, ann)
    ann.throw(1)
    assert offers(group) == [("Pip", "retaliate"), ("Pip", "reroll")]
    group.restart()
    ann.do("Pip reroll rolls 9")
    assert offers(group) == [("Pip", "retaliate")]


def test_the_check_waits_while_its_own_seat_may_still_amend_a_roll(group):
    cast = [{"name": "Pip", "side": "allies", "at": "A1", "player": True}]
    ann = group.begin({"system": "composure", "creature": cast}).player("Ann", "Pip")
    group.designer.do("Pip check body dt 99")
    ask(group, ann, skill="agility")
    assert offers(group) == [("Pip", "compose")] and group.room.queue.state.held
    ann.do("Pip compose")
    assert [entry.text for entry in group.table.history(limit=2)] == ["Pip compose", "Pip check agility dt 12"]


def test_cancel_withdraws_a_held_check_and_it_is_asked_for_again(group, ann, bo):
    group.designer.do("start foes", "force Rat attack Pip rolls 19 2")
    ask(group, bo, "Moss")
    state = group.room.queue.state
    bo.cancel(state.held[0].shown)
    assert not state.held and [each.creature for each in state.asks] == ["Moss"]
    ann.pass_offers()
    assert "check" not in group.table.history(limit=1)[0].text


def test_cancel_withdraws_a_held_done_and_leaves_the_others_done(group, ann, bo):
    group.designer.do("start allies", "force Pip attack Rat rolls 19 1")
    ann.say_done()
    bo.say_done()
    state = group.room.queue.state
    bo.cancel(state.held[0].shown)
    group.designer.pass_offers()
    assert (state.held, state.done, group.table.game.turn) == ([], [ann.id], "allies")


def test_a_player_is_told_who_will_die_of_a_rest(group, ann):
    group.designer.do("give Pip bleeding_out")
    assert refusal(group.designer.submit, "rest").startswith("Pip will die in that time.")
