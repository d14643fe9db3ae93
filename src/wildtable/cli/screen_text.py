"""The text that the terminal shows a person: help, odds, and a creature's summary."""

from fractions import Fraction
from typing import Any

from wildtable.cli.screen_map import wrap_items
from wildtable.core.commands import TABLE_WORDS
from wildtable.core.creature import Creature
from wildtable.core.game import Game
from wildtable.core.names import fold, quoted, titled
from wildtable.core.play import options

OUTCOME_WORDS = {"felled": "drop to 0", "killed": "die"}
TERMINAL_COMMANDS = {
    "look": ("look [NAME|SQUARE]", "Show everything again, a creature's sheet, or the map around a square."),
    "quit": ("quit", "Leave the table."),
}


def help_overview(game: Game, line_width: int) -> list[str]:
    """Return help that fits on one screen: some commands to copy, and then the name of every command."""
    actor = next((each for each in game.creatures if game.on_turn(each) and each.up), None)
    actor = actor or next(iter(game.creatures), None)
    name = quoted(actor.name) if actor else "NAME"
    target = next((quoted(foe.name) for foe in game.foes(actor)), "TARGET") if actor else "TARGET"
    examples = {
        "start, end, finish": "begin a fight, end a turn, end the fight",
        f"{name} move B2": "a square is a column and a row",
        f"{name} attack {target}": "add `rolls 14 3` for real dice",
        f"odds {name} attack {target}": "the exact chances; changes nothing",
        "undo, redo": "one command back or forward",
        f"look, look {name}": "the map; a creature's sheet",
    }
    width = max(map(len, examples))
    lines = [f"  {example:{width}}  {about}" for example, about in examples.items()]
    groups = {
        "What a creature does, after its name:": sorted(game.setup.creature_verbs),
        "What the Designer does:": sorted([*game.setup.designer_verbs, "force", "quit"]),
    }
    for heading, verbs in groups.items():
        longest = max(map(len, verbs))
        lines += [
            "",
            heading,
            *[f"  {line}" for line in wrap_items([v.ljust(longest) for v in verbs], line_width - 2, "  ")],
        ]
    closing = '`help WORD` explains one, and `help all` spells out each. A name with spaces goes in "double quotes".'
    return [line.rstrip() for line in [*lines, "", closing]]


def creature_summary(game: Game, creature: Creature, line_width: int) -> list[str]:
    """Return a creature's sheet in brief, and the verbs that it could use now."""
    facts = game.explaining(
        lambda: [fact for rule_set in game.setup.rule_sets for fact in rule_set.facts(game, creature)]
    )
    groups = {"Conditions": [titled(name) for effect in creature.effects for name in effect.kind.listed]}
    for fact in facts:
        groups.setdefault(fact.group, []).append(f"{fact.label} {fact.value}".strip())
    groups["Can now"] = [
        verb
        for verb in game.setup.creature_verbs
        if any(not deed.refusal(game) for deed in options(game, verb, creature.id))
    ]
    width = max(map(len, groups))
    lines = [f"{creature.name} ({creature.side}) at {game.board.name(creature.at)}"]
    lines[0] += f", {creature.hp}/{creature.sheet.max_hp} HP"
    for group, items in groups.items():
        for number, line in enumerate(wrap_items(items, line_width - width - 4, " | ")):
            lines.append(f"  {'' if number else group:{width}}  {line}")
    return lines


def completions(game: Game, start: str) -> list[str]:
    """Return the words and names that begin with `start`, for the Tab key."""
    words = [
        *game.setup.creature_verbs,
        *game.setup.designer_verbs,
        *TABLE_WORDS,
        *TERMINAL_COMMANDS,
        *game.rules.skills,
    ]
    words += [name for name, kind in game.setup.conditions.items() if kind.giveable]
    words += [quoted(creature.name) for creature in game.creatures]
    return sorted({f"{word} " for word in words if fold(word).strip('"').startswith(fold(start).strip('"'))})


def odds_in_words(odds: dict[str, Any]) -> list[str]:
    chance = [f"{_percent(odds['success'])} {odds['success_of']}"] if odds.get("success_of") else []
    fates = [_fate_in_words(odds, name) for name in {**odds["hp_lost"], **odds["mean_damage"], **odds["killed"]}]
    if not fates:
        return chance or ["Nobody can be hurt, and no one roll decides it."]
    return [*chance, *fates, "These odds assume that nobody reacts."]


def _fate_in_words(odds: dict[str, Any], name: str) -> str:
    if odds["killed"].get(name) == "1":
        return f"{name} will die"
    losses = odds["hp_lost"].get(name)
    chances = [f"{_percent(1 - Fraction(losses.get('0', 0)))} to be hurt"] if losses else []
    chances += [f"{_percent(odds[key][name])} to {words}" for key, words in OUTCOME_WORDS.items() if name in odds[key]]
    amounts = [f"takes {odds['mean_damage'][name]:.1f} damage on average"] if name in odds["mean_damage"] else []
    amounts += [f"loses {max(map(int, losses))} HP at most"] if losses else []
    return f"{name}: {'; '.join(', '.join(parts) for parts in (chances, amounts) if parts)}"


def _percent(chance: Fraction | str) -> str:
    """Format a chance. Only the impossible shows as 0%, and only the certain as 100%."""
    exact = Fraction(chance)
    shown = float(exact) if exact in (0, 1) else min(max(float(exact), 0.001), 0.999)
    return f"{100 * shown:.1f}".removesuffix(".0") + "%"
