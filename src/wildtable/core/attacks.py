"""Choosing an attack and aiming it, as far as all games agree (A13, A17). Each game decides how its attacks hit."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Final

from msgspec.structs import asdict
from mypy_extensions import mypyc_attr

from wildtable.core.actions import ATTACK, Deed, Verb
from wildtable.core.area import Area
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, Check, new_check, prepare
from wildtable.core.circumstances import apply, gather
from wildtable.core.clause_permissions import ANYBODY, Permission
from wildtable.core.creature import Attack, Creature
from wildtable.core.damage import deal_damage
from wildtable.core.errors import did_you_mean
from wildtable.core.grammar import Args
from wildtable.core.log import FAILED, GUARD, PASSED, Secret
from wildtable.core.modifiers import DAMAGE, HIT, Modifier, Tally
from wildtable.core.names import fold, quoted, titled
from wildtable.core.plain_data import Fields
from wildtable.core.reach import blocker, can_reach, nearest_first, out_of_reach
from wildtable.core.shapes import PlainWeapon
from wildtable.dice import parse
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

AN_ATTACK: Final[tuple[str, ...]] = ("attack",)
HIT_ROLL: Final = "hit roll"  # the label of a hit roll's dice


def unarmed(game: Game, creature: Creature) -> list[Attack]:
    """Return the attacks that modules give a creature, which need no weapon."""
    return [attack for module in game.modules for attack in module.attacks(game, creature)]


def attacks_named(game: Game, creature: Creature, word: str) -> list[Attack]:
    """Return a creature's attacks that a word names: "slash", "Rapier" or "Rapier slash". Refuse a word that names
    none.
    """
    known = [*creature.sheet.attacks, *unarmed(game, creature)]
    wanted = fold(word)
    found = [attack for attack in known if fold(attack.name) == wanted] or [
        attack for attack in known if wanted in (fold(attack.weapon), fold(f"{attack.weapon} {attack.name}"))
    ]
    if not found:
        names = [attack.name for attack in known]
        raise Refusal(f"{creature.name} has no attack called “{word}” in hand.{did_you_mean(word, names)}")
    return found


def chosen_attacks(args: Args) -> tuple[Attack, ...]:
    """Return the attacks that a command's `with` clause names or, without one, all that are in hand."""
    if args.has("with"):
        return tuple(attacks_named(args.game, args.actor, args.word("with")))
    return args.actor.sheet.attacks


def plain_attack(weapon: PlainWeapon | Fields) -> Attack:
    """Return the one attack of a plain weapon. Its hit roll uses the weapon's skill, after any `attribute` it has."""
    entry = weapon if isinstance(weapon, dict) else asdict(weapon)
    skills = tuple([entry[key] for key in ("attribute", "skill") if entry.get(key)])
    return Attack(entry["name"], entry["name"], parse(entry["damage"]), entry["type"] or "", skills, entry["range"])


def nearest_foes(game: Game, actor: Creature) -> list[Creature]:
    """Return a creature's living foes, nearest first."""
    return nearest_first(game, actor, game.foes(actor))


def aimed(game: Game, actor: Creature, target: Creature, choices: tuple[Attack, ...]) -> Deed:
    """Return the game's attack on a target, with none of its optional clauses."""
    return game.rules.read_attack(Args(game, actor, {"TARGET": [target.name]}), choices)


def plain_options(game: Game, actor: Creature) -> list[Deed]:
    """Return each attack in hand on each foe. With none in hand, return one deed whose refusal says so."""
    foes = nearest_foes(game, actor)
    deeds = [aimed(game, actor, foe, (attack,)) for attack in actor.sheet.attacks for foe in foes]
    return deeds or [aimed(game, actor, foe, ()) for foe in foes[:1]]


