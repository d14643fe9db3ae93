// Replaying one simulated fight on the table's own map. Nothing here can send a command.

import { get } from "/static/js/api.js";
import { element, h, icon, patch, targetOf } from "/static/js/dom.js";
import { mapBounds } from "/static/js/ground.js";
import { panZoom } from "/static/js/panzoom.js";
import { board } from "/static/js/table/board.js";
import { logLine } from "/static/js/table/log.js";
import { state } from "/static/js/table/state.js";
import { healthMeter, healthText, hpFlash, portrait } from "/static/js/table/tokens.js";
import { capitalise } from "/static/js/text.js";

/** @typedef {Omit<Server.ReplayFrame, "creatures"> & Pick<Server.ReplayStep, "creatures"> & { command?: string }} Frame */

const SPEEDS = { Slow: 1800, Steady: 900, Brisk: 250 }; // milliseconds a step
const LOG_LENGTH = 60;

/** The parts of a view that the table's drawing code reads, and a frame doesn't have. */
const SEAT_PARTS = { you: { id: "onlooker", role: "spectator" }, table: {} };

const svg = element("#replay", SVGSVGElement);
const log = element("#log");
const camera = panZoom(svg);

/** @type {Frame[]} */
const frames = [];
let current = 0;
let timer = 0; // 0 unless it is playing
let speed = SPEEDS.Steady;
let cutShort = false;

/**
 * Build every frame from the first one and what each step changed.
 * @param {Server.Replay} replay
 */
function buildFrames({ first, steps }) {
  frames.push({ ...first, lines: [] });
  for (const step of steps) {
    const last = frames[frames.length - 1];
    frames.push({ ...last, ...step, creatures: { ...last.creatures, ...step.creatures } });
  }
}

/** @type {(index: number, playing?: boolean) => void} */
function goTo(index, playing = false) {
  clearTimeout(timer);
  current = Math.max(0, Math.min(index, frames.length - 1));
  timer = playing && current < frames.length - 1 ? setTimeout(() => goTo(current + 1, true), speed) : 0;
  draw();
}

const togglePlaying = () => (timer ? goTo(current) : goTo(current < frames.length - 1 ? current + 1 : 0, true));

/** @param {Server.CreatureView[]} creatures */
const hpFlashes = (creatures) =>
  creatures.flatMap(({ name, at, hp }) => {
    const before = frames[current - 1]?.creatures[name]?.hp;
    return hp === null || before == null || hp === before
      ? []
      : { id: `${current} ${name}`, ...hpFlash(at, hp - before) };
  });

function statusText() {
  const { round, turn, winner } = frames[current].scene;
  if (current < frames.length - 1) return round ? `Round ${round}: ${turn} to act` : "Before the fight";
  if (cutShort) return "The rest is too long to show";
  return winner ? `${capitalise(winner)} won, after round ${round}` : "A draw";
}

/** @type {(symbol: string, label: string, index: number) => VirtualElement} */
const stepButton = (symbol, label, index) =>
  h(
    "button.square",
    { "aria-label": label, title: label, "aria-disabled": !frames[index], onclick: () => goTo(index) },
    icon(symbol),
  );

/** @param {EventOn<HTMLSelectElement>} event */
function changeSpeed({ target }) {
  speed = Number(target.value);
}

const controls = () => [
  stepButton("left", "Step back", current - 1),
  h("button.primary.toggle", { onclick: togglePlaying }, icon(timer ? "pause" : "play"), timer ? "Pause" : "Play"),
  stepButton("right", "Step on", current + 1),
  h(
    "select",
    { "aria-label": "Speed", value: speed, onchange: changeSpeed },
    Object.entries(SPEEDS).map(([name, value]) => h("option", { value }, name)),
  ),
  h(
    "label.scrub",
    h(
      "span.row.spread.nowrap.small",
      h("strong", { role: "status" }, statusText()),
      h("span.muted", `${current} of ${frames.length - 1}`),
    ),
    h("input", {
      id: "place",
      type: "range",
      "aria-label": "Step",
      min: 0,
      max: frames.length - 1,
      oninput: ({ target }) => goTo(Number(target.value)),
    }),
  ),
];

/** @param {Server.CreatureView} creature */
const creatureRow = (creature) =>
  h(
    ".member",
    {
      key: creature.name,
      role: "listitem",
      class: [creature.acting && "acting", creature.dead && "dead"],
      title: creature.conditions.map(({ title }) => title).join(", "),
    },
    portrait(creature),
    h("strong", creature.name),
    h("span.muted", creature.dead ? "dead" : healthText(creature)),
    healthMeter(creature),
  );

function logEntries() {
  if (!current) return h("p.empty", "Press Play, or step with the arrow keys.");
  const from = Math.max(1, current - LOG_LENGTH);
  return frames
    .slice(from, current + 1)
    .map(({ command, lines }, index) => h("article.entry", { key: from + index, title: command }, lines.map(logLine)));
}

function draw() {
  const creatures = Object.values(frames[current].creatures).filter((creature) => creature !== null);
  Object.assign(state, { view: { ...frames[current], creatures, ...SEAT_PARTS }, flashes: hpFlashes(creatures) });
  patch(svg, board());
  patch(element("#controls"), controls());
  patch(element("#cast"), creatures.map(creatureRow));
  patch(log, h("div", logEntries()));
  element("#place", HTMLInputElement).value = String(current);
  log.scrollTop = 0; // The log is laid out from the bottom, so this is its newest line.
}

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  ArrowLeft: () => goTo(current - 1),
  ArrowRight: () => goTo(current + 1),
  Home: () => goTo(0),
  End: () => goTo(frames.length),
  " ": togglePlaying,
};

addEventListener("keydown", (event) => {
  const act = KEYS[event.key];
  if (
    !act ||
    !frames.length ||
    event.altKey ||
    targetOf(event)?.matches(event.key === " " ? "a, button, select" : "select")
  )
    return;
  event.preventDefault();
  act();
});

/** @type {Answer<Server.Replay>} */
const replay = await get(`/api/lab/fight${location.search}`, { quiet: true });
if (replay.ok) {
  cutShort = replay.cut;
  buildFrames(replay);
  camera.fit(mapBounds(replay.first.map.rows));
  draw();
} else patch(log, h("div", h("p.notice.bad", { role: "alert" }, replay.error)));
