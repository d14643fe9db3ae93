// Mouse, touch and keyboard input on the map, and the buttons of its tools.

import { element, h, icon } from "../dom.js";
import { isSecondTap } from "../double-tap.js";
import { panZoom } from "../panzoom.js";
import { ARROW_KEYS, centre, squareName } from "../squares.js";
import { chooseCreature } from "./requests.js";
import { chosenCreature, narrowScreen, occupant, state, update, view } from "./state.js";
import { chooseSquare, confirmSafeMove, hoverSquare, measure, ping, toggleDoor } from "./targeting.js";
import { formIsOpen } from "./verb-form.js";
import { showWholeMap } from "./viewport.js";

const svg = element("#map", SVGSVGElement);
const card = element("#aim");

/**
 * Return the name of the square at a point, or null if the point is off the map.
 * @param {Point | null} point
 */
function squareAt(point) {
  if (!point || !state.view) return null;
  const { width, height } = state.view.map;
  return point.x >= 0 && point.y >= 0 && point.x < width && point.y < height ? squareName(point) : null;
}

/** @type {(point: Point, event: PointerEvent) => void} */
function tap(point, event) {
  const square = squareAt(point);
  if (isSecondTap(event)) return confirmSafeMove(square);
  // Not the event's target, since a browser snaps a touch to whatever is near it.
  const door = document.elementFromPoint(event.clientX, event.clientY)?.closest(".door");
  const isBusy = state.tool || state.activeButton || formIsOpen();
  if (door && !isBusy) toggleDoor(view().map.walls[Number(door.getAttribute("data-wall"))]);
  else if (!square) update({ targetSquare: null });
  else if (event.altKey) ping(square);
  else chooseSquare(square, { pathSeen: event.pointerType === "mouse" });
}

/** @type {(start: Point) => Drag | null} */
function startDrag(start) {
  const from = squareAt(start);
  if (!from) return null;
  if (state.tool === "ruler") return dragRuler(from);
  const creature = occupant(from);
  return creature?.mine && !state.tool && !formIsOpen() ? dragToken(creature.name) : null;
}

/** @type {(from: string) => Drag} */
const dragRuler = (from) => ({
  move(point) {
    const to = squareAt(point);
    if (to) measure(from, to);
  },
});

/** @type {(name: string) => Drag} */
function dragToken(name) {
  const cancel = () => update({ dragPoint: null, hoveredSquare: null });
  return {
    cancel,
    move(point) {
      if (state.chosen !== name) chooseCreature(name);
      update({ dragPoint: point, targetSquare: null, activeButton: null, hoveredSquare: squareAt(point) });
    },
    drop(point) {
      cancel();
      const square = squareAt(point);
      if (square) chooseSquare(square, { pathSeen: true, dropped: true });
    },
  };
}

export const camera = panZoom(svg, {
  tap,
  startDrag,
  hover: (point) => hoverSquare(squareAt(point)),
  moved: placeTargetCard,
});

/** Keep the card of choices beside its square, clear of an actor who is close by. On a phone it lies below the map. */
export function placeTargetCard() {
  const square = state.targetSquare;
  if (!square || narrowScreen.matches) return;
  const [target, actor] = [square, chosenCreature()?.at ?? square].map((name) => camera.toPixels(centre(name)));
  const { scale } = camera.position;
  const near = Math.abs(actor.x - target.x) < 2.5 * scale ? actor.x : target.x;
  const places = [Math.max(near, target.x) + 0.7 * scale, Math.min(near, target.x) - 0.7 * scale - card.offsetWidth];
  if (actor.x > target.x) places.reverse();
  /** @type {(value: number, most: number) => number} */
  const within = (value, most) => Math.max(8, Math.min(value, most - 8));
  const room = svg.clientWidth - card.offsetWidth;
  card.style.setProperty("--x", `${places.find((x) => within(x, room) === x) ?? within(places[0], room)}px`);
  card.style.setProperty("--y", `${within(target.y - 50, svg.clientHeight - card.offsetHeight)}px`);
}

svg.addEventListener("keydown", (event) => {
  const step = ARROW_KEYS[event.key];
  if (step && state.view) {
    const { x, y } = centre(state.hoveredSquare ?? chosenCreature()?.at ?? "A1");
    const square = squareAt({ x: x + step[0], y: y + step[1] });
    if (square) {
      hoverSquare(square);
      camera.reveal(centre(square));
    }
  } else if ((event.key === "Enter" || event.key === " ") && state.hoveredSquare) {
    if (!event.repeat) chooseSquare(state.hoveredSquare, { pathSeen: true });
  } else return;
  event.preventDefault();
});

/** @param {"ruler" | "ping"} tool */
export const toggleTool = (tool) =>
  update({ tool: state.tool === tool ? null : tool, ruler: null, activeButton: null, targetSquare: null });

export const zoomIn = () => camera.zoom(1.3);
export const zoomOut = () => camera.zoom(1 / 1.3);

export function toolButtons() {
  /** @type {(symbol: string, title: string, onclick: () => void, props?: Props) => VirtualElement} */
  const button = (symbol, title, onclick, props) =>
    h("button.square.small", { title, "aria-label": title, onclick, ...props }, icon(symbol));
  /** @type {(tool: "ruler" | "ping", title: string) => VirtualElement} */
  const toggle = (tool, title) => button(tool, title, () => toggleTool(tool), { "aria-pressed": state.tool === tool });
  return [
    view().you.role !== "spectator" && [toggle("ruler", "Ruler"), toggle("ping", "Ping")],
    button("plus", "Zoom in", zoomIn, { class: "wide-only", "data-repeats": true }),
    button("minus", "Zoom out", zoomOut, { class: "wide-only", "data-repeats": true }),
    button("fit", "Show the whole map", showWholeMap),
  ];
}
