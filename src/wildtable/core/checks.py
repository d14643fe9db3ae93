"""Checks: a d20 and a tally against a DT, or against another creature's roll (A1, A3, A5)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from wildtable.core.actions import ANYTIME, Deed, Verb
from wildtable.core.circumstances import apply, gather
from wildtable.core.clause_permissions import ANYBODY
from wildtable.core.creature import Creature
from wildtable.core.errors import listing
from wildtable.core.grammar import Args, whole
from wildtable.core.log import FAILED, NOTE, PASSED, SHEET, Phrase, Secret
from wildtable.core.modifiers import ADVANTAGE, CHECK, DISADVANTAGE, FAILURE, HIT, ROLLS, Modifier, Tally
from wildtable.core.names import keyword, titled
from wildtable.core.plain_data import CheckReport
from wildtable.dice import Expression, parse
from wildtable.refusal import Refusal

if TYPE_CHECKING:
    from wildtable.core.game import Game

DEFAULT_DT: Final = 13
CIRCUMSTANCE_CLAUSES: Final[str] = "[advantage] [disadvantage] [bonus N]..."

_D20: Final = parse("1d20")
_HIGHER: Final = parse("2d20kh1")
_LOWER: Final = parse("2d20kl1")


@mypyc_attr(acyclic=True)
class Check(Tally):
    """One check. Make it with `new_check`, add to it with `prepare`, and then `roll` or `attempt` it."""

    def __init__(self, stat: int, creature: Creature, explained: bool, label: str) -> None:
        super().__init__(stat, creature, explained)
        self.label = label  # such as "check against the ground"
        self.extra = ""  # dice that follow the d20, like "+1d4"
        self.extra_source = ""  # what gives those dice, for a sheet
        self.certain = ""  # the reason why it passes without a roll, if it does
        self.chosen = stat == HIT  # whether the creature chose to try this, rather than being made to
        self.dt = 0
        self.rolled = False
        self.dice_total = 0
        self.shown = ""
        self.success = False
        self.wide = False  # whether it passed or failed by a wide margin; a game may skip this when not logging

    @property
    def total(self) -> int:
        return self.dice_total + self.sum

    def dice(self) -> Expression:
        """Return its dice, with advantage or disadvantage and any extra dice."""
        edge = self.edges & (ADVANTAGE | DISADVANTAGE)
        d20 = _HIGHER if edge == ADVANTAGE else _LOWER if edge == DISADVANTAGE else _D20
        return parse(d20.text + self.extra) if self.extra else d20

    def working(self) -> Secret:
        """Return how the total came about, as a secret for those who may see the creature's sheet."""
        if not self.rolled:
            why = self.certain or self.sources(FAILURE)
            return Secret(self.creature, SHEET, Phrase("no roll ({})", why), "no roll")
        first = str(self.dice_total) if self.dice() is _D20 else f"{self.dice_total} ‹{self.shown}›"
        return Secret(self.creature, SHEET, self.phrase(first, self.dice_total), "a roll")

    def report(self) -> CheckReport:
        return {"total": self.total if self.rolled else None, "dt": self.dt, "success": self.success, "wide": self.wide}


def new_check(game: Game, creature: Creature, skills: tuple[str, ...], label: str, stat: int = CHECK) -> Check:
    """Return a check with nothing added yet. Set what it is about, such as its `other`, and then `prepare` it."""
    check = Check(stat, creature, game.logging, label)
    check.skills = skills
    return check


def prepare(game: Game, check: Check, given: tuple[Modifier, ...] = ()) -> Check:
    """Add its skills, every modifier that applies, and those that the command has `given`."""
    game.rules.add_skills(game, check)
    gather(game, check)
    if given:
        apply(game, check, given)
    return check


def roll_open(game: Game, check: Check, cuts: tuple[int, ...] = (), dt: int | None = None) -> None:
    """Roll its dice with no verdict, unless it passes or fails without a roll."""
    if not check.certain and not check.edges & FAILURE:
        check.dice_total = game.chance.ask(check.creature.id, check.label, check.dice(), cuts, 0, dt)
        check.shown = game.chance.shown
        check.rolled = True


def roll(game: Game, check: Check, dt: int, cuts: tuple[int, ...] = ()) -> bool:
    """Roll against a DT and return whether it passed, without logging it.

    `cuts` are any other totals of the dice at which the caller's result changes.
    """
    check.dt = dt
    need = dt - check.sum
    roll_open(game, check, (need, *cuts) if cuts else (need,), dt)
    check.success = check.total >= dt if check.rolled else check.certain != ""
    game.rules.judge(game, check)
    game.check = check
    return check.success


