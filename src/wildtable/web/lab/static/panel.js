// At the Designer's table: the forecast, a suggested turn, and foes that play themselves.

import { get } from "/static/js/api.js";
import { h, icon, patch } from "/static/js/dom.js";
import { command, send } from "/static/js/table/server.js";
import { set, state } from "/static/js/table/state.js";
import { details, follow, headline } from "./forecast.js";
import { poll } from "./polling.js";
import { capital, word } from "./verdict.js";

const CALM = 400; // milliseconds after a change, which are left to the table's own requests

const panel = document.getElementById("lab-panel");
const strip = document.getElementById("stage").appendChild(Object.assign(document.createElement("div"), { id: "counsel" }));

let forecast = {};
let bots = null;
let advice = null; // the turn that it was asked in, its steps, and the stamp of the view that they are for
let asked = 0;

const turn = ({ scene }) => `${scene.title} ${scene.round} ${scene.turn}`;
const button = (symbol, label, onclick, props) => h("button.small", { key: label, onclick, ...props }, icon(symbol), label);

const lookAtForecast = follow(() => "/api/lab/forecast", (latest) => {
  forecast = latest;
  draw();
});

const lookAtBots = poll(() => "/api/lab/autoplay", hear);

function hear(status) {
  const finished = bots?.steps.length && !status.steps.length;
  bots = status;
  if (status.playing && !status.steps.length) advice = null;
  if (finished && advice) suggest();
  draw();
  return status.playing || status.always ? 700 : 0;
}

async function direct(orders, path = "autoplay") {
  const answer = await send(`/api/lab/${path}`, orders);
  if (answer.ok) hear(answer);
  lookAtBots(CALM);
}

// A suggested turn

async function suggest() {
  const asking = ++asked;
  advice ??= { turn: turn(state.view) };
  draw();
  const answer = await get("/api/lab/suggestion");
  if (asking === asked && advice) advice = answer.ok ? { ...advice, ...answer } : null;
  draw();
}

function dismiss() {
  advice = null;
  draw();
}

function showAdvice() {
  set({ tab: "designer" });
  queueMicrotask(() => panel.querySelector(".advice-box")?.scrollIntoView({ block: "nearest" }));
}

function adviceBox() {
  const playing = bots.steps.length > 0;
  const { stamp, steps } = playing ? bots : advice;
  const disabled = playing || stamp !== state.view.stamp;
  return h("section.advice-box.well.stack.tight", { "aria-label": "Suggested turn", "aria-busy": disabled },
    h(".row.nowrap", h("strong.grow", "Suggested turn"), h("button.ghost.small.square", { "aria-label": "Dismiss", onclick: dismiss }, icon("close"))),
    !steps ? h("p.muted", "Thinking…")
      : !steps.length ? h("p.muted", "Nothing more is worth doing in this turn.")
        : [h(".row.tight",
            button("check", "Do the first", () => command(steps[0], { stamp }), { disabled }),
            steps.length > 1 && button("play", `Do all ${steps.length}`, () => direct({ steps, stamp }, "suggestion"), { disabled })),
          h("ol", steps.map((step) => h("li", step.replaceAll('"', "")))),
          steps.length > 1 && h("p.hint", "Later steps suppose middling dice.")]);
}

// Foes that play themselves

function controls() {
  if (bots.playing) return button("pause", "Stop", () => direct({ do: "stop" }), { class: "danger" });
  if (bots.halted && bots.always) return button("play", "Carry on", () => direct({ do: "carry on" }));
  return bots.foes_turn && button("play", "Play the foes", () => direct({ do: "turn" }));
}

const doing = () => (bots.playing ? bots.waiting || (bots.steps.length ? "Doing the suggested turn…" : "The foes are playing…") : bots.halted);

async function choose(orders) {
  await direct(orders);
  if (advice && orders.tactic) suggest();
}

const choice = (label, name, options) =>
  h("label.field.grow", label, h("select", { value: bots[name], onchange: ({ target }) => choose({ [name]: target.value }) },
    options.map((value) => h("option", { value }, capital(value)))));

function draw() {
  if (!state.view || !bots) return;
  const { round, winner } = state.view.scene;
  const suggestButton = round > 0 && !winner && !bots.playing && button("star", "Suggest a turn", () => suggest().then(showAdvice));
  patch(panel, h(".stack",
    h("section.stack.tight", { "aria-label": "Forecast", "aria-busy": !forecast.settled }, h("h3.eyebrow", "Forecast"), headline(forecast), details(forecast)),
    h("section.stack.tight", { "aria-label": "Tactics" },
      h("h3.eyebrow", "Tactics"),
      h(".row.tight", suggestButton, controls()),
      advice && adviceBox(),
      h("label.check", h("input", { type: "checkbox", checked: bots.always, onchange: ({ target }) => direct({ always: target.checked }) }), "The foes play every turn themselves"),
      h(".row.nowrap", choice("Tactic", "tactic", bots.tactics), choice("Pace", "pace", bots.paces)))));
  patch(strip,
    forecast.verdict && !winner && h("button.small.glance.roomy", { key: "word", title: "The forecast", class: forecast.stale && "stale", onclick: () => set({ tab: "designer" }) }, icon("flask"), word(forecast.verdict)),
    controls(),
    doing() && h("span.doing", { role: "status", class: bots.playing && !bots.waiting && "roomy" }, doing()));
}

function changed() {
  if (advice && advice.turn !== turn(state.view)) advice = null;
  if (advice?.stamp && advice.stamp !== state.view.stamp && !bots.steps.length) suggest();
  lookAtForecast(CALM);
  lookAtBots(CALM / 5);
  draw();
}

document.addEventListener("table:view", changed);
if (state.view) changed();
