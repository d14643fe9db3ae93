// The start page: begin a campaign in some game, or go back to one, rename it or delete it.

import { get, post } from "./api.js";
import { element, h, icon, patch } from "./dom.js";
import { forgetDraft, formDraft } from "./forms/form-draft.js";
import { ask, toast } from "./notices.js";

const EMPTY_SCENE = { id: "", title: "An empty field", about: "Bring your own characters, foes and map." };
/** @type {Answer<Server.StartChoices>} */
const choices = await get("/api/campaigns");
const { games = [], modules = [] } = choices.ok ? choices : {};
let { campaigns = [], deleted = [], trouble = null } = choices.ok ? choices : {};
let game = games[0];
let opening = false;

/**
 * Ask the server to open a campaign, and go to the table if it does.
 * @param {string} path
 * @param {{ id?: string, [field: string]: unknown }} body
 * @param {HTMLFormElement} [form] Its draft is forgotten once the campaign is open.
 */
async function openCampaign(path, body, form) {
  if (opening) return;
  opening = true;
  /** @type {Answer<object, Server.OpenFailure>} */
  const answer = await post(path, body, { quiet: true });
  opening = false;
  if (answer.ok && form) forgetDraft(form);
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
  const body = { game: game.name, modules: data.getAll("module"), scene: data.get("scene"), name: data.get("name") };
  openCampaign("/api/campaigns/new", body, event.target);
}

/**
 * Rename, delete or bring back a campaign, and show the lists as they then are. Resolves to a refusal, if there is one.
 * @param {"rename" | "delete" | "undelete"} action
 * @param {{ id: string, name?: unknown }} body
 */
async function changeCampaign(action, body) {
  const answer = await post(`/api/campaigns/${action}`, body, { quiet: true });
  /** @type {Answer<Server.StartChoices>} */
  const now = await get("/api/campaigns");
  if (now.ok) {
    ({ campaigns, deleted, trouble } = now);
    draw();
  }
  return answer.error;
}

/** @param {Server.CampaignCard} campaign */
function askToRename({ id, name }) {
  const field = h("label.field", h("span", "Name"), h("input", { name: "name", value: name, required: true }));
  const submit = (/** @type {FormData} */ data) => changeCampaign("rename", { id, name: data.get("name") });
  ask(`Rename ${name}`, field, { accept: "Rename", submit });
}

/** @param {Server.CampaignCard} campaign */
function askToDelete({ id, name, open }) {
  const closing = open ? "It is open now, so play stops for everybody. " : "";
  const about = `${closing}It moves to “Deleted campaigns” with its backups, and you can bring it back from there.`;
  ask(`Delete ${name}?`, about, { accept: "Delete", danger: true, submit: () => changeCampaign("delete", { id }) });
}

/** @param {Server.CampaignCard} campaign */
async function undelete({ id }) {
  if (opening) return;
  opening = true;
  const refusal = await changeCampaign("undelete", { id });
  opening = false;
  if (refusal) toast(refusal, "bad");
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
  /** @type {(other: Server.BookCard) => (event: Event) => void} */
  const pick = (other) => (event) => {
    if (event.target instanceof HTMLInputElement && !event.target.checked) return;
    game = other;
    draw();
  };
  return h(
    "form.card.stack",
    { onsubmit: begin },
    formDraft("new campaign"),
    h(
      ".row.spread",
      h("h2", "A new campaign"),
      h(
        ".row.nowrap.naming",
        h("input.grow", {
          name: "name",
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
          oninput: pick(other),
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
function campaignRow(campaign, index) {
  const { id, name, played, open, backup } = campaign;
  /** @type {(verb: string, picture: string, act: (campaign: Server.CampaignCard) => void) => VirtualElement} */
  const tool = (verb, picture, act) =>
    h(
      "button.icon.ghost",
      { "aria-label": `${verb} ${name}`, title: verb, onclick: () => act(campaign) },
      icon(picture),
    );
  const verb = backup ? "Restore" : "Resume";
  const onclick = () =>
    backup
      ? offerBackup({ id, error: `The file of ${name} is gone.`, backup })
      : openCampaign("/api/campaigns/open", { id });
  const status = backup ? "Its file is gone" : open ? "Open now" : played;
  return h(
    "li.saved",
    { key: id },
    h("span.grow", h("b", name), h("span.small.muted", status)),
    tool("Rename", "pencil", askToRename),
    tool("Delete", "trash", askToDelete),
    h("button", { class: !index && "primary", "aria-label": `${verb} ${name}`, onclick }, verb),
  );
}

/** @type {(campaign: Server.CampaignCard) => VirtualElement} */
const deletedRow = (campaign) =>
  h(
    "li.saved",
    { key: campaign.id },
    h("span.grow", h("b", campaign.name), h("span.small.muted", campaign.played)),
    h("button", { "aria-label": `Bring back ${campaign.name}`, onclick: () => undelete(campaign) }, "Bring back"),
  );

const savedCampaigns = () =>
  h(
    "section.card.campaigns",
    h("h2", "Your campaigns"),
    h("ul.list", campaigns.map(campaignRow)),
    deleted.length > 0 &&
      h("details", h("summary", `Deleted campaigns (${deleted.length})`), h("ul.list", deleted.map(deletedRow))),
  );

function draw() {
  const failure = trouble;
  const hasSaved = campaigns.length + deleted.length > 0;
  patch(
    element("#start"),
    h(
      ".stack",
      failure &&
        h(
          ".notice.bad.row",
          { key: "failure", role: "alert" },
          h("span.grow", failure.error),
          failure.backup && h("button", { onclick: () => offerBackup(failure) }, "Restore a backup"),
        ),
      h(".split", { key: "choices", class: !hasSaved && "alone" }, newCampaign(), hasSaved && savedCampaigns()),
      h("p", h("a.button.ghost", { href: "/prep/campaign" }, icon("upload"), "Import a campaign")),
    ),
  );
}

if (choices.ok) draw();
