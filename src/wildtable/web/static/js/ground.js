// The map's ground and walls, for the table and the editor. Styled by ground.css, inside an `svg.map`.

import { h } from "./dom.js";
import { memoize } from "./memoize.js";
import { columnName, outline, squaresOf, stripes } from "./squares.js";

/** @typedef {{ points: number[][], kind: string, open: boolean }} Wall */

/** @type {(style: string, d: string) => VirtualElement} */
const path = (style, d) => h("path", { class: style, d });
/** @param {string} style */
const background = (style) => h("rect", { class: style, width: 100, height: 100 });
/** @type {(cx: number, cy: number, rx: number) => VirtualElement} */
const pebble = (cx, cy, rx) => h("ellipse.paint-pebble", { cx, cy, rx, ry: rx * 0.68 });
/** @type {(x: number, y: number, width: number) => VirtualElement} */
const block = (x, y, width) => h("rect.paint-block", { x, y, width, height: 25, rx: 6 });
const shadow = h("ellipse.paint-shadow", { cx: 53, cy: 78, rx: 41, ry: 13 });

/**
 * Define a fill pattern, drawn at 100 units to a square.
 * @param {string} id
 * @param {number} squares How often it repeats.
 * @param {Child[]} shapes
 */
const pattern = (id, squares, ...shapes) =>
  h(
    "pattern",
    {
      id,
      width: squares,
      height: squares,
      viewBox: `0 0 ${squares * 100} ${squares * 100}`,
      patternUnits: "userSpaceOnUse",
    },
    shapes,
  );

const TUFTS = [
  [28, 42],
  [168, 76],
  [262, 30],
  [74, 170],
  [232, 182],
  [136, 268],
  [342, 128],
  [40, 330],
  [282, 348],
  [372, 262],
  [440, 60],
  [450, 420],
  [170, 440],
];

const PATTERNS = h(
  "defs",
  pattern("grass", 5, path("pen-grass", TUFTS.map(([x, y]) => `M${x} ${y}l-6-10m11 10v-14m5 14l6-10`).join(""))),
  pattern(
    "uneven",
    1,
    background("paint-earth"),
    pebble(24, 26, 10),
    pebble(70, 20, 6),
    pebble(58, 55, 12),
    pebble(20, 72, 7),
    pebble(80, 82, 8),
    pebble(44, 86, 4),
  ),
  pattern(
    "dangerous",
    1,
    background("paint-bramble"),
    path("pen-thorn", "M12 42l9-22 9 22 9-16 7 16M52 84l9-24 9 24 9-17 8 17M64 34l7-16 7 16M18 82l7-16 7 16"),
  ),
  pattern("water", 1, background("paint-water"), path("pen-ripple", "M14 32q9-9 18 0t18 0M50 72q9-9 18 0t18 0")),
  pattern(
    "solid",
    1,
    background("paint-stone"),
    block(4, 4, 52),
    block(64, 4, 32),
    block(4, 37.5, 28),
    block(40, 37.5, 56),
    block(4, 71, 44),
    block(56, 71, 40),
  ),
  pattern(
    "bush",
    1,
    shadow,
    path("paint-leaf", "M22 80a16 16 0 0 1-4-31a19 19 0 0 1 27-19a19 19 0 0 1 33 15a18 18 0 0 1 0 35z"),
    path("pen-leaf", "M30 60q6-8 14-3M54 48q8-6 14 2M52 69q7-6 14-1"),
  ),
  pattern(
    "boulder",
    1,
    shadow,
    path("paint-rock", "M9 72l7-40 24-22 32 5 19 29-2 34-22 10-42-2z"),
    path("pen-crack", "M22 36l22 8 24-20M44 44l8 34"),
  ),
);

/**
 * Each symbol of a map: its name, its fill pattern, and how much its corners are rounded.
 * @type {Record<string, { name: string, pattern?: string, radius?: number }>}
 */
export const GROUNDS = {
  ".": { name: "Floor" },
  ",": { name: "Uneven ground", pattern: "uneven", radius: 0.35 },
  "^": { name: "Dangerous ground", pattern: "dangerous", radius: 0.3 },
  "~": { name: "Water", pattern: "water", radius: 0.45 },
  "-": { name: "Partial cover", pattern: "bush", radius: 0 },
  "=": { name: "Full cover", pattern: "boulder", radius: 0 },
  "#": { name: "Wall", pattern: "solid", radius: 0.14 },
};

