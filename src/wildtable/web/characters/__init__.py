"""Characters at the table: the builder, growth, the sheet, and character files."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """The routes load only when the server asks for them, so that `wildtable sheet` starts without FastAPI."""
    if name not in ("router", "NAV"):
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.routes"), name)
