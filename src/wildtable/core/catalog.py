"""Finding rulebooks by name: those that ship, and those that other packages install.

A rulebook is a package with a `BOOK`. Another project adds one with an entry point in the group `wildtable.rules`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Final

from wildtable.core.errors import did_you_mean, listing
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.actions import Verb
    from wildtable.core.effects import Condition
    from wildtable.core.marks import SceneMark
    from wildtable.core.rules import RuleSet
    from wildtable.core.setup import Setup

GROUP: Final = "wildtable.rules"
_PACKAGES: Final = ("games", "modules")


class Book:
    """A game or a module: its rules, its verbs, and the shapes of what its files may hold.

    Beside the package's code, `content/*.toml` are the packs that it ships and `scenes/*.toml` are its sample scenes.
    """

    def __init__(
        self,
        name: str,
        about: str,
        package: str,
        rules: Callable[[Setup], RuleSet],
        *,
        module: bool = False,
        verbs: Sequence[Verb] = (),
        conditions: Sequence[Condition] = (),
        creature: type[Any] | None = None,
        house_rules: type[Any] | None = None,
        content: Mapping[str, type[Any]] | None = None,
        tables: Mapping[str, type[Any]] | None = None,
        words: Sequence[str] = (),
        marks: Sequence[SceneMark[Any]] = (),
    ) -> None:
        self.name = name
        self.title = name.capitalize()
        self.about = about
        self.package = package
        self.rules = rules
        self.module = module
        self.verbs = verbs
        self.conditions = conditions
        self.creature = creature  # the fields that it adds to a creature
        self.house_rules = house_rules
        self.content = dict(content or {})  # the kinds of `[[entry]]` that scenes and packs may define
        self.tables = dict(tables or {})  # the single `[table]`s that scenes may have
        self.marks = marks  # the scene marks that it sets
        self.words = words  # its other keywords, so that a scene without the book can say whose they are

    def files(self, folder: str) -> list[Path]:
        """Return the TOML files in one of the folders of its package."""
        return sorted(Path(str(import_module(self.package).__file__)).with_name(folder).glob("*.toml"))

    def part(self, name: str) -> ModuleType | None:
        """Import one of its optional submodules, such as `tactics`, or return None. Play doesn't need them."""
        from importlib.util import find_spec

        has_parts = hasattr(import_module(self.package), "__path__")
        return import_module(f"{self.package}.{name}") if has_parts and find_spec(f"{self.package}.{name}") else None


_books: Final[dict[str, Book]] = {}


def _shipped() -> dict[str, str]:
    root = Path(str(import_module("wildtable").__file__)).parent
    packages = [path.parent for package in _PACKAGES for path in sorted((root / package).glob("[!_]*/__init__.py"))]
    return {folder.name: f"wildtable.{folder.parent.name}.{folder.name}" for folder in packages}


def _installed() -> dict[str, Any]:
    from importlib.metadata import entry_points  # slow, and shipped books don't need it

    return {point.name: point for point in entry_points(group=GROUP)}


def book(name: str) -> Book:
    """Return the game or module of that name, or refuse the name."""
    if name not in _books:
        if package := _shipped().get(name):
            _books[name] = import_module(package).BOOK
        elif point := _installed().get(name):
            _books[name] = point.load()
        else:
            raise Refusal(
                f"There is no game or module called “{name}”.{did_you_mean(name, [*_shipped(), *_installed()])}"
            )
    return _books[name]


def books() -> list[Book]:
    """Return every game and module, shipped or installed."""
    return [book(name) for name in dict.fromkeys([*_shipped(), *_installed()])]


def owners(has_it: Callable[[Book], bool]) -> str:
    """Name the books that pass a test, for a refusal: "Composure and the Gravity module"."""
    return listing([f"the {each.title} module" if each.module else each.title for each in books() if has_it(each)])
