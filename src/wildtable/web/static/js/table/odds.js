// Showing prices and chances.

import { h, icon } from "../dom.js";
import { view } from "./state.js";

/** @typedef {Partial<Server.BriefOdds>} Odds */
/** @typedef {Odds & { label: string, aside?: string | null, reason?: string, price?: string, warning?: string }} Option */

export const ODDS_HINT = h("p.hint", "Odds assume that nobody reacts. Damage is the average, misses included.");

/**
 * Return a chance as a whole percentage. Only a certainty is shown as 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

/**
 * Draw what an action costs. Outside a fight, "free" goes without saying.
 * @param {string | undefined} text
 * @param {string | undefined} warning
 */
export const priceTag = (text, warning) =>
  text &&
  (text !== "free" || view().scene.round > 0) &&
  h("span.price", { class: warning && "warn" }, warning && icon("warning"), text);

/** @param {string | undefined} warning */
export const warningLine = (warning) => warning && h("span.caution.warn.toned", icon("warning"), warning);

/**
 * Draw the chance, the expected damage and the chance to fell, as far as each is known.
 * @param {Odds} odds
 */
export function oddsLine({ chance, guess, stands, damage, fell, estimate }) {
  /** @type {(value: string, words: string) => VirtualElement} */
  const figure = (value, words) => h("span", h("b", value), ` ${words}`);
  const roughly = estimate ? "≈" : "";
  const figures = [];
  if (chance != null)
    figures.push(
      figure((guess ? "≈" : "") + percent(chance), stands ? "that the hit stands" : damage ? "to hit" : "chance"),
    );
  if (damage && damage > 0) figures.push(figure(roughly + damage.toFixed(1), "damage"));
  if (fell) figures.push(figure(roughly + percent(fell), "to fell"));
  return figures.length > 0 && h("span.odds", figures);
}

/**
 * List what an area would do to each creature inside it.
 * @param {Server.CommandOdds} odds
 */
export const areaOddsList = ({ area, targets }) =>
  area &&
  h(
    "ul.inside",
    area.inside.length > 0 && h("li.muted", "Inside the area:"),
    area.inside.map((name) => h("li", h("b", name), oddsLine(targets.find((target) => target.name === name) ?? {}))),
    !area.inside.length && h("li.muted", "Nobody is inside."),
  );

/** @param {Odds} odds */
export const hasOdds = ({ chance, damage }) => chance != null || (damage ?? 0) > 0;

/**
 * Sort the most damage first, and then the best chance.
 * @param {Odds} a
 * @param {Odds} b
 */
export const bestFirst = (a, b) => (b.damage ?? 0) - (a.damage ?? 0) || (b.chance ?? 0) - (a.chance ?? 0);

/**
 * Draw a button for one way of acting, with its price and odds, or with the reason why it is unavailable.
 * @param {Option} option
 * @param {() => unknown} [onclick]
 * @param {Props} [props]
 */
export function optionButton(option, onclick, props = {}) {
  const { label, aside, reason, price, warning, chance } = option;
  const brief = !reason && !warning && !hasOdds(option);
  return h(
    "button.option",
    { key: label, class: brief && "brief", "aria-disabled": Boolean(reason), onclick: !reason && onclick, ...props },
    h("span.option-head", h("span.grow", label, aside && h("small.muted", ` ${aside}`)), priceTag(price, warning)),
    reason ? h("span.reason", reason) : [oddsLine(option), warningLine(warning)],
    !reason && chance != null && h("span.meter", { style: { "--share": chance } }),
  );
}

/**
 * List what can't be done, each with its reason.
 * @param {Option[]} options
 * @param {boolean} [open] Whether the list starts unfolded.
 */
export const unavailableOptions = (options, open) =>
  options.length > 0 &&
  h(
    "details.fold",
    { key: "unavailable", open },
    h("summary", `Not now (${options.length})`),
    h(
      ".options",
      options.map((option) => optionButton(option)),
    ),
  );
