"""What a page is told about its own undo and redo."""

from msgspec import Struct


class HistoryStep(Struct):
    text: str
    serial: int


class UndoSteps(Struct, kw_only=True):
    """The page's own changes that undo and redo would act on now."""

    undo: HistoryStep | None
    redo: HistoryStep | None
