"""The JSON that the character pages and their routes send each other."""

from typing import Annotated

from msgspec import Meta, Struct

from wildtable.core.plain_data import Fields


class WizardPick(Struct):
    """A control's label, with the label of the option that was chosen or the text of each of its inputs."""

    control: str
    choice: str = ""
    texts: list[str] = []


class WizardState(Struct):
    """What the browser keeps between one pick and the next."""

    draft: Fields = {}
    step: Annotated[int, Meta(ge=0)] = 0
    name: str = ""  # of the creature that is being edited or grown
    before: Fields = {}  # its fields when the editing began
    starting: bool = True  # whether the starting budget holds; only the Designer may switch it off
    player: str = ""  # a guest's own name
    pick: WizardPick | None = None


class WizardReply(Struct, kw_only=True):
    """The state after a pick, and the current step as HTML."""

    ok: bool = True
    state: WizardState
    command: str  # when growing, the command that has been put together so far
    html: str


class CharacterSaved(Struct, kw_only=True):
    ok: bool = True
    next: str  # the address of its sheet
