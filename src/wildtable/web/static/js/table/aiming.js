// What choosing a square means, by mouse, touch or keyboard, and the card of choices that it opens.

import { h, icon } from "../dom.js";
import { fillFromMap } from "./forms.js";
import { ASSUMPTION, areaOdds, byPromise, option, percent, rolls, unavailable, warningOf } from "./odds.js";
import { choose, command, latest, quoted, send, take } from "./server.js";
import { chosen, isDesigner, leaveCard, occupant, preview, set, state } from "./state.js";
import { healthText, portrait } from "./tokens.js";

export const armedButton = () => preview()?.buttons.find(({ label }) => label === state.armed);

/** Each way that the chosen creature could act on a square: only the armed button's, if there is one. */
export function choicesAt(square) {
  const buttons = state.armed ? [armedButton()].filter(Boolean) : (preview()?.buttons ?? []);
  return buttons.flatMap(({ label, verb, aims }) =>
    aims.filter((aim) => aim.square === square && (state.armed || (aim.target && !aim.area))).map((aim) => ({ label, verb, ...aim })));
}

/** An attack, even one whose odds are a secret, or anything else that is rolled against its target. */
export const isBlow = (choice) => !choice.reason && (choice.verb === "attack" || rolls(choice));

export const routeTo = (square) => (state.armed ? undefined : preview()?.reach[square]);

const getQuote = latest("/api/odds", (answer, query) => set({ quote: answer.ok ? { ...answer, ...query } : null }));

function quoteArea(square) {
  const aim = square && state.armed && choicesAt(square).find(({ area }) => area);
  if (aim && state.quote?.command !== aim.command) getQuote({ command: aim.command });
}

export function point(square) {
  if (square === state.pointed) return;
  set({ pointed: square });
  if (!state.aimed) quoteArea(square);
}

export function aim(square) {
  set({ aimed: square });
  quoteArea(square);
  queueMicrotask(() => document.querySelector("#aim .option[aria-disabled=false]")?.focus({ preventScroll: true }));
}

export function cancel() {
  leaveCard();
  set(state.aimed ? { aimed: null } : { armed: null, quote: null, tool: null, ruler: null });
}

/** `exact` says that the user has already seen the path, as one does with a mouse; a finger needs a second tap. */
export function pick(square, { exact, dropped = false }) {
  if (state.tool === "ping") return ping(square);
  if (state.tool === "ruler") return measure(state.ruler && state.ruler.from === state.ruler.to ? state.ruler.from : square, square);
  set({ news: null });
  if (!dropped && fillFromMap(square)) return;
  const [actor, other, route] = [chosen(), occupant(square), routeTo(square)];
  const open = choicesAt(square).some(isBlow);
  if (state.armed) return choicesAt(square).length ? aim(square) : cancel();
  if (other && !(other.dead && route)) {
    const hostile = actor?.mine && other.side !== actor.side && choicesAt(square).length > 0;
    const needy = !other.up && !other.mine && choicesAt(square).some(({ reason }) => !reason);
    const acts = dropped ? other !== actor && open : needy || (hostile && (open || !other.mine));
    return acts ? aim(square) : dropped || choose(other.name);
  }
  if (!route) return dropped && isDesigner() ? aim(square) : set({ aimed: null });
  const plain = !route.provokes.length && !route.dangerous && !(isDesigner() && actor.player);
  if (exact && state.aimed && state.aimed !== square) return set({ aimed: null });
  return (exact && plain) || state.aimed === square ? take(route.command) : aim(square);
}

const getDistance = latest("/api/distance", ({ feet }, ends) => state.ruler && set({ ruler: { ...ends, feet } }));

export function measure(from, to) {
  if (from === state.ruler?.from && to === state.ruler.to) return;
  set({ ruler: { from, to } });
  getDistance({ from, to });
}

export function ping(square) {
  set({ tool: null });
  send("/api/ping", { square });
}

/** The Designer swings any door. A player's creature has to reach it. */
export function swing({ door, open }) {
  const verb = open ? "close" : "open";
  const actor = chosen()?.mine ? chosen() : state.view.creatures.find(({ mine }) => mine);
  if (isDesigner()) command(`door ${door} ${verb}`);
  else if (actor) command(`${quoted(actor.name)} ${verb} ${door}`);
}

/** What a route risks, in sentences. */
export function hazards({ provokes, dangerous }) {
  const { risk } = preview().move;
  const cost = risk ? `: ${percent(risk.chance)} to be hurt, ${risk.damage.toFixed(1)} damage on average` : "";
  return [provokes.length > 0 && `Provokes ${provokes.join(", ")}.`, dangerous && `Dangerous ground${cost}.`].filter(Boolean);
}

export function aimCard() {
  const [square, actor] = [state.aimed, chosen()];
  if (!square || !actor || !preview()) return null;
  const [other, route, choices] = [occupant(square), routeTo(square), choicesAt(square)];
  const quote = state.quote && choices.some((choice) => choice.command === state.quote.command) ? state.quote : null;
  const open = choices.filter(({ reason }) => !reason).toSorted(byPromise);
  const { move } = preview();
  const place = () => take(`place ${quoted(actor.name)} ${square}`);
  return h("section.card.floating.stack.tight", { role: "dialog", "aria-label": `Choices for ${other?.name ?? square}` },
    h(".row.nowrap",
      other && portrait(other),
      h("h3.grow", actor.name, " ", icon("arrow"), " ", other?.name ?? square, other && h("small.muted", ` ${healthText(other)}`)),
      other && other !== actor && h("button.small", { onclick: () => choose(other.name) }, other.mine ? "Choose" : "Look"),
      h("button.ghost.small.square", { "aria-label": "Cancel", onclick: cancel }, icon("close"))),
    route && [
      hazards(route).map(warningOf),
      option({ label: `Move ${route.feet} ft`, price: move.price, warning: move.warning }, () => take(route.command)),
    ],
    quote && areaOdds(quote),
    h(".options", open.map((choice) => option(choice, () => take(choice.command)))),
    (quote || open.some(rolls)) && ASSUMPTION,
    unavailable(choices.filter(({ reason }) => reason), !open.some(rolls)),
    !route && !choices.length && h("p.small.muted", move.reason || `${actor.name} can't get there in one move.`),
    isDesigner() && !other && !state.armed && h("button.small", { onclick: place }, "Place here, at no cost"));
}
