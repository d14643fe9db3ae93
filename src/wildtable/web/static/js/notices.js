// Toasts and dialogs.

import { h, icon, patch } from "./dom.js";

const ICONS = { good: "check", bad: "warning", warn: "warning", info: "info" };
let fading;

/** Say something for a few seconds. `tone` is good, warn, bad or info. */
export function toast(text, tone = "good") {
  const place = document.getElementById("toasts");
  patch(place, h(".toast", { class: tone, key: Math.random() }, icon(ICONS[tone]), h("span", text)));
  clearTimeout(fading);
  fading = setTimeout(() => patch(place), 2500 + 55 * text.length);
}

/**
 * Show a form in a dialog. Resolves to its FormData once accepted, or to null.
 * `submit(data)` may answer with a refusal's sentence, which is shown while the dialog stays open.
 */
export function ask(title, body, { accept = "OK", cancel = "Cancel", danger = false, wide = false, submit } = {}) {
  const dialog = Object.assign(document.createElement("dialog"), { ariaLabel: title, className: wide ? "wide" : "" });
  let [answer, busy] = [null, false];
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const data = new FormData(event.target, event.submitter);
    const refusal = await submit?.(data);
    busy = false;
    if (refusal) return draw(refusal);
    answer = data;
    dialog.close();
  }
  const draw = (refusal) =>
    patch(dialog, h("form.stack", { onsubmit },
      h("h2", title),
      typeof body === "string" ? h("p", body) : h(".stack", body),
      h("p.notice.bad", { role: "alert" }, refusal),
      h(".row.end",
        cancel && h("button.ghost", { type: "button", onclick: () => dialog.close() }, cancel),
        accept && h("button", { class: danger ? "danger" : "primary" }, accept))));
  draw();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(answer);
    };
  });
}
