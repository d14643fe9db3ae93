// The page for house rules and modules.

import { h } from "/static/js/dom.js";
import { drawInput } from "/static/js/forms/inputs.js";
import { iconButton } from "/static/js/icon-buttons.js";
import { ask } from "/static/js/notices.js";
import { redraw, sendChange, showPage } from "./page.js";

let resets = 0; // this is part of every row's key, so that raising it replaces the inputs

/** Make every input show the value that holds, after a change was refused or cancelled. */
function resetInputs() {
  resets += 1;
  redraw();
}

/**
 * @param {string} path
 * @param {unknown} body
 */
async function sendOrReset(path, body) {
  if (!(await sendChange(path, body)).ok) resetInputs();
}

/**
 * @param {Server.FormField} field
 * @param {unknown} value
 */
function houseRuleRow(field, value) {
  const { name = "", label, default: usual } = field;
  /** @param {unknown} wanted */
  const setRule = (wanted) => (wanted === null ? resetInputs() : sendOrReset("rules/set", { name, value: wanted }));
  const isSwitch = field.kind === "checkbox";
  const changed = JSON.stringify(value) !== JSON.stringify(usual);
  const usualWords = isSwitch ? (usual ? "on" : "off") : [usual].flat().join(", ");
  const badge = changed && h("span.badge.warn", `usually ${usualWords}`);
  const attributes = { id: name, "aria-label": label, role: isSwitch && "switch" };
  return h(
    "li.entry",
    { key: `${name} ${resets}`, class: field.kind === "list" && "list-rule" },
    h("label.grow", { for: name }, h(".row.tight", h("strong", label), badge), h(".small.muted", field.help)),
    changed && iconButton("undo", `Put back ${label}`, () => setRule(usual)),
    drawInput(field, value, name, { onValue: setRule, whenDone: true, attributes }),
  );
}

/** @param {Server.ModuleSwitch} module */
function moduleRow({ name, title, about, on }) {
  /** @param {unknown} wanted */
  async function onValue(wanted) {
    const warning = "Every creature loses the fields and conditions that belong to it. Undo brings them back.";
    const sure = wanted || (await ask(`Switch ${title} off?`, warning, { accept: "Switch off", danger: true }));
    return sure ? sendOrReset("modules/set", { name, on: wanted }) : resetInputs();
  }
  const id = `module-${name}`;
  const attributes = { id, role: "switch", "aria-label": title };
  return h(
    "li.entry",
    { key: `${name} ${resets}` },
    h("label.grow", { for: id }, h("strong", title), h(".small.muted", about)),
    drawInput({ kind: "checkbox", label: title }, on, id, { onValue, attributes }),
  );
}

/** @param {Server.HouseRulesPage} page */
function drawPage({ game, form, values, modules }) {
  const rules = form.map((field) => houseRuleRow(field, values[field.name ?? ""]));
  return [
    h(
      "p.muted.small",
      `These are the open scene's. A change counts at once, in all of this campaign's ${game} scenes.`,
    ),
    h(
      ".split",
      h("section.card", h("h2", "House rules"), h("ul.list", rules)),
      modules.length > 0 && h("section.card", h("h2", "Modules"), h("ul.list", modules.map(moduleRow))),
    ),
  ];
}

showPage("/api/prep/rules", drawPage);
