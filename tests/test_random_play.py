"""Seeded random play, in each game with each set of modules. Every verb of the scene must succeed at least once.

The commands are written from the verbs' own buttons and usage lines, so a new verb is played without being named here.
If it can succeed only in a rare situation, add the commands that bring that about to `PREPARATIONS`.
"""

import os
from contextlib import contextmanager, suppress
from functools import cache
from itertools import product
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from wildtable import Table
from wildtable.core import report, shapes
from wildtable.core.actions import Action
from wildtable.core.chance import TableDice
from wildtable.core.commands import read_command
from wildtable.core.facts import facts_of
from wildtable.core.grammar import CREATURE_SLOTS, DICE_SLOTS, NUMBER_SLOTS, Args, split
from wildtable.core.health import DAMAGE_TYPES
from wildtable.core.names import quoted
from wildtable.core.numbering import NUMBERED_MARK
from wildtable.core.play import options, perform, play
from wildtable.core.schema import fields_of
from wildtable.lab.odds import odds
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene
from wildtable.table.party_memory import heroes_watching, remember

STEPS = int(os.environ.get("WILDTABLE_RANDOM_STEPS", 300))
SETUPS = list(product(["animalia", "composure", "prowess"], [[], ["gravity"], ["anatomy"], ["anatomy", "gravity"]]))
MAP = """
.....~
.,^.#~
..-...
=....^
"""
DOOR = {"kind": "door", "points": [[3, 0], [3, 1]]}  # It is beside Eft.
VALUES = ["0", "1", "3", "-2", "7", "true", "none", "wide", "B2", "[]", "{ hot = 2 }", "{ legs = 4 }", "nonsense"]

SCENES_PER_VERB = 10  # A random scene may not suit a verb, as when a creature is immune to the condition that it needs.
LINES_PER_SEARCH = 30

# By a verb's name, the commands that make a new scene ready for it. Those that a game refuses do no harm.
_SLING = ["set Ash weapons Sling", "set Ash wielding Sling"]
_DOWN_TIME = "set Ash talents Storyteller"
_HELD = "Bo hold Key with arm1"
PREPARATIONS = {
    "close": ["door 1 open"],
    "compose": ["Ash check body dt 99"],
    "defend": ["start allies"],
    "dive": ["place Ash F1"],
    "downtime": [_DOWN_TIME, "rest"],
    "end": ["start"],
    "escape": ["give Ash paralyzed"],
    "finish": ["start"],
    "guard": ["start allies", "Bo attack Dee bonus 99"],
    "halt": ["overtime Ash heal 1 for 3 turns"],
    "learn": ["award Ash 30"],
    "loot": [*_SLING, "give Ash dead"],
    "mishap": ["Ash check arm dt 99"],
    "opportunity": ["start foes", "Eft move E1"],
    "overkill": ["Ash check arm dt 1 rolls 20"],
    "parry": ["Dee attack Bo bonus 99"],
    "pickup": [*_SLING, "Ash drop Sling"],
    "raise": ["award Ash 1"],
    "release": [_HELD],
    "remove": ["Ash lie"],
    "reroll": ["give Ash filled", "Ash check arm rolls 1"],
    "rest": [_DOWN_TIME],
    "retaliate": ["start foes", "Dee attack Bo bonus 99"],
    "stabilise": ["give Ash critical"],
    "stand": ["Ash lie"],
    "stow": _SLING,
    "stray": [*_SLING, "place Ash D3", "Ash attack Eft bonus -99"],
    "surface": ["place Ash F1", "Ash dive"],
    "surge": ["start"],
    "train": ["award Ash 30"],
    "use": [_HELD, 'set Ash items "Honey Salve"'],
    "wake": ["give Ash asleep"],
    "wear": ["set Ash spare_armor Leather"],
    "wield": ["set Ash weapons Sling", "set Ash wielding []"],
}


@cache
def shipped_setup(system, *modules):
    return build_scene({"system": system, "modules": list(modules)}).setup


def random_scene(system, modules, rng):
    """Return five of the game's own foes, crowded together, with something from each module."""
    shipped = shipped_setup(system, *modules)
    creatures = []
    for name, at in [("Ash", "A1"), ("Bo", "B1"), ("Old Cob", "A2"), ("Dee", "B2"), ("Eft", "C1")]:
        side = "foes" if name in ("Dee", "Eft") else "allies"
        creature = {"name": name, "side": side, "at": at, "like": rng.choice(shipped.entries("foe"))["name"], "hp": 25}
        if "anatomy" in modules:
            creature["anatomy"] = {"like": "Centaur" if name in ("Bo", "Dee") else rng.choice(["Bird", "Spider"])}
        if "gravity" in modules:
            kinds = [kind.name for kind in shipped.conditions.values() if kind.giveable]
            creature["vulnerable"] = {rng.choice(DAMAGE_TYPES): "50%", rng.choice(kinds): 2, "fear": 0}
            creature["fortitude"] = {rng.choice(DAMAGE_TYPES): 2, rng.choice(kinds): 1}
            creature["immune"] = [rng.choice(DAMAGE_TYPES), rng.choice(kinds), "joy"]
        creatures.append(creature)
    return {"system": system, "modules": modules, "map": MAP, "wall": [DOOR], "creature": creatures}


