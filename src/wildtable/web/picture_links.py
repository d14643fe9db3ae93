"""About to go: use `multiplayer.views.links`."""

from wildtable.multiplayer.views.links import explored_digits as shown
from wildtable.multiplayer.views.links import picture_version as version

__all__ = ["shown", "version"]
