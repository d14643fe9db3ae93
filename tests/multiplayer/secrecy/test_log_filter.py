"""What players read of lines that a plug-in might write."""

import pytest

from wildtable.core.actions import ANYTIME, Deed
from wildtable.core.damage import deal_damage
from wildtable.core.effects import HURT, Condition, Effect, send_event
from wildtable.core.log import NOTE, SHEET, Phrase, Secret, source_part, square_part
from wildtable.dice import parse


class Say(Deed):
    verb = "say"
    effort = ANYTIME

    def __init__(self, actor, template, *values):
        super().__init__(actor)
        self.line = template, *values

    def apply(self, game):
        game.say(NOTE, *self.line)


@pytest.fixture
def heard(group, ann):
    """Has a creature write a line while the Rat is hidden, and returns the parts that Ann reads."""
    group.room.set_secrets("Rat", hidden=True)

    def say(actor, template, *values):
        before = len(ann.view()["log"])
        group.room.queue.add_trusted(group.designer.seat, Say(group.table.game[actor], template, *values))
        return [part for entry in ann.view()["log"][before:] for line in entry["lines"] for part in line["parts"]]

    return say


def test_plain_text_is_withheld_when_its_actor_is_unseen(heard):
    assert heard("Rat", "Rat giggles") == []
    assert heard("Pip", "Pip giggles") == [{"text": "Pip giggles"}]


def test_an_unseen_creature_within_a_secret_has_no_name(group, heard):
    pip, rat = group.table.game["Pip"], group.table.game["Rat"]
    assert heard("Pip", "{}{}", pip, Secret(pip, SHEET, Phrase(" fears {}", rat)))[1] == {"text": " fears something"}


def test_the_source_of_a_bonus_is_never_taken_for_a_creature(group, heard):
    assert heard("Pip", "{} gets +1 {}", group.table.game["Pip"], source_part("Rat"))[1] == {"text": " gets +1 Rat"}


def test_typed_parts_reach_the_page_as_plain_words(group, heard):
    game = group.table.game
    assert heard("Pip", "{} points at {}!", game["Pip"], square_part(game.board, 0)) == [
        {"text": "Pip", "who": "Pip"},
        {"text": " points at A1!"},
    ]


def test_plain_text_is_withheld_from_an_unseen_actor_even_beside_typed_parts(group, heard):
    game = group.table.game
    assert heard("Rat", "Rat leers at {}", game["Pip"]) == []
    assert heard("Rat", "Rat spits on {}", square_part(game.board, 0)) == []


def test_the_wound_that_an_unseen_plug_in_deed_deals_is_still_told(group, ann, heard, monkeypatch):
    def burn(self, game):
        deal_damage(game, game["Pip"], parse("3"), "hot", self.actor)

    monkeypatch.setattr(Say, "apply", burn)
    heard("Rat", "")
    assert ann.log() == "Pip takes 3 hot damage; 17 HP left"


def test_plain_text_from_an_unseen_creatures_condition_is_withheld(group, heard, monkeypatch):
    class Hiccups(Condition):
        def on(self, event, game, creature, effect):
            game.say(NOTE, f"{creature.name} hiccups")

    def startle(self, game):
        for creature in (game["Rat"], game["Moss"]):
            creature.gain(hiccups := Effect(Hiccups("hiccups", "", "", hears=HURT), 0))
            send_event(game, creature, HURT)
            creature.drop(hiccups)

    monkeypatch.setattr(Say, "apply", startle)
    assert heard("Pip", "") == [{"text": "Moss hiccups"}]
