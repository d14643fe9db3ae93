// What the editor shows, and its changes on their way to the server: one at a time, in order.

import { get, post } from "/static/js/api.js";
import { element } from "/static/js/dom.js";
import { toast } from "/static/js/notices.js";
import { announceStep, fromThisPage } from "/static/js/page-undo.js";

/**
 * What one of the editor's tabs does.
 * @typedef {object} Tool
 * @property {string} title
 * @property {() => Child} panel Draw its controls.
 * @property {() => string} hint Say what to do next.
 * @property {(pointer: Point | null) => Child} overlay Draw its cursor and unfinished work over the map.
 * @property {(point: Point) => void} tap
 * @property {(start: Point) => Drag | null} [startDrag]
 * @property {(from: Point, across: number, down: number, fine?: boolean) => Point} step Return where an arrow key
 *   takes the cursor. `fine` is whether Shift is held.
 * @property {() => void} [cancel] What Escape does.
 * @property {() => void} [remove] What Delete does.
 */

/**
 * @typedef {Server.PaintSquares | Server.DrawWall | Server.EraseWalls | Server.ResizeMap | Server.AlignPicture
 *   | Server.RemovePicture | Server.AddFoes | Server.MoveCreature | Server.RemoveCreature | Server.SetHidden
 *   | Server.RemoveTokenPicture | Server.PlaceParty | Server.SetFog} Change
 */

/**
 * @typedef {object} State
 * @property {Server.EditorScene | null} scene The scene as the server last gave it.
 * @property {string} tab
 * @property {boolean} panning Whether a drag moves the view instead of using the tool.
 * @property {Point | null} pointer Where the mouse or the keyboard's cursor is.
 * @property {Point | null} anchor The first of two points.
 * @property {VirtualElement | null} stroke What a drag has drawn so far.
 * @property {Child[]} unsaved Previews of the changes that the server has yet to answer.
 * @property {boolean} delayed Whether those are waiting for the table to come back in reach.
 * @property {"" | "refused" | "unanswered"} failure Why the last change was not made, if it wasn't.
 */

export const sceneSelect = element("#scene", HTMLSelectElement);
export const LONGEST_SIDE = Number(sceneSelect.dataset.longestSide);

/** @type {State} */
export const state = {
  scene: null,
  tab: "ground",
  panning: false,
  pointer: null,
  anchor: null,
  stroke: null,
  unsaved: [],
  delayed: false,
  failure: "",
};

let redraw = () => {};

/** @param {() => void} draw The function that draws the editor from the state. */
export function onUpdate(draw) {
  redraw = draw;
}

/**
 * Change the state, and redraw.
 * @param {Partial<State>} change
 */
export function update(change) {
  Object.assign(state, change);
  if (state.scene) redraw();
}

/** Return the scene. No tool is drawn or used before it has arrived. */
export function scene() {
  if (!state.scene) throw new Error("The scene has not arrived yet");
  return state.scene;
}

export const mapSize = () => ({ columns: scene().rows[0].length, rows: scene().rows.length });

/** @param {Point} point */
export const isOnMap = ({ x, y }) => x >= 0 && y >= 0 && x < mapSize().columns && y < mapSize().rows;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @type {<Result>(work: () => Promise<Result>) => Promise<Result>} */
function enqueue(work) {
  const result = queue.then(work, work);
  queue = result;
  return result;
}

/** @type {(path: string, query: Record<string, string>) => string} */
function apiUrl(path, query) {
  const asked = { scene: sceneSelect.dataset.scene ?? "", since: state.scene?.map_version ?? "", ...query };
  return fromThisPage(`/api/maps/${path}?${new URLSearchParams(asked)}`);
}

/**
 * Return the list that runs of the old and added items make. If that is the old list, it is the same object.
 * @type {<Item>(old: Item[], runs: number[][], added: Item[]) => Item[]}
 */
function joinRuns(old, runs, added) {
  const all = [...old, ...added];
  const joined = runs.flatMap(([start, stop]) => all.slice(start, stop));
  return joined.length === old.length && joined.every((item, index) => item === old[index]) ? old : joined;
}

/**
 * Return a reply's scene with its whole map, where the server sent only what changed.
 * @param {Server.EditorScene} reply
 */
function withWholeMap(reply) {
  if (!reply.update) return reply;
  const { row_runs, added_rows, wall_runs, added_walls } = reply.update;
  const { rows, walls } = scene();
  return { ...reply, rows: joinRuns(rows, row_runs, added_rows), walls: joinRuns(walls, wall_runs, added_walls) };
}

/** @param {Server.EditorScene} changed */
function warnIfWalledIn(changed) {
  const before = new Set(state.scene?.creatures.filter((each) => each.walled_in).map(({ name }) => name));
  const names = changed.creatures
    .filter(({ name, walled_in }) => walled_in && !before.has(name))
    .map(({ name }) => name);
  if (names.length) toast(`Walled in, with no step to take: ${names.join(", ")}.`, "warn");
}

/**
 * Post to one of the editor's routes, once every earlier request has been answered. Return whether it was done.
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {Change | File} [body]
 * @param {Child} [preview] It stands in for the change on the map until the answer comes.
 */
export function send(path, query, body, preview) {
  const waiting = startWaiting(preview);
  return enqueue(() => postInTurn(path, query, body, waiting));
}

/** @param {Child} [preview] */
function startWaiting(preview) {
  const waiting = [preview];
  update({ unsaved: [...state.unsaved, waiting], stroke: null });
  return waiting;
}

/** @type {(path: string, query: Record<string, string>, body?: Change | File, waiting?: Child) => Promise<boolean>} */
async function postInTurn(path, query, body, waiting = startWaiting()) {
  /** @type {Answer<Server.EditorScene>} */
  const answer = await post(apiUrl(path, query), body, { onDelay: () => update({ delayed: true }) });
  if (answer.ok) warnIfWalledIn(answer);
  update({
    scene: answer.ok ? withWholeMap(answer) : state.scene,
    unsaved: state.unsaved.filter((other) => other !== waiting),
    delayed: false,
    failure: answer.ok ? "" : answer.offline ? "unanswered" : "refused",
  });
  return answer.ok;
}

/** @type {(change: Change, preview?: Child) => Promise<boolean>} */
export const sendChange = (change, preview) => send("change", {}, change, preview);

/**
 * Undo or redo one of this page's changes, and say which. It waits its turn, so that it knows what is next.
 * @param {"undo" | "redo"} verb
 */
export const stepHistory = (verb) =>
  enqueue(async () => {
    const text = scene()[verb];
    if (!text) toast(`This page has nothing of its own to ${verb}.`);
    else if (await postInTurn("undo", { redo: String(verb === "redo") })) announceStep(verb, text);
  });

/** Fetch the scene again, if it has changed. */
export const refresh = () =>
  enqueue(async () => {
    /** @type {Answer<Server.EditorScene>} */
    const answer = await get(apiUrl("scene", { known: state.scene?.stamp ?? "" }));
    if (answer.ok && "rows" in answer) update({ scene: withWholeMap(answer) });
  });
