// Showing prices and chances.

import { h, icon } from "../dom.js";
import { state } from "./state.js";

/** Never rounds a doubt to a certainty. */
export function percent(share) {
  const whole = Math.round(share * 100);
  if (whole === 0 && share > 0) return "<1%";
  return whole === 100 && share < 1 ? ">99%" : `${whole}%`;
}

export const price = (text, warning) => text && (text !== "free" || state.view.scene.round > 0) && h("span.price", { class: warning && "warn" }, warning && icon("warning"), text);

export const warningOf = (warning) => warning && h("span.caution.warn.toned", icon("warning"), warning);

/** The chance, expected damage and chance to fell, as far as each is known. */
export function odds({ chance, guess, stands, damage, fell, estimate }) {
  const figure = (value, words) => h("span", h("b", value), ` ${words}`);
  const about = estimate ? "≈" : "";
  const figures = [
    chance != null && figure((guess ? "≈" : "") + percent(chance), stands ? "that the hit stands" : damage ? "to hit" : "chance"),
    damage > 0 && figure(about + damage.toFixed(1), "damage"),
    fell > 0 && figure(about + percent(fell), "to fell"),
  ].filter(Boolean);
  return figures.length > 0 && h("span.odds", figures);
}

/** What an area would do to each creature inside it. */
export const areaOdds = ({ area, targets = [] }) =>
  area && h("ul.inside",
    area.inside.length > 0 && h("li.muted", "Inside the area:"),
    area.inside.map((name) => h("li", h("b", name), odds(targets.find((target) => target.name === name) ?? {}))),
    !area.inside.length && h("li.muted", "Nobody is inside."));

export const rolls = ({ chance, damage }) => chance != null || damage > 0;

/** For sorting: the most damage first, then the best chance. */
export const byPromise = (a, b) => (b.damage ?? 0) - (a.damage ?? 0) || (b.chance ?? 0) - (a.chance ?? 0);

export const ASSUMPTION = h("p.hint", "Odds assume that nobody reacts. Damage is the average, misses included.");

/** A button for one way of acting, with its price and odds, or the reason why it is unavailable. */
export function option(choice, onclick, props = {}) {
  const { label, aside, reason, warning, chance } = choice;
  const brief = !reason && !warning && !rolls(choice);
  return h("button.option", { key: label, class: brief && "brief", "aria-disabled": Boolean(reason), onclick: !reason && onclick, ...props },
    h("span.option-head", h("span.grow", label, aside && h("small.muted", ` ${aside}`)), price(choice.price, warning)),
    reason ? h("span.reason", reason) : [odds(choice), warningOf(warning)],
    !reason && chance != null && h("span.meter", { style: { "--share": chance } }));
}

/** What can't be done, folded away unless `open`, each with its reason. */
export const unavailable = (choices, open) =>
  choices.length > 0 && h("details.fold", { key: "unavailable", open }, h("summary", `Not now (${choices.length})`), h(".options", choices.map((choice) => option(choice))));
