"""A table that knows the rules of five indie tabletop RPG rulebooks.

`Table` plays a scene or a campaign, and `wildtable.dice` rolls dice and gives their odds.
"""

from importlib import import_module
from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wildtable.refusal import Refusal
    from wildtable.table import Reply, Table

__all__ = ["Refusal", "Reply", "Table", "build"]
__version__ = "0.1.0"

# Imported on first use, so that rolling dice doesn't wait for the rules to load.
_HOMES = {"Refusal": "wildtable.refusal", "Reply": "wildtable.table", "Table": "wildtable.table"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def build() -> str:
    """Which build this is: "compiled" with mypyc, or "plain" Python."""
    rules = find_spec("wildtable.core.play")
    return "compiled" if rules and isinstance(rules.loader, ExtensionFileLoader) else "plain"
