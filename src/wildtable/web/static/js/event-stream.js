// The server's event stream, kept open for as long as the tab is visible.

const RETRY_AFTER = 1000; // milliseconds
const LONGEST_SILENCE = 25000;
const NO_SEAT = [400, 401, 403]; // the statuses that mean the same as a `gone` event

/**
 * @typedef {object} EventHandlers
 * @property {(changed: Partial<Server.View>) => void} [view] It gets the whole view first, and then what changes.
 * @property {(ping: Server.PingEvent) => void} [ping]
 * @property {() => void} [gone] The seat or its campaign is no longer at this table.
 */

/**
 * Call a handler for each event. A stream that fails or falls silent is opened again.
 * A hidden tab closes its stream, since six open ones block a browser's posts.
 * @param {string} url
 * @param {EventHandlers} handlers
 * @param {(online: boolean) => void} [onStatus] It is told at each event that the stream works, and when it fails.
 */
export function listen(url, handlers, onStatus = () => {}) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;

  function close() {
    clearTimeout(timer);
    source?.close();
  }
  function retry() {
    close();
    onStatus(false);
    timer = setTimeout(open, RETRY_AFTER);
  }
  /** A stream that was refused doesn't tell why, so the same address is asked for its status. */
  async function onerror() {
    const refused = source?.readyState === EventSource.CLOSED;
    retry();
    const reply = refused && (await fetch(url, { method: "HEAD" }).catch(() => null));
    if (reply && NO_SEAT.includes(reply.status)) {
      close();
      handlers.gone?.();
    }
  }
  function restartWatchdog() {
    clearTimeout(timer);
    timer = setTimeout(retry, LONGEST_SILENCE);
  }
  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource(url);
    source.onerror = onerror;
    for (const [name, handle] of Object.entries({ beat: () => {}, ...handlers })) {
      source.addEventListener(name, ({ data }) => {
        restartWatchdog();
        onStatus(true);
        handle(JSON.parse(data));
      });
    }
    restartWatchdog();
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", retry);
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  open();
}
