// The dice page: expressions with their meaning in words, their odds, and a free roll.

import { get, post } from "/static/js/api.js";
import { element, h, icon, patch } from "/static/js/dom.js";
import { draft, saveDraft } from "/static/js/drafts.js";
import { seatUrl } from "/static/js/view-as.js";
import { chanceTable, chart, summaryTable } from "./chart.js";

/** @import { Measure, Odds } from "./chart.js" */
/** @typedef {Server.RollReply & { key: number, secret: boolean }} Roll */

/**
 * One of the expressions that are being compared.
 * @typedef {object} Row
 * @property {number} key
 * @property {string} text
 * @property {Server.DiceReading} [reading] What the server last made of it.
 * @property {string} [validText] The text that was read, if it was valid.
 * @property {string | null} [refusal] Why its odds can't be worked out.
 */

const EXAMPLES = [
  ["2d20kh1+5", "keep the highest"],
  ["4d6dl1", "drop the lowest"],
  ["3d6!", "explode on a 6"],
  ["2d6ro1", "reroll 1s once"],
  ["d20+5>=15", "1 if it holds, or else 0"],
  ["(1d4)d6", "dice of dice"],
];
const MARKS = ["dropped", "rerolled", "exploded"];
const SLOW = 200; // milliseconds, after which the page says that it is working

const root = element("#dice");
const MOST_ROWS = Number(root.dataset.most);
const linked = new URLSearchParams(location.search).getAll("dice").slice(0, MOST_ROWS);

/** @type {(text: string) => Row} */
const newRow = (text) => ({ key: Math.random(), text });
const rows = (linked.length ? linked : draft("dice", ["2d6+3"])).map(newRow);

/** @type {{ odds: Odds | null, measure: Measure, picked: number | null, roll: Roll | null, secret: boolean, working: boolean, table: Odds[], tableOpen: boolean }} */
const state = {
  odds: null,
  measure: "chances",
  picked: null,
  roll: null,
  secret: false,
  working: false,
  table: [],
  tableOpen: false,
};

/** @param {Partial<typeof state>} change */
function update(change) {
  Object.assign(state, change);
  draw();
}

/** @param {{ text: string }[]} expressions */
const query = (expressions) => String(new URLSearchParams(expressions.map(({ text }) => ["dice", text])));
const chartWidth = () => document.getElementById("odds")?.clientWidth ?? 320;

/** @param {Row} row */
const colourOf = (row) => `var(--series-${rows.indexOf(row)})`;

/**
 * Wrap `work` so that it runs one call at a time. Any calls that are made meanwhile lead to one more run.
 * @param {() => Promise<void>} work
 */
function oneAtATime(work) {
  let [running, again] = [false, false];
  return async function run() {
    again = running;
    if (running) return;
    running = true;
    await work();
    running = false;
    if (again) run();
  };
}

const refreshReadings = oneAtATime(async () => {
  const asked = rows.filter(({ text }) => text.trim()).map((row) => ({ row, text: row.text }));
  /** @type {Answer<Server.DiceReadings> | null} */
  const answer = asked.length ? await get(`/api/dice/read?${query(asked)}`) : null;
  if (answer && !answer.ok) return;
  for (const row of rows) row.reading = row.validText = undefined;
  asked.forEach(({ row, text }, index) => {
    row.reading = answer?.readings[index];
    if (row.reading?.meaning) row.validText = text;
  });
  draw();
  refreshOdds();
});

const refreshOdds = oneAtATime(async () => {
  const asked = rows.flatMap((row) => (row.validText ? { row, text: row.validText } : []));
  for (const row of rows) row.refusal = null;
  if (!asked.length) return draw();
  const slowTimer = setTimeout(() => update({ working: true }), SLOW);
  const bars = Math.max(12, Math.min(80, Math.floor(chartWidth() / 10)));
  /** @type {Answer<Server.DiceChart>} */
  const answer = await get(`/api/dice/odds?${query(asked)}&bars=${bars}`);
  clearTimeout(slowTimer);
  if (!answer.ok) return update({ working: false, odds: null });
  for (const [index, { row }] of asked.entries()) row.refusal = answer.refusals[index];
  const series = asked
    .filter(({ row }) => !row.refusal)
    .map(({ row }, index) => ({ ...answer.series[index], colour: colourOf(row) }));
  update({ working: false, picked: null, table: [], odds: series.length ? { bins: answer.bins, series } : null });
  if (state.tableOpen) await extendTable();
});

/** Fetch the table's next page. The chart may group totals, but the table has a row for each. */
async function extendTable() {
  const { odds, table } = state;
  if (!odds) return;
  const start = table.reduce((count, page) => count + page.bins.length, 0);
  /** @type {Answer<Server.DiceChart>} */
  const answer = await get(`/api/dice/totals?${query(odds.series)}&start=${start}`);
  if (!answer.ok || state.table !== table) return;
  const series = answer.series.map((each, index) => ({ ...each, colour: odds.series[index].colour }));
  update({ table: [...table, { bins: answer.bins, series }] });
}

/** @param {boolean} open */
function showTable(open) {
  state.tableOpen = open;
  if (open && !state.table.length) extendTable();
}

function hasMoreTotals() {
  const page = state.table.at(-1);
  const last = page?.bins.at(-1);
  return Boolean(last && page?.series.some(({ highest }) => highest > last.high));
}

function rowsChanged() {
  saveDraft(
    "dice",
    rows.map(({ text }) => text),
  );
  history.replaceState(null, "", seatUrl("", query(rows)));
  draw();
  refreshReadings();
}

/** @type {(row: Row, text: string) => void} */
function setText(row, text) {
  row.text = text;
  rowsChanged();
}

