// The dice page: expressions with their echo, their odds, and a free roll.

import { get, post } from "/static/js/api.js";
import { h, icon, patch } from "/static/js/dom.js";
import { draft, saveDraft } from "/static/js/drafts.js";
import { seatUrl } from "/static/js/view-as.js";
import { chanceTable, chart, figures } from "./chart.js";

const EXAMPLES = [
  ["2d20kh1+5", "keep the highest"], ["4d6dl1", "drop the lowest"], ["3d6!", "explode on a 6"], ["2d6ro1", "reroll 1s once"],
  ["d20+5>=15", "1 if it holds, or else 0"], ["(1d4)d6", "dice of dice"],
];
const MARKS = ["dropped", "rerolled", "exploded"];

const root = document.getElementById("dice");
const linked = new URLSearchParams(location.search).getAll("dice").slice(0, root.dataset.most);
const newRow = (text) => ({ key: Math.random(), text });
const rows = (linked.length ? linked : draft("dice", ["2d6+3"])).map(newRow);
const view = { odds: null, measure: "chances", picked: null, roll: null, secret: false, working: false };

const query = (some) => new URLSearchParams(some.map(({ text }) => ["dice", text]));
const chartWidth = () => document.getElementById("odds")?.clientWidth ?? 320;

/** `work`, run one call at a time. Calls made meanwhile come to one more run. */
function latest(work) {
  let [running, again] = [false, false];
  return async function run() {
    if ((again = running)) return;
    running = true;
    await work();
    running = false;
    if (again) run();
  };
}

const read = latest(async () => {
  const asked = rows.filter(({ text }) => text.trim()).map((row) => ({ row, text: row.text }));
  const answer = asked.length ? await get(`/api/dice/read?${query(asked)}`) : { ok: true };
  if (!answer.ok) return;
  for (const row of rows) row.reading = row.sound = null;
  asked.forEach(({ row, text }, index) => {
    row.reading = answer.readings[index];
    row.sound = row.reading.meaning && text;
  });
  draw();
  work();
});

const work = latest(async () => {
  const asked = rows.filter(({ sound }) => sound).map((row) => ({ row, text: row.sound }));
  for (const row of rows) row.refusal = null;
  if (!asked.length) return draw();
  const slow = setTimeout(() => show({ working: true }), 200);
  const bars = Math.max(12, Math.min(80, Math.floor(chartWidth() / 10)));
  const odds = await get(`/api/dice/odds?${query(asked)}&bars=${bars}`);
  clearTimeout(slow);
  if (!odds.ok) return show({ working: false, odds: null });
  asked.forEach(({ row }, index) => (row.refusal = odds.refusals[index]));
  asked.filter(({ row }) => !row.refusal).forEach(({ row }, index) => (odds.series[index].colour = colour(row)));
  show({ working: false, picked: null, odds: odds.series.length ? odds : null });
});

function changed() {
  saveDraft("dice", rows.map(({ text }) => text));
  history.replaceState(null, "", seatUrl("", query(rows)));
  draw();
  read();
}

function type(row, text) {
  row.text = text;
  changed();
}

function compare() {
  rows.push(newRow(""));
  changed();
  [...root.querySelectorAll(".expression input")].at(-1).focus();
}

function remove(row) {
  rows.splice(rows.indexOf(row), 1);
  changed();
}

async function roll(event, row) {
  event.preventDefault();
  if (!root.dataset.mayRoll || !row.text.trim()) return;
  const answer = await post("/api/roll", { dice: row.text, secret: view.secret });
  if (answer.ok) show({ roll: { ...answer, key: Math.random(), secret: view.secret } });
}

function show(changes) {
  Object.assign(view, changes);
  draw();
}

const colour = (row) => `var(--series-${rows.indexOf(row)})`;

function expression(row, index) {
  const { meaning, fault, pointer } = row.reading ?? {};
  return h("form.expression", { key: row.key, style: { "--series": colour(row) }, onsubmit: (event) => roll(event, row) },
    h(".row.nowrap",
      h("input.mono.grow", {
        value: row.text, placeholder: "4d6kh3+2", "aria-label": `Dice ${index + 1}`, "aria-invalid": Boolean(fault),
        autocapitalize: "off", autocomplete: "off", spellcheck: "false", oninput: ({ target }) => type(row, target.value),
      }),
      root.dataset.mayRoll && h("button.primary", { disabled: Boolean(fault) || !row.text.trim() }, icon("die"), "Roll"),
      rows.length > 1 && h("button.ghost.square", { type: "button", "aria-label": `Remove dice ${index + 1}`, onclick: () => remove(row) }, icon("close"))),
    h(".echo.small", { "aria-live": "polite" },
      pointer && h("pre.pointer.bad.toned", { "aria-hidden": true }, pointer),
      fault ? h("span.bad.toned", fault) : h("span.muted", meaning),
      !fault && row.refusal && h("p.warn.toned", `${row.refusal} They can still be rolled.`)));
}

function face({ kind, text, marks, faces, value }) {
  if (kind !== "die") return h("span", { class: kind === "label" && "muted" }, text === ", " ? " " : text);
  const earlier = marks.includes("rerolled") ? faces.slice(0, -1) : [];
  return h("span.face", { class: marks, title: marks.join(", ") || null }, earlier.map((old) => h("s", old)), value, marks.includes("exploded") && "!");
}

function rolled({ key, total, parts, secret }) {
  const marks = MARKS.filter((mark) => parts.some((part) => part.marks.includes(mark)));
  return h("section.card.rolled", { key, role: "status" },
    h("strong.total", total),
    h(".grow.stack.tight",
      h(".faces", parts.map(face)),
      h(".row.small.muted", marks.map((mark) => h("span.face.key", { class: mark }, mark)), secret ? "In the log, for you alone." : "In the table's log.")));
}

function odds() {
  const measures = { chances: "Exactly", at_least: "At least" };
  const stale = view.working || !rows.some(({ sound }) => sound);
  return h(".stack", { class: stale && "stale" },
    h(".row.spread",
      h("h2", "Exact odds"),
      h(".row.tight", Object.entries(measures).map(([measure, label]) =>
        h("button.small", { "aria-pressed": view.measure === measure, onclick: () => show({ measure }) }, label)))),
    chart(view.odds, view.measure, chartWidth(), view.picked, (picked) => picked !== view.picked && show({ picked })),
    figures(view.odds),
    h("details", h("summary", "Every chance, as a table"), chanceTable(view.odds)));
}

function draw() {
  patch(root,
    h(".stack",
      h("section.card.stack",
        rows.map(expression),
        h(".row.spread",
          h("button", { onclick: compare, disabled: rows.length >= root.dataset.most }, icon("plus"), "Compare"),
          root.dataset.mayRoll && root.dataset.designer && h("label.check.small",
            h("input", { type: "checkbox", onchange: ({ target }) => show({ secret: target.checked }) }), "Roll in secret"))),
      view.roll && rolled(view.roll),
      h("details.card.notation", { key: "notation" }, h("summary", "What you can write"),
        h("ul.list", EXAMPLES.map(([text, about]) =>
          h("li.row", h("button.small.mono", { onclick: () => type(rows.at(-1), text) }, text), h("span.small.muted", about)))))),
    h("section.card", { "aria-busy": view.working },
      h("div", { id: "odds" }, view.odds ? odds() : h("p.empty", view.working ? "Working it out…" : "Type some dice to see their odds."))));
}

addEventListener("resize", draw);
draw();
read();
