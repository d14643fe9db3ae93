"""A table with people at it: their seats, the command queue, secrecy, and what each seat is shown. It has no HTTP."""
