// What happens when a square is pointed at or chosen, whether by mouse, touch or keyboard.

import { element } from "../dom.js";
import { quoted } from "../text.js";
import { figuresText, hasOdds } from "./odds.js";
import { chooseCreature, latestOnly, send, sendCommand, takeAction } from "./requests.js";
import { chosenCreature, isDesigner, leaveCard, occupant, preview, state, update, view } from "./state.js";
import { fillFromMap, formIsOpen } from "./verb-form.js";

export const activeButton = () => preview()?.buttons.find(({ label }) => label === state.activeButton);

/**
 * Return each way that the chosen creature could act on a square. If a button is active, only its ways count.
 * @param {string} square
 */
export function choicesAt(square) {
  const active = activeButton();
  const buttons = active ? [active] : state.activeButton ? [] : (preview()?.buttons ?? []);
  return buttons.flatMap(({ label, verb, aims }) =>
    aims
      .filter((aim) => aim.square === square && (active || (aim.target && !aim.area)))
      .map((aim) => ({ label, verb, ...aim })),
  );
}

/**
 * Return whether a choice is allowed, and is an attack (even one whose odds are secret) or is rolled against its target.
 * @param {Server.Aim & { verb: string }} choice
 */
export const isAllowedAttack = (choice) => !choice.reason && (choice.verb === "attack" || hasOdds(choice));

/** @param {string} square */
export const routeTo = (square) => (state.activeButton || formIsOpen() ? undefined : preview()?.reach[square]);

/**
 * Return what a route risks, in sentences.
 * @param {Server.Destination} route
 */
export function routeRisks({ provokes, dangerous }) {
  const odds = figuresText(preview()?.move?.risk ?? {});
  const risks = [];
  if (provokes.length) risks.push(`Provokes ${provokes.join(", ")}.`);
  if (dangerous) risks.push(odds ? `Dangerous ground: ${odds}.` : "Dangerous ground.");
  return risks;
}

const getAreaOdds = latestOnly("/api/odds", (/** @type {Answer<Server.CommandOdds>} */ answer, { command }) =>
  update({ areaOdds: answer.ok ? { ...answer, command } : null }),
);

/** @param {string | null} square */
function refreshAreaOdds(square) {
  const aim = square && state.activeButton && choicesAt(square).find(({ area }) => area);
  if (aim && state.areaOdds?.command !== aim.command) getAreaOdds({ command: aim.command });
}

/** @param {string | null} square */
export function hoverSquare(square) {
  if (square === state.hoveredSquare) return;
  update({ hoveredSquare: square });
  if (!state.targetSquare) refreshAreaOdds(square);
}

/** @param {string} square */
export function openTargetCard(square) {
  update({ targetSquare: square });
  refreshAreaOdds(square);
  queueMicrotask(() => {
    const first = element("#aim").querySelector(".option[aria-disabled=false]");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  });
}

/** Close the card of choices if it is open, or else put down the active button or tool. */
export function cancel() {
  leaveCard();
  update(state.targetSquare ? { targetSquare: null } : { activeButton: null, areaOdds: null, tool: null, ruler: null });
}

/**
 * Do what choosing a square means now: use a tool, fill in a form, choose or target a creature, or move.
 * @param {string} square
 * @param {object} how
 * @param {boolean} how.pathSeen The user has already seen the path, as with a mouse. A finger needs a second tap.
 * @param {boolean} [how.dropped] The chosen creature's token was dragged there.
 */
export function chooseSquare(square, { pathSeen, dropped = false }) {
  if (state.tool === "ping") return ping(square);
  if (state.tool === "ruler")
    return measure(state.ruler && state.ruler.from === state.ruler.to ? state.ruler.from : square, square);
  update({ news: null });
  if (formIsOpen()) return fillFromMap(square);
  if (state.activeButton) return choicesAt(square).length ? openTargetCard(square) : cancel();
  const [other, route] = [occupant(square), routeTo(square)];
  if (other && !(other.dead && route)) {
    if (meansToTarget(other, dropped)) openTargetCard(square);
    else if (!dropped) chooseCreature(other.name);
    return;
  }
  if (!route) return dropped && isDesigner() ? openTargetCard(square) : update({ targetSquare: null });
  if (pathSeen && state.targetSquare && state.targetSquare !== square) return update({ targetSquare: null });
  if ((pathSeen && !needsConfirming(route)) || state.targetSquare === square) takeAction(route.command);
  else openTargetCard(square);
}

/** @param {Server.Destination} route */
const needsConfirming = ({ provokes, dangerous }) =>
  provokes.length > 0 || dangerous || (isDesigner() && chosenCreature()?.player);

/**
 * Finish a double tap on the map. Its first half showed a path, and the move is made unless it has a warning to read.
 * @param {string | null} square
 */
export function confirmSafeMove(square) {
  const route = square && square === state.targetSquare && routeTo(square);
  if (route && !needsConfirming(route)) takeAction(route.command);
}

/**
 * Return whether choosing another creature's square means acting on it, rather than looking at it.
 * A foe that can't be hit still gets the card, which says why, unless the Designer is about to play that foe.
 * @param {Server.CreatureView} other
 * @param {boolean} dropped
 */
function meansToTarget(other, dropped) {
  const [actor, choices] = [chosenCreature(), choicesAt(other.at)];
  const canAttack = choices.some(isAllowedAttack);
  if (dropped) return other !== actor && canAttack;
  const isFoe = actor?.mine && other.side !== actor.side && !other.dead;
  const isNextToPlay = other.mine && (!actor?.up || (other.acting && !actor.acting));
  const needsHelp = !other.up && !other.mine && choices.some(({ reason }) => !reason);
  return needsHelp || (isFoe && (canAttack || !isNextToPlay));
}

const getDistance = latestOnly("/api/distance", (/** @type {Answer<Server.Distance>} */ answer, { from, to }) => {
  if (state.ruler) update({ ruler: { from, to, feet: answer.ok ? answer.feet : undefined } });
});

/** @type {(from: string, to: string) => void} */
export function measure(from, to) {
  if (from === state.ruler?.from && to === state.ruler.to) return;
  update({ ruler: { from, to } });
  getDistance({ from, to });
}

/** @param {string} square */
export function ping(square) {
  update({ tool: null });
  send("/api/ping", { square });
}

/**
 * Open or close a door. The Designer works any door, and a player's creature has to be in reach of it.
 * @param {Server.WallView} wall
 */
export function toggleDoor({ door, open }) {
  const verb = open ? "close" : "open";
  const actor = chosenCreature()?.mine ? chosenCreature() : view().creatures.find(({ mine }) => mine);
  if (isDesigner()) sendCommand(`door ${door} ${verb}`);
  else if (actor) sendCommand(`${quoted(actor.name)} ${verb} ${door}`);
}
