"""What an action costs and what may come of it, as far as a seat may know."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import asdict

from wildtable.core.actions import Action, Deed
from wildtable.core.amends import Amend
from wildtable.core.area import Area
from wildtable.core.attacks import Attacking
from wildtable.core.checks import Contest
from wildtable.core.commands import Command, read_command
from wildtable.core.creature import DOWN
from wildtable.core.game import Game
from wildtable.core.log import GUARD, HEALTH, SHEET
from wildtable.core.turns import Start
from wildtable.grid.squares import NOWHERE
from wildtable.lab.odds import Odds, odds
from wildtable.multiplayer.permissions import check_allowed
from wildtable.multiplayer.seats import Seat
from wildtable.multiplayer.secrecy.stand_ins import copy_game
from wildtable.multiplayer.shared_table import SharedTable
from wildtable.multiplayer.views.odds_types import BriefOdds, Choice, CommandOdds, CoveredArea, TargetOdds
from wildtable.multiplayer.views.odds_wording import chance_figure, harm_figures, target_figures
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

    def detach(self) -> None:
        """Go on with a copy of the game, so that any thread may ask about any action but an `Amend`."""
        self.game = copy_game(self.game, self.game.setup)

    def in_detail(self, action: Action) -> tuple[BriefOdds, list[TargetOdds]]:
        """Return the odds of an action that the rules allow: in all, and for each creature that it may harm."""
        if (chance := self._chance_that_hit_stands(action)) is not None:
            brief = BriefOdds(chance=chance, chance_of="that the hit stands", stands=True)
            brief.figures = [chance_figure(brief)]
            return brief, []
        if self._has_no_odds_to_show(action):
            return BriefOdds(), []
        found = odds(self.game, action, _let_other_threads_run)
        targets = [self._target(found, name) for name in {**found.hp_lost, **found.damage, **found.killed}]
        losers = [target for target in targets if target.name in found.hp_lost]
        brief = BriefOdds(
            damage=round(sum(map(found.expected_loss, found.hp_lost)), 2) if losers else None,
            damage_dealt=round(sum(found.damage.values()), 2) if found.damage else None,
            fell=losers[0].fell if len(losers) == 1 else None,
            kill=targets[0].kill if len(targets) == 1 else None,
            estimate=not all(self._shows(target.name, SHEET) for target in targets),
        )
        if found.success is not None:
            words = found.success_of
            brief.chance, brief.chance_of = rounded_chance(found.success), words or "that the last check passes"
            brief.guess = self._rolled_by_a_stand_in(action)
            brief.figures = [chance_figure(brief)] if words else []
        target = action.aimed_at() if isinstance(action, Deed) else None
        aimed = [each.name for each in targets] == [target and target.name]
        brief.figures += harm_figures(brief, targets, aimed)
        return brief, targets

    def _target(self, found: Odds, name: str) -> TargetOdds:
        """Return one creature's odds. Whether a blow fells or kills is secret with its HP, unless it is down."""
        knows_hp = self._shows(name, HEALTH)
        target = TargetOdds(
            name,
            damage=round(found.expected_loss(name), 2),
            damage_dealt=round(found.damage.get(name, 0.0), 2),
            fell=rounded_chance(found.felled.get(name, 0)) if knows_hp else None,
            kill=rounded_chance(found.killed.get(name, 0)) if knows_hp or self.game[name].is_(DOWN) else None,
        )
        target.figures = target_figures(target, estimate=not self._shows(name, SHEET))
        return target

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
        does = deed.does(self.game) if deed.reaction or deed.aim() == NOWHERE else ""  # a button says it for its aims
        return Choice(command=deed.text(), does=does, reason=reason, price=price, warning=warning, **asdict(brief))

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
        """Return the chance that an attack still hits, if the action is its target's answer, such as a parry.

        The real game can be asked, since that chance rests only on the target's own dice and on a DT in its log.
        """
        if not isinstance(action, Amend):
            return None
        real = self._real_game
        attack = real.recall.action if real.recall else None
        target = attack.target if isinstance(attack, Attacking) and not attack.area(real) else None
        if target is None or target.id != action.actor.id:
            return None
        answer = read_command(real, action.text()).action
        success = None if answer.refusal(real) else odds(real, answer).success
        return None if success is None else rounded_chance(success)


def rounded_chance(chance: Fraction | int) -> float:
    """Return a chance to four places, where only a certainty is 0 or 1."""
    return float(chance) if chance in (0, 1) else min(max(round(float(chance), 4), 0.0001), 0.9999)


def _let_other_threads_run() -> None:
    """Do nothing. Compiled code keeps the interpreter's lock until it calls a plain function such as this."""


def command_odds(shared: SharedTable, seat: Seat, command: Command) -> CommandOdds:
    """Return the price, odds and area of a command from the seat's own game, or refuse it as playing it would."""
    return odds_job(shared, seat, command)()


def odds_job(shared: SharedTable, seat: Seat, command: Command) -> Callable[[], CommandOdds]:
    """Refuse a command as playing it would, or return a function that works out its odds in any thread."""
    check_allowed(shared, seat, command)
    seat_odds = SeatOdds(shared, seat)
    if isinstance(command.action, Amend):  # it goes back to the table's own creatures, so it can't use a copy
        found = _command_odds(seat_odds, command.action)
        return lambda: found
    seat_odds.detach()
    action = read_command(seat_odds.game, command.action.text()).action
    return lambda: _command_odds(seat_odds, action)


def _command_odds(seat_odds: SeatOdds, action: Action) -> CommandOdds:
    price, warning = price_and_warning(seat_odds.game, action)
    area = _covered_area(seat_odds.game, action)
    brief, targets = seat_odds.in_detail(action)
    return CommandOdds(price=price, warning=warning, targets=targets, area=area, **asdict(brief))


def _covered_area(game: Game, action: Action) -> CoveredArea | None:
    """Return the action's area. The loop is here, in plain code, so that other threads can run between its squares."""
    area, board = action.area(game), game.board
    if area is None:
        return None
    near = board.within(area.centre, area.diameter // 2)
    squares = [board.name(square) for square in near if board.in_area(area.centre, area.diameter, square)]
    return CoveredArea(squares, names_in_area(game, area))
