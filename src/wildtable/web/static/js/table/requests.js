// The table page's requests to the server.

import { get, post } from "../api.js";
import { ask, toast } from "../notices.js";
import { seatUrl } from "../view-as.js";
import { isDesigner, leaveCard, preview, state, update, view } from "./state.js";

const HEAD_START = 100; // milliseconds that other seats leave to the one that acted

let lastAnswerTime = -Infinity;
let refreshTimer = 0;

/**
 * Post to the server. The page counts as busy until the answer comes.
 * @template [Reply=object], [Details=object]
 * @param {string} path
 * @param {unknown} [body]
 * @param {RequestOptions} [options]
 */
export async function send(path, body = {}, options = {}) {
  update({ pendingPosts: state.pendingPosts + 1 });
  /** @type {Answer<Reply, Details>} */
  const answer = await post(path, body, options);
  lastAnswerTime = performance.now();
  update({ pendingPosts: state.pendingPosts - 1 });
  return answer;
}

/**
 * Send a command, asking the user first if the server wants it confirmed.
 * @param {string} text
 * @param {object} [options]
 * @param {string} [options.stamp] The stamp of the view in which the command was chosen.
 * @param {boolean} [options.quiet] The caller shows a refusal itself.
 */
export async function sendCommand(text, { stamp = view().stamp, quiet = false } = {}) {
  /** @type {Answer<Server.CommandReply, { confirm: boolean }>} */
  let answer = await send("/api/command", { text, stamp }, { quiet: true });
  if (!answer.ok && answer.confirm) {
    const sure = await ask("Let this time pass?", answer.error, { accept: "Go on", danger: true });
    if (!sure) return answer;
    answer = await send("/api/command", { text, stamp, sure: true }, { quiet: true });
  }
  if (!answer.ok && !quiet) toast(answer.error, "bad");
  return answer;
}

/**
 * Send one of the commands that the chosen creature's preview offers, and close whatever was open to choose it.
 * @param {string} text
 */
export function takeAction(text) {
  leaveCard();
  update({ activeButton: null, openGroup: null, targetSquare: null, areaOdds: null });
  return sendCommand(text, { stamp: state.preview?.stamp });
}

/**
 * Return a function that gets `path` with a query and hands the answer to `use`, unless it has been called again since.
 * @template Reply
 * @param {string} path
 * @param {(answer: Answer<Reply>, query: Record<string, string>) => unknown} use
 * @returns {(query?: Record<string, string>) => Promise<void>}
 */
export function latestOnly(path, use) {
  let calls = 0;
  return async (query = {}) => {
    const call = ++calls;
    /** @type {Answer<Reply>} */
    const answer = await get(seatUrl(path, query), { quiet: true });
    if (call === calls) use(answer, query);
  };
}

const getPreview = latestOnly("/api/preview", (/** @type {Answer<Server.Preview>} */ answer) =>
  update({ preview: answer.ok ? answer : null }),
);
const refreshPreview = () => state.chosen && getPreview({ creature: state.chosen });

const refreshDesignerForms = latestOnly(
  "/api/forms",
  (/** @type {Answer<Server.DesignerForms>} */ answer) => answer.ok && update({ designerForms: answer }),
);

export const justActed = () => state.pendingPosts > 0 || performance.now() - lastAnswerTime < HEAD_START;

/** Fetch what goes with a new view. A seat that didn't act waits a moment, so that the one that did is served first. */
export function refreshDetails() {
  const onlooker = preview() && !justActed();
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(
    () => {
      refreshPreview();
      if (isDesigner()) refreshDesignerForms();
    },
    onlooker ? HEAD_START : 0,
  );
}

/** @param {string} name */
export function chooseCreature(name) {
  update({ chosen: name, activeButton: null, openGroup: null, targetSquare: null, areaOdds: null });
  refreshPreview();
}
