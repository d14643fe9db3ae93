// Balancing a scene: the form for the target, the search's progress, and its answer.

import { h, icon, withFormValues } from "/static/js/dom.js";
import { formDraft } from "/static/js/forms/form-draft.js";
import { capitalise } from "/static/js/text.js";
import { progressRow, rateCell, reportTable, rowHeading } from "./report.js";
import { difficultyBadge, withCommas } from "./verdict.js";

/** @import { Send } from "./report.js" */

const WAYS = { both: "Their number, then their HP", number: "Only their number", strength: "Only their HP" };

/** @type {(label: string, name: string, value: number) => VirtualElement} */
const percentField = (label, name, value) =>
  h(
    "label.row.nowrap.tight.small",
    h("strong.grow", label),
    h("input", { type: "number", name, value, min: 0, max: 100, step: "any", required: true }),
    "%",
  );

/** @param {(settings: object) => unknown} start */
export function balanceForm(start) {
  const onsubmit = withFormValues(({ wins, deaths, by }) =>
    start({ target: { wins: Number(wins) / 100, deaths: Number(deaths) / 100 }, by }),
  );
  return h(
    "form.stack",
    { key: "balance", onsubmit },
    formDraft("balance", { untilSubmit: true }),
    percentField("The party wins at least", "wins", 85),
    percentField("Somebody dies in under", "deaths", 10),
    h(
      "label.field",
      "What to change of the foes",
      h(
        "select",
        { name: "by" },
        Object.entries(WAYS).map(([value, title]) => h("option", { value }, title)),
      ),
    ),
    h("button.primary", icon("sliders"), "Balance"),
  );
}

/** @type {(title: string, trial: Server.TrialVerdict | null) => Child} */
const trialRow = (title, trial) =>
  trial &&
  h(
    "tr",
    rowHeading(title, `${trial.change}; ${withCommas(trial.fights)} fights`),
    h("td", difficultyBadge(trial)),
    rateCell(trial.wins, "good"),
    rateCell(trial.any_death, "bad"),
  );

/** @param {Server.BalancingAnswer} answer */
function outcome({ met, trial: { change, commands, fights } }) {
  if (!met) return `No such change meets the target. Even the easiest fight, with ${change}, falls short.`;
  const checked = `checked on ${withCommas(fights)} fresh seeds.`;
  return commands.length
    ? `${capitalise(change)}: the hardest fight that meets the target, ${checked}`
    : `The scene is right as it is: ${checked}`;
}

/** @type {(balancing: Server.BalancingStatus, answer: Server.BalancingAnswer, send: Send) => Child} */
function drawAnswer({ id, stale }, answer, send) {
  const { met, applied, before, trial, harder } = answer;
  const { commands } = trial;
  return [
    h("p.notice", { class: met ? "good" : "warn" }, outcome(answer)),
    reportTable(
      ["Fight", "Difficulty", "Party wins", "Somebody dies"],
      [
        commands.length > 0 && trialRow("As it was", before),
        trialRow(met ? "The answer" : "The easiest", trial),
        trialRow("Next harder", harder),
      ],
    ),
    met &&
      commands.length > 0 && [
        h(
          "details",
          h("summary.small", `${commands.length} change${commands.length > 1 ? "s" : ""} to the scene`),
          h(
            "ul.commands",
            commands.map((command) => h("li", h("code", command))),
          ),
        ),
        applied
          ? h(
              ".row",
              { key: "applied" },
              h("strong.good.toned", { role: "status" }, icon("check"), " Applied"),
              h("button", { onclick: () => send("balancing/undo", { id }) }, icon("undo"), "Undo"),
            )
          : h(
              ".row",
              { key: "apply" },
              h(
                "button.primary",
                { disabled: stale, onclick: () => send("balancing/apply", { id }) },
                icon("check"),
                "Apply to the scene",
              ),
            ),
      ],
  ];
}

/** @type {(balancing: Server.BalancingStatus, send: Send) => Child} */
export function balanceResult(balancing, send) {
  const { id, title, target, running, error, answer } = balancing;
  const { doing, share, fights } = balancing.progress ?? { doing: "Setting up", share: 0, fights: 0 };
  return h(
    "section.card.stack",
    { "aria-label": "Balance" },
    h("h2", title),
    h("p.muted.small", `The target: ${target}, by the whole of each 95% interval.`),
    answer && drawAnswer(balancing, answer, send),
    !answer &&
      running &&
      progressRow(`${doing}… ${withCommas(fights)} fights so far`, share, () => send("stop", { id })),
    !answer && !running && !error && h("p", "Stopped before it had an answer."),
  );
}
