"""Seeded random play of every verb, in each game with each set of modules.

The commands are written from the verbs' own usage lines, so a new verb is played without a word here.
"""

import json
import os
from itertools import product
from random import Random

import pytest

from wildtable import Table
from wildtable.core import catalog, report, shapes
from wildtable.core.chance import TableDice
from wildtable.core.commands import read_command
from wildtable.core.grammar import CREATURE_SLOTS, DICE_SLOTS, NUMBER_SLOTS
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.names import quoted
from wildtable.core.play import options, play
from wildtable.core.schema import fields_of
from wildtable.lab.odds import odds
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene

STEPS = int(os.environ.get("WILDTABLE_RANDOM_STEPS", 300))
SETUPS = list(product(["animalia", "composure", "prowess"], [[], ["gravity"], ["anatomy"], ["anatomy", "gravity"]]))
MAP = """
.....~
.,^.#~
..-...
=....^
"""
VALUES = ["0", "1", "3", "-2", "7", "true", "none", "wide", "B2", "[]", "{ hot = 2 }", "{ legs = 4 }", "nonsense"]


def scene(system, modules, rng):
    """Five of the game's own foes, crowded together, with something from each module."""
    empty = build_scene({"system": system, "modules": modules}).setup
    creatures = []
    for name, at in [("Ash", "A1"), ("Bo", "B1"), ("Old Cob", "A2"), ("Dee", "B2"), ("Eft", "C1")]:
        side = "foes" if name in ("Dee", "Eft") else "allies"
        creature = {"name": name, "side": side, "at": at, "like": rng.choice(empty.entries("foe"))["name"], "hp": 25}
        if "anatomy" in modules:
            creature["anatomy"] = {"like": "Centaur" if name in ("Bo", "Dee") else rng.choice(["Bird", "Spider"])}
        if "gravity" in modules:
            kinds = [kind.name for kind in empty.conditions.values() if kind.giveable]
            creature["vulnerable"] = {rng.choice(DAMAGE_TYPES): "50%", rng.choice(kinds): 2, "fear": 0}
            creature["fortitude"] = {rng.choice(DAMAGE_TYPES): 2, rng.choice(kinds): 1}
            creature["immune"] = [rng.choice(DAMAGE_TYPES), rng.choice(kinds), "joy"]
        creatures.append(creature)
    return {"system": system, "modules": modules, "map": MAP, "creature": creatures}


class Typist:
    """Makes up commands: mostly ones that the buttons offer, and otherwise any that fit a usage line."""

    def __init__(self, game, rng):
        self.game = game
        self.rng = rng
        self.untried = []

    def command(self):
        game, rng = self.game, self.rng
        draw = rng.random()
        if (offers := report.offers(game)) and draw < 0.6:
            return rng.choice(offers)
        if (fallen := [each for each in game.creatures if each.dead]) and draw < 0.1:
            return f"remove {quoted(rng.choice(fallen).name)} dead"
        if len(game.creatures) < 4:
            foe = rng.choice(game.setup.entries("foe"))["name"]
            return f"add {quoted(foe)} at A1 side {rng.choice(['allies', 'foes'])}"
        if draw > 0.88:
            return "end" if game.fighting else "start"
        actor = rng.choice([each for each in game.creatures if game.on_turn(each)] or game.creatures)
        if draw > 0.55:
            by_verb = [allowed for verb in game.setup.creature_verbs if (allowed := self.allowed(verb, actor))]
            if by_verb:
                return rng.choice(rng.choice(by_verb)).text()
        return "force " * (rng.random() < 0.2) + self.from_usage(actor)

    def allowed(self, verb, actor):
        deeds = options(self.game, verb, actor.id)
        return [deed for deed in self.rng.sample(deeds, min(4, len(deeds))) if not deed.refusal(self.game)]

    def from_usage(self, actor):
        """The verbs are dealt like cards, so that each is tried as often as any other."""
        if not self.untried:
            setup = self.game.setup
            self.untried = [
                verb for named in [*setup.creature_verbs.values(), *setup.designer_verbs.values()] for verb in named
            ]
            self.rng.shuffle(self.untried)
        verb = self.untried.pop()
        words = [quoted(actor.name), verb.name] if verb.for_creature else [verb.name]
        for clause in verb.usage.clauses:
            if not clause.optional or self.rng.random() < 0.25:
                words += [self.word(token.strip("[]."), actor) for token in clause.tokens]
        return " ".join(words + [f"rolls {self.rng.choice([1, 1, 4, 20])}"] * (self.rng.random() < 0.2))

    def word(self, slot, actor):
        game, setup, choose = self.game, self.game.setup, self.rng.choice
        if slot.islower():
            return choose(slot.split("|"))
        if slot in ("VALUE", "COMMAND"):
            return choose(VALUES if slot == "VALUE" else [f"damage {quoted(actor.name)} 2"])
        if slot in NUMBER_SLOTS:
            return choose(["1", "1", "2", "2", "3", "7", "12", "160", "0"])
        if slot in DICE_SLOTS:
            return choose(["0", "3", "30", "1d4", "2d6-3"])
        known = [choice for rule_set in setup.rule_sets for choice in rule_set.choices(game, actor, slot)]
        common = {
            "SQUARE": [game.board.name(square) for square in range(game.board.size)],
            "SKILL": [*setup.rules.skills, *[topic for module in setup.modules for topic in module.topics]],
            "CONDITION": [kind.name for kind in setup.conditions.values() if kind.giveable],
            "TYPE": DAMAGE_TYPES,
            "SIDE": game.sides(),
            "ATTACK": [attack.name for attack in actor.sheet.attacks],
            "FIELD": [*report.describe(game, actor), *fields_of(shapes.creature_shapes(setup.books))],
            "FOE": [foe["name"] for foe in setup.entries("foe")],
            **{name: [each.name for each in game.creatures] for name in CREATURE_SLOTS},
        }
        return quoted(choose([*known, *common.get(slot, [])] or ["thing"]))


