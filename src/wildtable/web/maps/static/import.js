// Sending a Universal VTT file, and going on to its scene in the editor.

import { post } from "/static/js/api.js";
import { element } from "/static/js/dom.js";

const form = element("#import", HTMLFormElement);
const notice = element(".notice", HTMLElement, form);
const button = element("button", HTMLButtonElement, form);

/** @returns {Promise<Answer<Server.ImportedScene>>} */
async function upload() {
  const data = new FormData(form);
  const map = /** @type {File} */ (data.get("file"));
  const mostBytes = Number(form.dataset.mostBytes);
  if (map.size > mostBytes) {
    return {
      ok: false,
      error: `${map.name} is larger than the limit of ${mostBytes / 1e6} MB. Export it with fewer pixels.`,
    };
  }
  const query = new URLSearchParams({ name: map.name, fog: String(data.has("fog")) });
  if (data.get("unclosed")) query.set("unclosed", String(data.get("unclosed")));
  return post(`/api/maps/import?${query}`, map, { quiet: true });
}

/** @param {boolean} busy */
function showBusy(busy) {
  button.disabled = busy;
  element("span", HTMLElement, button).textContent = busy ? "Importing…" : "Import";
}

form.onsubmit = async (event) => {
  event.preventDefault();
  showBusy(true);
  const answer = await upload();
  showBusy(false);
  notice.textContent = answer.error ?? "";
  if (answer.ok) location.assign(`/maps?scene=${answer.scene}`);
};
