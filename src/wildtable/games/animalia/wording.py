"""Descriptions of what content does. They are made from its data, so they can't come to disagree with it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core.bonuses import in_words
from wildtable.core.clock import HOUR, MINUTE, duration
from wildtable.core.errors import listing
from wildtable.core.names import counted, feet_and_inches, keyword, titled
from wildtable.games.animalia import schema

if TYPE_CHECKING:
    from wildtable.core.setup import Setup

_ENDINGS: Final = {
    "next_turn": "at its next turn",
    "damage": "on taking damage",
    "healing": "on being healed",
    "attack": "after it attacks",
    "move": "after it moves",
    "fight_end": "when the fight is over",
    "rest": "after a full rest",
}
_TARGETS: Final = {
    "self": "yourself",
    "friend": "yourself or an ally within {range} ft",
    "ally": "an ally within {range} ft",
    "foe": "a foe within {range} ft",
    "friends": "you and every ally within {range} ft",
    "foes": "every foe within {range} ft",
    "area": "an area {diameter} ft across, its edge within {range} ft",
    "leap": "leap to a free square within {range} ft, offering no opportunity attack",
}
_HANDS: Final = ("Natural: always ready.", "One hand.", "Two hands.")


def effects(setup: Setup, entry: schema.Content) -> list[str]:
    """Return sentences that say all that a content entry does."""
    if isinstance(entry, schema.Condition):
        return [*condition_effects(entry), f"Ends: {condition_ending(entry, entry.dt)}"]
    sentences = passive_effects(entry)
    if isinstance(entry, schema.Weapon):
        sentences += [
            f"{titled(attack.name)}: {entry.damage}+{attack.level} {attack.type}. {attack_details(setup, attack)}"
            for attack in entry.attacks
        ]
    elif isinstance(entry, (schema.Talent, schema.Item)) and entry.use:
        sentences += use_effects(setup, entry.use, isinstance(entry, schema.Item) and entry.consumed)
    return sentences


def passive_effects(entry: schema.Content) -> list[str]:
    """Return sentences that say what an entry does without being used."""
    sentences = _own_numbers(entry)
    if isinstance(entry, (schema.Armor, schema.Talent, schema.Item)) and entry.terrain_gear:
        sentences.append("Counts as gear for extreme terrain.")
    sentences += [_sentence(in_words(bonus)) for bonus in entry.bonuses]
    if isinstance(entry, (schema.Armor, schema.Talent, schema.Subspecies)) and entry.resists:
        sentences.append(f"Resists {listing([*entry.resists])}.")
    if isinstance(entry, (schema.Armor, schema.Subspecies)) and entry.weak_to:
        sentences.append(f"Weak to {listing([*entry.weak_to])}.")
    return sentences


def _own_numbers(entry: schema.Content) -> list[str]:
    """Return sentences for the keys that only this kind of entry has."""
    if isinstance(entry, schema.Weapon):
        return sentences_that_apply(
            (True, _HANDS[entry.hands]),
            (entry.hit, f"{entry.hit:+} to hit."),
            (entry.damage_bonus, f"{entry.damage_bonus:+} damage."),
            (entry.advantage, "Advantage to hit."),
        )
    if isinstance(entry, schema.Armor):
        return [f"+{entry.level} defense; needs Leg {entry.level}." if entry.level > 1 else f"+{entry.level} defense."]
    if isinstance(entry, schema.Shield):
        return sentences_that_apply((entry.hands, _HANDS[entry.hands]), (entry.defense, f"{entry.defense:+} defense."))
    if isinstance(entry, schema.Talent):
        return sentences_that_apply(
            (entry.hit, f"{entry.hit:+} to hit."),
            (entry.defense, f"{entry.defense:+} defense."),
            (entry.damage, f"{entry.damage:+} damage."),
            (entry.speed, f"{entry.speed:+} speed."),
            (entry.any_weapon, "No attack needs its level."),
            (entry.any_armor, "No armor needs its level."),
        )
    if isinstance(entry, schema.Subspecies):
        return sentences_that_apply(
            (True, f"{entry.hp} HP, speed {entry.speed} ft, {feet_and_inches(entry.height)} tall."),
            (entry.weapon, f"Natural weapon: {entry.weapon}."),
        )
    return []


def attack_details(setup: Setup, attack: schema.Attack) -> str:
    """Describe everything about an attack but its damage."""
    terms = [f"{titled(attack.skill)} {attack.level}", f"{attack.cost} AP", f"{attack.range} ft"]
    if attack.thrown:
        terms.append("thrown")
    if attack.once:
        terms.append("once between full rests")
    sentences = [_sentence(", ".join(terms))]
    if attack.diameter:
        sentences.append(f"An area {attack.diameter} ft across. {_save(attack.save, attack.dt, True)}")
    if attack.push:
        sentences.append(f"Pushes {attack.push} ft.")
    if attack.gives:
        sentences.append(f"Gives {_condition(setup, attack.gives)}.")
    return " ".join(sentences)


def use_effects(setup: Setup, use: schema.Use, consumed: bool) -> list[str]:
    """Return sentences that say what it costs to use a talent or an item, whom that reaches and what it does."""
    price = "In the down time before a full rest" if use.down_time else f"{use.cost} AP" if use.cost else "Free"
    limit = ", used up" if consumed else ", once between full rests" if use.once and not use.down_time else ""
    target = _TARGETS[use.target].replace("{range}", str(use.range)).replace("{diameter}", str(use.diameter))
    sentences = sentences_that_apply(
        (True, f"{price}{limit}: {target}."),
        (use.damage, f"Deals {use.damage} {use.type}."),
        (use.push, f"Pushes {use.push} ft."),
        (use.heal, f"Heals {use.heal}."),
        (use.temp, f"Grants {use.temp} temporary HP."),
        (use.ap, f"Grants {use.ap} AP."),
        (use.feeds, "Counts as a meal."),
        (use.makes, f"Makes one {use.makes}."),
        (use.ruling, f"The Designer decides: {use.ruling}"),
    )
    if use.removes:
        sentences.append(f"Ends {listing([titled(name) for name in use.removes])}.")
    if use.gives:
        sentences.append(f"{'On waking, gives' if use.down_time else 'Gives'} {_condition(setup, use.gives)}.")
    if use.save:
        sentences.append(_save(use.save, use.dt, bool(use.damage)))
    if leaves := use.leaves:
        what = "smoke" if leaves.kind == "smoke" else "a hazard"
        sentences.append(f"Leaves {what} for {counted(leaves.rounds, 'round')}. {lasting_area(leaves)}")
    return sentences


def lasting_area(leaves: schema.Leaves) -> str:
    """Describe what smoke or a hazard does."""
    if leaves.kind == "smoke":
        return "A shot into, out of or through it is as against full cover."
    harms = [f"deals {leaves.damage} {leaves.type}"] if leaves.damage else []
    if leaves.gives:
        harms.append(f"gives {titled(leaves.gives)}")
    return f"It is dangerous ground, where a failed Leg check {listing(harms)}."


def condition_effects(condition: schema.Condition) -> list[str]:
    """Return sentences that say what a condition does while it lasts."""
    return [_sentence(in_words(bonus)) for bonus in condition.bonuses] + sentences_that_apply(
        (condition.damage, f"{condition.damage} {condition.type} damage as each of its turns ends, until 0 HP."),
        (condition.heal, f"Heals {condition.heal} as each of its turns ends."),
    )


def condition_ending(condition: schema.Condition, dt: int | None) -> str:
    """Return the sentence that says when a condition ends. `dt` is that of its check, or None to leave it unsaid."""
    return _sentence(_ways_of_ending(condition, dt))


def _ways_of_ending(condition: schema.Condition, dt: int | None) -> str:
    ways = []
    if turns := condition.turns:
        ways.append("as its turn ends" if turns == 1 else f"after {turns} of its turns")
    if seconds := condition.minutes * MINUTE + condition.hours * HOUR:
        ways.append(f"after {duration(seconds)}")
    ways += [_ENDINGS[ending] for ending in condition.ends]
    if condition.dt:
        ways.append(f"on passing {'its' if dt is None else f'a DT {dt}'} {titled(condition.escape)} check for 1 AP")
    return listing(ways, "or") or "when the Designer removes it"


def _save(skill: str, dt: int, has_damage: bool) -> str:
    return f"A DT {dt} {titled(skill)} check {'halves the damage and avoids the rest' if has_damage else 'avoids it'}."


def _condition(setup: Setup, name: str) -> str:
    """Return a condition's title. For one that content defines, what it does follows in brackets."""
    for condition in setup.definitions(schema.Condition):
        if keyword(condition.name) == name:
            does = " ".join([*condition_effects(condition), f"Ends {_ways_of_ending(condition, condition.dt)}"])
            return f"{condition.name} ({does})"
    return titled(name)


def sentences_that_apply(*candidates: tuple[object, str]) -> list[str]:
    """Return the sentence of each (test, sentence) pair whose test is true."""
    return [sentence for applies, sentence in candidates if applies]


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
