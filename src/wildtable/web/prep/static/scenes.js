// The campaign's scenes.

import { get } from "/static/js/api.js";
import { h, icon } from "/static/js/dom.js";
import { drawGround, drawWalls } from "/static/js/ground.js";
import { ask } from "/static/js/notices.js";
import { edit } from "./form.js";
import { change, iconButton, iconLink, refusalOf, show, uploadButton, worded } from "./frame.js";

const listed = (names) => new Intl.ListFormat("en-GB").format(names);
const choice = (name, value, checked, title, about) =>
  h("label.choice", h("input", { type: "radio", name, value, checked }), h("span", h("strong", title), h(".small.muted", about)));
const nameField = (value) => h("label.field", "Name", h("input", { name: "name", value, maxlength: 200, required: true, autocomplete: "off" }));

function addSample({ games, game: playing }) {
  const samples = (game) => game.samples.map(({ id, title, about }, index) =>
    choice("sample", `${game.name}/${id}`, game.name === playing && index === 0, title, h(".clamped", about)));
  const others = games.filter((game) => game.name !== playing && game.samples.length);
  ask("Add a sample scene", [
    samples(games.find((game) => game.name === playing)),
    others.map((game) => h("details", h("summary", `${game.title}, where the party can't follow`), h(".stack", samples(game)))),
  ], {
    accept: "Add",
    submit(form) {
      const [game, sample] = form.get("sample")?.split("/") ?? [];
      return sample ? refusalOf("scenes/add", { game, sample }) : "Choose a sample.";
    },
  });
}

function addBlank({ longest_side: max }) {
  const side = (name) => h("label.field", worded(name), h("input", { type: "number", name, value: 20, min: 1, max, required: true }));
  ask("Add a blank map", [nameField(""), h(".row", side("width"), side("height")), h("p.hint", "In squares of 5 feet.")], {
    accept: "Add",
    submit: (form) => refusalOf("scenes/add", { name: form.get("name"), width: Number(form.get("width")), height: Number(form.get("height")) }),
  });
}

/** The ways to open a scene, each as its value, title and explanation. */
function ways({ party, strangers, waiting, copies }) {
  const replaced = waiting.filter((name) => copies.includes(name));
  const instead = replaced.length > 0 ? ` This replaces the ${listed(replaced)} left behind there.` : "";
  return [
    strangers.length > 0 && ["replace", "Bring the party in place of this scene's heroes", `${listed(party)}, with HP, conditions and gear. This removes ${listed(strangers)} from the scene.${instead}`],
    ["bring", strangers.length ? "Bring the party, and keep those heroes too" : "Bring the party", `${listed(party)}, with HP, conditions and gear.${instead}`],
    waiting.length > 0
      ? ["leave", "Go back to those who were left there", `${listed(waiting)}, just as you left the scene. Nobody comes along.`]
      : ["leave", "Leave the party behind", `The scene opens just as it is${copies.length > 0 ? `, with its own ${copies.length > 1 ? "copies" : "copy"} of ${listed(copies)}` : ""}.`],
  ].filter(Boolean);
}

async function open({ id: scene, name }) {
  const arrival = await get(`/api/prep/scenes/arrival?scene=${scene}`);
  if (!arrival.ok) return;
  const { party, strangers, waiting, copies, way, fighting } = arrival;
  const opened = await ask(`Open ${name}`, [
    h("p", "Everybody's screen goes there.", fighting && " The fight here will wait as it is."),
    party.length > 0 && ways(arrival).map(([value, title, about]) => choice("way", value, value === way, title, about)),
    party.length > 0 && !strangers.length && !copies.length &&
      h("p.notice.warn", "The party has no place there, so it arrives at the top left. ", h("a", { href: `/maps?scene=${scene}` }, "Place it first"), "."),
    !party.length && (waiting.length > 0
      ? h("p", `You go back to ${listed(waiting)}.`)
      : h("p.notice.warn", "Nobody comes along. Only creatures marked as players travel, and only to a scene of the same game.")),
  ], {
    accept: "Open",
    submit: (form) => refusalOf("scenes/open", { scene, party: form.get("way") !== "leave", stand_ins: form.get("way") === "replace" }),
  });
  if (opened) location.href = "/";
}

