"""Letting a plug-in's plain classes extend the classes that mypyc has compiled.

Compiled code reads attributes such as `verb` and `by_sides` from the object itself, so it would never see a value that
a plain subclass sets in its class body. This module moves such values into each new object. In a plain build there are
none to move.
"""

# Not compiled: it rewrites classes.

from functools import wraps
from types import GetSetDescriptorType
from typing import Any


def adapt_subclasses(base: type[object]) -> None:
    """Adapt every subclass of `base`. Call it after the subclasses are imported, and before any is instantiated."""
    for subclass in base.__subclasses__():
        given = {
            name: value
            for name, value in vars(subclass).items()
            if not name.startswith("__") and not hasattr(value, "__get__") and _is_slot(getattr(base, name, None))
        }
        if given:
            _move(subclass, given)
        adapt_subclasses(subclass)


def _is_slot(value: object) -> bool:
    return isinstance(value, GetSetDescriptorType)


def _move(subclass: Any, given: dict[str, object]) -> None:
    for name in given:
        delattr(subclass, name)
    subclass._given = {**getattr(subclass, "_given", {}), **given}
    begin = subclass.__init__

    @wraps(begin)
    def init(self: Any, *args: object, **named: object) -> None:
        if type(self)._given is subclass._given:  # only the most derived class does it
            for name, value in subclass._given.items():
                setattr(self, name, value)
        begin(self, *args, **named)

    subclass.__init__ = init
