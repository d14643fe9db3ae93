// The map editor. Each tab is a tool, with a `panel`, a `hint`, a `sketch` over the map, and `tap`, `grab` and `step`.

import { h, icon, patch } from "/static/js/dom.js";
import { memoize } from "/static/js/memoize.js";
import { GROUNDS, bounds, drawGround, drawWalls } from "/static/js/ground.js";
import { panZoom } from "/static/js/panzoom.js";
import { squareName } from "/static/js/squares.js";
import { listen } from "/static/js/stream.js";
import { picturing } from "./aligning.js";
import { casting, tokens } from "./casting.js";
import { painting } from "./painting.js";
import { changes, onMap, refresh, send, set, size, state } from "./state.js";
import { walling } from "./walling.js";

const TOOLS = { ground: painting, walls: walling, picture: picturing, creatures: casting };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const part = (id) => document.getElementById(id);
const tool = () => TOOLS[state.tab];
const idle = () => !state.plan || state.panning;

const view = panZoom(part("canvas"), {
  tap: (point) => idle() || tool().tap(point),
  hover: point,
  grab(start) {
    const drag = !idle() && tool().grab?.(start);
    if (!drag) return null;
    const move = (to) => {
      state.pointer = null;
      drag.move(to);
    };
    return { move, drop: drag.drop, cancel: () => set({ stroke: null }) };
  },
});

const fit = () => view.fit(bounds(state.plan.rows));
const undo = (redo) => state.plan[redo ? "redo" : "undo"] && send("undo", { redo });

function cancel() {
  tool().cancel?.();
  set({ anchor: null });
}

const ground = memoize((rows, picture) => drawGround(rows, picture && { tiles: [picture] }));
const overhang = memoize(({ url, ...place }) => h("image.overhang", { href: url, ...place, preserveAspectRatio: "none" }));
const walls = memoize(drawWalls);
let drawn = {};

function drawMap() {
  const { plan, tab } = state;
  if (plan === drawn.plan && tab === drawn.tab) return;
  const { url, left: x, top: y, width, height } = plan.picture ?? {};
  const picture = url && { url, x, y, width, height };
  patch(part("drawn"), picture && tab === "picture" && overhang(picture), ground(plan.rows, picture), walls(plan.walls), tokens(plan.creatures));
  const shape = `${size().columns} ${size().rows}`;
  if (shape !== drawn.shape) fit();
  drawn = { plan, tab, shape };
}

function point(pointer) {
  state.pointer = pointer;
  if (!state.plan) return;
  patch(part("sketch"), state.unsaved, state.stroke ?? (!state.panning && tool().sketch(pointer)));
  const square = pointer && onMap(pointer) && squareName(pointer);
  const words = square && [square, GROUNDS[state.plan.rows[Math.floor(pointer.y)][Math.floor(pointer.x)]].name];
  patch(part("pointed"), words && [...words, ...state.plan.creatures.filter(({ at }) => at === square).map(({ name }) => name)].join(" · "));
}

const square = (symbol, label, props) => h("button.square", { "aria-label": label, title: label, ...props }, icon(symbol));

function drawControls() {
  const { plan, unsaved, panning } = state;
  patch(part("commands"),
    square("undo", plan.undo ? `Undo: ${plan.undo}` : "Undo", { "aria-disabled": !plan.undo, onclick: () => undo(false) }),
    square("redo", plan.redo ? `Redo: ${plan.redo}` : "Redo", { "aria-disabled": !plan.redo, onclick: () => undo(true) }),
    h("span.saving.grow.small.muted", unsaved.length ? "Saving…" : `Saved. ${plan.open ? "Players see each change at once." : "Players see it when you open the scene."}`),
    square("move", "Move the view", { "aria-pressed": panning, onclick: () => set({ panning: !panning }) }),
    square("plus", "Zoom in", { class: "zoom", onclick: () => view.zoom(1.4) }),
    square("minus", "Zoom out", { class: "zoom", onclick: () => view.zoom(1 / 1.4) }),
    square("fit", "Show the whole map", { onclick: fit }),
    h("a.button.import", { href: "/maps/import", "aria-label": "Import a map" }, icon("upload"), "Import"));
  patch(part("tools"),
    h("div", { role: "tablist" }, Object.entries(TOOLS).map(([tab, { title }]) =>
      h("button", { role: "tab", "aria-selected": tab === state.tab, onclick: () => set({ tab, anchor: null, panning: false }) }, title))),
    h("p.advice", { "aria-live": "polite" }, panning ? "Drag to move the view." : tool().hint()),
    h(".stack.scroll", { role: "tabpanel", key: state.tab, "aria-label": tool().title }, tool().panel()));
  part("canvas").dataset.tool = panning ? "panning" : state.tab;
}

changes.addEventListener("change", () => {
  if (!state.plan) return;
  drawMap();
  point(state.pointer);
  if (!state.stroke) drawControls();
});

function steer([across, down], fine) {
  const from = state.pointer ?? view.camera;
  const to = tool().step(from, across, down, fine);
  const within = to.x >= 0 && to.y >= 0 && to.x <= size().columns && to.y <= size().rows;
  if (within || !onMap(tool().step(from, 0, 0))) point(to);
  if (state.pointer) view.reveal(state.pointer);
}

part("canvas").onkeydown = (event) => {
  const use = () => (state.pointer ? tool().tap(state.pointer) : steer([0, 0]));
  const keys = { Enter: use, " ": use, Delete: tool().remove, "+": () => view.zoom(1.4), "-": () => view.zoom(1 / 1.4), 0: fit };
  const act = ARROWS[event.key] ? () => steer(ARROWS[event.key], event.shiftKey) : keys[event.key];
  if (!act || !state.plan || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
};

addEventListener("keydown", (event) => {
  if (!state.plan || event.target.closest("dialog")) return;
  const key = event.key.toLowerCase();
  if (key === "escape") cancel();
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !event.target.matches("input:not([type=checkbox], [type=file])")) {
    event.preventDefault();
    undo(key === "y" || event.shiftKey);
  }
});

part("scene").onchange = ({ target }) => location.assign(`/maps?scene=${target.value}`);
addEventListener("beforeunload", (event) => state.unsaved.length && event.preventDefault());
refresh();
listen("/api/events", { view: refresh, gone: () => location.assign("/maps") });
