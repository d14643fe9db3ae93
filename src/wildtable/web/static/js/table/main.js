// The table: takes each view from the server, and draws every part of the page from it.

import { h, icon, patch } from "../dom.js";
import { centre } from "../squares.js";
import { listen } from "../stream.js";
import { seatUrl } from "../view-as.js";
import { aimCard } from "./aiming.js";
import { announce, flash } from "./announcing.js";
import { board, caption } from "./board.js";
import { creaturePanel } from "./creature.js";
import { atHand, designerPanel } from "./designer.js";
import { formCard, quoteForm } from "./forms.js";
import { frame, keepWatching } from "./framing.js";
import { camera, placeCard, tools } from "./gestures.js";
import { commandLine, followLog, logPanel } from "./log.js";
import { prompts } from "./prompts.js";
import { notesPanel, saveNotes, seatsPanel } from "./seats.js";
import { catchUp, justActed } from "./server.js";
import { chosen, compact, isDesigner, onChange, openTab, preview, set, state } from "./state.js";
import { banners, inOrder, roster, sceneBar, turnBar } from "./turn.js";

/** The parts that are drawn only while their tab is open, by the ids of their elements. */
const PANELS = {
  act: { act: creaturePanel },
  log: { command: commandLine },
  designer: { "controls-at-hand": atHand, orders: designerPanel },
  seats: { "panel-seats": seatsPanel },
  notes: { "panel-notes": notesPanel },
};
const part = (id) => document.getElementById(id);
let inSight; // the creature that the roster was last scrolled to
let lastSubject; // the creature and turn that its panel was last drawn for

function open(tab) {
  set({ tab });
  queueMicrotask(() => followLog(true));
}

function tabs(current) {
  const tab = (name, symbol, title) =>
    h("button", { key: name, role: "tab", "aria-selected": name === current, tabindex: name === current ? 0 : -1, onclick: () => open(name) }, icon(symbol), title);
  return [
    compact.matches && tab("act", "sword", "Act"),
    tab("log", "scroll", "Log"),
    isDesigner() && tab("designer", "crown", "Designer"),
    tab("seats", "people", "Seats"),
    tab("notes", "pencil", "Notes"),
  ];
}

onChange(() => {
  const { you, stamp, scene } = state.view;
  const [watching, tab] = [you.role === "spectator", openTab()];
  const busy = state.sending > 0 || Boolean(chosen() && preview()?.stamp !== stamp);
  Object.assign(part("main").dataset, { role: you.role, tab, stamp, online: state.online });
  part("main").setAttribute("aria-busy", busy);
  for (const name of ["log", "designer", "seats", "notes"]) part(`panel-${name}`).hidden = name !== tab;
  const parts = { scene: sceneBar, banners, turn: turnBar, roster, map: board, tools, caption, prompts, log: logPanel };
  if (!watching) Object.assign(parts, { aim: aimCard, form: formCard, tabs: () => tabs(tab) }, PANELS[tab], !compact.matches && PANELS.act);
  for (const [id, draw] of Object.entries(parts)) patch(part(id), draw());
  placeCard();
  if (state.chosen !== inSight) part("roster").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  inSight = state.chosen;
  const subject = [state.chosen, scene.round, scene.turn].join();
  if (subject !== lastSubject) part("act").scrollTop = 0;
  lastSubject = subject;
});

/** At a new turn, or when the chosen creature has gone, choose one that this seat can play. */
function follow(before) {
  const { scene } = state.view;
  const own = inOrder().filter(({ mine }) => mine).toSorted((a, b) => Boolean(a.player) - Boolean(b.player));
  const acting = own.filter((creature) => creature.acting && creature.up);
  const turned = scene.turn !== before?.scene.turn || scene.round !== before.scene.round;
  const lost = before?.creatures.some(({ name, mine }) => mine && name === state.chosen) && !chosen()?.mine;
  const next = turned && acting.length && !acting.includes(chosen()) ? acting[0] : ((lost ? own[0] : chosen()) ?? own[0]);
  const moved = next?.mine && next.at !== before?.creatures.find(({ name }) => name === next.name)?.at;
  if (before && next && (moved || next.name !== state.chosen)) camera.reveal(centre(next.at));
  if (next?.name !== state.chosen) set({ chosen: next?.name ?? null, armed: null, unfolded: null, aimed: null });
}

/** Whether the card of choices would now be about somebody else, or nobody. */
function aimHasGone(before) {
  const there = ({ creatures }) => creatures.find(({ at, dead }) => at === state.aimed && !dead)?.name;
  return there(before) !== there(state.view);
}

function receive(changed) {
  const before = state.view;
  set({ view: { ...before, ...changed } });
  const { map, scene, stamp } = state.view;
  const sameScene = before?.scene.title === scene.title && before.map.width === map.width && before.map.height === map.height;
  if (!sameScene) {
    set({ aimed: null, armed: null, tool: null, ruler: null, pointed: null });
    queueMicrotask(frame);
  } else if (aimHasGone(before)) set({ aimed: null });
  if (stamp !== before?.stamp) {
    set({ quote: null });
    queueMicrotask(quoteForm);
  }
  if (changed.log) followLog(justActed());
  follow(before);
  if (changed.stamp || changed.creatures) catchUp();
  keepWatching(scene.round !== before?.scene.round);
  if (before) announce(before, sameScene);
  if ("notes" in changed) saveNotes();
  document.dispatchEvent(new CustomEvent("table:view", { detail: state.view }));
}

// The second press of a double tap would land on whatever the first one brought up.
part("main").addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button:not([data-repeats], form button.primary)")) return;
  event.stopPropagation();
  event.preventDefault();
}, { capture: true });

compact.addEventListener("change", () => set());

listen(seatUrl("/api/events"), {
  view: receive,
  ping: ({ square, by }) => {
    flash(square, by, "ping");
    camera.reveal(centre(square));
  },
  gone: () => location.reload(),
}, { online: (online) => online !== state.online && set({ online }) });
