// The input for a picture field. It uploads a file, and its value is the name that the campaign stores it under.

import { post } from "../api.js";
import { h, icon } from "../dom.js";
import { iconButton } from "../icon-buttons.js";

/**
 * @param {Server.FormField} field
 * @param {string | null} file
 * @param {string} url It takes the upload, and serves the picture.
 * @param {(file: string | null) => void} onValue
 */
export function pictureInput({ label }, file, url, onValue) {
  /** @param {EventOn<HTMLInputElement>} event */
  async function onchange({ target }) {
    const chosen = target.files?.[0];
    if (!chosen) return;
    /** @type {Answer<Server.PictureStored>} */
    const answer = await post(`${url}?name=${encodeURIComponent(chosen.name)}`, chosen, { quiet: true });
    target.value = "";
    const refusal = target.closest(".picture-input")?.querySelector("[role=alert]");
    if (refusal) refusal.textContent = answer.error ?? "";
    if (answer.ok) onValue(answer.file);
  }
  const input = h("input.unseen", { type: "file", accept: "image/*", "aria-label": label, onchange });
  return h(
    ".picture-input.row.tight",
    file && h("img", { key: file, src: `${url}?file=${encodeURIComponent(file)}`, alt: "Missing", height: 40 }),
    h("label.button.small.upload", icon("upload"), file ? "Change" : "Upload", input),
    file && iconButton("trash", `Remove ${label}`, () => onValue(null)),
    h("p.notice.bad", { role: "alert", foreign: true }),
  );
}