const rename = ({ id: scene, name }) =>
  ask("Rename the scene", nameField(name), { accept: "Rename", submit: (form) => refusalOf("scenes/rename", { scene, name: form.get("name") }) });

async function describe({ id: scene, name }) {
  const { ok, schema, details } = await get(`/api/prep/scenes/details?scene=${scene}`);
  if (ok) edit(name, schema, details, "scenes/details", (edited) => ({ scene, details: edited }));
}

const remove = ({ id: scene, name }) =>
  ask(`Delete ${name}?`, "Undo brings it back.", { accept: "Delete", danger: true, submit: () => refusalOf("scenes/delete", { scene }) });

function thumbnail({ map, wall, creatures }) {
  const [width, height] = [map[0].length, map.length];
  return h("svg.map", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    drawGround(map), drawWalls(wall),
    creatures.map(({ at, party }) => h("circle.pawn", { class: party && "party", cx: (at % width) + 0.5, cy: Math.floor(at / width) + 0.5, r: 0.4 })));
}

function card(scene, { games, game }) {
  const { id, name, creatures } = scene;
  const sides = [...new Set(creatures.map(({ side }) => side))];
  const count = (side) => `${creatures.filter((each) => each.side === side).length} ${side}`;
  return h("article.card.scene", { key: id, class: scene.open && "open", "aria-label": name },
    h("a.thumbnail", { href: `/maps?scene=${id}`, "aria-label": `The map of ${name}` }, thumbnail(scene)),
    h(".stack.tight.grow",
      h("h2", name),
      h(".row.tight.small.muted",
        scene.open && h("span.badge.good", "Open now"),
        scene.round > 0 && h("span.badge.warn", `Round ${scene.round}`),
        scene.system !== game && h("span.badge.info", games.find((each) => each.name === scene.system)?.title),
        [`${scene.map[0].length} × ${scene.map.length}`, ...(sides.length ? sides.map(count) : ["nobody yet"])].join(" · ")),
      scene.rating && h("p.small.clamped", h("em", `As written, ${scene.rating}`)),
      h("fight-forecast", { scene: id, foreign: true }),
      h("p.small.clamped", scene.about)),
    h(".row.tight",
      scene.open ? h("a.button.primary.grow", { href: "/" }, icon("swords"), "To the table") : h("button.grow", { onclick: () => open(scene) }, icon("play"), "Open"),
      h("a.button.grow", { href: `/maps?scene=${id}` }, icon("map"), "Map and creatures")),
    h(".row.tight",
      h("button.ghost.small", { onclick: () => rename(scene) }, icon("pencil"), "Rename"),
      h("button.ghost.small", { onclick: () => describe(scene) }, icon("scroll"), "Notes"),
      h("span.grow"),
      iconButton("copy", "Make a copy", () => change("scenes/copy", { scene: id })),
      iconLink("download", "Export as a scene file", `/api/prep/scenes/export?scene=${id}`),
      !scene.open && iconButton("trash", "Delete", () => remove(scene))));
}

show("/api/prep/scenes", (data) => [
  h(".row",
    h("button.primary", { onclick: () => addSample(data) }, icon("book"), "Add a sample"),
    h("button", { onclick: () => addBlank(data) }, icon("plus"), "Blank map"),
    uploadButton("Scene file", "scenes/upload", { accept: ".toml,.zip", limit: data.zip_limit }),
    h("a.button", { href: "/maps/import" }, icon("picture"), "Universal VTT map")),
  h("p.muted.small", "No time passes in a scene until you open it, and the players see none but the open one."),
  h(".grid.scenes", data.scenes.map((scene) => card(scene, data))),
]);
