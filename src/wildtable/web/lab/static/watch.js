// One simulated fight on the table's own map, step by step or played. Nothing here can give a command.

import { get } from "/static/js/api.js";
import { h, icon, patch } from "/static/js/dom.js";
import { bounds } from "/static/js/ground.js";
import { panZoom } from "/static/js/panzoom.js";
import { board } from "/static/js/table/board.js";
import { line } from "/static/js/table/log.js";
import { state } from "/static/js/table/state.js";
import { healthShare, healthText, healthTone, portrait } from "/static/js/table/tokens.js";
import { capital } from "./verdict.js";

const SPEEDS = { Slow: 1800, Steady: 900, Brisk: 250 }; // milliseconds a step
const LOG_LENGTH = 60;
const ONLOOKER = { id: "onlooker", role: "spectator" };

const part = (id) => document.getElementById(id);
const camera = panZoom(part("replay"));
const frames = [];
let [at, timer, speed, cut] = [0, null, SPEEDS.Steady, false];

function unfold({ first, steps }) {
  frames.push({ ...first, lines: [] });
  for (const step of steps) frames.push({ ...frames.at(-1), ...step, creatures: { ...frames.at(-1).creatures, ...step.creatures } });
}

function go(to, playing = false) {
  clearTimeout(timer);
  at = Math.max(0, Math.min(to, frames.length - 1));
  timer = playing && at < frames.length - 1 ? setTimeout(() => go(at + 1, true), speed) : null;
  draw();
}

const toggle = () => (timer ? go(at) : go(at < frames.length - 1 ? at + 1 : 0, true));

function flashes(creatures) {
  return creatures.flatMap(({ name, at: square, hp }) => {
    const change = hp - (frames[at - 1]?.creatures[name]?.hp ?? hp);
    return change ? { id: `${at} ${name}`, square, text: change > 0 ? `+${change}` : `−${-change}`, tone: change > 0 ? "healed" : "harmed" } : [];
  });
}

function status({ round, turn, winner }) {
  if (at < frames.length - 1) return round ? `Round ${round}: ${turn} to act` : "Before the fight";
  if (cut) return "The rest is too long to show";
  return winner ? `${capital(winner)} won, after round ${round}` : "A draw";
}

const step = (symbol, label, to) =>
  h("button.square", { "aria-label": label, title: label, "aria-disabled": !frames[to], onclick: () => go(to) }, icon(symbol));

const controls = (scene) => [
  step("left", "Step back", at - 1),
  h("button.primary.toggle", { onclick: toggle }, icon(timer ? "pause" : "play"), timer ? "Pause" : "Play"),
  step("right", "Step on", at + 1),
  h("select", { "aria-label": "Speed", value: speed, onchange: ({ target }) => (speed = Number(target.value)) }, Object.entries(SPEEDS).map(([name, value]) => h("option", { value }, name))),
  h("label.scrub",
    h("span.row.spread.nowrap.small", h("strong", { role: "status" }, status(scene)), h("span.muted", `${at} of ${frames.length - 1}`)),
    h("input", { id: "place", type: "range", "aria-label": "Step", min: 0, max: frames.length - 1, oninput: ({ target }) => go(Number(target.value)) })),
];

const member = (creature) =>
  h(".member", { key: creature.name, role: "listitem", class: [creature.acting && "acting", creature.dead && "dead"], title: creature.conditions.map(({ title }) => title).join(", ") },
    portrait(creature),
    h("strong", creature.name),
    h("span.muted", creature.dead ? "dead" : healthText(creature)),
    h("span.meter", { class: healthTone(creature), style: { "--share": healthShare(creature) } }));

function draw() {
  const creatures = Object.values(frames[at].creatures).filter(Boolean);
  Object.assign(state, { view: { ...frames[at], creatures, you: ONLOOKER, table: {} }, flashes: flashes(creatures) });
  const from = Math.max(1, at - LOG_LENGTH);
  patch(part("replay"), board());
  patch(part("controls"), controls(state.view.scene));
  patch(part("cast"), creatures.map(member));
  patch(part("log"), h("div", at ? frames.slice(from, at + 1).map(({ command, lines }, index) => h("article.entry", { key: from + index, title: command }, lines.map(line))) : h("p.empty", "Press Play, or step with the arrow keys.")));
  part("place").value = at;
  part("log").scrollTop = 0; // its foot
}

addEventListener("keydown", (event) => {
  const act = { ArrowLeft: () => go(at - 1), ArrowRight: () => go(at + 1), Home: () => go(0), End: () => go(frames.length), " ": toggle }[event.key];
  if (!act || !frames.length || event.altKey || event.target.matches(event.key === " " ? "a, button, select" : "select")) return;
  event.preventDefault();
  act();
});

const film = await get(`/api/lab/fight${location.search}`, { quiet: true });
if (film.ok) {
  cut = film.cut;
  unfold(film);
  camera.fit(bounds(film.first.map.rows));
  draw();
} else patch(part("log"), h("div", h("p.notice.bad", { role: "alert" }, film.error)));
