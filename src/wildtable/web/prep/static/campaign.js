// Backups, and the whole campaign as a file.

import { post } from "/static/js/api.js";
import { h, icon } from "/static/js/dom.js";
import { ask, toast } from "/static/js/notices.js";
import { change, refusalOf, show, uploadButton } from "./frame.js";

const when = (made) => new Date(made).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

async function restore({ id: backup, made }) {
  const about = `The whole campaign goes back to ${when(made)}. As it is now, it becomes a backup itself, so nothing is lost.`;
  if (await ask("Restore this backup?", about, { accept: "Restore", submit: () => refusalOf("backups/restore", { backup }) })) toast("Restored.");
}

async function imported({ id }) {
  const submit = async () => (await post("/api/campaigns/open", { id }, { quiet: true })).error;
  if (await ask(`${id} is imported`, "It is now among your campaigns. Opening it closes any that is in play.", { accept: "Open it", cancel: "Not now", submit })) location.href = "/prep";
}

const line = (backup) =>
  h("li.entry", { key: backup.id },
    h(".grow",
      h(".row.tight", h("strong", when(backup.made)), backup.kept_as && h("span.badge.info", backup.kept_as)),
      h(".small.muted.clamped", backup.last ? `Up to step ${backup.last.number}: ${backup.last.text}` : "This one can't be read.")),
    backup.last && h("button.small", { onclick: () => restore(backup) }, "Restore"));

show("/api/prep/campaign", ({ backups, minutes, limit }) => h(".split",
  backups && h("section.card.stack",
    h(".row.spread", h("h2", "Backups"), h("button", { onclick: () => change("backups/make") }, icon("copy"), "Back up now")),
    h("p.small.muted", `Every command is saved as it happens. Besides that, the whole campaign is backed up every ${minutes} minutes of play, and on closing.`),
    backups.length ? h("ul.list", backups.map(line)) : h("p.empty", "There are none yet.")),
  h("section.card.stack",
    h("h2", "As one file"),
    h("p.small.muted", "An export has every scene, picture and private note, and the whole history. It has no seat's key and no dice seed."),
    h(".row",
      backups && h("a.button", { href: "/api/prep/campaign/export" }, icon("download"), "Export"),
      uploadButton("Import", "campaign/import", { accept: ".wildtable", limit, then: imported })))));
