// The log, and the command line under it.

import { get } from "../api.js";
import { h, icon } from "../dom.js";
import { memoize, memoizeEach } from "../memoize.js";
import { seatUrl } from "../view-as.js";
import { command } from "./server.js";
import { kept, named, set, state, type, typed } from "./state.js";
import { sideIndex } from "./tokens.js";

const ICONS = { move: "boot", pass: "check", fail: "close", harm: "drop", boon: "heart", doom: "skull", note: "leaf", aside: "hidden", turn: "flag" };
const HISTORY = 50; // typed commands that the arrow keys bring back
const [IN_VIEW, PAGE] = [40, 100]; // entries that a view holds, and that the server gives of earlier ones
const NEARLY = 60; // pixels from its foot, within which the log is still being followed

let longer = null; // more of the log, once it is asked for
let exhausted = false;
let reply = null; // the answer to a typed command that changed nothing
let recalled = 0;
let scrolledBack = 0; // noted as it happens, since asking for it would have the page laid out

const box = document.getElementById("log");
box.addEventListener("scroll", () => (scrolledBack = -box.scrollTop));

/** Go back to the newest line: in any case, or only if the reader had hardly left it. */
export function followLog(anyway) {
  if (scrolledBack > 0 && (anyway || scrolledBack < NEARLY)) box.scrollTop = 0;
}

/** The log puts a roll's faces between ‹ and ›, and a dropped one between tildes. */
const withFaces = (text) =>
  text.split(/‹(.*?)›/).map((piece, index) =>
    (index % 2 ? h("span.faces", piece.split(/~(\d+)~/).map((face, place) => (place % 2 ? h("s", face) : face))) : piece));

export function line({ kind, parts }) {
  const name = ({ text, who }) => h("b.who", { class: named(who) && `side-${sideIndex(named(who).side)}` }, text);
  return h("p.line", { class: `line-${kind}` }, icon(ICONS[kind] ?? "leaf"), h("span", parts.map((part) => (part.who ? name(part) : withFaces(part.text)))));
}

async function readBack() {
  const shown = known();
  const answer = await get(seatUrl("/api/log", { before: shown[0].id }));
  if (!answer.ok) return;
  [longer, exhausted] = [[...answer.log, ...shown], answer.log.length < PAGE];
  set();
}

/** The view's entries, after those of the longer log that come before them. */
function known() {
  const { log } = state.view;
  const joint = longer?.findIndex(({ id }) => id === log[0]?.id) ?? -1;
  if (joint < 0) [longer, exhausted] = [null, false];
  longer &&= [...longer.slice(0, joint), ...log];
  return longer ?? log;
}

/** A name keeps the colour that it had when its entry came. */
const entries = memoizeEach(({ id, by, text, secret, lines }) =>
  h("article.entry", { key: id, class: secret && "secret", title: [by, text].filter(Boolean).join(": ") },
    secret && h("span.badge", icon("hidden"), "Players don't see this"),
    lines.map(line)));

const tale = memoize((log, more) =>
  h("div",
    more && h("button.ghost.small.earlier", { onclick: readBack }, icon("up"), "Earlier"),
    entries(log.filter(({ lines }) => lines.length).map((entry) => [entry.id, entry])),
    !log.some(({ lines }) => lines.length) && h("p.empty", "The tale has yet to begin.")));

export const logPanel = () => tale(known(), state.view.log.length >= IN_VIEW && !exhausted);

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
