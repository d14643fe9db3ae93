"""Choosing an attack and aiming it, as far as all games agree (A13, A17). Each game resolves its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from wildtable.core.actions import ATTACK, Deed
from wildtable.core.checks import Check, new_check, prepare
from wildtable.core.circumstances import apply, gather
from wildtable.core.creature import Attack, Creature
from wildtable.core.errors import Refusal, hint
from wildtable.core.log import FAILED, GUARD, PASSED, Secret
from wildtable.core.modifiers import DAMAGE, HIT, Modifier, Tally
from wildtable.core.names import fold, quoted, titled

if TYPE_CHECKING:
    from wildtable.core.game import Game


def unarmed(game: Game, creature: Creature) -> list[Attack]:
    """The attacks that modules give it."""
    return [attack for module in game.modules for attack in module.attacks(game, creature)]


def attacks_named(game: Game, creature: Creature, word: str) -> list[Attack]:
    """Its attacks that go by that name, by their weapon's, or by both: "slash", "Rapier", "Rapier slash"."""
    known = [*creature.sheet.attacks, *unarmed(game, creature)]
    wanted = fold(word)
    found = [attack for attack in known if fold(attack.name) == wanted] or [
        attack for attack in known if wanted in (fold(attack.weapon), fold(f"{attack.weapon} {attack.name}"))
    ]
    if not found:
        names = [attack.name for attack in known]
        raise Refusal(f"{creature.name} has no attack called “{word}” in hand.{hint(word, names)}")
    return found


@mypyc_attr(allow_interpreted_subclasses=True)
class Attacking(Deed):
    """An attack on a creature, with the first of `choices` that can be made. `attack` is set by the refusal."""

    verb = "attack"
    effort = ATTACK

    def __init__(self, actor: Creature, target: Creature | None, choices: tuple[Attack, ...]) -> None:
        super().__init__(actor)
        self.target = target
        self.choices = choices
        self.attack = choices[0] if choices else None
        self.given: tuple[Modifier, ...] = ()  # by the Designer, to the hit roll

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
            missed = unfit or ("" if self.forced else self.unreached(game, attack))
            if not missed:
                self.attack = attack
                return ""
            if not reason or not unfit:  # being out of reach says more than another attack's level
                reason = missed
        return reason

    def unfit(self, game: Game, attack: Attack) -> str:
        """Why the creature can't make this attack at all."""
        return ""

    def unreached(self, game: Game, attack: Attack) -> str:
        """Why it doesn't get to the target: range, a wall, or somebody in the line."""
        actor, target = self.actor, self.target
        if target is None:
            return f"{titled(attack.name)} is aimed at a creature, not a square."
        feet = game.board.distance(actor.at, target.at)
        if feet > attack.reach:
            return f"{target.name} is {feet} ft away, and {actor.name}'s {attack.name} reaches {attack.reach} ft."
        line = game.board.line(actor.at, target.at)
        if not line.clear:
            return f"A wall is between {actor.name} and {target.name}."
        if blocker := game.in_the_way(line.crossed):
            return f"{blocker.name} is in the line between {actor.name} and {target.name}."
        return ""

    def points(self, game: Game) -> int:
        return self.attack.cost if self.attack else 1

    def counts_as(self) -> tuple[str, ...]:
        return ("attack",)

    def hit_roll(self, game: Game, attack: Attack, target: Creature) -> Check:
        """The attacker's check, with all that it, its weapon and the Designer add."""
        check = new_check(game, self.actor, attack.skills, "hit roll", HIT)
        check.other, check.attack, check.reaction = target, attack, self.reaction
        apply(game, prepare(game, check, self.given), attack.modifiers)
        return check

    def damage_bonus(self, game: Game, attack: Attack, target: Creature) -> Tally:
        """A tally for the damage. The game adds its own terms, and then calls `finish_damage`."""
        tally = Tally(DAMAGE, self.actor, game.telling)
        tally.skills, tally.other, tally.attack, tally.reaction = attack.skills, target, attack, self.reaction
        return tally

    def finish_damage(self, game: Game, tally: Tally, attack: Attack) -> None:
        gather(game, tally)
        apply(game, tally, attack.modifiers)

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
        words = attack.name if attack.weapon in ("", attack.name) else f"{attack.weapon}, {attack.name}"
        return f"{self.verb}: {words}" if self.reaction else words

    def label(self) -> str:
        return titled(self.choices[0].name) if len(self.choices) == 1 and not self.reaction else titled(self.verb)

    def aim(self) -> int:
        return self.target.at if self.target else super().aim()

    def words(self) -> list[str]:
        return [quoted(self.target.name), *self.with_words()] if self.target else self.with_words()

    def with_words(self) -> list[str]:
        """The `with` clause, unless the command would choose the same without it."""
        held = self.actor.sheet.attacks
        if len(self.choices) != 1 or self.choices == held:
            return []
        attack = self.choices[0]
        shared = sum(other.name == attack.name for other in held) > 1
        return ["with", quoted(f"{attack.weapon} {attack.name}" if shared else attack.name)]
