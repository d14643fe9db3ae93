"""What an action costs and what may come of it, as far as a seat may know."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wildtable.core.actions import Action, Deed
from wildtable.core.amends import Amend
from wildtable.core.attacks import Attacking
from wildtable.core.checks import Contest
from wildtable.core.commands import read_command
from wildtable.core.game import Game
from wildtable.core.log import GUARD, HEALTH, SHEET
from wildtable.core.turns import Start
from wildtable.lab.odds import odds
from wildtable.multiplayer.permissions import permitted
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.worst_case import at_its_worst
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.multiplayer.room import Room

NO_ODDS: dict[str, Any] = dict.fromkeys(["chance", "damage", "fell"]) | {
    "guess": False,
    "stands": False,
    "estimate": False,
    "targets": [],
}


def cost(game: Game, action: Action) -> dict[str, str]:
    if not isinstance(action, Deed) or not (action.paid(game) or isinstance(action, Amend)):
        return {"price": "free", "warning": ""}
    return {"price": game.rules.price(game, action), "warning": game.rules.warning(game, action)}


def diameter(action: Action) -> int:
    """Of its area, or 0."""
    if isinstance(action, Attacking):
        return action.attack.diameter if action.attack else 0
    return int(getattr(action, "diameter", 0))


def inside(game: Game, centre: int, across: int) -> list[str]:
    return [each.name for each in game.creatures if not each.dead and game.board.covers(centre, across, each.at)]


class Forecaster:
    """Players' odds are worked out on stand-ins. Whatever would only tell of the stand-in is left out."""

    def __init__(self, room: Room, seat: Seat) -> None:
        self.game = room.game_for(seat)
        self._known = None if seat.designer else room.known
        self._room = room

    def _shows(self, name: str, topic: str) -> bool:
        return self._known is None or self._known.shows(self.game[name].id, topic)

    def _unknowable(self, action: Action) -> bool:
        if isinstance(action, Start):
            return True  # a tie is rolled again, without end
        if isinstance(action, Amend):
            return self._known is not None  # it goes back to the real game
        if isinstance(action, Contest):
            return not self._shows(action.opponent.name, SHEET)
        target = action.target if isinstance(action, Attacking) and not diameter(action) else None
        return target is not None and not self._shows(target.name, GUARD)

    def _rolled_by_a_stand_in(self, action: Action) -> bool:
        """A stand-in has its foe's defense, and none of the skills that would go into a roll of its own."""
        if self._known is None:
            return False
        with at_its_worst(self.game, action) as rollers:
            return any(not self._known.shows(id, SHEET) for id in rollers & self._known.seen.keys())

    def _hit_despite(self, action: Action) -> float | None:
        """For a target's answer to an attack, such as a parry. That rests on its own dice and on a DT in its log."""
        real = self._room.table.game
        blow = real.recall.action if real.recall else None
        target = blow.target if isinstance(blow, Attacking) and not diameter(blow) else None
        if not isinstance(action, Amend) or target is None or target.id != action.actor.id:
            return None
        answer = read_command(real, action.text()).action
        success = None if answer.refusal(real) else odds(real, answer).success
        return None if success is None else round(float(success), 4)

    def odds(self, action: Action) -> dict[str, Any]:
        """Of an action whose refusal was just found empty."""
        if (stands := self._hit_despite(action)) is not None:
            return NO_ODDS | {"chance": stands, "stands": True}
        if self._unknowable(action):
            return NO_ODDS
        found = odds(self.game, action)
        targets = [
            {
                "name": name,
                "damage": round(found.expected_loss(name), 2),
                "fell": round(float(found.felled.get(name, 0)), 4) if self._shows(name, HEALTH) else None,
            }
            for name in found.hp_lost
        ]
        return {
            "chance": None if found.success is None else round(float(found.success), 4),
            "guess": found.success is not None and self._rolled_by_a_stand_in(action),
            "stands": False,
            "damage": round(sum(map(found.expected_loss, found.hp_lost)), 2) if targets else None,
            "fell": targets[0]["fell"] if len(targets) == 1 else None,
            "estimate": not all(self._shows(name, SHEET) for name in found.hp_lost),
            "targets": targets,
        }

    def odds_if_any(self, action: Action) -> dict[str, Any]:
        """A button is still a button when its odds are past the limit."""
        try:
            return self.odds(action)
        except Refusal:
            return NO_ODDS


def weigh(room: Room, seat: Seat, text: str) -> dict[str, Any]:
    """All that can be said of a command beforehand."""
    if not text.strip():
        raise Refusal("Say which command's odds you want. Write it as: odds COMMAND")
    forecaster, action = Forecaster(room, seat), permitted(room, seat, text).action
    game, area = forecaster.game, None
    if across := diameter(action):
        centre = action.aim() if isinstance(action, Deed) else getattr(action, "centre", 0)
        squares = [
            square for square in game.board.around(centre, across // 2) if game.board.covers(centre, across, square)
        ]
        area = {"squares": list(map(game.board.name, squares)), "inside": inside(game, centre, across)}
    return cost(game, action) | forecaster.odds(action) | {"area": area}


def in_words(weighed: dict[str, Any]) -> list[str]:
    doubt = ", unless the foe is good at resisting it" * weighed["guess"]
    outcome = "that the hit stands" if weighed["stands"] else f"to succeed{doubt}"
    lines = [] if weighed["chance"] is None else [f"{weighed['chance']:.0%} {outcome}."]
    for target in weighed["targets"]:
        fell = f", and falls {target['fell']:.0%} of the time" if target["fell"] else ""
        lines.append(f"{target['name']} loses {target['damage']:g} HP on average{fell}.")
    return [*lines, "That is if nobody reacts."] if lines else ["There are no odds to show for that."]
