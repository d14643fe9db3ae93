"""Describing content entries in a line, for books that have no wording of their own."""

# Not compiled: play never loads it.

from typing import Any

from msgspec import Struct

from wildtable.core import bonuses, shapes
from wildtable.core.errors import listing
from wildtable.core.names import titled
from wildtable.core.plain_data import Fields
from wildtable.core.schema import defaults, field_type, fields_of, is_shape


def entry_in_words(shape: type[Struct], entry: Fields) -> str:
    """List an entry's fields that aren't at their defaults, as in "damage 1d8; hands 2; advantage"."""
    if shape is shapes.Bonus:
        return bonuses.in_words(entry)
    usual, common = defaults([shape]), fields_of([shapes.Definition])
    phrases = []
    for name, field in fields_of([shape]).items():
        if name in entry and name not in common and entry[name] != usual.get(name):
            words = name.replace("_", " ")
            phrases.append(
                words if entry[name] is True else f"{words} {_value_in_words(field.form.annotation, entry[name])}"
            )
    return "; ".join(phrases)


def weapon_in_words(weapon: Fields) -> str:
    """Describe an entry that is a `shapes.PlainWeapon`, as in "1d8 piercing, 60 ft. Uses Agility and Bows."."""
    uses = [titled(weapon[key]) for key in ("attribute", "skill") if weapon.get(key)]
    damage = f"{weapon['damage']} {weapon['type'] or 'damage'}"
    sentence = f"{damage}, {weapon['range']} ft."
    return f"{sentence} Uses {listing(uses)}." if uses else sentence


def _value_in_words(annotation: Any, value: Any) -> str:
    form = field_type(annotation)
    if is_shape(form.base):
        return f"{value.get('name', '')} ({entry_in_words(form.base, value)})".strip()
    if form.origin is list:
        return ", ".join(_value_in_words(form.args[0], item) for item in value)
    if form.origin is dict:
        return ", ".join(
            f"{key.replace('_', ' ')} {_value_in_words(form.args[1], item)}" for key, item in value.items()
        )
    return "no" if value is False else str(value).replace("_", " ")
