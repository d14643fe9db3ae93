// House rules and modules, as switches.

import { h } from "/static/js/dom.js";
import { ask } from "/static/js/notices.js";
import { control } from "./form.js";
import { change, iconButton, redraw, show, worded } from "./frame.js";

let refusals = 0; // a refused control is drawn anew, so that it shows the value that still holds

function putBack() {
  refusals += 1;
  redraw();
}

async function send(path, body) {
  if (!(await change(path, body)).ok) putBack();
}

function rule(name, schema, value) {
  const set = (wanted) => (wanted === undefined ? putBack() : send("rules/set", { name, value: wanted }));
  const usual = { true: "on", false: "off" }[schema.default] ?? schema.default;
  return h("li.entry", { key: `${name} ${refusals}` },
    h("label.grow", { for: name },
      h(".row.tight", h("strong", worded(name)), value !== schema.default && h("span.badge.warn", `usually ${usual}`)),
      h(".small.muted", schema.description)),
    value !== schema.default && iconButton("undo", `Put back ${worded(name)}`, () => set(schema.default)),
    control(schema, value, set, { id: name, on: "onchange", "aria-label": worded(name), role: schema.type === "boolean" && "switch" }));
}

function module({ name, title, about, on }) {
  const set = async (wanted) => {
    const sure = wanted || await ask(`Switch ${title} off?`, "Every creature loses the fields and conditions that belong to it. Undo brings them back.", { accept: "Switch off", danger: true });
    return sure ? send("modules/set", { name, on: wanted }) : putBack();
  };
  return h("li.entry", { key: `${name} ${refusals}` },
    h("label.grow", { for: `module-${name}` }, h("strong", title), h(".small.muted", about)),
    control({ type: "boolean" }, on, set, { id: `module-${name}`, role: "switch", "aria-label": title }));
}

show("/api/prep/rules", ({ game, schema, values, modules }) => [
  h("p.muted.small", `These are the open scene's. A change counts at once, in all of this campaign's ${game} scenes.`),
  h(".split",
    h("section.card", h("h2", "House rules"), h("ul.list", Object.entries(schema.properties).map(([name, each]) => rule(name, each, values[name])))),
    modules.length > 0 && h("section.card", h("h2", "Modules"), h("ul.list", modules.map(module)))),
]);
