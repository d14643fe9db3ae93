// Showing prices and chances.

import { h, icon } from "../dom.js";
import { view } from "./state.js";

/** @typedef {Partial<Server.BriefOdds>} Odds */
/** @typedef {Odds & Partial<Pick<Server.Choice, "does" | "reason" | "price" | "warning">>} Terms */
/** @typedef {Terms & { label: string, aside?: string | null }} Option */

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
 * Draw the odds as the server words them, each with what it is the chance or the average of.
 * @param {Odds} odds
 */
export const oddsLine = ({ figures = [] }) =>
  figures.length > 0 &&
  h(
    "span.odds",
    figures.map(({ value, words }) => h("span", h("b", value), ` ${words}`)),
  );

/** @param {Odds} odds */
export const figuresText = ({ figures = [] }) => figures.map(({ value, words }) => `${value} ${words}`).join(", ");

/**
 * Return the figure for the chance of success, if it is shown.
 * @param {Odds} odds
 */
export const chanceFigure = ({ figures, chance_of }) => figures?.find(({ words }) => words === chance_of);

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
export const hasOdds = ({ figures }) => Boolean(figures?.length);

/** @param {Odds} odds */
export const doesHarm = ({ damage_dealt, kill }) => Boolean(damage_dealt || kill);

/**
 * Sort the most damage first, and then the best chance.
 * @param {Odds} a
 * @param {Odds} b
 */
export const bestFirst = (a, b) => (b.damage_dealt ?? 0) - (a.damage_dealt ?? 0) || (b.chance ?? 0) - (a.chance ?? 0);

/**
 * Draw a button for one way of acting, with its price and odds, or with the reason why it is unavailable.
 * @param {Option} option
 * @param {() => unknown} [onclick]
 * @param {Props} [props]
 */
export function optionButton(option, onclick, props = {}) {
  const { label, aside, does, reason, price, warning, chance } = option;
  const brief = !reason && !warning && !does && !hasOdds(option);
  return h(
    "button.option",
    { key: label, class: brief && "brief", "aria-disabled": Boolean(reason), onclick: !reason && onclick, ...props },
    h("span.option-head", h("span.grow", label, aside && h("small.muted", ` ${aside}`)), priceTag(price, warning)),
    reason ? h("span.reason", reason) : [does && h("span.does", does), oddsLine(option), warningLine(warning)],
    !reason && chanceFigure(option) && h("span.meter", { style: { "--share": chance ?? 0 } }),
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
