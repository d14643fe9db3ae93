"""The session that the terminal, the web server and Python programs share."""

from wildtable.table.reply import Reply
from wildtable.table.table import Table

__all__ = ["Reply", "Table"]
