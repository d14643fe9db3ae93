// Sending a Universal VTT file, and going on to its scene in the editor.

import { post } from "/static/js/api.js";

const form = document.getElementById("import");
const [notice, button] = [form.querySelector(".notice"), form.querySelector("button")];

function send({ file, unclosed, fog }) {
  const [map] = file.files;
  const most = form.dataset.mostBytes;
  if (map.size > most) return { error: `${map.name} is larger than the limit of ${most / 1e6} MB. Export it with fewer pixels.` };
  const query = new URLSearchParams({ name: map.name, fog: fog.checked, ...(unclosed.value && { unclosed: unclosed.value }) });
  return post(`/api/maps/import?${query}`, map, { quiet: true });
}

form.onsubmit = async (event) => {
  event.preventDefault();
  [button.disabled, button.lastChild.textContent] = [true, "Importing…"];
  const { ok, error = "", scene } = await send(form.elements);
  [button.disabled, button.lastChild.textContent, notice.textContent] = [false, "Import", error];
  if (ok) location.assign(`/maps?scene=${scene}`);
};
