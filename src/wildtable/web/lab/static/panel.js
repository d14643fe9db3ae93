// The lab's part of the Designer's table: the forecast, a suggested turn, and foes that play themselves.

import { get } from "/static/js/api.js";
import { element, h, icon, patch } from "/static/js/dom.js";
import { smallButton } from "/static/js/table/controls.js";
import { send, sendCommand } from "/static/js/table/requests.js";
import { state, update, view } from "/static/js/table/state.js";
import { capitalise } from "/static/js/text.js";
import { forecastDetails, forecastHeadline, pollForecast } from "./forecast.js";
import { poll } from "./polling.js";
import { difficultyBadge } from "./verdict.js";

const WAIT_AFTER_CHANGE = 400; // milliseconds, which are left to the table's own requests
const POLL_WHILE_PLAYING = 700;

const panel = element("#lab-panel");
const mapStrip = element("#stage").appendChild(Object.assign(document.createElement("div"), { id: "autoplay-strip" }));

/** @type {import("./forecast.js").Forecast} */
let forecast = {};
/** @type {Server.AutoplayStatus | null} */
let autoplay = null;
/** @type {(Partial<Server.Suggestion> & { turn: string }) | null} It has only its turn until the server answers. */
let suggestion = null;
let suggestionRequests = 0;

function currentTurn() {
  const { title, round, turn } = view().scene;
  return `${title} ${round} ${turn}`;
}

/** @type {typeof smallButton} */
const button = (symbol, label, onclick, props) => smallButton(symbol, label, onclick, { key: label, ...props });

const refreshForecast = pollForecast(
  () => "/api/lab/forecast",
  (latest) => {
    forecast = latest;
    draw();
  },
);

const refreshAutoplay = poll(() => "/api/lab/autoplay", receiveAutoplay);

/** @param {Server.AutoplayStatus} status */
function receiveAutoplay(status) {
  const stepsFinished = autoplay?.steps.length && !status.steps.length;
  autoplay = status;
  if (status.playing && !status.steps.length) suggestion = null;
  if (stepsFinished && suggestion) requestSuggestion();
  draw();
  return status.playing || status.always ? POLL_WHILE_PLAYING : 0;
}

/** @type {(body: object, path?: "autoplay" | "suggestion") => Promise<void>} */
async function instructAutoplay(body, path = "autoplay") {
  /** @type {Answer<Server.AutoplayStatus>} */
  const answer = await send(`/api/lab/${path}`, body);
  if (answer.ok) receiveAutoplay(answer);
  refreshAutoplay(WAIT_AFTER_CHANGE);
}

// A suggested turn

async function requestSuggestion() {
  const request = ++suggestionRequests;
  suggestion ??= { turn: currentTurn() };
  draw();
  /** @type {Answer<Server.Suggestion>} */
  const answer = await get("/api/lab/suggestion");
  if (request === suggestionRequests && suggestion) suggestion = answer.ok ? { ...suggestion, ...answer } : null;
  draw();
}

function dismissSuggestion() {
  suggestion = null;
  draw();
}

function showSuggestion() {
  update({ tab: "designer" });
  queueMicrotask(() => panel.querySelector(".suggestion-box")?.scrollIntoView({ block: "nearest" }));
}

/** @type {(steps: string[], stamp: string | undefined, disabled: boolean) => Child} */
function stepList(steps, stamp, disabled) {
  if (!steps.length) return h("p.muted", "Nothing more is worth doing in this turn.");
  return [
    h(
      ".row.tight",
      button("check", "Do the first", () => sendCommand(steps[0], { stamp }), { disabled }),
      steps.length > 1 &&
        button("play", `Do all ${steps.length}`, () => instructAutoplay({ steps, stamp }, "suggestion"), { disabled }),
    ),
    h(
      "ol",
      steps.map((step) => h("li", step.replaceAll('"', ""))),
    ),
    steps.length > 1 && h("p.hint", "Later steps suppose middling dice."),
  ];
}

