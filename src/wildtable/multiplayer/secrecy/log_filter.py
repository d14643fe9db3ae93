"""An entry's log as the players read it. It is settled when the entry is made, by what they knew just then."""

import re
from enum import Enum, auto
from typing import Any

from wildtable.core.log import ASIDE, MOVED, NOTE
from wildtable.multiplayer.secrecy.player_knowledge import PlayerKnowledge

Line = dict[str, Any]

IN_VIEW = "Now in view: "
LOST = "Lost from view: "

_SQUARE = re.compile(r"\b[A-Z]{1,2}[0-9]{1,3}\b")


class Visibility(Enum):
    """How much of an entry's own lines the players get."""

    FILTERED = auto()
    VERBATIM = auto()  # somebody's own words
    NEVER = auto()


def line(kind: str, *parts: str | dict[str, str]) -> Line:
    return {"kind": kind, "parts": [{"text": part} if isinstance(part, str) else part for part in parts]}


def _mention(name: str) -> dict[str, str]:
    return {"text": name, "who": name}


def in_full(lines: list[Line]) -> list[Line]:
    """As the Designer reads them."""
    return [
        line(each["kind"], *[_mention(part["text"]) if "who" in part else part["text"] for part in each["parts"]])
        for each in lines
    ]


def about_the_party(told: list[Line], known: PlayerKnowledge) -> list[Line]:
    names = {None, *[known.seen[id].name for id in known.party]}
    return [each for each in told if all(part.get("who") in names for part in each["parts"])]


def revealed(before: PlayerKnowledge, after: PlayerKnowledge) -> bool:
    """Whether the players learnt of a creature, its gear or some ground, which undo couldn't make them forget."""
    met = after.seen.keys() - before.seen.keys() or after.open_sheets - before.open_sheets
    return bool(met) or (after.fog and _ground(before) != _ground(after))


def _ground(known: PlayerKnowledge) -> int:
    return known.explored.squares if known.explored else 0


class LogFilter:
    def __init__(self, before: PlayerKnowledge, after: PlayerKnowledge) -> None:
        self.before = before
        self.after = after
        self.seen = before.seen | after.seen
        everyone = [*before.state.creatures, *after.state.creatures]
        self._names = {creature.name for creature in everyone}
        self._unseen = self._names - {creature.name for creature in self.seen.values()}
        self._sides_unseen = before.sides_unseen & after.sides_unseen

    def tell(self, lines: list[Line], manner: Visibility) -> list[Line]:
        if manner is Visibility.VERBATIM:
            return in_full(lines)
        lines = [each for each in lines if each["kind"] != ASIDE]
        told = [] if manner is Visibility.NEVER else list(filter(None, map(self._told, lines)))
        return told + self._comings_and_goings(told)

    def _told(self, full: Line) -> Line | None:
        before, after = self.before, self.after
        named = [part["who"] for part in full["parts"] if "who" in part]
        if not named:
            if self._about_the_unseen(full):
                return None
        elif any(id not in self.seen for id in named):
            victim = next((self.seen[id] for id in named if id in after.party), None)
            if victim and named[0] not in self.seen and full["kind"] != MOVED:
                return line(full["kind"], "Something unseen goes for ", _mention(victim.name))
            return None
        elif full["kind"] == MOVED and any(id not in before.seen or id not in after.seen for id in named):
            return None  # it names a square where the creature wasn't seen
        return line(full["kind"], *filter(None, map(self._part, full["parts"])))

    def _about_the_unseen(self, nameless: Line) -> bool:
        """A line that names nobody may still tell of a door, a side, an area or a square."""
        before, after = self.before, self.after
        if any(part["of"] not in self.seen for part in nameless["parts"] if "of" in part):
            return True
        if before.state.open_doors != after.state.open_doors and before.open_doors == after.open_doors:
            return True
        text = "".join(part["text"] for part in nameless["parts"])
        unseen = self._sides_unseen | (before.areas(seen=False) - before.areas(seen=True))
        if unseen and re.search(_word(list(unseen)), text):
            return True
        return not all(before.sees(square) or after.sees(square) for square in _SQUARE.findall(text))

    def _part(self, part: dict[str, Any]) -> str | dict[str, str]:
        if "who" in part:
            return _mention(part["text"])
        if "of" in part:
            known = self.after if part["of"] in self.after.seen else self.before
            if not known.shows(part["of"], part["topic"]):
                return str(part["instead"])
        return self._scrubbed(part["text"])

    def _scrubbed(self, text: str) -> str:
        """A rule may work a name into its own words, as the source of a bonus."""
        if not any(name in text for name in self._unseen):
            return text
        return re.sub(_word(list(self._names)), lambda name: "something" if name[0] in self._unseen else name[0], text)

    def _comings_and_goings(self, told: list[Line]) -> list[Line]:
        """Who came into view and who went into the fog, unless a line has said so. Being hidden goes unremarked."""
        before, after = self.before, self.after
        named = {part.get("who") for each in told for part in each["parts"]}
        unsaid = [each for each in after.state.creatures if each.name not in named]
        came = [each.name for each in unsaid if each.id in after.seen and each.id not in before.seen]
        went = [
            each.name for each in unsaid if each.id in before.seen and not (each.id in after.seen or each.sheet.hidden)
        ]
        return [_roll_call(IN_VIEW, came)] * bool(came) + [_roll_call(LOST, went)] * bool(went and before.fog)


def _roll_call(words: str, names: list[str]) -> Line:
    return line(NOTE, words, *[part for name in names for part in (", ", _mention(name))][1:])


def _word(names: list[str]) -> str:
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)"
