// What the editor shows, and its changes on their way to the server: one at a time, in order.

import { get, post } from "/static/js/api.js";
import { toast } from "/static/js/notices.js";

export const { scene, longestSide } = document.getElementById("scene").dataset;

export const state = {
  plan: null, // the scene, as the server last gave it
  tab: "ground",
  panning: false,
  pointer: null, // where the mouse or the keyboard's cursor is
  anchor: null, // the first of two points
  stroke: null, // what a drag has drawn so far
  unsaved: [], // sketches of the changes that the server has yet to answer
};

export const changes = new EventTarget();

export function set(values = {}) {
  Object.assign(state, values);
  changes.dispatchEvent(new Event("change"));
}

let queue = Promise.resolve();
const address = (path, query) => `/api/maps/${path}?${new URLSearchParams({ scene, ...query })}`;
const inTurn = (work) => (queue = queue.then(work, work));

function warnOfPrisoners(plan) {
  const before = new Set(state.plan?.creatures.filter((each) => each.walled_in).map(({ name }) => name));
  const names = plan.creatures.filter(({ name, walled_in }) => walled_in && !before.has(name)).map(({ name }) => name);
  if (names.length) toast(`Walled in, with no step to take: ${names.join(", ")}.`, "warn");
}

/** Resolves to whether it was done. `sketch` stands in for it on the map until then. */
export function send(path, query, body, sketch) {
  const waiting = [sketch];
  set({ unsaved: [...state.unsaved, waiting], stroke: null });
  return inTurn(async () => {
    const answer = await post(address(path, query), body);
    if (answer.ok) warnOfPrisoners(answer);
    set({ plan: answer.ok ? answer : state.plan, unsaved: state.unsaved.filter((other) => other !== waiting) });
    return answer.ok;
  });
}

export const change = (verb, details, sketch) => send("change", {}, { do: verb, ...details }, sketch);

export const refresh = () =>
  inTurn(async () => {
    const answer = await get(address("scene", { known: state.plan?.stamp ?? "" }));
    if (answer.rows) set({ plan: answer });
  });

export const size = () => ({ columns: state.plan.rows[0].length, rows: state.plan.rows.length });
export const onMap = ({ x, y }) => x >= 0 && y >= 0 && x < size().columns && y < size().rows;
