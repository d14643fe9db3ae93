// The table page: it takes each view from the server, and draws every part of the page from it.

import { element, h, icon, patch } from "../dom.js";
import { ignoreSecondTaps } from "../double-tap.js";
import { listen } from "../event-stream.js";
import { centre } from "../squares.js";
import { seatUrl } from "../view-as.js";
import { alertToChanges, flash } from "./alerts.js";
import { board } from "./board.js";
import { caption } from "./caption.js";
import { commandLine } from "./command-line.js";
import { creaturePanel } from "./creature-panel.js";
import { designerPanel, quickControls } from "./designer-panel.js";
import { logPanel, scrollToNewest } from "./log.js";
import { camera, placeTargetCard, toolButtons } from "./map-input.js";
import { notesPanel, saveNotes } from "./notes-panel.js";
import { prompts } from "./prompts.js";
import { justActed, refreshDetails } from "./requests.js";
import { inTurnOrder, roster } from "./roster.js";
import { seatsPanel } from "./seats-panel.js";
import { chosenCreature, isDesigner, narrowScreen, onUpdate, openTab, preview, state, update, view } from "./state.js";
import { targetCard } from "./target-card.js";
import { banners, sceneBar, turnBar } from "./turn-bar.js";
import { closeForm, formCard, refreshFormOdds } from "./verb-form.js";
import { followCreaturesOnTv, resetViewport } from "./viewport.js";

/** @import { Tab } from "./state.js" */
/** @typedef {Record<string, () => Child>} Parts Functions that draw parts of the page, by their elements' ids. */

/** @type {Parts} */
const ALWAYS_DRAWN = {
  scene: sceneBar,
  banners,
  turn: turnBar,
  roster,
  map: board,
  tools: toolButtons,
  caption,
  prompts,
  log: logPanel,
};

/** @type {Parts} */
const NOT_FOR_SPECTATORS = { aim: targetCard, form: formCard, tabs };

/** @type {Record<Tab, Parts>} */
const DRAWN_IN_TAB = {
  act: { act: creaturePanel },
  log: { command: commandLine },
  designer: { "quick-controls": quickControls, "designer-controls": designerPanel },
  seats: { "panel-seats": seatsPanel },
  notes: { "panel-notes": notesPanel },
};

const main = element("#main");
const panels = ["log", "designer", "seats", "notes"].map((name) => ({ name, panel: element(`#panel-${name}`) }));

/** The element of each part, looked up once. */
const containers = Object.fromEntries(
  [ALWAYS_DRAWN, NOT_FOR_SPECTATORS, ...Object.values(DRAWN_IN_TAB)]
    .flatMap(Object.keys)
    .map((id) => [id, element(`#${id}`, Element)]),
);

/** @type {string | null | undefined} The creature that the roster was last scrolled to. */
let lastChosen;
/** The creature and turn that the creature's panel was last drawn for. */
let lastSubject = "";

/**
 * Open a tab. On a phone, whatever lies over its panel makes way.
 * @param {Tab} tab
 */
function switchTab(tab) {
  update({ tab });
  if (narrowScreen.matches) {
    update({ targetSquare: null, promptsFolded: true });
    closeForm();
  }
  queueMicrotask(() => scrollToNewest(true));
}

function tabs() {
  const current = openTab();
  /** @type {(name: Tab, symbol: string, title: string) => VirtualElement} */
  const tab = (name, symbol, title) =>
    h(
      "button",
      {
        key: name,
        role: "tab",
        "aria-selected": name === current,
        tabindex: name === current ? 0 : -1,
        onclick: () => switchTab(name),
      },
      icon(symbol),
      title,
    );
  return [
    narrowScreen.matches && tab("act", "sword", "Act"),
    tab("log", "scroll", "Log"),
    isDesigner() && tab("designer", "crown", "Designer"),
    tab("seats", "people", "Seats"),
    tab("notes", "pencil", "Notes"),
  ];
}

