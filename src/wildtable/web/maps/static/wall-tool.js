// The Walls tab: drawing, erasing and switching thin walls, doors and windows.

import { h, icon } from "/static/js/dom.js";
import { group, optionButton } from "./controls.js";
import { between, distance, pointsAlong } from "./geometry.js";
import { mapSize, scene, sendChange, state, update } from "./state.js";

/** @typedef {{ from: Point, to: Point }} Segment */
/** @typedef {"wall" | "door" | "window"} Drawable */
/** @typedef {Drawable | "erase" | "switch"} Mode */

// All three are in squares.
const PRESS_REACH = 0.35; // how close a press must be to a wall
const SNAP_REACH = 0.15; // how close a point that is off the grid must be to a wall to join it
const SHORTEST = 0.05;

/** @type {Record<string, Server.DrawWall["kind"]>} */
const SWITCHES_TO = { door: "open door", "open door": "window", window: "door" };
const HINTS = {
  wall: "Drag, or choose corner after corner. Choose the last one again to stop.",
  door: "Drag, or choose both ends. On a wall, it makes its own gap.",
  window: "Drag, or choose both ends. A window stops steps, but not sight.",
  erase: "Choose a stretch of wall, a door or a window, or drag along them.",
  switch: "Choose a door or window: closed door, open door, window, in turn.",
};

/** @type {{ mode: Mode, snap: number }} */
const options = { mode: "wall", snap: 1 };

/** Return what is being drawn, or null while erasing or switching. */
const kindToDraw = () => (options.mode === "erase" || options.mode === "switch" ? null : options.mode);

/** @type {(segment: Segment) => Server.DrawWall["line"]} */
const asLine = ({ from, to }) => [
  [from.x, from.y],
  [to.x, to.y],
];

/** @type {(style: string, segments: Segment[]) => VirtualElement} */
const highlight = (style, segments) =>
  h("path.stretch", { class: style, d: segments.map((each) => `M${asLine(each).join("L")}`).join("") });

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/**
 * Return the segment of wall that is nearest to a point, if one is in reach. Its `share` says how far along it the
 * point lies.
 * @param {Point} point
 * @param {number} reach
 * @param {Server.WallData[]} [walls]
 */
function nearestSegment(point, reach, walls = scene().walls) {
  let best = null;
  for (const wall of walls) {
    for (let index = 1; index < wall.points.length; index++) {
      const [a, b] = [wall.points[index - 1], wall.points[index]];
      if (Math.min(a[0], b[0]) > point.x + reach || Math.max(a[0], b[0]) < point.x - reach) continue;
      const [from, to] = [a, b].map(([x, y]) => ({ x, y }));
      const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
      const share = clamp(along / distance(from, to) ** 2, 0, 1);
      const gap = distance(point, between(from, to, share));
      if (gap <= reach) {
        best = { wall, from, to, share };
        reach = gap;
      }
    }
  }
  return best;
}

/**
 * Move a point onto the grid or, if that is switched off, onto a nearby wall, so that no crack is left to see through.
 * @type {(point: Point) => Point}
 */
function snapped(point) {
  /** @type {(value: number, most: number) => number} */
  const onGrid = (value, most) =>
    clamp(options.snap ? Math.round(value / options.snap) * options.snap : value, 0, most);
  const near = !options.snap && nearestSegment(point, SNAP_REACH);
  if (!near) return { x: onGrid(point.x, mapSize().columns), y: onGrid(point.y, mapSize().rows) };
  return (
    [near.from, near.to].find((end) => distance(end, point) <= SNAP_REACH) ?? between(near.from, near.to, near.share)
  );
}

/**
 * Return what the eraser would take at a point: a whole door or window, or a wall from one grid line to the next.
 * @type {(point: Point) => Segment | null}
 */
function erasableAt(point) {
  const near = nearestSegment(point, PRESS_REACH);
  if (near?.wall.kind !== "wall") return near;
  const { from, to, share } = near;
  const axis = Math.abs(to.x - from.x) >= Math.abs(to.y - from.y) ? "x" : "y";
  const low = Math.floor(between(from, to, clamp(share, 1e-6, 1 - 1e-6))[axis]);
  const [start, end] = [low, low + 1].map((edge) =>
    between(from, to, clamp((edge - from[axis]) / (to[axis] - from[axis]), 0, 1)),
  );
  return { from: start, to: end };
}

