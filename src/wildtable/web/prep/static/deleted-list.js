// The list of what was deleted on a page, from which each thing can be restored by itself.

import { h, icon } from "/static/js/dom.js";
import { oncePerTap } from "/static/js/double-tap.js";
import { toast } from "/static/js/notices.js";
import { sendChange } from "./page.js";

/** @typedef {{ name: string, kind?: string, path: string, body: unknown }} Deleted */

/** @param {Deleted} deleted */
function deletedRow({ name, kind, path, body }) {
  const onclick = oncePerTap(async () => (await sendChange(path, body)).ok && toast(`Restored: ${name}`));
  return h(
    "li.entry",
    { key: JSON.stringify(body) },
    h(".grow.row.tight", h("strong", name), kind && h("span.badge", kind)),
    h("button.small", { onclick, "aria-label": `Restore ${name}` }, icon("undo"), "Restore"),
  );
}

/**
 * @param {string} title
 * @param {Deleted[]} items
 */
export const deletedList = (title, items) =>
  items.length > 0 &&
  h("details.card", { key: title }, h("summary", `${title} (${items.length})`), h("ul.list", items.map(deletedRow)));
