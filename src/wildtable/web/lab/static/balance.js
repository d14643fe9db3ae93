// Balance: the target, the search's progress, and its answer.

import { h, icon } from "/static/js/dom.js";
import { chance, progress, table } from "./report.js";
import { capital, count, word } from "./verdict.js";

const WAYS = { both: "Their number, then their HP", number: "Only their number", strength: "Only their HP" };

export function balanceForm(start) {
  function onsubmit(event) {
    event.preventDefault();
    const { wins, deaths, by } = event.target.elements;
    start({ target: { wins: wins.value / 100, deaths: deaths.value / 100 }, by: by.value });
  }
  const share = (label, name, value) => h("label.row.nowrap.tight.small", h("strong.grow", label), h("input", { type: "number", name, value, min: 0, max: 100, step: "any", required: true }), "%");
  return h("form.stack", { key: "balance", onsubmit },
    share("The party wins at least", "wins", 85),
    share("Somebody dies in under", "deaths", 10),
    h("label.field", "What to change of the foes", h("select", { name: "by" }, Object.entries(WAYS).map(([value, title]) => h("option", { value }, title)))),
    h("button.primary", icon("sliders"), "Balance"));
}

const row = (title, trial) =>
  trial && h("tr", h("th", { scope: "row" }, title, " ", h("small", `${trial.change}; ${count(trial.fights)} fights`)), h("td", word(trial)), chance(trial.wins, "good"), chance(trial.any_death, "bad"));

function answer({ id, stale, answer: { met, applied, before, trial, harder } }, send) {
  const { change, commands, fights } = trial;
  const outcome = !met ? `No such change meets the target. Even the easiest fight, with ${change}, falls short.`
    : commands.length ? `${capital(change)}: the hardest fight that meets the target, checked on ${count(fights)} fresh seeds.`
      : `The scene is right as it is: checked on ${count(fights)} fresh seeds.`;
  return [
    h("p.notice", { class: met ? "good" : "warn" }, outcome),
    table(["Fight", "Difficulty", "Party wins", "Somebody dies"], [
      commands.length > 0 && row("As it was", before), row(met ? "The answer" : "The easiest", trial), row("Next harder", harder),
    ]),
    met && commands.length > 0 && [
      h("details", h("summary.small", `${commands.length} change${commands.length > 1 ? "s" : ""} to the scene`), h("ul.commands", commands.map((command) => h("li", h("code", command))))),
      applied
        ? h(".row", { key: "applied" }, h("strong.good.toned", { role: "status" }, icon("check"), " Applied"), h("button", { onclick: () => send("balancing/undo", { id }) }, icon("undo"), "Undo"))
        : h(".row", { key: "apply" }, h("button.primary", { disabled: stale, onclick: () => send("balancing/apply", { id }) }, icon("check"), "Apply to the scene")),
    ],
  ];
}

export function balanceResult(balancing, send) {
  const { id, title, target, running, error, progress: { doing = "Setting up", share = 0, fights = 0 } = {} } = balancing;
  return h("section.card.stack", { "aria-label": "Balance" },
    h("h2", title),
    h("p.muted.small", `The target: ${target}, by the whole of each 95% interval.`),
    balancing.answer ? answer(balancing, send)
      : running ? progress(id, `${doing}… ${count(fights)} fights so far`, share, send)
        : !error && h("p", "Stopped before it had an answer."));
}
