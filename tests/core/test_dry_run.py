from random import Random

import pytest

from wildtable.core.chance import TableDice
from wildtable.core.commands import read_command
from wildtable.core.dry_run import DryRun
from wildtable.core.play import perform
from wildtable.refusal import Refusal


class EachFace(TableDice):
    face_now = 1

    def draw(self, sides):
        return self.face_now

    def advance(self):
        self.face_now += 1
        return self.face_now <= 4


def test_each_way_starts_from_the_same_state(play):
    game = play(Pip="A1").table.game
    action, left = read_command(game, "damage Pip 1d4").action, []
    with DryRun(game, EachFace(Random(0))) as dry_run:
        for _ in dry_run.each_way():
            perform(game, action)
            left.append(game["Pip"].hp)
    assert left == [19, 18, 17, 16]


def test_everything_is_put_back_even_after_a_refusal(play):
    game = play(Pip="A1").do("Pip check arm").table.game
    before = game.dump(), game.chance, game.check, list(game.log)
    with pytest.raises(Refusal), DryRun(game, TableDice(Random(0), [3, 99])):
        for line in ("damage Pip 1d4", "Pip check arm"):
            perform(game, read_command(game, line).action)
    assert (game.dump(), game.chance, game.check, game.log) == before
