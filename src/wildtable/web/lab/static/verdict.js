// Showing how a fight goes for the party: its difficulty, and chances with their intervals.

import { h } from "/static/js/dom.js";
import { capitalise } from "/static/js/text.js";

const FEW_FIGHTS = 100; // under this many, the difficulty is a guess

/** @typedef {{ low: number, high: number, rate?: number }} Interval */

/** @param {number} number */
export const withCommas = (number) => number.toLocaleString("en-GB");

/** @param {number} fights */
export const fightCount = (fights) => `${withCommas(fights)} fight${fights === 1 ? "" : "s"}`;

/**
 * Return a rate as a percentage. Only what always or never happened is shown as 100% or 0%.
 * @type {(rate: number, digits?: number) => string}
 */
export function percent(rate, digits = 0) {
  const [shown, least] = [(100 * rate).toFixed(digits), 10 ** -digits];
  if (rate > 0 && Number(shown) === 0) return `<${least}%`;
  return rate < 1 && Number(shown) === 100 ? `>${100 - least}%` : `${shown}%`;
}

/** @type {(interval: Interval, digits?: number) => string} */
export const intervalText = ({ low, high }, digits = 0) =>
  `${(100 * low).toFixed(digits)}–${(100 * high).toFixed(digits)}`;

/**
 * Draw a bar that is solid up to the low end of an interval, and pale up to its high end.
 * @type {(interval: Interval, tone: Tone) => VirtualElement}
 */
export const intervalBar = ({ rate, low, high }, tone) =>
  h("span.chance-bar", { class: tone, "aria-hidden": true, style: { "--low": low, "--rate": rate, "--high": high } });

/** @param {number} grade */
const toneOf = (grade) => (grade < 0.3 ? "info" : grade < 0.5 ? "good" : grade < 0.7 ? "warn" : "bad");

/** @param {Server.Verdict} verdict */
export const difficultyBadge = ({ word, grade, fights }) =>
  h("strong.difficulty", { class: toneOf(grade) }, capitalise(word), fights < FEW_FIGHTS && "?");

/** @param {Server.Verdict} verdict */
export const verdictSummary = ({ wins, any_death }) =>
  `Party wins ${percent(wins.rate)} · a death in ${percent(any_death.rate)}`;

/** @type {(chance: Server.Rate, tone: Tone) => VirtualElement} */
const riskCell = (chance, tone) =>
  h(
    "td",
    { title: `${intervalText(chance)}%` },
    h("span.chance", h("span.number", percent(chance.rate)), intervalBar(chance, tone)),
  );

/** @param {Server.Verdict} verdict */
export const riskTable = ({ risks }) =>
  h(
    "table.risks",
    h("thead", h("tr", h("td"), h("th", "Drops"), h("th", "Dies"))),
    h(
      "tbody",
      risks.map(({ name, drops, dies }) =>
        h("tr", { key: name }, h("th", { scope: "row" }, name), riskCell(drops, "warn"), riskCell(dies, "bad")),
      ),
    ),
  );
