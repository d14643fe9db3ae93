"""Fuzzes the scene reader: a sample scene with some values changed is refused, or else can be played and saved.

    uv pip install atheris
    python fuzz/scenes.py -max_total_time=60 -max_len=40 -len_control=0 -timeout=10

Keep what it finds as tests in tests/test_fuzzed.py.
"""

import sys
import tomllib
from copy import deepcopy

import atheris
import msgspec

with atheris.instrument_imports(include=["wildtable.core", "wildtable.games", "wildtable.modules", "wildtable.store"]):
    from wildtable import Refusal, Table
    from wildtable.core import catalog, shapes
    from wildtable.core.play import options
    from wildtable.core.schema import fields_of
    from wildtable.store.files import read_toml
    from wildtable.store.scene import build_scene

    BOOKS = catalog.books()

VALUES = tomllib.loads("""values = [
  0, 1, -1, 2, 9, 1000000, -1000000, 9223372036854775807, 0.5, 1e-300, 1e300, nan, inf, true, false,
  1979-05-27, 07:32:00,
  "", " ", "A1", "a", "1d4", "1d4-9", "0", "d1!", "50%", "{}", "\\u0000", "İ", "\\"", "a\\nb", "dead", "arm", "rolls",
  [], [[]], [0], [""], ["a", 1], [[0, 0], [0, 0]], [[-1e6, 0], [1e6, 1e6]], [{}], [{ name = "x" }], {}, { a = 1 },
  { "" = 0 }, { hot = "50%" }, { like = "Horse", legs = 0 }, { torso = {} }, { dead = 1 },
]""")["values"]
MODULES = [book for book in BOOKS if book.module]


def sample_scene(game):
    """Return a game's sample scene, with both modules and with some shipped content of each kind written into it."""
    scene = read_toml(game.files("scenes")[-1]) | {"modules": [module.name for module in MODULES], "house_rules": {}}
    for pack in [read_toml(path) for book in [game, *MODULES] for path in book.files("content")]:
        for kind, entries in pack.items():
            if kind in shapes.content_shapes([game, *MODULES]):
                scene.setdefault(kind, entries[:: max(1, len(entries) // 6)])
    return scene | {"creature": scene["creature"][2:6], "wall": [{"points": [[1, 1], [1, 2]]}]}


SAMPLES = [sample_scene(book) for book in BOOKS if not book.module]
KEYS = {
    "": ["picture", "packs", "hide", "title", "rating", *shapes.table_shapes(BOOKS)],
    "creature": list(fields_of(shapes.creature_shapes(BOOKS))),
    "house_rules": list(fields_of(shapes.house_shapes(BOOKS))),
    **{kind: list(fields_of(kind_shapes)) for kind, kind_shapes in shapes.content_shapes(BOOKS).items()},
}


def containers(container, kind=""):
    """Yield every table and list in a scene, with the keys that it has or might have."""
    own = list(container) if isinstance(container, dict) else list(range(len(container)))
    yield container, own + KEYS.get(kind, []) if isinstance(container, dict) else own
    for key in own:
        if container[key] and isinstance(container[key], dict | list):
            yield from containers(container[key], kind if isinstance(key, int) else key)


def check(data):
    source = atheris.FuzzedDataProvider(data)
    scene, changes = deepcopy(source.PickValueInList(SAMPLES)), []
    everywhere = [*containers(scene), (scene["house_rules"], KEYS["house_rules"])]
    for _ in range(source.ConsumeIntInRange(1, 2)):
        container, keys = source.PickValueInList(everywhere)
        key = source.PickValueInList(keys)
        container[key] = deepcopy(source.PickValueInList(VALUES))
        changes.append((key, container))
    try:
        play_a_little(scene)
    except Exception as error:
        error.add_note(f"In {scene['system']}, with {changes}")
        raise


def play_a_little(scene):
    try:
        game = build_scene(scene)
    except Refusal as refusal:
        assert str(refusal).startswith("scene: ")
        return
    with Table.begin(game, "Fuzz", seed=1) as table:
        attacks = [deed.text() for creature in game.creatures for deed in options(game, "attack", creature.id)[:1]]
        for command in ["start", *[f"force {attack}" for attack in attacks], "end", "finish", "rest", "undo"]:
            assert msgspec.json.encode(table.do(command))


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
