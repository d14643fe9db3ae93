// The Creatures tab: adding, moving, hiding and removing them, and their tokens' pictures.

import { h, icon } from "/static/js/dom.js";
import { centre, squareName } from "/static/js/squares.js";
import { portraitOnSide, tokenFace } from "/static/js/token-face.js";
import { checkbox, field, group, pictureButton, squareCursor } from "./controls.js";
import { stepBySquares } from "./geometry.js";
import { isOnMap, scene, send, sendChange, update } from "./state.js";

const foesToAdd = { foe: "", count: 1, side: "", hidden: false };

/** @type {"add" | "party" | null} What the next square that is chosen is for. */
let placing = null;
/** @type {number | null} */
let chosenId = null;
let pictureForAll = true;

const chosenCreature = () => scene().creatures.find(({ id }) => id === chosenId);

/** @param {Point} point */
const occupant = (point) => isOnMap(point) && scene().creatures.findLast(({ at }) => at === squareName(point));

/** @type {(name: string | null, toPlace?: typeof placing) => void} */
function choose(name, toPlace = null) {
  [chosenId, placing] = [scene().creatures.find((each) => each.name === name)?.id ?? null, toPlace];
  update({ panning: false });
}

/** @param {string} name */
const toggleChosen = (name) => choose(name === chosenCreature()?.name ? null : name);

/** @param {"add" | "party"} what */
const togglePlacing = (what) => choose(null, placing === what ? null : what);

/** Return the sides, with the party's first as it is at the table. */
const sidesInOrder = () => [
  ...new Set(
    scene()
      .creatures.toSorted((a, b) => Number(b.party) - Number(a.party))
      .map(({ side }) => side),
  ),
];

/** @type {(creature: Server.EditorCreature, point: Point, sides?: string[]) => VirtualElement} */
function token(creature, { x, y }, sides = sidesInOrder()) {
  const number = creature.name.slice(creature.kind.length).trim();
  return h(
    "g.token",
    {
      key: creature.name,
      "data-name": creature.name,
      class: [creature.hidden && "concealed", creature.dead && "down dead"],
      transform: `translate(${x} ${y}) scale(.01)`,
    },
    tokenFace(creature, sides.indexOf(creature.side)),
    number &&
      (creature.icon || creature.picture) &&
      h("g.pin.count", h("circle", { cx: -36, cy: 18, r: 16 }), h("text", { x: -36, y: 18 }, number)),
  );
}

export function tokens() {
  const sides = sidesInOrder();
  return h(
    "g",
    scene().creatures.map((creature) => token(creature, centre(creature.at), sides)),
  );
}

/** @type {(creature: Server.EditorCreature, point: Point) => void} */
function move(creature, point) {
  choose(null);
  const to = squareName(point);
  if (!isOnMap(point) || to === creature.at) update({ stroke: null });
  else sendChange({ do: "move", name: creature.name, to }, token(creature, centre(to)));
}

/** @param {Partial<typeof foesToAdd>} change */
const setFoesToAdd = (change) => Object.assign(foesToAdd, change);

function addFoesForm() {
  const { foes, creatures } = scene();
  const copies = creatures.filter(({ kind, name }) => name === kind && !foes.includes(name)).map(({ name }) => name);
  if (![...foes, ...copies].includes(foesToAdd.foe)) foesToAdd.foe = foes[0] ?? copies[0] ?? "";
  const { foe, count, side, hidden } = foesToAdd;
  if (!foe) return h("p.hint", "This scene has no foes to add. ", h("a", { href: "/prep/homebrew" }, "Write one"), ".");
  /** @type {(label: string, names: string[]) => Child} */
  const options = (label, names) =>
    names.length > 0 &&
    h(
      "optgroup",
      { label },
      names.map((name) => h("option", { key: name }, name)),
    );
  return h(
    ".stack.tight",
    h(
      ".order",
      h(
        "label.field",
        "Foe",
        h(
          "select",
          { value: foe, onchange: ({ target }) => setFoesToAdd({ foe: target.value }) },
          options("Foes", foes),
          options("A copy of", copies),
        ),
      ),
      field("Number", {
        type: "number",
        min: 1,
        value: count,
        oninput: ({ target }) => setFoesToAdd({ count: Math.max(1, Math.round(Number(target.value))) }),
      }),
      field("Side", {
        placeholder: "foes",
        value: side,
        oninput: ({ target }) => setFoesToAdd({ side: target.value }),
      }),
    ),
    h(
      ".row.spread",
      checkbox("Hidden", hidden, (checked) => setFoesToAdd({ hidden: checked })),
      h(
        "button",
        { "aria-pressed": placing === "add", onclick: () => togglePlacing("add") },
        icon("plus"),
        "Add on the map",
      ),
    ),
  );
}

