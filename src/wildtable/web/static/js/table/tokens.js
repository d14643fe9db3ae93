// Drawing creatures: their tokens on the map, and their portraits, health and pips in lists.

import { h } from "../dom.js";
import { memoize, memoizeEach } from "../memoize.js";
import { portraitOnSide, SIDE_STYLES, tokenFace } from "../token-face.js";
import { isMarkedActing, state, view } from "./state.js";

/** @import { Flash } from "./state.js" */

/** @type {Record<string, number | undefined>} How full a health bar is when the exact HP is secret. */
const ROUGH_HEALTH = { unhurt: 1, hurt: 0.7, "badly hurt": 0.3 };

/** @type {(creatures: Server.CreatureView[], sides: string[]) => string[]} */
const sidesWithPartyFirst = memoize((creatures, sides) => [
  ...new Set([...creatures.filter(({ party }) => party).map(({ side }) => side), ...sides]),
]);

/**
 * Return the number of a side's colour and shape. The party's side is 0, which is round.
 * @param {string} side
 */
export const sideIndex = (side) =>
  Math.max(0, sidesWithPartyFirst(view().creatures, view().scene.sides).indexOf(side)) % SIDE_STYLES;

/** @param {Server.CreatureView} creature */
const healthShare = ({ hp, max_hp, health }) =>
  hp === null || max_hp === null ? (ROUGH_HEALTH[health] ?? 0) : Math.max(0, hp / max_hp);

/** @param {Server.CreatureView} creature */
function healthTone(creature) {
  const share = healthShare(creature);
  return share > 0.6 ? "good" : share > 0.3 ? "warn" : "bad";
}

/** @param {Server.CreatureView} creature */
export const healthText = ({ hp, max_hp, temp_hp, health }) =>
  hp === null ? health : `${hp}/${max_hp}${temp_hp ? ` +${temp_hp}` : ""}`;

/** @param {Server.CreatureView} creature */
export const healthMeter = (creature) =>
  h("span.meter", { class: healthTone(creature), style: { "--share": healthShare(creature) } });

/**
 * Return the flash that shows a gain or loss of HP.
 * @type {(square: string, change: number) => Omit<Flash, "id">}
 */
export const hpFlash = (square, change) =>
  change > 0 ? { square, text: `+${change}`, tone: "healed" } : { square, text: `−${-change}`, tone: "harmed" };

/** @param {Server.CreatureView} creature */
export const portrait = (creature) => portraitOnSide(creature, sideIndex(creature.side));

/** @type {(name: string, x: number, y: number, size: number) => VirtualElement} */
const symbol = (name, x, y, size) =>
  h("use.sign", { href: `#icon-${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size });

/** @type {(style: string, x: number, y: number, content: VirtualElement | string | number) => VirtualElement} */
const badge = (style, x, y, content) =>
  h(
    "g.pin",
    { class: style },
    h("circle", { cx: x, cy: y, r: 16 }),
    typeof content === "object" ? content : h("text", { x, y }, content),
  );

/**
 * @param {Server.CreatureView} creature
 * @param {number} side
 * @param {boolean} chosen
 * @param {boolean} acting
 * @param {Point | null} dragPoint
 * @param {number} sharing How many living creatures are on its square, such as a rider and a mount.
 * @param {number} rank Its place among them.
 */
function token(creature, side, chosen, acting, dragPoint, sharing, rank) {
  const { name, x, y, up, dead, dying, lying, hidden, unseen, conditions } = creature;
  const crowded = sharing > 1 && !dead;
  const middle = crowded ? 0.7 - (0.4 * rank) / (sharing - 1) : 0.5;
  const place = dragPoint ?? { x: x + middle, y: y + middle };
  const pips = acting ? creature.pips.slice(0, 6) : [];
  const number = name.match(/ (\d+)$/)?.[1];
  return h(
    "g.token",
    {
      key: name,
      "data-name": name,
      class: [
        dead && "dead",
        dying && "dying",
        !up && "down",
        lying && "lying",
        (hidden || unseen) && "concealed",
        dragPoint && "held",
      ],
      style: { transform: `translate(${place.x}px, ${place.y}px) scale(${crowded ? 0.007 : 0.01})` },
    },
    h("ellipse.drop", { cy: 12, rx: 45, ry: 40 }),
    chosen && h("circle.halo", { r: 56 }),
    tokenFace(creature, side),
    !up && h("g.fallen", symbol(dead ? "skull" : dying ? "drop" : "moon", 0, -2, 50)),
    !dead &&
      h(
        "g.health",
        { class: healthTone(creature) },
        h("rect.track", { x: -38, y: 35, width: 76, height: 14, rx: 7 }),
        h("rect.left", { x: -35, y: 38, width: 70 * healthShare(creature), height: 8, rx: 4 }),
      ),
    pips.map(([, unspent], index) =>
      h("path.pip", { class: !unspent && "spent", d: `M${(index - (pips.length - 1) / 2) * 19} -54l9 11-9 11-9-11z` }),
    ),
    number && (creature.icon || creature.picture) && badge("count", -36, 18, number),
    !dead && conditions.length > 0 && badge("has-conditions", 37, 18, conditions.length > 1 ? conditions.length : "!"),
    hidden && badge("count", -37, -24, symbol("hidden", -37, -24, 24)),
  );
}

const drawTokens = memoizeEach(token);

/** Draw every token on the map, with the dead underneath. */
export function tokens() {
  const { creatures } = view();
  /** @type {Map<string, string[]>} */
  const livingAt = new Map();
  for (const { name, at, dead } of creatures) if (!dead) livingAt.set(at, [...(livingAt.get(at) ?? []), name]);
  return drawTokens(
    creatures
      .toSorted((a, b) => Number(b.dead) - Number(a.dead))
      .map((creature) => {
        const { name, side, at } = creature;
        const [chosen, sharing] = [name === state.chosen, livingAt.get(at) ?? []];
        return [
          name,
          creature,
          sideIndex(side),
          chosen,
          isMarkedActing(creature),
          chosen ? state.dragPoint : null,
          sharing.length,
          sharing.indexOf(name),
        ];
      }),
  );
}

/**
 * Return what a creature has left to spend, in words: "3 AP", or "move, attack".
 * @param {Server.CreatureView} creature
 */
export function leftToSpend({ pips }) {
  if (!pips.length) return "";
  const left = pips.filter(([, unspent]) => unspent).map(([name]) => name);
  const allAlike = pips.every(([name]) => name === pips[0][0]);
  if (allAlike) return `${left.length} ${left.length === 1 ? left[0].replace(/s$/, "") : view().scene.budget}`;
  return left.join(", ") || "nothing left";
}

/** @param {Server.CreatureView} creature */
export const pips = (creature) =>
  h(
    "span.pips",
    h(
      "span",
      creature.pips.map(([name, unspent]) => h("i", { title: name, class: !unspent && "spent" })),
    ),
    leftToSpend(creature),
  );
