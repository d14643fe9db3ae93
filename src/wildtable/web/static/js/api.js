// Requests to the server. Each resolves to the JSON answer with `ok` set; a refusal or failure also has `error`.
// A caller that reads the reply declares its variable as an `Answer<Server.Something>`.

import { toast } from "./notices.js";
import { viewingAs } from "./view-as.js";

const UNREACHABLE = "The table can't be reached. Try again when it is back.";
const ONLY_LOOKING = "You are only looking from this seat. Go back to your own to act.";

/**
 * Make a request, and show a toast if it fails.
 * @template [Reply=object], [Details=object]
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body] A File or Blob is sent as it is, and anything else as JSON.
 * @param {RequestOptions} [options]
 * @returns {Promise<Answer<Reply, Details>>}
 */
export async function request(method, url, body, { quiet = false, headers = {} } = {}) {
  const answer =
    viewingAs && method !== "GET" ? { ok: false, error: ONLY_LOOKING } : await fetchJson(method, url, body, headers);
  if (!answer.ok && !quiet) toast(answer.error, "bad");
  return /** @type {Answer<Reply, Details>} */ (answer);
}

/**
 * @param {string} method
 * @param {string} url
 * @param {unknown} body
 * @param {Record<string, string>} headers
 * @returns {Promise<Answer>}
 */
async function fetchJson(method, url, body, headers) {
  const raw = body === undefined || body instanceof Blob;
  try {
    const response = await fetch(url, {
      method,
      body: raw ? body : JSON.stringify(body),
      headers: { Accept: "application/json", ...(raw ? {} : { "Content-Type": "application/json" }), ...headers },
    });
    const data = await response.json().catch(() => ({}));
    const answer = { ok: response.ok && !data.error, status: response.status, ...data };
    if (!answer.ok) answer.error ??= `The server answered ${response.status} ${response.statusText}.`;
    return answer;
  } catch {
    return { ok: false, offline: true, error: UNREACHABLE };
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
export const post = (url, body = {}, options = {}) => request("POST", url, body, options);
