// What this window knows: the seat's view from the server, and what its user is in the middle of.

import { draft, saveDraft } from "../drafts.js";

/**
 * @typedef {object} State
 * @property {Server.View | null} view It is null until the first one arrives.
 * @property {Server.Preview | null} preview What the chosen creature can do.
 * @property {Server.DesignerForms} designerForms
 * @property {boolean} online
 * @property {number} pendingPosts
 * @property {string | null} chosen The name of the creature whose panel is shown.
 * @property {string | null} activeButton The label of a button that was pressed, and now needs a target.
 * @property {string | null} openGroup The first word of the group of buttons that is unfolded.
 * @property {string | null} targetSquare The square whose card of choices is open.
 * @property {string | null} hoveredSquare The square under the mouse or the keyboard's cursor.
 * @property {(Server.CommandOdds & { command: string }) | null} areaOdds The odds of an area at one of those squares.
 * @property {Point | null} dragPoint Where the chosen creature's token is being held.
 * @property {"ruler" | "ping" | null} tool
 * @property {{ from: string, to: string, feet?: number } | null} ruler
 * @property {Flash[]} flashes Pings and changes of HP, which are shown on the map for a moment.
 * @property {{ id: number | string, lines: Server.ShownLine[] } | null} news What has just come into the log.
 * @property {Tab} tab
 * @property {boolean} promptsFolded On a phone, a tab was opened over what waits for an answer.
 */

/** @typedef {{ id: number | string, square: string, text: string, tone: "healed" | "harmed" | "ping" }} Flash */
/** @typedef {"act" | "log" | "designer" | "seats" | "notes"} Tab */

/** @type {State} */
export const state = {
  view: null,
  preview: null,
  designerForms: { forms: [], skills: [] },
  online: true,
  pendingPosts: 0,
  chosen: null,
  activeButton: null,
  openGroup: null,
  targetSquare: null,
  hoveredSquare: null,
  areaOdds: null,
  dragPoint: null,
  tool: null,
  ruler: null,
  flashes: [],
  news: null,
  tab: "act",
  promptsFolded: false,
};

export const narrowScreen = matchMedia("(max-width: 62rem)");

let redraw = () => {};
let redrawQueued = false;

/** @param {() => void} draw The function that draws the page from the state. */
export function onUpdate(draw) {
  redraw = draw;
}

/**
 * Change the state, and redraw the page once the running code has finished.
 * @param {Partial<State>} [change]
 */
export function update(change = {}) {
  Object.assign(state, change);
  if (redrawQueued) return;
  redrawQueued = true;
  queueMicrotask(() => {
    redrawQueued = false;
    if (state.view) redraw();
  });
}

/** Return the seat's view. Nothing is drawn before the first one arrives, so drawing and its handlers can rely on it. */
export function view() {
  if (!state.view) throw new Error("The view has not arrived yet");
  return state.view;
}

/** Move the keyboard's focus to the map if it is in a card, so that it doesn't vanish when the card closes. */
export function leaveCard() {
  if (document.activeElement?.closest("#aim, #form")) document.getElementById("map")?.focus({ preventScroll: true });
}

/** Return the tab that is open. A wide screen always shows the creature's panel, so there it has no "act" tab. */
export const openTab = () =>
  view().you.role === "spectator" || (state.tab === "act" && !narrowScreen.matches) ? "log" : state.tab;

export const isDesigner = () => view().you.role === "designer";

/** @param {string | null | undefined} name */
export const creatureNamed = (name) => view().creatures.find((creature) => creature.name === name);

/**
 * Return whether a creature is marked as on turn. Nobody is while players wait for the Designer, whoever is played.
 * @param {Server.CreatureView} creature
 */
export const isMarkedActing = ({ acting }) => acting && !view().scene.designer_acting;

export const chosenCreature = () => creatureNamed(state.chosen);

/**
 * Return the creature on a square, preferring the living to the dead.
 * @param {string} square
 */
export function occupant(square) {
  const here = view().creatures.filter(({ at }) => at === square);
  return here.find(({ dead }) => !dead) ?? here.at(0);
}

/** Return the chosen creature's preview, or null until it has arrived. */
export const preview = () => (state.preview?.name === state.chosen ? state.preview : null);

/**
 * The key names the campaign too, since seats have the same ids in every campaign.
 * @param {string} name
 */
const draftKey = (name) => JSON.stringify([view().table.campaign, view().you.id, name]);

/**
 * Return this seat's half-typed value of that name.
 * @template [Value=string]
 * @param {string} name
 * @param {Value} [otherwise]
 */
export const seatDraft = (name, otherwise) => draft(draftKey(name), otherwise);

/**
 * Save this seat's half-typed value of that name, or forget it if it is null, and redraw.
 * @param {string} name
 * @param {unknown} value
 */
export function setSeatDraft(name, value) {
  saveDraft(draftKey(name), value);
  update();
}

/**
 * Return the props of an input whose text is saved as it is typed.
 * @param {string} name
 * @returns {Props<HTMLInputElement>}
 */
export const draftProps = (name) => ({
  value: seatDraft(name),
  oninput: ({ target }) => setSeatDraft(name, target.value),
});
