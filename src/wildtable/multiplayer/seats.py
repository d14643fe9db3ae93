"""Who sits at the table, with which key and which creatures. All of it is among the campaign's secrets."""

import secrets
from copy import deepcopy
from typing import Literal

import msgspec

from wildtable.core.creature import Creature
from wildtable.core.names import fold
from wildtable.refusal import Refusal
from wildtable.store.campaign import DESIGNER
from wildtable.table import Table

Role = Literal["designer", "player", "spectator", "guest"]

DESIGNER_ONLY: frozenset[Role] = frozenset({"designer"})
PLAYING: frozenset[Role] = frozenset({"designer", "player"})
SEATED: frozenset[Role] = frozenset({"designer", "player", "spectator"})
JOINING: frozenset[Role] = frozenset({"designer", "player", "guest"})

MOST_PLAYERS = 24
LONGEST_NAME = 40


def new_key() -> str:
    return secrets.token_urlsafe(24)


def same_key(known: str, offered: str) -> bool:
    """Compare keys in constant time. An empty key opens nothing."""
    return bool(known) and secrets.compare_digest(known.encode(), offered.encode())


class Claim(msgspec.Struct, frozen=True):
    """A seat's right to play a creature: in every scene if it is a hero, or else in one scene only."""

    name: str
    scene: int | None = None

    def covers(self, creature: Creature, scene: int) -> bool:
        return self.name == creature.name and (creature.sheet.player if self.scene is None else self.scene == scene)


class Seat(msgspec.Struct):
    """A place at the table. Whoever sends its `key` sits there."""

    id: str
    name: str
    role: Role
    key: str = ""
    claims: list[Claim] = []
    real_dice: bool = False
    always_pass: bool = False

    @property
    def designer(self) -> bool:
        return self.role == "designer"

    @property
    def name_in_sentence(self) -> str:
        return "the Designer" if self.designer else self.name


