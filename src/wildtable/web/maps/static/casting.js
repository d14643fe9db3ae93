// The Creatures tab: adding, moving, hiding and removing them, and their tokens' pictures.

import { h, icon } from "/static/js/dom.js";
import { face } from "/static/js/face.js";
import { centre, squareName } from "/static/js/squares.js";
import { bySquares, check, field, group, pictureButton, squareCursor } from "./parts.js";
import { change, onMap, send, set, state } from "./state.js";

const order = { foe: "", count: 1, side: "", hidden: false }; // what to add
let placing = null; // "add" or "party", while a square is awaited
let chosenName = null;
let alike = true;

const chosen = () => state.plan.creatures.find(({ name }) => name === chosenName);
const occupant = (point) => onMap(point) && state.plan.creatures.findLast(({ at }) => at === squareName(point));

function choose(name, awaiting = null) {
  [chosenName, placing] = [name, awaiting];
  set({ panning: false });
}

/** The party's side comes first, as at the table. */
const sides = () => [...new Set(state.plan.creatures.toSorted((a, b) => b.party - a.party).map(({ side }) => side))];

function token(creature, { x, y }, known = sides()) {
  const number = creature.name.slice(creature.kind.length).trim();
  return h("g.token", { key: creature.name, "data-name": creature.name, class: [creature.hidden && "veiled", creature.dead && "down dead"], transform: `translate(${x} ${y}) scale(.01)` },
    face(creature, known.indexOf(creature.side)),
    number && (creature.icon || creature.picture) && h("g.pin.count", h("circle", { cx: -36, cy: 18, r: 16 }), h("text", { x: -36, y: 18 }, number)));
}

export function tokens(creatures) {
  const known = sides();
  return h("g", creatures.map((creature) => token(creature, centre(creature.at), known)));
}

function move(creature, point) {
  choose(null);
  if (!onMap(point) || squareName(point) === creature.at) return set({ stroke: null });
  change("move", { name: creature.name, to: squareName(point) }, token(creature, centre(squareName(point))));
}

function adding() {
  const { foes, creatures } = state.plan;
  const copies = creatures.filter(({ kind, name }) => name === kind && !foes.includes(name)).map(({ name }) => name);
  if (![...foes, ...copies].includes(order.foe)) order.foe = foes[0] ?? copies[0] ?? "";
  if (!order.foe) return h("p.hint", "This scene has no foes to add. ", h("a", { href: "/prep/homebrew" }, "Write one"), ".");
  const keep = (key, read = String) => ({ target }) => (order[key] = read(target.value));
  const names = (label, list) => list.length > 0 && h("optgroup", { label }, list.map((name) => h("option", { key: name }, name)));
  return h(".stack.tight",
    h(".order",
      h("label.field", "Foe", h("select", { value: order.foe, onchange: keep("foe") }, names("Foes", foes), names("A copy of", copies))),
      field("Number", { type: "number", min: 1, value: order.count, oninput: keep("count", (text) => Math.max(1, Math.round(text))) }),
      field("Side", { placeholder: "foes", value: order.side, oninput: keep("side") })),
    h(".row.spread",
      check("Hidden", order.hidden, (hidden) => (order.hidden = hidden)),
      h("button", { "aria-pressed": placing === "add", onclick: () => choose(null, placing === "add" ? null : "add") }, icon("plus"), "Add on the map")));
}

function card({ name, kind, hidden, picture, placeholder }) {
  const remove = h("button.danger", { onclick: () => change("remove", { name }) }, "Remove");
  if (placeholder) {
    return h(".well.stack.tight", { key: "chosen" },
      h(".row.spread", h("strong", name), remove),
      h("p.hint", `This marks where ${name} will arrive. To give ${name} a picture, edit the scene in play.`));
  }
  const others = state.plan.creatures.filter((each) => each.kind === kind).length > 1;
  return h(".well.stack.tight", { key: "chosen" },
    h(".row.spread", h("strong", name), check("Hidden from players", hidden, (now) => change("hide", { name, hidden: now }))),
    h(".row.tight",
      pictureButton("Picture", (file) => send("token", { creature: name, alike, name: file.name }, file)),
      picture && h("button", { onclick: () => change("faceless", { name }) }, "No picture"),
      remove),
    others && check(`Picture for every ${kind}`, alike, (now) => (alike = now)));
}

const entry = (creature, known) =>
  h("button.ghost", { key: creature.name, "aria-pressed": creature.name === chosenName, onclick: () => choose(creature.name === chosenName ? null : creature.name) },
    h("svg.portrait", { viewBox: "-52 -52 104 104", "aria-hidden": true }, face(creature, known.indexOf(creature.side))),
    h("span.grow", creature.name),
    creature.walled_in && h("span.badge.warn", "walled in"),
    creature.hidden && h("span.badge", "hidden"),
    h("span.muted", creature.at));

export const casting = {
  title: "Creatures",
  step: bySquares,
  cancel: () => choose(null),
  remove: () => chosen() && change("remove", { name: chosenName }),

  hint() {
    if (placing) return `Choose a square for ${placing === "add" ? order.foe : "the party"}.`;
    return chosen() ? `Choose a square to move ${chosenName} there.` : "Choose a creature, or drag it.";
  },

  tap(point) {
    const [there, verb] = [occupant(point), placing];
    if (verb && onMap(point)) {
      choose(null);
      change(verb, { ...(verb === "add" && order), at: squareName(point) });
    } else if (there) choose(there.name === chosenName ? null : there.name);
    else if (chosen()) move(chosen(), point);
  },

  grab(start) {
    const creature = !placing && occupant(start);
    return creature ? { move: (point) => set({ stroke: token(creature, point) }), drop: (point) => move(creature, point) } : null;
  },

  sketch(pointer) {
    const at = chosen() && centre(chosen().at);
    return [at && h("circle.nib", { cx: at.x, cy: at.y, r: 0.58 }), pointer && onMap(pointer) && squareCursor(pointer)];
  },

  panel() {
    const { creatures, awaited, fog } = state.plan;
    const known = sides();
    return [
      chosen() ? card(chosen()) : adding(),
      awaited.length > 0 &&
        h("button", { key: "party", "aria-pressed": placing === "party", onclick: () => choose(null, placing === "party" ? null : "party") }, icon("people"), "Place the party"),
      check("Fog: players see what the party has seen", fog, (on) => change("fog", { on })),
      group("In this scene", h(".cast", creatures.map((creature) => entry(creature, known))), !creatures.length && h("p.empty", "Nobody yet.")),
    ];
  },
};
