"""A game and a module that use what the first release's manual documents beyond the example, at its paths then."""

from msgspec import Struct

from wildtable.core import bonuses
from wildtable.core.actions import Deed, Verb, simple_verb
from wildtable.core.amends import Amend, amend_by
from wildtable.core.attacks import Attacking, attack_verb, plain_attack
from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import BudgetPart, Step
from wildtable.core.catalog import Book
from wildtable.core.checks import attempt, new_check, prepare, roll
from wildtable.core.conditions import PRONE, Countdown
from wildtable.core.creature import Sheet
from wildtable.core.effects import TURN_START, Condition, afflict
from wildtable.core.errors import Refusal
from wildtable.core.experience import AWARD
from wildtable.core.hints import Hints
from wildtable.core.log import NOTE, SHEET, Secret
from wildtable.core.modifiers import DEFENSE, Modifier
from wildtable.core.rules import Module, Rules
from wildtable.core.schema import Count
from wildtable.core.shapes import PlainWeapon
from wildtable.core.state import Offer
from wildtable.dice import parse

KEEN = {"to": "hit", "amount": 2, "advantage": False, "disadvantage": False, "skills": [], "when": []}
DAGGER = {"name": "Dagger", "damage": "1d4", "type": "piercing", "range": 5}
SLING = {"name": "Sling", "damage": "1d6", "type": None, "range": 30}


class Fields(Struct, kw_only=True):
    xp: Count = 0
    grit: Count = 0


class Fading(Countdown):
    def turns(self, game, creature):
        return 2


class Counting(Condition):
    def on(self, event, game, creature, effect):
        creature.mark("turns", creature.marks.get("turns", 0) + 1)


FADING = Fading("fading", "Dying.", "On being healed.", ())
COUNTING = Counting("counting", "It counts its turns.", "Never.", hears=TURN_START)


class Thrust(Attacking):
    def apply(self, game):
        check = self.hit_roll(game, self.attack, self.target)
        hit = roll(game, check, game.rules.defense(game, self.target).sum)
        if hit and not amend_by(game, "duck", self.target):
            self.deal(game, self.attack, self.target)
            if not self.target.marks.get("ducked"):
                game.offer(Offer("duck", self.target.id, fleeting=True))


class Duck(Amend):
    verb = "duck"

    def apply(self, game):
        self.actor.mark("ducked", True)
        game.say(NOTE, "{} ducks{}", self.actor, Secret(self.actor, SHEET, " as it was taught"))


class Ring(Deed):
    verb = "ring"

    def __init__(self, actor, dt):
        super().__init__(actor)
        self.dt = dt

    def obstacle(self, game):
        return "The bell has been rung." if game.marks.get("rung") else ""

    def apply(self, game):
        if attempt(game, prepare(game, new_check(game, self.actor, ("grit",), "check")), self.dt):
            game.mark("rung", game.chance.ask(self.actor.id, "peals", parse("1d4"), cuts=(3,)))
            game.rewrite(self.actor, {"grit": 1})
            afflict(game, self.actor, COUNTING)


class Duel(Rules):
    skills = ("grit",)

    def sheet(self, fields):
        if fields.get("grit", 0) > 5:
            raise Refusal("Nobody has that much grit.")
        sheet = Sheet(fields, max_hp=6, speed=30)
        sheet.modifiers = (Modifier(DEFENSE, 10, "base"), *bonuses.modifiers([KEEN], "Keen"))
        sheet.attacks = (plain_attack(DAGGER), plain_attack(SLING))
        return sheet

    def add_skills(self, game, check):
        check.add(check.creature.sheet.fields.get("grit", 0), "Grit")

    def read_attack(self, args, choices):
        return Thrust(args.actor, args.creature("TARGET"), choices)

    def allowance(self, game, creature):
        return 3 if creature.up else 0

    def fell(self, game, creature):
        afflict(game, creature, FADING)

    def amendable(self, game, action):
        return isinstance(action, Thrust)

    def describe(self, game, creature):
        return {"actions": creature.ap, "turns": creature.marks.get("turns", 0)}


class Padding(Module):
    def modify(self, game, tally):
        tally.add(1 if tally.stat == DEFENSE else 0, "padding")

    def soak(self, game, target, amount, type, momentum):
        return max(0, amount - 1)

    def prevents(self, game, creature, kind):
        return kind.name == game.rules.lying

    def attacks(self, game, creature):
        return [game.rules.body_attack("elbow", False, "1d2", "bludgeoning")]


class DuelHints(Hints):
    def worth(self, creature, attack):
        return 9.0 if attack.name == "Sling" else 1.0


class DuelBuilder(Builder):
    fields = ("grit",)

    def steps(self, fields):
        return [Step("Grit", [self.number(fields, "grit")], purses=self.purses(fields))]

    def purses(self, fields):
        return [BudgetPart("point", fields["grit"], 1)]


BOOK = Book(
    "duel",
    "Daggers and slings.",
    "duel",
    Duel,
    verbs=[
        attack_verb("Attack."),
        simple_verb("duck", "Duck a hit.", Duck),
        Verb("NAME ring [dt N] [loudly]", "Ring the bell.", lambda args: Ring(args.actor, args.number("dt", 1))),
        AWARD,
    ],
    conditions=[PRONE, FADING, COUNTING],
    creature=Fields,
    content={"weapon": PlainWeapon},
)
PADDING = Book("padding", "Softer blows.", "duel", Padding, module=True)
