"""A creature's sheet, made from its books' facts and set in the largest type that fits one printed page."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from wildtable.core.creature import Creature
from wildtable.core.facts import ABILITIES, ATTACKS, GEAR, MOVEMENT, SCORES, Fact, facts_of
from wildtable.core.game import Game

_HERE = Path(__file__).parent
_TEMPLATES = Environment(loader=FileSystemLoader([_HERE / "templates", _HERE / "static"]), autoescape=True)
_FIRST_GROUPS = [ATTACKS, ABILITIES]
_LAST_GROUPS = [GEAR, MOVEMENT, "Conditions"]

# In points: the space that A4 and Letter have in common, inside the margins of sheet.css.
_WIDTH, _HEIGHT = 527, 715
_LAYOUTS = [(size, 2 if size >= 8 else 3) for size in (11, 10, 9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5)]  # type size, columns
_LETTER_WIDTH = 0.48  # as a share of the type size, with room for ragged line ends


@dataclass
class PrintedSheet:
    """What a sheet shows, on the screen or on paper."""

    name: str
    icon: str
    about: str
    books: list[str]
    hp: int
    max_hp: int
    temp_hp: int
    scores: list[Fact]
    groups: dict[str, list[Fact]]

    @property
    def layout(self) -> tuple[float, int]:
        """The type size and number of columns in print. If the smallest is too big, it runs on to a second page."""
        return next((each for each in _LAYOUTS if self._height(*each) <= _HEIGHT), _LAYOUTS[-1])

    @property
    def has_spare_room(self) -> bool:
        """Whether the page has room to keep each short group in one column, and for notes."""
        return self._height(*self.layout) < 0.8 * _HEIGHT

    def _height(self, size: float, columns: int) -> float:
        """Estimate the printed height in points, erring on the tall side. Lengths are in ems until the last line."""
        width = _WIDTH / size
        column = (width - 1.8 * (columns - 1)) / columns

        def lines(text: str, room: float, scale: float = 1) -> float:
            return sum(ceil(len(line) * _LETTER_WIDTH * scale / room) for line in text.splitlines()) * scale * 1.3

        facts = [
            0.45 + lines(f"{fact.label}    {fact.value}", column, 1.04) + lines(fact.why, column, 0.88)
            for group in self.groups.values()
            for fact in group
        ]
        body = (sum(facts) + 2.9 * len(self.groups)) / columns + max(facts, default=0)
        reasons = " ".join(f"{fact.label}: {fact.why}." for fact in self.scores if fact.why)
        scores = 4.6 * ceil(len(self.scores) / (width // 6)) + lines(reasons, width, 0.85)
        heading = max(5, 2 + lines(self.name, width - 20, 2.1)) + lines(self.about, width)
        return (heading + scores + body + 1) * size


def printed_sheet(game: Game, creature: Creature) -> PrintedSheet:
    """Gather a creature's facts and conditions into the groups of its sheet."""
    facts = facts_of(game, creature)
    for effect in creature.effects:
        kind = effect.kind
        if kind.listed:
            status = kind.status(game, creature, effect)
            facts.append(Fact("Conditions", kind.title, "", f"{kind.about} {status}".strip()))
    order = [
        *_FIRST_GROUPS,
        *[fact.group for fact in facts if fact.group not in (SCORES, *_LAST_GROUPS)],
        *_LAST_GROUPS,
    ]
    groups = {name: group for name in dict.fromkeys(order) if (group := [f for f in facts if f.group == name])}
    return PrintedSheet(
        creature.name,
        creature.sheet.fields.get("icon", ""),
        creature.sheet.fields.get("about", ""),
        [book.title for book in game.setup.books],
        creature.hp,
        creature.sheet.max_hp,
        creature.temp_hp,
        [fact for fact in facts if fact.group == SCORES],
        groups,
    )


def html_document(sheets: list[PrintedSheet]) -> str:
    """Return an HTML file that needs no other file, with each sheet on a page of its own."""
    return _TEMPLATES.get_template("printed.html").render(sheets=sheets)
