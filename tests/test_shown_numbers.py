"""Seeded random play, in which each number and verdict that a seat is shown is compared with what the rules then do.

What the rules do is read from the log, which is all that the people at the table have to go by.
"""

import os
import re
from collections import Counter
from contextlib import contextmanager, suppress
from random import Random

import pytest
from test_random_play import CommandGenerator, random_scene

from wildtable import Table
from wildtable.core.chance import Chance
from wildtable.core.commands import read_command
from wildtable.core.log import HARM, VICTORY
from wildtable.core.names import keyword, quoted
from wildtable.core.play import play
from wildtable.lab.branching_dice import BranchingDice
from wildtable.multiplayer.room import Room
from wildtable.refusal import Refusal
from wildtable.store.scene import build_scene

STEPS = int(os.environ.get("WILDTABLE_RANDOM_STEPS", 150))
MOST_WAYS = 60
HIGH_ROLL = 100
# The lines of the log that bear out a chance, by the words that follow it.
VERDICTS = {
    **dict.fromkeys(["to hit", "that the hit stands"], r"(a|wide|critical) hit$"),
    **dict.fromkeys(["to pass", "to resist", "to shake it off", "to stabilise", "to cross safely"], r"success$"),
    "to take full effect": r"failure$",
    "to feel the positive option": r"the positive option$",
}
# The labels of the checks that are not called after their conditions.
CHECKS = {"wasting": "check against hunger", "diving": "check to hold its breath"}


class EveryWay(Chance):
    """Dice that branch, but follow all the creatures together, as the table does."""

    def __init__(self):
        super().__init__()
        self.branches = BranchingDice(None, {})

    def answer(self, dice, cuts):
        return self.branches.answer(dice, cuts)

    def draw(self, sides):
        return self.branches.draw(sides)


class LoadedDice(Chance):
    """Every roll of one creature is `HIGH_ROLL`, and every other roll is 0. It notes the dice that were asked for."""

    def __init__(self, lucky):
        super().__init__()
        self.lucky, self.asked = lucky, {}

    def answer(self, dice, cuts):
        self.asked.setdefault((self.who, self.label), dice.text)
        return HIGH_ROLL if self.who == self.lucky else 0


@contextmanager
def tried(game, line, dice):
    """Play a command for the length of the block, and give its log."""
    before = game.snapshot()
    try:
        yield play(game, read_command(game, line).action, dice).log
    finally:
        game.restore(before)


def added_to_high_roll(sentence):
    """Return what a line of the log adds to a roll of `HIGH_ROLL`."""
    total = re.search(r" = (-?\d+)", sentence)
    return int(total[1]) - HIGH_ROLL if total else 0


def depends_on_the_other(creature, attack=None):
    """Return whether a bonus depends on who is fought, or how. A sheet leaves those out."""
    modifiers = [*creature.modifiers, *(attack.modifiers if attack else ())]
    return any(name.startswith("foe_") or name in ("melee", "ranged", "imposed") for m in modifiers for name in m.when)


