// The Designer's panel: the scene, time, secrets, asking for a check, and a form for each of their verbs.

import { h, icon } from "../dom.js";
import { ask } from "../notices.js";
import { section, settingCheckbox, smallButton } from "./controls.js";
import { send, sendCommand } from "./requests.js";
import { state, view } from "./state.js";
import { formButtons, openForm, startsWithCreature } from "./verb-form.js";

const VERBS_WITH_OWN_BUTTONS = ["start", "end", "finish", "wait", "rest", "add"];

function askForCheck() {
  /** @param {Server.CreatureView} creature */
  const checkbox = ({ name, party }) =>
    h(
      "label.check",
      h("input", { type: "checkbox", name: "creature", value: name, checked: party }),
      name.replaceAll("_", " "),
    );
  /** @param {FormData} data */
  async function submit(data) {
    if (!data.has("creature")) return "Choose at least one creature.";
    const dt = data.get("dt") ? { dt: Number(data.get("dt")) } : {};
    const check = {
      creatures: data.getAll("creature"),
      skills: [data.get("skill")],
      secret: data.has("secret"),
      ...dt,
    };
    return (await send("/api/ask", check, { quiet: true })).error;
  }
  const fields = [
    h(
      "fieldset",
      h("legend", "Who"),
      h(
        ".boxes",
        view()
          .creatures.filter(({ dead }) => !dead)
          .map(checkbox),
      ),
    ),
    h(
      ".row",
      h(
        "label.field.grow",
        "Skill",
        h(
          "select",
          { name: "skill" },
          state.designerForms.skills.map((value) => h("option", { value }, value.replaceAll("_", " "))),
        ),
      ),
      h("label.field", "DT, if any", h("input", { type: "number", name: "dt" })),
    ),
    h("label.check", h("input", { type: "checkbox", name: "secret" }), "In secret: only you see the rolls"),
  ];
  ask("Ask for a check", fields, { accept: "Ask", submit });
}

/**
 * Draw a button that opens a verb's form, if this game has the verb.
 * @type {(verb: string, symbol: string, label: string) => Child}
 */
function verbButton(verb, symbol, label) {
  const form = state.designerForms.forms.find((each) => each.verb === verb);
  return form && smallButton(symbol, label, () => openForm(form));
}

/** Draw the controls that are used most often, which stand above the forecast. */
export function quickControls() {
  const { scene, table } = view();
  return section(
    "At the table",
    h(
      ".row.tight",
      smallButton("die", "Ask for a check", askForCheck),
      verbButton("add", "plus", "Add foes"),
      smallButton("pause", "Pause", () => send("/api/settings", { paused: !table.paused }), {
        "aria-pressed": table.paused,
      }),
      scene.round > 0 && smallButton("flag", "Finish the fight", () => sendCommand("finish")),
    ),
    settingCheckbox("/api/settings", "fog", scene.fog, "Fog: players see only what the party sees"),
  );
}

export function designerPanel() {
  const { scene } = view();
  const { forms } = state.designerForms;
  return [
    scene.about && h("p.about", scene.about),
    section(
      "The scene",
      h(
        ".row.tight",
        h("a.button.small", { href: "/prep" }, icon("scroll"), "Open another"),
        h("a.button.small", { href: "/maps" }, icon("map"), "Edit the map"),
      ),
    ),
    section(
      `Time: ${scene.clock}`,
      h(".row.tight", verbButton("wait", "hourglass", "Wait"), verbButton("rest", "fire", "Rest")),
    ),
    section(
      "The world",
      formButtons(forms.filter((form) => !VERBS_WITH_OWN_BUTTONS.includes(form.verb) && !startsWithCreature(form))),
    ),
    section("A creature", formButtons(forms.filter(startsWithCreature))),
  ];
}
