// A scene's forecast, which gets more exact for as long as it is on the screen: <fight-forecast scene="3">.

import { h, icon, patch } from "/static/js/dom.js";
import { poll } from "./polling.js";
import { difficultyBadge, fightCount, riskTable, verdictSummary } from "./verdict.js";

/** @typedef {Partial<Server.ForecastReply> & { stale?: boolean }} Forecast It is empty until the first reply. */

const POLL_WHILE_PLAYING = 350; // milliseconds
const POLL_WHEN_SETTLED = 2000;
const ENOUGH_FIGHTS = 30; // before a new forecast takes the place of the last

/**
 * Poll for forecasts, and call `draw` with each. Until a new one has enough fights, the last is shown, marked `stale`.
 * @param {() => string | false} url
 * @param {(forecast: Forecast) => void} draw
 */
export function pollForecast(url, draw) {
  /** @type {Forecast} */
  let shown = {};
  return poll(url, (/** @type {Server.ForecastReply} */ reply) => {
    const tooEarly = !reply.settled && (reply.verdict?.fights ?? 0) < ENOUGH_FIGHTS;
    const keepLast = tooEarly && shown.scene === reply.scene && (shown.verdict?.fights ?? 0) >= ENOUGH_FIGHTS;
    shown = keepLast ? { ...shown, stale: true, settled: false } : reply;
    draw(shown);
    return reply.settled ? POLL_WHEN_SETTLED : POLL_WHILE_PLAYING;
  });
}

/**
 * Return a sentence that says what a forecast rests on.
 * @param {Forecast} forecast
 */
function basis({ verdict, settled, stale, visiting }) {
  if (stale) return "Out of date: playing it again…";
  const fights = fightCount(verdict?.fights ?? 0);
  return `${settled ? `From ${fights}` : `${fights} so far`}${visiting ? ", with the party as it is now" : ""}.`;
}

/** @param {Forecast} forecast */
export const forecastHeadline = ({ verdict, stale, reason }) =>
  verdict
    ? h("span.forecast-line", { class: stale && "stale" }, difficultyBadge(verdict), h("span", verdictSummary(verdict)))
    : h("span.muted.small", reason ? `No forecast. ${reason}` : "Playing the fight out…");

/** @param {Forecast} forecast */
export const forecastDetails = (forecast) =>
  forecast.verdict &&
  h(
    ".stack.tight",
    h("div", { class: forecast.stale && "stale" }, riskTable(forecast.verdict)),
    h(
      ".row.nowrap",
      h("span.hint.grow", basis(forecast)),
      h("a.button.small", { href: `/lab?scene=${forecast.scene}` }, icon("flask"), "Lab"),
    ),
  );

class FightForecast extends HTMLElement {
  #onScreen = false;
  #refresh = pollForecast(
    () => this.#onScreen && this.isConnected && `/api/lab/forecast?scene=${this.getAttribute("scene")}`,
    (forecast) => this.#draw(forecast),
  );
  #observer = new IntersectionObserver((changes) => {
    this.#onScreen = changes[changes.length - 1].isIntersecting;
    this.#refresh();
  });

  connectedCallback() {
    if (!this.firstChild) this.#draw({});
    this.#observer.observe(this);
  }

  disconnectedCallback() {
    this.#observer.disconnect();
  }

  /** @param {Forecast} forecast */
  #draw(forecast) {
    this.ariaBusy = String(!forecast.settled);
    const headline = forecastHeadline(forecast);
    patch(this, forecast.verdict ? h("details", h("summary", headline), forecastDetails(forecast)) : headline);
  }
}

customElements.define("fight-forecast", FightForecast);
