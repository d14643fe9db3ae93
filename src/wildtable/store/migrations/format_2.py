"""Format 2, made from format 1. It is not released yet, so a change to what is stored adds its rewrite here.

Each rewrite changes one record of plain JSON in place, and its docstring says what changes. The words that they look
for are format 1's, which is why none is imported.
"""

import sqlite3
from typing import Any

from wildtable.store.migrations.effects_over_time import split_dice_from_type
from wildtable.store.migrations.format_2_tables import upgrade_tables
from wildtable.store.migrations.format_2_tags import tag_entries
from wildtable.store.migrations.respell_dice import respell_dice
from wildtable.store.migrations.rewriting import rewrite_states, rewrite_table, rewrite_value


def migrate(connection: sqlite3.Connection) -> None:
    respell_dice(connection)
    connection.execute("ALTER TABLE shelves RENAME TO scene_indexes")
    rewrite_table(connection, "scene_indexes", _rename_waiting_heroes)
    rewrite_table(connection, "entries", _add_verb, _add_in_view_line)
    rewrite_states(connection, "prowess", _count_prowess_actions)
    rewrite_states(connection, "animalia", _split_stray_damage)
    rewrite_states(connection, "gravity", split_dice_from_type)
    connection.execute("UPDATE secrets SET key = 'queue' WHERE key = 'floor'")
    rewrite_value(connection, "secrets", "queue", _rename_held_fields, _describe_queued_commands)
    tag_entries(connection)
    upgrade_tables(connection)


def _rename_waiting_heroes(scene_index: dict[str, Any]) -> None:
    """`waiting` becomes `left_behind`."""
    if "waiting" in scene_index:
        scene_index["left_behind"] = scene_index.pop("waiting")


def _add_verb(entry: dict[str, Any]) -> None:
    """An entry that the server made gains its `verb`, if it is one that undo or the recap looks for."""
    if _players_lines(entry) is None:
        return
    text = entry["text"].lower()
    word = text.partition(" ")[0]
    if text.split()[:1] == ["end"]:
        entry["verb"] = "end"
    elif entry["kind"] == "command" and word in ("start", "finish", "wait", "rest", "note", "award", "add"):
        entry["verb"] = word


def _add_in_view_line(entry: dict[str, Any]) -> None:
    """An entry's `extra` gains `in_view_line`, the index of the players' line that says who came into view."""
    for index, line in enumerate(_players_lines(entry) or []):
        if line["parts"] and line["parts"][0]["text"] == "Now in view: ":
            entry["extra"]["in_view_line"] = index


def _players_lines(entry: dict[str, Any]) -> Any:
    """Return what the players were told, or None if the server didn't make the entry. `extra` may be anybody's."""
    extra = entry.get("extra")
    return extra.get("told") if isinstance(extra, dict) else None


def _count_prowess_actions(state: dict[str, Any]) -> None:
    """`ap` had a bit for the move and one for the attack. It becomes a count, and `done` says if the attack is gone."""
    for creature in state["creatures"]:
        has_move, has_attack = creature["ap"] in (1, 3), creature["ap"] in (2, 3)
        creature["ap"] = [has_move, has_attack].count(True)
        if has_move and not has_attack:
            creature["done"].append("attack spent")


def _split_stray_damage(state: dict[str, Any]) -> None:
    """The detail of a stray shot's offer, such as "piercing 1d6+2", becomes its `type` and its `dice`."""
    for offer in state["offers"]:
        if offer[0] == "stray":
            damage_type, _, dice = offer[3].partition(" ")
            offer[3] = {"type": damage_type, "dice": dice}


def _rename_held_fields(queue: dict[str, Any]) -> None:
    """A held command's `gist` becomes `fingerprint`, and `unthrown` becomes `rolled_by_table`."""
    for held in queue["held"]:
        held["fingerprint"] = held.pop("gist")
        held["rolled_by_table"] = held.pop("unthrown")


def _describe_queued_commands(queue: dict[str, Any]) -> None:
    """Held commands and asked checks gain `shown`, their text without a secret DT. Held ones gain `ends_turn` too."""
    for held in queue["held"]:
        held["shown"] = held["text"].rsplit(" dt ", 1)[0] if held["trusted"] else held["text"]
        held["ends_turn"] = held["text"] == "end"
    for ask in queue["asks"]:
        ask["shown"] = ask["command"].rsplit(" dt ", 1)[0]
