// The lab page: choosing a scene and its tactics, then simulating it or balancing it.

import { get, post } from "/static/js/api.js";
import { h, icon, patch } from "/static/js/dom.js";
import { balanceForm, balanceResult } from "./balance.js";
import { poll } from "./polling.js";
import { report } from "./report.js";
import { capital } from "./verdict.js";

const root = document.getElementById("lab");
const { mostFights, mostSeed } = root.dataset;
const TOOLS = { simulation: ["chart", "Simulate"], balancing: ["sliders", "Balance"] };

const chosen = { scene: Number(root.dataset.scene), party: true, tactics: new Map(), tool: location.hash === "#balancing" ? "balancing" : "simulation" };
let [scene, trials, refusal] = [null, null, ""];

const look = poll(() => "/api/lab/trials", hear);

function hear(answer) {
  trials = answer;
  draw();
  return answer.simulation?.running || answer.balancing?.running ? 250 : 0;
}

async function send(path, body) {
  const answer = await post(`/api/lab/${path}`, body, { quiet: true });
  refusal = answer.error ?? "";
  hear(answer.ok ? answer : trials);
  look();
  if (path.startsWith("balancing/")) choose();
}

async function choose(change) {
  const { scene: id, party } = Object.assign(chosen, change);
  history.replaceState(null, "", `?scene=${id}${chosen.tool === "balancing" ? "#balancing" : ""}`);
  const answer = await get(`/api/lab/scene?${new URLSearchParams({ scene: id, party })}`, { quiet: true });
  if (id !== chosen.scene || party !== chosen.party) return;
  if (change) refusal = answer.error ?? "";
  scene = answer.ok ? answer : { scenes: [], ...scene, sides: [], party_can_come: true };
  draw();
}

const tacticOf = (side) => chosen.tactics.get(side) ?? scene.usual;

async function start(settings) {
  const tactics = Object.fromEntries(scene.sides.map(({ name }) => [name, tacticOf(name)]));
  await send(chosen.tool, { scene: chosen.scene, party: chosen.party, tactics, ...settings });
  const results = document.getElementById("results");
  if (results.getBoundingClientRect().top > innerHeight / 2) results.scrollIntoView({ behavior: "smooth" });
}

const matchup = () => [
  h("label.field", "Scene",
    h("select", { value: chosen.scene, onchange: ({ target }) => choose({ scene: Number(target.value) }) },
      scene.scenes.map(({ id, name, open }) => h("option", { key: id, value: id }, name, open && " (in play)"))),
    scene.round > 0 && h("small", `From where the fight stands, in round ${scene.round}.`)),
  scene.party_can_come && h("label.check.small", h("input", { type: "checkbox", checked: chosen.party, onchange: ({ target }) => choose({ party: target.checked }) }), "With the party as it is now"),
  h(".stack", { key: "sides" }, scene.sides.map(({ name, creatures }) =>
    h(".stack.tight", { key: name },
      h("label.row.nowrap",
        h("strong.grow.small", capital(name)),
        h("select", { "aria-label": `Tactic of ${name}`, value: tacticOf(name), onchange: ({ target }) => chosen.tactics.set(name, target.value) },
          scene.tactics.map((value) => h("option", { value }, capital(value))))),
      h("p.hint.names", creatures.join(", "))))),
];

function simulationForm() {
  function onsubmit(event) {
    event.preventDefault();
    const { fights, seed } = event.target.elements;
    start({ fights: Number(fights.value), seed: seed.value ? Number(seed.value) : null });
  }
  return h("form.stack", { key: "simulation", onsubmit },
    h(".pair",
      h("label.field", "Fights", h("input", { type: "number", name: "fights", value: 2000, min: 1, max: mostFights, required: true })),
      h("label.field", "Seed", h("input", { type: "number", name: "seed", min: 0, max: mostSeed, placeholder: "any" }))),
    h("button.primary", icon("play"), "Play the fights"));
}

function results(trial) {
  const simulating = chosen.tool === "simulation";
  if (!trial) return h("p.card.empty", simulating ? "Play a scene thousands of times, by the table's own rules, to see how it goes." : "Say how the fight should go, and the lab finds the foes for it.");
  return [
    h("p.notice.bad", { role: "alert" }, trial.error),
    h("p.notice.warn", trial.stale && !trial.answer?.applied && `${trial.title} has changed since this was played.`),
    (simulating ? report : balanceResult)(trial, send),
  ];
}

function draw() {
  if (!scene || !trials) return;
  patch(root,
    h(".card.stack",
      h(".stack", matchup()),
      h("div", { role: "tablist" }, Object.entries(TOOLS).map(([tool, [symbol, title]]) =>
        h("button.grow", { role: "tab", "aria-selected": tool === chosen.tool, onclick: () => choose({ tool }) }, icon(symbol), title))),
      h(".forms", h("div", { hidden: chosen.tool !== "simulation" }, simulationForm()), h("div", { hidden: chosen.tool !== "balancing" }, balanceForm(start))),
      h("p.notice.bad", { role: "alert" }, refusal)),
    h(".stack", { id: "results", role: "tabpanel", "aria-label": "Results", "aria-busy": Boolean(trials[chosen.tool]?.running) }, results(trials[chosen.tool])));
}

addEventListener("visibilitychange", () => document.hidden || choose());
choose();
look();
