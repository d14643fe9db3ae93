// Choosing which part of the map is shown, until the user pans or zooms.

import { element } from "../dom.js";
import { mapBounds } from "../ground.js";
import { centre } from "../squares.js";
import { camera } from "./map-input.js";
import { chosenCreature, narrowScreen, view } from "./state.js";

const svg = element("#map", SVGSVGElement);
const TAPPABLE_SCALE = 30; // pixels to a square that suit a fingertip
const MOST_TV_SCALE = 48;
const TV_MARGIN = 3; // squares that a TV shows beyond the outermost creatures

/** @type {Box | null} The part of the map that a TV was last set to show. */
let tvBox = null;

export function showWholeMap() {
  const box = mapBounds(view().map.rows);
  camera.fit({ ...box, width: box.width * (narrowScreen.matches ? 1 : 1.05) }); // leaves room for the tools
}

/** Show the whole of a new scene's map, unless its squares would be too small to tap, or to see on a TV. */
export function resetViewport() {
  showWholeMap();
  if (view().you.role === "spectator") {
    if (camera.position.scale < TAPPABLE_SCALE) showAllCreatures();
    return;
  }
  const creature = chosenCreature();
  const leastScale = narrowScreen.matches ? TAPPABLE_SCALE - 4 : TAPPABLE_SCALE / 2;
  if (creature && camera.position.scale < leastScale)
    camera.moveTo({ ...awayFromEdges(centre(creature.at)), scale: TAPPABLE_SCALE });
}

/** Show just the part of the map where the living creatures are. This is for a TV, which nobody pans. */
function showAllCreatures() {
  const { creatures, map } = view();
  /** @type {(axis: "x" | "y", squares: number, pixels: number) => [start: number, length: number]} */
  const span = (axis, squares, pixels) => {
    const places = creatures.filter(({ dead }) => !dead).map((creature) => creature[axis]);
    const [first, last] = places.length ? [Math.min(...places), Math.max(...places) + 1] : [0, squares];
    const length = Math.min(squares + 1, Math.max(last - first + 2 * TV_MARGIN, pixels / MOST_TV_SCALE));
    return [Math.max(-0.7, Math.min((first + last - length) / 2, squares + 0.3 - length)), length];
  };
  const [x, width] = span("x", map.width, svg.clientWidth);
  const [y, height] = span("y", map.height, svg.clientHeight);
  tvBox = { x, y, width, height };
  camera.fit(tvBox);
}

/**
 * Move a TV's view at each new round, and when a creature leaves it, unless somebody has moved it by hand.
 * @param {boolean} newRound
 */
export function followCreaturesOnTv(newRound) {
  if (!tvBox || !camera.isFittedTo(tvBox)) return;
  const { x: left, y: top, width, height } = tvBox;
  /** @param {Server.CreatureView} creature */
  const isOutside = ({ x, y, dead }) => !dead && (x < left || y < top || x + 1 > left + width || y + 1 > top + height);
  if (newRound || view().creatures.some(isOutside)) showAllCreatures();
}

/**
 * Return the nearest point to centre on that wastes no room beyond the map's edges.
 * @param {Point} point
 */
function awayFromEdges({ x, y }) {
  /** @type {(value: number, squares: number, pixels: number) => number} */
  const inward = (value, squares, pixels) => {
    const half = Math.min(pixels / TAPPABLE_SCALE / 2 - 0.7, squares / 2);
    return Math.max(half, Math.min(value, squares - half));
  };
  return { x: inward(x, view().map.width, svg.clientWidth), y: inward(y, view().map.height, svg.clientHeight) };
}
