// How a fight goes for the party: its word, and chances drawn with their intervals.

import { h } from "/static/js/dom.js";

const FEW = 100; // fights, under which the word is a guess

export const count = (number) => number.toLocaleString("en-GB");
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** Only what always or never happened is rounded to 100% or 0%. */
export function percent(rate, digits = 0) {
  const [shown, least] = [(100 * rate).toFixed(digits), 10 ** -digits];
  if (rate > 0 && Number(shown) === 0) return `<${least}%`;
  return rate < 1 && Number(shown) === 100 ? `>${100 - least}%` : `${shown}%`;
}

export const interval = ({ low, high }, digits = 0) => `${(100 * low).toFixed(digits)}–${(100 * high).toFixed(digits)}`;

/** A bar that is solid as far as the chance is sure to reach, and pale as far as it may. */
export const bar = ({ rate, low, high }, tone) =>
  h("span.chance-bar", { class: tone, "aria-hidden": true, style: { "--low": low, "--rate": rate, "--high": high } });

const toneOf = ({ grade }) => (grade < 0.3 ? "info" : grade < 0.5 ? "good" : grade < 0.7 ? "warn" : "bad");
export const word = (verdict) => h("strong.difficulty", { class: toneOf(verdict) }, capital(verdict.word), verdict.fights < FEW && "?");

export const gist = ({ wins, any_death }) => `Party wins ${percent(wins.rate)} · a death in ${percent(any_death.rate)}`;

const cell = (chance, tone) => h("td", { title: `${interval(chance)}%` }, h("span.chance", h("span.number", percent(chance.rate)), bar(chance, tone)));

export const risks = (verdict) =>
  h("table.risks",
    h("thead", h("tr", h("td"), h("th", "Drops"), h("th", "Dies"))),
    h("tbody", verdict.risks.map(({ name, drops, dies }) => h("tr", { key: name }, h("th", { scope: "row" }, name), cell(drops, "warn"), cell(dies, "bad")))));
