"""What fuzz/commands.py and fuzz/scenes.py have found."""

import msgspec
import pytest

from wildtable import Table


def test_a_command_that_could_not_be_read_back_is_not_accepted(play):
    """A failed check is stored as typed, for `compose`. With a `rolls` left in it, the campaign would not open."""
    story = play(system="composure", Pip="A1")
    assert "should be a whole number" in story.refuses("Pip check rolls bonus -1 rolls 1")
    story.do('Pip check "rolls" bonus -1 rolls 1', "undo", "redo", "Pip compose")


@pytest.mark.parametrize("command", ["note \udcff", "Pip wake \udcff", "set Pip icon \ud861"])
def test_half_a_character_is_answered_and_stored(play, command):
    assert msgspec.json.encode(play(Pip="A1").table.do(command))


def test_a_scene_whose_file_name_is_not_utf_8(tmp_path):
    path = tmp_path / "h\udcfft.toml"
    try:
        path.write_text('system = "animalia"')
    except (OSError, UnicodeError):
        pytest.skip("this file system has no such names")
    with Table.load(path) as table:
        assert list(table.scenes.names.values()) == ["h?t"]
