"""A game in play, joined to the campaign that remembers it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Self

from wildtable.core import load_state, report
from wildtable.core.actions import Action, Deed
from wildtable.core.chance import Chance, TableDice
from wildtable.core.commands import Command
from wildtable.core.game import Game
from wildtable.core.log import NOTE, log_line
from wildtable.core.log_lines import LogLine
from wildtable.core.play import play, settle_edit
from wildtable.core.setup import Setup
from wildtable.core.turns import Start
from wildtable.refusal import Refusal
from wildtable.store import campaign_folder, transfer
from wildtable.store.backups import Backup, list_backups
from wildtable.store.campaign import DESIGNER, Campaign, Entry, SceneIndex, StoredScene, new_seed
from wildtable.store.scene import read_scene
from wildtable.store.thrown_die import ThrownDie
from wildtable.table.dispatch import dispatch, read_for_odds
from wildtable.table.homebrew import HomebrewEditor
from wildtable.table.party_memory import Audience, heroes_watching, remember
from wildtable.table.reply import Reply, sentences
from wildtable.table.revision import close_amends, revised
from wildtable.table.scenes import Scenes

_SETUPS_KEPT = 3


class StagedBackup(NamedTuple):
    """A backup that is ready to take a campaign's place, and its open scene."""

    path: Path
    game: Game


