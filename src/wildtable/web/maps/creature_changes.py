"""The editor's changes to who is in a scene, and to what the players see of it."""

from typing import Annotated

from msgspec import Meta

from wildtable.core import limits
from wildtable.core.commands import read_command
from wildtable.core.game import Game
from wildtable.core.names import quoted
from wildtable.core.numbering import kind_and_number
from wildtable.core.placement import free_squares, place
from wildtable.multiplayer.secrecy.fog import switch_fog
from wildtable.refusal import Refusal
from wildtable.store.scene import FOG_MARK
from wildtable.table import Table
from wildtable.table.party import arriving_party, bring_party
from wildtable.web.maps.change import CreatureChange


def _run_command(table: Table, scene: int, text: str, command: str) -> None:
    """Run one of the Designer's commands in a scene that may not be open. The history shows it as `text`."""

    def run(game: Game) -> None:
        action = read_command(game, command).action
        if refusal := action.refusal(game):
            raise Refusal(refusal)
        action.apply(game)

    table.edit(text, run, scene=scene)


class AddFoes(CreatureChange, tag="add"):
    foe: str
    at: str
    count: Annotated[int, Meta(ge=1, le=limits.CREATURES)] = 1
    side: str = ""
    hidden: bool = False

    def apply(self, table: Table, scene: int) -> None:
        command = f'add "{self.foe}" {self.count} at {self.at}'
        if self.side.strip():
            command += f' side "{self.side}"'
        if self.hidden:
            command += " hidden"
        text = f"Add {self.foe} × {self.count}" if self.count > 1 else f"Add {self.foe}"
        _run_command(table, scene, text, command)


class MoveCreature(CreatureChange, tag="move"):
    name: str
    to: str

    def dry_run(self, game: Game) -> None:
        place(game, game[self.name], game.board.square(self.to))

    def apply(self, table: Table, scene: int) -> None:
        _run_command(table, scene, f"Move {self.name} to {self.to}", f"place {quoted(self.name)} {self.to}")


class RemoveCreature(CreatureChange, tag="remove"):
    name: str

    def apply(self, table: Table, scene: int) -> None:
        _run_command(table, scene, f"Remove {self.name}", f"dismiss {quoted(self.name)}")


class SetHidden(CreatureChange, tag="hide"):
    name: str
    hidden: bool

    def apply(self, table: Table, scene: int) -> None:
        text = f"{'Hide' if self.hidden else 'Reveal'} {self.name}"
        table.edit(text, lambda game: game.rewrite(game[self.name], {"hidden": self.hidden or None}), scene=scene)


class RemoveTokenPicture(CreatureChange, tag="faceless"):
    name: str

    def apply(self, table: Table, scene: int) -> None:
        text = f"Remove {self.name}'s picture"
        table.edit(text, lambda game: game.rewrite(game[self.name], {"picture": None}), scene=scene)


class PlaceParty(CreatureChange, tag="party"):
    """Choose where the members of the party will arrive, if a prepared scene has no place for them yet."""

    at: str

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        names = unplaced_party(table, game)
        if not names:
            raise Refusal("All of the party has its place in this scene.")
        squares = free_squares(game, game.board.square(self.at), len(names))
        if len(squares) < len(names):
            raise Refusal(f"There is no room for {len(names)} around {self.at}.")
        game = bring_party(table.scenes.game(table.scenes.current), game, table.dice())
        for name, square in zip(names, squares, strict=True):
            place(game, game[name], square)
        table.commit(table.campaign.new_entry("edit", "Place the party", "designer", scene), game)


class SetFog(CreatureChange, tag="fog"):
    on: bool

    def dry_run(self, game: Game) -> None:
        FOG_MARK.set(game, self.on)

    def apply(self, table: Table, scene: int) -> None:
        switch_fog(table, self.on, scene)


def unplaced_party(table: Table, game: Game) -> list[str]:
    """Return the names of the party's members who would travel to that scene, and aren't in it yet."""
    return [each.name for each in arriving_party(table.game, game) if not game.find(each.name)]


def give_picture(game: Game, name: str, file: str, alike: bool) -> None:
    """Set a creature's token picture. With `alike`, Rat 2's picture also goes to Rat and Rat 3."""
    chosen = game[name]
    kind, _ = kind_and_number(chosen.name)
    for creature in game.creatures:
        if creature is chosen or (alike and kind_and_number(creature.name)[0] == kind):
            game.rewrite(creature, {"picture": file})
