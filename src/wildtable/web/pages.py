"""Templates, and the links between pages."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader

from wildtable.multiplayer.seats import SEATED, Role

HOME = Path(__file__).parent


class Link(NamedTuple):
    """An entry in the menu, for those roles."""

    title: str
    href: str
    roles: frozenset[Role] = SEATED


@cache
def templates(features: tuple[str, ...]) -> Environment:
    """Return the templates. The shared ones go by their own names, and a feature's by "feature/name"."""
    own = PrefixLoader({name: FileSystemLoader(HOME / name / "templates") for name in features})
    loader = ChoiceLoader([FileSystemLoader(HOME / "templates"), own])
    return Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
