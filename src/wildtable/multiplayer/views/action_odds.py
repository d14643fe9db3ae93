"""What an action costs and what may come of it, as far as a seat may know."""

from msgspec.structs import asdict

from wildtable.core.actions import Action, Deed
from wildtable.core.amends import Amend
from wildtable.core.area import Area
from wildtable.core.attacks import Attacking
from wildtable.core.checks import Contest
from wildtable.core.commands import Command, read_command
from wildtable.core.game import Game
from wildtable.core.log import GUARD, HEALTH, SHEET
from wildtable.core.turns import Start
from wildtable.lab.odds import odds
from wildtable.multiplayer.permissions import check_allowed
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.multiplayer.views.odds_types import BriefOdds, Choice, CommandOdds, CoveredArea, TargetOdds
from wildtable.multiplayer.worst_case import with_worst_dice
from wildtable.refusal import Refusal


def price_and_warning(game: Game, action: Action) -> tuple[str, str]:
    if not isinstance(action, Deed) or not (action.paid(game) or isinstance(action, Amend)):
        return "free", ""
    return game.rules.price(game, action), game.rules.warning(game, action)


def names_in_area(game: Game, area: Area) -> list[str]:
    return [creature.name for creature in area.creatures(game)]


class SeatOdds:
    """Works out odds in one seat's copy of the game.

    A player's copy has stand-ins for secret sheets, so a number that would only describe the stand-in is left out.
    """

    def __init__(self, shared: SharedTable, seat: Seat) -> None:
        self.game = shared.game_for(seat)
        self._real_game = shared.table.game
        self._known = None if seat.designer else shared.known

    def in_detail(self, action: Action) -> tuple[BriefOdds, list[TargetOdds]]:
        """Return the odds of an action that the rules allow: in all, and for each creature that it may harm."""
        if (chance := self._chance_that_hit_stands(action)) is not None:
            return BriefOdds(chance=chance, stands=True), []
        if self._has_no_odds_to_show(action):
            return BriefOdds(), []
        found = odds(self.game, action)
        targets = [
            TargetOdds(
                name,
                damage=round(found.expected_loss(name), 2),
                fell=round(float(found.felled.get(name, 0)), 4) if self._shows(name, HEALTH) else None,
            )
            for name in found.hp_lost
        ]
        brief = BriefOdds(
            chance=None if found.success is None else round(float(found.success), 4),
            guess=found.success is not None and self._rolled_by_a_stand_in(action),
            damage=round(sum(map(found.expected_loss, found.hp_lost)), 2) if targets else None,
            fell=targets[0].fell if len(targets) == 1 else None,
            estimate=not all(self._shows(name, SHEET) for name in found.hp_lost),
        )
        return brief, targets

    def brief(self, action: Action) -> BriefOdds:
        """Return an allowed action's odds. They are blank if they are past the limit, so that its button stays."""
        try:
            return self.in_detail(action)[0]
        except Refusal:
            return BriefOdds()

    def choice(self, deed: Deed, reason: str = "", *, with_odds: bool = True) -> Choice:
        """Describe a deed as a command with its price and, unless there is a `reason` against it, its odds."""
        brief = self.brief(deed) if with_odds and not reason else BriefOdds()
        price, warning = price_and_warning(self.game, deed)
        return Choice(command=deed.text(), reason=reason, price=price, warning=warning, **asdict(brief))

    def _shows(self, name: str, topic: str) -> bool:
        return self._known is None or self._known.shows(self.game[name].id, topic)

    def _has_no_odds_to_show(self, action: Action) -> bool:
        if isinstance(action, Start):
            return True  # a tie is rolled again, without end
        if isinstance(action, Amend):
            return self._known is not None  # it plays the last command again, which was made for the real game
        if isinstance(action, Contest):
            return not self._shows(action.opponent.name, SHEET)
        target = action.target if isinstance(action, Attacking) and not action.area(self.game) else None
        return target is not None and not self._shows(target.name, GUARD)

    def _rolled_by_a_stand_in(self, action: Action) -> bool:
        """Return whether a stand-in makes any of the action's rolls. It has its foe's defense, but not its skills."""
        if self._known is None:
            return False
        with with_worst_dice(self.game, action) as rollers:
            return any(not self._known.shows(id, SHEET) for id in rollers & self._known.seen.keys())

    def _chance_that_hit_stands(self, action: Action) -> float | None:
        """Return it if the action is a target's answer to an attack, such as a parry.

        The real game can be asked, since that chance rests only on the target's own dice and on a DT in its log.
        """
        real = self._real_game
        attack = real.recall.action if real.recall else None
        target = attack.target if isinstance(attack, Attacking) and not attack.area(real) else None
        if not isinstance(action, Amend) or target is None or target.id != action.actor.id:
            return None
        answer = read_command(real, action.text()).action
        success = None if answer.refusal(real) else odds(real, answer).success
        return None if success is None else round(float(success), 4)


def command_odds(shared: SharedTable, seat: Seat, command: Command) -> CommandOdds:
    """Return the price, odds and area of a command from the seat's own game, or refuse it as playing it would."""
    check_allowed(shared, seat, command)
    seat_odds, action = SeatOdds(shared, seat), command.action
    price, warning = price_and_warning(seat_odds.game, action)
    area = _covered_area(seat_odds.game, action)
    brief, targets = seat_odds.in_detail(action)
    return CommandOdds(price=price, warning=warning, targets=targets, area=area, **asdict(brief))


def _covered_area(game: Game, action: Action) -> CoveredArea | None:
    area = action.area(game)
    if area is None:
        return None
    return CoveredArea([game.board.name(square) for square in area.squares(game)], names_in_area(game, area))


def odds_sentences(found: CommandOdds) -> list[str]:
    """Word a command's odds, as the answer to a typed `odds`."""
    lines = []
    if found.chance is not None:
        doubt = ", unless the foe is good at resisting it" if found.guess else ""
        outcome = "that the hit stands" if found.stands else f"to succeed{doubt}"
        lines.append(f"{found.chance:.0%} {outcome}.")
    for target in found.targets:
        fell = f", and falls {target.fell:.0%} of the time" if target.fell else ""
        lines.append(f"{target.name} loses {target.damage:g} HP on average{fell}.")
    return [*lines, "That is if nobody reacts."] if lines else ["There are no odds to show for that."]
