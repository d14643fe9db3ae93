"""Loading the pictures that a scene names from its folder or zip, and zipping a scene with its pictures."""

import struct
import zlib
from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from wildtable.core import limits, load_state
from wildtable.core.game import Game
from wildtable.core.plain_data import Fields, SetupData, StateData
from wildtable.core.setup import Setup
from wildtable.refusal import Refusal
from wildtable.store import pictures
from wildtable.store.campaign import Campaign
from wildtable.store.files import FILE_BYTES, parse_toml, read_bytes
from wildtable.store.scene import build_scene

ZIP_BYTES = 100_000_000  # zipped or unpacked
ZIP_FILES = 2 * limits.CREATURES

_Prepare = Callable[[bytes, str], bytes]


class SceneWithPictures(NamedTuple):
    """A scene that calls its pictures by their hashes, and those pictures. It can be sent between processes."""

    setup: SetupData
    state: StateData
    pictures: list[bytes]

    @property
    def game(self) -> Game:
        return load_state.load(Setup(self.setup), self.state)

    def store_pictures(self, campaign: Campaign) -> None:
        """Store the pictures in a campaign."""
        for data in self.pictures:
            pictures.store_picture(campaign, data)


def with_pictures(game: Game, scene: Path) -> SceneWithPictures:
    """Read the pictures of a scene that came from that file. They must be in its folder, or one below."""

    def read(file: str) -> bytes:
        if not (scene.parent / file).resolve().is_relative_to(scene.parent.resolve()):
            raise Refusal(f"{file}: is outside the scene's folder. Copy it there.")
        return read_bytes(scene.parent / file, pictures.PICTURE_BYTES)

    return _load_pictures(game, str(scene), read)


def zip_scene(campaign: Campaign, game: Game, file: str, text: str) -> bytes | None:
    """Return a zip of a scene's `text`, called `file`, and its pictures. Return None if it has no pictures."""
    found: dict[str, bytes] = {}

    def collect(name: str, *_: object) -> str:
        if data := pictures.stored_picture(campaign, name):
            found[name] = data
        return name

    _renamed(game, collect)
    if not found:
        return None
    out = BytesIO()
    with ZipFile(out, "w") as archive:
        archive.writestr(file, text, ZIP_DEFLATED)
        for name, data in found.items():
            archive.writestr(name, data)
    if len(found) >= ZIP_FILES or max(out.tell(), len(text.encode()) + sum(map(len, found.values()))) > ZIP_BYTES:
        raise Refusal(
            f"That scene's pictures come to more than the limit of {ZIP_FILES:,} files or {ZIP_BYTES // 10**6} MB "
            "for a zip, which could then not be opened. Export the whole campaign instead."
        )
    return out.getvalue()


def unzip_scene(data: bytes, name: str) -> SceneWithPictures:
    """Read a zip that holds one scene and its pictures. Nothing in it is written to the disk."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            return _unpack(archive, name)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, struct.error):
        raise Refusal(f"{name}: can't be unzipped: it is damaged, has a password, or is not a zip.") from None


def _unpack(archive: ZipFile, name: str) -> SceneWithPictures:
    members = {PurePosixPath(member.filename): member for member in archive.infolist()}
    if len(members) > ZIP_FILES or sum(member.file_size for member in members.values()) > ZIP_BYTES:
        raise Refusal(f"{name}: holds more than the limit of {ZIP_FILES:,} files or {ZIP_BYTES // 10**6} MB.")
    scenes = [path for path in members if path.suffix.lower() == ".toml" and not path.name.startswith(".")]
    if len(scenes) != 1:
        raise Refusal(f"{name}: should hold one .toml scene, and holds {len(scenes)}.")

    def read(file: str, most: int = pictures.PICTURE_BYTES) -> bytes:
        member = members.get(scenes[0].parent / file)
        if member is None:
            raise Refusal(f"{file}: is not in the zip.")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others can't be unpacked a part at a time
            raise Refusal(f"{name}: is compressed in an unusual way. Make it an ordinary zip.")
        with archive.open(member) as opened:
            return opened.read(most + 1)

    place = f"{name}, {scenes[0]}"
    return _load_pictures(build_scene(parse_toml(read(scenes[0].name, FILE_BYTES), place), place), place, read)


def _load_pictures(game: Game, scene: str, read: Callable[[str], bytes]) -> SceneWithPictures:
    """Read each picture that a scene names, encode it as a campaign stores it, and rename it by its hash."""
    found: list[bytes] = []

    @cache
    def prepared(file: str, prepare: _Prepare) -> str:
        if "\0" in file:
            raise Refusal("a file's name has no control codes.")
        found.append(prepare(read(file.replace("\\", "/")), file))
        return pictures.stored_name(found[-1])

    def rename(file: str, prepare: _Prepare, place: str) -> str:
        try:
            return prepared(file, prepare)
        except Refusal as refusal:
            raise Refusal(f"{scene}: {place}: {refusal}") from None

    return SceneWithPictures(*_renamed(game, rename), found)


def _renamed(game: Game, rename: Callable[[str, _Prepare, str], str]) -> tuple[SetupData, StateData]:
    """Return a scene's setup and state, with every picture that they name passed through `rename`."""

    def token(fields: Fields, place: str) -> Fields:
        file = fields.get("picture")
        return fields | {"picture": rename(file, pictures.as_token, f"{place}, picture")} if file else fields

    setup, state = game.setup.data.copy(), game.dump()
    if background := setup["picture"]:
        setup["picture"] = background | {"file": rename(background["file"], pictures.as_background, "picture")}
    foes = [token(foe, f"foe “{foe['name']}”") for foe in setup["content"].get("foe", [])]
    setup["content"] = setup["content"] | {"foe": foes}
    for creature in state["creatures"]:
        creature["fields"] = token(creature["fields"], f"creature “{creature['name']}”")
    return setup, state
