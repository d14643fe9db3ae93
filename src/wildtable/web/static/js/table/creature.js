// The chosen creature's panel: how it is, what it can do, and its sheet.

import { h, icon } from "../dom.js";
import { aim } from "./aiming.js";
import { openForm } from "./forms.js";
import { ASSUMPTION, option, percent, price, warningOf } from "./odds.js";
import { send, take } from "./server.js";
import { chosen, isDesigner, preview, set, state } from "./state.js";
import { healthShare, healthText, healthTone, pips, portrait } from "./tokens.js";

const SHOWN = { nothing: "Only its rough health", defense: "Also the odds to hit it", hp: "Also its exact HP", sheet: "Its whole sheet" };
const SCORES = "Scores";

export const fold = (title, ...content) => h("details.fold", { key: title }, h("summary", title), h(".stack.tight", content));

export const formButton = (form, about) => h("button.small", { key: form.prefix, title: form.about, onclick: () => openForm(form, about) }, form.title);

function heading(creature) {
  const { name, side, player, at, hp } = creature;
  return h("header.who-is",
    portrait(creature),
    h(".grow",
      h(".row.nowrap.spread", h("h2", name), h("b.hp", healthText(creature), hp !== null && h("small", " HP"))),
      h("span.meter", { class: healthTone(creature), style: { "--share": healthShare(creature) } }),
      h(".row.spread.small.muted", h("span", [player ?? side, at].join(" · ")), state.view.scene.round > 0 && h("span.row.tight", pips(creature)))));
}

const scores = (facts) =>
  facts.length > 0 && h("dl.scores", facts.map(({ label, value, why }) => h("div", { title: why }, h("dt", label), h("dd", value))));

const condition = ({ name, title, about, ending, status }) =>
  h(".condition.notice.warn", { key: title },
    h(".row.spread", h("a", { href: `/reference#${name}` }, title), status && h("span.small", status)),
    h("p.small", [about, ending].filter(Boolean).join(" ")));

/** A button that needs an aim shows its best one, and lists them all once it is pressed. */
function action(button) {
  const { label, aims, command, about } = button;
  if (command) return option(button, () => take(command), { title: about });
  const armed = state.armed === label;
  const open = aims.filter(({ reason, target }) => !reason && target);
  const [best] = open.toSorted((a, b) => (b.damage ?? 0) - (a.damage ?? 0));
  const press = () => set({ armed: armed ? null : label, aimed: null, quote: null, tool: null });
  const target = (choice) => option({ ...choice, label: choice.target, price: "" }, () => (choice.area ? aim(choice.square) : take(choice.command)));
  return h(".aimed", { key: label },
    option({ ...button, chance: best?.chance, damage: best?.damage, fell: best?.fell, estimate: best?.estimate, aside: best?.chance != null && `at ${best.target}` }, press, { title: about, "aria-pressed": armed }),
    armed && h(".options.targets", { role: "group", "aria-label": `Targets for ${label}` },
      open.map(target),
      open.length < aims.filter(({ reason }) => !reason).length && h("p.hint", "Choose one of the marked squares on the map.")));
}

function actions({ buttons, move, reach, forms }) {
  const [ready, barred] = [buttons.filter(({ reason }) => !reason), buttons.filter(({ reason }) => reason)];
  const shared = move.reason && barred.filter(({ reason }) => reason === move.reason).length > 1;
  const rolls = ready.some(({ aims, chance }) => chance != null || aims.some((choice) => choice.chance != null));
  return [
    h(".moving", { class: move.reason && "muted" },
      h("span.option-head", icon(shared ? "hourglass" : "boot"),
        h("span.grow", move.reason || (Object.keys(reach).length ? "Move: choose a lit square" : "There is nowhere to move.")),
        !move.reason && price(move.price, move.warning)),
      !move.reason && warningOf(move.warning)),
    h(".options", { role: "group", "aria-label": "Actions" }, ready.map(action)),
    rolls && ASSUMPTION,
    barred.length > 0 && h("details.fold", { key: "barred" }, h("summary", `Not now (${barred.length})`), h(".options", barred.map((button) => option(button)))),
    forms.length > 0 && fold("Checks and other actions", h(".row.tight", forms.map((form) => formButton(form, null)))),
  ];
}

function sheet(facts, link) {
  const groups = [...new Set(facts.map(({ group }) => group))];
  return facts.length > 0 && fold("Sheet",
    groups.map((name) => [
      h("h3.eyebrow", name),
      h("dl.facts", facts.filter(({ group }) => group === name).map(({ label, value, why }) => h("div", h("dt", label), h("dd", value), why && h("dd.hint", why)))),
    ]),
    link && h("a.button.small", { href: link }, icon("person"), "Open the full sheet"));
}

function secrets({ name, hidden, shown, party }) {
  const tell = (change) => send("/api/secrets", { creature: name, ...change });
  return !party && h(".row.nowrap.secrets",
    h("label.field.grow", "Players know",
      h("select", { value: shown, onchange: ({ target }) => tell({ shown: target.value }) }, Object.entries(SHOWN).map(([value, label]) => h("option", { value }, label)))),
    h("button", { onclick: () => tell({ hidden: !hidden }) }, icon(hidden ? "eye" : "hidden"), hidden ? "Reveal" : "Hide"));
}

/** The Designer's verbs whose first slot is a creature. */
export const isAboutOne = ({ clauses }) => clauses[0]?.tokens[0].kind === "creature" && !clauses[0].optional;

export function creaturePanel() {
  const [creature, known] = [chosen(), preview()];
  if (!creature) return h("p.empty", "Choose a creature on the map to see how it is and what it can do.");
  const facts = known?.facts ?? [];
  return h(".stack",
    heading(creature),
    scores(facts.filter(({ group }) => group === SCORES)),
    h(".stack.tight.conditions", known?.conditions.map(condition),
      known?.peril != null && h("p.notice.bad.small", icon("skull"), ` ${percent(known.peril)} to die if nobody helps.`)),
    h(".stack.tight.doings",
      known?.mine && actions(known),
      isDesigner() && [
        fold("Harm, heal and change", h(".row.tight", state.orders.forms.filter(isAboutOne).map((form) => formButton(form)))),
        secrets(creature),
      ],
      sheet(facts, creature.sheet)));
}
