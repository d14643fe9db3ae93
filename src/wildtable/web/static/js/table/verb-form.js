// The form for a verb, drawn from the server's description of its usage line. The map stays usable beside it.

import { h, icon } from "../dom.js";
import { draftNotice } from "../forms/form-draft.js";
import { drawInput } from "../forms/inputs.js";
import { toast } from "../notices.js";
import { quoted } from "../text.js";
import { areaOddsList, ODDS_HINT, oddsLine, priceTag, warningLine } from "./odds.js";
import { latestOnly, sendCommand } from "./requests.js";
import { leaveCard, occupant, seatDraft, setSeatDraft, state, update, view } from "./state.js";

/** @typedef {Server.WordToken | Server.SlotToken} Token */

/**
 * @typedef {object} Draft What has been filled in so far. It is plain JSON, which is kept across a reload.
 * @property {Server.VerbForm} form
 * @property {string | null} subject The creature that its choices of creature start on.
 * @property {Row[][]} rows For each clause, a row for each time that it is given.
 * @property {boolean} [restored] Whether it began with what was typed before the form was last closed.
 */

/**
 * @typedef {(string | boolean | Draft)[]} Row A value for each token: whether a word is given, or a slot's text.
 *   A slot that takes another command holds that command's draft.
 */

const DRAFT_NAME = "verb form";

/** @type {Server.CommandOdds | null} What the command would cost and do, as the form stands. */
let formOdds = null;
let refusal = "";
let sending = false;
/** @type {string | null} The path of the input that last had the focus, which it loses to a tap on the map. */
let focusedPath = null;

/** @returns {Draft | null} */
const openDraft = () => seatDraft(DRAFT_NAME, null);

/**
 * Return the name under which a form's rows are kept until it is sent, even if it is closed meanwhile.
 * @param {Draft} draft
 */
const keptName = ({ form, subject }) => JSON.stringify([DRAFT_NAME, form.prefix, form.usage, subject]);

/** @returns {Server.VerbForm[]} */
const designerForms = () => state.designerForms.forms;

/** @param {Token | undefined} token */
const isCreatureSlot = (token) => token?.token === "slot" && token.kind === "creature";

/**
 * Say whether a verb's form begins with a creature that must be given.
 * @param {Server.VerbForm} form
 */
export const startsWithCreature = ({ clauses }) => isCreatureSlot(clauses[0]?.tokens[0]) && !clauses[0].optional;

/**
 * Say whether a clause is a word to tick, such as `[advantage]`, perhaps with an optional slot after it.
 * @param {Server.FormClause} clause
 */
const isCheckbox = ({ tokens }) =>
  tokens[0].token === "word" && tokens.every((each) => each.token === "word" || each.optional);

/**
 * Say whether a row has the token at that place. After its first row, `with PART...` has only its last slot.
 * @param {Server.FormClause} clause
 * @param {number} rowIndex
 * @param {number} place
 */
const isInRow = (clause, rowIndex, place) =>
  rowIndex === 0 || !clause.repeats_last_slot || place === clause.tokens.length - 1;

/**
 * Return a slot as it is offered now. Some slots' choices depend on the creature that their form begins with.
 * @param {Draft} draft
 * @param {Server.SlotToken} slot
 * @returns {Server.SlotToken}
 */
function offeredSlot({ form, rows }, slot) {
  if (!slot.choices_by_creature) return slot;
  const latest = (designerForms().find(({ usage }) => usage === form.usage) ?? form).clauses
    .flatMap(({ tokens }) => tokens)
    .find((token) => token.token === "slot" && token.slot === slot.slot);
  const byCreature = new Map(Object.entries((latest?.token === "slot" && latest.choices_by_creature) || {}));
  const name = String(rows[0][0][0]);
  const choices = byCreature.get(name) ?? [];
  return { ...slot, choices, help: name && !choices.length ? `${name} has none.` : "" };
}

/**
 * Return a slot's choices. Where the server gives none, creatures and the Designer's verbs come from what the page has.
 * @param {Server.SlotToken} slot
 * @returns {string[]}
 */
function choicesOf(slot) {
  if (slot.choices.length) return slot.choices.map(String);
  if (slot.slot === "COMMAND")
    return [
      ...new Set(
        designerForms()
          .filter(startsWithCreature)
          .map(({ verb }) => verb),
      ),
    ];
  return isCreatureSlot(slot) ? view().creatures.map(({ name }) => name) : [];
}

