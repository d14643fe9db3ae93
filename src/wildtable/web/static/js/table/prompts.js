// What waits for an answer: real dice, reactions, checks that were asked for, held commands and twists.

import { h, icon } from "../dom.js";
import { openForm } from "./forms.js";
import { byPromise, option } from "./odds.js";
import { command, send } from "./server.js";
import { isDesigner, kept, named, state, type, typed } from "./state.js";
import { healthText, pips, portrait } from "./tokens.js";

function prompt(key, creature, [title, button], ...content) {
  return h("section.card.prompt.stack.tight", { key, "aria-label": title },
    h(".row.nowrap", named(creature) && portrait(named(creature)), h("h3.grow", title), button), content);
}

function dice({ id, creature, label, text, sides, command: own }) {
  const field = (index) => `face ${id} ${index}`;
  async function answer(faces) {
    if ((await send("/api/faces", { id, faces })).ok) sides.forEach((_, index) => type(field(index), null));
  }
  function onsubmit(event) {
    event.preventDefault();
    answer(sides.map((_, index) => Number(typed(field(index)))));
  }
  return prompt(`dice ${id}`, creature, [`Throw your dice: ${label}`, own && cancelButton(own)],
    h("p", text, own && h("small.muted", " for ", h("code", own))),
    h("form.row", { onsubmit },
      sides.map((max, index) => h("input.face-input", { ...kept(field(index)), type: "number", inputmode: "numeric", min: 1, max, required: true, placeholder: `d${max}`, "aria-label": `Die ${index + 1}, a d${max}` })),
      h("button.primary", "Enter"),
      h("button.ghost", { type: "button", onclick: () => answer([]) }, "Roll for me")));
}

/** One card for all that a creature is offered. */
function reaction(creature, offers) {
  const title = `${creature} ${state.view.scene.round ? "may react" : "has a choice"}`;
  const choices = offers.flatMap((offer) => offer.choices).toSorted(byPromise)
    .map((choice) => option({ ...choice, aside: choice.target && `at ${choice.target}` }, () => command(choice.command)));
  const shown = choices.length > 3 ? 2 : 3;
  return prompt(`offer ${creature}`, creature, [title, h("button", { onclick: () => send("/api/pass", { creature }) }, "Pass")],
    named(creature) && h(".row.spread.small.muted", h("span", `${healthText(named(creature))} HP`), pips(named(creature))),
    h(".options", choices.slice(0, shown)),
    choices.length > shown && h("details.fold", h("summary", "Other ways"), h(".options", choices.slice(shown))));
}

const asked = ({ id, creature, text }) =>
  prompt(`ask ${id}`, creature, [text, h("button.primary", { onclick: () => send("/api/answer", { id }) }, icon("die"), "Roll")]);

function strip(key, symbol, text, ...buttons) {
  return h(".strip", { key }, icon(symbol), h("span.grow", text), buttons);
}

const small = (label, onclick) => h("button.small", { onclick }, label);
const cancelButton = (text) => small("Cancel", () => send("/api/cancel", { command: text }));
const goOn = () => isDesigner() && small("Go on", () => send("/api/go-on"));

function others(offers, asks, waiting) {
  const reacting = [...new Set(offers.map(({ seat, creature }) => `${creature} (${seat})`))];
  return [
    waiting.map(({ command: text, by, mine, why }) =>
      strip(`held ${by} ${text}`, "hourglass", [text && h("code", text), " ", why], (mine || isDesigner()) && cancelButton(text), goOn())),
    !waiting.length && reacting.length > 0 && strip("reacting", "hourglass", `${reacting.join(", ")} may react.`, goOn()),
    asks.length > 0 && strip("asks", "die", `Waiting for a check from ${asks.map(({ creature }) => creature).join(", ")}.`, isDesigner() && [
      asks.map(({ id, creature }) => small(`Roll for ${creature}`, () => send("/api/answer", { id }))),
      small("Withdraw", () => asks.forEach(({ id }) => send("/api/answer", { id, withdraw: true }))),
    ]),
  ];
}

/** Offers that the Designer is free to ignore. */
const twists = () =>
  state.view.twists.length > 0 && h(".strip.twists", { role: "group", "aria-label": "Twists" },
    icon("star"),
    h("span.grow", `${state.view.twists[0].creature}'s wide margin:`),
    state.view.twists.map(({ verb, creature, target, about, form }) =>
      h("button.small", { title: about, onclick: () => openForm(form, target ?? creature) }, form.title, form.prefix !== verb && target && ` ${target}`, "…")));

export function prompts() {
  const { offers, asks, waiting, dice: wanted } = state.view;
  const [own, theirs] = [({ mine }) => mine, ({ mine }) => !mine];
  const reacting = new Set(offers.filter(own).map(({ creature }) => creature));
  return [
    wanted ? dice(wanted) : [[...reacting].map((name) => reaction(name, offers.filter(({ creature }) => creature === name))), asks.filter(own).slice(0, 1).map(asked)],
    others(offers.filter(theirs), asks.filter(theirs), waiting.filter(({ mine }) => !(mine && wanted))),
    twists(),
  ];
}
