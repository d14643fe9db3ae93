"""The exception that every layer raises when it won't do what was asked."""


class Refusal(Exception):
    """A command or a file that the table won't take. Its text names the place and the cause, for a person."""
