// The map editor's page: it draws the map and the open tab, and passes input on to that tab's tool.

import { element, h, icon, patch, targetOf } from "/static/js/dom.js";
import { oncePerTap } from "/static/js/double-tap.js";
import { listen } from "/static/js/event-stream.js";
import { drawGround, drawWalls, GROUNDS, mapBounds } from "/static/js/ground.js";
import { memoize } from "/static/js/memoize.js";
import { panZoom } from "/static/js/panzoom.js";
import { ARROW_KEYS, squareName } from "/static/js/squares.js";
import { creatureTool, tokens } from "./creature-tool.js";
import { groundTool } from "./ground-tool.js";
import { pictureTool } from "./picture-tool.js";
import { isOnMap, mapSize, onUpdate, refresh, scene, sceneSelect, state, stepHistory, update } from "./state.js";
import { wallTool } from "./wall-tool.js";

/** @type {Record<string, import("./state.js").Tool>} */
const TOOLS = { ground: groundTool, walls: wallTool, picture: pictureTool, creatures: creatureTool };

const canvas = element("#canvas", SVGSVGElement);
const tool = () => TOOLS[state.tab];
const toolIsOn = () => state.scene !== null && !state.panning;

/** @type {(start: Point) => Drag | null} */
function startDrag(start) {
  const drag = toolIsOn() && tool().startDrag?.(start);
  if (!drag) return null;
  return {
    move(point) {
      state.pointer = null;
      drag.move?.(point);
    },
    drop: drag.drop,
    cancel: () => update({ stroke: null }),
  };
}

const camera = panZoom(canvas, { tap: (point) => toolIsOn() && tool().tap(point), hover: movePointer, startDrag });

const showWholeMap = () => camera.fit(mapBounds(scene().rows));
const zoomIn = () => camera.zoom(1.4);
const zoomOut = () => camera.zoom(1 / 1.4);

/** @type {(rows: string[], picture: Server.PictureTile | null) => VirtualElement} */
const ground = memoize((rows, picture) => drawGround(rows, picture && { tiles: [picture] }));

/** The whole picture, drawn faintly under the map, so that the parts beyond the map's edges show. */
const overhang = memoize((/** @type {Server.PictureTile} */ { url, ...place }) =>
  h("image.overhang", { href: url, ...place, preserveAspectRatio: "none" }),
);
const walls = memoize(drawWalls);

/** @type {{ scene?: Server.EditorScene, tab?: string, size?: string }} What the map was last drawn for. */
let drawn = {};

function drawMap() {
  const { tab } = state;
  if (scene() === drawn.scene && tab === drawn.tab) return;
  const { picture, rows } = scene();
  const tile = picture?.url
    ? { url: picture.url, x: picture.left, y: picture.top, width: picture.width, height: picture.height }
    : null;
  patch(
    element("#drawn", SVGGElement),
    tile && tab === "picture" && overhang(tile),
    ground(rows, tile),
    walls(scene().walls),
    tokens(),
  );
  const size = `${mapSize().columns} ${mapSize().rows}`;
  if (size !== drawn.size) showWholeMap();
  drawn = { scene: scene(), tab, size };
}

/** @param {Point} point */
function describeSquare(point) {
  const square = squareName(point);
  const { rows, creatures } = scene();
  const names = creatures.filter(({ at }) => at === square).map(({ name }) => name);
  return [square, GROUNDS[rows[Math.floor(point.y)][Math.floor(point.x)]].name, ...names].join(" · ");
}

/**
 * Move the pointer, and redraw only what depends on it.
 * @param {Point | null} pointer
 */
function movePointer(pointer) {
  state.pointer = pointer;
  if (!state.scene) return;
  patch(element("#overlay", SVGGElement), state.unsaved, state.stroke ?? (!state.panning && tool().overlay(pointer)));
  patch(element("#pointed"), pointer && isOnMap(pointer) && describeSquare(pointer));
}

/** @type {(symbol: string, label: string, props: Props) => VirtualElement} */
const iconButton = (symbol, label, props) =>
  h("button.square", { "aria-label": label, title: label, ...props }, icon(symbol));

