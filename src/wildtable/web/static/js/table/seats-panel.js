// The Seats tab: inviting and managing players, and a seat's own settings.

import { get } from "../api.js";
import { h, icon } from "../dom.js";
import { ask } from "../notices.js";
import { section, settingCheckbox } from "./controls.js";
import { send } from "./requests.js";
import { showShortcuts } from "./shortcuts.js";
import { isDesigner, view } from "./state.js";

/** @type {(label: string, link: string | null) => VirtualElement} */
const linkField = (label, link) =>
  h("label.field", label, h("input", { readonly: true, value: link, onfocus: ({ target }) => target.select() }));

/**
 * A QR code's address stays the same when its key changes, so the time is added to keep an old one from being shown.
 * @type {(url: string, subject: string) => VirtualElement}
 */
const qrCode = (url, subject) =>
  h("img.qr", { src: `${url}${url.includes("?") ? "&" : "?"}${Date.now()}`, alt: `QR code of ${subject}` });

async function invite() {
  if (!view().table.invited && !(await send("/api/invite", { open: true })).ok) return;
  /** @type {Answer<Server.Invitation>} */
  const invitation = await get("/api/invite");
  const words = "Point a phone's camera at this. The phone has to be on the same network as this computer.";
  if (invitation.ok) showInvitation("Invite players", words, invitation);
}

/**
 * @param {string} title
 * @param {string} words
 * @param {Server.Invitation} invitation
 */
function showInvitation(title, words, invitation) {
  if (!invitation.qr) return;
  const content = [
    h("p", words),
    qrCode(invitation.qr, "the players' link"),
    linkField("Link for players", invitation.link),
    linkField("Link for a TV, which only watches", invitation.watch_link),
  ];
  ask(title, content, { accept: "Done", cancel: null });
}

/** @param {{ id: string, name: string }} seat */
function rename({ id, name }) {
  const own = id === view().you.id;
  /** @param {FormData} data */
  async function submit(data) {
    const body = { name: data.get("name"), ...(own ? {} : { seat: id }) };
    return (await send(own ? "/api/me" : "/api/seats/rename", body, { quiet: true })).error;
  }
  const field = h("label.field", "Name", h("input", { name: "name", value: name, required: true }));
  ask(own ? "Change your name" : `Rename ${name}`, field, { accept: "Save", submit });
}

/** @param {Server.SeatView} seat */
function reassign({ id, name, creatures }) {
  /** @param {Server.CreatureView} creature */
  const checkbox = ({ name }) =>
    h(
      "label.check",
      h("input", { type: "checkbox", name: "creature", value: name, checked: creatures.includes(name) }),
      name,
    );
  /** @param {FormData} data */
  const submit = async (data) =>
    (await send("/api/seats/assign", { seat: id, creatures: data.getAll("creature") }, { quiet: true })).error;
  ask(`${name} plays`, h(".boxes", view().creatures.map(checkbox)), { accept: "Save", submit });
}

/** @param {Server.SeatView} seat */
async function makeNewLink({ id, name }) {
  const sure = await ask(
    `A new link for ${name}?`,
    "It opens this seat on another phone, and the present phone loses it.",
    { accept: "Make a link" },
  );
  if (!sure) return;
  /** @type {Answer<Server.SeatLink>} */
  const answer = await send("/api/seats/link", { seat: id });
  if (!answer.ok) return;
  const content = [qrCode(answer.qr, "the seat's link"), linkField("Scan or open this on their phone", answer.link)];
  ask(`${name}'s new link`, content, { accept: "Done", cancel: null });
}

/** @param {Server.SeatView} seat */
async function removeSeat({ id, name }) {
  const sure = await ask(`Remove ${name}'s seat?`, "Their creatures stay in the game, for you or another player.", {
    accept: "Remove",
    danger: true,
  });
  if (!sure) return;
  /** @type {Answer<Server.SeatRemoved>} */
  const answer = await send("/api/seats/remove", { seat: id });
  const words = `The old invitation no longer works, so that ${name} can't come back with it. Everybody else keeps their seat, and newcomers need this one.`;
  if (answer.ok && answer.invitation) showInvitation("The invitation has changed", words, answer.invitation);
}

/** @param {Server.SeatView} seat */
function seatRow(seat) {
  const { id, name, role, creatures, online, done, real_dice } = seat;
  return h(
    "li.stack.tight",
    { key: id, "aria-label": name },
    h(
      ".row.tight",
      h("b", name),
      h(
        "span.grow.small.muted",
        role === "player" ? creatures.join(", ") || "no creature" : role === "spectator" && "watching",
      ),
      real_dice && h("span.badge", icon("die"), "real dice"),
      done && h("span.badge.good", icon("check"), "done"),
      h("span.badge", { class: online ? "good" : "bad" }, online ? "here" : "away"),
    ),
    isDesigner() &&
      h(
        ".row.tight",
        role === "player" && h("button.small", { onclick: () => reassign(seat) }, "Reassign"),
        role === "player" && h("button.small", { onclick: () => rename(seat) }, "Rename"),
        h("a.button.small", { href: `/?as=${encodeURIComponent(id)}` }, "View as"),
        h("button.small", { onclick: () => makeNewLink(seat) }, "New link"),
        h(
          "button.small.square.danger",
          { "aria-label": `Remove ${name}`, onclick: () => removeSeat(seat) },
          icon("trash"),
        ),
      ),
  );
}

export function seatsPanel() {
  const { seats, table, you } = view();
  const others = seats.filter(({ role }) => role !== "designer");
  return h(
    ".stack",
    isDesigner() &&
      h(
        ".row",
        h(
          "button.primary.grow",
          { onclick: invite },
          icon("phone"),
          table.invited ? "Show the invitation" : "Invite players",
        ),
        table.invited &&
          h(
            "button",
            { title: "Those who have seats keep them", onclick: () => send("/api/invite", { open: false }) },
            "Close it",
          ),
      ),
    section(
      "Players",
      others.length
        ? h("ul.list", others.map(seatRow))
        : h("p.small.muted", "Nobody else has a seat yet, so you play every creature."),
    ),
    isDesigner() &&
      section(
        "For everyone",
        settingCheckbox("/api/settings", "real_dice", table.real_dice, "Allow real dice"),
        h("a.button.small", { href: "/?as=spectator", target: "_blank" }, icon("screen"), "Open the view for a TV"),
      ),
    section(
      "Your seat",
      table.real_dice && settingCheckbox("/api/me", "real_dice", you.real_dice, "I throw my own dice"),
      settingCheckbox("/api/me", "always_pass", you.always_pass, "Always pass my reactions and rerolls"),
      !isDesigner() && h("button.small", { onclick: () => rename(you) }, icon("pencil"), "Change your name"),
      !isDesigner() &&
        table.invited &&
        h("a.button.small", { href: "/join" }, icon("person"), "Take another character"),
      h("button.small.wide-only", { onclick: showShortcuts }, icon("help"), "Keyboard shortcuts"),
    ),
  );
}
