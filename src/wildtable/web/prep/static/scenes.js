// The page that lists the campaign's scenes.

import { h, icon } from "/static/js/dom.js";
import { drawGround, drawWalls } from "/static/js/ground.js";
import { iconButton, iconLink } from "/static/js/icon-buttons.js";
import { deletedList } from "./deleted-list.js";
import { sendChange, showPage, uploadButton } from "./page.js";
import { askForBlankMap, askForSample, askToDelete, askToOpen, askToRename, editDetails } from "./scene-dialogs.js";

/** @param {Server.SceneCard} scene */
function thumbnail({ map, wall, creatures }) {
  const dots = creatures.map(({ centre: [cx, cy], party }) =>
    h("circle.creature-dot", { class: party && "party", cx, cy, r: 0.4 }),
  );
  const viewBox = `0 0 ${map[0].length} ${map.length}`;
  return h("svg.map", { viewBox, "aria-hidden": true }, drawGround(map), drawWalls(wall), dots);
}

/**
 * Return a scene's size and how many creatures each side has, such as "20 × 20 · 3 allies · 2 foes".
 * @param {Server.SceneCard} scene
 */
function sizeAndSides({ map, creatures }) {
  const sides = [...new Set(creatures.map(({ side }) => side))];
  const counts = sides.map((side) => `${creatures.filter((each) => each.side === side).length} ${side}`);
  return [`${map[0].length} × ${map.length}`, ...(counts.length ? counts : ["nobody yet"])].join(" · ");
}

/**
 * @param {Server.SceneCard} scene
 * @param {Server.ScenesPage} page
 */
function sceneCard(scene, { games, game }) {
  const { id, name } = scene;
  const mapUrl = `/maps?scene=${id}`;
  const badges = h(
    ".row.tight.small.muted",
    scene.open && h("span.badge.good", "Open now"),
    scene.round > 0 && h("span.badge.warn", `Round ${scene.round}`),
    scene.system !== game && h("span.badge.info", games.find((each) => each.name === scene.system)?.title),
    sizeAndSides(scene),
  );
  const description = h(
    ".stack.tight.grow",
    h("h2", name),
    badges,
    scene.rating && h("p.small.clamped", h("em", `As written, ${scene.rating}`)),
    h("fight-forecast", { scene: id, foreign: true }),
    h("p.small.clamped", scene.about),
  );
  const mainButtons = h(
    ".row.tight",
    scene.open
      ? h("a.button.primary.grow", { href: "/" }, icon("swords"), "To the table")
      : h("button.grow", { onclick: () => askToOpen(scene) }, icon("play"), "Open"),
    h("a.button.grow", { href: mapUrl }, icon("map"), "Map and creatures"),
  );
  const smallButtons = h(
    ".row.tight",
    h("button.ghost.small", { onclick: () => askToRename(scene) }, icon("pencil"), "Rename"),
    h("button.ghost.small", { onclick: () => editDetails(scene) }, icon("scroll"), "Notes"),
    h("span.grow"),
    iconButton("copy", "Make a copy", () => sendChange("scenes/copy", { scene: id })),
    iconLink("download", "Export as a scene file", `/api/prep/scenes/export?scene=${id}`),
    !scene.open && iconButton("trash", "Delete", () => askToDelete(scene)),
  );
  return h(
    "article.card.scene",
    { key: id, class: scene.open && "open", "aria-label": name },
    h("a.thumbnail", { href: mapUrl, "aria-label": `The map of ${name}` }, thumbnail(scene)),
    description,
    mainButtons,
    smallButtons,
  );
}

/** @param {Server.ScenesPage} page */
function drawPage(page) {
  const addButtons = h(
    ".row",
    h("button.primary", { onclick: () => askForSample(page) }, icon("book"), "Add a sample"),
    h("button", { onclick: () => askForBlankMap(page) }, icon("plus"), "Blank map"),
    uploadButton("Scene file", "scenes/upload", { accept: ".toml,.zip", limit: page.zip_limit }),
    h("a.button", { href: "/maps/import" }, icon("picture"), "Universal VTT map"),
  );
  const cards = page.scenes.map((scene) => sceneCard(scene, page));
  return [
    addButtons,
    h("p.muted.small", "No time passes in a scene until you open it, and the players see none but the open one."),
    h(".grid.scenes", cards),
    deletedList(
      "Deleted scenes",
      page.deleted.map(({ id, name }) => ({ name, path: "scenes/restore", body: { scene: id } })),
    ),
  ];
}

showPage("/api/prep/scenes", drawPage);
