import pytest

GEAR = """
weapon = [
  { name = "Knife", damage = "1d6", attribute = "agility", skill = "blades" },
  { name = "Maul", damage = "2d10", attribute = "body", skill = "clubs" },
  { name = "Bow", damage = "1d8", attribute = "perception", skill = "bows", range = 60 },
  { name = "Wand", damage = "1d4", attribute = "willpower", range = 30 },
]
"""


@pytest.fixture
def duel(play):
    """Pip, with a knife, beside Rat. Unless `fight` is false it is Pip's turn, then any others', then Rat's."""

    def begin(toml="", pip=None, rat=None, fight=True, **others):
        pip, rat = {"at": "A1", "weapons": ["Knife"], **(pip or {})}, {"at": "B1", "weapons": ["Knife"], **(rat or {})}
        story = play(GEAR + toml, "composure", Pip=pip, Rat=rat, **others)
        return story.do("start rolls 20 1" + " 10" * len(others)) if fight else story

    return begin
