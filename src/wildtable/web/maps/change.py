"""The base of the map editor's changes."""

from msgspec import Struct

from wildtable.table import Table


class Change(Struct, tag_field="do", forbid_unknown_fields=True):
    """One step in the editor, as the page posts it. It makes one entry in the history."""

    def apply(self, table: Table, scene: int) -> None:
        """Make the change to a scene, which need not be the open one, or raise a Refusal."""
        raise NotImplementedError
