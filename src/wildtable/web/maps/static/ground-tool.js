// The Ground tab: painting squares, and the map's size.

import { h } from "/static/js/dom.js";
import { GROUNDS } from "/static/js/ground.js";
import { outline, squareName } from "/static/js/squares.js";
import { changeForm, field, group, optionButton, squareCursor } from "./controls.js";
import { pointsAlong, stepBySquares } from "./geometry.js";
import { isOnMap, LONGEST_SIDE, mapSize, sendChange, state, update } from "./state.js";

/** @typedef {Server.PaintSquares["ground"]} Ground */

const PALETTE = /** @type {Ground[]} */ ([...new Set(["#", ...Object.keys(GROUNDS)])]);

/** @type {{ ground: Ground, shape: "brush" | "rectangle" }} */
const options = { ground: "#", shape: "brush" };

/** @param {Ground} ground */
const fill = (ground) => (GROUNDS[ground].pattern ? `url(#${GROUNDS[ground].pattern})` : "var(--grass)");

/** @param {Point[]} squares */
const paintPreview = (squares) =>
  h("path.paint-preview", { d: outline(squares), style: { fill: fill(options.ground) } });

/**
 * Return the map's squares in the rectangle that has these opposite corners.
 * @type {(from: Point, to: Point) => Point[]}
 */
function rectangle(from, to) {
  /** @type {(axis: "x" | "y", length: number) => number[]} */
  const span = (axis, length) => {
    const [first, last] = [from[axis], to[axis]].map(Math.floor).sort((a, b) => a - b);
    return Array.from({ length }, (_, index) => index).filter((index) => index >= first && index <= last);
  };
  return span("y", mapSize().rows).flatMap((y) => span("x", mapSize().columns).map((x) => ({ x, y })));
}

/** @param {Point[]} squares */
function paint(squares) {
  update({ anchor: null, stroke: null });
  if (squares.length)
    sendChange({ do: "paint", ground: options.ground, squares: squares.map(squareName) }, paintPreview(squares));
}

/** @param {Ground} ground */
const swatch = (ground) =>
  h(
    "svg.swatch.map",
    { viewBox: "0 0 1 1", "aria-hidden": true },
    h("rect", { width: 1, height: 1, style: { fill: fill(ground) } }),
  );

/** @type {(values: Record<string, unknown>) => Server.ResizeMap} */
const typedSize = ({ columns, rows }) => ({ do: "resize", columns: Number(columns), rows: Number(rows) });

/** @type {import("./state.js").Tool} */
export const groundTool = {
  title: "Ground",
  step: stepBySquares,
  hint: () =>
    options.shape === "brush" ? "Drag over squares to paint them." : "Drag, or choose two opposite corners.",

  tap(point) {
    if (options.shape === "brush") paint(rectangle(point, point));
    else if (state.anchor) paint(rectangle(state.anchor, point));
    else update({ anchor: point });
  },

  startDrag(start) {
    /** @type {Map<string, Point>} */
    const brushed = new Map();
    let last = start;
    /** @param {Point} point */
    function squaresUpTo(point) {
      if (options.shape !== "brush") return rectangle(start, point);
      for (const each of [last, ...pointsAlong(last, point)].filter(isOnMap)) {
        brushed.set(squareName(each), { x: Math.floor(each.x), y: Math.floor(each.y) });
      }
      last = point;
      return [...brushed.values()];
    }
    return {
      move: (point) => update({ stroke: paintPreview(squaresUpTo(point)) }),
      drop: (point) => paint(squaresUpTo(point)),
    };
  },

  overlay: (pointer) => [
    state.anchor && paintPreview(rectangle(state.anchor, pointer ?? state.anchor)),
    pointer && isOnMap(pointer) && squareCursor(pointer),
  ],

  panel() {
    /** @param {"columns" | "rows"} name */
    const sizeInput = (name) => ({
      type: "number",
      name,
      value: mapSize()[name],
      min: 1,
      max: LONGEST_SIDE,
      required: true,
    });
    return [
      group(
        "Paint",
        h(
          ".palette",
          PALETTE.map((ground) => optionButton(options, "ground", ground, swatch(ground), GROUNDS[ground].name)),
        ),
      ),
      group(
        "With",
        h(
          ".palette",
          optionButton(options, "shape", "brush", "Brush"),
          optionButton(options, "shape", "rectangle", "Rectangle"),
        ),
      ),
      changeForm(
        "size",
        typedSize,
        h(
          ".row.level",
          field("Columns", sizeInput("columns")),
          field("Rows", sizeInput("rows")),
          h("button", "Resize"),
        ),
      ),
    ];
  },
};
