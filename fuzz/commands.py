"""Fuzzes commands, and the rules behind them, in every game with every set of modules.

No command may raise, a refusal and `odds` change nothing, and the state that a command leaves can be saved and read.

    uv pip install atheris
    python fuzz/commands.py -max_total_time=60 -max_len=200 -len_control=0 -timeout=10

Keep what it finds as tests in tests/test_fuzzed.py.
"""

import sys
from itertools import product

import atheris
import msgspec

with atheris.instrument_imports(include=["wildtable.core", "wildtable.games", "wildtable.modules", "wildtable.table"]):
    from wildtable import Table
    from wildtable.core import catalog, shapes
    from wildtable.core.grammar import CREATURE_SLOTS, DICE_SLOTS, NUMBER_SLOTS
    from wildtable.core.health import DAMAGE_TYPES
    from wildtable.core.names import quoted
    from wildtable.core.schema import fields_of
    from wildtable.store.scene import build_scene, load_stored

    BOOKS = catalog.books()

NUMBERS = "1 2 3 5 12 20 0 -1 160 1000 1000000 -1000000 0.5 .000000001 999999999.9"
DICE = "0 3 30 1d4 2d6-3 1d4-9 1000000 1000000000000000 4dF d2! (1d2)d4 2d4kh1 1/0 1d2>1 -1d4 {1,2} 1d2*1000000"
VALUES = [
    *NUMBERS.split(),
    *"true none wide B2 [] {} [[]] nan inf 1e9 1979-05-27 07:32:00 '' 0x10 50%".split(),  # noqa: SIM905
    *["{ hot = 2 }", '{ hot = "50%" }', "{ legs = 0 }", "{ torso = {} }", '["a", 1]', "[{ name = 'x' }]", "a, b"],
]
ODD_WORDS = [
    '""',
    '" "',
    '"',
    "“a b”",
    "{}",
    "{0}",
    "%s",
    "\\",
    "\0",
    "\n",
    "İ",
    "²",
    "٣",
    "-",
    "\udcff",
    "rolls",
    "x" * 61,
]
PREFIXES = ["", "", "", "", "force ", "force ", "odds ", "odds force "]
WHOLE_COMMANDS = ["start", "end", "end", "undo", "redo", "help", "finish"]


def crowded_game(system, modules):
    """Return a game of the book's own foes, side by side, with every kind of ground and a door."""
    foes = build_scene({"system": system, "modules": modules}).setup.entries("foe")
    places = {"Ash": "A1", "Old Cob": "B1", "Dee": "B2", "Eft": "C1"}
    creatures = [
        {"name": name, "side": "foes" if number > 1 else "allies", "at": at, "like": foes[-number]["name"], "hp": 12}
        | ({"anatomy": {"like": "Centaur"}} if "anatomy" in modules else {})
        for number, (name, at) in enumerate(places.items())
    ]
    door = {"kind": "door", "points": [[1, 1], [1, 2]]}
    scene = {"system": system, "modules": modules, "map": "...~\n,.^#\n=-.~", "wall": [door], "creature": creatures}
    return build_scene(scene)


MODULES = [[], ["gravity"], ["anatomy"], ["anatomy", "gravity"]]
GAMES = [crowded_game(book.name, modules) for book, modules in product(BOOKS, MODULES) if not book.module]


class CommandGenerator:
    """Turns bytes into commands that mostly fit a usage line, so that they get past the parser."""

    def __init__(self, data, table):
        self.data = atheris.FuzzedDataProvider(data)
        self.table = table

    def pick(self, choices):
        return self.data.PickValueInList(list(choices))

    def one_in(self, many):
        return self.data.ConsumeIntInRange(1, many) == many

    def command(self):
        if self.one_in(5):
            return self.pick(WHOLE_COMMANDS + self.table.state["offers"] * 8)
        faces = [self.pick(["1", "1", "2", "4", "20"]) for _ in range(self.pick([0, 0, 1, 3]))]
        rolls = ["rolls", *faces] if faces else []
        return self.pick(PREFIXES) + " ".join(self.words() + rolls)

    def words(self):
        game = self.table.game
        verb = self.pick(
            verb
            for named in [*game.setup.creature_verbs.values(), *game.setup.designer_verbs.values()]
            for verb in named
        )
        actor = self.pick(game.creatures)
        words = [quoted(actor.name), verb.name] if verb.for_creature else [verb.name]
        for clause in verb.usage.clauses:
            times = 1 if not clause.optional or self.one_in(3) else 0
            if clause.repeats and self.one_in(3):
                times += 1
            for _ in range(times):
                words += [self.word(token.strip("[]."), actor) for token in clause.tokens]
        return words

    def word(self, slot, actor):
        game, setup = self.table.game, self.table.game.setup
        if self.one_in(20):
            return self.pick([*ODD_WORDS, self.data.ConsumeUnicode(4)])
        if slot.islower():
            return self.pick(slot.split("|"))
        if slot == "COMMAND":
            return " ".join(self.words())
        if slot in NUMBER_SLOTS or slot in DICE_SLOTS:
            return self.pick((DICE if slot in DICE_SLOTS else NUMBERS).split())
        squares = [game.board.name(square) for square in range(game.board.size)]
        content = [entry["name"] for kind in setup.content for entry in setup.entries(kind)]
        if slot == "VALUE":
            return self.pick(self.pick([VALUES, VALUES, content]))
        common = {
            "SQUARE": squares,
            "SKILL": game.rules.skills,
            "CONDITION": setup.conditions,
            "TYPE": DAMAGE_TYPES,
            "ATTACK": [attack.name for attack in actor.sheet.attacks],
            "FIELD": [*fields_of(shapes.creature_shapes(setup.books)), *self.table.state["creatures"][actor.name]],
        }
        if slot in (*CREATURE_SLOTS, "FOE"):
            common[slot] = [creature.name for creature in game.creatures] * 6 + squares[:6]
        own = [choice for rule_set in setup.rule_sets for choice in rule_set.choices(game, actor, slot)]
        return quoted(self.pick(own or common.get(slot) or content))


def check(data):
    start = GAMES[sum(data[:1]) % len(GAMES)]
    with Table.begin(load_stored(start.setup.data, start.dump()), "Fuzz", seed=1) as table:
        generator, typed = CommandGenerator(data[1:], table), []
        try:
            while generator.data.remaining_bytes() and 0 < len(table.game.creatures) < 30:
                typed.append(generator.command())
                check_command(table, typed[-1])
        except Exception as error:
            error.add_note(f"In {[book.name for book in start.setup.books]}, after {typed}")
            raise


def check_command(table, command):
    before = table.game.dump()
    reply = table.do(command)
    assert msgspec.json.encode(reply)
    assert reply.ok or reply.error
    if not reply.ok or reply.odds is not None:
        assert table.game.dump() == before
    else:
        assert table.game_at(table.scenes.current, table.campaign.cursor).dump() == table.game.dump()
    assert all(0 <= each["hp"] <= each["max_hp"] and each["speed"] >= 0 for each in reply.state["creatures"].values())


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
