// A form for any verb, drawn from the server's description of how the verb is written. The map stays usable beside it.

import { h, icon } from "../dom.js";
import { ASSUMPTION, areaOdds, odds, price, warningOf } from "./odds.js";
import { command, latest, quoted } from "./server.js";
import { leaveCard, occupant, set, state, type, typed } from "./state.js";

const SLOT_LABELS = { N: "Number", NAME: "Who", TEXT: "Note", COMMAND: "Effect" };
const PLACEHOLDERS = { square: "Tap the map", dice: "4 or 2d6" };

let quote = null; // what the command would cost and do, as the form stands
let refusal = "";
let aimingAt = null; // the path of the square that a tap on the map fills

/** The open form: `{ spec, rows }`. Each clause has a list of rows, and each row a value for each token. */
const open = () => typed("form", null);
const sentenceCase = (word) => word[0].toUpperCase() + word.slice(1).toLowerCase().replaceAll("_", " ");
const isCreature = (token) => token.kind === "creature";

/** The Designer's verbs whose first slot is a creature. */
export const isAboutOne = ({ clauses }) => clauses[0]?.tokens[0].kind === "creature" && !clauses[0].optional;

function choicesOf(token) {
  if (token.choices?.length) return token.choices;
  if (token.slot === "COMMAND") return [...new Set(state.orders.forms.filter(isAboutOne).map(({ verb }) => verb))];
  return isCreature(token) ? state.view.creatures.map(({ name }) => name) : [];
}

const isEffect = (token) => token.slot === "COMMAND" && choicesOf(token).length > 0;
const isFlag = ({ tokens }) => Boolean(tokens[0].word) && tokens.every(({ word, optional }) => word || optional);

/** In `with PART...` only the last slot repeats; in `[bonus N]...` the whole clause does. */
const repeated = ({ usage }, { tokens }, count, place) => !count || place === tokens.length - 1 || !usage.includes(`${tokens.at(-1).slot}...`);

/** Nothing is chosen beforehand, except a unit, the creature in question, or the only choice. */
function blank({ tokens, optional, on }, about) {
  const wanted = !optional || on;
  function start(token) {
    const choices = choicesOf(token);
    if (isCreature(token) && choices.includes(about)) return about;
    return token.slot.includes("|") || choices.length === 1 ? choices[0] : "";
  }
  return tokens.map((token) => (token.word ? Boolean(wanted) : wanted ? start(token) : ""));
}

const fresh = (spec, about) => ({ spec, about, rows: spec.clauses.map((clause) => [blank(clause, about)]) });

/** `about` is the creature that its first choice of creature starts on. */
export function openForm(spec, about = state.chosen) {
  set({ armed: null, aimed: null, tool: null });
  aimingAt = null;
  change(fresh(spec, about));
  queueMicrotask(() => {
    const first = (selector) => document.querySelector(`#form :is(${selector})`);
    (first("input:invalid, select:invalid") ?? first("input, select, .primary"))?.focus({ preventScroll: true });
  });
}

/** A button for each form. */
export function formButtons(forms, about) {
  return h(".row.tight", forms.map((form) => {
    const twin = forms.find(({ title }) => title === form.title) !== form;
    return h("button.small", { key: form.usage, title: form.about, onclick: () => openForm(form, about) },
      form.title, twin && ` (${slotLabel(form.clauses[0].tokens, 0).toLowerCase()})`);
  }));
}

export function closeForm() {
  leaveCard();
  [quote, refusal] = [null, ""];
  type("form", null);
}

export const formIsOpen = () => open() !== null;
export const formArea = () => (formIsOpen() ? quote?.area : null);

const getQuote = latest("/api/odds", (answer) => {
  quote = answer.ok ? answer : null;
  set();
});

function change(form) {
  [quote, refusal] = [null, ""];
  type("form", form);
  queueMicrotask(quoteForm);
}

/** Ask what the open form would cost and do, if it is filled in. */
export const quoteForm = () => formIsOpen() && document.querySelector("#form form:valid") && getQuote({ command: written(open()) });

/** The command that a form spells. An optional clause counts once something is filled in. */
function written({ spec, rows }) {
  const spell = (token, value) => token.word ?? (value.spec ? written(value) : token.kind === "rest" ? value : quoted(value.replaceAll('"', "'").trim()));
  const clauses = spec.clauses.flatMap((clause, index) =>
    rows[index].flatMap((row, count) => {
      const used = isFlag(clause) ? row[0] : row.some((value, place) => value && clause.tokens[place].slot);
      return clause.tokens.map((token, place) => used && repeated(spec, clause, count, place) && spell(token, row[place]));
    }));
  return [spec.prefix, ...clauses].filter(Boolean).join(" ");
}

/** Every slot of a form, those of its effect too, as `{ token, row, place, path }`. */
function slots({ spec, rows }, stem = "") {
  return spec.clauses.flatMap(({ tokens }, index) => rows[index].flatMap((row, count) => tokens.flatMap((token, place) => {
    const path = `${stem}${index}.${count}.${place}`;
    return row[place].spec ? slots(row[place], `${path}/`) : [{ token, row, place, path }];
  })));
}

