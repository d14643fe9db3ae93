"""The ways in which Animalia rounds its numbers."""


def half_rounded_up(number: int) -> int:
    return (number + 1) // 2


def divide_rounding_up(number: int, divisor: int) -> int:
    return (number + divisor - 1) // divisor


def int_if_whole(number: float) -> object:
    """Return a whole number as an int, so that 15.0 is shown as 15.

    The result is annotated as `object` because compiled code would turn an int back into a `float`.
    """
    return int(number) if number == int(number) else number
