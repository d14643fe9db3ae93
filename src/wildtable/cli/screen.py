"""The game in a terminal, for a person: the map, who has what left, and what is on offer."""

import os
import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from wildtable.core.board import GROUND_NAMES, SYMBOLS
from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.core.names import fold, titled
from wildtable.core.squares import column_name
from wildtable.table import Reply, Table
from wildtable.table.reply import sentences

BOLD, DIM, RED = "1", "2", "31"
SIDE_COLOURS = ("1;36", "1;31", "1;33", "1;35", "1;32", "1;34")
HP_BAR = 10
OWN_WORDS = "Here, `look` shows the map, `look NAME` a creature, and `quit` leaves."

# Users' names and notes stay text: they can't move the cursor or retitle the window.
_NO_CONTROLS = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], "?")


class Screen:
    def __init__(self, table: Table) -> None:
        self.table = table
        understood = os.name != "nt" or "WT_SESSION" in os.environ
        self.coloured = sys.stdout.isatty() and understood and not os.environ.get("NO_COLOR")
        self._shown: dict[str, list[str]] = {}

    @property
    def game(self) -> Game:
        return self.table.game

    def play(self, commands: Iterable[str]) -> None:
        self._greet()
        for command in commands:
            if not sys.stdin.isatty():
                print(self._paint(f"> {command}", BOLD))
            word, _, rest = command.strip().partition(" ")
            own = "" if rest and self.game.find(word) else fold(word)
            if own in ("quit", "exit") and not rest:
                return
            if own in ("look", "map"):
                self._look(rest.strip(' "“”'))
            else:
                self._answer(self.table.do(command))
                if own == "help" and not rest:
                    print(OWN_WORDS)
            print(flush=True)

    def _greet(self) -> None:
        table, campaign = self.table, self.table.campaign
        books = listing([book.title for book in self.game.setup.books])
        print(self._paint(f"{table.scenes.names[table.scenes.current]} ({books})", BOLD))
        for entry in table.history(limit=3):
            self._tell(sentences(entry), DIM)
        self._show_changes(table.state)
        saving = (
            f"Saving to {campaign.path}." if campaign.path else "This game isn't being saved; --save FILE does that."
        )
        print(f"\n{saving} Type `help` for the commands.\n", flush=True)

    def _answer(self, reply: Reply) -> None:
        if reply.error:
            self._tell([reply.error], RED)
        self._tell(_odds(reply.odds) if reply.odds is not None else reply.log)
        self._show_changes(reply.state)

    def _look(self, name: str) -> None:
        creature = self.game.find(name)
        if creature:
            fields = self.table.state["creatures"][creature.name]
            self._tell(f"{key.replace('_', ' '):16} {_plain(value)}" for key, value in fields.items())
        elif name:
            self._tell([f"Nobody here is called “{name}”."], RED)
        else:
            self._shown.clear()
            self._show_changes(self.table.state)

    def _show_changes(self, state: dict[str, Any]) -> None:
        """Show each part that differs from when it was last shown."""
        tokens = _tokens(self.game.creatures)
        parts = {"map": self._map(tokens), "roster": self._roster(state, tokens), "offers": self._offers(state)}
        for name, lines in parts.items():
            if lines and lines != self._shown.get(name):
                print("", *lines, sep="\n")
        self._shown = parts

    def _map(self, tokens: dict[int, str]) -> list[str]:
        board = self.game.board
        width = max(len(column_name(board.width - 1)), *map(len, tokens.values()), 1)
        cells = [self._paint(f"{symbol:>{width}}", DIM * (symbol == ".")) for row in board.rows for symbol in row]
        for creature in sorted(self.game.creatures, key=lambda creature: not creature.dead):
            cells[creature.at] = self._paint(f"{tokens[creature.id]:>{width}}", self._colour(creature))
        lines = [self._paint("    " + " ".join(f"{column_name(x):>{width}}" for x in range(board.width)), DIM)]
        for y in range(board.height):
            lines.append(self._paint(f"{y + 1:3} ", DIM) + " ".join(cells[y * board.width : (y + 1) * board.width]))
        legend = [f"{SYMBOLS[ground]} {GROUND_NAMES[ground]}" for ground in sorted(set(board.ground)) if ground]
        if board.segments:
            legend.append("(thin walls and doors aren't drawn)")
        return lines + [self._paint("    " + "   ".join(legend), DIM)] * bool(legend)

    def _roster(self, state: dict[str, Any], tokens: dict[int, str]) -> list[str]:
        game, rules = self.game, self.game.rules
        heading = f"Round {game.round}: {game.turn} to act" if game.fighting else "No fight is on; `start` begins one"
        if state["winner"]:
            heading = f"Round {game.round}: victory for {state['winner']}; `finish` ends the fight"
        rows = []
        for creature in game.creatures:
            known = state["creatures"][creature.name]
            filled = -(-HP_BAR * known["hp"] // known["max_hp"])
            rows.append(
                [
                    f"{'>' if game.on_turn(creature) and creature.up else ' '} {tokens[creature.id]}",
                    creature.name,
                    creature.side,
                    known["at"],
                    f"[{'#' * filled:-<{HP_BAR}}]",
                    f"{known['hp']}/{known['max_hp']} HP" + f" +{known['temp_hp']}" * bool(known["temp_hp"]),
                    f"{rules.budget_name} {creature.ap}" * game.fighting,
                    f"{rules.defense_name} {rules.defense(game, creature).sum}",
                    ", ".join(map(titled, known["conditions"])),
                ]
            )
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [self._paint(heading, BOLD)]
        for creature, row in zip(game.creatures, rows, strict=True):
            token, name, *others = [cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width]
            label = self._paint(f"{token}  {name}", self._colour(creature))
            lines.append(f"{label}  {self._paint('  '.join(others).rstrip(), DIM * creature.dead)}")
        return lines

    def _offers(self, state: dict[str, Any]) -> list[str]:
        offers = [f"On offer: {command}" for command in state["offers"]]
        offers += [f"The Designer may rule: {twist['verb']} (`help {twist['verb']}`)" for twist in state["twists"]]
        return [self._paint(offer, BOLD) for offer in dict.fromkeys(offers)]

    def _colour(self, creature: Creature) -> str:
        return DIM if creature.dead else SIDE_COLOURS[self.game.sides().index(creature.side) % len(SIDE_COLOURS)]

    def _tell(self, lines: Iterable[str], style: str = "") -> None:
        for line in lines:
            print(self._paint(line, style))

    def _paint(self, text: str, style: str) -> str:
        text = text.translate(_NO_CONTROLS)
        return f"\x1b[{style}m{text}\x1b[0m" if style and self.coloured else text


def _tokens(creatures: list[Creature]) -> dict[int, str]:
    """Each creature's initial, numbered where several share one."""
    sharing: dict[str, list[Creature]] = {}
    for creature in creatures:
        initial = next((letter for letter in creature.name.upper() if letter.isascii() and letter.isalpha()), "X")
        sharing.setdefault(initial, []).append(creature)
    return {
        creature.id: f"{initial}{number}" if len(group) > 1 else initial
        for initial, group in sharing.items()
        for number, creature in enumerate(group, 1)
    }


def _odds(odds: dict[str, Any]) -> list[str]:
    lines = [f"Success: {_percent(Fraction(odds['success']))}, exactly {odds['success']}"] if "success" in odds else []
    for name, losses in odds["hp_lost"].items():
        chances = {int(lost): Fraction(chance) for lost, chance in losses.items()}
        mean = float(sum(lost * chance for lost, chance in chances.items()))
        hurt = _percent(1 - chances.get(0, Fraction(0)))
        felled = f"; {_percent(Fraction(odds['felled'][name]))} to drop to 0" if name in odds["felled"] else ""
        lines.append(f"{name}: {hurt} to be hurt, losing {mean:.1f} HP on average and {max(chances)} at most{felled}")
    return (
        [*lines, "These odds assume that nobody reacts."] if lines else ["There is no check, and nobody can be hurt."]
    )


def _percent(chance: Fraction) -> str:
    """Only certainty shows as 0% or 100%."""
    return f"{float(chance):.0%}" if chance in (0, 1) else f"{min(max(float(chance), 0.001), 0.999):.1%}"


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} ({_plain(inner)})" for key, inner in value.items()) or "-"
    if isinstance(value, list):
        return ", ".join(map(_plain, value)) or "-"
    return "-" if value is None else str(value)
