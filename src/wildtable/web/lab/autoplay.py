"""Playing the foes' turns and accepted suggestions, by submitting commands one at a time from the Designer's seat."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic

from wildtable.core.amends import Amend
from wildtable.core.attacks import Attacking
from wildtable.core.commands import read_command
from wildtable.core.creature import Creature
from wildtable.core.turns import acting
from wildtable.lab.fight_runner import MOST_DEEDS_PER_TURN
from wildtable.lab.tactics import DEFAULT, NAMES
from wildtable.multiplayer.pending_offers import Pending
from wildtable.multiplayer.room import Room
from wildtable.processes import FAULT
from wildtable.refusal import Refusal
from wildtable.web.lab.replies import AutoplayStatus
from wildtable.web.lab.suggestions import Suggestions
from wildtable.web.server import Server

PACES = {"slow": 3.0, "steady": 1.5, "brisk": 0.5}  # seconds between one change at the table and the next command
POLL_SECONDS = 0.1
STOPPED = "Stopped for this turn."

Turn = tuple[int, int, str]  # a scene, a round, and whose turn it is


class Autoplay:
    """Polls the table ten times a second while it has anything to play, and never otherwise."""

    def __init__(self, server: Server, room: Room, suggestions: Suggestions) -> None:
        self._server, self._room, self._suggestions = server, room, suggestions
        self.tactic, self.pace = DEFAULT, "steady"
        self.always = False  # whether to play every turn of the foes
        self._single_turn: Turn | None = None  # the one turn that the Designer asked for
        self._steps: list[str] = []  # what is left of an accepted suggestion
        self._steps_turn = self._turn
        self._halted: tuple[Turn, str] | None = None  # when it stopped, and why
        self._waiting = ""
        self._task: asyncio.Task[None] | None = None
        self._seen_position = room.position
        self._changed_at = 0.0  # when the table was last seen to change
        self._seen_undos = self._undos
        self._queued = False  # The last command is waiting in the queue.
        self._commands_given = self._turn, 0  # a turn, and the number of commands given in it

    # What the Designer asks for

    def play_turn(self) -> None:
        """Play the foes' present turn only."""
        if not self._is_foes_turn():
            raise Refusal("It is not the foes' turn.")
        self._single_turn = self._turn
        self.resume()

    def play_always(self, always: bool) -> None:
        """Switch playing every turn of the foes on or off."""
        self.always = always
        if always:
            self.resume()
        else:
            self._stop_because("")

    def play_steps(self, steps: list[str]) -> None:
        """Play the commands of an accepted suggestion."""
        self._steps, self._steps_turn = steps, self._turn
        self._halted = (self._turn, STOPPED) if self.always and self._halted else None
        self._start()

    def resume(self) -> None:
        self._halted = None
        self._start()

    def _start(self) -> None:
        self._seen_undos, self._queued, self._commands_given = self._undos, False, (self._turn, 0)
        self._seen_position, self._changed_at = self._room.position, 0.0
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._play())

    def stop(self) -> None:
        """Stop for this turn. The switch for playing every turn stays as it is."""
        self._stop_because(STOPPED if self.always else "")

    def status(self) -> AutoplayStatus:
        self._notice_changes()
        foes_turn = self._is_foes_turn()
        return AutoplayStatus(
            tactic=self.tactic,
            pace=self.pace,
            always=self.always,
            foes_turn=foes_turn,
            playing=bool(self._steps) or (self._is_playing_foes() and foes_turn),
            steps=self._steps,
            waiting=self._waiting,
            halted=self._halted[1] if self._halted else "",
            tactics=NAMES,
            paces=list(PACES),
        )

    # The table as it stands

    @property
    def _turn(self) -> Turn:
        table = self._room.table
        return table.scenes.current, table.game.round, table.game.turn

    @property
    def _undos(self) -> int:
        """A number that grows with every undo."""
        campaign = self._room.table.campaign
        return campaign.entries_made - campaign.cursor

    def _foes(self) -> list[Creature]:
        """Return the Designer's creatures that are against the party. With no heroes, the first side is the party."""
        game, seats = self._room.table.game, self._room.seats
        party = {creature.side for creature in game.creatures if creature.sheet.player} or set(game.sides()[:1])
        return [each for each in game.creatures if each.side not in party and seats.owner(each).designer]

    def _fight_is_undecided(self) -> bool:
        """Autoplay stops once either side is beaten, since people should decide what happens to the fallen."""
        game, foes = self._room.table.game, self._foes()
        return game.fighting and not game.winner() and any(each.up and each not in foes for each in game.creatures)

    def _is_foes_turn(self) -> bool:
        return self._fight_is_undecided() and any(map(self._room.table.game.on_turn, self._foes()))

    def _is_playing_foes(self) -> bool:
        return (self.always or self._single_turn is not None) and not self._halted and self._foes_have_a_say()

    def _foes_have_a_say(self) -> bool:
        """Return whether the fight is undecided, or a foe may still answer the blow that would decide it."""
        if self._fight_is_undecided():
            return True
        foes, offers = self._foes(), self._room.pending_offers()
        return self._room.table.game.fighting and any(each.offer.fleeting and each.creature in foes for each in offers)

    def _stop_because(self, why: str) -> None:
        self._single_turn, self._steps, self._waiting = None, [], ""
        self._halted = (self._turn, why) if why else None

    def _notice_changes(self) -> None:
        """Catch up with what people have done since the last poll, and stop or resume if that calls for it."""
        room, campaign = self._room, self._room.table.campaign
        moved, undone = room.position != self._seen_position, self._undos > self._seen_undos
        if moved:
            self._seen_position, self._changed_at, self._seen_undos = room.position, monotonic(), self._undos
        if self._queued and not room.queue.state.held:
            self._queued = False
            if not moved:
                self._stop_because("Stopped, since that command was called off.")
        if undone and campaign.cursor < campaign.end and (self.always or self._single_turn or self._steps):
            self._stop_because("Stopped by the undo.")
        played_on = moved and campaign.cursor == campaign.end
        if self._halted and played_on and (self._halted[0] != self._turn or not self._is_foes_turn()):
            self._halted = None
        if self._single_turn != self._turn or not self._foes_have_a_say():
            self._single_turn = None
        if self._steps_turn != self._turn:
            self._steps = []

    # Playing

    async def _play(self) -> None:
        while self._server.room is self._room and (self.always or self._single_turn or self._steps):
            self._notice_changes()
            try:
                await self._step()
            except Refusal as refusal:
                self._stop_because(f"Stopped. {refusal}")
            except Exception:
                logging.getLogger(__name__).exception("The foes can't play")
                self._stop_because(FAULT)
            await asyncio.sleep(POLL_SECONDS)

    async def _step(self) -> None:
        room, foes = self._room, self._foes() if self._is_playing_foes() else []
        if not (foes or self._steps):
            return
        offers = room.pending_offers()
        own = [each for each in offers if each.creature in foes]
        own = [each for each in own if each.offer.fleeting] or own
        self._waiting = self._reason_to_wait(own, [each for each in offers if each.creature not in foes])
        if self._waiting or not (own or self._steps or self._is_foes_turn()):
            return
        if own:
            await self._ask_tactic([each.creature for each in own], own, lambda text: self._react(text, own))
        elif self._steps:
            if self._pause_is_over():
                self._play_next_step()
        elif room.seats.designer.id not in room.queue.state.done:
            await self._ask_tactic(foes, [], self._act)

    def _reason_to_wait(self, own: list[Pending], others: list[Pending]) -> str:
        """Return why no command should be given now, or "".

        A player's queued command is no reason while the foes have offers, since it may be waiting for their answer.
        """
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

    def _pause_is_over(self) -> bool:
        return monotonic() - self._changed_at >= PACES[self.pace]

    async def _ask_tactic(self, creatures: list[Creature], offers: list[Pending], use: Callable[[str], None]) -> None:
        """Get the tactic's next command and pass it to `use` after the pause, unless the table changes meanwhile."""
        before = self._table_state()
        text = await self._suggestions.command(creatures, self.tactic, [each.key for each in offers])
        while self._table_state() == before and not (self._pause_is_over() or (offers and not text)):
            await asyncio.sleep(POLL_SECONDS)
        if self._table_state() == before:
            use(text)

    def _table_state(self) -> object:
        """Return a value that changes whenever a tactic's answer could become outdated."""
        if self._server.room is not self._room:
            return None
        state = self._room.queue.state
        queue = state.paused, len(state.held), len(state.passed)
        return self._room.position, queue, self._is_playing_foes(), self._foes(), self.tactic, len(self._steps)

    def _react(self, text: str, offers: list[Pending]) -> None:
        """Submit the command if it is a reaction, or else pass on the offers."""
        action = read_command(self._room.table.game, text).action if text else None
        if action and (action.reaction or isinstance(action, Amend)):
            self._submit(text)
        else:
            self._room.waive(offers)

    def _act(self, text: str) -> None:
        """Submit the command or, if there is none, finish the foes' part of the turn."""
        room, creatures = self._room, acting(self._room.table.game)
        given = self._commands_given[1] if self._commands_given[0] == self._turn else 0
        self._commands_given = self._turn, given + 1
        if text and given < MOST_DEEDS_PER_TURN * len(creatures):
            self._submit(text)
        elif all(room.seats.owner(creature).designer for creature in creatures):
            self._submit("end")
        else:
            room.say_done(room.seats.designer)

    def _play_next_step(self) -> None:
        text, self._steps = self._steps[0], self._steps[1:]
        action = read_command(self._room.table.game, text).action
        if isinstance(action, Attacking) and action.target and not action.target.up:
            raise Refusal(f"{action.target.name} is already down.")
        self._submit(text)

    def _submit(self, text: str) -> None:
        self._queued = bool(self._room.submit(self._room.seats.designer, text).waiting)
