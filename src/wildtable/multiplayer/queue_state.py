"""What the table is in the middle of. It is saved with the campaign's secrets, so a restart picks it up."""

from msgspec import Struct


class Wanted(Struct):
    """Real dice that a command is waiting for."""

    seat: str
    creature: str | None
    label: str
    text: str
    sides: list[int]


class Held(Struct):
    """A command that hasn't run yet."""

    seat: str
    text: str
    trusted: bool = False
    """The table wrote it on the seat's behalf, so it needs no permission."""
    fingerprint: str = ""
    why: str = ""
    faces: list[int] = []
    """Every die so far, whoever threw it, so that running it again comes to the same question."""
    own_faces: list[int] = []
    answer: list[int] = []
    wanted: Wanted | None = None
    unthrown: list[str] = []
    """The seats whose dice the table is to roll after all."""


class Ask(Struct):
    """A check that the Designer has called for."""

    id: int
    scene: int
    creature: str
    label: str
    command: str


class QueueState(Struct):
    paused: bool = False
    real_dice: bool = False
    turn: str = ""
    done: list[str] = []
    """The seats that have finished with that turn."""
    passed: list[tuple[str, int]] = []
    """Offers, by verb and creature."""
    asks: list[Ask] = []
    asks_ever: int = 0
    held: list[Held] = []
    held_at: int = 0
    """How many entries the campaign had made. If it has made more, a held command may be among them."""
    rolls: dict[str, int] = {}
    """How many requests for real dice each seat has answered, so that a double tap can't answer the next."""
