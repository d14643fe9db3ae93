// Drawing the map: ground, fog, what the chosen creature can reach and hit, tokens and marks.

import { h, icon } from "../dom.js";
import { memoize } from "../memoize.js";
import { GROUNDS, drawGround, drawWalls } from "../ground.js";
import { centre, corner, outline, stripes } from "../squares.js";
import { armedButton, cancel, choicesAt, hazards, isBlow, routeTo } from "./aiming.js";
import { formArea } from "./forms.js";
import { line } from "./log.js";
import { percent } from "./odds.js";
import { chosen, compact, named, occupant, openTab, preview, state } from "./state.js";
import { healthText, tokens } from "./tokens.js";

const ground = memoize(drawGround);
const walls = memoize(drawWalls);
const fog = memoize((sight) => h("g", sight && h("path.fog", { d: stripes(sight, "0") })));
const region = (style, squares) => h("path", { class: style, d: outline(squares.map(corner), 0.18) });
const at = ({ x, y }) => `translate(${x} ${y}) scale(.01)`;

const HATCH = h("pattern", { id: "hatch", width: 0.25, height: 0.25, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
  h("rect.risky", { width: 0.05, height: 0.25 }));

const reach = memoize((routes, from) => {
  const squares = Object.keys(routes);
  const risky = squares.filter((square) => routes[square].provokes.length || routes[square].dangerous);
  return h("g", HATCH, region("reach", squares.length ? [...squares, from] : []), h("g", { fill: "url(#hatch)" }, region("", risky)));
});

const zones = memoize((areas, things) =>
  h("g.marks",
    areas.map(({ look, squares }) => region(["zone", look], squares)),
    things.map(({ at: square, icon: sign }) => h("g.litter", { transform: at(centre(square)) }, h("text", { x: 24, y: 24 }, sign || "✦")))));

function label(point, text, style) {
  const width = 20 + 15 * text.length;
  return h("g.tag", { class: style, transform: at(point) }, h("rect", { x: -width / 2, y: -16, width, height: 32, rx: 16 }), h("text", text));
}

/** A reticle on each foe that can be hit, with the best chance; or on all that the armed button can be aimed at. */
function targets() {
  const foes = state.view.creatures.filter(({ side }) => state.armed || side !== chosen()?.side);
  return foes.map(({ name, at: square }) => {
    const open = choicesAt(square).filter((choice) => choice.target === name && (state.armed ? !choice.reason : isBlow(choice)));
    const best = Math.max(...open.map(({ chance }) => chance ?? -1));
    const { x, y } = centre(square);
    return open.length > 0 && h("g.target", { key: name, "data-name": name },
      h("path", { transform: at({ x, y }), d: "M-52-26v-26h26M26-52h26v26M52 26v26h-26M-26 52h-26v-26" }),
      best >= 0 && label({ x, y: y - 0.42 }, percent(best), "hostile"));
  });
}

function path(square) {
  const route = square && !state.tool && routeTo(square);
  if (!route) return null;
  const end = centre(square);
  return h("g.route", { class: hazards(route).length > 0 && "hazardous" },
    h("polyline", { points: [chosen().at, ...route.path].map(centre).map(({ x, y }) => `${x},${y}`).join(" ") }),
    h("circle", { cx: end.x, cy: end.y, r: 0.16 }),
    route.provokes.map(named).filter(Boolean).map(({ x, y }) => label({ x: x + 0.5, y: y + 1.1 }, "provoked", "hostile")),
    label({ x: end.x, y: end.y - 0.5 }, `${route.feet} ft`));
}

function ruler() {
  if (!state.ruler) return null;
  const [from, to] = [centre(state.ruler.from), centre(state.ruler.to)];
  return h("g.route.ruler",
    h("polyline", { points: `${from.x},${from.y} ${to.x},${to.y}` }),
    [from, to].map(({ x, y }) => h("circle", { cx: x, cy: y, r: 0.12 })),
    state.ruler.feet > 0 && label({ x: to.x, y: to.y - 0.5 }, `${state.ruler.feet} ft`));
}

const flash = ({ id, square, text, tone }) =>
  h("g.flash", { key: id, class: tone, transform: at(centre(square)) }, tone === "ping" && h("circle", { r: 90 }), h("text", text));

export function board() {
  const { map, sight, areas, ground: things } = state.view;
  const focus = state.aimed ?? state.pointed;
  const area = formArea() ?? (state.armed && state.quote?.area);
  const spots = (armedButton()?.aims ?? []).filter(({ reason, target }) => !reason && !target);
  return [
    ground(map.rows, map.picture),
    zones(areas, things),
    fog(sight),
    h("g.marks",
      reach((!state.armed && !state.tool && preview()?.reach) || {}, chosen()?.at),
      region("reach aims", spots.map(({ square }) => square)),
      region("area", area?.squares ?? []),
      region("cursor", focus ? [focus] : [])),
    walls(map.walls),
    h("g.tokens", tokens()),
    h("g.marks", h("g", !state.tool && targets()), path(focus), ruler(), h("g", state.flashes.map(flash))),
  ];
}

function describe(square) {
  const { x, y } = corner(square);
  const [creature, route] = [occupant(square), routeTo(square)];
  const words = [square, GROUNDS[state.view.map.rows[y]?.[x]]?.name ?? "Unexplored"];
  words.push(...state.view.ground.filter((thing) => thing.at === square).map(({ name }) => name));
  words.push(...state.view.areas.filter(({ squares }) => squares.includes(square)).map(({ name, about, ends }) => `${name}: ${about} Ends ${ends}.`));
  if (creature) words.push(`${creature.name}, ${healthText(creature)}`, ...creature.conditions.map(({ title }) => title));
  if (route) words.push(`Move ${route.feet} ft`, preview().move.price, preview().move.warning, ...hazards(route));
  if (state.armed && state.quote?.area) words.push(`Inside: ${state.quote.area.inside.join(", ") || "nobody"}`);
  return words.filter(Boolean).join(" · ");
}

/** The line under the map: what to do next, what is pointed at, or, where the log is out of sight, what just happened. */
export function caption() {
  const doing = { ruler: state.ruler?.feet ? `${state.ruler.feet} ft from ${state.ruler.from} to ${state.ruler.to}.` : "Drag, or choose two squares, to measure.", ping: "Choose a square to show everyone." }[state.tool]
    ?? (state.armed && `${state.armed}: choose where.`);
  if (doing) {
    return h("p.doing", h("span", doing, state.armed && state.pointed && ` ${describe(state.pointed)}`),
      h("button.ghost.small.square", { "aria-label": "Stop", onclick: cancel }, icon("close")));
  }
  if (state.pointed && !state.aimed) return h("p", describe(state.pointed));
  const { id, lines = [] } = (openTab() !== "log" && state.news) || {};
  return lines.length > 0 && h(".news", { key: id }, lines.toSpliced(1, lines.length - (compact.matches ? 3 : 6)).map(line));
}
