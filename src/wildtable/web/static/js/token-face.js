// A token's face, styled by board.css. Each side has its own shape as well as its own colour.

import { h } from "./dom.js";

const SHAPES = [
  "M0-42a42 42 0 0 0 0 84a42 42 0 0 0 0-84z",
  "M0-47L42-24V24L0 47L-42 24V-24z",
  "M-39-39H39V39H-39z",
  "M-40-40H40C44 10 30 34 0 48C-30 34-44 10-40-40z",
  "M0-50L50 0L0 50L-50 0z",
];
export const SIDE_STYLES = SHAPES.length;

/** @typedef {{ name: string, icon: string, picture: string | null }} Appearance */

/**
 * "Pip" is Pi, "Old Brock" is OB, and "Rat 12" is R12.
 * @param {string} name
 */
function initials(name) {
  const [first, ...rest] = name.split(/\s+/);
  const last = rest.at(-1);
  return last ? [...first][0] + (/^\d{1,2}$/.test(last) ? last : [...last][0]) : [...first].slice(0, 2).join("");
}

/**
 * Draw a face centred on 0, 0, at 100 units to a square.
 * @param {Appearance} creature
 * @param {number} side The number of its side. The party's is 0.
 */
export function tokenFace({ name, icon, picture }, side) {
  const index = side % SIDE_STYLES;
  const d = SHAPES[index];
  return h(
    "g.face",
    { class: `side-${index}` },
    h("path.rim", { d }),
    h("path.field", { d, transform: "scale(.8)" }),
    picture
      ? h("image", { href: picture, x: -34, y: -34, width: 68, height: 68, preserveAspectRatio: "xMidYMid slice" })
      : h("text", { class: /\p{Emoji_Presentation}|\uFE0F/u.test(icon) ? "emoji" : "letters" }, icon || initials(name)),
  );
}

/**
 * Draw a face as a picture of its own, for a list or a card.
 * @param {Appearance} creature
 * @param {number} side
 */
export const portraitOnSide = (creature, side) =>
  h("svg.portrait", { viewBox: "-52 -52 104 104", "aria-hidden": true }, tokenFace(creature, side));
