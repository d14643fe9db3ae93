"""The games. Each is one folder with a `BOOK`."""
