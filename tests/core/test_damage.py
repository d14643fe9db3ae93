"""The stages of damage come in a fixed order."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from wildtable.core.chance import TableDice
from wildtable.core.damage import deal_damage
from wildtable.core.modifiers import DAMAGE, Tally
from wildtable.dice import parse
from wildtable.store.scene import build_scene

OX = {"name": "Ox", "side": "foes", "at": "A1", "hp": 100}


@given(st.integers(1, 8), st.integers(-9, 9), st.booleans(), st.integers(0, 9), st.integers(0, 2), st.integers(0, 9))
def test_bonus_then_doubling_then_armor_then_halving_then_temporary_hp(face, amount, doubled, armor, halvings, temp):
    game = build_scene({"system": "composure", "creature": [OX]})
    ox, game.chance = game["Ox"], TableDice(Random(0), [face])
    ox.temp_hp, bonus = temp, Tally(DAMAGE, ox, False)
    bonus.add(amount, "test")
    dealt = deal_damage(
        game, ox, parse("1d8"), "hot", bonus=bonus, doubled=doubled, armor=armor, halvings=("",) * halvings
    )
    assert dealt == max(0, ((face + amount) * (2 if doubled else 1) - armor) // 2**halvings)
    assert (ox.temp_hp, ox.hp) == (max(0, temp - dealt), 100 - max(0, dealt - temp))