class Table:
    """One campaign in play. Make it with `load`, `begin` or `open`, and use it from one thread at a time.

    `do` answers a refusal with a reply; everything else raises `Refusal`. Either way, a refusal changes nothing.
    """

    def __init__(self, campaign: Campaign, game: Game | None = None, seed: int | None = None) -> None:
        self.scenes = Scenes(self)
        self.homebrew = HomebrewEditor(self)
        self.annotate: Callable[[Game, Entry], Any] | None = None
        """Sees each new entry, and its scene as the entry leaves it, before it is saved. Its result is kept as the
        entry's `extra`; if it raises, the change is taken back."""
        self.audience: Callable[[Game, int], Audience] = heroes_watching
        """Says who is watching the open scene, which it is given with its id as a new entry leaves it."""
        self._seed = campaign.secrets.get("seed") if seed is None else str(seed)
        self._recent_setups: dict[int, Setup] = {}  # by scene, since one in preparation is read often
        self._use_campaign(campaign, game)

    def _use_campaign(self, campaign: Campaign, game: Game | None = None) -> None:
        self.campaign = campaign
        self.scene_index = campaign.scene_index(campaign.cursor)
        self.game: Game = game or self.game_at(self.scene_index.open, campaign.cursor)
        """The open scene. Undo and opening a scene replace it, so don't hold on to it or its creatures."""
        self._keep_setup(self.scene_index.open, self.game.setup)

    @classmethod
    def load(cls, scene: Path | str, *, seed: int | None = None, save: Path | str | None = None) -> Self:
        """Begin with a scene file. The campaign is kept in memory, or in the new file that `save` names."""
        game = read_scene(scene)
        name = game.setup.data["title"].strip() or Path(scene).stem.encode(errors="replace").decode()
        if save is None:
            return cls.begin(game, name, seed=seed)
        from wildtable.store.scene_pictures import with_pictures  # play starts sooner without Pillow

        scene_with_pictures = with_pictures(game, Path(scene))
        table = cls.begin(scene_with_pictures.game, name, seed=seed, save=save)
        scene_with_pictures.store_pictures(table.campaign)
        return table

    @classmethod
    def begin(cls, game: Game, name: str, *, seed: int | None = None, save: Path | str | None = None) -> Self:
        """Begin with a scene that is already built."""
        path = None if save is None else Path(save)
        return cls(Campaign.create(path, name, StoredScene(game.setup.data, game.dump()), seed), game)

    @classmethod
    def open(cls, path: Path | str, *, seed: int | None = None) -> Self:
        """Resume a campaign file. A `seed` stands in for the campaign's own until it is closed."""
        campaign = Campaign.open(Path(path))
        try:
            return cls(campaign, seed=seed)
        except BaseException:
            campaign.close()
            raise

    def reload(self) -> None:
        """Go back to what the file holds, after `RolledBack`."""
        self.campaign.reload()
        self._use_campaign(self.campaign)

    def close(self) -> None:
        self.campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def state(self) -> dict[str, Any]:
        """The open scene as the Designer may know it."""
        return report.state(self.game)

    def history(self, before: int | None = None, limit: int = 50) -> list[Entry]:
        """Return the latest entries, oldest first. For the page before, pass the first one's `number`."""
        return self.campaign.entries(before, limit)

    # Commands

    def do(self, text: str, seat: str = DESIGNER) -> Reply:
        """Answer a typed command. `seat` is only recorded: whether that seat may do it is the caller's to judge."""
        try:
            text = text.encode(errors="replace").decode()  # half a character can be neither stored nor sent
            return dispatch(self.game, text, _Replier(self, seat))
        except Refusal as refusal:
            return Reply(ok=False, error=str(refusal), log=[], state=self.state)

    def odds(self, text: str) -> dict[str, Any]:
        """Return the exact odds of a command, as fractions in strings."""
        return _exact_odds(self.game, read_for_odds(self.game, text).action)

    def dice(self) -> Random:
        """Return the next entry's dice. They follow from the seed and the count of entries, even after reopening."""
        if self._seed is None:
            self._seed = self.campaign.secrets.setdefault("seed", new_seed())
        return Random(f"{self._seed}:{self.campaign.entries_made}")

    def perform(self, action: Action, chance: Chance | None = None, seat: str = DESIGNER) -> Entry:
        """Play an action that was made for `game`, and save it. Whatever `chance` raises leaves the game as it was."""
        entry = self.campaign.new_entry("command", action.text(), seat, self.scene_index.open)
        entry.verb = "" if isinstance(action, Deed) else action.verb
        with _restored_on_error(self.game):
            outcome = play(self.game, action, chance or TableDice(self.dice()))
            entry.log = list(outcome.log)
            entry.check = outcome.check.report() if outcome.check else None
            entry.dice = [ThrownDie.of(throw) for throw in outcome.throws]
            self.commit(entry, self.game)
        return entry

    def undo(self) -> Entry:
        """Take back the latest entry, and return it."""
        if self.campaign.cursor == 0:
            raise Refusal("There is nothing to undo.")
        undone = self.campaign.entry(self.campaign.cursor)
        self._move_to(undone.number - 1)
        return undone

    def redo(self) -> Entry:
        """Bring back the entry that was last undone, and return it."""
        if self.campaign.cursor == self.campaign.end:
            raise Refusal("There is nothing to redo.")
        redone = self.campaign.entry(self.campaign.cursor + 1)
        self._move_to(redone.number)
        return redone

    def _move_to(self, number: int) -> None:
        scene_index = self.campaign.scene_index(number)
        game = self.game_at(scene_index.open, number)
        self.campaign.move_to(number)
        self.scene_index, self.game = scene_index, game

    # Changes that aren't commands. Each is one entry, which undo takes back.

    def note(self, text: str, lines: Sequence[LogLine] = (), seat: str = DESIGNER) -> Entry:
        """Write in the log, as for a free roll, and change nothing else. Without `lines`, the text is the line."""
        entry = self.campaign.new_entry("note", text, seat, self.scene_index.open)
        entry.log = list(lines) or [log_line(NOTE, "{}", text)]
        self.commit(entry, self.game, changed=False)
        return entry

    def edit(
        self, text: str, change: Callable[[Game], object], *, scene: int | None = None, seat: str = DESIGNER
    ) -> Entry:
        """Let `change` alter the open scene or another, such as by adding creatures. `text` says what it does."""
        scene = self.scene_index.open if scene is None else scene
        game = self.scenes.game(scene)
        close_amends(game)
        game.chance, game.logging = TableDice(self.dice()), True
        change(game)
        game.logging = False
        entry = self.campaign.new_entry("edit", text, seat, scene)
        entry.log = list(game.log)
        self.commit(entry, game)
        return entry

    def revise(self, text: str, changes: dict[str, Any], *, scene: int | None = None, seat: str = DESIGNER) -> Entry:
        """Replace parts of a scene's setup, such as its `map`, `wall` or `house_rules`. Everyone stays in place."""
        scene = self.scene_index.open if scene is None else scene
        entry = self.campaign.new_entry("edit", text, seat, scene)
        self.commit(entry, revised(self.scenes.game(scene), changes))
        return entry

    # The campaign

    def export(self, path: Path | str) -> None:
        """Write the whole campaign, less its secrets and dice seed, to a new file."""
        transfer.export_campaign(self.campaign, Path(path))

    def backups(self) -> list[Backup]:
        """Return the campaign's backups, newest first."""
        return list_backups(self.campaign.path) if self.campaign.path else []

    def restore(self, backup: Backup) -> None:
        """Go back to a backup, keeping the present secrets. The campaign as it was becomes a backup itself."""
        self.tidy_after_restore(self.finish_restore(self.stage_restore(backup)))

    def stage_restore(self, backup: Backup) -> StagedBackup:
        """Do the slow part of `restore`, which changes nothing. Another thread may do this while play goes on."""
        with self.campaign.database.copying:  # or the backup might be dropped as it is read
            if backup not in self.backups():
                raise Refusal("That is not one of this campaign's backups.")
            staged = transfer.stage_backup(self._path(), backup)
        try:
            with Table.open(staged) as restored:
                return StagedBackup(staged, restored.game)
        except Refusal as refusal:
            staged.unlink()
            raise Refusal(str(refusal).replace(str(staged), str(backup.path))) from None

    def finish_restore(self, staged: StagedBackup) -> Path | None:
        """Put a staged backup in the campaign's place, which is quick. Return where the replaced file is now."""
        path, present, game = self._path(), transfer.present_of(self.campaign), None
        self.campaign.close(back_up=self.campaign.database.has_lost_its_file())
        try:
            kept = transfer.put_in_place(path, staged.path, present, damaged=self.campaign.database.damaged)
            game = staged.game
        finally:
            self._use_campaign(Campaign.open(path), game)
        return kept

    def tidy_after_restore(self, kept: Path | None) -> None:
        """Move the replaced file's pictures in with those of the other backups. Another thread may do this too."""
        with self.campaign.database.copying:
            transfer.share_pictures(self._path(), kept)

    def move_file(self, target: Path) -> None:
        """Give the campaign's file and its backups a new path, and play on."""
        path = self._path()
        if self.campaign.database.has_lost_its_file():
            raise Refusal(f"{path} was moved or replaced. Open the campaign again first.")
        self.campaign.close(back_up=False)
        try:
            campaign_folder.move_campaign(path, target)
        finally:
            self._use_campaign(Campaign.open(path if path.exists() else target), self.game)

    def _path(self) -> Path:
        if self.campaign.path is None:
            raise Refusal("This campaign is kept in memory, and has no file.")
        return self.campaign.path

    def commit(self, entry: Entry, game: Game, scene_index: SceneIndex | None = None, *, changed: bool = True) -> None:
        """Save an entry with its scene, and with the scene index if that is new. Only then does the table show them."""
        if changed and entry.kind != "command":
            winner = (self.game if entry.scene == self.scene_index.open else game).winner()
            entry.log = [*entry.log, *settle_edit(game, TableDice(self.dice()), winner)]
        if changed and entry.scene == (scene_index or self.scene_index).open:
            remember(game, entry, self.audience(game, entry.scene))
        if self.annotate:
            entry.extra = self.annotate(game, entry)
        self.campaign.append(entry, StoredScene(game.setup.data, game.dump()) if changed else None, scene_index)
        self.scene_index = scene_index or self.scene_index
        self._keep_setup(entry.scene, game.setup)
        if changed and entry.scene == self.scene_index.open:
            self.game = game

    def game_at(self, scene: int, number: int) -> Game:
        """Return a copy of a scene as the entry of that number left it. Another thread may do this too."""
        stored, known = self.campaign.stored_scene(scene, number), self._recent_setups.get(scene)
        try:
            setup = known if known and known.data is stored.setup else Setup(stored.setup, like=known)
            game = load_state.load(setup, stored.state)
        except Refusal as refusal:
            raise Refusal(f"{self.campaign.database.name}: {refusal}") from refusal
        except (LookupError, TypeError, ValueError) as error:
            raise self.campaign.database.damage() from error
        self._keep_setup(scene, setup)
        return game

    def _keep_setup(self, scene: int, setup: Setup) -> None:
        """Keep a scene's setup for its boards' caches, along with the open scene's and the last few others."""
        others = [each for each in list(self._recent_setups.items()) if each[0] != scene]
        opened = [each for each in others if each[0] == self.scene_index.open]
        self._recent_setups = dict([*opened, *others[-_SETUPS_KEPT:], (scene, setup)])


