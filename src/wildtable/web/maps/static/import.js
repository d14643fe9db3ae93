// Sending a Universal VTT file, and going on to its scene in the editor.

import { post } from "/static/js/api.js";
import { element, h, patch } from "/static/js/dom.js";
import { forgetDraft } from "/static/js/forms/form-draft.js";

const form = element("#import", HTMLFormElement);
const notice = element(".notice.bad", HTMLElement, form);
const button = element("button.primary", HTMLButtonElement, form);
const report = element("#report", HTMLElement);

/**
 * @param {number[]} [shift] How far right and down to move the map. Without it, the server may offer one.
 * @returns {Promise<Answer<Server.ImportedScene>>}
 */
async function upload(shift) {
  const data = new FormData(form);
  const map = /** @type {File} */ (data.get("file"));
  const mostBytes = Number(form.dataset.mostBytes);
  if (map.size > mostBytes) {
    return {
      ok: false,
      error: `${map.name} is larger than the limit of ${mostBytes / 1e6} MB. Export it with fewer pixels.`,
    };
  }
  const query = new URLSearchParams({ name: map.name, title: String(data.get("title")), fog: String(data.has("fog")) });
  if (shift) {
    query.set("shift_right", String(shift[0]));
    query.set("shift_down", String(shift[1]));
  } else query.set("ask_to_shift", "true");
  if (data.get("unclosed")) query.set("unclosed", String(data.get("unclosed")));
  return post(`/api/maps/import?${query}`, map, { quiet: true });
}

/** @param {boolean} busy */
function showBusy(busy) {
  button.disabled = busy;
  element("span", HTMLElement, button).textContent = busy ? "Importing…" : "Import";
}

/** @param {Server.ImportedScene} imported */
function drawReport({ scene, summary, notes, better_shift: shift }) {
  const choices =
    scene === null && shift
      ? [
          h("button", { onclick: () => importMap([0, 0]) }, "Import it as it is"),
          h("button.primary", { onclick: () => importMap(shift) }, "Shift the grid and import"),
        ]
      : h("a.button.primary", { href: `/maps?scene=${scene}` }, "Go to the editor");
  return h(
    ".card.stack",
    h("p", `${scene === null ? "Not imported yet" : "Imported"}: ${summary}.`),
    notes.map((note) => h("p.notice.warn", note)),
    h(".row.end", choices),
  );
}

/** @param {number[]} [shift] */
async function importMap(shift) {
  if (button.disabled) return;
  showBusy(true);
  patch(report);
  const answer = await upload(shift);
  showBusy(false);
  notice.textContent = answer.error ?? "";
  if (!answer.ok) return;
  if (answer.scene !== null) {
    forgetDraft(form);
    form.hidden = true;
  }
  if (!answer.notes.length) return location.assign(`/maps?scene=${answer.scene}`);
  patch(report, drawReport(answer));
  report.scrollIntoView({ block: "nearest" });
}

form.onchange = () => patch(report);
form.onsubmit = (event) => {
  event.preventDefault();
  importMap();
};
