// The server's event stream, kept alive for as long as the tab is in sight.

const RETRY = 1000;

/**
 * Call `handlers[name](data)` for each event of that name, and `online(true or false)` as the stream comes and goes.
 * Any event feeds the watchdog. A hidden tab closes its stream, since six open ones block a browser's posts.
 * Answers with a function that closes it for good.
 */
export function listen(url, handlers, { online = () => {}, patience = 25000 } = {}) {
  let source, timer;
  const done = new AbortController();

  function close() {
    clearTimeout(timer);
    source?.close();
  }
  function lost() {
    close();
    online(false);
    timer = setTimeout(open, RETRY);
  }
  function watch() {
    clearTimeout(timer);
    timer = setTimeout(lost, patience);
  }
  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource(url);
    source.onerror = lost;
    for (const name of new Set(["beat", ...Object.keys(handlers)])) {
      source.addEventListener(name, ({ data }) => {
        watch();
        online(true);
        handlers[name]?.(JSON.parse(data));
      });
    }
    watch();
  }

  document.addEventListener("visibilitychange", open, done);
  for (const [name, act] of Object.entries({ online: open, offline: lost, pagehide: close })) addEventListener(name, act, done);
  addEventListener("pageshow", ({ persisted }) => persisted && open(), done);
  open();
  return () => {
    done.abort();
    close();
  };
}
