"""How to play Animalia well, for the lab's tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.actions import Deed
from wildtable.core.attacks import unarmed
from wildtable.core.creature import AFRAID, DYING, HELPLESS, Attack, Creature, Sheet
from wildtable.core.hints import LEAST_DAMAGE, Hints, average, first_legal, legal
from wildtable.core.play import options
from wildtable.core.state import Offer
from wildtable.games.animalia import bleeding, ground
from wildtable.games.animalia.attacks import MakeAttack
from wildtable.games.animalia.conditions import ASLEEP, LOOSENING, PARALYZED, Wake
from wildtable.games.animalia.hands import Wield
from wildtable.games.animalia.inventory import Pickup
from wildtable.games.animalia.powers import AT_A_SQUARE, Power, Use, powers
from wildtable.games.animalia.reactions import Opportunity, Retaliate
from wildtable.games.animalia.sheet import animal, technique
from wildtable.games.animalia.teamwork import DEFENDING, Defend, Help, Reposition
from wildtable.games.animalia.using import aimed
from wildtable.grid.squares import FEET, NOWHERE

if TYPE_CHECKING:
    from wildtable.core.game import Game

_SHEETS_KEPT: Final = 5_000
_AIMS: Final = 4  # for each talent or item
_HITTING_FACES: Final = 11  # of a d20, against a typical defense, before skill
_THROWN_WORTH: Final = 0.7  # a throw's share of its worth, since it costs the weapon


class Kit:
    """What a sheet offers in a fight, besides plain attacks."""

    def __init__(self, game: Game, creature: Creature) -> None:
        sheet = animal(creature)
        # Nothing that leaves smoke or a hazard: no tactic can tell what that is worth.
        self.powers = [power for power in powers(game, creature) if not power.down_time and not power.use["leaves"]]
        self.cures = [power for power in self.powers if power.use["heal"] and power.target in ("friend", "ally")]
        self.ripostes = [a.alone for a in sheet.attacks if not a.diameter and not technique(a).thrown]
        self.skill = max([(sheet.arm, "arm"), (sheet.leg, "leg"), (sheet.head, "head")])[1]


class AnimaliaHints(Hints):
    def __init__(self) -> None:
        self._kits: dict[Sheet, Kit] = {}

    def kit(self, game: Game, creature: Creature) -> Kit:
        kit = self._kits.get(creature.sheet)
        if kit is None:
            if len(self._kits) >= _SHEETS_KEPT:
                self._kits.clear()
            kit = self._kits[creature.sheet] = Kit(game, creature)
        return kit

    # Attacking

    def attacks(self, game: Game, creature: Creature) -> list[Attack]:
        """It throws no weapon that it could fight on with, unless it has another to take up."""
        sheet = animal(creature)
        usable = [attack for attack in sheet.attacks if sheet.can_use(technique(attack))]
        kept = [attack for attack in usable if not technique(attack).thrown]
        armed = {attack.weapon for attack in kept}
        thrown = [a for a in usable if technique(a).thrown and (len(sheet.weapons) > 1 or a.weapon not in armed)]
        return kept + thrown or unarmed(game, creature)

    def worth(self, creature: Creature, attack: Attack) -> float:
        sheet, used = animal(creature), technique(attack)
        damage = max(LEAST_DAMAGE, average(attack.dice) + sheet.level_bonus(used))
        hitting_faces = _HITTING_FACES + sheet.skill(used.skill)
        return damage * hitting_faces / attack.cost * (_THROWN_WORTH if used.thrown else 1.0)

    def spent(self, creature: Creature, attack: Attack) -> bool:
        return technique(attack).spent_by(creature)

    def strike(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> Deed | None:
        return MakeAttack(actor, target, attack.alone)

    def blast(self, game: Game, actor: Creature, attack: Attack, centre: int) -> Deed | None:
        return MakeAttack(actor, None, attack.alone, False, centre, game.board.name(centre))

    # What any sensible player does

    def chore(self, game: Game, actor: Creature) -> Deed | None:
        stuck = actor.is_(AFRAID) or (actor.has(PARALYZED) and not actor.has(LOOSENING))
        if stuck and "escape" not in actor.done and (deed := first_legal(game, options(game, "escape", actor.id))):
            return deed
        return super().chore(game, actor)

    def rearm(self, game: Game, actor: Creature) -> Deed | None:
        near = [name for square, name in _dropped_weapons(game, actor) if game.board.distance(actor.at, square) <= FEET]
        deeds: list[Deed] = [Wield(actor, name, False) for name in animal(actor).weapons if _suits(game, actor, name)]
        deeds += [Pickup(actor, ("weapon", name)) for name in near]
        return first_legal(game, deeds)

    def errands(self, game: Game, actor: Creature) -> list[int]:
        return [square for square, _ in _dropped_weapons(game, actor)]

    def needs_aid(self, game: Game, ally: Creature, actor: Creature, urgent: bool) -> bool:
        """Two helpers make sure of it, and more are of use only if they are enough to make it stable."""
        if not ally.is_(DYING) or actor.times("help"):
            return False
        helpers = bleeding.helpers(ally)
        if helpers < bleeding.HELPERS_TO_BE_SURE or urgent:
            return helpers < bleeding.HELPERS_TO_BE_SURE
        needed: int = game.setup.house["helpers_to_stabilise"]
        return helpers + sum(other.ap > 0 and not other.times("help") for other in game.allies(ally)) >= needed

    def aid(self, game: Game, actor: Creature, ally: Creature) -> Deed | None:
        kit = self.kit(game, actor)
        for cure in kit.cures:
            if deed := legal(game, Use(game, actor, cure, ally)):
                return deed
        return legal(game, Help(actor, ally, kit.skill))

    def spare(self, game: Game, actor: Creature) -> Deed | None:
        """Wake a friend, or Defend with a last AP that could pay for no Retaliate."""
        threatened = False
        for other in game.creatures:
            if other.side != actor.side:
                threatened = threatened or (other.up and game.board.distance(actor.at, other.at) <= FEET)
            elif other.is_(HELPLESS) and other.has(ASLEEP) and (deed := legal(game, Wake(actor, other))):
                return deed
        return legal(game, Defend(actor)) if threatened and actor.ap == 1 and not actor.has(DEFENDING) else None

    def react(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        if offer.fleeting:
            return super().react(game, offer, actor)
        foe = game.creature(offer.target) if actor.ap and actor.up else None
        if foe is None or not foe.up:
            return None
        for choice in self.kit(game, actor).ripostes:
            attack, deed = choice[0], None
            if offer.verb == "opportunity":
                deed = legal(game, Opportunity(game, actor, choice))
            elif attack.cost <= actor.ap and game.board.distance(actor.at, foe.at) <= attack.reach:
                deed = legal(game, Retaliate(game, actor, choice))
            if deed is not None:
                return deed
        return None

    def held(self, game: Game, creature: Creature) -> bool:
        return bleeding.helpers(creature) >= bleeding.HELPERS_TO_BE_SURE

    # What an expert weighs

    def strikes(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> list[Deed]:
        plain: list[Deed] = [MakeAttack(actor, target, attack.alone)]
        return [*plain, MakeAttack(actor, target, attack.alone, True)] if target.hurt_by else plain

    def tricks(self, game: Game, actor: Creature) -> list[Deed]:
        deeds: list[Deed] = []
        for power in self.kit(game, actor).powers:
            if power.use["cost"] <= actor.ap and power.once not in actor.marks:
                deeds += _uses(game, actor, power)
        if actor.ap:
            deeds += self.deeds(game, actor, ["guard", "wield", "pickup", "wake"]) + _rescues(game, actor)
            deeds += [] if actor.has(DEFENDING) else [Defend(actor)]
        return deeds


def _suits(game: Game, actor: Creature, weapon: str) -> bool:
    sheet = animal(actor)
    attacks = game.setup.entry("weapon", weapon)["attacks"]
    return sheet.any_weapon or any(sheet.skill(attack["skill"]) >= attack["level"] for attack in attacks)


def _dropped_weapons(game: Game, actor: Creature) -> list[tuple[int, str]]:
    """The square and name of each on the map that suits it."""
    weapons = [(ground.locate(game.board, at), name) for at, kind, name in ground.lying_about(game) if kind == "weapon"]
    return [(square, name) for square, name in weapons if square != NOWHERE and _suits(game, actor, name)]


def _uses(game: Game, actor: Creature, power: Power) -> list[Deed]:
    """Aimed at the nearest few that it reaches: an area on a foe, and a leap to the side of one."""
    deeds: list[Deed] = []
    if power.target not in AT_A_SQUARE:
        deeds += [use for use in aimed(game, actor, power) if not use.refusal(game)]
        return deeds[:_AIMS]
    for foe in game.foes(actor):
        if foe.up and len(deeds) < _AIMS and game.board.distance(actor.at, foe.at) <= power.range + 2 * FEET:
            squares = [foe.at] if power.target == "area" else game.board.steps(foe.at)
            if deed := first_legal(game, [Use(game, actor, power, None, square) for square in squares]):
                deeds.append(deed)
    return deeds


def _rescues(game: Game, actor: Creature) -> list[Deed]:
    """Reposition a badly hurt ally straight away from a foe at its side."""
    board, deeds = game.board, list[Deed]()
    for ally in game.allies(actor):
        if 3 * ally.hp <= ally.sheet.max_hp and ally.up and board.near(actor.at, ally.at):
            for foe in game.foes(ally):
                goal = ally.at
                while foe.up and board.near(foe.at, ally.at):
                    onward = goal + ally.at - foe.at
                    if onward not in board.steps(goal) or board.distance(ally.at, onward) > actor.sheet.speed:
                        break
                    goal = onward
                if goal != ally.at:
                    deeds.append(Reposition(actor, ally, board, goal))
    return deeds


HINTS: Final = AnimaliaHints