/**
 * Return a row in which nothing is chosen, except a unit, the subject, or a slot's only choice.
 * @param {Token[]} tokens
 * @param {boolean} given Whether the clause is given from the start. If it isn't, the row is wholly empty.
 * @param {string | null} subject
 * @returns {Row}
 */
function newRow(tokens, given, subject) {
  return tokens.map((token) => {
    if (token.token === "word") return given;
    if (!given) return "";
    const choices = token.choices_by_creature ? [] : choicesOf(token);
    if (isCreatureSlot(token) && subject && choices.includes(subject)) return subject;
    return token.slot.includes("|") || choices.length === 1 ? choices[0] : "";
  });
}

/**
 * @param {Server.VerbForm} form
 * @param {string | null} subject
 * @returns {Draft}
 */
const newDraft = (form, subject) => ({
  form,
  subject,
  rows: form.clauses.map(({ tokens, on }) => [newRow(tokens, on, subject)]),
});

/**
 * @param {Server.VerbForm} form
 * @param {string | null} [subject] The creature that its choices of creature start on.
 */
export function openForm(form, subject = state.chosen) {
  update({ activeButton: null, targetSquare: null, tool: null });
  focusedPath = null;
  const fresh = newDraft(form, subject);
  /** @type {Row[][] | null} */
  const rows = seatDraft(keptName(fresh), null);
  showDraft(rows ? { ...fresh, rows, restored: true } : fresh);
  queueMicrotask(() => {
    /** @type {(selector: string) => HTMLElement | null} */
    const first = (selector) => document.querySelector(`#form :is(${selector})`);
    (first("input:invalid, select:invalid") ?? first("input, select, .primary"))?.focus({ preventScroll: true });
  });
}

/**
 * Draw a button that opens each form. Where two have one title, the second also names its first slot.
 * @param {Server.VerbForm[]} forms
 * @param {string | null} [subject]
 */
export function formButtons(forms, subject) {
  const buttons = forms.map((form) => {
    const isSecond = forms.find(({ title }) => title === form.title) !== form;
    const slot = form.clauses[0]?.tokens.find((token) => token.token === "slot");
    const props = { key: form.usage, title: form.about, onclick: () => openForm(form, subject) };
    return h("button.small", props, form.title, isSecond && slot && ` (${slot.label.toLowerCase()})`);
  });
  return h(".row.tight", buttons);
}

/** Close the form. What was typed in it comes back when it is next opened. */
export function closeForm() {
  leaveCard();
  formOdds = null;
  refusal = "";
  setSeatDraft(DRAFT_NAME, null);
}

export const formIsOpen = () => openDraft() !== null;

/** Return the area that the open form's command would cover, if it has one. */
export const formArea = () => (formIsOpen() ? formOdds?.area : null);

const fetchOdds = latestOnly("/api/odds", (/** @type {Answer<Server.CommandOdds>} */ answer) => {
  formOdds = answer.ok ? answer : null;
  update();
});

/**
 * Keep a draft that the user has changed.
 * @param {Draft} draft
 */
function storeDraft(draft) {
  for (const { slot, row, place } of slotsOf(draft)) {
    if (slot.choices_by_creature && !slot.choices.includes(String(row[place]))) row[place] = "";
  }
  setSeatDraft(keptName(draft), draft.rows);
  showDraft(draft);
}

/** @param {Draft} draft */
function discardDraft(draft) {
  setSeatDraft(keptName(draft), null);
  openForm(draft.form, draft.subject);
}

/**
 * Make a draft the open form, and ask for its odds.
 * @param {Draft} draft
 */
function showDraft(draft) {
  formOdds = null;
  refusal = "";
  setSeatDraft(DRAFT_NAME, draft);
  queueMicrotask(refreshFormOdds);
}

/** Ask what the open form's command would cost and do, if the form is filled in. */
export function refreshFormOdds() {
  const draft = openDraft();
  if (draft && document.querySelector("#form form:valid")) fetchOdds({ command: commandText(draft) });
}

/**
 * Return the command that a draft spells. An optional clause is given once something in it is filled in.
 * @param {Draft} draft
 * @returns {string}
 */
