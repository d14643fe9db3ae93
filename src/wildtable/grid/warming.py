"""Working out ahead what playing on a map will need."""

# Not compiled: simulation never runs it.

from wildtable.grid.layout import MapLayout
from wildtable.grid.wall_pieces import wall_pieces


def warm(layout: MapLayout, open_doors: tuple[int, ...]) -> None:
    """Fill the caches whose cost grows with the number of walls. One thread may do this while another plays."""
    layout.board(open_doors, ()).wall_index()
    wall_pieces(layout)