/** @type {(suggested: Partial<Server.Suggestion>, stepsLeft: string[]) => VirtualElement} */
function suggestionBox({ stamp, steps: suggestedSteps }, stepsLeft) {
  const playing = stepsLeft.length > 0;
  const steps = playing ? stepsLeft : suggestedSteps;
  const disabled = playing || stamp !== view().stamp;
  return h(
    "section.suggestion-box.well.stack.tight",
    { "aria-label": "Suggested turn", "aria-busy": disabled },
    h(
      ".row.nowrap",
      h("strong.grow", "Suggested turn"),
      h("button.ghost.small.square", { "aria-label": "Dismiss", onclick: dismissSuggestion }, icon("close")),
    ),
    steps ? stepList(steps, stamp, disabled) : h("p.muted", "Thinking…"),
  );
}

// Foes that play themselves

/** @param {Server.AutoplayStatus} status */
function autoplayButton({ playing, halted, always, foes_turn }) {
  if (playing) return button("pause", "Stop", () => instructAutoplay({ do: "stop" }), { class: "danger" });
  if (halted && always) return button("play", "Carry on", () => instructAutoplay({ do: "carry on" }));
  return foes_turn && button("play", "Play the foes", () => instructAutoplay({ do: "turn" }));
}

/** @param {Server.AutoplayStatus} status */
function autoplayText({ playing, waiting, steps, halted }) {
  if (!playing) return halted;
  return waiting || (steps.length ? "Doing the suggested turn…" : "The foes are playing…");
}

/** @type {(label: string, name: "tactic" | "pace", chosen: string, options: string[]) => VirtualElement} */
function settingSelect(label, name, chosen, options) {
  /** @param {EventOn<HTMLSelectElement>} event */
  async function onchange({ target }) {
    await instructAutoplay({ [name]: target.value });
    if (suggestion && name === "tactic") requestSuggestion();
  }
  return h(
    "label.field.grow",
    label,
    h(
      "select",
      { value: chosen, onchange },
      options.map((value) => h("option", { value }, capitalise(value))),
    ),
  );
}

function draw() {
  if (!state.view || !autoplay) return;
  const { round, winner } = state.view.scene;
  const suggestButton =
    round > 0 &&
    !winner &&
    !autoplay.playing &&
    button("star", "Suggest a turn", () => requestSuggestion().then(showSuggestion));
  patch(
    panel,
    h(
      ".stack",
      h(
        "section.stack.tight",
        { "aria-label": "Forecast", "aria-busy": !forecast.settled },
        h("h3.eyebrow", "Forecast"),
        forecastHeadline(forecast),
        forecastDetails(forecast),
      ),
      h(
        "section.stack.tight",
        { "aria-label": "Tactics" },
        h("h3.eyebrow", "Tactics"),
        h(".row.tight", suggestButton, autoplayButton(autoplay)),
        suggestion && suggestionBox(suggestion, autoplay.steps),
        h(
          "label.check",
          h("input", {
            type: "checkbox",
            checked: autoplay.always,
            onchange: ({ target }) => instructAutoplay({ always: target.checked }),
          }),
          "The foes play every turn themselves",
        ),
        h(
          ".row.nowrap",
          settingSelect("Tactic", "tactic", autoplay.tactic, autoplay.tactics),
          settingSelect("Pace", "pace", autoplay.pace, autoplay.paces),
        ),
      ),
    ),
  );
  const text = autoplayText(autoplay);
  patch(
    mapStrip,
    forecast.verdict &&
      !winner &&
      h(
        "button.small.forecast-button.wide-only",
        {
          key: "word",
          title: "The forecast",
          class: forecast.stale && "stale",
          onclick: () => update({ tab: "designer" }),
        },
        icon("flask"),
        difficultyBadge(forecast.verdict),
      ),
    autoplayButton(autoplay),
    text && h("span.doing", { role: "status", class: autoplay.playing && !autoplay.waiting && "wide-only" }, text),
  );
}

function viewChanged() {
  if (suggestion && suggestion.turn !== currentTurn()) suggestion = null;
  if (suggestion?.stamp && suggestion.stamp !== view().stamp && !autoplay?.steps.length) requestSuggestion();
  refreshForecast(WAIT_AFTER_CHANGE);
  refreshAutoplay(WAIT_AFTER_CHANGE / 5);
  draw();
}

document.addEventListener("table:view", viewChanged);
if (state.view) viewChanged();