class _Replier:
    """The `CommandHandler` behind `Table.do`. It may do anything, and answers with the whole state."""

    def __init__(self, table: Table, seat: str) -> None:
        self._table = table
        self._seat = seat

    def help(self, lines: list[str]) -> Reply:
        return Reply(ok=True, log=lines, state=self._table.state)

    def odds(self, command: Command) -> Reply:
        return Reply(ok=True, log=[], odds=_exact_odds(self._table.game, command.action), state=self._table.state)

    def before_change(self) -> Reply | None:
        return None

    def undo(self) -> Reply:
        entry = self._table.undo()
        return Reply(ok=True, log=[f"Undone: {entry.text}"], state=self._table.state)

    def redo(self) -> Reply:
        entry = self._table.redo()
        lines = [f"Redone: {entry.text}", *sentences(entry)]
        return Reply(ok=True, log=lines, check=entry.check, state=self._table.state)

    def play(self, command: Command) -> Reply:
        entry = self._table.perform(command.action, TableDice(self._table.dice(), command.faces), self._seat)
        return Reply(ok=True, log=sentences(entry), check=entry.check, state=self._table.state)


def _exact_odds(game: Game, action: Action) -> dict[str, Any]:
    if isinstance(action, Start):
        raise Refusal("There are no odds for start.")
    if refusal := action.refusal(game):
        raise Refusal(refusal)
    from wildtable.lab.odds import odds  # play starts sooner without the lab

    return odds(game, action).report()


@contextmanager
def _restored_on_error(game: Game) -> Iterator[None]:
    before = game.snapshot()
    try:
        yield
    except BaseException:
        game.restore(before)
        raise