function addRow() {
  rows.push(newRow(""));
  rowsChanged();
  element(".expression:last-of-type input", HTMLInputElement, root).focus();
}

/** @param {Row} row */
function removeRow(row) {
  rows.splice(rows.indexOf(row), 1);
  rowsChanged();
}

/** @type {(event: Event, row: Row) => Promise<void>} */
async function roll(event, row) {
  event.preventDefault();
  if (!root.dataset.mayRoll || !row.text.trim()) return;
  /** @type {Answer<Server.RollReply>} */
  const answer = await post("/api/roll", { dice: row.text, secret: state.secret });
  if (answer.ok) update({ roll: { ...answer, key: Math.random(), secret: state.secret } });
}

/** @type {(row: Row, index: number) => VirtualElement} */
function expressionForm(row, index) {
  const { meaning, fault, pointer } = row.reading ?? {};
  return h(
    "form.expression",
    { key: row.key, style: { "--series": colourOf(row) }, onsubmit: (event) => roll(event, row) },
    h(
      ".row.nowrap",
      h("input.mono.grow", {
        value: row.text,
        placeholder: "4d6kh3+2",
        "aria-label": `Dice ${index + 1}`,
        "aria-invalid": Boolean(fault),
        autocapitalize: "off",
        autocomplete: "off",
        spellcheck: "false",
        oninput: ({ target }) => setText(row, target.value),
      }),
      root.dataset.mayRoll &&
        h("button.primary", { disabled: Boolean(fault) || !row.text.trim() }, icon("die"), "Roll"),
      rows.length > 1 &&
        h(
          "button.ghost.square",
          { type: "button", "aria-label": `Remove dice ${index + 1}`, onclick: () => removeRow(row) },
          icon("close"),
        ),
    ),
    h(
      ".echo.small",
      { "aria-live": "polite" },
      pointer && h("pre.pointer.bad.toned", { "aria-hidden": true }, pointer),
      fault ? h("span.bad.toned", fault) : h("span.muted", meaning),
      !fault && row.refusal && h("p.warn.toned", `${row.refusal} They can still be rolled.`),
    ),
  );
}

/** @param {Server.Part} part */
function rollPart({ kind, text, marks, faces = [], value }) {
  if (kind !== "die") return h("span", { class: kind === "label" && "muted" }, text === ", " ? " " : text);
  const earlier = marks.includes("rerolled") ? faces.slice(0, -1) : [];
  return h(
    "span.face",
    { class: marks, title: marks.join(", ") || null },
    earlier.map((old) => h("s", old)),
    value,
    marks.includes("exploded") && "!",
  );
}

/** @param {Roll} roll */
function rollCard({ key, total, parts, secret }) {
  const marks = MARKS.filter((mark) => parts.some((part) => part.marks.includes(mark)));
  return h(
    "section.card.rolled",
    { key, role: "status" },
    h("strong.total", total),
    h(
      ".grow.stack.tight",
      h(".faces", parts.map(rollPart)),
      h(
        ".row.small.muted",
        marks.map((mark) => h("span.face.key", { class: mark }, mark)),
        secret ? "In the log, for you alone." : "In the table's log.",
      ),
    ),
  );
}

/** @type {(measure: Measure, label: string) => VirtualElement} */
const measureButton = (measure, label) =>
  h("button.small", { "aria-pressed": state.measure === measure, onclick: () => update({ measure }) }, label);

/** @param {Odds} odds */
function oddsPanel(odds) {
  const stale = state.working || !rows.some(({ validText }) => validText);
  return h(
    ".stack",
    { class: stale && "stale" },
    h(
      ".row.spread",
      h("h2", "Exact odds"),
      h(".row.tight", measureButton("chances", "Exactly"), measureButton("at_least", "At least")),
    ),
    chart(odds, state.measure, chartWidth(), state.picked, (picked) => picked !== state.picked && update({ picked })),
    summaryTable(odds),
    h(
      "details",
      { ontoggle: ({ target }) => showTable(/** @type {HTMLDetailsElement} */ (target).open) },
      h("summary", "Every chance, as a table"),
      state.table.length > 0 && chanceTable(state.table),
      hasMoreTotals() && h("button.small", { onclick: extendTable }, "Show more totals"),
    ),
  );
}

const expressionsCard = () =>
  h(
    "section.card.stack",
    rows.map(expressionForm),
    h(
      ".row.spread",
      h("button", { onclick: addRow, disabled: rows.length >= MOST_ROWS }, icon("plus"), "Compare"),
      root.dataset.mayRoll &&
        root.dataset.designer &&
        h(
          "label.check.small",
          h("input", { type: "checkbox", onchange: ({ target }) => update({ secret: target.checked }) }),
          "Roll in secret",
        ),
    ),
  );

const examplesCard = () =>
  h(
    "details.card.notation",
    { key: "notation" },
    h("summary", "What you can write"),
    h(
      "ul.list",
      EXAMPLES.map(([text, about]) =>
        h(
          "li.row",
          h("button.small.mono", { onclick: () => setText(rows[rows.length - 1], text) }, text),
          h("span.small.muted", about),
        ),
      ),
    ),
  );

function draw() {
  const { odds, roll, working } = state;
  patch(
    root,
    h(".stack", expressionsCard(), roll && rollCard(roll), examplesCard()),
    h(
      "section.card",
      { "aria-busy": working },
      h(
        "div",
        { id: "odds" },
        odds ? oddsPanel(odds) : h("p.empty", working ? "Working it out…" : "Type some dice to see their odds."),
      ),
    ),
  );
}

addEventListener("resize", draw);
draw();
refreshReadings();