def verbs_of(setup):
    return [verb for named in [*setup.creature_verbs.values(), *setup.designer_verbs.values()] for verb in named]


class CommandGenerator:
    """Makes up commands: mostly ones that the buttons offer, and otherwise any that fit a usage line."""

    def __init__(self, game, rng):
        self.game = game
        self.rng = rng
        self.deck = []

    def command(self):
        game, rng = self.game, self.rng
        draw = rng.random()
        if draw < 0.6 and (offers := report.offers(game)):
            return rng.choice(offers)
        if (dead := [each for each in game.creatures if each.dead]) and draw < 0.1:
            return f"remove {quoted(rng.choice(dead).name)} dead"
        if len(game.creatures) < 4:
            foe = rng.choice(game.setup.entries("foe"))["name"]
            return f"add {quoted(foe)} at A1 side {rng.choice(['allies', 'foes'])}"
        if draw > 0.88:
            return "end" if game.fighting else "start"
        actor = self.actor()
        if draw > 0.55:
            for name in self.shuffled(game.setup.creature_verbs):
                for deed in self.shuffled(options(game, name, actor.id))[:4]:
                    if not deed.refusal(game):
                        return deed.text()
        line = self.from_usage(self.next_verb(), actor)
        return f"force {line}" if rng.random() < 0.2 else line

    def lines_for(self, verb):
        """Yield commands that might be this verb's: its buttons for every creature, and then random ones."""
        for actor in self.game.creatures if verb.options else []:
            yield from (deed.text() for deed in self.shuffled(verb.options(self.game, actor))[:4])
        for _ in range(LINES_PER_SEARCH):
            yield self.from_usage(verb, self.actor())

    def shuffled(self, items):
        return self.rng.sample(list(items), len(items))

    def actor(self):
        return self.rng.choice([each for each in self.game.creatures if self.game.on_turn(each)] or self.game.creatures)

    def next_verb(self):
        """Deal the verbs like cards, so that each is tried as often as any other."""
        self.deck = self.deck or self.shuffled(verbs_of(self.game.setup))
        return self.deck.pop()

    def from_usage(self, verb, actor):
        words = [quoted(actor.name), verb.name] if verb.for_creature else [verb.name]
        for clause in verb.usage.clauses:
            if not clause.optional or self.rng.random() < 0.25:
                words += [self.word(token.strip("[]."), actor) for token in clause.tokens]
        if self.rng.random() < 0.2:
            words.append(f"rolls {self.rng.choice([1, 1, 4, 20])}")
        return " ".join(words)

    def word(self, slot, actor):
        """Return a likely word for one slot of a usage line."""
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


def stored(game):
    """Return the game's state as a campaign would store it and read it back."""
    return msgspec.json.decode(msgspec.json.encode(game.dump()))


def attributes(value):
    """Return a copy of an action's attributes. It asks `dir`, since a compiled object has no `__dict__`."""
    if isinstance(value, Action):
        found = {name: getattr(value, name, None) for name in dir(value) if not name.startswith("__")}
        return {name: attributes(each) for name, each in found.items() if not callable(each)}
    if isinstance(value, dict):
        return {key: attributes(each) for key, each in value.items()}
    return [attributes(each) for each in value] if isinstance(value, list | tuple | set) else value


def checked_refusal(game, action):
    """Return an action's refusal, having checked that asking for it changes neither the action nor the game."""

    def everything():
        return attributes(action), msgspec.json.encode(game.dump()), game.board, game.check, game.chance, len(game.log)

    before = everything()
    refusal = action.refusal(game)
    assert everything() == before, action.text()
    return refusal


def perform_unasked(game, action, dice):
    """Do what `play` does, but without asking for the action's refusal. Return the log."""
    before = game.snapshot()
    game.chance, game.logging, game.log = dice, True, []
    dice.explains, dice.throws = True, []
    try:
        perform(game, action)
    except Refusal:
        game.restore(before)
        raise
    finally:
        game.logging = False
    return game.log


def outcome_of(game, action):
    """Return the log and the state that an action would lead to, leaving the game as it is."""
    before = game.snapshot()
    log = [line.text for line in play(game, action, TableDice(Random(0))).log]
    after = stored(game) | {"recall": None}
    game.restore(before)
    return log, after


def check_odds(game, line):
    """Odds may be refused as having too many outcomes. Those that are given add up."""
    try:
        action = read_command(game, line).action
        if action.verb not in ("start", "wait", "rest") and not action.refusal(game):
            for losses in odds(game, action).hp_lost.values():
                assert sum(losses.values()) == 1, line
    except Refusal:
        pass


