// The row of creatures above the map, in the order of their turns.

import { h, icon } from "../dom.js";
import { memoizeEach } from "../memoize.js";
import { centre } from "../squares.js";
import { portraitOnSide } from "../token-face.js";
import { camera } from "./map-input.js";
import { chooseCreature } from "./requests.js";
import { isMarkedActing, state, update, view } from "./state.js";
import { healthMeter, healthText, leftToSpend, sideIndex } from "./tokens.js";

/**
 * Choose a creature, and bring its panel and its token into view.
 * @param {Server.CreatureView} creature
 */
export function showCreature(creature) {
  chooseCreature(creature.name);
  update({ tab: state.tab === "log" ? "act" : state.tab });
  camera.reveal(centre(creature.at));
}

export function inTurnOrder() {
  const { creatures, scene } = view();
  /** @param {Server.CreatureView} creature */
  const rank = ({ name, side }) => scene.order.indexOf(scene.by_sides ? side : name);
  return creatures.toSorted((a, b) => rank(a) - rank(b) || Number(b.party) - Number(a.party));
}

/**
 * Draw the gravest of a living creature's conditions, and how many others it has.
 * @param {Server.CreatureView} creature
 */
function gravestCondition({ up, dead, dying, conditions }) {
  if (dead || !conditions.length) return null;
  const more = conditions.length > 1 && ` +${conditions.length - 1}`;
  return h("span.toned", { class: dying ? "bad" : "warn" }, " ", dying && !up ? "Dying" : conditions[0].title, more);
}

/**
 * @param {Server.CreatureView} creature
 * @param {number} side
 * @param {boolean} chosen
 * @param {boolean} acting
 */
function chip(creature, side, chosen, acting) {
  const { name, dead, conditions, hidden } = creature;
  const words = [
    name,
    healthText(creature),
    acting && "on turn",
    acting && leftToSpend(creature),
    hidden && "hidden",
    ...conditions.map(({ title }) => title),
  ];
  const label = words.filter(Boolean).join(", ");
  return h(
    "button.chip",
    {
      key: name,
      class: [acting && "acting", dead && "dead"],
      "data-name": name,
      title: label,
      "aria-label": label,
      "aria-pressed": chosen,
      onclick: () => showCreature(creature),
    },
    portraitOnSide(creature, side),
    h(
      "span.chip-text",
      h("span.chip-name", hidden && icon("hidden"), name),
      healthMeter(creature),
      h("span.chip-state", dead ? "dead" : healthText(creature), gravestCondition(creature)),
    ),
  );
}

const drawChips = memoizeEach(chip);

export const roster = () =>
  drawChips(
    inTurnOrder().map((creature) => [
      creature.name,
      creature,
      sideIndex(creature.side),
      creature.name === state.chosen,
      isMarkedActing(creature),
    ]),
  );
