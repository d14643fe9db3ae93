// A simulation's report, as far as it has come.

import { h, icon } from "/static/js/dom.js";
import { bar, capital, count, gist, interval, percent, word } from "./verdict.js";

export const progress = (id, text, share, send) =>
  h(".row.nowrap", { key: "progress" },
    h(".stack.tight.grow", h("span.small", text), h("progress", { value: share, "aria-label": "Progress" })),
    h("button.danger", { onclick: () => send("stop", { id }) }, icon("pause"), "Stop"));

export const chance = (estimate, tone) =>
  h("td.estimate", h("strong", percent(estimate.rate, 1)), " ", h("small", interval(estimate, 1)), bar(estimate, tone));

export const table = (columns, rows) => h(".scroll", h("table.report", h("thead", h("tr", columns.map((title) => h("th", title)))), h("tbody", rows)));
export const rowHead = (name, note) => h("th", { scope: "row" }, name, note && [" ", h("small", note)]);

const section = (title, ...content) => h("section.card.stack.tight", { key: title, "aria-label": title }, h("h2", title), content);
const spread = ({ low, high }) => `${Math.max(0, low).toFixed(1)}–${high.toFixed(1)}`;

const sides = ({ wins, any_drop, any_death, draws, draw }, tactics) =>
  table(["Side", "Wins", "Somebody drops", "Somebody dies"], [
    Object.keys(wins).map((side) => h("tr", rowHead(capital(side), tactics[side]), chance(wins[side], "good"), chance(any_drop[side], "warn"), chance(any_death[side], "bad"))),
    draws > 0 && h("tr", rowHead("A draw"), chance(draw, "info"), h("td"), h("td")),
  ]);

const creatures = (all) =>
  table(["Creature", "Drops", "Dies", "HP left"], Object.entries(all).map(([name, { side, drops, dies, hp_left: left, max_hp: most }]) =>
    h("tr", rowHead(name, side), chance(drops, "warn"), chance(dies, "bad"),
      h("td.estimate", h("strong", `${left.mean.toFixed(1)} of ${most}`), " ", h("small", spread(left)), bar({ low: left.low / most, high: left.high / most }, "good")))));

const attacks = ({ creatures: all, fights }) =>
  table(["Attack", "Uses a fight", "Hurts", "Damage a use", "Damage a fight"], Object.entries(all).flatMap(([name, creature]) =>
    Object.entries(creature.attacks).map(([attack, { uses, hits, damage }]) =>
      h("tr", rowHead(name, attack), [(uses / fights).toFixed(2), percent(hits / uses), (damage / uses).toFixed(1), (damage / fights).toFixed(1)].map((value) => h("td", value))))));

const MOST_BARS = 14;

/** The longest fights share the last bar. */
function lengths({ rounds, fights }) {
  const known = Object.keys(rounds.fights).map(Number);
  const [first, span] = [Math.min(...known), Math.max(...known) - Math.min(...known) + 1];
  const bars = Array.from({ length: Math.min(span, MOST_BARS) }, () => 0);
  for (const round of known) bars[Math.min(round - first, bars.length - 1)] += rounds.fights[round] / fights;
  return [
    h("p.small", `${rounds.mean.toFixed(1)} on average (${spread(rounds)}).`),
    h("ol.lengths", bars.map((share, index) => {
      const label = `${first + index}${index === MOST_BARS - 1 && span > MOST_BARS ? "+" : ""}`;
      return h("li", { title: `Round ${label}: ${percent(share, 1)}` },
        h("small", share >= 0.03 && percent(share)), h("i", { style: { "--share": share / Math.max(...bars) } }), h("span", label));
    })),
  ];
}

function watching({ id, worst, report: { fights } }) {
  const address = (fight) => `/lab/watch?${new URLSearchParams({ simulation: id, fight })}`;
  function onsubmit(event) {
    event.preventDefault();
    location.assign(address(Number(event.target.elements.fight.value)));
  }
  return h("form.row", { key: "watch", onsubmit },
    h("a.button", { href: address(worst) }, icon("skull"), "Watch the worst fight"),
    h(".row.nowrap.tight",
      h("label.row.nowrap.tight.small", "or fight", h("input", { type: "number", name: "fight", value: 1, min: 1, max: fights, required: true })),
      h("button", icon("eye"), "Watch")));
}

export function report(simulation, send) {
  const { id, title, running, planned, seed, tactics, verdict, report: found } = simulation;
  const played = found?.fights ?? 0;
  const tally = played < planned ? `${count(played)} of ${count(planned)} fights` : `${count(played)} fight${played === 1 ? "" : "s"}`;
  return [
    h("section.card.stack", { key: "summary", "aria-label": "Summary" },
      h("h2", title),
      running && progress(id, tally, played / planned, send),
      verdict && h("p.verdict", word(verdict), " ", h("span", gist(verdict))),
      found && sides(found, tactics),
      h("p.hint", !running && `${played < planned ? "Stopped after " : ""}${tally}, with seed ${seed}. `, found && "The small figures are 95% intervals."),
      found && watching(simulation)),
    found && [section("Creatures", creatures(found.creatures)), section("Rounds", lengths(found)), section("Attacks", attacks(found))],
  ];
}
