// The page that lists the campaign's content, kind by kind, and its packs.

import { h, icon } from "/static/js/dom.js";
import { iconButton, iconLink } from "/static/js/icon-buttons.js";
import { ask } from "/static/js/notices.js";
import { deletedList } from "./deleted-list.js";
import { editInDialog } from "./edit-dialog.js";
import { redraw, sendChange, showPage, submitChange, uploadButton } from "./page.js";

const MOST_SHOWN = 200;
const NOT_IN_SUMMARY = ["name", "about", "icon", "picture", "secret"];

const filter = { kind: location.hash.slice(1), words: "" };

/** @param {Partial<typeof filter>} changes */
function setFilter(changes) {
  Object.assign(filter, changes);
  history.replaceState(null, "", `#${filter.kind}`);
  redraw();
}

/** @param {string} kind */
const kindWords = (kind) => kind.replaceAll("_", " ");

/** @param {string} kind */
const kindTitle = (kind) => kind[0].toUpperCase() + kindWords(kind).slice(1);

/** @param {Server.ContentRow} row */
const nameOf = ({ entry }) => String(entry.name);

/**
 * @param {Server.HomebrewPage} page
 * @param {string} kind
 * @param {string} title
 * @param {Record<string, unknown>} entry
 * @param {string} was The name of the Designer's own entry that this one replaces, if it does.
 */
function editEntry({ forms }, kind, title, entry, was = "") {
  /** @param {unknown} edited */
  const save = (edited) => submitChange("content/save", { kind, entry: edited, was });
  editInDialog(title, `${kind} ${title}`, forms[kind], entry, save);
}

/**
 * @param {string} kind
 * @param {string} name
 */
function askToDelete(kind, name) {
  const submit = () => submitChange("content/delete", { kind, name });
  ask(`Delete ${name}?`, "Whoever has it keeps it. You can restore it from the list of deleted homebrew.", {
    accept: "Delete",
    danger: true,
    submit,
  });
}

/**
 * Return a value as a summary shows it. A table is shown by its name, and true by its field's label alone.
 * @param {unknown} value
 * @returns {unknown}
 */
function briefValue(value) {
  if (Array.isArray(value)) return value.map(briefValue).filter(Boolean).join(", ");
  if (typeof value === "object") return value && "name" in value ? value.name : "";
  return value === true ? "" : value;
}

/**
 * Return an entry's fields in a line, such as "Damage 1d8 · Attacks slash, thrust".
 * @param {Server.FormField[]} fields
 * @param {Record<string, unknown>} entry
 */
function summary(fields, entry) {
  return Object.entries(entry)
    .filter(([key]) => !NOT_IN_SUMMARY.includes(key))
    .map(([key, value]) => `${fields.find(({ name }) => name === key)?.label ?? key} ${briefValue(value)}`.trim())
    .join(" · ");
}

/** @param {string} source */
function sourceBadge(source) {
  if (source === "yours") return h("span.badge.good", "Yours");
  if (source === "scene") return h("span.badge.warn", "This scene's");
  return source !== "ships" && h("span.badge.info", source);
}

/**
 * @param {Server.HomebrewPage} page
 * @param {Server.ContentRow} row
 */
function entryButtons(page, row) {
  const { kind, entry, hidden_by: hiddenBy } = row;
  const name = nameOf(row);
  const yours = row.source === "yours";
  const edit = () =>
    editEntry(page, kind, yours ? `Edit ${name}` : `Your own version of ${name}`, entry, yours ? name : "");
  const copy = () => editEntry(page, kind, `A new ${kindWords(kind)} like ${name}`, { ...entry, name: null });
  return h(
    ".row.tight.nowrap",
    iconButton("pencil", `Edit ${name}`, edit),
    iconButton("copy", `Copy ${name}`, copy),
    yours && iconButton("trash", `Delete ${name}`, () => askToDelete(kind, name)),
    !yours && !hiddenBy && iconButton("hidden", `Hide ${name}`, () => sendChange("content/hide", { name })),
    hiddenBy === "yours" &&
      iconButton("eye", `Show ${name}`, () => sendChange("content/hide", { name, hidden: false })),
  );
}

/**
 * @param {Server.HomebrewPage} page
 * @param {Server.ContentRow} row
 */
