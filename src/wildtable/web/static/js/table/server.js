// What the table asks of the server.

import { get, post } from "../api.js";
import { ask, toast } from "../notices.js";
import { seatUrl } from "../view-as.js";
import { isDesigner, leaveCard, preview, set, state } from "./state.js";

const COURTESY = 100; // milliseconds

let answered = -Infinity; // when this window's last post was
let due;

export const quoted = (name) => (/\s/.test(name) ? `"${name}"` : name);

export async function send(path, body = {}, options = {}) {
  set({ sending: state.sending + 1 });
  const answer = await post(path, body, options);
  answered = performance.now();
  set({ sending: state.sending - 1 });
  return answer;
}

/** Do a command. `stamp` is that of the state in which it was chosen. With `quiet`, the caller shows a refusal. */
export async function command(text, { stamp = state.view.stamp, quiet = false } = {}) {
  let answer = await send("/api/command", { text, stamp }, { quiet: true });
  if (answer.confirm) {
    const sure = await ask("Let this time pass?", answer.error, { accept: "Go on", danger: true });
    if (!sure) return answer;
    answer = await send("/api/command", { text, stamp, sure: true }, { quiet: true });
  }
  if (!answer.ok && !quiet) toast(answer.error, "bad");
  return answer;
}

/** Do one of the commands that the chosen creature's preview offers. */
export function take(text) {
  leaveCard();
  set({ armed: null, unfolded: null, aimed: null, quote: null });
  return command(text, { stamp: state.preview.stamp });
}

/** A function that gets JSON for `use`, dropping any answer that a later call has overtaken. */
export function latest(path, use) {
  let calls = 0;
  return async (query) => {
    const call = ++calls;
    const answer = await get(seatUrl(path, query), { quiet: true });
    if (call === calls) use(answer, query);
  };
}

const getPreview = latest("/api/preview", (answer) => set({ preview: answer.ok ? answer : null }));
const refreshPreview = () => state.chosen && getPreview({ creature: state.chosen });

const refreshOrders = latest("/api/forms", (answer) => answer.ok && set({ orders: answer }));

export const justActed = () => state.sending > 0 || performance.now() - answered < COURTESY;

/** Bring the previews up to date with a new view. A seat that only looks on leaves the server first to the one that acted. */
export function catchUp() {
  const onlooker = preview() && !justActed();
  clearTimeout(due);
  due = setTimeout(() => {
    refreshPreview();
    if (isDesigner()) refreshOrders();
  }, onlooker ? COURTESY : 0);
}

export function choose(name) {
  set({ chosen: name, armed: null, unfolded: null, aimed: null, quote: null });
  refreshPreview();
}
