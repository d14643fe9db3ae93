"""A game in play, joined to the campaign that remembers it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any, Self

from wildtable.core import limits, load_state, log, report
from wildtable.core.actions import Action
from wildtable.core.chance import Chance, TableDice
from wildtable.core.commands import read_command
from wildtable.core.game import Game
from wildtable.core.grammar import split
from wildtable.core.play import play
from wildtable.core.setup import Setup
from wildtable.refusal import Refusal
from wildtable.store.backups import Backup, list_backups
from wildtable.store.campaign import DESIGNER, Campaign, Entry, SceneIndex, StoredScene, new_seed
from wildtable.store.scene import read_scene
from wildtable.store.transfer import export_campaign, restore_backup
from wildtable.table.help import explain
from wildtable.table.homebrew import HomebrewEditor
from wildtable.table.reply import Reply, sentences
from wildtable.table.revision import close_amends, revised
from wildtable.table.scenes import Scenes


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
        self._seed = campaign.secrets.get("seed") if seed is None else str(seed)
        self._take_up(campaign, game)

    def _take_up(self, campaign: Campaign, game: Game | None = None) -> None:
        self.campaign = campaign
        self.scene_index = campaign.scene_index(campaign.cursor)
        self._latest: Setup | None = None  # the last one read or saved, since a scene in preparation is read often
        self.game: Game = game or self._read(campaign.snapshot(self.scene_index.open, campaign.cursor))
        """The open scene. Undo and opening a scene replace it, so don't hold on to it or its creatures."""

    @classmethod
    def load(cls, scene: Path | str, *, seed: int | None = None, save: Path | str | None = None) -> Self:
        """Begin with a scene file. The campaign is kept in memory, or in the new file that `save` names."""
        game = read_scene(scene)
        name = game.setup.data["title"].strip() or Path(scene).stem.encode(errors="replace").decode()
        if save is None:
            return cls.begin(game, name, seed=seed)
        from wildtable.store.scene_pictures import with_pictures  # play starts sooner without Pillow

        illustrated = with_pictures(game, Path(scene))
        table = cls.begin(illustrated.game, name, seed=seed, save=save)
        illustrated.keep(table.campaign)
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
        """The latest entries, oldest first. For the page before, pass the first one's `number` as `before`."""
        return self.campaign.entries(before, limit)

    # Commands

    def do(self, text: str, seat: str = DESIGNER) -> Reply:
        """Answer a typed command. `seat` is only recorded: whether that seat may do it is the caller's to judge."""
        try:
            return self._answer(text, seat)
        except Refusal as refusal:
            return Reply(ok=False, error=str(refusal), log=[], state=self.state)

    def _answer(self, text: str, seat: str) -> Reply:
        text = text.encode(errors="replace").decode()  # half a character can be neither stored nor sent
        word, rest = self._own_word(text)
        if word == "odds":
            return Reply(ok=True, log=[], odds=self.odds(rest), state=self.state)
        if word == "help":
            return Reply(ok=True, log=explain(self.game, rest), state=self.state)
        if word in ("undo", "redo") and rest:
            raise Refusal(f"{word.capitalize()} goes one command at a time, so write just: {word}")
        if word == "undo":
            return Reply(ok=True, log=[f"Undone: {self.undo().text}"], state=self.state)
        if word == "redo":
            entry = self.redo()
        else:
            command = read_command(self.game, text)
            entry = self.perform(command.action, TableDice(self.dice(), command.faces), seat)
        lines = [f"Redone: {entry.text}"] * (word == "redo") + sentences(entry)
        return Reply(ok=True, log=lines, check=entry.check, state=self.state)

    def _own_word(self, text: str) -> tuple[str, str]:
        """The table's word that a line begins with, if any, and what follows it."""
        words = split(text) if len(text) <= limits.COMMAND_LENGTH else []
        if not words or words[0].key not in ("undo", "redo", "odds", "help"):
            return "", text
        first, *others = words
        if others and others[0].key in self.game.setup.creature_verbs and self.game.find(first.text):
            return "", text  # a creature that happens to be called Help
        return first.key, others[0].rest if others and others[0].key != "rolls" else ""

    def odds(self, text: str) -> dict[str, Any]:
        """The exact odds of a command, as fractions in strings."""
        if not text:
            raise Refusal("Say which command's odds you want. Write it as: odds COMMAND")
        if word := self._own_word(text)[0]:
            raise Refusal(f"There are no odds for {word}.")
        action = read_command(self.game, text).action
        if action.verb == "start":
            raise Refusal("There are no odds for start.")
        if refusal := action.refusal(self.game):
            raise Refusal(refusal)
        from wildtable.lab.odds import odds  # play starts sooner without the lab

        return odds(self.game, action).report()

    def dice(self) -> Random:
        """The next entry's dice. They follow from the seed and the entries ever made, so reopening changes nothing."""
        if self._seed is None:
            self._seed = self.campaign.secrets.setdefault("seed", new_seed())
        return Random(f"{self._seed}:{self.campaign.done}")

    def perform(self, action: Action, chance: Chance | None = None, seat: str = DESIGNER) -> Entry:
        """Play an action that was made for `game`, and save it. Whatever `chance` raises leaves the game as it was."""
        entry = self.campaign.draft("command", action.text(), seat, self.scene_index.open)
        with _or_not_at_all(self.game):
            outcome = play(self.game, action, chance or TableDice(self.dice()))
            entry.log = [line.dump() for line in outcome.log]
            entry.check = outcome.check.report() if outcome.check else None
            entry.dice = [throw.dump() for throw in outcome.throws]
            self.commit(entry, self.game)
        return entry

    def undo(self) -> Entry:
        """Take back the latest entry, and give it."""
        if self.campaign.cursor == 0:
            raise Refusal("There is nothing to undo.")
        undone = self.campaign.entry(self.campaign.cursor)
        self._move_to(undone.number - 1)
        return undone

    def redo(self) -> Entry:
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

    def note(self, text: str, lines: Sequence[log.LogLine] = (), seat: str = DESIGNER) -> Entry:
        """Write in the log, as for a free roll, and change nothing else. Without `lines`, the text is the line."""
        entry = self.campaign.draft("note", text, seat, self.scene_index.open)
        entry.log = [line.dump() for line in lines or [log.LogLine(log.NOTE, "{}", (text,))]]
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
        entry = self.campaign.draft("edit", text, seat, scene)
        entry.log = [line.dump() for line in game.log]
        self.commit(entry, game)
        return entry

    def revise(self, text: str, changes: dict[str, Any], *, scene: int | None = None, seat: str = DESIGNER) -> Entry:
        """Replace parts of a scene's setup, such as its `map`, `wall` or `house_rules`. Everyone stays in place."""
        scene = self.scene_index.open if scene is None else scene
        entry = self.campaign.draft("edit", text, seat, scene)
        self.commit(entry, revised(self.scenes.game(scene), changes))
        return entry

    # The campaign

    def export(self, path: Path | str) -> None:
        """Write the whole campaign, less its secrets and dice seed, to a new file."""
        export_campaign(self.campaign, Path(path))

    def backups(self) -> list[Backup]:
        """Newest first."""
        return list_backups(self.campaign.path) if self.campaign.path else []

    def restore(self, backup: Backup) -> None:
        """Go back to a backup, keeping the present secrets. The campaign as it was becomes a backup itself."""
        path, done, secrets = self.campaign.path, self.campaign.done, dict(self.campaign.secrets)
        if path is None or backup not in self.backups():
            raise Refusal("That is not one of this campaign's backups.")
        self.campaign.close(back_up=False)
        try:
            restore_backup(path, backup)
        finally:
            self._take_up(Campaign.open(path))
        self.campaign.succeed(done, secrets)

    def commit(self, entry: Entry, game: Game, scene_index: SceneIndex | None = None, *, changed: bool = True) -> None:
        """Save an entry with its scene, and with the shelf if that is new. Only then does the table show them."""
        if self.annotate:
            entry.extra = self.annotate(game, entry)
        self.campaign.append(entry, StoredScene(game.setup.data, game.dump()) if changed else None, scene_index)
        self.scene_index, self._latest = scene_index or self.scene_index, game.setup
        if changed and entry.scene == self.scene_index.open:
            self.game = game

    def game_at(self, scene: int, number: int) -> Game:
        """A copy of a scene as the entry of that number left it."""
        snapshot = self.campaign.snapshot(scene, number)
        game = self._read(snapshot, self.game.setup if self.game.setup.data is snapshot.setup else self._latest)
        self._latest = game.setup
        return game

    def _read(self, snapshot: StoredScene, known: Setup | None = None) -> Game:
        """Keeps a `known` setup if it is the same, with all that its boards have worked out."""
        try:
            setup = known if known and known.data is snapshot.setup else Setup(snapshot.setup)
            return load_state.load(setup, snapshot.state)
        except Refusal as refusal:
            raise Refusal(f"{self.campaign.database.name}: {refusal}") from refusal
        except (LookupError, TypeError, ValueError) as error:
            raise self.campaign.database.damage() from error


@contextmanager
def _or_not_at_all(game: Game) -> Iterator[None]:
    before = game.snapshot()
    try:
        yield
    except BaseException:
        game.restore(before)
        raise
