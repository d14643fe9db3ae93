from pathlib import Path

import pytest

STOCK = Path(__file__).with_name("stock.toml").read_text(encoding="utf-8")
ARMORY = """
weapon = [
  { name = "Stick", damage = "1d6", attacks = [{ name = "whack", type = "bludgeoning", skill = "arm", level = 1 }] },
  { name = "Pin", damage = "1d4", attacks = [
    { name = "poke", type = "piercing", skill = "arm", level = 2, cost = 1 } ] },
  { name = "Boot", damage = "1d4", attacks = [{ name = "kick", type = "bludgeoning", skill = "leg", level = 2 }] },
  { name = "Log", damage = "2d8", hands = 2, attacks = [
    { name = "heave", type = "bludgeoning", skill = "arm", level = 2, cost = 3 } ] },
  { name = "Foil", damage = "1d8", hit = 1, attacks = [
    { name = "cut", type = "slashing", skill = "arm", level = 4 },
    { name = "lunge", type = "piercing", skill = "leg", level = 3 } ] },
  { name = "Peashooter", damage = "1d6", attacks = [
    { name = "puff", type = "piercing", skill = "arm", level = 1, range = 25 } ] },
  { name = "Conker", damage = "1d6", attacks = [
    { name = "lob", type = "bludgeoning", skill = "arm", level = 1, range = 15, thrown = true } ] },
  { name = "Gong", damage = "1d8", attacks = [
    { name = "bong", type = "hot", skill = "head", level = 2, range = 5, diameter = 10, dt = 11, gives = "fallen" } ] },
]
armor = [{ name = "Felt", level = 2, resists = ["cold"] }, { name = "Tin", level = 6 }]
shield = [{ name = "Lid", defense = 2 }]
talent = [
  { name = "Sharp", skill = "arm", level = 1, hit = 3 },
  { name = "Mighty", skill = "arm", level = 3, damage = 1 },
  { name = "Swift", skill = "leg", level = 3, speed = 15 },
  { name = "Deft", skill = "head", level = 2, any_weapon = true, any_armor = true },
]
"""


@pytest.fixture
def armed(play):
    """Like `play`, with a few weapons, armors and talents to hand."""
    return lambda toml="", **creatures: play(ARMORY + toml, **creatures)


@pytest.fixture
def stocked(play):
    """Like `play`, with the entries of stock.toml in place of all that ships."""
    return lambda toml="", **creatures: play(STOCK + toml, **creatures)


@pytest.fixture
def duel(armed):
    """Pip and Rat side by side with sticks, on the allies' turn."""
    pip, rat = dict(at="B2", leg=5, weapons=["Stick"]), dict(at="C2", weapons=["Stick"])
    return armed(Pip=pip, Rat=rat).do("start allies")
