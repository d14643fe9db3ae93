"""A Designer and players in a room, with no HTTP."""

import pytest
from rooms import Group, small_scene


@pytest.fixture
def group(tmp_path):
    group = Group(tmp_path)
    yield group
    group.close()


@pytest.fixture
def scene():
    """The small scene as data, to change before `begin`."""
    return small_scene()


@pytest.fixture
def ann(group):
    return group.player("Ann", "Pip")


@pytest.fixture
def bo(group):
    return group.player("Bo", "Moss")


@pytest.fixture
def fight(group, ann, bo):
    """The table, on the allies' turn. The Designer passes every offer."""
    group.designer.set_preferences(always_pass=True)
    group.designer.do("start allies")
    return group.table


@pytest.fixture
def thrower(group, ann):
    """Ann, who throws real dice."""
    group.room.set_switches(real_dice=True)
    group.designer.set_preferences(always_pass=True)
    ann.set_preferences(real_dice=True)
    return ann
