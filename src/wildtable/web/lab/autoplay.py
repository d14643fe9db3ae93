"""Foes that play themselves, and suggestions that are accepted whole: the Designer's own commands, one at a time."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic
from typing import Any

from wildtable.core.amends import Amend
from wildtable.core.attacks import Attacking
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.turns import acting
from wildtable.lab.fight import DEEDS_A_TURN
from wildtable.lab.tactics import DEFAULT
from wildtable.multiplayer import shared_turn, submit
from wildtable.multiplayer.pending_offers import Pending, pending
from wildtable.multiplayer.room import Room
from wildtable.refusal import Refusal
from wildtable.web.lab.counsel import Counsel
from wildtable.web.lab.worker import FAULT
from wildtable.web.server import Server

PACES = {"slow": 3.0, "steady": 1.5, "brisk": 0.5}  # seconds for which each thing stays the latest
GLANCE_SECONDS = 0.1
STOPPED = "Stopped for this turn."

Turn = tuple[int, int, str]


class Autoplay:
    """It looks at the table ten times a second while it has anything to play, and at no other time."""

    def __init__(self, server: Server, room: Room, counsel: Counsel) -> None:
        self._house, self._room, self._counsel = server, room, counsel
        self.tactic, self.pace = DEFAULT, "steady"
        self.always = False
        self._once: Turn | None = None
        self._script: list[str] = []
        self._script_turn = self._turn
        self._halted: tuple[Turn, str] | None = None
        self._waiting = ""
        self._task: asyncio.Task[None] | None = None
        self._seen, self._since = room.position, 0.0
        self._undone = self._taken_back
        self._held = False  # the last command given had to wait
        self._given = self._turn, 0

    # What the Designer asks for

    def play_turn(self) -> None:
        if not self._foes_turn():
            raise Refusal("It is not the foes' turn.")
        self._once = self._turn
        self.carry_on()

    def play_always(self, always: bool) -> None:
        self.always = always
        if always:
            self.carry_on()
        else:
            self._halt("")

    def play_steps(self, steps: list[str]) -> None:
        self._script, self._script_turn = steps, self._turn
        self._halted = (self._turn, STOPPED) if self.always and self._halted else None
        self._wake()

    def carry_on(self) -> None:
        self._halted = None
        self._wake()

    def _wake(self) -> None:
        self._undone, self._held, self._given = self._taken_back, False, (self._turn, 0)
        self._seen, self._since = self._room.position, 0.0
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._play())

    def stop(self) -> None:
        """For this turn. The switch for every turn stays as it is."""
        self._halt(STOPPED if self.always else "")

    def status(self) -> dict[str, Any]:
        self._take_note()
        foes_turn = self._foes_turn()
        return {
            "tactic": self.tactic,
            "pace": self.pace,
            "always": self.always,
            "foes_turn": foes_turn,
            "playing": bool(self._script) or (self._foes_play() and foes_turn),
            "steps": self._script,
            "waiting": self._waiting,
            "halted": self._halted[1] if self._halted else "",
        }

    # The table as it stands

    @property
    def _turn(self) -> Turn:
        table = self._room.table
        return table.scenes.current, table.game.round, table.game.turn

    @property
    def _taken_back(self) -> int:
        """It grows with every undo."""
        campaign = self._room.table.campaign
        return campaign.done - campaign.cursor

    def _foes(self) -> list[Creature]:
        """The Designer's creatures that are against the party. With no heroes, the first side is the party."""
        game, seats = self._room.table.game, self._room.seats
        party = {creature.side for creature in game.creatures if creature.sheet.player} or set(game.sides()[:1])
        return [each for each in game.creatures if each.side not in party and seats.owner(each).designer]

    def _contested(self) -> bool:
        """Once either side is beaten, what happens to the fallen is for people to say."""
        game, foes = self._room.table.game, self._foes()
        return game.fighting and not game.winner() and any(each.up and each not in foes for each in game.creatures)

    def _foes_turn(self) -> bool:
        return self._contested() and any(map(self._room.table.game.on_turn, self._foes()))

    def _foes_play(self) -> bool:
        return (self.always or self._once is not None) and not self._halted and self._contested()

    def _halt(self, why: str) -> None:
        self._once, self._script, self._waiting = None, [], ""
        self._halted = (self._turn, why) if why else None

    def _take_note(self) -> None:
        """Of whatever people have done since the last look."""
        room, campaign = self._room, self._room.table.campaign
        moved, undone = room.position != self._seen, self._taken_back > self._undone
        if moved:
            self._seen, self._since, self._undone = room.position, monotonic(), self._taken_back
        if self._held and not room.queue.state.held:
            self._held = False
            if not moved:
                self._halt("Stopped, since that command was called off.")
        if undone and campaign.cursor < campaign.end and (self.always or self._once or self._script):
            self._halt("Stopped by the undo.")
        played_on = moved and campaign.cursor == campaign.end
        if self._halted and played_on and (self._halted[0] != self._turn or not self._foes_turn()):
            self._halted = None
        if self._once != self._turn or not self._contested():
            self._once = None
        if self._script_turn != self._turn:
            self._script = []

    # Playing

    async def _play(self) -> None:
        while self._house.room is self._room and (self.always or self._once or self._script):
            self._take_note()
            try:
                await self._step()
            except Refusal as refusal:
                self._halt(f"Stopped. {refusal}")
            except Exception:
                logging.getLogger(__name__).exception("The foes can't play")
                self._halt(FAULT)
            await asyncio.sleep(GLANCE_SECONDS)

    async def _step(self) -> None:
        room, foes = self._room, self._foes() if self._foes_play() else []
        if not (foes or self._script):
            return
        offers = pending(room)
        own = [each for each in offers if each.creature in foes]
        own = [each for each in own if each.offer.fleeting] or own
        self._waiting = self._reason_to_wait(own, [each for each in offers if each.creature not in foes])
        if self._waiting or not (own or self._script or self._foes_turn()):
            return
        if own:
            await self._think([each.creature for each in own], own, lambda text: self._react(text, own))
        elif self._script:
            if self._due():
                self._follow_script()
        elif room.seats.designer.id not in room.queue.state.done:
            await self._think(foes, [], self._act)

    def _reason_to_wait(self, own: list[Pending], others: list[Pending]) -> str:
        """A player's command may itself be waiting for the foes' answer to an offer."""
        state = self._room.queue.state
        if state.paused:
            return "The game is paused."
        for held in state.held:
            if held.wanted or not own or self._room.seats[held.seat].designer:
                return held.why
        for other in others:
            if not own or (other.offer.fleeting and not own[0].offer.fleeting):
                return f"Waiting for {other.creature.name} to react or pass."
        return ""

    def _due(self) -> bool:
        return monotonic() - self._since >= PACES[self.pace]

    async def _think(self, creatures: list[Creature], offers: list[Pending], use: Callable[[str], None]) -> None:
        """The answer is dropped if anything has happened while it was being found, or while it waited for its time."""
        before = self._circumstances()
        text = await self._counsel.command(creatures, self.tactic, [each.key for each in offers])
        while self._circumstances() == before and not (self._due() or (offers and not text)):
            await asyncio.sleep(GLANCE_SECONDS)
        if self._circumstances() == before:
            use(text)

    def _circumstances(self) -> object:
        if self._house.room is not self._room:
            return None
        state = self._room.queue.state
        floor = state.paused, len(state.held), len(state.passed)
        return self._room.position, floor, self._foes_play(), self._foes(), self.tactic, len(self._script)

    def _react(self, text: str, offers: list[Pending]) -> None:
        action = read_command(self._room.table.game, text).action if text else None
        if action and (action.reaction or isinstance(action, Amend)):
            self._give(text)
        else:
            self._room.queue.state.passed += [each.key for each in offers]
            self._house.changed()

    def _act(self, text: str) -> None:
        room, creatures = self._room, acting(self._room.table.game)
        given = self._given[1] if self._given[0] == self._turn else 0
        self._given = self._turn, given + 1
        if text and given < DEEDS_A_TURN * len(creatures):
            self._give(text)
        elif all(room.seats.owner(creature).designer for creature in creatures):
            self._give("end")
        else:
            shared_turn.say_done(room, room.seats.designer, True)
            self._house.changed()

    def _follow_script(self) -> None:
        text, self._script = self._script[0], self._script[1:]
        action = read_command(self._room.table.game, text).action
        if isinstance(action, Attacking) and action.target and not action.target.up:
            raise Refusal(f"{action.target.name} is already down.")
        self._give(text)

    def _give(self, text: str) -> None:
        self._held = "waiting" in submit.submit(self._room, self._room.seats.designer, text)
        self._house.changed()
