// The log, and the command line under it.

import { get } from "../api.js";
import { h, icon, patch, remembered } from "../dom.js";
import { command } from "./server.js";
import { address, kept, named, set, state, type, typed } from "./state.js";
import { sideIndex } from "./tokens.js";

const ICONS = { move: "boot", pass: "check", fail: "close", harm: "drop", boon: "heart", doom: "skull", note: "leaf", turn: "flag" };
const HISTORY = 50;

let older = []; // entries from before the view's own, once they are asked for
let exhausted = false;
let reply = null; // the answer to a typed command that changed nothing
let recalled = 0;

export function line({ kind, parts }) {
  const name = ({ text, who }) => h("b.who", { class: named(who) && `side-${sideIndex(named(who).side)}` }, text);
  return h("p.line", { class: `line-${kind}` }, icon(ICONS[kind] ?? "leaf"), h("span", parts.map((part) => (part.who ? name(part) : part.text))));
}

async function readBack(before) {
  const answer = await get(address("/api/log", { before }));
  if (!answer.ok) return;
  exhausted = !answer.log.length;
  older = [...answer.log, ...older];
  set();
}

/** The view's entries have moved on, so those fetched no longer join them. */
export function forgetOlder() {
  [older, exhausted] = [[], false];
}

const entries = remembered((log, more) =>
  h("div",
    more && h("button.ghost.small.earlier", { onclick: () => readBack(log[0].id) }, icon("up"), "Earlier"),
    log.filter(({ lines }) => lines.length).map(({ id, by, text, secret, lines }) =>
      h("article.entry", { key: id, class: secret && "secret", title: [by, text].filter(Boolean).join(": ") },
        secret && h("span.badge", icon("hidden"), "Players don't see this"),
        lines.map(line))),
    !log.some(({ lines }) => lines.length) && h("p.empty", "The tale has yet to begin.")));

/** Follows the newest line, unless the reader has scrolled back. */
export function drawLog(element) {
  const following = element.scrollHeight - element.scrollTop - element.clientHeight < 60 || !element.dataset.seen;
  patch(element, entries([...older, ...state.view.log], state.view.log.length >= 40 && !exhausted));
  if (following) element.scrollTop = element.scrollHeight;
  element.dataset.seen = element.clientHeight ? "yes" : "";
}

async function onsubmit(event) {
  event.preventDefault();
  const text = typed("command").trim();
  if (!text || state.sending) return;
  const answer = await command(text, { quiet: true });
  reply = answer.ok ? answer.lines?.length && { text: answer.lines.join("\n") } : { text: answer.error, tone: "bad" };
  recalled = 0;
  if (answer.ok) type("history", [text, ...typed("history", []).filter((past) => past !== text)].slice(0, HISTORY));
  if (answer.ok && typed("command").trim() === text) type("command", "");
  set();
}

function onkeydown(event) {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const history = ["", ...typed("history", [])];
  recalled = Math.max(0, Math.min(history.length - 1, recalled + step));
  type("command", history[recalled]);
}

function dismiss() {
  reply = null;
  set();
}

export const commandLine = () => [
  h("div", { role: "status" }, Boolean(reply) && h(".reply.notice", { class: reply.tone },
    h("span.grow", reply.text),
    h("button.ghost.small.square", { "aria-label": "Dismiss", onclick: dismiss }, icon("close")))),
  h("form.row.nowrap", { onsubmit },
    h("input.grow", { ...kept("command"), id: "typed", "aria-label": "Command", placeholder: "Type a command, or help", autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "send", onkeydown }),
    h("button.square", { "aria-label": "Send" }, icon("send"))),
];
