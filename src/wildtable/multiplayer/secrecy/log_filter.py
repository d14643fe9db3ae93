"""An entry's log as the players read it. It is decided when the entry is made, by what they knew just then.

Every decision rests on a line's typed parts, and none on its words.
"""

from enum import Enum, auto
from typing import NamedTuple

from wildtable.core.log import ASIDE, MOVED, NOTE, TURN, VICTORY
from wildtable.core.log_lines import LogLine, Part
from wildtable.multiplayer.secrecy.entry_extra import ShownLine, ShownPart
from wildtable.multiplayer.secrecy.what_players_see import PlayerKnowledge

_UNSEEN = "something"  # what the players read in place of an unseen creature's name


class Visibility(Enum):
    """How much of an entry's own lines the players get."""

    FILTERED = auto()
    VERBATIM = auto()  # for somebody's own words, such as a note
    NEVER = auto()


class FilteredLog(NamedTuple):
    lines: list[ShownLine]
    in_view: ShownLine | None
    """The one of `lines` that lists the creatures that came into view."""


def shown_line(kind: str, *parts: str | ShownPart) -> ShownLine:
    return ShownLine(kind, [ShownPart(part) if isinstance(part, str) else part for part in parts])


def unfiltered(lines: list[LogLine]) -> list[ShownLine]:
    """Return the lines as the Designer reads them."""
    return [ShownLine(line.kind, _joined(line.parts, [part.text for part in line.parts])) for line in lines]


def only_about_the_party(lines: list[ShownLine], known: PlayerKnowledge) -> list[ShownLine]:
    """Return the lines that name no creature from outside the party."""
    names = {None, *[known.seen[id].name for id in known.party]}
    return [line for line in lines if all(part.who in names for part in line.parts)]


def only_about_others(lines: list[ShownLine], known: PlayerKnowledge) -> list[ShownLine]:
    """Return the lines that name some creature, and none of the party."""
    party = {known.seen[id].name for id in known.party}
    return [line for line in lines if (named := {part.who for part in line.parts if part.who}) and not named & party]


def _name_part(name: str) -> ShownPart:
    return ShownPart(name, who=name)


def _is_name(part: Part) -> bool:
    """Return whether the part is a creature that its line is about. A name within a secret is only part of that."""
    return part.who is not None and part.of is None


def _begins_a_turn(line: LogLine) -> bool:
    return line.kind == TURN and any(part.who is not None or part.side is not None for part in line.parts)


def _joined(parts: list[Part], texts: list[str]) -> list[ShownPart]:
    """Join the parts' texts into one shown part for each name, each secret, and each stretch of other words."""
    shown: list[ShownPart] = []
    previous = None
    for part, text in zip(parts, texts, strict=True):
        if _is_name(part):
            shown.append(_name_part(text))
            previous = None
            continue
        if (part.of, part.topic) == previous and not part.instead:
            shown[-1].text += text
        else:
            shown.append(ShownPart(text))
        previous = part.of, part.topic
    return shown


class LogFilter:
    """Filters one entry's lines. `actor` is the id of the creature that its command is by or for, if there is one.

    Our own rules put every name in a typed part. Where a `plug_in` may have written the lines, plain text could be
    saying anything about the creature that it was written for.
    """

    def __init__(self, before: PlayerKnowledge, after: PlayerKnowledge, actor: int | None, plug_in: bool) -> None:
        self._before, self._after = before, after
        self._seen = before.seen | after.seen
        self._actor, self._plug_in = actor, plug_in

    def filter(self, lines: list[LogLine], visibility: Visibility) -> FilteredLog:
        """Return what the players read of the lines, followed by who came into view and who was lost from it."""
        if visibility is Visibility.VERBATIM:
            return FilteredLog(unfiltered(lines), None)
        if visibility is Visibility.NEVER:
            lines = [line for line in lines if line.kind in (TURN, VICTORY)]  # the turn bar shows these in any case
        told = [shown for line in lines if line.kind != ASIDE and (shown := self._filter_line(line))]
        came, went = self._came_and_went(told)
        in_view = _list_of_names("Now in view: ", came) if came else None
        if in_view:
            told.append(in_view)
        if went and self._before.fog:
            told.append(_list_of_names("Lost from view: ", went))
        return FilteredLog(told, in_view)

    def _filter_line(self, line: LogLine) -> ShownLine | None:
        before, after, seen = self._before, self._after, self._seen
        if after.designer_acting and _begins_a_turn(line):
            return None if before.designer_acting else shown_line(TURN, f"Round {after.round}: the Designer acts")
        named = [part.who for part in line.parts if part.who is not None and part.of is None]
        speaker = line.speaker or self._actor
        doubtful = self._plug_in and speaker is not None and speaker not in seen
        if not named:
            if doubtful or any(map(self._is_about_the_unseen, line.parts)):
                return None
        elif doubtful or any(id not in seen for id in named):
            victim = next((seen[id] for id in named if id in after.party), None)
            if victim and named[0] not in seen and line.kind != MOVED:
                return shown_line(line.kind, "Something unseen goes for ", _name_part(victim.name))
            return None
        elif line.kind == MOVED and any(id not in before.seen or id not in after.seen for id in named):
            return None  # it names a square where the creature wasn't seen
        parts = _joined(line.parts, [self._text_for_players(part) for part in line.parts])
        return ShownLine(line.kind, [part for part in parts if part.text])

    def _is_about_the_unseen(self, part: Part) -> bool:
        """Return whether the part tells of a creature, door, side, lasting area or square that isn't seen."""
        before, after = self._before, self._after
        if part.of is not None and part.of not in self._seen:
            return True
        if part.door is not None:
            moved = (part.door in before.state.open_doors) != (part.door in after.state.open_doors)
            return moved and (part.door in before.open_doors) == (part.door in after.open_doors)
        if part.side is not None:
            return part.side in before.unseen_sides and part.side in after.unseen_sides
        if part.area is not None:
            return not (before.sees_area(part.area) or after.sees_area(part.area))
        return part.square is not None and not (before.sees(part.square) or after.sees(part.square))

    def _text_for_players(self, part: Part) -> str:
        if part.of is not None:
            known = self._after if part.of in self._after.seen else self._before
            if not known.shows(part.of, part.topic):
                return part.instead
        if part.who is not None and part.who not in self._seen:
            return _UNSEEN
        return part.text

    def _came_and_went(self, told: list[ShownLine]) -> tuple[list[str], list[str]]:
        """Return who came into view and who went into the fog, less any whom a line names or who became hidden."""
        before, after = self._before, self._after
        named = {part.who for line in told for part in line.parts}
        others = [each for each in after.state.creatures if each.name not in named]
        came = [each.name for each in others if each.id in after.seen and each.id not in before.seen]
        went = [
            each.name for each in others if each.id in before.seen and not (each.id in after.seen or each.sheet.hidden)
        ]
        return came, went


def _list_of_names(heading: str, names: list[str]) -> ShownLine:
    parts = [ShownPart(heading), _name_part(names[0])]
    for name in names[1:]:
        parts += [ShownPart(", "), _name_part(name)]
    return ShownLine(NOTE, parts)