def plain(game):
    return json.loads(json.dumps(game.dump()))


def try_odds(game, line):
    """Odds may be refused as too many ways, and must leave the state alone either way."""
    before = plain(game)
    try:
        action = read_command(game, line).action
        if action.verb not in ("start", "wait", "rest") and not action.refusal(game):
            for losses in odds(game, action).hp_lost.values():
                assert sum(losses.values()) == 1, line
    except Refusal:
        pass
    assert plain(game) == before, line


def outcome_of(game, deed):
    before = game.snapshot()
    log = [entry.text for entry in play(game, deed, TableDice(Random(0))).log]
    after = plain(game) | {"recall": None}
    game.restore(before)
    return log, after


def try_buttons(game, actor, rng):
    """What a button says is what it does, and looking at a creature changes nothing."""
    before = plain(game)
    for verb in game.setup.creature_verbs:
        deeds = options(game, verb, actor.id)
        for deed in rng.sample(deeds, min(2, len(deeds))):
            assert deed.label()
            if not deed.refusal(game):
                assert game.rules.price(game, deed)
                assert outcome_of(game, read_command(game, deed.text()).action) == outcome_of(game, deed), deed.text()
    for rule_set in game.setup.rule_sets:
        assert all(fact.label for fact in game.explaining(lambda rule_set=rule_set: rule_set.facts(game, actor)))
    for effect in actor.effects:
        effect.kind.status(game, actor, effect)
    assert plain(game) == before


def check_sanity(game):
    for creature in game.creatures:
        assert 0 <= creature.hp <= creature.sheet.max_hp and creature.temp_hp >= 0 and creature.ap >= 0
        assert creature.hp or creature.temp_hp or not creature.up
        assert game.board.enterable(creature.at)


@pytest.mark.parametrize(("system", "modules"), SETUPS, ids=lambda part: "+".join(part) if type(part) is list else part)
def test_random_play(system, modules):
    """One game is played straight through. Its twin is a table that reloads after every command, by undo and redo."""
    rng = Random(f"{system} {modules} {STEPS}")
    written = scene(system, modules, rng)
    game, accepted = build_scene(written), set()
    typist = Typist(game, rng)
    with Table.begin(build_scene(written), "Twin", seed=1) as twin:
        for step in range(STEPS):
            line, before = typist.command(), plain(game)
            if step % 4 == 0:
                try_odds(game, line)
            if step % 10 == 0:
                try_buttons(game, rng.choice([c for c in game.creatures if game.on_turn(c)] or game.creatures), rng)
            dice, reply = twin.dice(), twin.do(line)
            try:
                command = read_command(game, line)
                log = [entry.text for entry in play(game, command.action, TableDice(dice, command.faces)).log]
            except Refusal as refusal:
                assert (reply.error, plain(game), plain(twin.game)) == (str(refusal), before, before), line
                continue
            accepted.add(command.verb.name)
            assert (reply.log, reply.state) == (log, report.state(game)), line
            twin.undo()
            assert plain(twin.game) == before, line
            twin.redo()
            assert plain(twin.game) == plain(game), line
            check_sanity(game)
    verbs = {verb.name for name in [system, *modules] for verb in catalog.book(name).verbs}
    assert len(accepted & verbs) >= len(verbs) / 2, f"never accepted: {verbs - accepted}"
