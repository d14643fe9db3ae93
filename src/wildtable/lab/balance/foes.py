"""Changing the number and HP of a scene's foes, by way of the Designer's own commands."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from msgspec import Struct

from wildtable.core import limits
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.names import quoted
from wildtable.core.placement import free_squares
from wildtable.core.play import perform
from wildtable.lab.advice import MiddleDice
from wildtable.lab.job import Job
from wildtable.refusal import Refusal

MOST_ADDED = 30
LEADER_HP_RATIO = 1.25  # A foe with this many times the HP of any other is the leader.
PERCENTS = (10, 15, 20, 25, *range(30, 150, 5), *range(150, 300, 10), *range(300, 501, 25))


class FoeAdjustment(Struct, frozen=True):
    """A number and strength of foes, and the commands that bring it about."""

    foes: int  # the number of the foes that may vary
    percent: int  # of its HP that each has
    commands: tuple[str, ...]

    def __str__(self) -> str:
        foes = "1 foe" if self.foes == 1 else f"{self.foes} foes"
        return foes if self.percent == 100 else f"{foes} at {self.percent}% HP"

    def apply(self, game: Game) -> None:
        """Make the change to the game that was searched, or to a copy of it."""
        for command in self.commands:
            _do(game, command)


class VariableFoes:
    """The foes that the search may vary. The weakest are removed first, and a leader is never copied."""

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
        has_leader = (
            not named and len(varied) > 1 and varied[0].sheet.max_hp >= LEADER_HP_RATIO * varied[1].sheet.max_hp
        )
        self.names = [foe.name for foe in varied]
        self.copyable = self.names[1:] if has_leader else self.names
        room = min(len(free_squares(game, game[name].at, MOST_ADDED)) for name in self.copyable)
        room = min(room, limits.CREATURES - len(game.creatures))
        self.numbers = range(1 if len(varied) == len(foes) else 0, len(varied) + room + 1)

    def changed(self, number: int, percent: int) -> tuple[FoeAdjustment, Job]:
        """Return the change to that number of foes with that percentage of their HP, and the job with it made."""
        game, commands = self.job.game(), list[str]()
        for command in self._commands(game, number, percent):
            _do(game, command)
            commands.append(command)
        sides = game.sides()
        tactics = {side: tactic for side, tactic in self.job.tactics.items() if side in sides}
        return FoeAdjustment(number, percent, tuple(commands)), Job.of(game, tactics, self.job.party)

    def _commands(self, game: Game, number: int, percent: int) -> Iterator[str]:
        """Yield the change's commands. The caller must perform each before it asks for the next."""
        foes = [game[name] for name in self.names[:number]]
        for name in self.names[number:]:
            yield f"dismiss {quoted(name)}"
        for name in islice(cycle(self.copyable), number - len(foes)):
            yield f"add {quoted(name)} at {game.board.name(game[name].at)}"
            foes.append(game.creatures[-1])
        for foe in foes:
            yield from _scale_hp(foe, percent)


def _scale_hp(foe: Creature, percent: int) -> Iterator[str]:
    most, now = (min(limits.NUMBER, max(1, round(hp * percent / 100))) for hp in (foe.sheet.max_hp, foe.hp))
    if most != foe.sheet.max_hp:
        yield f"set {quoted(foe.name)} max_hp {most}"
    if now != foe.hp:
        yield f"set {quoted(foe.name)} hp {now}"


def _do(game: Game, command: str) -> None:
    action = read_command(game, command).action
    if refusal := action.refusal(game):
        raise Refusal(refusal)
    game.chance = MiddleDice()  # A foe that is added in mid-fight gets a middling initiative.
    perform(game, action)
