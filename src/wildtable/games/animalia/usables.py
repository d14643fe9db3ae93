"""Active talents and usable items. Both have a `use` table, which says whom they affect and how."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from wildtable.core import health, reach
from wildtable.core.actions import Deed
from wildtable.core.area import Area
from wildtable.core.checks import attempt
from wildtable.core.creature import DYING, LYING, Creature
from wildtable.core.damage import deal_damage
from wildtable.core.effects import ATTACKED, WALKED, afflict, send_event
from wildtable.core.errors import listing
from wildtable.core.log import BOON, MOVED, NOTE, SHEET, Secret, square_part
from wildtable.core.moving import feared
from wildtable.core.names import quoted, titled
from wildtable.core.placement import leap, no_room_for, square_of, whereabouts
from wildtable.dice import parse
from wildtable.games.animalia import areas, hunger, inventory, lasting_areas, pushing, schema, terrain, wording
from wildtable.games.animalia.attacks import HALVED_BY_SAVE, offer_retaliate
from wildtable.games.animalia.content_conditions import roll_healing
from wildtable.games.animalia.inventory import Thing
from wildtable.games.animalia.resting import give_on_waking
from wildtable.games.animalia.sheet import SPENT_PREFIX, sheet_of
from wildtable.grid.squares import NOWHERE

if TYPE_CHECKING:
    from wildtable.core.game import Game

AT_A_CREATURE: Final = ("friend", "ally", "foe")
AT_A_SQUARE: Final = ("area", "leap")
_AT_SEVERAL: Final = ("area", "friends", "foes")
# The keys of a use that do something to each creature that it reaches.
EFFECT_KEYS: Final = ("damage", "push", "heal", "temp", "ap", "feeds", "removes", "gives", "makes")


def effects_on_creatures(use: schema.Use) -> list[str]:
    """Return those of `EFFECT_KEYS` that the use has."""
    return [key for key in EFFECT_KEYS if getattr(use, key)]


class Usable:
    """A talent or an item that has a `use`."""

    def __init__(self, source: schema.Talent | schema.Item, use: schema.Use) -> None:
        self.kind = "item" if isinstance(source, schema.Item) else "talent"
        self.name = source.name
        self.icon = source.icon if isinstance(source, schema.Item) else ""
        self.consumed = isinstance(source, schema.Item) and source.consumed
        self.use = use
        self.target: str = use.target
        self.range = use.range
        self.down_time = use.down_time
        self.spent_mark = f"{SPENT_PREFIX}{self.kind}:{self.name}" if use.once or use.down_time else ""

    def is_spent_by(self, creature: Creature) -> bool:
        """Return whether it can be used only once between full rests, and the creature has used it."""
        return self.spent_mark in creature.marks


def usables_of(game: Game, creature: Creature) -> list[Usable]:
    """Return the creature's talents and items that have a use, each once."""
    sheet = sheet_of(creature)
    talents = [game.setup.definition(schema.Talent, name) for name in sheet.talents]
    items = [game.setup.definition(schema.Item, name) for name in dict.fromkeys(sheet.carried["item"])]
    return [Usable(source, source.use) for source in talents + items if source.use]


