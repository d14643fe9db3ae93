// A simulation's report, as far as it has come.

import { h, icon, withFormValues } from "/static/js/dom.js";
import { formDraft } from "/static/js/forms/form-draft.js";
import { capitalise } from "/static/js/text.js";
import {
  difficultyBadge,
  fightCount,
  intervalBar,
  intervalText,
  percent,
  verdictSummary,
  withCommas,
} from "./verdict.js";

/** @typedef {(path: string, body: object) => unknown} Send It posts to one of the lab's routes. */

const MOST_BARS = 14;

/** @type {(text: string, share: number, stop: () => unknown) => VirtualElement} */
export const progressRow = (text, share, stop) =>
  h(
    ".row.nowrap",
    { key: "progress" },
    h(".stack.tight.grow", h("span.small", text), h("progress", { value: share, "aria-label": "Progress" })),
    h("button.danger", { onclick: stop }, icon("pause"), "Stop"),
  );

/** @type {(estimate: Server.Rate, tone: Tone) => VirtualElement} */
export const rateCell = (estimate, tone) =>
  h(
    "td.estimate",
    h("strong", percent(estimate.rate, 1)),
    " ",
    h("small", intervalText(estimate, 1)),
    intervalBar(estimate, tone),
  );

/** @type {(columns: string[], rows: Child) => VirtualElement} */
export const reportTable = (columns, rows) =>
  h(
    ".scroll",
    h(
      "table.report",
      h(
        "thead",
        h(
          "tr",
          columns.map((title) => h("th", title)),
        ),
      ),
      h("tbody", rows),
    ),
  );

/** @type {(name: string, note?: string) => VirtualElement} */
export const rowHeading = (name, note) => h("th", { scope: "row" }, name, note && [" ", h("small", note)]);

/** @type {(title: string, content: Child) => VirtualElement} */
const section = (title, content) =>
  h("section.card.stack.tight", { key: title, "aria-label": title }, h("h2", title), content);

/** @param {{ low: number, high: number }} interval */
const rangeText = ({ low, high }) => `${Math.max(0, low).toFixed(1)}–${high.toFixed(1)}`;

/** @type {(report: Server.SimulationReport, tactics: Record<string, string>) => VirtualElement} */
const sideTable = ({ wins, any_drop, any_death, draws, draw }, tactics) =>
  reportTable(
    ["Side", "Wins", "Somebody drops", "Somebody dies"],
    [
      Object.keys(wins).map((side) =>
        h(
          "tr",
          rowHeading(capitalise(side), tactics[side]),
          rateCell(wins[side], "good"),
          rateCell(any_drop[side], "warn"),
          rateCell(any_death[side], "bad"),
        ),
      ),
      draws > 0 && h("tr", rowHeading("A draw"), rateCell(draw, "info"), h("td"), h("td")),
    ],
  );

/** @param {Server.SimulationReport} report */
function creatureTable({ creatures }) {
  const rows = Object.entries(creatures).map(([name, { side, drops, dies, hp_left: left, max_hp: most }]) =>
    h(
      "tr",
      rowHeading(name, side),
      rateCell(drops, "warn"),
      rateCell(dies, "bad"),
      h(
        "td.estimate",
        h("strong", `${left.mean.toFixed(1)} of ${most}`),
        " ",
        h("small", rangeText(left)),
        intervalBar({ low: left.low / most, high: left.high / most }, "good"),
      ),
    ),
  );
  return reportTable(["Creature", "Drops", "Dies", "HP left"], rows);
}

/** @param {Server.SimulationReport} report */
function attackTable({ creatures, fights }) {
  const rows = Object.entries(creatures).flatMap(([name, { attacks }]) =>
    Object.entries(attacks).map(([attack, { uses, hits, damage }]) => {
      const figures = [
        (uses / fights).toFixed(2),
        percent(hits / uses),
        (damage / uses).toFixed(1),
        (damage / fights).toFixed(1),
      ];
      return h(
        "tr",
        rowHeading(name, attack),
        figures.map((figure) => h("td", figure)),
      );
    }),
  );
  return reportTable(["Attack", "Uses a fight", "Hurts", "Damage a use", "Damage a fight"], rows);
}

/**
 * Chart how many rounds the fights took. The longest ones share the last bar.
 * @param {Server.SimulationReport} report
 */
function lengthChart({ rounds, fights }) {
  const lengths = Object.keys(rounds.fights).map(Number);
  const shortest = Math.min(...lengths);
  const span = Math.max(...lengths) - shortest + 1;
  const bars = Array.from({ length: Math.min(span, MOST_BARS) }, () => 0);
  for (const length of lengths) bars[Math.min(length - shortest, bars.length - 1)] += rounds.fights[length] / fights;
  return [
    h("p.small", `${rounds.mean.toFixed(1)} on average (${rangeText(rounds)}).`),
    h(
      "ol.lengths",
      bars.map((share, index) => {
        const label = `${shortest + index}${index === MOST_BARS - 1 && span > MOST_BARS ? "+" : ""}`;
        return h(
          "li",
          { title: `Round ${label}: ${percent(share, 1)}` },
          h("small", share >= 0.03 && percent(share)),
          h("i", { style: { "--share": share / Math.max(...bars) } }),
          h("span", label),
        );
      }),
    ),
  ];
}

/** @type {(simulation: Server.SimulationStatus, played: number) => VirtualElement} */
function replayForm({ id, worst }, played) {
  /** @param {number | null} fight */
  const replayUrl = (fight) => `/lab/watch?${new URLSearchParams({ simulation: id, fight: String(fight) })}`;
  return h(
    "form.row",
    { key: "watch", onsubmit: withFormValues(({ fight }) => location.assign(replayUrl(Number(fight)))) },
    formDraft("watch", { untilSubmit: true }),
    h("a.button", { href: replayUrl(worst) }, icon("skull"), "Watch the worst fight"),
    h(
      ".row.nowrap.tight",
      h(
        "label.row.nowrap.tight.small",
        "or fight",
        h("input", { type: "number", name: "fight", value: 1, min: 1, max: played, required: true }),
      ),
      h("button", icon("eye"), "Watch"),
    ),
  );
}

/** @type {(simulation: Server.SimulationStatus, send: Send) => Child} */
export function simulationResult(simulation, send) {
  const { id, title, running, planned, seed, tactics, verdict, report } = simulation;
  const played = report?.fights ?? 0;
  const progress = played < planned ? `${withCommas(played)} of ${withCommas(planned)} fights` : fightCount(played);
  return [
    h(
      "section.card.stack",
      { key: "summary", "aria-label": "Summary" },
      h("h2", title),
      running && progressRow(progress, played / planned, () => send("stop", { id })),
      verdict && h("p.verdict", difficultyBadge(verdict), " ", h("span", verdictSummary(verdict))),
      report && sideTable(report, tactics),
      h(
        "p.hint",
        !running && `${played < planned ? "Stopped after " : ""}${progress}, with seed ${seed}. `,
        report && "The small figures are 95% intervals.",
      ),
      report && replayForm(simulation, played),
    ),
    report && [
      section("Creatures", creatureTable(report)),
      section("Rounds", lengthChart(report)),
      section("Attacks", attackTable(report)),
    ],
  ];
}
