"""The editor's changes to who is in a scene, and to what the players see of it."""

from typing import Annotated

from msgspec import Meta

from wildtable.core import limits
from wildtable.core.commands import read_command
from wildtable.core.game import Game
from wildtable.core.names import quoted
from wildtable.core.roster import free_squares
from wildtable.multiplayer.secrecy.fog import set_fog
from wildtable.refusal import Refusal
from wildtable.table import Table
from wildtable.table.party import travel, travellers
from wildtable.web.maps.ground import Change


def _command(table: Table, scene: int, text: str, command: str) -> None:
    """One of the Designer's own commands, in a scene that may not be open."""

    def obey(game: Game) -> None:
        action = read_command(game, command).action
        if refusal := action.refusal(game):
            raise Refusal(refusal)
        action.apply(game)

    table.edit(text, obey, scene=scene)


class Add(Change):
    foe: str
    at: str
    count: Annotated[int, Meta(ge=1, le=limits.CREATURES)] = 1
    side: str = ""
    hidden: bool = False

    def apply(self, table: Table, scene: int) -> None:
        options = f' side "{self.side}"' * bool(self.side.strip()) + " hidden" * self.hidden
        text = f"Add {self.foe}{f' × {self.count}' * (self.count > 1)}"
        _command(table, scene, text, f'add "{self.foe}" {self.count} at {self.at}{options}')


class Move(Change):
    name: str
    to: str

    def apply(self, table: Table, scene: int) -> None:
        _command(table, scene, f"Move {self.name} to {self.to}", f"place {quoted(self.name)} {self.to}")


class Remove(Change):
    name: str

    def apply(self, table: Table, scene: int) -> None:
        _command(table, scene, f"Remove {self.name}", f"dismiss {quoted(self.name)}")


class Hide(Change):
    name: str
    hidden: bool

    def apply(self, table: Table, scene: int) -> None:
        text = f"{'Hide' if self.hidden else 'Reveal'} {self.name}"
        table.edit(text, lambda game: game.rewrite(game[self.name], {"hidden": self.hidden or None}), scene=scene)


class Faceless(Change):
    name: str

    def apply(self, table: Table, scene: int) -> None:
        text = f"Remove {self.name}'s picture"
        table.edit(text, lambda game: game.rewrite(game[self.name], {"picture": None}), scene=scene)


class Party(Change):
    """Where those of the party who have no place in a prepared scene will arrive."""

    at: str

    def apply(self, table: Table, scene: int) -> None:
        game = table.scenes.game(scene)
        names = awaited(table, game)
        if not names:
            raise Refusal("All of the party has its place in this scene.")
        squares = free_squares(game, game.board.square(self.at), len(names))
        if len(squares) < len(names):
            raise Refusal(f"There is no room for {len(names)} around {self.at}.")
        game = travel(table.scenes.game(table.scenes.current), game, table.dice())
        for name, square in zip(names, squares, strict=True):
            game[name].at = square
        table.commit(table.campaign.draft("edit", "Place the party", "designer", scene), game)


class Fog(Change):
    on: bool

    def apply(self, table: Table, scene: int) -> None:
        table.edit(f"Turn fog {'on' if self.on else 'off'}", lambda game: set_fog(game, self.on), scene=scene)


def awaited(table: Table, game: Game) -> list[str]:
    """Those of the party who would come to that scene, and aren't in it."""
    return [each.name for each in travellers(table.game, game) if not game.find(each.name)]


def give_picture(game: Game, name: str, file: str, alike: bool) -> None:
    """With `alike`, Rat 2's picture also goes to Rat and Rat 3."""
    chosen = game[name]
    for creature in game.creatures:
        if creature is chosen or (alike and kind_of(creature.name) == kind_of(chosen.name)):
            game.rewrite(creature, {"picture": file})


def kind_of(name: str) -> str:
    return name.rstrip("0123456789").rstrip() or name
