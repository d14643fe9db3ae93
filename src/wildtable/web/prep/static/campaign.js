// The page for backups, and for exporting and importing the whole campaign.

import { post } from "/static/js/api.js";
import { h, icon } from "/static/js/dom.js";
import { ask, toast } from "/static/js/notices.js";
import { sendChange, showPage, submitChange, uploadButton } from "./page.js";

/** @param {string} time */
const localTime = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {Server.BackupCard} backup */
async function askToRestore({ id, made }) {
  const about = `The whole campaign goes back to ${localTime(made)}. As it is now, it becomes a backup itself, so nothing is lost.`;
  const submit = () => submitChange("backups/restore", { backup: id });
  if (await ask("Restore this backup?", about, { accept: "Restore", submit })) toast("Restored.");
}

/** @param {Server.CampaignImported} imported */
async function askToOpen({ id }) {
  const about = "It is now among your campaigns. Opening it closes any that is in play.";
  const submit = async () => (await post("/api/campaigns/open", { id }, { quiet: true })).error;
  if (await ask(`${id} is imported`, about, { accept: "Open it", cancel: "Not now", submit })) location.href = "/prep";
}

/** @param {Server.BackupCard} backup */
function backupRow(backup) {
  const { id, made, kept_as: keptAs, last } = backup;
  const description = h(
    ".grow",
    h(".row.tight", h("strong", localTime(made)), keptAs && h("span.badge.info", keptAs)),
    h(".small.muted.clamped", last ? `Up to step ${last.number}: ${last.text}` : "This one can't be read."),
  );
  return h(
    "li.entry",
    { key: id },
    description,
    last && h("button.small", { onclick: () => askToRestore(backup) }, "Restore"),
  );
}

/** @param {Server.BackupsPage} page */
function backupsCard({ backups, failure, minutes }) {
  if (!backups) return null;
  const backUp = h("button", { onclick: () => sendChange("backups/make") }, icon("copy"), "Back up now");
  return h(
    "section.card.stack",
    h(".row.spread", h("h2", "Backups"), backUp),
    failure && h("p.notice.bad", { role: "alert" }, failure),
    h(
      "p.small.muted",
      `Every command is saved as it happens. Besides that, the whole campaign is backed up every ${minutes} minutes of play, and on closing.`,
    ),
    backups.length ? h("ul.list", backups.map(backupRow)) : h("p.empty", "There are none yet."),
  );
}

/** @param {Server.BackupsPage} page */
const fileCard = ({ backups, limit }) =>
  h(
    "section.card.stack",
    h("h2", "As one file"),
    h(
      "p.small.muted",
      "An export has every scene, picture and private note, and the whole history. It has no seat's key and no dice seed.",
    ),
    h(
      ".row",
      backups && h("a.button", { href: "/api/prep/campaign/export" }, icon("download"), "Export"),
      uploadButton("Import", "campaign/import", { accept: ".wildtable", limit, onUploaded: askToOpen }),
    ),
  );

showPage("/api/prep/campaign", (/** @type {Server.BackupsPage} */ page) =>
  h(".split", backupsCard(page), fileCard(page)),
);
