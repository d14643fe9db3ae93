// The log of what has happened.

import { get } from "../api.js";
import { element, h, icon } from "../dom.js";
import { memoize, memoizeEach } from "../memoize.js";
import { seatUrl } from "../view-as.js";
import { creatureNamed, update, view } from "./state.js";
import { sideIndex } from "./tokens.js";

/** @type {Record<string, string | undefined>} */
const ICONS = {
  move: "boot",
  pass: "check",
  fail: "close",
  harm: "drop",
  boon: "heart",
  doom: "skull",
  note: "leaf",
  aside: "hidden",
  turn: "flag",
  victory: "crown",
};
const ENTRIES_IN_VIEW = 40;
const ENTRIES_IN_PAGE = 100; // how many earlier ones the server gives at a time
const NEAR_END = 60; // pixels from the newest line, within which the reader is still following the log

/** @type {Server.LogItem[] | null} The log with its earlier entries, once the reader has asked for them. */
let extendedLog = null;
let reachedStart = false;
let scrolledBack = 0; // noted at each scroll, since reading scrollTop later would force a layout

const box = element("#log");
box.addEventListener("scroll", () => {
  scrolledBack = -box.scrollTop;
});

/**
 * Scroll to the newest line, unless the reader has gone back to read.
 * @param {boolean} force Scroll even then.
 */
export function scrollToNewest(force) {
  if (scrolledBack > 0 && (force || scrolledBack < NEAR_END)) box.scrollTop = 0;
}

/**
 * Mark up a roll's faces, which the log puts between ‹ and ›, with a dropped one between tildes.
 * @param {string} text
 */
const withFaces = (text) =>
  text.split(/‹(.*?)›/).map((piece, index) =>
    index % 2
      ? h(
          "span.faces",
          piece.split(/~(\d+)~/).map((face, place) => (place % 2 ? h("s", face) : face)),
        )
      : piece,
  );

/** @param {Server.ShownPart} part */
function logPart({ text, who }) {
  if (!who) return withFaces(text);
  const creature = creatureNamed(who);
  return h("b.who", { class: creature && `side-${sideIndex(creature.side)}` }, text);
}

/** @param {Server.ShownLine} line */
export const logLine = ({ kind, parts }) =>
  h("p.line", { class: `line-${kind}` }, icon(ICONS[kind] ?? "leaf"), h("span", parts.map(logPart)));

async function loadEarlier() {
  const shown = loadedEntries();
  /** @type {Answer<Server.LogPage>} */
  const answer = await get(seatUrl("/api/log", { before: String(shown[0].id) }));
  if (!answer.ok) return;
  extendedLog = [...answer.log, ...shown];
  reachedStart = answer.log.length < ENTRIES_IN_PAGE;
  update();
}

/** Return the view's entries, after any earlier ones that were loaded and still join up with them. */
function loadedEntries() {
  const { log } = view();
  const overlap = extendedLog?.findIndex(({ id }) => id === log[0]?.id) ?? -1;
  if (overlap < 0) [extendedLog, reachedStart] = [null, false];
  extendedLog &&= [...extendedLog.slice(0, overlap), ...log];
  return extendedLog ?? log;
}

/** An entry is drawn once, so a name in it keeps the colour that it had then. */
const drawEntries = memoizeEach((/** @type {Server.LogItem} */ { id, by, text, secret, lines }) =>
  h(
    "article.entry",
    { key: id, class: secret && "secret", title: [by, text].filter(Boolean).join(": ") },
    secret && h("span.badge", icon("hidden"), "Not in the players' log"),
    lines.map(logLine),
  ),
);

/** @type {(log: Server.LogItem[], hasEarlier: boolean) => VirtualElement} */
const drawLog = memoize((log, hasEarlier) => {
  const entries = log.filter(({ lines }) => lines.length);
  return h(
    "div",
    hasEarlier && h("button.ghost.small.earlier", { onclick: loadEarlier }, icon("up"), "Earlier"),
    drawEntries(entries.map((entry) => [entry.id, entry])),
    !entries.length && h("p.empty", "The tale has yet to begin."),
  );
});

export const logPanel = () => drawLog(loadedEntries(), view().log.length >= ENTRIES_IN_VIEW && !reachedStart);