function draw() {
  const { you, stamp, scene } = view();
  const tab = openTab();
  const busy = state.pendingPosts > 0 || Boolean(chosenCreature() && preview()?.stamp !== stamp);
  Object.assign(main.dataset, { role: you.role, tab, stamp, online: state.online });
  main.setAttribute("aria-busy", String(busy));
  for (const { name, panel } of panels) panel.hidden = name !== tab;
  const parts = { ...ALWAYS_DRAWN };
  if (you.role !== "spectator")
    Object.assign(parts, NOT_FOR_SPECTATORS, DRAWN_IN_TAB[tab], !narrowScreen.matches && DRAWN_IN_TAB.act);
  for (const [id, drawPart] of Object.entries(parts)) patch(containers[id], drawPart());
  placeTargetCard();
  if (state.chosen !== lastChosen)
    document.querySelector("#roster [aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  lastChosen = state.chosen;
  const subject = [state.chosen, scene.round, scene.turn].join();
  if (subject !== lastSubject) containers.act.scrollTop = 0;
  lastSubject = subject;
}

/**
 * Keep the Designer's choice on the same creature if its name changes, as when a numbered foe is revealed.
 * @param {Server.View} before
 */
function followRenaming(before) {
  const id = before.creatures.find(({ name }) => name === state.chosen)?.id;
  const now = id === undefined ? undefined : view().creatures.find((creature) => creature.id === id);
  if (now) update({ chosen: now.name });
}

/**
 * At a new turn, or when the chosen creature has gone, choose one that this seat can play.
 * @param {Server.View | null} before
 */
function followTurn(before) {
  const { scene } = view();
  const chosen = chosenCreature();
  const own = inTurnOrder()
    .filter(({ mine }) => mine)
    .toSorted((a, b) => Number(Boolean(a.player)) - Number(Boolean(b.player)));
  const acting = own.filter((creature) => creature.acting && creature.up);
  const newTurn = scene.turn !== before?.scene.turn || scene.round !== before.scene.round;
  const lostControl = before?.creatures.some(({ name, mine }) => mine && name === state.chosen) && !chosen?.mine;
  let next = lostControl ? own.at(0) : (chosen ?? own.at(0));
  if (newTurn && acting.length && !acting.some((creature) => creature === chosen)) next = acting[0];
  const moved = next?.mine && next.at !== before?.creatures.find(({ name }) => name === next?.name)?.at;
  if (before && next && (moved || next.name !== state.chosen)) camera.reveal(centre(next.at));
  if (next?.name !== state.chosen)
    update({ chosen: next?.name ?? null, activeButton: null, openGroup: null, targetSquare: null });
}

/**
 * Return whether the card of choices would now be about another creature, or about none.
 * @param {Server.View} before
 */
function targetHasChanged(before) {
  /** @param {Server.View} view */
  const targetIn = ({ creatures }) => creatures.find(({ at, dead }) => at === state.targetSquare && !dead)?.name;
  return targetIn(before) !== targetIn(view());
}

/** @param {Partial<Server.View>} changed The parts of the view that have changed. The first event has them all. */
function receiveView(changed) {
  const before = state.view;
  // Posts name the campaign that the page was loaded for, so another campaign or a new name needs a new page.
  if (before && changed.table && changed.table.campaign !== before.table.campaign) return location.reload();
  update({ view: /** @type {Server.View} */ ({ ...before, ...changed }) });
  const { map, scene, stamp } = view();
  const sameScene =
    before?.scene.title === scene.title && before.map.width === map.width && before.map.height === map.height;
  if (!sameScene) {
    update({ targetSquare: null, activeButton: null, tool: null, ruler: null, hoveredSquare: null });
    queueMicrotask(resetViewport);
  } else if (targetHasChanged(before)) update({ targetSquare: null });
  if (stamp !== before?.stamp) {
    update({ areaOdds: null });
    queueMicrotask(refreshFormOdds);
  }
  if (changed.offers || changed.asks || "dice" in changed) update({ promptsFolded: false });
  if (changed.log) scrollToNewest(justActed());
  if (sameScene && changed.creatures) followRenaming(before);
  followTurn(before);
  if (changed.stamp || changed.creatures) refreshDetails();
  followCreaturesOnTv(scene.round !== before?.scene.round);
  if (before) alertToChanges(before, sameScene);
  if ("notes" in changed) saveNotes();
  document.dispatchEvent(new CustomEvent("table:view", { detail: state.view }));
}

/** @param {Server.PingEvent} ping */
function receivePing({ square, by }) {
  flash({ square, text: by, tone: "ping" });
  camera.reveal(centre(square));
}

onUpdate(draw);
ignoreSecondTaps();
main.append(element("#toasts")); // so that they lie over the map, clear of the buttons above it
narrowScreen.addEventListener("change", () => update());
listen(seatUrl("/api/events"), { view: receiveView, ping: receivePing, gone: () => location.reload() }, (online) => {
  if (online !== state.online) update({ online });
});
