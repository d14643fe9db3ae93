// Asking the server again and again, one request at a time, and only while the tab is in sight.

import { get } from "/static/js/api.js";

const AFTER_A_FAULT = 3000; // milliseconds

/**
 * Gets `url()` for `use`, which answers with the milliseconds to wait before the next time, or with nothing to rest.
 * So does a `url()` of nothing. The function returned asks again, after that many milliseconds.
 */
export function poll(url, use) {
  let [timer, busy, again] = [0, false, false];
  function later(wait = 0) {
    clearTimeout(timer);
    timer = setTimeout(look, wait);
  }
  async function look() {
    if (busy) again = true;
    if (busy || document.hidden || !url()) return;
    busy = true;
    const answer = await get(url(), { quiet: true });
    const wait = answer.ok ? use(answer) : AFTER_A_FAULT;
    if (again || wait) later(again ? 0 : wait);
    busy = again = false;
  }
  document.addEventListener("visibilitychange", look);
  return later;
}
