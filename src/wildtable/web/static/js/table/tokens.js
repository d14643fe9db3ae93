// Tokens, on the map and in lists.

import { h } from "../dom.js";
import { memoize, memoizeEach } from "../memoize.js";
import { SIDES, face } from "../face.js";
import { state } from "./state.js";

const ROUGHLY = { unhurt: 1, hurt: 0.7, "badly hurt": 0.3 };

const partyFirst = memoize((creatures, sides) => [...new Set([...creatures.filter(({ party }) => party).map(({ side }) => side), ...sides])]);

/** The party's side comes first, and so is round. */
export const sideIndex = (side) => Math.max(0, partyFirst(state.view.creatures, state.view.scene.sides).indexOf(side)) % SIDES;

export const healthShare = ({ hp, max_hp, health }) => (hp === null ? (ROUGHLY[health] ?? 0) : Math.max(0, hp / max_hp));
export const healthTone = (creature) => ["bad", "warn", "good"][(healthShare(creature) > 0.3) + (healthShare(creature) > 0.6)];

export function healthText({ hp, max_hp, temp_hp, health }) {
  return hp === null ? health : `${hp}/${max_hp}${temp_hp ? ` +${temp_hp}` : ""}`;
}

export const portrait = (creature, side = sideIndex(creature.side)) => h("svg.portrait", { viewBox: "-52 -52 104 104", "aria-hidden": true }, face(creature, side));

const symbol = (name, x, y, size) => h("use.sign", { href: `#icon-${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size });

function badge(style, x, y, content) {
  return h("g.pin", { class: style }, h("circle", { cx: x, cy: y, r: 16 }), content.tag ? content : h("text", { x, y }, content));
}

/** `held` is the point where it is being dragged. `company` is how many live on its square, such as a rider and mount. */
function token(creature, side, selected, held, company, rank) {
  const { name, x, y, up, dead, lying, acting, hidden, unseen, conditions } = creature;
  const crowded = company > 1 && !dead;
  const middle = crowded ? 0.7 - (0.4 * rank) / (company - 1) : 0.5;
  const place = held ?? { x: x + middle, y: y + middle };
  const pips = acting ? creature.pips.slice(0, 6) : [];
  const number = name.match(/ (\d+)$/)?.[1];
  return h("g.token", {
    key: name,
    "data-name": name,
    class: [dead && "dead", !up && "down", lying && "lying", (hidden || unseen) && "veiled", held && "held"],
    style: { transform: `translate(${place.x}px, ${place.y}px) scale(${crowded ? 0.007 : 0.01})` },
  },
    h("ellipse.drop", { cy: 12, rx: 45, ry: 40 }),
    selected && h("circle.halo", { r: 56 }),
    face(creature, side),
    !up && h("g.fallen", symbol(dead ? "skull" : "drop", 0, -2, 50)),
    !dead && h("g.health", { class: healthTone(creature) },
      h("rect.track", { x: -38, y: 35, width: 76, height: 14, rx: 7 }),
      h("rect.left", { x: -35, y: 38, width: 70 * healthShare(creature), height: 8, rx: 4 })),
    pips.map(([, left], index) => h("path.pip", { class: !left && "spent", d: `M${(index - (pips.length - 1) / 2) * 19} -54l9 11-9 11-9-11z` })),
    number && (creature.icon || creature.picture) && badge("count", -36, 18, number),
    !dead && conditions.length > 0 && badge("ailing", 37, 18, conditions.length > 1 ? conditions.length : "!"),
    hidden && badge("count", -37, -24, symbol("hidden", -37, -24, 24)));
}

const eachToken = memoizeEach(token);

/** Every token on the map, with the dead underneath. */
export function tokens() {
  const { creatures } = state.view;
  const living = new Map();
  for (const { name, at, dead } of creatures) if (!dead) living.set(at, [...(living.get(at) ?? []), name]);
  return eachToken(creatures.toSorted((a, b) => b.dead - a.dead).map((creature) => {
    const { name, side, at } = creature;
    const [selected, company] = [name === state.chosen, living.get(at) ?? []];
    return [name, creature, sideIndex(side), selected, selected ? state.dragged : null, company.length, company.indexOf(name)];
  }));
}

/** What a creature has left to spend, in words: "3 AP", or "move, attack". */
export function leftToSpend({ pips }) {
  const left = pips.filter(([, unspent]) => unspent).map(([name]) => name);
  const alike = pips.every(([name]) => name === pips[0][0]);
  return pips.length > 0 && (alike ? `${left.length} ${left.length === 1 ? left[0] : state.view.scene.budget}` : left.join(", ") || "nothing left");
}

export const pips = (creature) =>
  h("span.pips", h("span", creature.pips.map(([name, left]) => h("i", { title: name, class: !left && "spent" }))), leftToSpend(creature));
