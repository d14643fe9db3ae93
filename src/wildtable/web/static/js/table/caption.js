// The line under the map. It says what to do next, what is pointed at or, if the log is hidden, what just happened.

import { h, icon } from "../dom.js";
import { GROUNDS } from "../ground.js";
import { corner } from "../squares.js";
import { logLine } from "./log.js";
import { narrowScreen, occupant, openTab, preview, state, view } from "./state.js";
import { cancel, routeRisks, routeTo } from "./targeting.js";
import { healthText } from "./tokens.js";

/** @param {string} square */
function describeSquare(square) {
  const { map, ground, areas } = view();
  const { x, y } = corner(square);
  const [creature, route, move] = [occupant(square), routeTo(square), preview()?.move];
  const words = [square, GROUNDS[map.rows[y]?.[x]]?.name ?? "Unexplored"];
  words.push(...ground.filter(({ at }) => at === square).map(({ name }) => name));
  words.push(
    ...areas
      .filter(({ squares }) => squares.includes(square))
      .map(({ name, about, ends }) => `${name}: ${about} Ends ${ends}.`),
  );
  if (creature)
    words.push(`${creature.name}, ${healthText(creature)}`, ...creature.conditions.map(({ title }) => title));
  if (route && move) words.push(`Move ${route.feet} ft`, move.price, move.warning, ...routeRisks(route));
  if (state.activeButton && state.areaOdds?.area)
    words.push(`Inside: ${state.areaOdds.area.inside.join(", ") || "nobody"}`);
  return words.filter(Boolean).join(" · ");
}

/** Return what the tool or button in use is waiting for, if there is one. */
function instruction() {
  const { tool, ruler, activeButton } = state;
  if (tool === "ping") return "Choose a square to show everyone.";
  if (tool === "ruler")
    return ruler?.feet
      ? `${ruler.feet} ft from ${ruler.from} to ${ruler.to}.`
      : "Drag, or choose two squares, to measure.";
  return activeButton && `${activeButton}: choose where.`;
}

export function caption() {
  const { activeButton, hoveredSquare, targetSquare, news } = state;
  const text = instruction();
  if (text) {
    return h(
      "p.doing",
      h("span", text, activeButton && hoveredSquare && ` ${describeSquare(hoveredSquare)}`),
      h("button.ghost.small.square", { "aria-label": "Stop", onclick: cancel }, icon("close")),
    );
  }
  if (hoveredSquare && !targetSquare) return h("p", describeSquare(hoveredSquare));
  if (openTab() === "log" || !news?.lines.length) return null;
  const mostLines = narrowScreen.matches ? 3 : 6;
  return h(".news", { key: news.id }, news.lines.toSpliced(1, news.lines.length - mostLines).map(logLine));
}