/** @param {Server.EditorCreature} creature */
function creatureCard({ name, kind, hidden, picture, placeholder }) {
  const remove = h("button.danger", { onclick: () => sendChange({ do: "remove", name }) }, "Remove");
  if (placeholder) {
    return h(
      ".well.stack.tight",
      { key: "chosen" },
      h(".row.spread", h("strong", name), remove),
      h("p.hint", `This marks where ${name} will arrive. To give ${name} a picture, edit the scene in play.`),
    );
  }
  const isOneOfSeveral = scene().creatures.filter((each) => each.kind === kind).length > 1;
  return h(
    ".well.stack.tight",
    { key: "chosen" },
    h(
      ".row.spread",
      h("strong", name),
      checkbox("Hidden from players", hidden, (checked) => sendChange({ do: "hide", name, hidden: checked })),
    ),
    h(
      ".row.tight",
      pictureButton("Picture", (file) =>
        send("token", { creature: name, alike: String(pictureForAll), name: file.name }, file),
      ),
      picture && h("button", { onclick: () => sendChange({ do: "faceless", name }) }, "No picture"),
      remove,
    ),
    isOneOfSeveral &&
      checkbox(`Picture for every ${kind}`, pictureForAll, (checked) => {
        pictureForAll = checked;
      }),
  );
}

/** @type {(creature: Server.EditorCreature, sides: string[]) => VirtualElement} */
const creatureRow = (creature, sides) =>
  h(
    "button.ghost",
    { key: creature.name, "aria-pressed": creature.id === chosenId, onclick: () => toggleChosen(creature.name) },
    portraitOnSide(creature, sides.indexOf(creature.side)),
    h("span.grow", creature.name),
    creature.walled_in && h("span.badge.warn", "walled in"),
    creature.hidden && h("span.badge", "hidden"),
    h("span.muted", creature.at),
  );

/** @type {import("./state.js").Tool} */
export const creatureTool = {
  title: "Creatures",
  step: stepBySquares,
  cancel: () => choose(null),

  remove() {
    const creature = chosenCreature();
    if (creature) sendChange({ do: "remove", name: creature.name });
  },

  hint() {
    if (placing) return `Choose a square for ${placing === "add" ? foesToAdd.foe : "the party"}.`;
    return chosenCreature()
      ? `Choose a square to move ${chosenCreature()?.name} there.`
      : "Choose a creature, or drag it.";
  },

  tap(point) {
    const [there, chosen, toPlace] = [occupant(point), chosenCreature(), placing];
    if (toPlace && isOnMap(point)) {
      choose(null);
      const at = squareName(point);
      sendChange(toPlace === "add" ? { do: "add", ...foesToAdd, at } : { do: "party", at });
    } else if (there) toggleChosen(there.name);
    else if (chosen) move(chosen, point);
  },

  startDrag(start) {
    const creature = !placing && occupant(start);
    return creature
      ? { move: (point) => update({ stroke: token(creature, point) }), drop: (point) => move(creature, point) }
      : null;
  },

  overlay(pointer) {
    const chosen = chosenCreature();
    const at = chosen && centre(chosen.at);
    return [
      at && h("circle.tool-cursor", { cx: at.x, cy: at.y, r: 0.58 }),
      pointer && isOnMap(pointer) && squareCursor(pointer),
    ];
  },

  panel() {
    const { creatures, awaited, fog } = scene();
    const [chosen, sides] = [chosenCreature(), sidesInOrder()];
    return [
      chosen ? creatureCard(chosen) : addFoesForm(),
      awaited.length > 0 &&
        h(
          "button",
          { key: "party", "aria-pressed": placing === "party", onclick: () => togglePlacing("party") },
          icon("people"),
          "Place the party",
        ),
      checkbox("Fog: players see what the party has seen", fog, (on) => sendChange({ do: "fog", on })),
      group(
        "In this scene",
        h(
          ".cast",
          creatures.map((creature) => creatureRow(creature, sides)),
        ),
        !creatures.length && h("p.empty", "Nobody yet."),
      ),
    ];
  },
};
