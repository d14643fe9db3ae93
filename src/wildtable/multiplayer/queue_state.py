"""What the table is in the middle of. It is saved with the campaign's secrets, so a restart picks it up."""

import msgspec
from msgspec import Struct

from wildtable.store.campaign import Campaign

SECRET_KEY = "queue"


class DiceRequest(Struct):
    """Real dice that a command is waiting for, and the seat that is to throw them."""

    seat: str
    creature: str | None
    label: str
    text: str
    sides: list[int]


class RequestedCheck(Struct):
    """A check that the Designer has called for. `shown` is its `command` without the DT."""

    id: int
    scene: int
    creature: str
    label: str
    command: str
    shown: str


class HeldCommand(Struct):
    """A command that hasn't run yet."""

    seat: str
    text: str
    shown: str
    """The text that seats see. A check that the Designer called for keeps its DT secret until it is rolled."""
    trusted: bool = False
    """Whether the table wrote it on the seat's behalf, so that it needs no permission."""
    ends_turn: bool = False
    aside: bool = False
    """Whether it leaves the offers open, as a check that the Designer asked for does."""
    ask: RequestedCheck | None = None
    """The request that it answers, which is open again if its player withdraws it."""
    fingerprint: str = ""
    """What it would have done when it was given. It is dropped if that changes."""
    why: str = ""
    """The sentence that says what it is waiting for."""
    faces: list[int] = []
    """Every die so far, whoever threw it, so that running it again comes to the same request."""
    own_faces: list[int] = []
    """The faces that a player typed after `rolls`, and that haven't been used yet."""
    answer: list[int] = []
    """The faces that were given for `wanted`."""
    wanted: DiceRequest | None = None
    rolled_by_table: list[str] = []
    """The seats whose dice the table is to roll after all."""

    @property
    def rolling(self) -> bool:
        """Whether any of its dice have been thrown or asked for."""
        return bool(self.faces or self.wanted)


class QueueState(Struct):
    paused: bool = False
    real_dice: bool = False
    """Whether the Designer allows players to throw real dice."""
    turn: str = ""
    done: list[str] = []
    """The seats that have finished with that turn."""
    passed: list[tuple[str, int]] = []
    """The offers that have been declined, by verb and creature."""
    asks: list[RequestedCheck] = []
    asks_ever: int = 0
    held: list[HeldCommand] = []
    held_at: int = 0
    """How many entries the campaign had made. If it has made more, a held command may be among them."""
    rolls: dict[str, int] = {}
    """How many requests for real dice each seat has answered, so that a double tap can't answer the next."""


def load_queue_state(campaign: Campaign) -> QueueState:
    """Read the saved state, without its held commands if one of them may have run just before a crash."""
    state = msgspec.convert(campaign.secrets.get(SECRET_KEY, {}), QueueState)
    if state.held and state.held_at != campaign.entries_made:
        state.held, state.done = [], []
    return state
