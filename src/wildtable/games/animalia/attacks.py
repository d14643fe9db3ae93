"""Attacks: cover, the hit roll, damage and Double Hit (A13, A14, A17 to A20, A25)."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Final, cast

from mypy_extensions import mypyc_attr

from wildtable.core import reach
from wildtable.core.actions import Deed, Verb
from wildtable.core.area import Area
from wildtable.core.attacks import AN_ATTACK, Attacking, attack_verb, nearest_foes
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, attempt, circumstances, new_check, prepare, roll
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import DYING, Attack, Creature
from wildtable.core.effects import ATTACKED, afflict, send_event
from wildtable.core.grammar import Args
from wildtable.core.log import NOTE, Phrase, square_part
from wildtable.core.modifiers import ADVANTAGE, DISADVANTAGE, FLAT, Tally
from wildtable.core.names import quoted, titled
from wildtable.core.placement import square_of
from wildtable.core.shapes import DamageType
from wildtable.core.state import Offer
from wildtable.dice import Expression
from wildtable.games.animalia import areas, lasting_areas, pushing, schema, wide_margins, wielding
from wildtable.games.animalia.action_points import DOUBLE_HIT
from wildtable.games.animalia.lasting_areas import LASTING_AREAS
from wildtable.games.animalia.sheet import SKILL_TITLES, WeaponAttack, as_weapon_attack, sheet_of
from wildtable.grid.ground import FLOOR, FULL_COVER, PARTIAL_COVER
from wildtable.grid.squares import FEET, NOWHERE, coordinates

if TYPE_CHECKING:
    from wildtable.core.game import Game

CLAUSES: Final[str] = f"[double] {CIRCUMSTANCE_CLAUSES} [cover partial|full]"
COVER_DT: Final = 16
DOUBLE_HIT_DAMAGE: Final = 3
HALVED_BY_SAVE: Final[tuple[str, ...]] = ("halved by the check",)
_NO_STEP_UP_FROM: Final = 20
_STEP_UP: Final = {2: 4, 4: 6, 6: 8, 8: 10, 10: 12, 12: 20}
_STEP_DOWN: Final = {larger: smaller for smaller, larger in _STEP_UP.items()}


def stepped_dice(target: Creature, dice: Expression, type: str) -> Expression:
    """Return the dice as the target takes them (A20).

    Resistance steps every die down. Weakness steps every die up, unless the dice can already total 20.
    """
    sheet = sheet_of(target)
    if not sheet.resists and not sheet.weak_to:
        return dice
    resists, weak = type in sheet.resists, type in sheet.weak_to
    return dice if resists == weak else _stepped(dice, weak)


@lru_cache(maxsize=256)
def _stepped(dice: Expression, up: bool) -> Expression:
    return dice if up and dice.highest() >= _NO_STEP_UP_FROM else dice.resized(_STEP_UP if up else _STEP_DOWN)


def offer_retaliate(game: Game, attacker: Creature, target: Creature) -> None:
    """Offer Retaliate to a creature that an attack has just damaged, if this is a fight and the attacker is a foe."""
    if game.fighting and target.side != attacker.side:
        game.offer(Offer("retaliate", target.id, attacker.id))


@mypyc_attr(acyclic=True)
class MakeAttack(Attacking):
    """An attack on a creature or, with an area weapon, on the `centre` square."""

    halvings: tuple[str, ...] = ()  # the log's words for each halving of its damage

    def __init__(
        self,
        actor: Creature,
        target: Creature | None,
        choices: tuple[Attack, ...],
        double: bool = False,
        centre: int = NOWHERE,
        centre_name: str = "",
    ) -> None:
        super().__init__(actor, target, choices)
        self.double = double
        self.centre = centre
        self.centre_name = centre_name
        self.granted_cover = FLOOR  # the cover that the Designer gives the target

    def obstacle(self, game: Game) -> str:
        if self.actor.is_(DYING):
            return f"{self.actor.name} is Bleeding Out and can't attack."
        return super().obstacle(game) or (self._double_hit_refusal(game) if self.double else "")

    def unfit(self, game: Game, attack: Attack) -> str:
        sheet, used = sheet_of(self.actor), as_weapon_attack(attack)
        if not sheet.can_use(used):
            needs = f"{SKILL_TITLES[used.skill]} {used.level}"
            return f"{titled(attack.name)} needs {needs}, and {self.actor.name} has {sheet.skill(used.skill)}."
        if used.is_spent_by(self.actor):
            return f"{self.actor.name} has used {titled(attack.name)}, and gets it back after a full rest."
        if not attack.diameter:
            return "" if self.target else f"{titled(attack.name)} is aimed at a creature, not a square."
        if self.double:
            return "An area attack can't be a Double Hit."
        return Area(self.aim(), attack.diameter).refusal(game)

    def unreached(self, game: Game, attack: Attack) -> str:
        if attack.diameter:
            return areas.placing_refusal(game, self.actor, Area(self.aim(), attack.diameter), attack.reach)
        return super().unreached(game, attack)

    def _double_hit_refusal(self, game: Game) -> str:
        actor, target = self.actor, self.target
        if target is None or not game.fighting:
            return "Double Hit is only for fights, and none has started."
        for ally in game.creatures:
            if ally.side == actor.side and ally is not actor and ally.id in target.hurt_by:
                return ""
        return f"Double Hit needs an ally of {actor.name}'s to have damaged {target.name} this round."

    def counts_as(self) -> tuple[str, ...]:
        return ("attack", DOUBLE_HIT) if self.double else AN_ATTACK

    def apply(self, game: Game) -> None:
        attack, square = as_weapon_attack(self.attack), self.aim()
        if attack.diameter:
            self._attack_area(game, attack, Area(square, attack.diameter))
        elif self.target is not None and self._roll_to_hit(game, attack, self.target):
            self._deal_damage(game, attack, self.target, False)
            if attack.gives:
                self._give_condition(game, attack, self.target)
            if attack.push:
                pushing.push(game, self.actor, self.target, attack.push)
        if attack.spent_mark:
            self.actor.mark(attack.spent_mark, True)
        if attack.thrown:
            wielding.throw(game, self.actor, attack.weapon, square)
        send_event(game, self.actor, ATTACKED)

    def succeeded(self, game: Game) -> bool | None:
        return None if as_weapon_attack(self.attack).diameter else super().succeeded(game)

    def cover(self, game: Game, target: Creature) -> int:
        """Return the cover that the ground or smoke gives the target. Within 5 ft there is none."""
        if self.forced:
            return FLOOR
        actor = self.actor
        if (
            LASTING_AREAS.is_set(game)
            and reach.distance(game, actor, target) > FEET
            and lasting_areas.smoke_between(game, actor, target)
        ):
            return FULL_COVER
        return reach.cover(game, actor, target)

    def _roll_to_hit(self, game: Game, attack: WeaponAttack, target: Creature) -> bool:
        """Make the check against full cover, if there is any, and then the hit roll. Return whether it hit."""
        actor, cover = self.actor, max(self.granted_cover, self.cover(game, target))
        if cover == FULL_COVER:
            game.say(NOTE, "{} looks for a shot at {}, who has full cover", actor, target)
            if not attempt(game, prepare(game, new_check(game, actor, ("head",), "check against cover")), COVER_DT):
                return False
        check = self.hit_roll(game, attack, target)
        if cover != FLOOR:
            check.add(0, "cover", DISADVANTAGE)
        if attack.ranged and reach.distance(game, actor, target) <= FEET:
            check.add(0, "being too close", DISADVANTAGE)
        if self.double:
            check.add(0, "Double Hit", ADVANTAGE)
        hit = roll(game, check, game.rules.defense(game, target, actor, attack).sum)
        if game.logging:
            self.tell(game, attack, target, check, ("a wide " if check.wide else "a ") + ("hit" if hit else "miss"))
            if check.wide and not hit and attack.ranged:
                wide_margins.offer_stray_hits(game, actor, target, attack)
        return hit

    def _attack_area(self, game: Game, attack: WeaponAttack, area: Area) -> None:
        if game.logging:
            where = Phrase("{} ft around {}", area.diameter, square_part(game.board, area.centre))
            game.say(NOTE, "{} attacks {} ({}), with no hit roll", self.actor, where, self.how(attack))
        for target in areas.creatures_caught(game, area):
            passed = areas.saves(game, target, attack.save, attack.dt, attack.gives, self.actor)
            self._deal_damage(game, attack, target, passed)
            if attack.gives and not passed:
                self._give_condition(game, attack, target)

    def damage_bonus(self, game: Game, attack: Attack, target: Creature | None) -> Tally:
        bonus = super().damage_bonus(game, attack, target)
        bonus.add(sheet_of(self.actor).level_bonus(as_weapon_attack(attack)), "level")
        if self.double:
            bonus.add(DOUBLE_HIT_DAMAGE, "Double Hit", 0, FLAT)
        return bonus

    def _deal_damage(self, game: Game, attack: WeaponAttack, target: Creature, saved: bool) -> None:
        if self.deal(game, attack, target, halvings=self.halvings + HALVED_BY_SAVE if saved else self.halvings):
            offer_retaliate(game, self.actor, target)

    def _give_condition(self, game: Game, attack: WeaponAttack, target: Creature) -> None:
        afflict(game, target, game.setup.giveable(attack.gives), self.actor.id)

    def label(self) -> str:
        return f"{super().label()} + Double Hit" if self.double else super().label()

    def aim(self) -> int:
        return self.centre if self.target is None else square_of(self.target)

    def words(self) -> list[str]:
        aimed_at = quoted(self.target.name) if self.target else self.centre_name
        words = [aimed_at, *self.with_words()]
        return [*words, "double"] if self.double else words


def body_attack(part: str, leg: bool, dice: str, type: str) -> Attack:
    """Return a plain attack that needs no level. A leg uses Leg, and any other part uses Arm."""
    attack = schema.Attack(name=part, type=cast(DamageType, type), skill="leg" if leg else "arm", level=0)
    return WeaponAttack(schema.Weapon(name=part, damage=dice, attacks=[attack]), attack)


def read_attack(args: Args, choices: tuple[Attack, ...]) -> Deed:
    """Build the attack that a command asks for. Its TARGET is a creature's name or else a square."""
    game, word = args.game, args.word("TARGET")
    if game.find(word) is None and coordinates(word):
        deed = MakeAttack(args.actor, None, choices, args.has("double"), args.square("TARGET"), word)
    else:
        deed = MakeAttack(args.actor, game[word], choices, args.has("double"))
    deed.given = circumstances(args)
    deed.granted_cover = {"partial": PARTIAL_COVER, "full": FULL_COVER}.get(args.word("cover"), FLOOR)
    return deed


def _attack_options(game: Game, actor: Creature) -> list[Deed]:
    """Return each attack in hand, aimed at each foe or square. With none, one deed remains to say so."""
    board, targets = game.board, nearest_foes(game, actor)
    deeds: list[Deed] = []
    for attack in actor.sheet.attacks:
        if attack.diameter:
            squares = reach.squares_within(game, actor, attack.reach + attack.diameter // 2)
            deeds += [MakeAttack(actor, None, (attack,), False, square, board.name(square)) for square in squares]
        else:
            deeds += [MakeAttack(actor, foe, (attack,), double) for double in (False, True) for foe in targets]
    return deeds or [MakeAttack(actor, foe, ()) for foe in targets[:1]]


VERBS: Final[list[Verb]] = [
    attack_verb(
        "Attack a creature or, with an area weapon, a square. With double, 1 AP more buys advantage and 3 damage "
        "against a target that an ally has damaged this round.",
        CLAUSES,
        _attack_options,
        permissions={"double": ANYBODY},
    )
]
