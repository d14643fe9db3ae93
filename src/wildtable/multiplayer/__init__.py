"""A table with people at it: their seats, the command queue, secrecy, and what each seat is shown. It has no HTTP.

Start at `room.Room`, which offers every operation. Below it come `submit`, the `views`, the `command_queue`, and the
`shared_table` that they all read. Imports only ever point down that list.
"""
