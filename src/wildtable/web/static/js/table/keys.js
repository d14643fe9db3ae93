// Keyboard shortcuts.

import { h } from "../dom.js";
import { ask } from "../notices.js";
import { cancel } from "./aiming.js";
import { closeForm, formIsOpen } from "./forms.js";
import { fit } from "./framing.js";
import { camera, useTool } from "./gestures.js";
import { command } from "./server.js";
import { set, state } from "./state.js";
import { endTurn, inOrder, show } from "./turn.js";

const focus = (selector) => queueMicrotask(() => document.querySelector(selector)?.focus());

function next() {
  const own = inOrder().filter(({ mine, up }) => mine && up);
  const ring = own.some(({ acting }) => acting) ? own.filter(({ acting }) => acting) : own;
  if (ring.length) show(ring[(ring.findIndex(({ name }) => name === state.chosen) + 1) % ring.length]);
}

function toCommandLine() {
  set({ tab: "log" });
  focus("#typed");
}

const KEYS = {
  n: ["Choose your next creature", next],
  m: ["Go to the map: arrows move the cursor, Enter chooses", () => focus("#map")],
  a: ["Go to the creature's actions", () => focus("#act .option")],
  o: ["Go to what waits for your answer", () => focus("#prompts :is(input, button)")],
  E: ["End the turn, or say that you are done", endTurn],
  r: ["Ruler", () => useTool("ruler")],
  p: ["Ping (or Alt and a click)", () => useTool("ping")],
  "+": ["Zoom in", () => camera.zoom(1.3)],
  "-": ["Zoom out", () => camera.zoom(1 / 1.3)],
  0: ["Show the whole map", () => fit()],
  "/": ["Type a command", toCommandLine],
  "?": ["These shortcuts", showKeys],
};

export function showKeys() {
  const spelt = (key) => (/[A-Z]/.test(key) ? `Shift ${key}` : key.toUpperCase());
  const rows = [...Object.entries(KEYS).map(([key, [about]]) => [spelt(key), about]), ["Ctrl Z", "Undo, or with Shift redo"], ["Esc", "Cancel"]];
  ask("Keyboard shortcuts", h("table.small", h("tbody", rows.map(([key, about]) => h("tr", h("td", h("kbd", key)), h("td", about))))), { accept: "Close", cancel: null });
}

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (!state.view || target.closest("dialog")) return;
  if (key === "Escape") return formIsOpen() ? closeForm() : cancel();
  if (target.matches("textarea, select, input:not([type=checkbox])") || altKey) return;
  if (ctrlKey || metaKey) {
    if (key.toLowerCase() !== "z") return;
    command(shiftKey ? "redo" : "undo");
  } else if (Object.hasOwn(KEYS, key) && !event.repeat) KEYS[key][1]();
  else return;
  event.preventDefault();
});
