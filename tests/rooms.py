"""A room to test against with no HTTP, and the people in it."""

import tomllib
from functools import partial

import msgspec
import pytest
from serving import SCENE, ViewReader, game_of

from wildtable.multiplayer.room import Room
from wildtable.refusal import Refusal
from wildtable.table import Table


def refusal(operation, *arguments, **options):
    """Return the sentence that refuses an operation."""
    with pytest.raises(Refusal) as caught:
        operation(*arguments, **options)
    return str(caught.value)


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Person(ViewReader):
    """One seat. It has each operation of the room that takes a seat, and reads its views as the page gets them."""

    def __init__(self, group, id):
        self.group, self.id = group, id

    @property
    def seat(self):
        return self.group.room.seats[self.id]

    def __getattr__(self, operation):
        return partial(getattr(self.group.room, operation), self.seat)

    def do(self, *commands):
        return [self.submit(text) for text in commands][-1]

    def refused(self, text, **options):
        return refusal(self.submit, text, **options)

    def throw(self, *faces):
        """Answer the request for real dice, and return its words."""
        wanted = self.view()["dice"]
        self.give_faces(wanted["id"], list(faces))
        return wanted["text"]

    def view_text(self):
        return msgspec.json.encode(self.group.room.views.encoded(self.seat, frozenset())).decode()

    def view(self):
        return msgspec.json.decode(self.view_text())

    def preview(self, creature):
        return as_json(self.group.room.views.preview(self.seat, creature))

    def odds(self, command):
        return as_json(self.group.room.views.odds(self.seat, command))


class Group:
    """A Designer with a campaign in a folder, and whoever joins them."""

    def __init__(self, folder):
        self.folder, self._room, self._begun = folder, None, 0
        self.designer = Person(self, "designer")

    @property
    def room(self):
        """Unless the test has begun a scene of its own, the campaign begins with the small one."""
        return self._room or self.begin()._room

    @property
    def table(self):
        return self.room.table

    def begin(self, scene=SCENE):
        """Begin a new campaign, which has no players yet."""
        self.close()
        self._begun += 1
        game, path = game_of(scene), self.folder / f"{self._begun}.wildtable"
        self._room = Room(Table.begin(game, game.setup.data["title"] or "Test", seed=1, save=path), "Test")
        return self

    def player(self, name, *creatures):
        self.room.invite()
        person = Person(self, self.room.join(self.room.seats.guest, name).id)
        self.room.assign(person.seat, creatures)
        return person

    def spectator(self):
        self.room.invite()
        return Person(self, "spectator")

    def restart(self):
        """Close and open the campaign, as a new run does."""
        path = self.table.campaign.path
        self.close()
        self._room = Room(Table.open(path), "Test")

    def close(self):
        if self._room:
            self._room.table.campaign.close(back_up=False)


def small_scene():
    return tomllib.loads(SCENE)
