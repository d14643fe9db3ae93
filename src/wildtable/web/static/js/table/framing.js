// Which part of the map is shown, until its user pans or zooms.

import { bounds } from "../ground.js";
import { centre } from "../squares.js";
import { camera } from "./gestures.js";
import { chosen, compact, state } from "./state.js";

const svg = document.getElementById("map");
const COMFORTABLE = 30; // pixels to a square, for a fingertip
const CLOSEST = 48; // and the most that a TV zooms in to
const AROUND = 3; // squares that it shows beyond the outermost creatures

export function fit() {
  const box = bounds(state.view.map.rows);
  camera.fit({ ...box, width: box.width * (compact.matches ? 1 : 1.05) }); // room for the tools
}

/** Show the whole map, unless its squares would be too small for this seat's player to tap. */
export function frame() {
  fit();
  if (state.view.you.role === "spectator") return camera.camera.scale < COMFORTABLE && watchCreatures();
  const creature = chosen();
  const least = compact.matches ? COMFORTABLE - 4 : COMFORTABLE / 2;
  if (creature && camera.camera.scale < least) camera.look({ ...towardMiddle(centre(creature.at)), scale: COMFORTABLE });
}

let watched = null; // the box that a TV was last turned to

/** Nobody pans a TV, so on a large map it shows just the part where the creatures are. */
function watchCreatures() {
  const { creatures, map } = state.view;
  const span = (axis, squares, pixels) => {
    const places = creatures.filter(({ dead }) => !dead).map((creature) => creature[axis]);
    const [first, last] = places.length ? [Math.min(...places), Math.max(...places) + 1] : [0, squares];
    const length = Math.min(squares + 1, Math.max(last - first + 2 * AROUND, pixels / CLOSEST));
    return [Math.max(-0.7, Math.min((first + last - length) / 2, squares + 0.3 - length)), length];
  };
  const [[x, width], [y, height]] = [span("x", map.width, svg.clientWidth), span("y", map.height, svg.clientHeight)];
  camera.fit((watched = { x, y, width, height }));
}

/** The TV turns again at each round and when somebody leaves its picture, unless it has been turned by hand. */
export function keepWatching(newRound) {
  if (!watched || !camera.keepsTo(watched)) return;
  const { x: left, y: top, width, height } = watched;
  const outside = ({ x, y, dead }) => !dead && (x < left || y < top || x + 1 > left + width || y + 1 > top + height);
  if (newRound || state.view.creatures.some(outside)) watchCreatures();
}

/** The nearest point to look at that wastes no room beyond the map's edges. */
function towardMiddle({ x, y }) {
  const inward = (value, squares, pixels) => {
    const half = Math.min(pixels / COMFORTABLE / 2 - 0.7, squares / 2);
    return Math.max(half, Math.min(value, squares - half));
  };
  return { x: inward(x, state.view.map.width, svg.clientWidth), y: inward(y, state.view.map.height, svg.clientHeight) };
}
