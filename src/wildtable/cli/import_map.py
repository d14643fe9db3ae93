"""`wildtable import`: a Universal VTT map as a scene file, with its picture beside it."""

from argparse import Namespace
from itertools import count
from pathlib import Path

from wildtable.core import catalog
from wildtable.core.names import keyword
from wildtable.grid.walls import WINDOW
from wildtable.refusal import Refusal
from wildtable.store.files import read_bytes
from wildtable.store.vtt import MAP_BYTES, read_vtt, scene_name, too_large_a_map
from wildtable.store.writing import write_scene


def run(args: Namespace) -> None:
    out: Path = args.out
    book = catalog.book(keyword(args.system))
    if out.is_dir():
        raise Refusal(f"{out} is a folder. Name the scene's file, such as {out / 'scene.toml'}.")
    imported = read_vtt(_map_bytes(args.map), str(args.map), shift=tuple(args.shift))
    picture = _picture_path(out, imported.picture or b"")
    files = {picture: imported.picture} if imported.picture else {}
    title = args.name or scene_name(args.map.name)
    files[out] = write_scene(imported.scene(book.name, picture.name), title).encode(errors="replace")
    if not _is_safe_to_write(out, files[out]):
        raise Refusal(f"{out} is there already, and was left as it is. Choose another name.")
    out.parent.mkdir(parents=True, exist_ok=True)
    for path, data in files.items():
        path.write_bytes(data)
    print(f"Wrote {' and '.join(map(str, reversed(files)))}: {imported.summary()}.")
    for note in imported.notes:
        print(note)
    if imported.better_shift:
        across, down = imported.better_shift
        print(f"To shift the grid, import the map again with --shift {across} {down} and another --out.")
    if any(wall["kind"] == WINDOW or wall["open"] for wall in imported.walls):
        print('The map doesn\'t tell windows from open doors. To switch one, change its "kind", or use the map editor.')


def _map_bytes(path: Path) -> bytes:
    """Read a map, setting aside no more memory than its file needs."""
    size = path.stat().st_size if path.is_file() else MAP_BYTES
    if size > MAP_BYTES:
        raise too_large_a_map(str(path))
    return read_bytes(path, size)


def _is_safe_to_write(path: Path, data: bytes) -> bool:
    """Return whether writing `data` there would lose nothing."""
    return not path.exists() or (path.is_file() and read_bytes(path, len(data)) in (b"", data))


def _picture_path(scene: Path, picture: bytes) -> Path:
    paths = (scene.with_name(f"{scene.stem}{f'-{number}' if number > 1 else ''}.webp") for number in count(1))
    return next(path for path in paths if path != scene and _is_safe_to_write(path, picture))
