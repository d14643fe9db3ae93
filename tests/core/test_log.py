"""A line of the log says what each of its parts names."""

from wildtable.core.log import NOTE, SHEET, Phrase, Secret, log_line, source_part
from wildtable.core.log_lines import Part

DOOR = 'wall = [{ points = [[1, 0], [1, 1]], kind = "door" }]'


def named(story, field):
    return [value for line in story.table.history()[-1].log for part in line.parts if (value := getattr(part, field))]


def test_squares_sides_and_sources_are_typed(play):
    story = play(DOOR, Pip=dict(at="A1", leg=4), Rat="E5")
    assert named(story.do("start allies"), "side") == ["allies"]
    assert named(story.do("Pip move A3"), "square") == ["A1", "A3"]
    assert named(story.do("Pip check leg bonus 2"), "source") == ["Leg", "Designer"]
    assert story.do("door 1 open").table.history()[-1].log[0].parts[0] == Part("A door", door=0)


def test_users_braces_stay_text(play):
    assert play(Pip="A1").do("note {} and {0}").log == "{} and {0}"


def test_every_part_of_a_secret_is_secret_and_its_stand_in_is_given_once(play):
    pip = play(Pip="A1").table.game["Pip"]
    line = log_line(NOTE, "{} rolls {}", pip, Secret(pip, SHEET, Phrase("9 + {}", source_part("Leg")), "a roll"))
    assert line.text == "Pip rolls 9 + Leg"
    assert [(part.of, part.instead) for part in line.parts] == [(None, ""), (None, ""), (1, "a roll"), (1, "")]
