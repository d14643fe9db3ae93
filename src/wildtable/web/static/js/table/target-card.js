// The card that lists what the chosen creature can do to a square, or to the creature on it.

import { h, icon } from "../dom.js";
import { quoted } from "../text.js";
import { areaOddsList, bestFirst, hasOdds, ODDS_HINT, optionButton, unavailableOptions, warningLine } from "./odds.js";
import { chooseCreature, takeAction } from "./requests.js";
import { chosenCreature, isDesigner, occupant, preview, state } from "./state.js";
import { cancel, choicesAt, isAllowedAttack, routeRisks, routeTo } from "./targeting.js";
import { healthText, portrait } from "./tokens.js";

/**
 * Return why the chosen creature can't attack a foe, or "" if it can.
 * @param {Server.CreatureView} actor
 * @param {Server.CreatureView} foe
 */
function whyNoAttack(actor, foe) {
  const choices = choicesAt(foe.at);
  if (choices.some(isAllowedAttack)) return "";
  const refused = [...choices, ...(preview()?.buttons ?? [])].find(({ verb, reason }) => verb === "attack" && reason);
  return `${actor.name} can't attack ${foe.name}. ${refused?.reason ?? "No attack can be aimed at it from here."}`;
}

export function targetCard() {
  const [square, actor, details] = [state.targetSquare, chosenCreature(), preview()];
  if (!square || !actor || !details) return null;
  const [other, route, choices] = [occupant(square), routeTo(square), choicesAt(square)];
  const areaOdds = choices.some(({ command }) => command === state.areaOdds?.command) && state.areaOdds;
  const allowed = choices.filter(({ reason }) => !reason).toSorted(bestFirst);
  const { move } = details;
  const isFoe = other && !other.dead && other.side !== actor.side && !state.activeButton;
  const noAttack = isFoe && whyNoAttack(actor, other);
  const place = () => takeAction(`place ${quoted(actor.name)} ${square}`);
  return h(
    "section.card.floating.stack.tight",
    { role: "dialog", "aria-label": `Choices for ${other?.name ?? square}` },
    h(
      ".row.nowrap",
      other && portrait(other),
      h(
        "h3.grow",
        actor.name,
        " ",
        icon("arrow"),
        " ",
        other?.name ?? square,
        other && h("small.muted", ` ${healthText(other)}`),
      ),
      other &&
        other !== actor &&
        h("button.small", { onclick: () => chooseCreature(other.name) }, other.mine ? "Choose" : "Look"),
      h("button.ghost.small.square", { "aria-label": "Cancel", onclick: cancel }, icon("close")),
    ),
    noAttack && h("p.notice.warn.small", noAttack),
    route && [
      routeRisks(route).map(warningLine),
      optionButton({ label: `Move ${route.feet} ft`, price: move?.price, warning: move?.warning }, () =>
        takeAction(route.command),
      ),
    ],
    areaOdds && areaOddsList(areaOdds),
    h(
      ".options",
      allowed.map((choice) => optionButton(choice, () => takeAction(choice.command))),
    ),
    (areaOdds || allowed.some(hasOdds)) && ODDS_HINT,
    unavailableOptions(
      choices.filter(({ reason }) => reason),
      !allowed.some(hasOdds) && !noAttack,
    ),
    !route &&
      !choices.length &&
      !noAttack &&
      h("p.small.muted", move?.reason || `${actor.name} can't get there in one move.`),
    isDesigner() && !other && !state.activeButton && h("button.small", { onclick: place }, "Place here, at no cost"),
  );
}
