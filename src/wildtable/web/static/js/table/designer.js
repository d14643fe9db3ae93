// The Designer's panel: the scene, time, secrets, asking for a check, and a form for each of their verbs.

import { h, icon } from "../dom.js";
import { ask } from "../notices.js";
import { formButtons, isAboutOne, openForm } from "./forms.js";
import { command, send } from "./server.js";
import { state } from "./state.js";

const PLACED = ["start", "end", "finish", "wait", "rest", "add"]; // verbs that have buttons of their own

const order = (verb) => state.orders.forms.find((form) => form.verb === verb);

export const section = (title, ...content) => h("section.stack.tight", { "aria-label": title }, h("h3.eyebrow", title), content);

export const setting = (path, name, checked, label) =>
  h("label.check", h("input", { type: "checkbox", checked, onchange: ({ target }) => send(path, { [name]: target.checked }) }), label);

function askForCheck() {
  const box = (name, value, checked) => h("label.check", h("input", { type: "checkbox", name, value, checked }), value.replaceAll("_", " "));
  async function submit(data) {
    if (!data.has("creature")) return "Choose at least one creature.";
    const dt = data.get("dt") ? { dt: Number(data.get("dt")) } : {};
    const asked = { creatures: data.getAll("creature"), skills: [data.get("skill")], secret: data.has("secret"), ...dt };
    return (await send("/api/ask", asked, { quiet: true })).error;
  }
  ask("Ask for a check", [
    h("fieldset", h("legend", "Who"), h(".boxes", state.view.creatures.filter(({ dead }) => !dead).map(({ name, party }) => box("creature", name, party)))),
    h(".row",
      h("label.field.grow", "Skill", h("select", { name: "skill" }, state.orders.skills.map((value) => h("option", { value }, value.replaceAll("_", " "))))),
      h("label.field", "DT, if any", h("input", { type: "number", name: "dt" }))),
    h("label.check", h("input", { type: "checkbox", name: "secret" }), "In secret: only you see the rolls"),
  ], { accept: "Ask", submit });
}

const button = (symbol, label, onclick, props) => h("button.small", { onclick, ...props }, icon(symbol), label);
const opener = (verb, symbol, label) => order(verb) && button(symbol, label, () => openForm(order(verb)));

/** What is wanted most often, which stands above the forecast. */
export function atHand() {
  const { scene, table } = state.view;
  return section("At the table",
    h(".row.tight",
      button("die", "Ask for a check", askForCheck),
      opener("add", "plus", "Add foes"),
      button("pause", "Pause", () => send("/api/settings", { paused: !table.paused }), { "aria-pressed": table.paused }),
      scene.round > 0 && button("flag", "Finish the fight", () => command("finish"))),
    setting("/api/settings", "fog", scene.fog, "Fog: players see only what the party sees"));
}

export function designerPanel() {
  const { scene } = state.view;
  return [
    scene.about && h("p.about", scene.about),
    section("The scene", h(".row.tight", h("a.button.small", { href: "/prep" }, icon("scroll"), "Open another"), h("a.button.small", { href: "/maps" }, icon("map"), "Edit the map"))),
    section(`Time: ${scene.clock}`, h(".row.tight", opener("wait", "hourglass", "Wait"), opener("rest", "fire", "Rest"))),
    section("The world", formButtons(state.orders.forms.filter((form) => !PLACED.includes(form.verb) && !isAboutOne(form)))),
    section("A creature", formButtons(state.orders.forms.filter(isAboutOne))),
  ];
}