class Auditor:
    """A room in which the Designer gives every command, and one player has the first two creatures."""

    def __init__(self, table, rng):
        self.table, self.rng, self.room = table, rng, Room(table, "Test")
        self.room.invite()
        self.designer, self.player = self.room.seats.designer, self.room.join(self.room.seats.guest, "Ann")
        self.room.assign(self.player, ["Ash", "Bo"])
        for seat in (self.designer, self.player):
            self.room.set_preferences(seat, always_pass=True)
        self.generator = CommandGenerator(table.game, rng)
        self.compared = Counter()

    @property
    def game(self):
        return self.table.game

    def command(self):
        """Return a command. Conditions, wounds and attacks come more often than they would by chance."""
        game, rng = self.game, self.rng
        self.generator.game = game
        one, other = (quoted(each.name) for each in rng.choices(game.creatures, k=2))
        kinds = [kind for kind in game.setup.conditions.values() if kind.giveable and kind.name != "dead"]
        kind = rng.choice([kind for kind in kinds if kind.dt and rng.random() < 0.3] or kinds)
        pointed = [
            f"give {one} {kind.name} dt {rng.randint(5, 20)} from {other}",
            f"force {one} attack {other}",
            f"force {one} attack {other}",
            rng.choice([f"set {one} hp 1", f"temp {one} 5", f"set {one} hp 25", f"remove {one} dead", "end"]),
            rng.choice([f"damage {one} 1d6+2", f'set {one} natural_talents ["evasion", "unarmed"]', "start"]),
        ]
        return rng.choice(pointed) if rng.random() < 0.5 else self.generator.command()

    def step(self):
        line = self.command().split(" rolls ")[0]
        self.compare_odds(line)
        creature = self.rng.choice(self.game.creatures)
        seat = self.player if creature.id in self.room.known.party else self.designer
        if self.rng.random() < 0.3:
            panel = self.room.views.preview(seat, creature.name)
            self.compare_sheet(creature, panel)
            self.compare_dts(creature, panel)
        winner, entries = self.game.winner(), self.table.campaign.cursor
        with suppress(Refusal):
            self.room.submit(self.designer, line, sure=True)
        self.room.go_on()
        if self.table.campaign.cursor == entries + 1:
            self.compare_winner(winner, line)

    # Odds

    def what_happens(self, line):
        """Return each way that a command can go, as its chance, its log and who is dead; or None if there are many."""
        game, dice, ways = self.game, EveryWay(), []
        while len(ways) < MOST_WAYS:
            with tried(game, line, dice) as log:
                chance = dice.branches.ways / dice.branches.out_of
                ways.append((chance, log, {each.name for each in game.creatures if each.dead}))
            if not dice.branches.advance():
                return ways
        return None

    def compare_odds(self, line):
        if line.split()[0] in ("start", "wait", "rest"):  # the first can tie for ever, and the others can take years
            return
        shown = []
        for seat in (self.designer, self.player):
            with suppress(Refusal):
                shown.append(self.room.views.odds(seat, line))
        if not shown or not (ways := self.what_happens(line)):
            return
        for odds in shown:
            assert all(figure.words for figure in odds.figures), line
            if odds.chance_of in VERDICTS and not odds.guess:
                verdict = VERDICTS[odds.chance_of]
                actual = sum(chance for chance, log, _ in ways if self.says(log, verdict))
                assert odds.chance == pytest.approx(actual, abs=2e-4), line
                self.compared["chance"] += 1
            if (odds is shown[0] and not odds.stands) or (odds.targets and not odds.estimate):
                self.compare_harm(odds, ways, line)

    def says(self, log, verdict):
        """Return whether the last roll in a log has that verdict."""
        rolls = [each.text for each in log if each.kind in ("pass", "fail")]
        return bool(rolls and re.search(verdict, rolls[-1]))

    def compare_harm(self, odds, ways, line):
        targets = {target.name: target for target in odds.targets}
        for creature in self.game.creatures:
            takes = re.compile(rf"{re.escape(creature.name)} takes (\d+) ")
            harms = [(chance, takes.match(each.text)) for chance, log, _ in ways for each in log if each.kind == HARM]
            damage = sum(chance * int(found[1]) for chance, found in harms if found)
            death = 0 if creature.dead else sum(chance for chance, _, dead in ways if creature.name in dead)
            target = targets.get(creature.name)
            shown = (target.damage_dealt, target.kill) if target else (0, 0)
            assert shown == (pytest.approx(damage, abs=0.006), pytest.approx(death, abs=2e-4)), line
            self.compared.update(damage=damage > 0, death=death > 0)
        assert (odds.damage_dealt or 0) == pytest.approx(sum(each.damage_dealt for each in odds.targets), abs=0.03)

    # The panel

    def compare_sheet(self, creature, panel):
        game = self.game
        for fact in panel.facts:
            if fact.label == "Speed":
                assert fact.value == str(self.table.state["creatures"][creature.name]["speed"])
                assert re.findall(r"\d+", fact.why)[-1] == fact.value, fact.why
                self.compared["speed"] += 1
            elif keyword(fact.label) in game.rules.skills and fact.group != "Attributes" and not creature.dead:
                self.compare_check(creature, fact)
        lines = [fact for fact in panel.facts if fact.group == "Attacks"]
        for attack, fact in zip(creature.sheet.attacks, lines, strict=False):
            target = self.rng.choice(game.creatures)
            if not (depends_on_the_other(creature, attack) or attack.diameter):
                with suppress(Refusal):
                    self.compare_attack(creature, attack, fact, target)

    def compare_check(self, creature, fact):
        dice = LoadedDice(creature.id)
        with tried(self.game, f"{quoted(creature.name)} check {keyword(fact.label)}", dice) as log:
            sentence = log[0].text
        if "no roll" in sentence:
            assert "fails" in fact.value + fact.why
            return
        working = re.search(r"= (-?\d+)|^([-+]\d+) on its rolls", fact.why)
        bonus, _, extra = re.match(r"([-+]?\d+)(\+(.*))?", fact.value).groups("")
        assert int(working[1] or working[2] if working else bonus) == added_to_high_roll(sentence), (fact, sentence)
        assert next(iter(dice.asked.values())).partition("+")[2] == extra
        self.compared["check"] += 1

    def compare_attack(self, creature, attack, fact, target):
        game, dice = self.game, LoadedDice(creature.id)
        line = f'force "{creature.name}" attack "{target.name}" with "{attack.weapon} {attack.name}"'
        defense = next(each for each in self.room.views.scene_parts(True).creatures if each.name == target.name).defense
        with tried(game, line, dice) as log:
            hit, harms = log[0].text, [each.text for each in log if each.kind == HARM]
        if "no roll" in hit:
            assert fact.value.startswith("fails")
            return
        bonus, extra, damage = re.match(r"([-+]\d+)\+?(\S*) to hit[^,]*, (\S+)", fact.value).groups()
        rolled = dice.asked[creature.id, "hit roll"]
        assert (int(bonus), extra) == (added_to_high_roll(hit), rolled.partition("+")[2]), (fact, hit)
        assert "with disadvantage" not in fact.value or rolled.startswith("2d20kl1")
        if (against := re.search(r"against \w+ (-?\d+)", hit)) and not depends_on_the_other(target):
            assert int(against[1]) == defense
        if harms and not attack.dice.constant:
            assert int(damage.removeprefix(attack.dice.text) or 0) == added_to_high_roll(harms[0]), (fact, harms)
        self.compared["attack"] += 1

    def compare_dts(self, creature, panel):
        """Bring on each condition's next check: by trying to escape it, or else by letting turns or time pass."""
        game, name = self.game, quoted(creature.name)
        for condition in [each for each in panel.conditions if each.dt is not None]:
            said = re.findall(r"DT (\d+)", f"{condition.status} {condition.ending}")
            assert set(said) == {str(condition.dt)} or "can't fail" in condition.status
            label = CHECKS.get(condition.name, f"check against (being )?{condition.title}")
            check = re.compile(rf"{re.escape(creature.name)}'s {label}: .* against DT (\d+)")
            passing = ["end"] * (len(game.order) + 1) if game.fighting else ["rest", "rest"]
            lines = [f"force {name} escape {condition.name}"] if game.setup.condition(condition.name).dt else passing
            before, log = game.snapshot(), []
            with suppress(Refusal):
                for line in lines:
                    log += play(game, read_command(game, line).action, LoadedDice(creature.id)).log
            game.restore(before)
            if rolled := [found[found.lastindex] for each in log if (found := check.match(each.text))]:
                assert int(rolled[0]) == condition.dt, condition
                self.compared["dt"] += 1

    def compare_winner(self, winner_before, line):
        game = self.game
        standing = {each.side for each in game.creatures if each.hp and each.up}
        winner = standing.pop() if len(standing) == 1 and game.fighting else None
        for designer in (True, False):
            assert self.room.views.scene_parts(designer).scene.winner == winner, line
        named = [each.parts[-1].side for each in self.table.history(limit=1)[0].log if each.kind == VICTORY]
        assert named == [winner] if winner and winner != winner_before else named in ([], [winner]), line
        self.compared["winner"] += 1


@pytest.mark.parametrize("modules", [[], ["anatomy", "gravity"]], ids=["plain", "modules"])
@pytest.mark.parametrize("system", ["animalia", "composure", "prowess"])
def test_what_a_seat_is_shown_is_what_the_rules_do(system, modules):
    rng = Random(f"{system} {modules} {STEPS}")
    with Table.begin(build_scene(random_scene(system, modules, rng)), "Test", seed=1) as table:
        auditor = Auditor(table, rng)
        for _ in range(STEPS):
            auditor.step()
    kinds = {"chance", "damage", "speed", "check", "attack", "winner"} | ({"dt"} if system == "animalia" else set())
    assert kinds <= set(+auditor.compared), auditor.compared