def attack_verb(
    about: str,
    clauses: str = CIRCUMSTANCE_CLAUSES,
    options: Callable[[Game, Creature], list[Deed]] | None = None,
    permissions: Mapping[str, Permission] | None = None,
) -> Verb:
    """Return the `attack` verb, whose deeds are built by the game's `read_attack`."""
    return Verb(
        f"NAME attack TARGET [with ATTACK] {clauses}",
        about,
        lambda args: args.game.rules.read_attack(args, chosen_attacks(args)),
        options or plain_options,
        permissions={"with": ANYBODY, **(permissions or {})},
    )


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Attacking(Deed):
    """An attack on a creature, made with the first of `choices` that can be made.

    In `apply`, `attack` is that choice. Before the deed is performed, ask `chosen` for it.
    """

    verb = "attack"
    effort = ATTACK

    def __init__(self, actor: Creature, target: Creature | None, choices: tuple[Attack, ...]) -> None:
        super().__init__(actor)
        self.target = target
        self.choices = choices
        self.attack = choices[0] if choices else None
        self.given: tuple[Modifier, ...] = ()  # what the Designer adds to the hit roll

    def chosen(self, game: Game) -> Attack | None:
        """Return the first of its choices that can be made now or, if none can, the first of all."""
        if len(self.choices) > 1:
            for attack in self.choices:
                if not self.unfit(game, attack) and (self.forced or not self.unreached(game, attack)):
                    return attack
        return self.choices[0] if self.choices else None

    def perform(self, game: Game) -> None:
        if len(self.choices) > 1:
            self.attack = self.chosen(game)
        super().perform(game)

    def obstacle(self, game: Game) -> str:
        if not self.choices:
            return f"{self.actor.name} has no weapon in hand."
        if self.target is self.actor:
            return f"{self.actor.name} needs somebody else to attack."
        if self.target is not None and self.target.dead:
            return f"{self.target.name} is already dead."
        reason = ""
        for attack in self.choices:
            unfit = self.unfit(game, attack)
            refused = unfit or ("" if self.forced else self.unreached(game, attack))
            if not refused:
                return ""
            if not reason or not unfit:  # being out of reach says more than another attack's level does
                reason = refused
        return reason

    def unfit(self, game: Game, attack: Attack) -> str:
        """Return why the creature can't make this attack at all, or "" if it can."""
        return ""

    def unreached(self, game: Game, attack: Attack) -> str:
        """Return why range, a wall or somebody in the line keeps the attack from its target, or "" if none does."""
        actor, target = self.actor, self.target
        if target is None:
            return f"{titled(attack.name)} is aimed at a creature, not a square."
        if not can_reach(game, actor, target, attack.reach):
            return out_of_reach(game, actor, target, attack.reach, f"{actor.name}'s {attack.name}")
        if in_the_way := blocker(game, actor, target):
            return f"{in_the_way.name} is in the line between {actor.name} and {target.name}."
        return ""

    def points(self, game: Game) -> int:
        attack = self.chosen(game) if len(self.choices) > 1 else self.attack
        return attack.cost if attack else 1

    def area(self, game: Game) -> Area | None:
        attack = self.chosen(game)
        return Area(self.aim(), attack.diameter) if attack is not None and attack.diameter else None

    def success_words(self, game: Game) -> str:
        return "to hit"

    def counts_as(self) -> tuple[str, ...]:
        return AN_ATTACK

    def hit_roll(self, game: Game, attack: Attack, target: Creature | None) -> Check:
        """Return the attacker's check, not yet rolled, with all that its sheet, its weapon and the Designer add."""
        check = new_check(game, self.actor, attack.skills, HIT_ROLL, HIT)
        check.other, check.attack, check.reaction = target, attack, self.reaction
        apply(game, prepare(game, check, self.given), attack.modifiers)
        return check

    def damage_bonus(self, game: Game, attack: Attack, target: Creature | None) -> Tally:
        """Begin the tally of what is added to the damage. A game overrides this to add its own terms."""
        tally = Tally(DAMAGE, self.actor, game.logging)
        tally.skills, tally.other, tally.attack, tally.reaction = attack.skills, target, attack, self.reaction
        return tally

    def finish_damage(self, game: Game, tally: Tally, attack: Attack) -> None:
        """Add the modifiers of the creature, the modules and the weapon to a damage tally."""
        gather(game, tally)
        apply(game, tally, attack.modifiers)

    def deal(
        self,
        game: Game,
        attack: Attack,
        target: Creature,
        doubled: bool = False,
        armor: int = 0,
        halvings: tuple[str, ...] = (),
    ) -> int:
        """Deal the attack's damage with its bonuses, and return how much got through. See `deal_damage`."""
        bonus = self.damage_bonus(game, attack, target)
        self.finish_damage(game, bonus, attack)
        return deal_damage(
            game,
            target,
            attack.dice,
            attack.type,
            self.actor,
            bonus=bonus,
            doubled=doubled,
            armor=armor,
            halvings=halvings,
        )

    def tell(self, game: Game, attack: Attack, target: Creature, check: Check, verdict: str) -> None:
        """Log a hit roll that was made against the target's defense."""
        against = Secret(target, GUARD, f" against {game.rules.defense_name} {check.dt}")
        kind = PASSED if check.success else FAILED
        game.say(
            kind,
            "{} attacks {} ({}): {}{}, {}",
            self.actor,
            target,
            self.how(attack),
            check.working(),
            against,
            verdict,
        )

    def how(self, attack: Attack) -> str:
        """Return the log's words for the attack, such as "Rapier, slash"."""
        words = attack.name if attack.weapon in ("", attack.name) else f"{attack.weapon}, {attack.name}"
        return f"{self.verb}: {words}" if self.reaction else words

    def label(self) -> str:
        return titled(self.choices[0].name) if len(self.choices) == 1 and not self.reaction else titled(self.verb)

    def aimed_at(self) -> Creature | None:
        return self.target

    def words(self) -> list[str]:
        return [quoted(self.target.name), *self.with_words()] if self.target else self.with_words()

    def with_words(self) -> list[str]:
        """Return the words of the `with` clause, or none if the command would choose the same attack without it."""
        held = self.actor.sheet.attacks
        if len(self.choices) != 1 or self.choices == held:
            return []
        attack = self.choices[0]
        shared = sum(other.name == attack.name for other in held) > 1
        return ["with", quoted(f"{attack.weapon} {attack.name}" if shared else attack.name)]
