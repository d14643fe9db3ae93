// <form-draft name="...">, which makes the form around it keep what was typed, through Escape and a reload.
// When it brings a draft back it says so, and offers to discard it. Each campaign has its own drafts.

import { h, patch } from "../dom.js";
import { campaignKey, draft, saveDraft } from "../drafts.js";

/**
 * Where a form's contents are read from and written to, as plain JSON.
 * @typedef {object} DraftSource
 * @property {() => unknown} read
 * @property {(contents: unknown) => void} write
 */

const KEPT_INPUTS = "textarea, select, input:not([type=file], [type=hidden], [type=password])";

/**
 * Return the source for an ordinary form. It holds only the inputs that were changed, so the rest stay up to date.
 * @param {HTMLFormElement} form
 * @returns {DraftSource}
 */
function inputsOf(form) {
  const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(KEPT_INPUTS));
  const fields = [...inputs].map((input, index) => {
    const property = input.type === "checkbox" || input.type === "radio" ? "checked" : "value";
    const key = property === "checked" ? `${input.name || index} ${input.value}` : input.name || String(index);
    return { input, key, property, usual: Reflect.get(input, property) };
  });
  return {
    read() {
      const changed = fields.filter(({ input, property, usual }) => Reflect.get(input, property) !== usual);
      return Object.fromEntries(changed.map(({ input, key, property }) => [key, Reflect.get(input, property)]));
    },
    write(contents) {
      for (const { input, key, property, usual } of fields) {
        const wanted = /** @type {Record<string, unknown>} */ (contents)[key] ?? usual;
        if (Reflect.get(input, property) === wanted) continue;
        Reflect.set(input, property, wanted);
        input.dispatchEvent(new Event("input"));
      }
    },
  };
}

/**
 * Draw the notice of a form whose draft was brought back.
 * @param {() => unknown} discard
 */
export const draftNotice = (discard) =>
  h(
    ".notice.row",
    { role: "status" },
    h("span.grow", "Your unsaved draft is back."),
    h("button.small", { type: "button", onclick: discard }, "Discard the draft"),
  );

export class FormDraft extends HTMLElement {
  /** @type {DraftSource | undefined} */
  #source;
  #untouched = ""; // the form's contents before anything was typed, as JSON
  #saved = ""; // its contents when the draft was last saved, likewise

  get #key() {
    return campaignKey(`${location.pathname} ${this.getAttribute("name")}`);
  }

  connectedCallback() {
    const form = this.closest("form");
    if (!form || this.#source) return;
    for (const type of ["input", "change", "click"]) form.addEventListener(type, () => this.#save());
    if (this.hasAttribute("until-submit")) form.addEventListener("submit", () => this.forget());
    this.follow(inputsOf(form));
  }

  /**
   * Keep the draft of this source, and put back the one that was kept. A form whose inputs come and go calls this.
   * @param {DraftSource} source
   */
  follow(source) {
    this.#source = source;
    this.#untouched = JSON.stringify(source.read());
    const kept = draft(this.#key, null);
    if (kept !== null) source.write(structuredClone(kept));
    this.#saved = JSON.stringify(source.read());
    this.#showNotice(this.#saved !== this.#untouched);
  }

  /** Drop the draft, since the form was sent. */
  forget() {
    this.#saved = JSON.stringify(this.#source?.read());
    saveDraft(this.#key, null);
    this.#showNotice(false);
  }

  #save() {
    const contents = JSON.stringify(this.#source?.read());
    if (contents === this.#saved) return;
    this.#saved = contents;
    saveDraft(this.#key, contents === this.#untouched ? null : JSON.parse(contents));
  }

  /** @param {boolean} shown */
  #showNotice(shown) {
    const discard = () => {
      this.#source?.write(JSON.parse(this.#untouched));
      this.forget();
    };
    this.hidden = !shown;
    patch(this, shown && draftNotice(discard));
  }
}

customElements.define("form-draft", FormDraft);

/**
 * Draw the element that keeps a form's draft. The name tells the form from the others on its page.
 * @param {string} name
 * @param {{ untilSubmit?: boolean }} [options] With `untilSubmit`, the draft goes as soon as the form is submitted.
 *   Otherwise it stays until `forgetDraft`.
 */
export const formDraft = (name, { untilSubmit = false } = {}) =>
  h("form-draft", { name, key: name, foreign: true, "until-submit": untilSubmit });

/**
 * Drop the draft of a form that was sent and accepted.
 * @param {ParentNode} form
 */
export function forgetDraft(form) {
  const keeper = form.querySelector("form-draft");
  if (keeper instanceof FormDraft) keeper.forget();
}
