// Asking the server again and again, one request at a time, and only while the tab is visible.

import { get } from "/static/js/api.js";

const RETRY_AFTER = 3000; // milliseconds

/**
 * Return a function that starts polling, after the milliseconds that it is given.
 * @template Reply
 * @param {() => string | false} url It returns the address to get, or false to stop.
 * @param {(reply: Reply) => number} use It returns the milliseconds until the next request, or 0 to stop.
 * @returns {(wait?: number) => void}
 */
export function poll(url, use) {
  let [timer, busy, again] = [0, false, false];
  function schedule(wait = 0) {
    clearTimeout(timer);
    timer = setTimeout(request, wait);
  }
  async function request() {
    if (busy) again = true;
    const address = !busy && !document.hidden && url();
    if (!address) return;
    busy = true;
    /** @type {Answer<Reply>} */
    const answer = await get(address, { quiet: true });
    const wait = answer.ok ? use(answer) : RETRY_AFTER;
    if (again || wait) schedule(again ? 0 : wait);
    busy = again = false;
  }
  document.addEventListener("visibilitychange", request);
  return schedule;
}
