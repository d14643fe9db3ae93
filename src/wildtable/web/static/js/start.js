// The start page: begin a campaign in some game, or go back to one.

import { get, post } from "./api.js";
import { element, h, icon, patch } from "./dom.js";
import { ask, toast } from "./notices.js";

const EMPTY_SCENE = { id: "", title: "An empty field", about: "Bring your own characters, foes and map." };
/** @type {Answer<Server.StartChoices>} */
const choices = await get("/api/campaigns");
const { campaigns = [], games = [], modules = [], trouble = null } = choices.ok ? choices : {};
let game = games[0];
let opening = false;

/**
 * Ask the server to open a campaign, and go to the table if it does.
 * @param {string} path
 * @param {{ id?: string, [field: string]: unknown }} body
 */
async function openCampaign(path, body) {
  if (opening) return;
  opening = true;
  /** @type {Answer<object, Server.OpenFailure>} */
  const answer = await post(path, body, { quiet: true });
  opening = false;
  if (answer.ok) location.assign("/");
  else if (answer.backup) offerBackup({ id: body.id, ...answer });
  else toast(answer.error, "bad");
}

/** @param {Partial<Server.OpenFailure>} failure */
async function offerBackup({ id, error, backup }) {
  const sure = await ask("Restore the last backup?", `${error} There is a backup from ${backup}.`, {
    accept: "Restore it",
  });
  if (sure) openCampaign("/api/campaigns/restore", { id });
}

/** @param {EventOn<HTMLFormElement>} event */
function begin(event) {
  event.preventDefault();
  const data = new FormData(event.target);
  openCampaign("/api/campaigns/new", {
    game: game.name,
    modules: data.getAll("module"),
    scene: data.get("scene"),
    name: data.get("name"),
  });
}

/** @type {(card: { title: string, about: string }, input: Props) => VirtualElement} */
const choice = ({ title, about }, input) =>
  h(
    "label.choice",
    { key: `${input.name} ${input.value}` },
    h("input", input),
    h("span", h("b", title), h("span.small", about)),
  );

/** @type {(title: string, options: Child) => VirtualElement} */
const step = (title, options) => h("fieldset", h("legend.step", title), h(".grid.choices", options));

function newCampaign() {
  /** @param {Server.BookCard} other */
  const pick = (other) => () => {
    game = other;
    draw();
  };
  return h(
    "form.card.stack",
    { onsubmit: begin },
    h(
      ".row.spread",
      h("h2", "A new campaign"),
      h(
        ".row.nowrap.naming",
        h("input.grow", {
          name: "name",
          maxlength: 80,
          "aria-label": "The campaign's name",
          placeholder: "Name it, if you like",
        }),
        h("button.primary", icon("play"), "Play"),
      ),
    ),
    step(
      "Game",
      games.map((other) =>
        choice(other, {
          type: "radio",
          name: "game",
          value: other.name,
          checked: other === game,
          onchange: pick(other),
        }),
      ),
    ),
    modules.length > 0 &&
      step(
        "Extra rules, if you want them",
        modules.map((module) => choice(module, { type: "checkbox", name: "module", value: module.name })),
      ),
    h(
      ".scenes",
      { key: game.name },
      step(
        "First scene",
        [...game.scenes, EMPTY_SCENE].map((scene, index) =>
          choice(scene, { type: "radio", name: "scene", value: scene.id, checked: !index }),
        ),
      ),
    ),
  );
}

/** @type {(campaign: Server.CampaignCard, index: number) => VirtualElement} */
const campaignRow = ({ id, name, played, open }, index) =>
  h(
    "li.saved",
    h("span.grow", h("b", name), h("span.small.muted", open ? "Open now" : played)),
    h(
      "button",
      {
        class: !index && "primary",
        "aria-label": `Resume ${name}`,
        onclick: () => openCampaign("/api/campaigns/open", { id }),
      },
      "Resume",
    ),
  );

function draw() {
  patch(
    element("#start"),
    h(
      ".stack",
      trouble &&
        h(
          ".notice.bad.row",
          { role: "alert" },
          h("span.grow", trouble.error),
          trouble.backup && h("button", { onclick: () => offerBackup(trouble) }, "Restore a backup"),
        ),
      h(
        ".split",
        { class: !campaigns.length && "alone" },
        newCampaign(),
        campaigns.length > 0 &&
          h("section.card.campaigns", h("h2", "Your campaigns"), h("ul.list", campaigns.map(campaignRow))),
      ),
      h("p", h("a.button.ghost", { href: "/prep/campaign" }, icon("upload"), "Import a campaign")),
    ),
  );
}

if (choices.ok) draw();