class Seats:
    """The Designer, the players, one seat that all spectators share, and one for guests, whose key is the invitation.

    The Designer's key is not here: it belongs to the data folder, and opens every campaign.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        stored = msgspec.convert(table.campaign.secrets.get("seats", []), list[Seat])
        permanent = [
            Seat(DESIGNER, "Designer", "designer"),
            Seat("spectator", "Spectator", "spectator"),
            Seat("guest", "Guest", "guest"),
        ]
        self._by_id = {seat.id: seat for seat in permanent + stored}
        self.designer, self.spectator, self.guest = (self._by_id[seat.id] for seat in permanent)
        self._saved = self._copies()

    def __getitem__(self, id: str) -> Seat:
        if id not in self._by_id:
            raise Refusal("That seat is no longer at the table.")
        return self._by_id[id]

    def __contains__(self, id: str) -> bool:
        return id in self._by_id

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self._by_id.values() if seat.role == "player"]

    def save(self) -> None:
        """Store the seats. If the disk refuses, every seat goes back to what it was."""
        try:
            self._table.campaign.secrets["seats"] = list(self._by_id.values())
        except Refusal:
            self._by_id = {seat.id: seat for seat, _ in self._saved}
            for seat, was in self._saved:
                for field in Seat.__struct_fields__:
                    setattr(seat, field, getattr(was, field))
            raise
        finally:
            self._saved = self._copies()

    def _copies(self) -> list[tuple[Seat, Seat]]:
        return [(seat, deepcopy(seat)) for seat in self._by_id.values()]

    def opened_by(self, keys: list[str]) -> Seat | None:
        """Return the seat that a browser's keys open. One who was invited and chose to watch is a spectator."""
        ranked = [*self.players, self.spectator, self.guest]
        return next((seat for seat in ranked for key in keys if same_key(seat.key, key)), None)

    def owner(self, creature: Creature, scene: int | None = None) -> Seat:
        """Return the seat that plays a creature. Whatever no player has is the Designer's."""
        scene = self._table.scene_index.open if scene is None else scene
        for seat in self._by_id.values():
            for claim in seat.claims:
                if claim.covers(creature, scene):
                    return seat
        return self.designer

    def name_for_new_player(self, name: str) -> str:
        """Return the name that a new player would go by, or refuse if they couldn't join."""
        if len(self.players) >= MOST_PLAYERS:
            raise Refusal(f"The table is full: it seats {MOST_PLAYERS} players.")
        return self.free_name(name)

    def add(self, name: str) -> Seat:
        """Seat a new player."""
        ever: int = self._table.campaign.secrets.get("seats ever", 0) + 1
        seat = Seat(f"player{ever}", self.name_for_new_player(name), "player", new_key())
        self._table.campaign.secrets["seats ever"] = ever
        self._by_id[seat.id] = seat
        self.save()
        return seat

    def free_name(self, name: str, seat: Seat | None = None) -> str:
        """Return the name with its spaces tidied, or refuse it if it is unfit or another seat has it."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise Refusal(f"Give a name of 1 to {LONGEST_NAME} characters, so that the table knows who you are.")
        if any(fold(other.name) == fold(name) and other is not seat for other in self._by_id.values()):
            raise Refusal(f"Somebody here is already called {name}. If that is you, ask the Designer for your link.")
        return name

    def update(self, seat: Seat, name: str | None, real_dice: bool | None, always_pass: bool | None) -> None:
        """Change those of a seat's settings that aren't None."""
        if name is not None:
            seat.name = self.free_name(name, seat)
        if real_dice is not None:
            seat.real_dice = real_dice
        if always_pass is not None:
            seat.always_pass = always_pass
        self.save()

    def rename(self, seat: Seat, name: str) -> None:
        if seat.role != "player":
            raise Refusal("Only a player's seat can be renamed.")
        self.update(seat, name, None, None)

    def set_invitation(self, open: bool) -> None:
        """Give guests a key if they have none, or take theirs away. Spectators get their key the first time."""
        self.guest.key = (self.guest.key or new_key()) if open else ""
        self.spectator.key = self.spectator.key or new_key()
        self.save()

    def renew_key(self, seat: Seat) -> None:
        if seat.role != "player":
            raise Refusal("Only a player's seat has a link of its own.")
        seat.key = new_key()
        self.save()

    def remove(self, seat: Seat) -> None:
        """Remove a player's seat, or change the spectators' key.

        An open invitation gets a new key too, since whoever was removed still has the old one.
        """
        if seat.role == "player":
            del self._by_id[seat.id]
        elif seat is self.spectator:
            seat.key = new_key()
        else:
            raise Refusal("Only players and spectators can be removed.")
        if self.guest.key:
            self.guest.key = new_key()
        self.save()

    def assign(self, seat: Seat, creatures: list[Creature]) -> None:
        """Leave a seat with just these creatures of the open scene."""
        if seat.role not in PLAYING:
            raise Refusal("Only a player can be given creatures.")
        for creature in self._table.game.creatures:
            if creature in creatures:
                self.give(seat, creature)
            elif self.owner(creature) is seat and not seat.designer:
                self.give(self.designer, creature)

    def give(self, seat: Seat, creature: Creature) -> None:
        """Give a creature to a seat, and take it from whoever had it. Giving it to the Designer leaves it free."""
        scene, former = self._table.scene_index.open, self.owner(creature)
        former.claims = [claim for claim in former.claims if not claim.covers(creature, scene)]
        if seat.role == "player":
            seat.claims.append(Claim(creature.name, None if creature.sheet.player else scene))
        self.save()

    def follow_rename(self, was: Creature, name: str) -> None:
        """Keep a renamed creature with its seat.

        The old claim stays until another creature takes that name, since undo may bring it back.
        """
        seat, claim = self.owner(was), Claim(name, None if was.sheet.player else self._table.scene_index.open)
        for other in self.players:
            other.claims = [each for each in other.claims if each != claim]
            if other is seat:
                other.claims.append(claim)
        self.save()