class UseAction(Deed):
    """Use a talent or an item, aimed at a `target` creature, at a `square`, or at neither."""

    verb = "use"

    def __init__(
        self, game: Game, actor: Creature, usable: Usable, target: Creature | None = None, square: int = NOWHERE
    ) -> None:
        super().__init__(actor)
        self.board = game.board
        self.usable = usable
        self.diameter = usable.use.diameter
        self.target = target
        self.square = square
        self.skill = ""  # the skill that was chosen for Perked Up
        self.target_failed_save: bool | None = None

    def points(self, game: Game) -> int:
        return self.usable.use.cost

    def counts_as(self) -> tuple[str, ...]:
        return ("attack",) if self.usable.use.damage else ("move",) if self.usable.target == "leap" else ("use",)

    def obstacle(self, game: Game) -> str:
        actor, usable, use = self.actor, self.usable, self.usable.use
        sheet = sheet_of(actor)
        if usable.name not in (sheet.talents if usable.kind == "talent" else sheet.carried["item"]):
            return f"{actor.name} has no {usable.name}."
        if usable.is_spent_by(actor):
            return f"{actor.name} has used {usable.name}, and gets it back after a full rest."
        if use.damage and actor.is_(DYING):
            return f"{actor.name} is Bleeding Out and can't attack."
        if use.ap and not game.fighting:
            return f"{usable.name} is only for fights, and none has started."
        if use.gives and use.gives not in game.setup.conditions:
            return f"{usable.name} gives {titled(use.gives)}, which this scene hides."
        if self.target is not None:
            return self._target_refusal(game, self.target) or self._nothing_to_cure_refusal(self.target)
        if usable.target == "leap":
            return self._leap_refusal(game)
        if area := self.area(game):
            return area.refusal(game) or ("" if self.forced else areas.placing_refusal(game, actor, area, usable.range))
        return "" if self.affected_creatures(game) else f"No foe is within {usable.range} ft of {actor.name}."

    def _target_refusal(self, game: Game, target: Creature) -> str:
        actor, usable = self.actor, self.usable
        if target.dead:
            return f"{target.name} is dead."
        if usable.target == "ally" and target is actor:
            return f"{usable.name} is for an ally, not for {actor.name}."
        if (target.side == actor.side) == (usable.target == "foe") and not self.forced:
            wanted = "a foe" if usable.target == "foe" else "a friend"
            return f"{usable.name} is for {wanted}, which {target.name} is not."
        return "" if self.forced else reach.out_of_reach(game, actor, target, usable.range, usable.name)

    def _nothing_to_cure_refusal(self, target: Creature) -> str:
        """Return a refusal if the use only removes conditions and the target has none of them, so none is wasted."""
        use = self.usable.use
        if effects_on_creatures(use) != ["removes"] or _curable_conditions(use, target):
            return ""
        return f"{target.name} is not {listing([titled(name) for name in use.removes], 'or')}."

    def _leap_refusal(self, game: Game) -> str:
        actor, square, source = self.actor, self.square, feared(game, self.actor)
        if actor.is_(LYING | DYING):
            return f"{actor.name} is in no state to leap."
        if source and reach.distance_to_square(game, source, square) < reach.distance(game, actor, source):
            return f"{actor.name} can't go closer to {source.name}, whom it fears."
        no_room = no_room_for(game, actor, square)
        if no_room or self.forced:
            return no_room
        if too_far := reach.square_out_of_reach(game, actor, square, self.usable.range, self.usable.name):
            return too_far
        if not reach.can_leap_to(game, actor, square):
            return f"A wall is between {actor.name} and {game.board.name(square)}."
        return ""

    def area(self, game: Game) -> Area | None:
        return Area(self.square, self.diameter) if self.usable.target == "area" else None

    def affected_creatures(self, game: Game) -> list[Creature]:
        """Return the creatures that the use would affect, in scene order."""
        actor, usable = self.actor, self.usable
        if area := self.area(game):
            return area.creatures(game)
        if usable.target not in ("friends", "foes"):
            return [self.target or actor]
        group = game.foes(actor) if usable.target == "foes" else [actor, *game.allies(actor)]
        return [each for each in game.creatures if each in group and reach.can_reach(game, actor, each, usable.range)]

    def apply(self, game: Game) -> None:
        actor, usable, use = self.actor, self.usable, self.usable.use
        if game.logging:
            self._announce(game)
        if usable.spent_mark:
            actor.mark(usable.spent_mark, True)
        if usable.consumed:
            inventory.remove_thing(game, actor, Thing("item", usable.name))
        self.target_failed_save = None
        if usable.target == "leap":
            self._leap(game)
        if effects_on_creatures(use):
            affected = self.affected_creatures(game)
            for creature in game.chance.apart(affected) if usable.target in _AT_SEVERAL else affected:
                self._affect(game, creature)
        if use.leaves:
            lasting_areas.add(game, usable.name, usable.icon, use.leaves, Area(self.square, self.diameter))
        if use.ruling:
            game.say(NOTE, "The Designer decides: {}", Secret(actor, SHEET, use.ruling, "what comes of it"))
        if use.damage:
            send_event(game, actor, ATTACKED)

    def _announce(self, game: Game) -> None:
        actor, name = self.actor, self.usable.name
        if self.target is not None and self.target is not actor:
            game.say(NOTE, "{} uses {} on {}", actor, name, self.target)
        elif self.usable.target == "area":
            game.say(NOTE, "{} uses {} at {}", actor, name, square_part(game.board, self.square))
        else:
            game.say(NOTE, "{} uses {}", actor, name)

    def _leap(self, game: Game) -> None:
        actor = self.actor
        game.say(MOVED, "{} leaps from {} to {}", actor, whereabouts(game, actor), square_part(game.board, self.square))
        leap(game, actor, self.square)
        send_event(game, actor, WALKED)
        terrain.check_ground_underfoot(game, actor)

    def _affect(self, game: Game, creature: Creature) -> None:
        """Roll the creature's save, if there is one, and apply the damage and then the other effects."""
        actor, use, saved = self.actor, self.usable.use, False
        if use.save:
            check = areas.saving_check(
                game, creature, use.save, f"check against {self.usable.name}", use.gives or "", actor
            )
            saved = attempt(game, check, use.dt)
            self.target_failed_save = not saved if self.target else None
        if use.damage:
            self._deal_damage(game, creature, use.damage, saved)
        if not saved and not creature.dead:
            self._apply_other_effects(game, creature)

    def _deal_damage(self, game: Game, creature: Creature, damage: str, saved: bool) -> None:
        halvings = HALVED_BY_SAVE if saved else ()
        if deal_damage(game, creature, parse(damage), self.usable.use.type, self.actor, halvings=halvings):
            offer_retaliate(game, self.actor, creature)

    def _apply_other_effects(self, game: Game, creature: Creature) -> None:
        """Apply every effect but the damage."""
        actor, use = self.actor, self.usable.use
        if use.push:
            pushing.push(game, actor, creature, use.push)
        for name in _curable_conditions(use, creature):
            kind = game.setup.condition(name)
            if not kind.stuck(game, creature):
                kind.lift(game, creature)
        if use.heal:
            roll_healing(game, creature, use.heal, actor.id)
        if use.temp:
            amount = health.roll_amount(game, creature, parse(use.temp), "temporary HP", actor.id)
            game.rules.grant_temp(game, creature, max(0, amount), False)
        if use.ap and creature.up:
            creature.ap += use.ap
            game.say(BOON, "{} gains {} AP", creature, Secret(creature, SHEET, str(use.ap), "some"))
        if use.feeds:
            game.say(BOON, "{} eats", creature)
            hunger.feed(game, creature, game.clock)
        if use.makes and not inventory.capacity_refusal(creature, 1):
            made = game.setup.definition(schema.Item, use.makes).name
            inventory.add_thing(game, creature, Thing("item", made))
            game.say(BOON, "{} gains {}", creature, Secret(creature, SHEET, f"one {made}", "something"))
        if use.gives:
            self._give_condition(game, creature, use.gives)

    def _give_condition(self, game: Game, creature: Creature, condition: str) -> None:
        kind = game.setup.giveable(condition)
        skill = (self.skill or sheet_of(creature).best_skill()) if condition == "perked_up" else ""
        if self.usable.down_time:
            give_on_waking(creature, kind, skill)
            game.say(BOON, "{} will wake {}", creature, kind.title)
        else:
            afflict(game, creature, kind, self.actor.id, 0, skill)

    def succeeded(self, game: Game) -> bool | None:
        """Return whether its one target failed the save. Return None if it has no save or no single target."""
        return self.target_failed_save

    def success_words(self, game: Game) -> str:
        return "to take full effect"

    def does(self, game: Game) -> str:
        return " ".join(wording.use_effects(game.setup, self.usable.use, self.usable.consumed))

    def label(self) -> str:
        return self.usable.name

    def aimed_at(self) -> Creature | None:
        return self.target

    def aim(self) -> int:
        return self.square if self.target is None else square_of(self.target)

    def words(self) -> list[str]:
        words = [quoted(self.usable.name)]
        if self.target is not None or self.square != NOWHERE:
            words += ["on", quoted(self.target.name) if self.target else self.board.name(self.square)]
        return [*words, "skill", self.skill] if self.skill else words


def _curable_conditions(use: schema.Use, creature: Creature) -> list[str]:
    """Return the conditions that the use removes and the creature has."""
    return [name for name in use.removes if any(name in effect.kind.listed for effect in creature.effects)]
