import pytest

GEAR = """
weapon = [
  { name = "Sword", damage = "1d8", skill = "swords" },
  { name = "Bow", damage = "1d6", attribute = "dexterity", skill = "bows", range = 60 },
]
"""


@pytest.fixture
def duel(play):
    """Pip beside Rat, each with a sword. Unless `fight` is false it is Pip's turn."""

    def begin(toml="", pip=None, rat=None, fight=True):
        pip, rat = {"at": "A1", "weapons": ["Sword"], **(pip or {})}, {"at": "B1", "weapons": ["Sword"], **(rat or {})}
        story = play(GEAR + toml, "prowess", Pip=pip, Rat=rat)
        return story.do("start rolls 20 1") if fight else story

    return begin
