// Who is at the table: inviting and managing players, a seat's own settings, and its private notes.

import { get } from "../api.js";
import { h, icon } from "../dom.js";
import { ask } from "../notices.js";
import { section, setting } from "./designer.js";
import { showKeys } from "./keys.js";
import { send } from "./server.js";
import { isDesigner, kept, state, type, typed } from "./state.js";

const SAVE_AFTER = 600; // milliseconds without typing

const link = (label, value) => h("label.field", label, h("input", { readonly: true, value, onfocus: ({ target }) => target.select() }));

/** Its address stays the same when its key changes, so the time is added. */
const code = (url, of) => h("img.qr", { src: `${url}${url.includes("?") ? "&" : "?"}${Date.now()}`, alt: `QR code of ${of}` });

async function invite() {
  if (!state.view.table.invited && !(await send("/api/invite", { open: true })).ok) return;
  const invitation = await get("/api/invite");
  if (!invitation.ok) return;
  ask("Invite players", [
    h("p", "Point a phone's camera at this. The phone has to be on the same network as this computer."),
    code(invitation.qr, "the players' link"),
    link("Link for players", invitation.link),
    link("Link for a TV, which only watches", invitation.watch_link),
  ], { accept: "Done", cancel: null });
}

function reassign({ id, name, creatures }) {
  const box = (creature) => h("label.check", h("input", { type: "checkbox", name: "creature", value: creature.name, checked: creatures.includes(creature.name) }), creature.name);
  const submit = async (data) => (await send("/api/seats/assign", { seat: id, creatures: data.getAll("creature") }, { quiet: true })).error;
  ask(`${name} plays`, h(".boxes", state.view.creatures.map(box)), { accept: "Save", submit });
}

async function relink({ id, name }) {
  if (!(await ask(`A new link for ${name}?`, "It opens this seat on another phone, and the present phone loses it.", { accept: "Make a link" }))) return;
  const answer = await send("/api/seats/link", { seat: id });
  if (answer.ok) ask(`${name}'s new link`, [code(answer.qr, "the seat's link"), link("Scan or open this on their phone", answer.link)], { accept: "Done", cancel: null });
}

async function remove({ id, name }) {
  const sure = await ask(`Remove ${name}'s seat?`, "Their creatures stay in the game, for you or another player.", { accept: "Remove", danger: true });
  if (sure) send("/api/seats/remove", { seat: id });
}

function seatRow(seat) {
  const { id, name, role, creatures, online, done, real_dice } = seat;
  return h("li.stack.tight", { key: id, "aria-label": name },
    h(".row.tight",
      h("b", name),
      h("span.grow.small.muted", role === "player" ? creatures.join(", ") || "no creature" : role === "spectator" && "watching"),
      real_dice && h("span.badge", icon("die"), "real dice"),
      done && h("span.badge.good", icon("check"), "done"),
      h("span.badge", { class: online ? "good" : "bad" }, online ? "here" : "away")),
    isDesigner() && h(".row.tight",
      role === "player" && h("button.small", { onclick: () => reassign(seat) }, "Reassign"),
      h("a.button.small", { href: `/?as=${encodeURIComponent(id)}` }, "View as"),
      h("button.small", { onclick: () => relink(seat) }, "New link"),
      h("button.small.square.danger", { "aria-label": `Remove ${name}`, onclick: () => remove(seat) }, icon("trash"))));
}

export function seatsPanel() {
  const { seats, table, you } = state.view;
  const guests = seats.filter(({ role }) => role !== "designer");
  return h(".stack",
    isDesigner() && h(".row",
      h("button.primary.grow", { onclick: invite }, icon("phone"), table.invited ? "Show the invitation" : "Invite players"),
      table.invited && h("button", { title: "Those who have seats keep them", onclick: () => send("/api/invite", { open: false }) }, "Close it")),
    section("Players", guests.length ? h("ul.list", guests.map(seatRow)) : h("p.small.muted", "Nobody else has a seat yet, so you play every creature.")),
    isDesigner() && section("For everyone",
      setting("/api/settings", "real_dice", table.real_dice, "Allow real dice"),
      h("a.button.small", { href: "/?as=spectator", target: "_blank" }, icon("screen"), "Open the view for a TV")),
    section("Your seat",
      table.real_dice && setting("/api/me", "real_dice", you.real_dice, "I throw my own dice"),
      setting("/api/me", "always_pass", you.always_pass, "Always pass my reactions and rerolls"),
      !isDesigner() && table.invited && h("a.button.small", { href: "/join" }, icon("person"), "Take another character"),
      h("button.small.roomy", { onclick: showKeys }, icon("help"), "Keyboard shortcuts")));
}

let saving;

/** Send the notes if some are unsaved. They stay in the browser until the server's view has them. */
export function saveNotes() {
  const text = typed("notes", null);
  if (text === state.view.notes) type("notes", null);
  else if (text !== null) send("/api/notes", { text }, { quiet: !state.online });
}

async function roll(event) {
  event.preventDefault();
  await send("/api/roll", { dice: typed("roll") || "1d20", secret: event.submitter?.name === "secret" });
}

export function notesPanel() {
  const unsaved = typed("notes", null);
  function oninput({ target }) {
    type("notes", target.value);
    clearTimeout(saving);
    saving = setTimeout(saveNotes, SAVE_AFTER);
  }
  return h(".stack.filling",
    h("label.field.grow", h("span.row.spread", "Private notes", h("small", unsaved === null || unsaved === state.view.notes ? "Saved" : "Not saved yet")),
      h("textarea.grow", { value: unsaved ?? state.view.notes, placeholder: "Only this seat can read these.", oninput })),
    h("a.button", { href: "/recap" }, icon("hourglass"), "The story so far"),
    h("form.row.nowrap", { onsubmit: roll },
      h("input.grow", { ...kept("roll"), "aria-label": "Dice to roll", placeholder: "1d20", autocapitalize: "off" }),
      h("button", icon("die"), "Roll"),
      isDesigner() && h("button", { name: "secret" }, "In secret")));
}