def attempt(game: Game, check: Check, dt: int, cuts: tuple[int, ...] = ()) -> bool:
    """Roll against a DT, log the result, and return whether it passed."""
    roll(game, check, dt, cuts)
    if game.logging:
        verdict = ("a wide " if check.wide else "a ") + ("success" if check.success else "failure")
        kind = PASSED if check.success else FAILED
        game.say(kind, "{}'s {}: {} against DT {}, {}", check.creature, check.label, check.working(), dt, verdict)
    return check.success


def circumstances(args: Args) -> tuple[Modifier, ...]:
    """Return the modifiers that the Designer grants in a command's CIRCUMSTANCE_CLAUSES."""
    edge = (ADVANTAGE if args.has("advantage") else 0) | (DISADVANTAGE if args.has("disadvantage") else 0)
    bonuses = [Modifier(ROLLS, whole(amount), "Designer") for amount in args.all("bonus")]
    return (*bonuses, Modifier(ROLLS, 0, "the Designer", edge)) if edge else tuple(bonuses)


def skills_label(skills: tuple[str, ...]) -> str:
    return f"{listing([titled(skill) for skill in skills])} check"


class MakeCheck(Deed):
    """The `check` command against a DT."""

    verb = "check"
    effort = ANYTIME
    passive = True

    def __init__(self, actor: Creature, skills: tuple[str, ...], dt: int, given: tuple[Modifier, ...] = ()) -> None:
        super().__init__(actor)
        self.skills = skills
        self.dt = dt
        self.given = given

    def apply(self, game: Game) -> None:
        attempt(game, self.check(game, None), self.dt)

    def check(self, game: Game, opponent: Creature | None) -> Check:
        check = new_check(game, self.actor, self.skills, skills_label(self.skills))
        check.other, check.chosen = opponent, True
        return prepare(game, check, self.given)

    def success_words(self, game: Game) -> str:
        return "to pass"

    def label(self) -> str:
        return skills_label(self.skills)

    def words(self) -> list[str]:
        return list(self.skills)


class Contest(MakeCheck):
    """A check against another creature's roll. That roll is the DT, so a tie goes to the one who acts."""

    def __init__(
        self,
        actor: Creature,
        skills: tuple[str, ...],
        opponent: Creature,
        opposing: tuple[str, ...],
        given: tuple[Modifier, ...],
    ) -> None:
        super().__init__(actor, skills, 0, given)
        self.opponent = opponent
        self.opposing = opposing
        self.opposed: tuple[Modifier, ...] = ()  # what the command adds to the other creature's roll

    def obstacle(self, game: Game) -> str:
        if self.opponent is self.actor:
            return f"{self.actor.name} needs somebody else to check against."
        return f"{self.opponent.name} is dead." if self.opponent.dead else ""

    def apply(self, game: Game) -> None:
        setter = new_check(game, self.opponent, self.opposing, skills_label(self.opposing))
        setter.other, setter.imposed = self.actor, True
        roll_open(game, prepare(game, setter, self.opposed))
        if game.logging:
            game.say(NOTE, "{}'s {} sets the DT: {}", self.opponent, setter.label, setter.working())
        check = self.check(game, self.opponent)
        if not setter.rolled:
            check.certain = "unopposed"
        attempt(game, check, setter.total if setter.rolled else 0)


def _skills_and_topics(
    args: Args, creature: Creature, words: list[str]
) -> tuple[tuple[str, ...], tuple[Modifier, ...]]:
    """Return the skills among a check's words, and the modifiers of the modules' topics among them."""
    game, skills, added = args.game, list[str](), list[Modifier]()
    for word in dict.fromkeys([keyword(word) for word in words]):
        topics = [module.topic(game, creature, word) for module in game.modules if word in module.topics]
        added += topics
        if not topics or game.rules.skill_named(creature, word):
            skills.append(args.skill(word, creature))
    if not skills:
        raise Refusal(f"Name the skill as well, as in: check {game.rules.skills[0]} {words[0]}")
    if mismatch := game.rules.mismatch(tuple(skills)):
        raise Refusal(mismatch)
    return tuple(skills), tuple(added)


def read_check(args: Args) -> Deed:
    actor = args.actor
    skills, added = _skills_and_topics(args, actor, args.all("SKILL"))
    if not args.has("vs"):
        return MakeCheck(actor, skills, args.number("dt", DEFAULT_DT), added + circumstances(args))
    if args.has("dt"):
        raise Refusal("Give dt or vs, not both: the other creature's roll is the DT.")
    opponent = args.creature("vs")
    opposing, opposed = _skills_and_topics(args, opponent, args.all("vs")[1:])
    contest = Contest(actor, skills, opponent, opposing, added + circumstances(args))
    contest.opposed = opposed
    return contest


VERBS: Final[list[Verb]] = [
    Verb(
        f"NAME check SKILL... [dt N] [vs NAME SKILL...] {CIRCUMSTANCE_CLAUSES}",
        "Test a skill against a DT or against another creature. Free, at any time.",
        read_check,
        permissions={"vs": ANYBODY},
    )
]
