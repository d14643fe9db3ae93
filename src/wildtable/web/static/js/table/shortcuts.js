// Keyboard shortcuts.

import { h, targetOf } from "../dom.js";
import { ask } from "../notices.js";
import { toggleTool, zoomIn, zoomOut } from "./map-input.js";
import { sendCommand } from "./requests.js";
import { inTurnOrder, showCreature } from "./roster.js";
import { state, update } from "./state.js";
import { cancel } from "./targeting.js";
import { endTurn } from "./turn-bar.js";
import { closeForm, formIsOpen } from "./verb-form.js";
import { showWholeMap } from "./viewport.js";

/**
 * Focus an element, if it is there once the page has been redrawn.
 * @param {string} selector
 */
const focus = (selector) =>
  queueMicrotask(() => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus());

function chooseNextCreature() {
  const own = inTurnOrder().filter(({ mine, up }) => mine && up);
  const cycle = own.some(({ acting }) => acting) ? own.filter(({ acting }) => acting) : own;
  if (cycle.length) showCreature(cycle[(cycle.findIndex(({ name }) => name === state.chosen) + 1) % cycle.length]);
}

function focusCommandLine() {
  update({ tab: "log" });
  focus("#command-input");
}

/** @type {Record<string, [about: string, act: () => void]>} */
const SHORTCUTS = {
  n: ["Choose your next creature", chooseNextCreature],
  m: ["Go to the map: arrows move the cursor, Enter chooses", () => focus("#map")],
  a: ["Go to the creature's actions", () => focus("#act .option")],
  o: ["Go to what waits for your answer", () => focus("#prompts :is(input, button)")],
  E: ["End the turn, or say that you are done", endTurn],
  r: ["Ruler", () => toggleTool("ruler")],
  p: ["Ping (or Alt and a click)", () => toggleTool("ping")],
  "+": ["Zoom in", zoomIn],
  "-": ["Zoom out", zoomOut],
  0: ["Show the whole map", showWholeMap],
  "/": ["Type a command", focusCommandLine],
  "?": ["These shortcuts", showShortcuts],
};

export function showShortcuts() {
  /** @param {string} key */
  const keyName = (key) => (/[A-Z]/.test(key) ? `Shift ${key}` : key.toUpperCase());
  const rows = [
    ...Object.entries(SHORTCUTS).map(([key, [about]]) => [keyName(key), about]),
    ["Ctrl Z", "Undo, or with Shift redo"],
    ["Esc", "Cancel"],
  ];
  const table = h(
    "table.small",
    h(
      "tbody",
      rows.map(([key, about]) => h("tr", h("td", h("kbd", key)), h("td", about))),
    ),
  );
  ask("Keyboard shortcuts", table, { accept: "Close", cancel: null });
}

addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const target = targetOf(event);
  if (!state.view || target?.closest("dialog")) return;
  if (key === "Escape") return formIsOpen() ? closeForm() : cancel();
  if (target?.matches("textarea, select, input:not([type=checkbox])") || altKey) return;
  if (ctrlKey || metaKey) {
    if (key.toLowerCase() !== "z") return;
    sendCommand(shiftKey ? "redo" : "undo");
  } else if (Object.hasOwn(SHORTCUTS, key) && !event.repeat) SHORTCUTS[key][1]();
  else return;
  event.preventDefault();
});
