// Requests to the server. Each resolves to the JSON answer with `ok` set; a refusal or failure also has `error`.

import { toast } from "./notices.js";
import { viewingAs } from "./viewing.js";

const UNREACHABLE = "The table can't be reached. Try again when it is back.";
const ONLY_LOOKING = "You are only looking from this seat. Go back to your own to act.";

/** With `quiet`, showing a refusal is left to the caller. A File or Blob is sent as it is; anything else as JSON. */
export async function request(method, url, body, { quiet = false, headers = {} } = {}) {
  const answer = viewingAs && method !== "GET" ? { ok: false, error: ONLY_LOOKING } : await exchange(method, url, body, headers);
  if (!answer.ok && !quiet) toast(answer.error, "bad");
  return answer;
}

async function exchange(method, url, body, headers) {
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

export const get = (url, options) => request("GET", url, undefined, options);
export const post = (url, body = {}, options) => request("POST", url, body, options);
