// What this window knows: the seat's view from the server, and what its user is in the middle of.

import { draft, saveDraft } from "../drafts.js";

export const state = {
  view: null,
  preview: null, // what the chosen creature can do
  orders: { forms: [], skills: [] }, // the Designer's own verbs
  online: true,
  sending: 0,
  chosen: null, // a creature's name
  armed: null, // the label of a button that waits for its aim
  unfolded: null, // the family of buttons that is open
  aimed: null, // the square whose choices are open
  pointed: null, // the square under the mouse or the keyboard's cursor
  quote: null, // the odds of an area at that square
  dragged: null, // where the chosen token is being held
  tool: null, // "ruler" or "ping"
  ruler: null, // `{ from, to, feet }`
  flashes: [], // pings and changes of HP, shown for a moment
  news: null, // `{ id, lines }`: what has just come into the log
  tab: "act",
};

export const compact = matchMedia("(max-width: 62rem)");

let [draw, due] = [null, false];
export const onChange = (drawing) => (draw = drawing);

export function set(change = {}) {
  Object.assign(state, change);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    if (state.view) draw();
  });
}

/** A card is about to close, and the keyboard's focus shouldn't vanish with it. */
export function leaveCard() {
  if (document.activeElement.closest("#aim, #form")) document.getElementById("map").focus({ preventScroll: true });
}

/** A wide screen always shows the creature's panel, so there it has no tab. */
export const openTab = () => (state.view.you.role === "spectator" || (state.tab === "act" && !compact.matches) ? "log" : state.tab);

export const isDesigner = () => state.view.you.role === "designer";
export const named = (name) => state.view.creatures.find((creature) => creature.name === name);
export const chosen = () => named(state.chosen);

/** Who stands on a square: the living before the dead. */
export function occupant(square) {
  const here = state.view.creatures.filter(({ at }) => at === square);
  return here.find(({ dead }) => !dead) ?? here[0];
}

/** The chosen creature's preview, once it has come. */
export const preview = () => (state.preview?.name === state.chosen ? state.preview : null);

/** Seats' ids are the same in every campaign. */
const draftKey = (name) => JSON.stringify([state.view.table.campaign, state.view.you.id, name]);

/** This seat's half-typed value of that name. */
export const typed = (name, otherwise) => draft(draftKey(name), otherwise);

export function type(name, value) {
  saveDraft(draftKey(name), value);
  set();
}

/** Props for a control whose text is kept as it is typed. */
export const kept = (name) => ({ value: typed(name), oninput: ({ target }) => type(name, target.value) });