function commandText({ form, rows }) {
  const words = form.clauses.flatMap((clause, index) =>
    rows[index].flatMap((row, rowIndex) => {
      const { tokens } = clause;
      const given = isCheckbox(clause) ? row[0] : row.some((value, place) => value && tokens[place].token === "slot");
      return tokens.map((token, place) => given && isInRow(clause, rowIndex, place) && tokenText(token, row[place]));
    }),
  );
  return [form.prefix, ...words].filter(Boolean).join(" ");
}

/**
 * @param {Token} token
 * @param {Row[number]} value
 */
function tokenText(token, value) {
  if (token.token === "word") return token.word;
  if (typeof value === "object") return commandText(value);
  return token.kind === "rest" ? value : quoted(String(value).replaceAll('"', "'").trim());
}

/**
 * Return every slot of a draft, and of the commands inside it, each with the place where its value is kept.
 * @param {Draft} draft
 * @returns {{ slot: Server.SlotToken, row: Row, place: number, path: string }[]}
 */
function slotsOf(draft, pathPrefix = "") {
  const { form, rows } = draft;
  return form.clauses.flatMap(({ tokens }, index) =>
    rows[index].flatMap((row, rowIndex) =>
      tokens.flatMap((slot, place) => {
        const path = `${pathPrefix}${index}.${rowIndex}.${place}`;
        const value = row[place];
        if (typeof value === "object") return slotsOf(value, `${path}/`);
        const isShown = slot.token === "slot" && isInRow(form.clauses[index], rowIndex, place);
        return isShown ? [{ slot: offeredSlot(draft, slot), row, place, path }] : [];
      }),
    ),
  );
}

/**
 * Put a tapped square, or the creature on it, into the input that had the focus. If that input takes neither, the
 * form's first square is filled, or else its first creature.
 * @param {string} square
 */
export function fillFromMap(square) {
  const draft = openDraft();
  if (!draft) return;
  const slots = slotsOf(draft).filter(({ slot }) => slot.kind === "square" || isCreatureSlot(slot));
  const found =
    slots.find(({ path }) => path === focusedPath) ?? slots.find(({ slot }) => slot.kind === "square") ?? slots.at(0);
  if (!found) return toast("Close the form to act on the map.", "info");
  const name = occupant(square)?.name ?? "";
  if (isCreatureSlot(found.slot) && !choicesOf(found.slot).includes(name))
    return toast(`Choose a creature for “${found.slot.label}”, or close the form to act on the map.`, "info");
  found.row[found.place] = isCreatureSlot(found.slot) ? name : square;
  storeDraft(draft);
}

/**
 * Draw the menu of verbs for a slot that takes another command.
 * @param {Draft} whole The open form's draft.
 * @param {Server.SlotToken} slot
 * @param {Row[number]} value
 * @param {string} path
 * @param {(value: Row[number]) => void} write
 */
function commandMenu(whole, slot, value, path, write) {
  const forms = choicesOf(slot).flatMap((choice) => designerForms().find(({ verb }) => verb === choice) ?? []);
  /** @type {Server.FormField} */
  const field = {
    kind: "choice",
    label: slot.label,
    choices: forms.map(({ verb }) => verb),
    choice_labels: forms.map(({ title }) => title),
  };
  return drawInput(field, typeof value === "object" ? value.form.verb : "", path, {
    onValue(chosen) {
      const form = forms.find(({ verb }) => verb === chosen);
      write(form ? newDraft(form, whole.subject) : "");
    },
  });
}

/**
 * Draw a slot's label and input and, if it holds another command, that command's fields.
 * @param {Draft} whole The open form's draft.
 * @param {Server.SlotToken} slot
 * @param {Row} row
 * @param {number} place
 * @param {string} path
 * @returns {Child}
 */
function drawSlot(whole, slot, row, place, path) {
  const value = row[place];
  const choices = choicesOf(slot);
  /** @param {Row[number]} next */
  const write = (next) => {
    row[place] = next;
    storeDraft(whole);
  };
  const onfocus = () => {
    focusedPath = path;
  };
  const input =
    slot.slot === "COMMAND" && choices.length > 0
      ? commandMenu(whole, slot, value, path, write)
      : drawInput({ ...slot, choices }, value, path, {
          onValue: (_, text) => write(text),
          attributes: { autocapitalize: "off", onfocus },
        });
  const isWide = slot.slot === "TEXT" || slot.kind === "rest";
  return [
    h("label.field", { key: path, class: isWide && "whole" }, slot.label, input),
    slot.help && h("p.hint.whole", slot.help),
    typeof value === "object" && drawClauses(whole, value, `${path}/`),
  ];
}