/** Put a tapped square, or else the creature on it, into the open form. Says whether there was a slot for it. */
export function fillFromMap(square) {
  const form = open();
  if (!form) return false;
  const squares = slots(form).filter(({ token }) => token.kind === "square");
  const { name } = occupant(square) ?? {};
  const slot = squares.find(({ path }) => path === aimingAt) ?? squares[0]
    ?? slots(form).find(({ token }) => isCreature(token) && choicesOf(token).includes(name));
  if (!slot) return false;
  slot.row[slot.place] = squares.length ? square : name;
  change(form);
  return true;
}

function control(token, value, write, { required, path }) {
  const choices = choicesOf(token);
  const props = { required, value, oninput: ({ target }) => write(target.value) };
  if (isEffect(token)) {
    const specs = choices.flatMap((choice) => state.orders.forms.find(({ verb }) => verb === choice) ?? []);
    const oninput = ({ target }) => write(target.value && fresh(specs.find(({ verb }) => verb === target.value), open().about));
    return h("select", { value: value.spec?.verb ?? "", oninput }, h("option", { value: "" }, "None"), specs.map(({ verb, title }) => h("option", { value: verb }, title)));
  }
  if (choices.length && (token.kind === "choice" || isCreature(token))) {
    return h("select", props, h("option", { value: "" }, required ? "Choose…" : "—"), choices.map((choice) => h("option", { value: choice }, choice.replaceAll("_", " "))));
  }
  return [
    h("input", {
      ...props,
      type: token.kind === "number" ? "number" : "text",
      step: token.kind === "number" && "any",
      list: choices.length > 0 && `choices-${path}`,
      placeholder: PLACEHOLDERS[token.kind],
      autocomplete: "off",
      autocapitalize: "off",
      onfocus: token.kind === "square" && (() => (aimingAt = path)),
    }),
    choices.length > 0 && h("datalist", { id: `choices-${path}` }, choices.map((value) => h("option", { value }))),
  ];
}

/** A slot is named by the word before it, if it has one. */
function slotLabel(tokens, place) {
  const [before, { slot }, after] = [tokens[place - 1]?.word, tokens[place], tokens[place + 1]?.word];
  const name = SLOT_LABELS[slot] ?? (slot.includes("|") ? "Which" : sentenceCase(slot));
  if (before === "dt") return "DT";
  const unit = after && place === tokens.length - 2 ? ` (${after})` : "";
  return (before && slot !== "COMMAND" ? sentenceCase(before) : name) + unit;
}

/** `part` is `form` itself, or the effect inside it. */
function fields(form, part, stem = "") {
  return part.spec.clauses.map((clause, index) => {
    const { tokens, optional, repeats } = clause;
    const rows = part.rows[index];
    const edit = (act) => (value) => {
      act(value);
      change(form);
    };
    const onchange = edit(({ target }) => (rows[0][0] = target.checked));
    const tick = isFlag(clause) && optional && h("label.check", h("input", { type: "checkbox", checked: rows[0][0], onchange }), sentenceCase(tokens[0].word));
    if (tick && !rows[0][0]) return tick;
    const more = repeats && tokens.at(-1).slot !== "TEXT" && rows.at(-1).at(-1);
    return [
      tick,
      rows.map((row, count) => tokens.map((token, place) => {
        const path = `${stem}${index}.${count}.${place}`;
        return token.slot && repeated(part.spec, clause, count, place) && [
          h("label.field", { key: path, class: (token.slot === "TEXT" || token.kind === "rest") && "whole" },
            slotLabel(tokens, place),
            control(token, row[place], edit((value) => (row[place] = value)), { required: !optional && !count && !token.optional, path })),
          row[place].spec && fields(form, row[place], `${path}/`),
        ];
      })),
      more && h("button.ghost.small.another", { type: "button", onclick: edit(() => rows.push(blank({ tokens, optional: true }))) },
        icon("plus"), `Another ${slotLabel(tokens, tokens.length - 1).toLowerCase()}`),
    ];
  });
}

async function submit(event) {
  event.preventDefault();
  const answer = await command(written(open()), { quiet: true });
  if (answer.ok) return closeForm();
  refusal = answer.error;
  set();
}

export function formCard() {
  const form = open();
  if (!form) return null;
  const { title, about, verb, prefix } = form.spec;
  return h("form.card.floating.stack", { key: prefix, "aria-label": title, onsubmit: submit },
    h(".row.nowrap",
      h("h2.grow", title),
      h("a.button.ghost.small.square", { href: `/reference#${verb}`, "aria-label": `The rule for ${title}` }, icon("book")),
      h("button.ghost.small.square", { type: "button", "aria-label": "Close", onclick: closeForm }, icon("close"))),
    h("p.small.muted", about),
    h(".fields", fields(form, form)),
    quote && [odds(quote), areaOdds(quote), warningOf(quote.warning), quote.chance != null && quote.damage > 0 && ASSUMPTION],
    h("p.notice.bad", { role: "alert" }, refusal),
    h(".row.nowrap.submit", h("code.grow.muted", written(form)), quote && price(quote.price, quote.warning), h("button.primary", "Do it")));
}
