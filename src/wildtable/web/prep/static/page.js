// What the preparation pages have in common: loading and redrawing, sending a change, uploads, and undo.

import { get, post } from "/static/js/api.js";
import { element, h, icon, patch } from "/static/js/dom.js";
import { oncePerTap } from "/static/js/double-tap.js";
import { ask, toast } from "/static/js/notices.js";
import { announceStep, fromThisPage } from "/static/js/page-undo.js";

const root = element("#prep");

/** Fetch the page's data again, and draw it. `showPage` sets this. */
let reload = async () => {};

/** Draw the page from the data that it last fetched. `showPage` sets this. */
export let redraw = () => {};

/**
 * Show `draw(data)` for the data at `url`. It is fetched again after every change, and on coming back to the tab.
 * @template {object} Data
 * @param {string} url
 * @param {(data: Data) => Child} draw
 */
export function showPage(url, draw) {
  /** @type {(Data & Partial<Server.PrepPage>) | undefined} */
  let data;
  redraw = () => {
    if (data) patch(root, draw(data), drawLastChange(data));
  };
  reload = async () => {
    const answer = await get(fromThisPage(url));
    if (answer.ok) data = /** @type {Data} */ (answer);
    redraw();
  };
  addEventListener("visibilitychange", () => document.hidden || reload());
  reload();
}

/**
 * Send a change, and draw the page as it then is. A refusal is left to the caller.
 * @template [Reply=object]
 * @param {string} path The route, after `/api/prep/`.
 * @param {unknown} [body]
 */
async function send(path, body) {
  root.ariaBusy = "true";
  /** @type {Answer<Reply>} */
  const answer = await post(fromThisPage(`/api/prep/${path}`), body, { quiet: true });
  await reload();
  root.ariaBusy = "false";
  return answer;
}

/**
 * Send a change. A refusal is shown in a dialog, since it may be a long list of faults.
 * @template [Reply=object]
 * @param {string} path The route, after `/api/prep/`.
 * @param {unknown} [body]
 */
export async function sendChange(path, body) {
  /** @type {Answer<Reply>} */
  const answer = await send(path, body);
  if (!answer.ok) {
    const faults = answer.error.split("\n").map((fault) => h("li", fault));
    ask("Nothing was changed", h("ul.list.faults", faults), { cancel: null, wide: true });
  }
  return answer;
}

/**
 * Send a change from a dialog's `submit`. It resolves to the refusal, if there is one, for that dialog to show.
 * @param {string} path The route, after `/api/prep/`.
 * @param {unknown} body
 */
export const submitChange = async (path, body) => (await send(path, body)).error;

/**
 * @param {"undo" | "redo"} verb
 * @param {Server.HistoryStep | null | undefined} step
 */
function stepButton(verb, step) {
  const label = verb === "undo" ? "Undo" : "Redo";
  const onclick = oncePerTap(async () => {
    if (step && (await sendChange(verb, { serial: step.serial })).ok) announceStep(verb, step.text);
  });
  const title = step && `${label}: ${step.text}`;
  return h("button.small", { onclick, title, "aria-disabled": !step }, icon(verb), label);
}

/**
 * Draw Undo and Redo for this page's own changes. Both keep their places, so that a second click can't miss.
 * @param {Partial<Server.PrepPage>} page
 */
function drawLastChange({ last, redo }) {
  const shown = last ?? redo;
  if (!shown) return null;
  return h(
    ".last-change.row.nowrap",
    { key: "last", role: "status" },
    h("span.grow.small", h("span.muted", last ? "Last change: " : "Undone: "), shown.text),
    stepButton("undo", last),
    stepButton("redo", redo),
  );
}

/**
 * Draw a button that asks for a file and sends it.
 * The size is checked here as well as by the server, since a browser loses a refusal that comes during an upload.
 * @template [Reply=object]
 * @param {string} label
 * @param {string} path The route, after `/api/prep/`.
 * @param {{ accept?: string, limit: number, onUploaded?: (reply: Reply) => unknown }} options
 */
export function uploadButton(label, path, { accept = ".toml", limit, onUploaded }) {
  /** @param {EventOn<HTMLInputElement>} event */
  async function onchange({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    if (file.size > limit) toast(`${file.name} is too large: the limit is ${limit / 1e6} MB.`, "bad");
    else {
      /** @type {Answer<Reply>} */
      const answer = await sendChange(`${path}?name=${encodeURIComponent(file.name)}`, file);
      if (answer.ok) onUploaded?.(/** @type {Reply} */ (answer));
    }
    target.value = "";
  }
  return h("label.button.upload", icon("upload"), label, h("input.unseen", { type: "file", accept, onchange }));
}
