"""Rules that switch on in any game. Each is one folder with a `BOOK`."""
