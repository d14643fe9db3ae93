"""Warming the caches does the slow part of a command on a large map, and changes nothing."""

import pytest

from wildtable.grid.field_of_view import ShadowMask


@pytest.fixture
def views_drawn(monkeypatch):
    drawn, draw = [], ShadowMask.cast_shadows_that_matter
    monkeypatch.setattr(ShadowMask, "cast_shadows_that_matter", lambda light: drawn.append(light) or draw(light))
    return drawn


def begin(group, side):
    walls = [{"points": [[x, 9], [x + 1, 9]], "kind": "door"} for x in (80, 0)]
    walls += [{"points": [[1, 9], [80, 9]]}, {"points": [[81, 9], [81, 0]]}]
    pip = {"name": "Pip", "side": "allies", "player": True, "at": "A9"}
    rows = "\n".join(["." * 90] * side)
    group.begin({"system": "animalia", "map": rows, "wall": walls, "fog": True, "creature": [pip]})
    return group.player("Ann", "Pip")


def test_after_warming_a_command_draws_no_field_of_view(group, views_drawn):
    ann = begin(group, 90)
    group.table.revise("Paint", {"map": ["#" + "." * 89] + ["." * 90] * 89})
    for person, text in [(group.designer, "undo"), (ann, "Pip open"), (ann, "Pip move C12")]:
        before = group.room.position, group.table.game.dump(), ann.view()
        person.warming_job(text)()
        assert (group.room.position, group.table.game.dump(), ann.view()) == before
        assert views_drawn
        views_drawn.clear()
        person.do(text)
        ann.view()
        assert not views_drawn, text


def test_nothing_is_warmed_for_a_refused_command_or_on_a_small_map(group):
    ann = begin(group, 90)
    assert [ann.warming_job(text) for text in ("door 1 open", "Pip move ZZ1", "undo", "help", "")] == [None] * 5
    assert begin(group, 20).warming_job("Pip open") is None
