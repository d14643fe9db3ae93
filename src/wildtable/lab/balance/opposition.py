"""More or fewer foes, with more or less HP, by way of the Designer's own commands."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from msgspec import Struct

from wildtable.core import limits
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.names import quoted
from wildtable.core.play import perform
from wildtable.core.roster import free_squares
from wildtable.lab.job import Job
from wildtable.refusal import Refusal

MOST_ADDED = 30
PERCENTS = (10, 15, 20, 25, *range(30, 150, 5), *range(150, 300, 10), *range(300, 501, 25))


class Change(Struct, frozen=True):
    foes: int  # how many there are of those that may vary,
    percent: int  # and how much of their HP each has
    commands: tuple[str, ...]

    def __str__(self) -> str:
        foes = f"{self.foes} foe{'s' * (self.foes != 1)}"
        return foes if self.percent == 100 else f"{foes} at {self.percent}% HP"

    def apply(self, game: Game) -> None:
        """Make the change to the game that was searched, or to a copy of it."""
        for command in self.commands:
            _do(game, command)


class Opposition:
    """The foes that may vary. The weakest leave first, and a leader is never copied."""

    def __init__(self, job: Job, names: Sequence[str] = ()) -> None:
        self.job = job
        game = job.game()
        foes = [creature for creature in game.creatures if creature.side != job.party and creature.up]
        named = [game[name] for name in names]
        for creature in named:
            if creature not in foes:
                raise Refusal(f"{creature.name} is not a foe of {job.party} who is still in the fight.")
        if not foes:
            raise Refusal(f"No foe of {job.party} is still in the fight.")
        varied = sorted((foe for foe in foes if foe in named or not named), key=lambda foe: -foe.sheet.max_hp)
        led = not named and len(varied) > 1 and varied[0].sheet.max_hp >= 1.25 * varied[1].sheet.max_hp
        self.names = [foe.name for foe in varied]
        self.models = self.names[1:] if led else self.names
        room = min(len(free_squares(game, game[name].at, MOST_ADDED)) for name in self.models)
        room = min(room, limits.CREATURES - len(game.creatures))
        self.numbers = range(1 if len(varied) == len(foes) else 0, len(varied) + room + 1)

    def changed(self, number: int, percent: int) -> tuple[Change, Job]:
        game, commands = self.job.game(), list[str]()
        for command in self._commands(game, number, percent):
            _do(game, command)
            commands.append(command)
        sides = game.sides()
        tactics = {side: tactic for side, tactic in self.job.tactics.items() if side in sides}
        return Change(number, percent, tuple(commands)), Job.of(game, tactics, self.job.party)

    def _commands(self, game: Game, number: int, percent: int) -> Iterator[str]:
        """Each must be done before the next is asked for."""
        foes = [game[name] for name in self.names[:number]]
        for name in self.names[number:]:
            yield f"dismiss {quoted(name)}"
        for name in islice(cycle(self.models), number - len(foes)):
            yield f"add {quoted(name)} at {game.board.name(game[name].at)}"
            foes.append(game.creatures[-1])
        for foe in foes:
            yield from _scaled(foe, percent)


def _scaled(foe: Creature, percent: int) -> Iterator[str]:
    most, now = (min(limits.NUMBER, max(1, round(hp * percent / 100))) for hp in (foe.sheet.max_hp, foe.hp))
    if most != foe.sheet.max_hp:
        yield f"set {quoted(foe.name)} max_hp {most}"
    if now != foe.hp:
        yield f"set {quoted(foe.name)} hp {now}"


def _do(game: Game, command: str) -> None:
    action = read_command(game, command).action
    if refusal := action.refusal(game):
        raise Refusal(refusal)
    perform(game, action)
