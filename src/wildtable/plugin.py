"""Everything that the author of a game or a module imports. The manual's page on adding a game explains it.

These names keep their meaning from one release to the next, wherever their code moves to.
"""

from wildtable.core import bonuses
from wildtable.core.actions import ANYTIME, ATTACK, FREE, MINOR, MOVE, Action, Deed, Verb, simple_verb
from wildtable.core.amends import Amend, amend_by
from wildtable.core.area import Area
from wildtable.core.attacks import Attacking, attack_verb, nearest_foes, plain_attack
from wildtable.core.building.builder import Builder
from wildtable.core.building.steps import Blank, BudgetPart, Choices, Form, Option, Step, Stepper
from wildtable.core.catalog import Book
from wildtable.core.chance import Throw
from wildtable.core.checks import (
    CIRCUMSTANCE_CLAUSES,
    Check,
    Contest,
    attempt,
    circumstances,
    new_check,
    prepare,
    roll,
    roll_open,
)
from wildtable.core.clause_permissions import ANYBODY, designer_only
from wildtable.core.conditions import PRONE, Countdown
from wildtable.core.creature import AFRAID, DEAD, DOWN, DYING, HELPLESS, LYING, NUMB, OWN_FLAGS, Attack, Creature, Sheet
from wildtable.core.damage import HALVED, deal_damage, halve
from wildtable.core.designer_commands import DesignerAction
from wildtable.core.effects import (
    ATTACKED,
    BEAT,
    DUE,
    FIGHT_END,
    FIGHT_START,
    HEALED,
    HURT,
    RESTED,
    ROUND_END,
    SETTLED,
    TURN_CLOSING,
    TURN_END,
    TURN_START,
    WALKED,
    Condition,
    Effect,
    afflict,
    send_event,
)
from wildtable.core.experience import AWARD, xp
from wildtable.core.facts import ABILITIES, ATTACKS, GEAR, MOVEMENT, SCORES, Fact, attack_fact
from wildtable.core.forms import suggests
from wildtable.core.game import Game
from wildtable.core.grammar import Args
from wildtable.core.health import Downed, die, heal
from wildtable.core.hints import Hints, average, first_legal, legal
from wildtable.core.log import (
    BOON,
    DOOM,
    FAILED,
    GUARD,
    HARM,
    HEALTH,
    MOVED,
    NOTE,
    PASSED,
    SHEET,
    Phrase,
    Secret,
    area_part,
    side_part,
    source_part,
    square_part,
)
from wildtable.core.marks import SceneMark, all_of_it, none_of_it
from wildtable.core.modifiers import (
    ADVANTAGE,
    CHECK,
    DAMAGE,
    DEFENSE,
    DISADVANTAGE,
    FAILURE,
    HIT,
    ROLLS,
    SPEED,
    Modifier,
    Tally,
)
from wildtable.core.moving import MoveAction
from wildtable.core.names import counted, quoted, titled
from wildtable.core.placement import ground_under, no_room_for, place, push_route, travel, whereabouts
from wildtable.core.plain_data import Fields
from wildtable.core.reach import blocker, can_reach, can_see, cover, distance, nearest_first, out_of_reach
from wildtable.core.rules import JUMP, MOVE_COST, MOVE_RANGE, Module, Rules
from wildtable.core.schema import Count, Dice, Keyword, Name, Number, Positive, Text, means, typed
from wildtable.core.setup import Setup
from wildtable.core.shapes import Bonus, DamageType, Definition, Feet, PlainWeapon
from wildtable.core.state import AmendableCommand, Offer
from wildtable.dice import Expression, parse
from wildtable.grid.ground import DANGEROUS, FLOOR, FULL_COVER, PARTIAL_COVER, UNEVEN, WATER
from wildtable.grid.pathfinding import Route
from wildtable.refusal import Refusal

__all__ = [  # noqa: RUF022 - grouped by subject
    # The book, and the shapes of its files
    "Book", "Count", "Dice", "Keyword", "Name", "Number", "Positive", "Text", "means", "typed", "Bonus", "DamageType",
    "Definition", "Feet", "PlainWeapon", "Fields", "suggests",
    # Rules and the state
    "JUMP", "MOVE_COST", "MOVE_RANGE", "Module", "Rules", "Setup", "Game", "AFRAID", "DEAD", "DOWN", "DYING",
    "HELPLESS", "LYING", "NUMB", "OWN_FLAGS", "Attack", "Creature", "Sheet", "SceneMark", "all_of_it", "none_of_it",
    "Refusal",
    # Commands and actions
    "ANYTIME", "ATTACK", "FREE", "MINOR", "MOVE", "Action", "Deed", "Verb", "simple_verb", "ANYBODY", "designer_only",
    "Args", "Attacking", "attack_verb", "nearest_foes", "plain_attack", "Amend", "amend_by", "Offer",
    "AmendableCommand", "MoveAction", "DesignerAction", "AWARD", "xp",
    # Dice, checks and modifiers
    "Expression", "parse", "Throw", "CIRCUMSTANCE_CLAUSES", "Check", "Contest", "attempt", "circumstances", "new_check",
    "prepare", "roll", "roll_open", "ADVANTAGE", "CHECK", "DAMAGE", "DEFENSE", "DISADVANTAGE", "FAILURE", "HIT",
    "ROLLS", "SPEED", "Modifier", "Tally", "bonuses",
    # Damage and conditions
    "HALVED", "deal_damage", "halve", "Downed", "die", "heal", "PRONE", "Countdown", "ATTACKED", "BEAT", "DUE",
    "FIGHT_END", "FIGHT_START", "HEALED", "HURT", "RESTED", "ROUND_END", "SETTLED", "TURN_CLOSING", "TURN_END",
    "TURN_START", "WALKED", "Condition", "Effect", "afflict", "send_event",
    # Distance, sight and place
    "blocker", "can_reach", "can_see", "cover", "distance", "nearest_first", "out_of_reach", "Area", "ground_under",
    "no_room_for", "place", "push_route", "travel", "whereabouts",
    "DANGEROUS", "FLOOR", "FULL_COVER", "PARTIAL_COVER", "UNEVEN",
    "WATER", "Route",
    # The log and the panel
    "BOON", "DOOM", "FAILED", "GUARD", "HARM", "HEALTH", "MOVED", "NOTE", "PASSED", "SHEET", "Phrase", "Secret",
    "area_part", "side_part", "source_part", "square_part", "ABILITIES", "ATTACKS", "GEAR", "MOVEMENT", "SCORES",
    "Fact", "attack_fact", "counted", "quoted", "titled",
    # For a book's optional `builder.py` and `tactics.py`
    "Builder", "Blank", "Choices", "Form", "Option", "BudgetPart", "Step", "Stepper", "Hints", "average", "first_legal",
    "legal",
]  # fmt: skip
