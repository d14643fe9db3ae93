// The dialogs that add, open, rename, describe and delete a scene.

import { get } from "/static/js/api.js";
import { h } from "/static/js/dom.js";
import { ask } from "/static/js/notices.js";
import { editInDialog } from "./edit-dialog.js";
import { submitChange } from "./page.js";

/** @param {string[]} names */
const listing = (names) => new Intl.ListFormat("en-GB").format(names);

/**
 * @param {{ name: string, value: string, checked: boolean }} input
 * @param {string} title
 * @param {Child} about
 */
const radioButton = (input, title, about) =>
  h("label.choice", h("input", { type: "radio", ...input }), h("span", h("strong", title), h(".small.muted", about)));

/** @param {string} value */
const nameField = (value) =>
  h("label.field", "Name", h("input", { name: "name", value, maxlength: 200, required: true, autocomplete: "off" }));

/** @param {Server.ScenesPage} page */
export function askForSample({ games, game: openGame }) {
  /** @param {Server.GameSamples} game */
  const sampleButtons = (game) =>
    game.samples.map(({ id, title, about }, index) => {
      const input = { name: "sample", value: `${game.name}/${id}`, checked: game.name === openGame && index === 0 };
      return radioButton(input, title, h(".clamped", about));
    });
  const ofThisGame = games.filter((game) => game.name === openGame).map(sampleButtons);
  const ofOtherGames = games
    .filter((game) => game.name !== openGame && game.samples.length)
    .map((game) =>
      h("details", h("summary", `${game.title}, where the party can't follow`), h(".stack", sampleButtons(game))),
    );
  ask("Add a sample scene", [ofThisGame, ofOtherGames], {
    accept: "Add",
    submit(form) {
      const [game, sample] = String(form.get("sample") ?? "").split("/");
      return sample ? submitChange("scenes/add", { game, sample }) : "Choose a sample.";
    },
  });
}

/** @param {Server.ScenesPage} page */
export function askForBlankMap({ longest_side: max }) {
  /** @type {(name: string, label: string) => Child} */
  const side = (name, label) =>
    h("label.field", label, h("input", { type: "number", name, value: 20, min: 1, max, required: true }));
  const body = [
    nameField(""),
    h(".row", side("width", "Width"), side("height", "Height")),
    h("p.hint", "In squares of 5 feet."),
  ];
  ask("Add a blank map", body, {
    accept: "Add",
    submit: (form) =>
      submitChange("scenes/add", {
        name: form.get("name"),
        width: Number(form.get("width")),
        height: Number(form.get("height")),
      }),
  });
}

/**
 * Draw a radio button for each way of opening a scene.
 * @param {Server.SceneArrival} arrival
 */
function waysToOpen({ party, strangers, waiting, copies, way }) {
  /** @type {(value: typeof way, title: string, about: string) => Child} */
  const button = (value, title, about) => radioButton({ name: "way", value, checked: value === way }, title, about);
  const travelling = `${listing(party)}, with HP, conditions and gear.`;
  const replaced = waiting.filter((name) => copies.includes(name));
  const replacing = replaced.length > 0 ? ` This replaces the ${listing(replaced)} left behind there.` : "";
  const ownCopies =
    copies.length > 0 ? `, with its own ${copies.length > 1 ? "copies" : "copy"} of ${listing(copies)}` : "";
  return [
    strangers.length > 0 &&
      button(
        "replace",
        "Bring the party in place of this scene's heroes",
        `${travelling} This removes ${listing(strangers)} from the scene.${replacing}`,
      ),
    button(
      "bring",
      strangers.length ? "Bring the party, and keep those heroes too" : "Bring the party",
      travelling + replacing,
    ),
    waiting.length > 0
      ? button(
          "leave",
          "Go back to those who were left there",
          `${listing(waiting)}, just as you left the scene. Nobody comes along.`,
        )
      : button("leave", "Leave the party behind", `The scene opens just as it is${ownCopies}.`),
  ];
}

/**
 * Draw what the Designer should know about who will be in a scene once it is open.
 * @param {number} scene
 * @param {Server.SceneArrival} arrival
 */
function arrivalNote(scene, { party, strangers, waiting, copies }) {
  if (party.length) {
    const link = h("a", { href: `/maps?scene=${scene}` }, "Place it first");
    const hasPlace = strangers.length > 0 || copies.length > 0;
    return (
      !hasPlace &&
      h("p.notice.warn", "The party has no place there, so it arrives in the largest open room. ", link, ".")
    );
  }
  if (waiting.length) return h("p", `You go back to ${listing(waiting)}.`);
  return h(
    "p.notice.warn",
    "Nobody comes along. Only creatures marked as players travel, and only to a scene of the same game.",
  );
}

/** @param {Server.SceneCard} card */
export async function askToOpen({ id: scene, name }) {
  /** @type {Answer<Server.SceneArrival>} */
  const arrival = await get(`/api/prep/scenes/arrival?scene=${scene}`);
  if (!arrival.ok) return;
  const body = [
    h("p", "Everybody's screen goes there.", arrival.fighting && " The fight here will wait as it is."),
    arrival.party.length > 0 && waysToOpen(arrival),
    arrivalNote(scene, arrival),
  ];
  /** @param {FormData} form */
  const submit = (form) =>
    submitChange("scenes/open", {
      scene,
      party: form.get("way") !== "leave",
      stand_ins: form.get("way") === "replace",
    });
  if (await ask(`Open ${name}`, body, { accept: "Open", submit })) location.href = "/";
}

/** @param {Server.SceneCard} card */
export function askToRename({ id: scene, name }) {
  /** @param {FormData} form */
  const submit = (form) => submitChange("scenes/rename", { scene, name: form.get("name") });
  ask("Rename the scene", nameField(name), { accept: "Rename", submit, draftName: `rename ${scene}` });
}

/** @param {Server.SceneCard} card */
export async function editDetails({ id: scene, name }) {
  /** @type {Answer<Server.SceneDetails>} */
  const answer = await get(`/api/prep/scenes/details?scene=${scene}`);
  if (!answer.ok) return;
  editInDialog(name, `details ${scene}`, answer.form, answer.details, (details) =>
    submitChange("scenes/details", { scene, details }),
  );
}

/** @param {Server.SceneCard} card */
export function askToDelete({ id: scene, name }) {
  const submit = () => submitChange("scenes/delete", { scene });
  ask(`Delete ${name}?`, "You can restore it from the list of deleted scenes.", {
    accept: "Delete",
    danger: true,
    submit,
  });
}
