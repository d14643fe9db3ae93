"""Reading a subcommand's SCENE: a scene file, a campaign file, or a game's name for its sample fight."""

from contextlib import suppress
from pathlib import Path

from wildtable.core import catalog
from wildtable.core.game import Game
from wildtable.refusal import Refusal
from wildtable.store.database import is_campaign
from wildtable.store.scene import read_scene
from wildtable.table import Table


def scene_path(file: Path) -> Path:
    """Return the file itself or, if there is no such file and it is a game's name, that game's sample fight."""
    if not file.exists():
        with suppress(Refusal):
            scenes = catalog.book(str(file).lower()).files("scenes")
            return next((path for path in scenes if path.stem == "sample"), file)
    return file


def read_game(file: Path) -> Game:
    """Return a scene as it begins, or a campaign's open scene as it stands."""
    path = scene_path(file)
    if not is_campaign(path):
        return read_scene(path)
    with Table.open(path) as table:
        return table.game
