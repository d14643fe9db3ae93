// The Import button: it asks for a character file and sends it.

import { post } from "/static/js/api.js";
import { h } from "/static/js/dom.js";
import { ask } from "/static/js/notices.js";

const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
document.body.append(chooser);
document.getElementById("import")?.addEventListener("click", () => chooser.click());

chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  if (!file) return;
  /** @type {Answer<Partial<Server.CharacterSaved>>} */
  const answer = await post(`/api/characters/import?${new URLSearchParams({ file: file.name })}`, file, {
    quiet: true,
  });
  chooser.value = "";
  if (answer.ok) location.assign(answer.next ?? "/");
  else ask("It can't be imported", h("p.notice.bad", answer.error), { cancel: "" });
});
