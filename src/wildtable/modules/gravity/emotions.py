"""Emotional rolls, in which a low result is the good one (G7, G10)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import limits
from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.creature import Creature
from wildtable.core.grammar import Args, new_name
from wildtable.core.log import FAILED, NOTE, PASSED, SHEET, Secret
from wildtable.core.names import keyword
from wildtable.dice import Expression, parse
from wildtable.modules.gravity.defenses import defenses_of
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

EMOTIONS: Final = "emotions"  # The creature mark that holds each emotion's option, positive or negative.
POSITIVE: Final = "positive"
NEGATIVE: Final = "negative"
SUGGESTED_EMOTIONS: Final = ("anger", "fear", "grief", "joy", "love", "pride", "shame", "surprise")
DEFAULT_DICE: Final = 2
MOST_DICE: Final = 100


def emotions_of(creature: Creature) -> dict[str, str]:
    felt: dict[str, str] = creature.marks.get(EMOTIONS, {})
    return felt


def _emotion_name(word: str) -> str:
    return new_name(keyword(word), "An emotion's name")


def set_emotions(creature: Creature, felt: object) -> None:
    if not isinstance(felt, dict) or any(option not in (POSITIVE, NEGATIVE) for option in felt.values()):
        raise Refusal(f'emotions should be a table like {{ anger = "{POSITIVE}", fear = "{NEGATIVE}" }}.')
    creature.mark(EMOTIONS, {_emotion_name(name): option for name, option in felt.items()})


class Feel(Deed):
    """An emotional roll: at or under the DT gives the positive option, and above it the negative.

    Fortitude gives advantage and rules out the negative option, and vulnerability does the opposite. Nothing else
    modifies the roll.
    """

    verb = "feel"
    effort = ANYTIME

    def __init__(self, args: Args) -> None:
        super().__init__(args.actor)
        self.emotion = _emotion_name(args.word("EMOTION"))
        self.dt = args.number("dt")
        self.advantage = args.number("advantage", DEFAULT_DICE, DEFAULT_DICE) if args.has("advantage") else 0
        self.disadvantage = args.number("disadvantage", DEFAULT_DICE, DEFAULT_DICE) if args.has("disadvantage") else 0

    def obstacle(self, game: Game) -> str:
        if max(self.advantage, self.disadvantage) > MOST_DICE:
            return f"An emotional roll has at most {MOST_DICE} dice."
        full = len({*emotions_of(self.actor), self.emotion}) > limits.LIST_ITEMS
        return f"A creature feels at most {limits.LIST_ITEMS} emotions." if full else ""

    def _dice(self, fortified: bool, vulnerable: bool) -> Expression:
        better = max(self.advantage, DEFAULT_DICE) if fortified else self.advantage
        worse = max(self.disadvantage, DEFAULT_DICE) if vulnerable else self.disadvantage
        if bool(better) == bool(worse):
            return parse("1d20")
        return parse(f"{better}d20kl1" if better else f"{worse}d20kh1")

    def apply(self, game: Game) -> None:
        actor, emotion, own = self.actor, self.emotion, defenses_of(self.actor)
        if emotion in own.immune:
            game.say(NOTE, "{} is unmoved by {}", actor, emotion)
            return
        fortified, vulnerable = emotion in own.fortitude, emotion in own.vulnerable
        dice = self._dice(fortified, vulnerable)
        face = game.chance.ask(actor.id, "emotional roll", dice, (self.dt + 1,))
        low = face <= self.dt
        option = POSITIVE if low else NEGATIVE
        if (low and vulnerable) or (not low and fortified):
            option = ""
        felt = {name: old for name, old in emotions_of(actor).items() if name != emotion}
        actor.mark(EMOTIONS, {**felt, emotion: option} if option else felt)
        if game.logging:
            roll = Secret(actor, SHEET, f"{face} ‹{game.chance.shown}›", "a roll")
            kind, result = (PASSED if low else FAILED, f"the {option} option") if option else (NOTE, "neither option")
            game.say(kind, "{} feels {}: {}, aiming for {} or less, gives {}", actor, emotion, roll, self.dt, result)

    def success_words(self, game: Game) -> str:
        return "to feel the positive option"

    def succeeded(self, game: Game) -> bool | None:
        return (
            emotions_of(self.actor).get(self.emotion) == POSITIVE and self.emotion not in defenses_of(self.actor).immune
        )


VERBS: Final[list[Verb]] = [
    Verb(
        "NAME feel EMOTION (dt N) [advantage [N]] [disadvantage [N]]",
        "Make an emotional roll, which aims at or under the DT. Advantage keeps the lowest of 2 dice, or of N.",
        Feel,
        labels={"advantage N": "Dice of advantage", "disadvantage N": "Dice of disadvantage"},
    )
]