/**
 * Return the box that holds a whole map and its labels.
 * @param {string[]} rows
 * @returns {Box}
 */
export const mapBounds = (rows) => ({ x: -0.7, y: -0.7, width: rows[0].length + 1, height: rows.length + 1 });

/**
 * The key keeps the old picture in place while a new one loads. A tile is a little too large, to hide the seams.
 * @param {Server.PictureTile} tile
 */
const pictureTile = ({ url, x, y, width, height }) =>
  h("image", {
    key: `${x} ${y}`,
    href: url,
    x,
    y,
    width: width + 0.01,
    height: height + 0.01,
    preserveAspectRatio: "none",
  });

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

const gridLines = memoize((/** @type {number} */ width, /** @type {number} */ height) =>
  h("path.lines", {
    d:
      range(width)
        .map((x) => `M${x} 0v${height}`)
        .join("") +
      range(height)
        .map((y) => `M0 ${y}h${width}`)
        .join(""),
  }),
);

const labels = memoize((/** @type {number} */ width, /** @type {number} */ height) =>
  h(
    "g.labels",
    { transform: "scale(.01)" },
    range(width).map((x) => h("text", { x: x * 100 + 50, y: -20 }, columnName(x))),
    range(height).map((y) => h("text", { x: -36, y: y * 100 + 61 }, y + 1)),
  ),
);

/**
 * @param {string[]} rows Strings of symbols, where "?" is unexplored ground.
 * @param {Server.MapPicture | null} [picture]
 */
export function drawGround(rows, picture) {
  const [width, height] = [rows[0].length, rows.length];
  const terrain = Object.entries(GROUNDS).map(([symbol, { pattern, radius }]) => {
    const d = pattern && outline(squaresOf(rows, symbol), radius);
    return (
      d && [
        symbol === "#" && h("path.cast", { d, transform: "translate(.06 .12)" }),
        h("path.bank", { class: pattern, d, fill: `url(#${pattern})` }),
      ]
    );
  });
  return h(
    "g.ground",
    { class: picture && "pictured", "aria-hidden": true },
    PATTERNS,
    h("rect.edge", { width, height }),
    picture
      ? h("svg", { width, height }, picture.tiles.map(pictureTile))
      : h("rect", { width, height, fill: "url(#grass)" }),
    gridLines(width, height),
    h("svg.terrain", { width, height }, terrain),
    h("path.unknown", { d: stripes(rows, "?") }),
    labels(width, height),
  );
}

/** @param {number[][]} points */
const pathThrough = (points) => `M${points.join("L")}`;
/** @param {string} d */
const stroke = (d) => [h("path.outer", { d }), h("path.inner", { d })];

/**
 * Draw walls, windows and doors. A door's group has its index in `walls` as `data-wall`.
 * @param {Wall[]} walls
 */
export function drawWalls(walls) {
  /** @param {string} kind */
  const all = (kind) =>
    walls
      .filter((wall) => (wall.kind ?? "wall") === kind)
      .map(({ points }) => pathThrough(points))
      .join("");
  return h(
    "g.walls",
    h("g.wall", stroke(all("wall"))),
    h("g.window", stroke(all("window"))),
    walls.map((wall, index) => wall.kind === "door" && door(wall, index)),
  );
}

/** @type {(wall: Wall, index: number) => VirtualElement} */
function door({ points, open }, index) {
  const [[x1, y1], [x2, y2]] = [points[0], points[points.length - 1]];
  const d = pathThrough(points);
  return h(
    "g.door",
    { key: d, "data-wall": index, class: open && "open" },
    open && h("path.sill", { d }),
    h(
      "g",
      { transform: open && `translate(${x1} ${y1}) rotate(-75) scale(.7) translate(${-x1} ${-y1})` },
      stroke(d),
      h("circle.knob", { cx: x1 + (x2 - x1) * 0.72, cy: y1 + (y2 - y1) * 0.72, r: 0.07 }),
      h("path.grip", { d }),
    ),
  );
}
