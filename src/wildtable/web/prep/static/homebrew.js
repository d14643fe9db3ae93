// The campaign's content, kind by kind, and its packs.

import { h, icon } from "/static/js/dom.js";
import { ask } from "/static/js/notices.js";
import { blank, edit } from "./form.js";
import { change, iconButton, iconLink, redraw, refusalOf, show, uploadButton, worded } from "./frame.js";

const SOURCES = { ships: null, yours: ["Yours", "good"], scene: ["This scene's", "warn"] };
const MOST_SHOWN = 200;
const UNSAID = ["name", "about", "icon", "picture", "secret"];

const filter = { kind: location.hash.slice(1), words: "" };

function narrow(changes) {
  Object.assign(filter, changes);
  history.replaceState(null, "", `#${filter.kind}`);
  redraw();
}

function write({ schemas, suggestions }, kind, title, entry, was = "") {
  edit(title, schemas[kind], entry, "content/save", (edited) => ({ kind, entry: edited, was }), suggestions);
}

const remove = (kind, name) =>
  ask(`Delete ${name}?`, "Whoever has it keeps it, and undo brings it back.", { accept: "Delete", danger: true, submit: () => refusalOf("content/delete", { kind, name }) });

/** An entry's fields in a line: "Damage 1d8 · Attacks slash, thrust". */
function gist(entry) {
  const said = (value) => (Array.isArray(value) ? value.map(said).filter(Boolean).join(", ") : typeof value === "object" ? (value?.name ?? "") : value === true ? "" : value);
  return Object.entries(entry).filter(([key]) => !UNSAID.includes(key)).map(([key, value]) => `${worded(key)} ${said(value)}`.trim()).join(" · ");
}

function line(data, { kind, entry, source, hidden_by: hider }) {
  const { name } = entry;
  const [from, tone] = (Object.hasOwn(SOURCES, source) ? SOURCES[source] : [source, "info"]) ?? [];
  const yours = source === "yours";
  return h("li.entry", { key: `${kind} ${name}`, class: hider && "hidden", "aria-label": name },
    h(".grow",
      h(".row.tight", h("strong", entry.icon, entry.icon && " ", name),
        filter.words && h("span.badge", kind),
        from && h("span.badge", { class: tone }, from),
        entry.secret && h("span.badge", "Secret"),
        hider && h("span.badge.bad", hider === "yours" ? "Hidden" : `Hidden by ${hider}`)),
      h(".small.muted.clamped", gist(entry))),
    h(".row.tight.nowrap",
      iconButton("pencil", `Edit ${name}`, () => write(data, kind, yours ? `Edit ${name}` : `Your own version of ${name}`, entry, yours ? name : "")),
      iconButton("copy", `Copy ${name}`, () => write(data, kind, `A new ${worded(kind).toLowerCase()} like ${name}`, { ...entry, name: undefined })),
      yours && iconButton("trash", `Delete ${name}`, () => remove(kind, name)),
      !yours && !hider && iconButton("hidden", `Hide ${name}`, () => change("content/hide", { name })),
      hider === "yours" && iconButton("eye", `Show ${name}`, () => change("content/hide", { name, hidden: false }))));
}

function content(data) {
  const kinds = Object.keys(data.schemas);
  const kind = kinds.includes(filter.kind) ? filter.kind : kinds[0];
  const rank = ({ source }) => (source === "yours" ? 0 : source === "ships" ? 2 : 1);
  const found = data.entries
    .filter((each) => (filter.words ? each.entry.name.toLowerCase().includes(filter.words) : each.kind === kind))
    .sort((one, other) => rank(one) - rank(other) || one.entry.name.localeCompare(other.entry.name));
  const make = `New ${worded(kind).toLowerCase()}`;
  return h("section.card.stack",
    h(".row.tight", kinds.map((each) => h("button.small", { "aria-pressed": each === kind, onclick: () => narrow({ kind: each }) }, worded(each)))),
    h(".row.nowrap",
      h("input.grow", { type: "search", placeholder: "Find by name", "aria-label": "Find by name", oninput: ({ target }) => narrow({ words: target.value.trim().toLowerCase() }) }),
      h("button.primary", { onclick: () => write(data, kind, make, blank(data.schemas[kind])) }, icon("plus"), make)),
    found.length ? h("ul.list", found.slice(0, MOST_SHOWN).map((each) => line(data, each))) : h("p.empty", "There is nothing like that yet."),
    found.length > MOST_SHOWN && h("p.hint", `And ${found.length - MOST_SHOWN} more. Find them by name.`));
}

function pack({ file, title, about, counts, hide }) {
  const holds = [...Object.entries(counts).map(([kind, count]) => `${worded(kind)} × ${count}`), hide.length > 0 && `hides ${hide.join(", ")}`];
  return h("li.entry", { key: file, "aria-label": file },
    h(".grow", h("strong", title || file), h(".small.clamped", about), h(".small.muted.clamped", [title && file, ...holds].filter(Boolean).join(" · "))),
    iconLink("download", `Export ${file}`, `/api/prep/packs/export?file=${encodeURIComponent(file)}`),
    iconButton("trash", `Remove ${file}`, () => change("packs/remove", { file })));
}

function packs({ packs: loaded, entries, game, limit }) {
  const brewed = entries.some(({ source, hidden_by: hider }) => source === "yours" || hider === "yours");
  const schema = (kind) => h("a", { href: `/api/prep/schema?file=${game.name}.${kind}.json` }, `${kind}s`);
  return h("section.card.stack.packs",
    h("h2", "Packs"),
    h("p.small.muted", `A pack is a TOML file of content. Like whatever you make here, it counts in all of this campaign's ${game.title} scenes.`),
    loaded.length > 0 && h("ul.list", loaded.map(pack)),
    h(".row",
      uploadButton("Load a pack", "packs/load", { limit }),
      brewed && h("a.button", { href: "/api/prep/packs/export" }, icon("download"), "Export yours")),
    h("p.hint", "For your editor: JSON Schema for ", schema("pack"), " and ", schema("scene"), "."));
}

show("/api/prep/homebrew", (data) => h(".split", content(data), packs(data)));
