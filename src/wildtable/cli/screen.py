"""The game in a terminal, for a person: after each command, whatever changed in the map, the roster and the offers."""

import os
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable
from typing import Any

from wildtable.cli.screen_map import BOLD, DIM, RED, draw, tokens_of
from wildtable.cli.screen_words import OWN_WORDS, chances, overview, particulars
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
_NO_CONTROLS = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], "?")


class Screen:
    def __init__(self, table: Table) -> None:
        self.table = table
        understood = os.name != "nt" or "WT_SESSION" in os.environ
        self.coloured = sys.stdout.isatty() and understood and not os.environ.get("NO_COLOR")
        self._shown: dict[str, list[str]] = {}
        self._places: dict[int, int] = {}
        self._centre = 0  # of the part that is shown of a large map

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def room(self) -> int:
        return max(40, shutil.get_terminal_size().columns)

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
            elif own in ("help", "?"):
                self._help(fold(rest))
            else:
                self._answer(self.table.do(command))
            print(flush=True)

    def _greet(self) -> None:
        table, campaign = self.table, self.table.campaign
        books = listing([book.title for book in self.game.setup.books])
        print(self._paint(f"{table.scenes.names[table.scenes.current]} ({books})", BOLD))
        for entry in table.history(limit=3):
            self._tell(sentences(entry), DIM)
        self._show_changes(table.state)
        saving = f"Saving to {campaign.path}." if campaign.path else "Nothing is saved without --save FILE."
        self._tell(["", f"{saving} Type `help` for the commands."])
        print(flush=True)

    def _answer(self, reply: Reply) -> None:
        if reply.error:
            self._tell([reply.error], RED)
        elif reply.odds is not None:
            self._tell(chances(reply.odds))
        else:
            self._tell(line for line in reply.log if line != self._heading(reply.state))
            self._show_changes(reply.state)

    def _help(self, topic: str) -> None:
        if not topic:
            self._tell(overview(self.game, self.room))
        elif topic in OWN_WORDS:
            self._tell([OWN_WORDS[topic][0], f"  {OWN_WORDS[topic][1]}"])
        else:
            self._answer(self.table.do("help" if topic == "all" else f"help {topic}"))

    def _look(self, what: str) -> None:
        try:
            if what and (self.game.find(what) or not coordinates(what)):
                self._tell(particulars(self.game, self.game[what], self.room))
                return
            self._centre = self.game.board.square(what) if what else self._centre
        except Refusal as refusal:
            self._tell([str(refusal)], RED)
        else:
            self._shown.clear()
            self._show_changes(self.table.state)

    def _show_changes(self, state: dict[str, Any]) -> None:
        """Show what differs from when it was last shown. A new turn shows the whole roster."""
        tokens = tokens_of(self.game.creatures)
        parts = {"map": self._map(tokens), "roster": self._roster(state, tokens), "offers": self._offers(state)}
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
        return draw(self.game, marks, self._centre, self.room, self._paint)

    def _heading(self, state: dict[str, Any]) -> str:
        if state["winner"]:
            return f"Round {state['round']}: victory for {state['winner']}; `finish` ends the fight"
        if state["round"]:
            return f"Round {state['round']}: {state['turn']} to act"
        return "No fight is on; `start` begins one" if state["creatures"] else "Nobody is here; see `help add`"

    def _roster(self, state: dict[str, Any], tokens: dict[int, str]) -> list[str]:
        game, rules = self.game, self.game.rules
        rows = []
        for creature in game.creatures:
            known = state["creatures"][creature.name]
            filled = -(-HP_BAR * known["hp"] // known["max_hp"])
            acting = game.fighting and (rules.by_sides or game.on_turn(creature)) and not creature.dead
            left = Counter(name for name, unspent in rules.pips(game, creature) if unspent)
            budget = " + ".join(f"{name} {n}" if name == rules.budget_name else name for name, n in left.items())
            rows.append(
                [
                    f"{'>' if game.on_turn(creature) and creature.up else ' '} {tokens[creature.id]}",
                    creature.name,
                    creature.side,
                    known["at"],
                    f"[{'#' * filled:-<{HP_BAR}}]",
                    f"{known['hp']}/{known['max_hp']} HP" + f" +{known['temp_hp']}" * bool(known["temp_hp"]),
                    f"{rules.defense_name} {rules.defense(game, creature).sum}",
                    (budget or f"{rules.budget_name} 0") * acting,
                    ", ".join(map(titled, known["conditions"])),
                ]
            )
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [self._paint(self._heading(state), BOLD)]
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
        """On a terminal, a long line breaks between words."""
        room = self.room if sys.stdout.isatty() else sys.maxsize
        for line in lines:
            for part in textwrap.wrap(line, room, subsequent_indent="  ") if len(line) > room else [line]:
                print(self._paint(part, style))

    def _paint(self, text: str, style: str) -> str:
        text = text.translate(_NO_CONTROLS)
        return f"\x1b[{style}m{text}\x1b[0m" if style and self.coloured else text
