import base64
import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from wildtable import Table
from wildtable.cli.main import main

CREATURES = '\n[[creature]]\nname = "Pip"\nside = "allies"\nat = "A1"\n'


@pytest.fixture(autouse=True)
def hut(tmp_path, monkeypatch):
    """Two squares, with a closed door between them."""
    monkeypatch.chdir(tmp_path)
    picture = BytesIO()
    Image.new("RGB", (20, 10), "tan").save(picture, "PNG")
    written = {
        "resolution": {"map_size": {"x": 2, "y": 1}},
        "portals": [{"bounds": [{"x": 1, "y": 0}, {"x": 1, "y": 1}], "closed": True}],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    Path("hut.uvtt").write_text(json.dumps(written))


def test_creatures_can_be_appended_to_the_scene_and_its_door_opens(capsys):
    assert main(["import", "hut.uvtt", "--out", "new/hut.toml"]) == 0
    assert "2 by 1 squares, with 1 door" in capsys.readouterr().out
    with Path("new/hut.toml").open("a") as scene:
        scene.write(CREATURES)
    with Table.load("new/hut.toml") as table:
        assert [table.do(text).ok for text in ("Pip move B1", "Pip open", "Pip move B1")] == [False, True, True]
        assert Image.open(Path("new") / table.game.setup.data["picture"]["file"]).size == (20, 10)


def test_a_sealed_room_is_reported_with_the_shift_that_opens_it(capsys):
    walls = [[{"x": x, "y": y} for x, y in [(2, a), (2, b), (4, b), (4, a)]] for a, b in ((0, 1.5), (4, 2.5))]
    written = {"resolution": {"map_size": {"x": 7, "y": 4}}, "line_of_sight": walls}
    Path("old_mill_7x4.uvtt").write_text(json.dumps(written))
    assert main(["import", "old_mill_7x4.uvtt", "--out", "a.toml"]) == 0
    assert "--shift 0 0.5" in capsys.readouterr().out
    assert main(["import", "old_mill_7x4.uvtt", "--out", "b.toml", "--shift", "0", "0.5", "--name", "Cellar"]) == 0
    assert "reached" not in capsys.readouterr().out
    assert 'title = "Old Mill"' in Path("a.toml").read_text() and 'title = "Cellar"' in Path("b.toml").read_text()


def test_nothing_of_the_users_is_overwritten(capsys):
    Path("hut.webp").write_text("my drawing")
    for _ in range(2):
        assert main(["import", "hut.uvtt", "--out", "hut.toml"]) == 0
    edited = Path("hut.toml").read_text() + CREATURES
    Path("hut.toml").write_text(edited)
    assert main(["import", "hut.uvtt", "--out", "hut.toml"]) == 2
    assert "hut.toml is there already" in capsys.readouterr().err
    assert (Path("hut.toml").read_text(), Path("hut.webp").read_text()) == (edited, "my drawing")
    assert "hut-2.webp" in edited
    assert sorted(path.name for path in Path().iterdir()) == ["hut-2.webp", "hut.toml", "hut.uvtt", "hut.webp"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lost.uvtt", "--out", "a.toml"], "lost.uvtt: can't be read"),
        (["hut.uvtt", "--out", "."], "is a folder"),
        (["hut.uvtt", "--out", "hut.uvtt"], "is there already"),
        (["hut.uvtt", "--out", "a.toml", "--system", "animala"], "Did you mean animalia?"),
    ],
)
def test_a_refusal_writes_nothing(arguments, message, capsys):
    assert main(["import", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["hut.uvtt"]
