// Requests to the server. Each resolves to the JSON answer with `ok` set; a refusal or failure also has `error`.
// A caller that reads the reply declares its variable as an `Answer<Server.Something>`.

import { toast } from "./notices.js";
import { viewingAs } from "./view-as.js";

const UNREACHABLE = "The table can't be reached. Try again when it is back.";
const WILL_RESEND = "The table can't be reached. That will be sent as soon as it is back.";
const BROKE_OFF = "The connection kept breaking off. Reload the page to see whether that was done.";
const ONLY_LOOKING = "You are only looking from this seat. Go back to your own to act.";

const NO_ANSWER = [502, 503, 504]; // the statuses with which a proxy says that the table didn't answer
const RESEND_AFTER = 250; // milliseconds
const OVERDUE_AFTER = 500;
const LOOK_AGAIN_AFTER = 1000;
const LONGEST_WAIT = 20000; // for the answer to a post that isn't an upload
const MOST_RESENDS = 8; // while the table can be reached

const campaign = document.querySelector("meta[name=campaign]")?.getAttribute("content") ?? "";

/** @type {{ words: unknown, began: number, answer: Promise<Answer> } | null} The last post, until it is answered. */
let latest = null;
/** @type {Promise<Answer> | null} The last of the posts that wait to be sent again. */
let backlog = null;

/**
 * Make a request, and show a toast if it fails.
 * @template [Reply=object], [Details=object]
 * @param {"GET" | "POST"} method
 * @param {string} url
 * @param {object} [body] A File or Blob is sent as it is, and anything else as JSON.
 * @param {RequestOptions} [options]
 * @returns {Promise<Answer<Reply, Details>>}
 */
async function request(method, url, body = {}, { quiet = false, headers = {}, onDelay } = {}) {
  /** @type {Answer} */
  let answer = { ok: false, error: ONLY_LOOKING };
  if (method === "GET") answer = await fetchJson(url, { headers });
  else if (!viewingAs) answer = await postOnce(url, body, headers, onDelay);
  if (!answer.ok && !quiet) toast(answer.error, "bad");
  return /** @type {Answer<Reply, Details>} */ (answer);
}

/** A phone gets the page over plain HTTP, where `crypto.randomUUID` is missing. */
const newRequestId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

/**
 * Post with a request id. Pressing again while a post is overdue is taken to mean that same post.
 * @param {string} url
 * @param {object} body
 * @param {Record<string, string>} headers
 * @param {() => void} [onDelay]
 * @returns {Promise<Answer>}
 */
async function postOnce(url, body, headers, onDelay = () => toast(WILL_RESEND, "warn")) {
  const [words, now] = [body instanceof Blob ? body : url + JSON.stringify(body), performance.now()];
  if (latest?.words === words && (backlog || now - latest.began > OVERDUE_AFTER)) return latest.answer;
  const answer = sendUntilAnswered(sender(url, body, headers), onDelay);
  latest = { words, began: now, answer };
  await answer;
  if (latest?.answer === answer) latest = null;
  return answer;
}

/**
 * Send a post, and again until it is answered. While others wait to be sent again, it goes behind them.
 * @param {() => Promise<Answer>} send
 * @param {() => void} onDelay
 * @returns {Promise<Answer>}
 */
async function sendUntilAnswered(send, onDelay) {
  const first = backlog ? null : await send();
  if (first && !isLost(first)) return first;
  const answer = resend(send, onDelay, backlog);
  backlog = answer;
  await answer;
  if (backlog === answer) backlog = null;
  return answer;
}

/**
 * Return a function that sends one and the same post, which names the campaign that this page was opened for.
 * @param {string} url
 * @param {object} body
 * @param {Record<string, string>} extraHeaders
 * @returns {() => Promise<Answer>}
 */
function sender(url, body, extraHeaders) {
  const id = newRequestId();
  const headers = { "Wildtable-Campaign": encodeURIComponent(campaign), ...extraHeaders };
  if (body instanceof Blob)
    return () => fetchJson(`${url}${url.includes("?") ? "&" : "?"}request=${id}`, { method: "POST", body, headers });
  const json = {
    method: "POST",
    body: JSON.stringify({ ...body, request: id }),
    headers: { "Content-Type": "application/json", ...headers },
  };
  return () => fetchJson(url, { ...json, signal: AbortSignal.timeout(LONGEST_WAIT) });
}

/**
 * @param {() => Promise<Answer>} send
 * @param {() => void} onDelay It is called if the table is out of reach.
 * @param {Promise<Answer> | null} earlier A post that has to be answered first.
 * @returns {Promise<Answer>}
 */
async function resend(send, onDelay, earlier) {
  for (let tries = 0; tries < MOST_RESENDS; tries++) {
    await pause(RESEND_AFTER * tries);
    if (!(await isReachable())) {
      onDelay();
      do await pause(LOOK_AGAIN_AFTER);
      while (!(await isReachable()));
    }
    await earlier;
    const answer = await send();
    if (!isLost(answer)) return answer;
  }
  return { ok: false, offline: true, error: BROKE_OFF };
}

/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {(answer: Answer) => boolean} */
const isLost = (answer) => !answer.ok && Boolean(answer.offline);

const isReachable = () =>
  fetch("/static/favicon.svg", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(LONGEST_WAIT) }).then(
    ({ ok }) => ok,
    () => false,
  );

/**
 * @param {string} url
 * @param {RequestInit & { headers: Record<string, string> }} init
 * @returns {Promise<Answer>}
 */
async function fetchJson(url, init) {
  /** @type {Answer} */
  const lost = { ok: false, offline: true, error: UNREACHABLE };
  try {
    const response = await fetch(url, { ...init, headers: { Accept: "application/json", ...init.headers } });
    if (NO_ANSWER.includes(response.status)) return lost;
    const data = response.headers.get("Content-Type")?.includes("json") ? await response.json() : {};
    const answer = { ok: response.ok && !data.error, status: response.status, ...data };
    if (!answer.ok) answer.error ??= `The server answered with status ${response.status}.`;
    return answer;
  } catch {
    return lost;
  }
}

/** @type {<Reply = object, Details = object>(url: string, options?: RequestOptions) => Promise<Answer<Reply, Details>>} */
export const get = (url, options) => request("GET", url, undefined, options);

/**
 * @template [Reply=object], [Details=object]
 * @param {string} url
 * @param {unknown} [body]
 * @param {RequestOptions} [options]
 * @returns {Promise<Answer<Reply, Details>>}
 */
export const post = (url, body = {}, options = {}) => request("POST", url, /** @type {object} */ (body), options);