/** Return whether the map that is shown has been saved, in words. */
function savingStatus() {
  if (state.delayed) return "Not saved yet: the table can't be reached. Keep this page open.";
  if (state.unsaved.length) return "Saving…";
  if (state.failure === "unanswered") return "Not saved: the last change got no answer.";
  if (state.failure === "refused") return "The last change was refused. Saved without it.";
  return `Saved. ${scene().open ? "Players see each change at once." : "Players see it when you open the scene."}`;
}

function drawControls() {
  const { delayed, panning } = state;
  const { undo, redo } = scene();
  patch(
    element("#commands"),
    iconButton("undo", undo ? `Undo: ${undo}` : "Undo", {
      "aria-disabled": !undo,
      onclick: oncePerTap(() => stepHistory("undo")),
    }),
    iconButton("redo", redo ? `Redo: ${redo}` : "Redo", {
      "aria-disabled": !redo,
      onclick: oncePerTap(() => stepHistory("redo")),
    }),
    h("span.saving.grow.small.muted", savingStatus()),
    iconButton("move", "Move the view", { "aria-pressed": panning, onclick: () => update({ panning: !panning }) }),
    iconButton("plus", "Zoom in", { class: "zoom", onclick: zoomIn }),
    iconButton("minus", "Zoom out", { class: "zoom", onclick: zoomOut }),
    iconButton("fit", "Show the whole map", { onclick: showWholeMap }),
    h("a.button.import", { href: "/maps/import", "aria-label": "Import a map" }, icon("upload"), "Import"),
  );
  patch(
    element("#tools"),
    h(
      "div",
      { role: "tablist" },
      Object.entries(TOOLS).map(([tab, { title }]) =>
        h(
          "button",
          {
            role: "tab",
            "aria-selected": tab === state.tab,
            onclick: () => update({ tab, anchor: null, panning: false }),
          },
          title,
        ),
      ),
    ),
    delayed
      ? h("p.advice.notice.warn", { role: "alert" }, savingStatus())
      : h("p.advice", { "aria-live": "polite" }, panning ? "Drag to move the view." : tool().hint()),
    h(".stack.scroll", { role: "tabpanel", key: state.tab, "aria-label": tool().title }, tool().panel()),
  );
  canvas.dataset.tool = panning ? "panning" : state.tab;
}

onUpdate(() => {
  drawMap();
  movePointer(state.pointer);
  if (!state.stroke) drawControls();
});

/** @type {(across: number, down: number, fine?: boolean) => void} */
function stepCursor(across, down, fine) {
  const from = state.pointer ?? camera.position;
  const to = tool().step(from, across, down, fine);
  const within = to.x >= 0 && to.y >= 0 && to.x <= mapSize().columns && to.y <= mapSize().rows;
  if (within || !isOnMap(tool().step(from, 0, 0))) movePointer(to);
  if (state.pointer) camera.reveal(state.pointer);
}

const useToolAtCursor = () => (state.pointer ? tool().tap(state.pointer) : stepCursor(0, 0));

canvas.onkeydown = (event) => {
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    Enter: useToolAtCursor,
    " ": useToolAtCursor,
    Delete: tool().remove,
    "+": zoomIn,
    "-": zoomOut,
    0: showWholeMap,
  };
  const arrow = ARROW_KEYS[event.key];
  const act = arrow ? () => stepCursor(...arrow, event.shiftKey) : keys[event.key];
  if (!act || !state.scene || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
};

addEventListener("keydown", (event) => {
  const target = targetOf(event);
  if (!state.scene || target?.closest("dialog")) return;
  const key = event.key.toLowerCase();
  if (key === "escape") {
    tool().cancel?.();
    update({ anchor: null });
  }
  if (
    (event.ctrlKey || event.metaKey) &&
    (key === "z" || key === "y") &&
    !target?.matches("input:not([type=checkbox], [type=file])")
  ) {
    event.preventDefault();
    stepHistory(key === "y" || event.shiftKey ? "redo" : "undo");
  }
});

sceneSelect.onchange = () => location.assign(`/maps?scene=${sceneSelect.value}`);
addEventListener("beforeunload", (event) => state.unsaved.length && event.preventDefault());
refresh();
listen("/api/events", { view: refresh, gone: () => location.assign("/maps") });
