// Drawing the map: ground, fog, what the chosen creature can reach and hit, tokens and marks.

import { h } from "../dom.js";
import { drawGround, drawWalls } from "../ground.js";
import { memoize } from "../memoize.js";
import { centre, corner, outline, stripes } from "../squares.js";
import { chanceFigure } from "./odds.js";
import { chosenCreature, creatureNamed, preview, state, view } from "./state.js";
import { activeButton, choicesAt, isAllowedAttack, routeRisks, routeTo } from "./targeting.js";
import { tokens } from "./tokens.js";
import { formArea, formIsOpen } from "./verb-form.js";

/** @import { Flash } from "./state.js" */

const LONGEST_CHANCE_WORDS = 9; // letters that fit in a label as wide as a square

const ground = memoize(drawGround);
const walls = memoize(drawWalls);
const fog = memoize((/** @type {string[] | null} */ sight) =>
  h("g", sight && h("path.fog", { d: stripes(sight, "0") })),
);

/** @type {(style: Child, squares: string[]) => VirtualElement} */
const region = (style, squares) => h("path", { class: style, d: outline(squares.map(corner), 0.18) });

/**
 * Return the transform for a drawing that is centred on a point, at 100 units to a square.
 * @param {Point} point
 */
const placedAt = ({ x, y }) => `translate(${x} ${y}) scale(.01)`;

const HATCH = h(
  "pattern",
  { id: "hatch", width: 0.25, height: 0.25, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
  h("rect.risky", { width: 0.05, height: 0.25 }),
);

/** @type {(routes: Record<string, Server.Destination>, from: string | undefined) => VirtualElement} */
const reachableSquares = memoize((routes, from) => {
  const squares = Object.keys(routes);
  const risky = squares.filter((square) => routes[square].provokes.length || routes[square].dangerous);
  return h(
    "g",
    HATCH,
    region("reach", from && squares.length ? [...squares, from] : []),
    h("g", { fill: "url(#hatch)" }, region("", risky)),
  );
});

/** @type {(areas: Server.LastingArea[], items: Server.GroundItem[]) => VirtualElement} */
const areasAndItems = memoize((areas, items) =>
  h(
    "g.marks",
    areas.map(({ look, squares }) => region(["zone", look], squares)),
    items.map(({ at, icon }) =>
      h("g.ground-item", { transform: placedAt(centre(at)) }, h("text", { x: 24, y: 24 }, icon || "✦")),
    ),
  ),
);

/** @type {(point: Point, text: string, style?: string) => VirtualElement} */
function label(point, text, style) {
  const width = 20 + 15 * text.length;
  return h(
    "g.tag",
    { class: style, transform: placedAt(point) },
    h("rect", { x: -width / 2, y: -16, width, height: 32, rx: 16 }),
    h("text", text),
  );
}

/**
 * Draw a chance above a square, over the words that say what it is of. Words that won't fit are left to the card.
 * @type {(point: Point, figure: Server.Figure) => Child}
 */
const chanceLabel = (point, { value, words }) =>
  words.length <= LONGEST_CHANCE_WORDS &&
  h(
    "g.tag.hostile",
    { transform: placedAt(point) },
    h("rect", { x: -46, y: -32, width: 92, height: 48, rx: 14 }),
    h("text", { y: -17 }, value),
    h("text.words", { y: 4 }, ` ${words}`),
  );

/** Mark each foe that can be hit, or each target of the active button, with the best chance against it. */
function targetMarks() {
  const ownSide = chosenCreature()?.side;
  const candidates = view().creatures.filter(({ side }) => state.activeButton || side !== ownSide);
  return candidates.map(({ name, at }) => {
    const allowed = choicesAt(at).filter(
      (choice) => choice.target === name && (state.activeButton ? !choice.reason : isAllowedAttack(choice)),
    );
    const best = allowed
      .toSorted((a, b) => (b.chance ?? 0) - (a.chance ?? 0))
      .map(chanceFigure)
      .find(Boolean);
    const { x, y } = centre(at);
    return (
      allowed.length > 0 &&
      h(
        "g.target",
        { key: name, "data-name": name },
        h("path", { transform: placedAt({ x, y }), d: "M-52-26v-26h26M26-52h26v26M52 26v26h-26M-26 52h-26v-26" }),
        best && chanceLabel({ x, y: y - 0.42 }, best),
      )
    );
  });
}

/** @param {string} square */
function routeLine(square) {
  const [route, mover] = [routeTo(square), chosenCreature()];
  if (!route || !mover) return null;
  const end = centre(square);
  return h(
    "g.route",
    { class: routeRisks(route).length > 0 && "hazardous" },
    h("polyline", {
      points: [mover.at, ...route.path]
        .map(centre)
        .map(({ x, y }) => `${x},${y}`)
        .join(" "),
    }),
    h("circle", { cx: end.x, cy: end.y, r: 0.16 }),
    route.provokes
      .map(creatureNamed)
      .map((foe) => foe && label({ x: foe.x + 0.5, y: foe.y + 1.1 }, "provoked", "hostile")),
    label({ x: end.x, y: end.y - 0.5 }, `${route.feet} ft`),
  );
}

function rulerLine() {
  if (!state.ruler) return null;
  const [from, to] = [centre(state.ruler.from), centre(state.ruler.to)];
  return h(
    "g.route.ruler",
    h("polyline", { points: `${from.x},${from.y} ${to.x},${to.y}` }),
    [from, to].map(({ x, y }) => h("circle", { cx: x, cy: y, r: 0.12 })),
    Boolean(state.ruler.feet) && label({ x: to.x, y: to.y - 0.5 }, `${state.ruler.feet} ft`),
  );
}

/** @param {Flash} flash */
const flashMark = ({ id, square, text, tone }) =>
  h(
    "g.flash",
    { key: id, class: tone, transform: placedAt(centre(square)) },
    tone === "ping" && h("circle", { r: 90 }),
    h("text", text),
  );

export function board() {
  const { map, sight, areas, ground: items } = view();
  const cursor = state.targetSquare ?? state.hoveredSquare;
  const area = formArea() ?? (state.activeButton ? state.areaOdds?.area : null);
  const canAct = !state.tool && !formIsOpen();
  const emptyTargets = (activeButton()?.aims ?? []).filter(({ reason, target }) => !reason && !target);
  return [
    ground(map.rows, map.picture),
    areasAndItems(areas, items),
    fog(sight),
    h(
      "g.marks",
      reachableSquares((!state.activeButton && canAct && preview()?.reach) || {}, chosenCreature()?.at),
      region(
        "reach aims",
        emptyTargets.map(({ square }) => square),
      ),
      region("area", area?.squares ?? []),
      region("cursor", cursor ? [cursor] : []),
    ),
    walls(map.walls),
    h("g.tokens", tokens()),
    h(
      "g.marks",
      h("g", canAct && targetMarks()),
      cursor && canAct && routeLine(cursor),
      rulerLine(),
      h("g", state.flashes.map(flashMark)),
    ),
  ];
}