def check_buttons_and_panel(game, actor, rng):
    """A button does what its command does, and everything about a creature can be put into words."""
    for name in game.setup.creature_verbs:
        deeds = options(game, name, actor.id)
        for deed in rng.sample(deeds, min(2, len(deeds))):
            assert deed.label()
            if not checked_refusal(game, deed):
                assert game.rules.price(game, deed)
                assert outcome_of(game, read_command(game, deed.text()).action) == outcome_of(game, deed), deed.text()
    assert all(fact.label for fact in facts_of(game, actor))
    for effect in actor.effects:
        effect.kind.status(game, actor, effect)


def check_invariants(game):
    assert game.marks.keys() <= {*game.setup.marks, NUMBERED_MARK.key}, "Every scene mark must be declared."
    for creature in game.creatures:
        assert 0 <= creature.hp <= creature.sheet.max_hp and creature.temp_hp >= 0 and creature.ap >= 0
        assert creature.hp or creature.temp_hp or not creature.up
        assert game.board.enterable(creature.at)


class TwinGames:
    """One scene played twice, which must come out the same.

    `game` is played straight through, with actions that were never asked for their refusal. `table` does ask, and it
    reloads its game after every command, by undo and redo.
    """

    def __init__(self, game, table, rng):
        self.game = game
        self.table = table
        self.generator = CommandGenerator(game, rng)
        self.state = stored(game)
        self.succeeded = set()  # of Verb objects

    def do(self, line):
        game, table, before = self.game, self.table, self.state
        dice, reply = table.dice(), table.do(line)
        try:
            if refusal := checked_refusal(game, read_command(game, line).action):
                raise Refusal(refusal)
            command = read_command(game, line)
            log = perform_unasked(game, command.action, TableDice(dice, command.faces))
        except Refusal as refusal:
            assert (reply.error, stored(game), stored(table.game)) == (str(refusal), before, before), line
            return
        self.succeeded.add(command.verb)
        entry = replace(table.history(limit=1)[0], log=log)
        remember(game, entry, heroes_watching(game, entry.scene))
        self.state = stored(game)
        assert (reply.log, reply.state) == ([each.text for each in entry.log], report.state(game)), line
        table.undo()
        assert stored(table.game) == before, line
        table.redo()
        assert stored(table.game) == self.state, line
        check_invariants(game)

    def play_at_random(self, steps):
        game, generator = self.game, self.generator
        for step in range(steps):
            line = generator.command()
            if step % 4 == 0:
                check_odds(game, line)
                assert stored(game) == self.state, f"odds {line}"
            if step % 10 == 0:
                check_buttons_and_panel(game, generator.actor(), generator.rng)
                assert stored(game) == self.state
            self.do(line)

    def steer_toward(self, verb):
        """Look for a command that this verb reads and the rules allow, and give it."""
        for line in self.generator.lines_for(verb):
            try:
                command = read_command(self.game, line)
            except Refusal:
                continue
            if command.verb is verb and not command.action.refusal(self.game):
                self.do(line)
                if verb in self.succeeded:
                    return

    def play_if_replaced(self, verb):
        """Play a verb directly if a module's verb takes every command of its name, as Gravity's `fall` does."""
        game, typed = self.game, []
        for line in self.generator.lines_for(verb):
            with suppress(Refusal):
                typed.append(read_command(game, line))
        if any(command.verb is verb for command in typed):
            return
        for command in typed:
            with suppress(Refusal):
                words = split(command.action.typed)[2 if verb.for_creature else 1 :]
                action = verb.build(Args(game, command.args.subject, verb.usage.read(words)))
                if action and not checked_refusal(game, action):
                    outcome_of(game, action)
                    self.succeeded.add(verb)
                    return

    def unplayed(self):
        return [verb for verb in verbs_of(self.game.setup) if verb not in self.succeeded]


@contextmanager
def twin_games(system, modules, rng):
    scene = random_scene(system, modules, rng)
    with Table.begin(build_scene(scene), "Twin", seed=1) as table:
        yield TwinGames(build_scene(scene), table, rng)


def succeeds_when_prepared(system, modules, rng, index):
    """Return whether a verb succeeds in a new scene that is made ready for it.

    It is given by its index in `verbs_of`, since some verbs are made anew for each scene.
    """
    with twin_games(system, modules, rng) as games:
        verb = verbs_of(games.game.setup)[index]
        for line in PREPARATIONS.get(verb.name, []):
            games.do(line)
        games.steer_toward(verb)
        return verb in games.succeeded


@pytest.mark.parametrize(("system", "modules"), SETUPS, ids=lambda part: "+".join(part) if type(part) is list else part)
def test_random_play(system, modules):
    rng = Random(f"{system} {modules} {STEPS}")
    with twin_games(system, modules, rng) as games:
        games.play_at_random(STEPS)
        for verb in games.unplayed():
            games.steer_toward(verb)
        for verb in games.unplayed():
            games.play_if_replaced(verb)
    never_succeeded = [
        verb.usage.line
        for index, verb in enumerate(verbs_of(games.game.setup))
        if verb not in games.succeeded
        and not any(succeeds_when_prepared(system, modules, rng, index) for _ in range(SCENES_PER_VERB))
    ]
    assert not never_succeeded
