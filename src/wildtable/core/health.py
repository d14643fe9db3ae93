"""Losing and gaining HP, temporary HP and death, as far as all games agree. `damage` works out how much is lost."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core.chance import DESIGNER
from wildtable.core.creature import DEAD, DOWN, HELPLESS, LYING, NUMB, Creature
from wildtable.core.effects import HEALED, HURT, RESTED, Condition, Effect, send_event
from wildtable.core.log import BOON, DOOM, HARM, HEALTH, NOTE, SHEET, Phrase, Secret
from wildtable.dice import Expression

if TYPE_CHECKING:
    from wildtable.core.game import Game

DAMAGE_TYPES: Final = ("bludgeoning", "slashing", "piercing", "poison", "hot", "cold", "sound")


@mypyc_attr(allow_interpreted_subclasses=True)
class Downed(Condition):
    """A condition of being at 0 HP. Giving one takes all HP and replaces any other, and removing one leaves 1 HP."""

    def supersedes(self, new: Effect, old: Effect) -> bool:
        return old.kind.flags & DOWN != 0

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        creature.hp = 0
        creature.gain(effect)
        if game.logging:
            game.say(DOOM, "{} is {}", creature, self.title)

    def lift(self, game: Game, creature: Creature) -> None:
        super().lift(game, creature)
        creature.hp = 1


class Dead(Downed):
    def supersedes(self, new: Effect, old: Effect) -> bool:
        return True

    def begin(self, game: Game, creature: Creature, effect: Effect) -> None:
        creature.temp_hp = creature.ap = 0
        super().begin(game, creature, effect)

    def stuck(self, game: Game, creature: Creature) -> str:
        if creature.dead and (unfit := game.no_room(creature.at)):
            return f"{unfit} Place {creature.name} somewhere else first."
        return super().stuck(game, creature)

    def lift(self, game: Game, creature: Creature) -> None:
        super().lift(game, creature)
        game.rules.arrive(game, creature)


DEATH: Final = Dead(
    "dead", "Out of the story, and in nobody's way.", "If the Designer says so.", flags=DEAD | DOWN | HELPLESS | LYING
)


def die(game: Game, creature: Creature) -> None:
    DEATH.begin(game, creature, Effect(DEATH, game.clock))


def roll_amount(game: Game, target: Creature, dice: Expression, label: str, who: int = DESIGNER) -> int:
    """Roll dice that affect `target`, such as its damage or healing, and return the total. It may be below 0."""
    return dice.lowest() if dice.constant else game.chance.ask(who, label, dice, (), target.id)


def shown(game: Game, dice: Expression, total: int) -> str:
    """Describe the roll that was just made, as the first term of a sum."""
    return str(total) if dice.constant else f"{total} ‹{game.chance.shown}›"


def hurt(
    game: Game,
    target: Creature,
    amount: int,
    type: str,
    source: Creature | None,
    working: str | Phrase = "",
    momentum: bool = False,
) -> int:
    """Take damage off temporary HP and then off HP, and return how much got through. An amount of 0 sends no event."""
    if target.is_(NUMB):
        game.say(NOTE, "{} is already down, and the damage changes nothing", target)
        return 0
    first_line = len(game.log)
    amount = dealt = max(0, amount)
    for module in game.modules:
        amount = module.soak(game, target, amount, type, momentum)
    if game.damage_taken is not None:
        game.damage_taken[target.id] = game.damage_taken.get(target.id, 0) + amount
    absorbed = min(target.temp_hp, amount)
    target.temp_hp -= absorbed
    target.hp = max(0, target.hp - amount + absorbed)
    if game.logging:
        if amount != dealt:
            working = Phrase("{}, which becomes {}", working or dealt, amount)
        how = Secret(source or target, SHEET, Phrase(": {}", working) if working else "")
        left = Secret(target, HEALTH, f"; {target.hp} HP left" + (f", {absorbed} was temporary" if absorbed else ""))
        game.say(HARM, "{} takes {} damage{}{}", target, f"{amount or 'no'} {type}".strip(), how, left)
    if amount:
        if source is not None:
            target.hurt_by += (source.id,)
        send_event(game, target, HURT)
        if target.hp == 0 and not target.is_(DOWN):
            game.rules.fell(game, target)
    game.credit_lines(first_line, target)
    return amount


def heal(game: Game, target: Creature, amount: int, working: str = "") -> None:
    """Restore HP. Any healing of 1 or more counts as gaining HP, even at the maximum."""
    if amount <= 0 or target.dead:
        game.say(NOTE, "{} regains no HP", target)
        return
    target.hp = min(target.sheet.max_hp, target.hp + amount)
    now = Secret(target, HEALTH, f" by {working or amount}, to {target.hp} HP")
    game.say(BOON, "{} is healed{}", target, now)
    send_event(game, target, HEALED)


def replace_temp(game: Game, creature: Creature, amount: int, insist: bool) -> None:
    """Grant temporary HP that doesn't stack (A22). A smaller amount than it has is declined, unless `insist` is set."""
    if amount < creature.temp_hp and not insist:
        game.say(NOTE, "{} keeps the temporary HP it has", creature)
        return
    creature.temp_hp = amount
    game.say(BOON, "{} has {} temporary HP", creature, Secret(creature, HEALTH, str(amount), "some"))


def wake_rested(game: Game, creature: Creature, healing: int) -> None:
    """End a full rest: heal the creature by up to `healing`, and send RESTED to its effects."""
    if gained := min(healing, creature.sheet.max_hp - creature.hp):
        heal(game, creature, gained)
    send_event(game, creature, RESTED)
