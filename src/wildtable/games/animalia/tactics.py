"""How to play Animalia well, for the lab's tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import reach
from wildtable.core.actions import Deed
from wildtable.core.attacks import unarmed
from wildtable.core.creature import AFRAID, DYING, HELPLESS, Attack, Creature, Sheet
from wildtable.core.hints import LEAST_DAMAGE, Hints, average, first_legal, legal
from wildtable.core.placement import push_route, square_of
from wildtable.core.play import options
from wildtable.core.state import Offer
from wildtable.games.animalia import bleeding, schema
from wildtable.games.animalia.attacks import MakeAttack
from wildtable.games.animalia.conditions import ASLEEP, PARALYSIS_ENDING, SLOWED, Wake
from wildtable.games.animalia.dropped_things import DROPPED_THINGS
from wildtable.games.animalia.inventory import Thing
from wildtable.games.animalia.inventory_commands import Pickup
from wildtable.games.animalia.reactions import Opportunity, Retaliate
from wildtable.games.animalia.sheet import as_weapon_attack, sheet_of
from wildtable.games.animalia.teamwork import DEFENDING, Defend, Help, Reposition
from wildtable.games.animalia.usables import AT_A_SQUARE, Usable, UseAction, usables_of
from wildtable.games.animalia.use_commands import aiming_options
from wildtable.games.animalia.wielding import Wield
from wildtable.grid.squares import FEET, NOWHERE

if TYPE_CHECKING:
    from wildtable.core.game import Game

_SHEETS_KEPT: Final = 5_000
_MOST_AIMS: Final = 4  # the most ways of aiming one talent or item that are tried
_HITTING_FACES: Final = 11  # how many faces of a d20 hit a typical defense, before skill is added
_THROWN_WORTH: Final = 0.7  # a throw is worth less than its damage, since the weapon is then gone


class FightOptions:
    """What a sheet can do in a fight besides plain attacks. It is worked out once for each sheet."""

    def __init__(self, game: Game, creature: Creature) -> None:
        sheet = sheet_of(creature)
        # Uses that leave smoke or a hazard are left out, since no tactic can tell what those are worth.
        self.usables = [
            usable for usable in usables_of(game, creature) if not usable.down_time and not usable.use.leaves
        ]
        self.heals = [usable for usable in self.usables if usable.use.heal and usable.target in ("friend", "ally")]
        self.reaction_attacks = [a.alone for a in sheet.attacks if not a.diameter and not as_weapon_attack(a).thrown]
        self.skill = max([(sheet.arm, "arm"), (sheet.leg, "leg"), (sheet.head, "head")])[1]


class AnimaliaHints(Hints):
    def __init__(self) -> None:
        self._fight_options: dict[Sheet, FightOptions] = {}

    def fight_options(self, game: Game, creature: Creature) -> FightOptions:
        fight_options = self._fight_options.get(creature.sheet)
        if fight_options is None:
            if len(self._fight_options) >= _SHEETS_KEPT:
                self._fight_options.clear()
            fight_options = self._fight_options[creature.sheet] = FightOptions(game, creature)
        return fight_options

    # Attacking

    def attacks(self, game: Game, creature: Creature) -> list[Attack]:
        """Return the attacks worth making.

        A weapon that also has a melee attack is thrown only if the creature carries another.
        """
        sheet = sheet_of(creature)
        usable = [attack for attack in sheet.attacks if sheet.can_use(as_weapon_attack(attack))]
        kept = [attack for attack in usable if not as_weapon_attack(attack).thrown]
        armed = {attack.weapon for attack in kept}
        thrown = [a for a in usable if as_weapon_attack(a).thrown and (len(sheet.weapons) > 1 or a.weapon not in armed)]
        return kept + thrown or unarmed(game, creature)

    def worth(self, creature: Creature, attack: Attack) -> float:
        sheet, used = sheet_of(creature), as_weapon_attack(attack)
        damage = max(LEAST_DAMAGE, average(attack.dice) + sheet.level_bonus(used))
        hitting_faces = _HITTING_FACES + sheet.skill(used.skill)
        return damage * hitting_faces / attack.cost * (_THROWN_WORTH if used.thrown else 1.0)

    def spent(self, creature: Creature, attack: Attack) -> bool:
        return as_weapon_attack(attack).is_spent_by(creature)

    def strike(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> Deed | None:
        return MakeAttack(actor, target, attack.alone)

    def blast(self, game: Game, actor: Creature, attack: Attack, centre: int) -> Deed | None:
        return MakeAttack(actor, None, attack.alone, False, centre, game.board.name(centre))

    # Routine decisions

    def chore(self, game: Game, actor: Creature) -> Deed | None:
        can_escape = actor.is_(AFRAID | SLOWED) and (actor.is_(AFRAID) or not actor.has(PARALYSIS_ENDING))
        if can_escape and "escape" not in actor.done and (deed := first_legal(game, options(game, "escape", actor.id))):
            return deed
        return super().chore(game, actor)

    def rearm(self, game: Game, actor: Creature) -> Deed | None:
        near = [
            name
            for square, name in _dropped_weapons(game, actor)
            if reach.distance_to_square(game, actor, square) <= FEET
        ]
        deeds: list[Deed] = [
            Wield(actor, name, False) for name in sheet_of(actor).weapons if _can_use_weapon(game, actor, name)
        ]
        deeds += [Pickup(actor, Thing("weapon", name)) for name in near]
        return first_legal(game, deeds)

    def errands(self, game: Game, actor: Creature) -> list[int]:
        return [square for square, _ in _dropped_weapons(game, actor)]

    def needs_aid(self, game: Game, ally: Creature, actor: Creature, urgent: bool) -> bool:
        """Return whether to help a dying ally.

        Two helpers make its check certain. More are of use only if there are enough to make it stable.
        """
        if not ally.is_(DYING) or actor.times("help"):
            return False
        helpers = bleeding.count_helpers(ally)
        if helpers < bleeding.HELPERS_TO_PASS or urgent:
            return helpers < bleeding.HELPERS_TO_PASS
        needed = game.setup.house_rules(schema.HouseRules).helpers_to_stabilise
        return helpers + sum(other.ap > 0 and not other.times("help") for other in game.allies(ally)) >= needed

    def aid(self, game: Game, actor: Creature, ally: Creature) -> Deed | None:
        fight_options = self.fight_options(game, actor)
        for heal in fight_options.heals:
            if deed := legal(game, UseAction(game, actor, heal, ally)):
                return deed
        return legal(game, Help(actor, ally, fight_options.skill))

    def spare(self, game: Game, actor: Creature) -> Deed | None:
        """Wake an ally, or Defend with a last AP that is too little to pay for Retaliate."""
        threatened = False
        for other in game.creatures:
            if other.side != actor.side:
                threatened = threatened or (other.up and reach.distance(game, actor, other) <= FEET)
            elif other.is_(HELPLESS) and other.has(ASLEEP) and (deed := legal(game, Wake(actor, other))):
                return deed
        return legal(game, Defend(actor)) if threatened and actor.ap == 1 and not actor.has(DEFENDING) else None

    def react(self, game: Game, offer: Offer, actor: Creature) -> Deed | None:
        if offer.fleeting:
            return super().react(game, offer, actor)
        foe = game.creature(offer.target) if actor.ap and actor.up else None
        if foe is None or not foe.up:
            return None
        for choice in self.fight_options(game, actor).reaction_attacks:
            attack, deed = choice[0], None
            if offer.verb == "opportunity":
                deed = legal(game, Opportunity(game, actor, choice))
            elif attack.cost <= actor.ap and reach.distance(game, actor, foe) <= attack.reach:
                deed = legal(game, Retaliate(game, actor, choice))
            if deed is not None:
                return deed
        return None

    def held(self, game: Game, creature: Creature) -> bool:
        return bleeding.count_helpers(creature) >= bleeding.HELPERS_TO_PASS

    # The options that the expert tactic compares

    def strikes(self, game: Game, actor: Creature, attack: Attack, target: Creature) -> list[Deed]:
        plain: list[Deed] = [MakeAttack(actor, target, attack.alone)]
        return [*plain, MakeAttack(actor, target, attack.alone, True)] if target.hurt_by else plain

    def tricks(self, game: Game, actor: Creature) -> list[Deed]:
        deeds: list[Deed] = []
        for usable in self.fight_options(game, actor).usables:
            if usable.use.cost <= actor.ap and not usable.is_spent_by(actor):
                deeds += _use_options(game, actor, usable)
        if actor.ap:
            deeds += self.deeds(game, actor, ["guard", "wield", "pickup", "wake"]) + _rescue_options(game, actor)
            deeds += [] if actor.has(DEFENDING) else [Defend(actor)]
        return deeds


def _can_use_weapon(game: Game, actor: Creature, weapon: str) -> bool:
    return sheet_of(actor).can_use_weapon(game.setup.definition(schema.Weapon, weapon))


def _dropped_weapons(game: Game, actor: Creature) -> list[tuple[int, str]]:
    """Return the square and name of each weapon on the ground that the actor has the level for."""
    weapons = [(each.square(game), each.name) for each in DROPPED_THINGS.get(game) if each.kind == "weapon"]
    return [(square, name) for square, name in weapons if square != NOWHERE and _can_use_weapon(game, actor, name)]


def _use_options(game: Game, actor: Creature, usable: Usable) -> list[Deed]:
    """Return a few legal uses: on the nearest creatures, an area on a foe, or a leap to a foe's side."""
    deeds: list[Deed] = []
    if usable.target not in AT_A_SQUARE:
        deeds += [use for use in aiming_options(game, actor, usable) if not use.refusal(game)]
        return deeds[:_MOST_AIMS]
    for foe in game.foes(actor):
        if foe.up and len(deeds) < _MOST_AIMS and reach.distance(game, actor, foe) <= usable.range + 2 * FEET:
            squares = [square_of(foe)] if usable.target == "area" else reach.squares_beside(game, foe)
            if deed := first_legal(game, [UseAction(game, actor, usable, None, square) for square in squares]):
                deeds.append(deed)
    return deeds


def _rescue_options(game: Game, actor: Creature) -> list[Deed]:
    """Return the Repositions that send a badly hurt ally straight away from an adjacent foe."""
    deeds: list[Deed] = []
    for ally in game.allies(actor):
        if 3 * ally.hp <= ally.sheet.max_hp and ally.up and reach.can_reach(game, actor, ally):
            for foe in game.foes(ally):
                threatens = foe.up and reach.can_reach(game, foe, ally)
                if threatens and (route := push_route(game, foe, ally, actor.sheet.speed)):
                    deeds.append(Reposition(actor, ally, route.square, game.board.name(route.square)))
    return deeds


HINTS: Final = AnimaliaHints
