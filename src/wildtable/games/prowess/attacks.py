"""An attack, the Evasion check that its target makes, and the parry that adds dice to that check (P6, P7)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core.actions import Action, Deed, Verb
from wildtable.core.amends import Amend, amend_by
from wildtable.core.attacks import Attacking, attack_verb, nearest_foes, plain_options
from wildtable.core.checks import CIRCUMSTANCE_CLAUSES, Check, circumstances, new_check, prepare, roll, roll_open
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import Attack, Creature
from wildtable.core.effects import ATTACKED, send_event
from wildtable.core.grammar import Args
from wildtable.core.log import BOON, FAILED, NOTE, PASSED, SHEET, Phrase, Secret
from wildtable.core.state import AmendableCommand, Offer
from wildtable.dice import parse
from wildtable.games.prowess import prowess_dice
from wildtable.games.prowess.prowess_dice import in_words, unspent

if TYPE_CHECKING:
    from wildtable.core.game import Game

CLAUSES: Final[str] = f"[prowess N] {CIRCUMSTANCE_CLAUSES}"


@mypyc_attr(acyclic=True)
class MakeAttack(Attacking):
    """An attack, whose total is the DT of the target's Evasion check."""

    def __init__(self, actor: Creature, target: Creature, choices: tuple[Attack, ...], dice: int = 0) -> None:
        super().__init__(actor, target, choices)
        self.dice = dice  # How many prowess dice it adds to the hit roll.

    def obstacle(self, game: Game) -> str:
        return super().obstacle(game) or (prowess_dice.too_few(self.actor, self.dice) if self.dice else "")

    def apply(self, game: Game) -> None:
        actor, attack, target = self.actor, self.attack, self.target
        assert attack is not None and target is not None
        check = self.hit_roll(game, attack, target)
        if self.dice:
            check.extra += f"+{self.dice}d6"
            prowess_dice.spend(actor, self.dice)
        roll_open(game, check)
        if game.logging:
            working = Secret(actor, SHEET, Phrase(": {}", check.working()))
            game.say(NOTE, "{} attacks {} ({}){}", actor, target, self.how(attack), working)
        if not self._evades(game, target, check.total):
            self.deal(game, attack, target)
        send_event(game, actor, ATTACKED)

    def _evades(self, game: Game, target: Creature, dt: int) -> bool:
        """Roll the target's Evasion check, with any parry that it has made, and return whether it passes."""
        check = new_check(game, target, ("evasion",), "Evasion check")
        check.other, check.imposed = self.actor, True
        roll(game, prepare(game, check), dt)
        parry = amend_by(game, "parry", target)
        if isinstance(parry, Parry):
            parry.add_to(game, check)
        if game.logging:
            kind, verdict = (FAILED, "a miss") if check.success else (PASSED, "a hit")
            game.say(kind, "{} tries to evade: {} against DT {}, so it is {}", target, check.working(), dt, verdict)
        return check.success

    def succeeded(self, game: Game) -> bool | None:
        return game.check is not None and not game.check.success

    def how(self, attack: Attack) -> str:
        return super().how(attack) + (f", with {in_words(self.dice)}" if self.dice else "")

    def label(self) -> str:
        return super().label() + (f" + {self.dice}d6" if self.dice else "")

    def words(self) -> list[str]:
        return super().words() + (["prowess", str(self.dice)] if self.dice else [])


def can_parry(creature: Creature) -> bool:
    return creature.up and unspent(creature) > 0


def amendable(action: Action) -> bool:
    """Return whether the action is an attack that its target could parry."""
    return isinstance(action, MakeAttack) and action.target is not None and can_parry(action.target)


def offer_parry(game: Game, recall: AmendableCommand) -> None:
    """Offer one parry to a target that has failed to evade, even if the hit has left it Dying."""
    check = game.check
    if check is not None and not check.success and not recall.amends:
        game.offer(Offer("parry", check.creature.id, fleeting=True))


class Parry(Amend):
    """Spend prowess dice to add them to the Evasion check that has just failed."""

    verb = "parry"

    def __init__(self, actor: Creature, dice: int) -> None:
        super().__init__(actor)
        self.dice = dice

    def unoffered(self, game: Game) -> str:
        name = self.actor.name
        return (
            prowess_dice.too_few(self.actor, 1) or f"{name} can parry only an attack that has just hit, and only once."
        )

    def obstacle(self, game: Game) -> str:
        return prowess_dice.too_few(self.actor, self.dice)

    def announce(self, game: Game) -> None:
        game.say(BOON, "{} parries with {}, so this happens instead", self.actor, in_words(self.dice))

    def add_to(self, game: Game, check: Check) -> None:
        """Roll the parry's dice, add them to the failed check, and decide it again."""
        shortfall = check.dt - check.total
        total = game.chance.ask(self.actor.id, "parry", parse(f"{self.dice}d6"), (shortfall,), 0, shortfall)
        check.add(total, f"parry ‹{game.chance.shown}›")
        check.success = total >= shortfall

    def apply(self, game: Game) -> None:
        prowess_dice.spend(self.actor, self.dice)

    def label(self) -> str:
        return f"Parry with {self.dice}d6"

    def words(self) -> list[str]:
        return [str(self.dice)]


def read_attack(args: Args, choices: tuple[Attack, ...]) -> Deed:
    deed = MakeAttack(args.actor, args.creature("TARGET"), choices, args.number("prowess", least=0))
    deed.given = circumstances(args)
    return deed


def _attack_options(game: Game, actor: Creature) -> list[Deed]:
    foes = nearest_foes(game, actor)
    deeds: list[Deed] = [
        MakeAttack(actor, foe, (attack,), dice)
        for attack in actor.sheet.attacks
        for dice in range(unspent(actor) + 1)
        for foe in foes
    ]
    return deeds or plain_options(game, actor)


def _parry_options(game: Game, actor: Creature) -> list[Deed]:
    return [Parry(actor, dice) for dice in range(1, max(1, unspent(actor)) + 1)]


VERBS: Final[list[Verb]] = [
    attack_verb(
        "Attack, with any of your prowess dice. The total is the DT of the target's Evasion.",
        CLAUSES,
        _attack_options,
        permissions={"prowess": ANYBODY},
    ),
    Verb(
        "NAME parry N",
        "Add prowess dice to the Evasion check that you have just failed.",
        lambda args: Parry(args.actor, args.number("N", least=1)),
        _parry_options,
        labels={"N": "Prowess dice"},
    ),
]
