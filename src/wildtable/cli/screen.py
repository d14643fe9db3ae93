"""The game in a terminal, for a person. After each command it shows what changed in the map, roster and offers."""

import os
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable
from math import ceil

from wildtable.cli.screen_map import BOLD, DIM, RED, draw, map_tokens
from wildtable.cli.screen_text import TERMINAL_COMMANDS, creature_summary, help_overview, odds_in_words
from wildtable.core import report
from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.game import Game
from wildtable.core.names import fold, titled
from wildtable.grid.squares import coordinates
from wildtable.refusal import Refusal
from wildtable.table import Reply, Table
from wildtable.table.reply import sentences

SIDE_COLOURS = ("1;36", "1;31", "1;33", "1;35", "1;32", "1;34")
HP_BAR = 10

# Users' names and notes stay text: they can't move the cursor or retitle the window.
_HIDE_CONTROL_CHARACTERS = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], "?")


class Screen:
    def __init__(self, table: Table) -> None:
        self.table = table
        understood = os.name != "nt" or "WT_SESSION" in os.environ
        self.coloured = sys.stdout.isatty() and understood and not os.environ.get("NO_COLOR")
        self._shown: dict[str, list[str]] = {}
        self._places: dict[int, int] = {}
        self._centre = 0  # the square that a large map is shown around

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def line_width(self) -> int:
        return max(40, shutil.get_terminal_size().columns)

    def play(self, commands: Iterable[str]) -> None:
        self._show_opening()
        for command in commands:
            if not sys.stdin.isatty():
                print(self._paint(f"> {command}", BOLD))
            word, _, rest = command.strip().partition(" ")
            own = "" if rest and self.game.find(word) else fold(word)
            if own in ("quit", "exit") and not rest:
                return
            if own in ("look", "map"):
                self._look(rest.strip(' "“”'))
            elif own in ("help", "?"):
                self._help(fold(rest))
            else:
                self._answer(self.table.do(command))
            print(flush=True)

    def _show_opening(self) -> None:
        table, campaign = self.table, self.table.campaign
        books = listing([book.title for book in self.game.setup.books])
        print(self._paint(f"{table.scenes.names[table.scenes.current]} ({books})", BOLD))
        for entry in table.history(limit=3):
            self._print_lines(sentences(entry), DIM)
        self._show_changes()
        saving = f"Saving to {campaign.path}." if campaign.path else "Nothing is saved without --save FILE."
        self._print_lines(["", f"{saving} Type `help` for the commands."])
        print(flush=True)

    def _answer(self, reply: Reply) -> None:
        if reply.error:
            self._print_lines([reply.error], RED)
        elif reply.odds is not None:
            self._print_lines(odds_in_words(reply.odds))
        else:
            self._print_lines(line for line in reply.log if line != self._heading())
            self._show_changes()

    def _help(self, topic: str) -> None:
        if not topic:
            self._print_lines(help_overview(self.game, self.line_width))
        elif topic in TERMINAL_COMMANDS:
            self._print_lines([TERMINAL_COMMANDS[topic][0], f"  {TERMINAL_COMMANDS[topic][1]}"])
        else:
            self._answer(self.table.do("help" if topic == "all" else f"help {topic}"))

    def _look(self, what: str) -> None:
        try:
            if what and (self.game.find(what) or not coordinates(what)):
                self._print_lines(creature_summary(self.game, self.game[what], self.line_width))
                return
            self._centre = self.game.board.square(what) if what else self._centre
        except Refusal as refusal:
            self._print_lines([str(refusal)], RED)
        else:
            self._shown.clear()
            self._show_changes()

    def _show_changes(self) -> None:
        """Show what differs from when it was last shown. A new turn shows the whole roster."""
        tokens = map_tokens(self.game.creatures)
        parts = {"map": self._map(tokens), "roster": self._roster(tokens), "offers": self._offers()}
        for name, lines in parts.items():
            before = self._shown.get(name, [])
            if name == "roster" and lines[:1] == before[:1]:
                seen = {tuple(row.split()) for row in before}
                lines = [row for row in lines if tuple(row.split()) not in seen]
            if lines and lines != before:
                print("", *lines, sep="\n")
        self._shown = parts

    def _map(self, tokens: dict[int, str]) -> list[str]:
        creatures, places = self.game.creatures, self._places
        self._centre = next((each.at for each in creatures if places.get(each.id) != each.at), self._centre)
        self._places = {each.id: each.at for each in creatures}
        living_last = sorted(creatures, key=lambda creature: not creature.dead)
        marks = {each.at: (tokens[each.id], self._colour(each)) for each in living_last}
        return draw(self.game, marks, self._centre, self.line_width, self._paint)

    def _heading(self) -> str:
        game = self.game
        if winner := game.winner():
            return f"Round {game.round}: victory for {winner}; `finish` ends the fight"
        if game.fighting:
            return f"Round {game.round}: {game.turn} to act"
        return "No fight is on; `start` begins one" if game.creatures else "Nobody is here; see `help add`"

    def _roster_row(self, creature: Creature, token: str) -> list[str]:
        game, rules, max_hp = self.game, self.game.rules, creature.sheet.max_hp
        filled = ceil(HP_BAR * creature.hp / max_hp)
        temp_hp = f" +{creature.temp_hp}" if creature.temp_hp else ""
        can_spend = game.fighting and (rules.by_sides or game.on_turn(creature)) and not creature.dead
        left = Counter(name for name, unspent in rules.pips(game, creature) if unspent)
        budget = " + ".join(f"{name} {n}" if name == rules.budget_name else name for name, n in left.items())
        return [
            f"{'>' if game.on_turn(creature) and creature.up else ' '} {token}",
            creature.name,
            creature.side,
            game.board.name(creature.at),
            f"[{'#' * filled:-<{HP_BAR}}]",
            f"{creature.hp}/{max_hp} HP{temp_hp}",
            f"{rules.defense_name} {rules.defense(game, creature).sum}",
            (budget or f"{rules.budget_name} 0") if can_spend else "",
            ", ".join(map(titled, report.conditions(creature))),
        ]

    def _roster(self, tokens: dict[int, str]) -> list[str]:
        game = self.game
        rows = [self._roster_row(creature, tokens[creature.id]) for creature in game.creatures]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [self._paint(self._heading(), BOLD)]
        for creature, row in zip(game.creatures, rows, strict=True):
            token, name, *others = [cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width]
            label = self._paint(f"{token}  {name}", self._colour(creature))
            style = DIM if creature.dead else ""
            lines.append(f"{label}  {self._paint('  '.join(others).rstrip(), style)}")
        return lines

    def _offers(self) -> list[str]:
        offers = [f"On offer: {command}" for command in report.offers(self.game)]
        offers += [
            f"The Designer may rule: {twist['verb']} (`help {twist['verb']}`)" for twist in report.twists(self.game)
        ]
        return [self._paint(offer, BOLD) for offer in dict.fromkeys(offers)]

    def _colour(self, creature: Creature) -> str:
        return DIM if creature.dead else SIDE_COLOURS[self.game.sides().index(creature.side) % len(SIDE_COLOURS)]

    def _print_lines(self, lines: Iterable[str], style: str = "") -> None:
        """On a terminal, a long line breaks between words."""
        line_width = self.line_width if sys.stdout.isatty() else sys.maxsize
        for line in lines:
            for part in textwrap.wrap(line, line_width, subsequent_indent="  ") if len(line) > line_width else [line]:
                print(self._paint(part, style))

    def _paint(self, text: str, style: str) -> str:
        text = text.translate(_HIDE_CONTROL_CHARACTERS)
        return f"\x1b[{style}m{text}\x1b[0m" if style and self.coloured else text
