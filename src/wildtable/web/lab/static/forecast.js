// A scene's forecast, which sharpens for as long as it is in sight: <fight-forecast scene="3">.

import { h, icon, patch } from "/static/js/dom.js";
import { poll } from "./polling.js";
import { count, gist, risks, word } from "./verdict.js";

const [SHARPENING, SETTLED] = [350, 2000]; // milliseconds between looks
const ENOUGH = 30; // fights, before a new forecast takes the place of the last

/** Calls `draw` with each forecast. Until a new one has enough fights, the last stands in for it, marked `stale`. */
export function follow(url, draw) {
  let shown = null;
  return poll(url, (answer) => {
    const early = !answer.settled && (answer.verdict?.fights ?? 0) < ENOUGH;
    const keep = early && shown?.scene === answer.scene && shown.verdict?.fights >= ENOUGH;
    draw((shown = keep ? { ...shown, stale: true, settled: false } : answer));
    return answer.settled ? SETTLED : SHARPENING;
  });
}

function basis({ verdict, settled, stale, visiting }) {
  if (stale) return "Out of date: playing it again…";
  const fights = `${count(verdict.fights)} fight${verdict.fights === 1 ? "" : "s"}`;
  return `${settled ? `From ${fights}` : `${fights} so far`}${visiting ? ", with the party as it is now" : ""}.`;
}

export const headline = (forecast) =>
  forecast.verdict
    ? h("span.forecast-line", { class: forecast.stale && "stale" }, word(forecast.verdict), h("span", gist(forecast.verdict)))
    : h("span.muted.small", forecast.reason ? `No forecast. ${forecast.reason}` : "Playing the fight out…");

export const details = (forecast) =>
  forecast.verdict && h(".stack.tight",
    h("div", { class: forecast.stale && "stale" }, risks(forecast.verdict)),
    h(".row.nowrap", h("span.hint.grow", basis(forecast)), h("a.button.small", { href: `/lab?scene=${forecast.scene}` }, icon("flask"), "Lab")));

customElements.define("fight-forecast", class extends HTMLElement {
  #inSight = false;
  #look = follow(() => this.#inSight && this.isConnected && `/api/lab/forecast?scene=${this.getAttribute("scene")}`, (forecast) => this.#draw(forecast));
  #sight = new IntersectionObserver((changes) => {
    this.#inSight = changes.at(-1).isIntersecting;
    this.#look();
  });

  connectedCallback() {
    if (!this.firstChild) this.#draw({});
    this.#sight.observe(this);
  }

  disconnectedCallback() {
    this.#sight.disconnect();
  }

  #draw(forecast) {
    this.ariaBusy = !forecast.settled;
    patch(this, forecast.verdict ? h("details", h("summary", headline(forecast)), details(forecast)) : headline(forecast));
  }
});
