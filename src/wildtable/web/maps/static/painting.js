// The Ground tab: painting squares, and the map's size.

import { h } from "/static/js/dom.js";
import { GROUNDS } from "/static/js/ground.js";
import { outline, squareName } from "/static/js/squares.js";
import { bySquares, field, group, numbers, option, squareCursor, trail } from "./parts.js";
import { change, longestSide, onMap, set, size, state } from "./state.js";

const PALETTE = [...new Set(["#", ...Object.keys(GROUNDS)])];
const options = { ground: "#", shape: "brush" };

const fill = (ground) => (GROUNDS[ground].tile ? `url(#${GROUNDS[ground].tile})` : "var(--grass)");
const squareAt = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });
const wet = (squares) => h("path.wet", { d: outline(squares), style: { fill: fill(options.ground) } });

function rectangle(from, to) {
  const span = (axis, length) => {
    const [first, last] = [from[axis], to[axis]].map(Math.floor).sort((a, b) => a - b);
    return Array.from({ length }, (_, index) => index).filter((index) => index >= first && index <= last);
  };
  return span("y", size().rows).flatMap((y) => span("x", size().columns).map((x) => ({ x, y })));
}

function paint(squares) {
  set({ anchor: null, stroke: null });
  if (squares.length) change("paint", { ground: options.ground, squares: squares.map(squareName) }, wet(squares));
}

const swatch = (ground) =>
  h("svg.swatch.map", { viewBox: "0 0 1 1", "aria-hidden": true }, h("rect", { width: 1, height: 1, style: { fill: fill(ground) } }));

export const painting = {
  title: "Ground",
  step: bySquares,
  hint: () => (options.shape === "brush" ? "Drag over squares to paint them." : "Drag, or choose two opposite corners."),

  tap(point) {
    if (options.shape === "brush") paint(rectangle(point, point));
    else if (state.anchor) paint(rectangle(state.anchor, point));
    else set({ anchor: point });
  },

  grab(start) {
    const brushed = new Map();
    let last = start;
    function squares(point) {
      if (options.shape !== "brush") return rectangle(start, point);
      for (const each of [last, ...trail(last, point)].filter(onMap)) brushed.set(squareName(each), squareAt(each));
      last = point;
      return [...brushed.values()];
    }
    return { move: (point) => set({ stroke: wet(squares(point)) }), drop: (point) => paint(squares(point)) };
  },

  sketch: (pointer) => [
    state.anchor && wet(rectangle(state.anchor, pointer ?? state.anchor)),
    pointer && onMap(pointer) && squareCursor(pointer),
  ],

  panel() {
    const side = (name) => ({ type: "number", name, value: size()[name], min: 1, max: longestSide, required: true });
    return [
      group("Paint", h(".palette", PALETTE.map((ground) => option(options, "ground", ground, swatch(ground), GROUNDS[ground].name)))),
      group("With", h(".palette", option(options, "shape", "brush", "Brush"), option(options, "shape", "rectangle", "Rectangle"))),
      h("form.row.level", { onsubmit: numbers((wanted) => change("resize", wanted)) },
        field("Columns", side("columns")),
        field("Rows", side("rows")),
        h("button", "Resize")),
    ];
  },
};