function entryRow(page, row) {
  const { kind, entry, source, hidden_by: hiddenBy } = row;
  const name = nameOf(row);
  const heading = h(
    ".row.tight",
    h("strong", entry.icon ? `${entry.icon} ${name}` : name),
    filter.words && h("span.badge", kind),
    sourceBadge(source),
    Boolean(entry.secret) && h("span.badge", "Secret"),
    hiddenBy && h("span.badge.bad", hiddenBy === "yours" ? "Hidden" : `Hidden by ${hiddenBy}`),
  );
  return h(
    "li.entry",
    { key: `${kind} ${name}`, class: hiddenBy && "hidden", "aria-label": name },
    h(".grow", heading, h(".small.muted.clamped", summary(page.forms[kind], entry))),
    entryButtons(page, row),
  );
}

/**
 * Return the entries that the filter lets through: the Designer's own first, and those that ship last.
 * @param {Server.ContentRow[]} entries
 * @param {string} kind
 */
function filtered(entries, kind) {
  /** @param {Server.ContentRow} row */
  const rank = ({ source }) => (source === "yours" ? 0 : source === "ships" ? 2 : 1);
  return entries
    .filter((row) => (filter.words ? nameOf(row).toLowerCase().includes(filter.words) : row.kind === kind))
    .sort((one, other) => rank(one) - rank(other) || nameOf(one).localeCompare(nameOf(other)));
}

/** @param {Server.HomebrewPage} page */
function contentCard(page) {
  const kinds = Object.keys(page.forms);
  const kind = kinds.includes(filter.kind) ? filter.kind : kinds[0];
  const kindButtons = kinds.map((each) =>
    h("button.small", { "aria-pressed": each === kind, onclick: () => setFilter({ kind: each }) }, kindTitle(each)),
  );
  const search = h("input.grow", {
    type: "search",
    placeholder: "Find by name",
    "aria-label": "Find by name",
    oninput: ({ target }) => setFilter({ words: target.value.trim().toLowerCase() }),
  });
  const newLabel = `New ${kindWords(kind)}`;
  const newButton = h("button.primary", { onclick: () => editEntry(page, kind, newLabel, {}) }, icon("plus"), newLabel);
  const found = filtered(page.entries, kind);
  const rows = found.slice(0, MOST_SHOWN).map((row) => entryRow(page, row));
  return h(
    "section.card.stack",
    h(".row.tight", kindButtons),
    h(".row.nowrap", search, newButton),
    found.length ? h("ul.list", rows) : h("p.empty", "There is nothing like that yet."),
    found.length > MOST_SHOWN && h("p.hint", `And ${found.length - MOST_SHOWN} more. Find them by name.`),
  );
}

/** @param {Server.PackCard} pack */
function packRow({ file, title, about, counts, hide }) {
  const contents = Object.entries(counts).map(([kind, count]) => `${kindTitle(kind)} × ${count}`);
  const details = [title && file, ...contents, hide.length > 0 && `hides ${hide.join(", ")}`].filter(Boolean);
  return h(
    "li.entry",
    { key: file, "aria-label": file },
    h(".grow", h("strong", title || file), h(".small.clamped", about), h(".small.muted.clamped", details.join(" · "))),
    iconLink("download", `Export ${file}`, `/api/prep/packs/export?file=${encodeURIComponent(file)}`),
    iconButton("trash", `Remove ${file}`, () => sendChange("packs/remove", { file })),
  );
}

/** @param {Server.HomebrewPage} page */
function packsCard({ packs, entries, game, limit }) {
  const hasOwnContent = entries.some((row) => row.source === "yours" || row.hidden_by === "yours");
  /** @param {string} kind */
  const schemaLink = (kind) => h("a", { href: `/api/prep/schema?file=${game.name}.${kind}.json` }, `${kind}s`);
  return h(
    "section.card.stack.packs",
    h("h2", "Packs"),
    h(
      "p.small.muted",
      `A pack is a TOML file of content. Like whatever you make here, it counts in all of this campaign's ${game.title} scenes.`,
    ),
    packs.length > 0 && h("ul.list", packs.map(packRow)),
    h(
      ".row",
      uploadButton("Load a pack", "packs/load", { limit }),
      hasOwnContent && h("a.button", { href: "/api/prep/packs/export" }, icon("download"), "Export yours"),
    ),
    h("p.hint", "For your editor: JSON Schema for ", schemaLink("pack"), " and ", schemaLink("scene"), "."),
  );
}

showPage("/api/prep/homebrew", (/** @type {Server.HomebrewPage} */ page) => [
  h(".split", contentCard(page), packsCard(page)),
  deletedList(
    "Deleted homebrew",
    page.deleted.map(({ kind, name, number }) => ({ kind, name, path: "content/restore", body: { number } })),
  ),
]);
