// The lab page: choosing a scene and its tactics, then simulating it or balancing it.

import { get, post } from "/static/js/api.js";
import { element, h, icon, patch, withFormValues } from "/static/js/dom.js";
import { formDraft } from "/static/js/forms/form-draft.js";
import { capitalise } from "/static/js/text.js";
import { balanceForm, balanceResult } from "./balance.js";
import { poll } from "./polling.js";
import { simulationResult } from "./report.js";

const POLL_WHILE_RUNNING = 250; // milliseconds

const root = element("#lab");
const { mostFights, mostSeed } = root.dataset;

/** @type {{ scene: number, party: boolean, tab: keyof Server.Experiments }} */
const chosen = {
  scene: Number(root.dataset.scene),
  party: true,
  tab: location.hash === "#balancing" ? "balancing" : "simulation",
};
/** @type {Map<string, string>} The tactic that was chosen for each side. */
const chosenTactics = new Map();

/** @type {Server.SimulationChoices} */
let choices = { scenes: [], sides: [], round: 0, tactics: [], usual: "", party_can_come: false };
let choicesLoaded = false;
/** @type {Server.Experiments | null} */
let experiments = null;
let refusal = "";

const refreshExperiments = poll(
  () => "/api/lab/trials",
  (/** @type {Server.Experiments} */ reply) => {
    experiments = reply;
    draw();
    return reply.simulation?.running || reply.balancing?.running ? POLL_WHILE_RUNNING : 0;
  },
);

/** @type {(path: string, body: object) => Promise<void>} */
async function send(path, body) {
  /** @type {Answer<Server.Experiments>} */
  const answer = await post(`/api/lab/${path}`, body, { quiet: true });
  refusal = answer.error ?? "";
  if (answer.ok) experiments = answer;
  draw();
  refreshExperiments();
  if (path.startsWith("balancing/")) choose();
}

/**
 * Change what is chosen, if a change is given, and fetch the choices that go with the scene.
 * @param {Partial<typeof chosen>} [change]
 */
async function choose(change) {
  const { scene, party, tab } = Object.assign(chosen, change);
  history.replaceState(null, "", `?scene=${scene}${tab === "balancing" ? "#balancing" : ""}`);
  /** @type {Answer<Server.SimulationChoices>} */
  const answer = await get(`/api/lab/scene?scene=${scene}&party=${party}`, { quiet: true });
  if (scene !== chosen.scene || party !== chosen.party) return;
  if (change) refusal = answer.error ?? "";
  choices = answer.ok ? answer : { ...choices, sides: [], party_can_come: true };
  choicesLoaded = true;
  draw();
}

/** @param {string} side */
const tacticOf = (side) => chosenTactics.get(side) ?? choices.usual;

/** @param {object} settings */
async function start(settings) {
  const tactics = Object.fromEntries(choices.sides.map(({ name }) => [name, tacticOf(name)]));
  await send(chosen.tab, { scene: chosen.scene, party: chosen.party, tactics, ...settings });
  const results = element("#results");
  if (results.getBoundingClientRect().top > innerHeight / 2) results.scrollIntoView({ behavior: "smooth" });
}

/** @param {Server.SideChoice} side */
const sideRow = ({ name, creatures }) =>
  h(
    ".stack.tight",
    { key: name },
    h(
      "label.row.nowrap",
      h("strong.grow.small", capitalise(name)),
      h(
        "select",
        {
          "aria-label": `Tactic of ${name}`,
          value: tacticOf(name),
          onchange: ({ target }) => chosenTactics.set(name, target.value),
        },
        choices.tactics.map((value) => h("option", { value }, capitalise(value))),
      ),
    ),
    h("p.hint.names", creatures.join(", ")),
  );

const sceneControls = () => [
  h(
    "label.field",
    "Scene",
    h(
      "select",
      { value: chosen.scene, onchange: ({ target }) => choose({ scene: Number(target.value) }) },
      choices.scenes.map(({ id, name, open }) => h("option", { key: id, value: id }, name, open && " (in play)")),
    ),
    choices.round > 0 && h("small", `From where the fight stands, in round ${choices.round}.`),
  ),
  choices.party_can_come &&
    h(
      "label.check.small",
      h("input", {
        type: "checkbox",
        checked: chosen.party,
        onchange: ({ target }) => choose({ party: target.checked }),
      }),
      "With the party as it is now",
    ),
  h(".stack", { key: "sides" }, choices.sides.map(sideRow)),
];

const submitSimulation = withFormValues(({ fights, seed }) =>
  start({ fights: Number(fights), seed: seed ? Number(seed) : null }),
);

const simulationForm = () =>
  h(
    "form.stack",
    { key: "simulation", onsubmit: submitSimulation },
    formDraft("simulation", { untilSubmit: true }),
    h(
      ".pair",
      h(
        "label.field",
        "Fights",
        h("input", { type: "number", name: "fights", value: 2000, min: 1, max: mostFights, required: true }),
      ),
      h("label.field", "Seed", h("input", { type: "number", name: "seed", min: 0, max: mostSeed, placeholder: "any" })),
    ),
    h("button.primary", icon("play"), "Play the fights"),
  );

/** @type {(status: Server.ExperimentStatus, applied?: boolean) => Child} */
const notices = ({ error, stale, title }, applied) => [
  h("p.notice.bad", { role: "alert" }, error),
  h("p.notice.warn", stale && !applied && `${title} has changed since this was played.`),
];

/** @param {Server.Experiments} experiments */
function results({ simulation, balancing }) {
  if (chosen.tab === "simulation") {
    if (simulation) return [notices(simulation), simulationResult(simulation, send)];
    return h("p.card.empty", "Play a scene thousands of times, by the table's own rules, to see how it goes.");
  }
  if (balancing) return [notices(balancing, balancing.answer?.applied), balanceResult(balancing, send)];
  return h("p.card.empty", "Say how the fight should go, and the lab finds the foes for it.");
}

/** @type {(tab: keyof Server.Experiments, symbol: string, title: string) => VirtualElement} */
const tabButton = (tab, symbol, title) =>
  h(
    "button.grow",
    { role: "tab", "aria-selected": tab === chosen.tab, onclick: () => choose({ tab }) },
    icon(symbol),
    title,
  );

function draw() {
  if (!choicesLoaded || !experiments) return;
  patch(
    root,
    h(
      ".card.stack",
      h(".stack", sceneControls()),
      h(
        "div",
        { role: "tablist" },
        tabButton("simulation", "chart", "Simulate"),
        tabButton("balancing", "sliders", "Balance"),
      ),
      h(
        ".forms",
        h("div", { hidden: chosen.tab !== "simulation" }, simulationForm()),
        h("div", { hidden: chosen.tab !== "balancing" }, balanceForm(start)),
      ),
      h("p.notice.bad", { role: "alert" }, refusal),
    ),
    h(
      ".stack",
      {
        id: "results",
        role: "tabpanel",
        "aria-label": "Results",
        "aria-busy": Boolean(experiments[chosen.tab]?.running),
      },
      results(experiments),
    ),
  );
}

addEventListener("visibilitychange", () => document.hidden || choose());
choose();
refreshExperiments();
