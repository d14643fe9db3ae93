// What the preparation pages share: loading and redrawing, sending a change, uploads, and undo.

import { get, post } from "/static/js/api.js";
import { h, icon, patch } from "/static/js/dom.js";
import { ask, toast } from "/static/js/notices.js";

const root = document.getElementById("prep");
let source, describe, data;

/** Show `view(data)` for the data at `url`, afresh after every change and on coming back to the tab. */
export function show(url, view) {
  [source, describe] = [url, view];
  addEventListener("visibilitychange", () => document.hidden || load());
  load();
}

async function load() {
  const answer = await get(source);
  if (answer.ok) data = answer;
  redraw();
}

export const redraw = () => data && patch(root, describe(data), data.last && lastChange(data.last));

/** Send a change. Resolves to the answer; a refusal is left to the caller. */
export async function send(path, body) {
  root.ariaBusy = true;
  const answer = await post(`/api/prep/${path}`, body, { quiet: true });
  await load();
  root.ariaBusy = false;
  return answer;
}

/** Send a change, and show its refusal, which may be a long list of faults. */
export async function change(path, body) {
  const answer = await send(path, body);
  if (!answer.ok) ask("Nothing was changed", h("ul.list.faults", answer.error.split("\n").map((fault) => h("li", fault))), { cancel: null, wide: true });
  return answer;
}

/** For a dialog's `submit`. */
export const refusalOf = async (path, body) => (await send(path, body)).error;

async function undo(serial) {
  const answer = await change("undo", { serial });
  if (answer.ok) toast(`Undone: ${answer.undone}`);
}

const lastChange = ({ text, serial }) =>
  h(".last-change.row.nowrap", { key: "last", role: "status" },
    h("span.grow.small", h("span.muted", "Last change: "), text),
    h("button.small", { onclick: () => undo(serial) }, icon("undo"), "Undo"));

/** A button that chooses a file and sends it. A browser loses a refusal that comes in mid-upload, so `limit` is checked here too. */
export function uploadButton(label, path, { accept = ".toml", limit, then }) {
  async function onchange({ target }) {
    const [file] = target.files;
    if (!file) return;
    const answer = file.size > limit
      ? toast(`${file.name} is too large: the limit is ${limit / 1e6} MB.`, "bad")
      : await change(`${path}?name=${encodeURIComponent(file.name)}`, file);
    target.value = "";
    if (answer?.ok) then?.(answer);
  }
  return h("label.button.upload", icon("upload"), label, h("input.unseen", { type: "file", accept, onchange }));
}

export const iconButton = (name, label, onclick) =>
  h("button.ghost.square.small", { type: "button", title: label, "aria-label": label, onclick }, icon(name));

export const iconLink = (name, label, href) =>
  h("a.button.ghost.square.small", { href, title: label, "aria-label": label }, icon(name));

/** A keyword as a label: `damage_bonus` is "Damage bonus", and `hp` is "HP". */
export const worded = (key) =>
  key.replaceAll("_", " ").replace(/\b(hp|ap|dt|xp)\b/g, (word) => word.toUpperCase()).replace(/^./, (first) => first.toUpperCase());