/** @param {Point} point */
const doorOrWindowAt = (point) =>
  nearestSegment(
    point,
    PRESS_REACH,
    scene().walls.filter(({ kind }) => kind !== "wall"),
  );

/** @type {(kind: Server.DrawWall["kind"], segment: Segment) => unknown} */
const draw = (kind, segment) => sendChange({ do: "draw", kind, line: asLine(segment) }, highlight("new", [segment]));

/** @param {Segment[]} segments */
const erase = (segments) => sendChange({ do: "erase", lines: segments.map(asLine) }, highlight("erasing", segments));

/**
 * Draw from the anchor to a point, or make the point the anchor. A wall goes on from each corner to the next.
 * @type {(kind: Drawable, to: Point) => void}
 */
function drawTo(kind, to) {
  const from = state.anchor;
  const longEnough = from && distance(from, to) > SHORTEST;
  update({ anchor: !from || (longEnough && kind === "wall") ? to : null });
  if (longEnough) draw(kind, { from, to });
}

/** @type {(start: Point) => Drag} */
function dragEraser(start) {
  /** @type {Map<string, Segment>} */
  const found = new Map();
  let last = start;
  return {
    move(point) {
      for (const segment of pointsAlong(last, point).map(erasableAt))
        if (segment) found.set(String(asLine(segment)), segment);
      last = point;
      update({ stroke: highlight("erasing", [...found.values()]) });
    },
    drop: () => erase([...found.values()]),
  };
}

/** @type {(kind: Drawable, start: Point) => Drag} */
const dragLine = (kind, start) => ({
  move: (point) => update({ stroke: highlight("new", [{ from: snapped(start), to: snapped(point) }]), anchor: null }),
  drop(point) {
    const [from, to] = [snapped(start), snapped(point)];
    if (distance(from, to) > SHORTEST) draw(kind, { from, to });
    else update({ stroke: null });
  },
});

/** @param {Point | null} point */
const dot = (point) => point && h("circle.tool-cursor.dot", { cx: point.x, cy: point.y, r: 0.11 });

/** @type {import("./state.js").Tool} */
export const wallTool = {
  title: "Walls",
  hint: () => HINTS[options.mode],

  step({ x, y }, across, down) {
    const size = kindToDraw() ? options.snap || 0.25 : 0.5;
    return { x: (Math.round(x / size) + across) * size, y: (Math.round(y / size) + down) * size };
  },

  tap(point) {
    const kind = kindToDraw();
    if (kind) drawTo(kind, snapped(point));
    else if (options.mode === "erase") {
      const found = erasableAt(point);
      if (found) erase([found]);
    } else {
      const found = doorOrWindowAt(point);
      if (found) draw(SWITCHES_TO[found.wall.open ? "open door" : found.wall.kind], found);
    }
  },

  startDrag(start) {
    const kind = kindToDraw();
    if (kind) return dragLine(kind, start);
    return options.mode === "erase" ? dragEraser(start) : null;
  },

  overlay(pointer) {
    if (kindToDraw()) {
      const to = pointer && snapped(pointer);
      return [state.anchor && to && highlight("new", [{ from: state.anchor, to }]), dot(state.anchor), dot(to)];
    }
    const found = pointer && (options.mode === "erase" ? erasableAt(pointer) : doorOrWindowAt(pointer));
    return found ? highlight(options.mode === "erase" ? "erasing" : "new", [found]) : dot(pointer);
  },

  panel() {
    /** @type {(name: Mode, symbol: string, label: string) => VirtualElement} */
    const mode = (name, symbol, label) => optionButton(options, "mode", name, icon(symbol), label);
    /** @type {(size: number, label: string) => VirtualElement} */
    const snap = (size, label) => optionButton(options, "snap", size, label);
    return [
      group(
        "Draw",
        h(
          ".palette.three",
          mode("wall", "wall", "Wall"),
          mode("door", "door", "Door"),
          mode("window", "window", "Window"),
        ),
      ),
      group("Change", h(".palette", mode("erase", "eraser", "Erase"), mode("switch", "redo", "Switch"))),
      group("Snap to", h(".palette.three", snap(1, "Corners"), snap(0.5, "Halves"), snap(0, "Nothing"))),
    ];
  },
};
