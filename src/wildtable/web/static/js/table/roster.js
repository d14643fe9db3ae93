// The row of creatures above the map, in the order of their turns.

import { h, icon } from "../dom.js";
import { memoizeEach } from "../memoize.js";
import { centre } from "../squares.js";
import { portraitOnSide } from "../token-face.js";
import { camera } from "./map-input.js";
import { chooseCreature } from "./requests.js";
import { state, update, view } from "./state.js";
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

/** @type {(creature: Server.CreatureView, side: number, chosen: boolean, unspent: string) => VirtualElement} */
function chip(creature, side, chosen, unspent) {
  const { name, acting, dead, conditions, hidden } = creature;
  const words = [
    name,
    healthText(creature),
    acting && "on turn",
    unspent,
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
      h("span.chip-state", conditions[0] ? h("span.warn.toned", conditions[0].title) : healthText(creature)),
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
      creature.acting ? leftToSpend(creature) : "",
    ]),
  );