/**
 * Draw the checkbox for a clause that is a word to tick.
 * @param {Draft} whole The open form's draft.
 * @param {string} word
 * @param {Row} row
 * @param {string} path
 */
function drawCheckbox(whole, word, row, path) {
  const label = word[0].toUpperCase() + word.slice(1).replaceAll("_", " ");
  const input = drawInput({ kind: "checkbox", label }, row[0], path, {
    onValue(ticked) {
      row[0] = Boolean(ticked);
      storeDraft(whole);
    },
  });
  return h("label.check", input, label);
}

/**
 * Draw the button that repeats a clause, once its last row is filled in.
 * @param {Draft} whole The open form's draft.
 * @param {Server.FormClause} clause
 * @param {Row[]} rows
 */
function drawAnotherButton(whole, { tokens, repeats }, rows) {
  const last = tokens.at(-1);
  if (!repeats || last?.token !== "slot" || last.slot === "TEXT" || !rows.at(-1)?.at(-1)) return null;
  const onclick = () => {
    rows.push(newRow(tokens, false, null));
    storeDraft(whole);
  };
  return h(
    "button.ghost.small.another",
    { type: "button", onclick },
    icon("plus"),
    `Another ${last.label.toLowerCase()}`,
  );
}

/**
 * @param {Draft} whole The open form's draft.
 * @param {Draft} draft That draft, or the draft of a command inside it.
 */
function drawClauses(whole, draft, pathPrefix = "") {
  return draft.form.clauses.map((clause, index) => {
    const rows = draft.rows[index];
    const [first] = clause.tokens;
    const checkbox =
      clause.optional &&
      isCheckbox(clause) &&
      first.token === "word" &&
      drawCheckbox(whole, first.word, rows[0], `${pathPrefix}${index}`);
    if (checkbox && !rows[0][0]) return checkbox;
    const slots = rows.map((row, rowIndex) =>
      clause.tokens.map((token, place) => {
        if (token.token === "word" || !isInRow(clause, rowIndex, place)) return null;
        const slot = { ...offeredSlot(draft, token), required: token.required && rowIndex === 0 };
        return drawSlot(whole, slot, row, place, `${pathPrefix}${index}.${rowIndex}.${place}`);
      }),
    );
    return [checkbox, slots, drawAnotherButton(whole, clause, rows)];
  });
}

/** @param {Event} event */
async function submit(event) {
  event.preventDefault();
  const draft = openDraft();
  if (!draft || sending) return;
  sending = true;
  const answer = await sendCommand(commandText(draft), { quiet: true });
  sending = false;
  if (answer.ok) setSeatDraft(keptName(draft), null);
  // The answer may come late, when the form has been closed or another has been opened.
  const open = openDraft();
  if (!open || keptName(open) !== keptName(draft)) return answer.ok || toast(answer.error, "bad");
  if (answer.ok) return closeForm();
  refusal = answer.error;
  update();
}

/** @param {Server.CommandOdds} known */
function drawOdds(known) {
  const rollsDamage = known.chance != null && (known.damage_dealt ?? 0) > 0;
  return [oddsLine(known), areaOddsList(known), warningLine(known.warning), rollsDamage && ODDS_HINT];
}

/** Draw the open form, if there is one. */
export function formCard() {
  const draft = openDraft();
  if (!draft) return null;
  const { title, about, verb, prefix } = draft.form;
  const heading = h(
    ".row.nowrap",
    h("h2.grow", title),
    h(
      "a.button.ghost.small.square",
      { href: `/reference#${verb}`, "aria-label": `The rule for ${title}` },
      icon("book"),
    ),
    h("button.ghost.small.square", { type: "button", "aria-label": "Close", onclick: closeForm }, icon("close")),
  );
  const foot = h(
    ".row.nowrap.submit",
    h("code.grow.muted", commandText(draft)),
    formOdds && priceTag(formOdds.price, formOdds.warning),
    h("button.primary", "Do it"),
  );
  return h(
    "form.card.floating.stack",
    { key: prefix, "aria-label": title, onsubmit: submit },
    heading,
    h("p.small.muted", about),
    draft.restored && draftNotice(() => discardDraft(draft)),
    h(".fields", drawClauses(draft, draft)),
    formOdds && drawOdds(formOdds),
    h("p.notice.bad", { role: "alert" }, refusal),
    foot,
  );
}
