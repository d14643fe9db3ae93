"""Draws odds in the terminal."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from wildtable.dice import Expression
from wildtable.dice.summary import Bin, Series, percent, summarize

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red", "bright_cyan", "bright_magenta")
_EIGHTHS = " ▏▎▍▌▋▊▉"
_FIGURES = 20  # the columns that an expression's two percentages take, with their gaps
_NARROWEST_BAR, _WIDEST_BAR = 5, 50


def draw(expressions: list[Expression]) -> None:
    """Print each expression's figures, and then their histograms on one scale, side by side as far as they fit."""
    console = Console(highlight=False)
    summary = summarize(expressions)
    coloured = list(zip(summary["series"], _COLOURS, strict=False))
    for series, colour in coloured:
        console.print(Text.assemble((series["text"], f"bold {colour}"), f": {series['meaning']}"))
        console.print(
            f"  mean {series['mean']:.2f}, spread {series['spread']:.2f}, median {series['median']}, "
            f"from {series['lowest']} to {series['highest']}"
        )
    line_width = console.width - max(len("total"), *[len(each["label"]) for each in summary["bins"]])
    per_row = max(1, min(len(coloured), line_width // (_FIGURES + _NARROWEST_BAR)))
    length = max(1, min(_WIDEST_BAR, line_width // per_row - _FIGURES))
    scale = length / max(max(series["chances"]) for series in summary["series"])
    for start in range(0, len(coloured), per_row):
        console.print()
        console.print(_table(summary["bins"], coloured[start : start + per_row], scale, length, console))


def _table(bins: list[Bin], coloured: list[tuple[Series, str]], scale: float, length: int, console: Console) -> Table:
    table = Table(box=None, padding=(0, 0, 0, 1), pad_edge=False)
    table.add_column("total", justify="right", no_wrap=True)
    for series, colour in coloured:
        table.add_column("chance", justify="right", width=8)
        table.add_column("at least", justify="right", width=8)
        table.add_column(Text(series["text"], colour), style=colour, width=length + 1, overflow="fold")
    for row, each in enumerate(bins):
        cells = [each["label"]]
        for series, _ in coloured:
            chance = series["chances"][row]
            bar = _bar(chance * scale, plain=console.options.ascii_only)
            cells += [percent(chance) if chance else "", percent(series["at_least"][row]), bar]
        table.add_row(*cells)
    return table


def _bar(length: float, plain: bool) -> str:
    if plain:
        return "#" * round(length)
    whole, eighths = divmod(round(8 * length), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip()
