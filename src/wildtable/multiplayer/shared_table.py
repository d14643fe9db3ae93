"""A table together with its seats, what its players know, and the state of its command queue."""

from collections.abc import Callable

from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.numbering import traded_names, with_new_names
from wildtable.core.state import State
from wildtable.multiplayer.queue_state import load_queue_state
from wildtable.multiplayer.seats import Seat, Seats
from wildtable.multiplayer.secrecy.log_history import RecentLog
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge
from wildtable.store.campaign import Campaign, Entry
from wildtable.table import Table
from wildtable.table.party_memory import Audience

LOG_LENGTH = 40

Position = tuple[Campaign, int, int]


class SharedTable:
    """Keeps the players' knowledge in step with the table, whoever changes the table and by whatever means."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.seats = Seats(table)
        self.queue_state = load_queue_state(table.campaign)
        self.on_new_scene: list[Callable[[], None]] = []
        self.on_undo_or_redo: list[Callable[[Entry, State], None]] = []
        """Each is called with the entry that was undone or redone, and the scene's state just before that."""
        self.on_restore: list[Callable[[], None]] = []
        """Each is called when the history has jumped by more than one entry, as it does when a backup is restored."""
        self._position, self._scene = self.position, table.scene_index.open
        self._known = self.knowledge_of(table.game, self._scene)
        self._recent_log = RecentLog(table.campaign, LOG_LENGTH)
        self._expected: tuple[Entry, PlayerKnowledge] | None = None
        table.audience = self._audience

    @property
    def position(self) -> Position:
        """A value that differs after every entry, undo, redo and restored backup."""
        campaign = self.table.campaign
        return campaign, campaign.cursor, campaign.entries_made

    @property
    def known(self) -> PlayerKnowledge:
        """What the players know now."""
        self.catch_up()
        return self._known

    @property
    def recent_log(self) -> RecentLog:
        self.catch_up()
        return self._recent_log

    def game_for(self, seat: Seat) -> Game:
        """Return the real game for the Designer, and for anybody else the copy that holds no secret."""
        known = self.known  # catching up follows any trade of names, before a held command is read
        return self.table.game if seat.designer else known.game

    def controls(self, seat: Seat, creature: Creature) -> bool:
        """Return whether the seat may act for the creature, which may come from either copy of the game."""
        real = self.table.game.creature(creature.id)
        return seat.designer or (real is not None and self.seats.owner(real) is seat)

    def knowledge_of(self, game: Game, scene: int) -> PlayerKnowledge:
        """Work out what the players would know of a scene."""
        return PlayerKnowledge(game, self._party(game, scene))

    def is_preparing(self, game: Game) -> bool:
        """Return whether nobody was ever invited and no fight is on."""
        return not (self.seats.spectator.key or game.fighting)

    def _audience(self, game: Game, scene: int) -> Audience:
        known = self.known
        same_map = scene == self._scene and game.setup.data["map"] is known.setup.data["map"]
        return Audience(self._party(game, scene), not self.is_preparing(game), known.explored if same_map else None)

    def expect(self, entry: Entry, known: PlayerKnowledge) -> None:
        """Keep what the players will know once the entry is saved, so that it isn't worked out twice."""
        self._expected = entry, known

    def update_party(self) -> None:
        """Work out the players' knowledge again if a creature has been given to a player, or taken from one."""
        game, scene = self.table.game, self.table.scene_index.open
        if self._party(game, scene) != self.known.party:
            self._known = self.knowledge_of(game, scene)

    def catch_up(self) -> None:
        """Bring the players' knowledge and the recent log up to date, if the table has changed."""
        if self._position == self.position:
            return
        campaign, scene = self.table.campaign, self.table.scene_index.open
        (last_campaign, cursor, done), last_scene, expected = self._position, self._scene, self._expected
        state_before = self._known.state
        if (campaign, scene) == (last_campaign, last_scene):
            self._follow_traded_names(state_before)
        as_expected = False
        if expected and self.position == (last_campaign, expected[0].number, expected[0].serial + 1):
            self._recent_log.add(expected[0])
            self._known, as_expected = expected[1], True
        else:
            self._known = self.knowledge_of(self.table.scenes.game(scene), scene)
            self._recent_log = RecentLog(campaign, LOG_LENGTH)
        self._position, self._scene, self._expected = self.position, scene, None

        if scene != last_scene:
            for listener in self.on_new_scene:
                listener()
        if as_expected:
            return
        if self.position in [(last_campaign, cursor - 1, done), (last_campaign, cursor + 1, done)]:
            entry = campaign.entry(max(cursor, campaign.cursor))
            for step_listener in self.on_undo_or_redo:
                step_listener(entry, state_before)
        else:
            for listener in self.on_restore:
                listener()

    def _follow_traded_names(self, before: State) -> None:
        """Keep each claim, held command and requested check with the creature that it was for."""
        game, seats, queue = self.table.game, self.seats, self.queue_state
        renames = traded_names(before, game)
        if not renames:
            return
        owners = {renames[was.name]: seats.owner(was) for was in before.creatures if was.name in renames}
        for name, seat in owners.items():
            if seats.owner(game[name]) is not seat:
                seats.give(seat, game[name])
        for held in queue.held:
            if held.trusted or held.seat == seats.designer.id:  # a player names only creatures that were met
                held.text, held.shown = (with_new_names(game, text, renames) for text in (held.text, held.shown))
        for ask in queue.asks:
            if ask.creature in renames:
                ask.creature = renames[ask.creature]
                ask.command, ask.shown = (with_new_names(game, text, renames) for text in (ask.command, ask.shown))

    def _party(self, game: Game, scene: int) -> set[int]:
        """Return the ids of the heroes, and of any other creatures that players have been given."""
        claimed = {claim.name for seat in self.seats.players for claim in seat.claims}
        return {
            creature.id
            for creature in game.creatures
            if creature.sheet.player or (creature.name in claimed and not self.seats.owner(creature, scene).designer)
        }
