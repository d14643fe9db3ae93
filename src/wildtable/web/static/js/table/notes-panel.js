// The Notes tab: a seat's private notes, a link to the recap, and a free roll.

import { h, icon } from "../dom.js";
import { send } from "./requests.js";
import { draftProps, isDesigner, seatDraft, setSeatDraft, state, view } from "./state.js";

const SAVE_AFTER = 600; // milliseconds without typing

let saveTimer = 0;

/** @type {() => string | null} */
const unsavedNotes = () => seatDraft("notes", null);

/** Send the notes if some are unsaved. They stay in the browser until the server's view has them. */
export function saveNotes() {
  const text = unsavedNotes();
  if (text === view().notes) setSeatDraft("notes", null);
  else if (text !== null) send("/api/notes", { text }, { quiet: !state.online });
}

/** @param {EventOn<HTMLTextAreaElement>} event */
function oninput({ target }) {
  setSeatDraft("notes", target.value);
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveNotes, SAVE_AFTER);
}

/** @param {SubmitEvent} event */
function roll(event) {
  event.preventDefault();
  send("/api/roll", { dice: seatDraft("roll") || "1d20", secret: event.submitter?.getAttribute("name") === "secret" });
}

export function notesPanel() {
  const saved = view().notes;
  const text = unsavedNotes() ?? saved;
  return h(
    ".stack.filling",
    h(
      "label.field.grow",
      h("span.row.spread", "Private notes", h("small", text === saved ? "Saved" : "Not saved yet")),
      h("textarea.grow", { value: text, placeholder: "Only this seat can read these.", oninput }),
    ),
    h("a.button", { href: "/recap" }, icon("hourglass"), "The story so far"),
    h(
      "form.row.nowrap",
      { onsubmit: roll },
      h("input.grow", {
        ...draftProps("roll"),
        "aria-label": "Dice to roll",
        placeholder: "1d20",
        autocapitalize: "off",
      }),
      h("button", icon("die"), "Roll"),
      isDesigner() && h("button", { name: "secret" }, "In secret"),
    ),
  );
}
