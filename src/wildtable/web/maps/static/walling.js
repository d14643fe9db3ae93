// The Walls tab: drawing, erasing and switching thin walls, doors and windows.

import { h, icon } from "/static/js/dom.js";
import { apart, between, group, option, trail } from "./parts.js";
import { change, set, size, state } from "./state.js";

const NEAR = 0.35; // squares: how close a press must be to a wall
const PULL = 0.15; // and how close a free point must be to join one
const NEXT = { door: "open door", "open door": "window", window: "door" };
const HINTS = {
  wall: "Drag, or choose corner after corner. Choose the last one again to stop.",
  door: "Drag, or choose both ends. On a wall, it makes its own gap.",
  window: "Drag, or choose both ends. A window stops steps, but not sight.",
  erase: "Choose a stretch of wall, a door or a window, or drag along them.",
  switch: "Choose a door or window: closed door, open door, window, in turn.",
};

const options = { tool: "wall", snap: 1 };
const drawing = () => options.tool !== "erase" && options.tool !== "switch";
const line = ({ from, to }) => [[from.x, from.y], [to.x, to.y]];
const mark = (style, stretches) => h("path.stretch", { class: style, d: stretches.map((each) => `M${line(each).join("L")}`).join("") });
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** The segment nearest to a point, if one is within `reach`, with how far along it the point lies. */
function nearest(point, reach, wanted = () => true) {
  let best = null;
  for (const wall of state.plan.walls.filter(wanted)) {
    for (let index = 1; index < wall.points.length; index++) {
      const [a, b] = [wall.points[index - 1], wall.points[index]];
      if (Math.min(a[0], b[0]) > point.x + reach || Math.max(a[0], b[0]) < point.x - reach) continue;
      const [from, to] = [a, b].map(([x, y]) => ({ x, y }));
      const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
      const share = clamp(along / apart(from, to) ** 2, 0, 1);
      const gap = apart(point, between(from, to, share));
      if (gap <= reach) [best, reach] = [{ wall, from, to, share }, gap];
    }
  }
  return best;
}

/** On the grid; or else on a nearby wall or its end, so that no crack is left to see through. */
function snapped(point) {
  const onGrid = (value, most) => clamp(options.snap ? Math.round(value / options.snap) * options.snap : value, 0, most);
  const near = !options.snap && nearest(point, PULL);
  if (!near) return { x: onGrid(point.x, size().columns), y: onGrid(point.y, size().rows) };
  return [near.from, near.to].find((end) => apart(end, point) <= PULL) ?? between(near.from, near.to, near.share);
}

/** What the eraser takes: a whole door or window, or a wall from one line of the grid to the next. */
function erasable(point) {
  const near = nearest(point, NEAR);
  if (near?.wall.kind !== "wall") return near;
  const { from, to, share } = near;
  const axis = Math.abs(to.x - from.x) >= Math.abs(to.y - from.y) ? "x" : "y";
  const low = Math.floor(between(from, to, clamp(share, 1e-6, 1 - 1e-6))[axis]);
  const [start, end] = [low, low + 1].map((edge) => between(from, to, clamp((edge - from[axis]) / (to[axis] - from[axis]), 0, 1)));
  return { from: start, to: end };
}

const portal = (point) => nearest(point, NEAR, ({ kind }) => kind !== "wall");
const draw = (kind, stretch) => change("draw", { kind, line: line(stretch) }, mark("new", [stretch]));
const erase = (stretches) => change("erase", { lines: stretches.map(line) }, mark("doomed", stretches));

function extend(to) {
  const from = state.anchor;
  const long = from && apart(from, to) > 0.05;
  set({ anchor: !from || (long && options.tool === "wall") ? to : null });
  if (long) draw(options.tool, { from, to });
}

function dragEraser(last) {
  const found = new Map();
  return {
    move(point) {
      for (const stretch of trail(last, point).map(erasable).filter(Boolean)) found.set(String(line(stretch)), stretch);
      last = point;
      set({ stroke: mark("doomed", [...found.values()]) });
    },
    drop: () => erase([...found.values()]),
  };
}

function dragLine(start) {
  const stretch = (point) => ({ from: snapped(start), to: snapped(point) });
  return {
    move: (point) => set({ stroke: mark("new", [stretch(point)]), anchor: null }),
    drop: (point) => (apart(snapped(start), snapped(point)) > 0.05 ? draw(options.tool, stretch(point)) : set({ stroke: null })),
  };
}

export const walling = {
  title: "Walls",
  hint: () => HINTS[options.tool],

  step({ x, y }, across, down) {
    const pace = drawing() ? options.snap || 0.25 : 0.5;
    return { x: (Math.round(x / pace) + across) * pace, y: (Math.round(y / pace) + down) * pace };
  },

  tap(point) {
    if (drawing()) return extend(snapped(point));
    const found = (options.tool === "erase" ? erasable : portal)(point);
    if (found && options.tool === "erase") erase([found]);
    else if (found) draw(NEXT[found.wall.open ? "open door" : found.wall.kind], found);
  },

  grab: (start) => (drawing() ? dragLine(start) : options.tool === "erase" ? dragEraser(start) : null),

  sketch(pointer) {
    const dot = (point) => point && h("circle.nib.dot", { cx: point.x, cy: point.y, r: 0.11 });
    if (drawing()) {
      const to = pointer && snapped(pointer);
      return [state.anchor && to && mark("new", [{ from: state.anchor, to }]), dot(state.anchor), dot(to)];
    }
    const found = pointer && (options.tool === "erase" ? erasable : portal)(pointer);
    return found ? mark(options.tool === "erase" ? "doomed" : "new", [found]) : dot(pointer);
  },

  panel() {
    const tool = (name, symbol, label) => option(options, "tool", name, icon(symbol), label);
    return [
      group("Draw", h(".palette.three", tool("wall", "wall", "Wall"), tool("door", "door", "Door"), tool("window", "window", "Window"))),
      group("Change", h(".palette", tool("erase", "eraser", "Erase"), tool("switch", "redo", "Switch"))),
      group("Snap to", h(".palette.three", [[1, "Corners"], [0.5, "Halves"], [0, "Nothing"]].map(([snap, label]) => option(options, "snap", snap, label)))),
    ];
  },
};
