// What waits for an answer: real dice, reactions, checks that were asked for, held commands and twists.

import { h, icon } from "../dom.js";
import { bestFirst, optionButton } from "./odds.js";
import { send, sendCommand } from "./requests.js";
import {
  creatureNamed,
  draftProps,
  isDesigner,
  narrowScreen,
  seatDraft,
  setSeatDraft,
  state,
  update,
  view,
} from "./state.js";
import { healthText, pips, portrait } from "./tokens.js";
import { openForm } from "./verb-form.js";

/**
 * Draw a card that this seat has to answer.
 * @param {{ key: string, creature: string | null, title: string, button: Child }} heading
 * @param {Child[]} content
 */
function promptCard({ key, creature, title, button }, ...content) {
  const subject = creatureNamed(creature);
  return h(
    "section.card.prompt.stack.tight",
    { key, "aria-label": title },
    h(".row.nowrap", subject && portrait(subject), h("h3.grow", title), button),
    content,
  );
}

/** @param {Server.DiceRequestView} request */
function diceCard({ id, creature, label, text, sides, command }) {
  const drafts = sides.map((_, index) => `face ${id} ${index}`);
  /** @param {number[]} faces */
  async function sendFaces(faces) {
    const answer = await send("/api/faces", { id, faces });
    if (answer.ok) for (const name of drafts) setSeatDraft(name, null);
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    sendFaces(drafts.map((name) => Number(seatDraft(name))));
  }
  return promptCard(
    { key: `dice ${id}`, creature, title: `Throw your dice: ${label}`, button: command && cancelButton(command) },
    h("p", text, command && h("small.muted", " for ", h("code", command))),
    h(
      "form.row",
      { onsubmit },
      sides.map((max, index) =>
        h("input.face-input", {
          ...draftProps(drafts[index]),
          type: "number",
          inputmode: "numeric",
          min: 1,
          max,
          required: true,
          placeholder: `d${max}`,
          "aria-label": `Die ${index + 1}, a d${max}`,
        }),
      ),
      h("button.primary", "Enter"),
      h("button.ghost", { type: "button", onclick: () => sendFaces([]) }, "Roll for me"),
    ),
  );
}

/**
 * Draw one card for all that a creature is offered.
 * @param {string} creature
 */
function reactionCard(creature) {
  const title = `${creature} ${view().scene.round ? "may react" : "has a choice"}`;
  const subject = creatureNamed(creature);
  const choices = view()
    .offers.filter((offer) => offer.creature === creature)
    .flatMap((offer) => offer.choices)
    .toSorted(bestFirst)
    .map((choice) =>
      optionButton({ ...choice, aside: choice.target && `at ${choice.target}` }, () => sendCommand(choice.command)),
    );
  const shown = choices.length > 3 ? 2 : 3;
  const button = h("button", { onclick: () => send("/api/pass", { creature }) }, "Pass");
  return promptCard(
    { key: `offer ${creature}`, creature, title, button },
    subject && h(".row.spread.small.muted", h("span", `${healthText(subject)} HP`), pips(subject)),
    h(".options", choices.slice(0, shown)),
    choices.length > shown && h("details.fold", h("summary", "Other ways"), h(".options", choices.slice(shown))),
  );
}

/** @param {Server.RequestedCheckView} check */
function checkCard({ id, creature, text }) {
  const button = h("button.primary", { onclick: () => send("/api/answer", { id }) }, icon("die"), "Roll");
  return promptCard({ key: `ask ${id}`, creature, title: text, button });
}

/** @type {(key: string, symbol: string, text: Child, ...buttons: Child[]) => VirtualElement} */
const strip = (key, symbol, text, ...buttons) => h(".strip", { key }, icon(symbol), h("span.grow", text), buttons);

/** @type {(label: string, onclick: () => unknown) => VirtualElement} */
const textButton = (label, onclick) => h("button.small", { onclick }, label);

/** @param {string} command */
const cancelButton = (command) => textButton("Cancel", () => send("/api/cancel", { command }));
const goOnButton = () => isDesigner() && textButton("Go on", () => send("/api/go-on"));

/** Draw a line for each thing that the table is waiting for from somebody else. */
function waitingStrips() {
  const { offers, asks, waiting, dice } = view();
  const held = waiting.filter(({ mine }) => !(mine && dice));
  const reacting = [
    ...new Set(offers.filter(({ mine }) => !mine).map(({ seat, creature }) => `${creature} (${seat})`)),
  ];
  const checks = asks.filter(({ mine }) => !mine);
  function withdrawChecks() {
    for (const { id } of checks) send("/api/answer", { id, withdraw: true });
  }
  return [
    held.map(({ command, by, mine, why }) =>
      strip(
        `held ${by} ${command}`,
        "hourglass",
        [command && h("code", command), " ", why],
        (mine || isDesigner()) && cancelButton(command),
        goOnButton(),
      ),
    ),
    !held.length &&
      reacting.length > 0 &&
      strip("reacting", "hourglass", `${reacting.join(", ")} may react.`, goOnButton()),
    checks.length > 0 &&
      strip(
        "asks",
        "die",
        `Waiting for a check from ${checks.map(({ creature }) => creature).join(", ")}.`,
        isDesigner() && [
          checks.map(({ id, creature }) => textButton(`Roll for ${creature}`, () => send("/api/answer", { id }))),
          textButton("Withdraw", withdrawChecks),
        ],
      ),
  ];
}

/**
 * Draw the extra effects that the Designer may add after a wide margin, and is free to ignore.
 * @param {Server.DesignerOfferView[]} twists
 */
const twistStrip = (twists) =>
  twists.length > 0 &&
  h(
    ".strip.twists",
    { role: "group", "aria-label": "Twists" },
    icon("star"),
    h("span.grow", `${twists[0].creature}'s wide margin:`),
    twists.map(({ verb, creature, target, about, form }) =>
      h(
        "button.small",
        { title: about, onclick: () => openForm(form, target ?? creature) },
        form.title,
        form.prefix !== verb && target && ` ${target}`,
        "…",
      ),
    ),
  );

/** Draw the line that stands for a phone's cards while another tab is being read. */
const foldedStrip = () =>
  strip(
    "folded",
    "hourglass",
    "The table is waiting for your answer.",
    h("button.small.primary", { onclick: () => update({ promptsFolded: false }) }, "Answer"),
  );

export function prompts() {
  const { offers, asks, dice, twists } = view();
  const reacting = new Set(offers.filter(({ mine }) => mine).map(({ creature }) => creature));
  const check = asks.find(({ mine }) => mine);
  const cards = dice ? [diceCard(dice)] : [...[...reacting].map(reactionCard), ...(check ? [checkCard(check)] : [])];
  const folded = cards.length > 0 && state.promptsFolded && narrowScreen.matches;
  return [folded ? foldedStrip() : cards, waitingStrips(), twistStrip(twists)];
}
