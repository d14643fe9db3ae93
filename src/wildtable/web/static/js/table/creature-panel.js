// The chosen creature's panel: how it is, what it can do, and its sheet.

import { h, icon } from "../dom.js";
import { memoize } from "../memoize.js";
import {
  bestFirst,
  doesHarm,
  hasOdds,
  ODDS_HINT,
  optionButton,
  percent,
  priceTag,
  unavailableOptions,
  warningLine,
} from "./odds.js";
import { send, takeAction } from "./requests.js";
import { chosenCreature, creatureNamed, isDesigner, preview, state, update, view } from "./state.js";
import { openTargetCard } from "./targeting.js";
import { healthMeter, healthText, pips, portrait } from "./tokens.js";
import { formButtons, startsWithCreature } from "./verb-form.js";

/** @import { Option } from "./odds.js" */
/** @typedef {Option & Pick<Server.Button, "about" | "aims" | "command">} ActionButton */

const PLAYERS_KNOW = { nothing: "Rough health", defense: "+ odds to hit", hp: "+ exact HP", sheet: "Whole sheet" };
const SCORES_GROUP = "Scores";

/** @type {(title: string, ...content: Child[]) => VirtualElement} */
const fold = (title, ...content) => h("details.fold", { key: title }, h("summary", title), h(".stack.tight", content));

/** @param {Server.CreatureView} creature */
function heading(creature) {
  const { name, side, player, at, hp } = creature;
  return h(
    "header.creature-heading",
    portrait(creature),
    h(
      ".grow",
      h(".row.nowrap.spread", h("h2", name), h("b.hp", healthText(creature), hp !== null && h("small", " HP"))),
      healthMeter(creature),
      h(".row.spread.small.muted", h("span", [player ?? side, at].join(" · ")), pips(creature)),
    ),
  );
}

/** @param {Server.SheetFact[]} facts */
const scores = (facts) =>
  facts.length > 0 &&
  h(
    "dl.scores",
    facts.map(({ label, value, why }) => h("div", { title: why }, h("dt", label), h("dd", value))),
  );

/** @param {Server.ConditionDetails} condition */
const conditionNotice = ({ name, title, about, ending, status }) =>
  h(
    ".condition.notice.warn",
    { key: title },
    h(".row.spread", h("a", { href: `/reference#${name}` }, title), status && h("span.small", status)),
    h("p.small", about),
    ending && h("p.small", h("b", "Ends: "), ending),
  );

/**
 * Return a button's allowed aims at creatures. If it does harm, the creature that is likeliest to fall comes first.
 * Otherwise they stay in the server's order, which for healing has the hurt first.
 * @param {ActionButton} button
 */
function allowedTargets({ aims }) {
  const allowed = aims.filter(({ reason, target }) => !reason && target);
  return allowed.some(doesHarm) ? allowed.sort((a, b) => (b.fell ?? 0) - (a.fell ?? 0) || bestFirst(a, b)) : allowed;
}

/**
 * Give a button the odds of its best target, leaving out harm to a friend.
 * @param {Server.Button} button
 * @param {(string | null)[]} friends
 * @returns {ActionButton}
 */
function withBestOdds(button, friends) {
  const best = allowedTargets(button).find((aim) => !doesHarm(aim) || !friends.includes(aim.target));
  if (!best || !hasOdds(best)) return button;
  const { chance, chance_of, damage_dealt, figures, target } = best;
  return { ...button, chance, chance_of, damage_dealt, figures, aside: `at ${target}` };
}

/**
 * Draw a button. One that needs a target lists the targets once it is pressed.
 * @param {ActionButton} button
 */
function actionButton(button) {
  const { label, aims, command, about } = button;
  if (command) return optionButton(button, () => takeAction(command), { title: about });
  const active = state.activeButton === label;
  const aimsAtSquares = aims.some(({ reason, target }) => !reason && !target);
  const toggle = () => update({ activeButton: active ? null : label, targetSquare: null, areaOdds: null, tool: null });
  /** @param {Server.Aim} aim */
  function targetButton(aim) {
    const target = creatureNamed(aim.target);
    const option = { ...aim, label: aim.target ?? "", aside: target && healthText(target), price: "", warning: "" };
    return optionButton(option, () => (aimsAtSquares ? openTargetCard(aim.square) : takeAction(aim.command)));
  }
  return [
    optionButton(button, toggle, { title: about, "aria-pressed": active }),
    active &&
      h(
        ".options.targets",
        { key: "targets", role: "group", "aria-label": `Targets for ${label}` },
        allowedTargets(button).map(targetButton),
        aimsAtSquares && h("p.hint", "Choose any marked square on the map."),
      ),
  ];
}

/**
 * Draw buttons, folding those that have no odds and start with the same word, such as "Drop", into one.
 * @param {ActionButton[]} buttons
 */
function groupedButtons(buttons) {
  /** @param {ActionButton} button */
  const groupOf = (button) => (hasOdds(button) ? button.label : button.label.split(" ")[0]);
  return [...new Set(buttons.map(groupOf))].map((word) => {
    const members = buttons.filter((button) => groupOf(button) === word);
    if (members.length === 1 || members.some(({ label }) => label === word)) return members.map(actionButton);
    const open = state.openGroup === word;
    return [
      h(
        "button.option.brief",
        {
          key: word,
          "aria-expanded": open,
          onclick: () => update({ openGroup: open ? null : word, activeButton: null }),
        },
        h("span.option-head", h("span.grow", word), icon(open ? "up" : "down")),
      ),
      open && h(".options.targets", { key: "members", role: "group", "aria-label": word }, members.map(actionButton)),
    ];
  });
}

/** @type {(move: Server.MoveCost, canGoSomewhere: boolean) => VirtualElement} */
const moveHint = ({ reason, price, warning }, canGoSomewhere) =>
  h(
    ".moving",
    { class: reason && "muted" },
    h(
      "span.option-head",
      icon(reason ? "hourglass" : "boot"),
      h("span.grow", reason || (canGoSomewhere ? "Move to a lit square" : "There is nowhere to move.")),
      !reason && priceTag(price, warning),
    ),
    !reason && warningLine(warning),
  );

/**
 * The arguments after `friends` are the parts of the state that the buttons read, so that a change redraws them.
 * @type {(details: Server.Preview, friends: string[], ...stateRead: unknown[]) => Child}
 */
const actions = memoize(({ buttons, move, reach, forms }, friends) => {
  const allowed = buttons
    .filter(({ reason }) => !reason)
    .map((button) => withBestOdds(button, friends))
    .toSorted(bestFirst);
  return [
    move && moveHint(move, Object.keys(reach).length > 0),
    h(".options", { role: "group", "aria-label": "Actions" }, groupedButtons(allowed)),
    allowed.some(hasOdds) && ODDS_HINT,
    unavailableOptions(buttons.filter(({ reason }) => reason)),
    forms.length > 0 && fold("Checks and more", formButtons(forms, null)),
  ];
});

/** @type {(facts: Server.SheetFact[], creature: string) => VirtualElement} */
const sheet = memoize((facts, creature) => {
  const groups = [...new Set(facts.map(({ group }) => group))];
  return fold(
    "Sheet",
    groups.map((name) => [
      h("h3.eyebrow", name),
      h(
        "dl.facts",
        facts
          .filter(({ group }) => group === name)
          .map(({ label, value, why }) => h("div", h("dt", label), h("dd", value), why && h("dd.hint", why))),
      ),
    ]),
    h(
      "a.button.small",
      { href: `/characters/sheet?${new URLSearchParams({ name: creature })}` },
      icon("person"),
      "Open the full sheet",
    ),
  );
});

/** @param {Server.CreatureView} creature */
function secrecyControls({ name, hidden, shown, party }) {
  /** @param {{ shown?: string, hidden?: boolean }} change */
  const save = (change) => send("/api/secrets", { creature: name, ...change });
  return (
    !party &&
    h(
      ".row.nowrap.secrets",
      h(
        "label.field.grow",
        "Players know",
        h(
          "select",
          { value: shown, onchange: ({ target }) => save({ shown: target.value }) },
          Object.entries(PLAYERS_KNOW).map(([value, label]) => h("option", { value }, label)),
        ),
      ),
      h(
        "button",
        { onclick: () => save({ hidden: !hidden }) },
        icon(hidden ? "eye" : "hidden"),
        hidden ? "Reveal" : "Hide",
      ),
    )
  );
}

export function creaturePanel() {
  const [creature, details] = [chosenCreature(), preview()];
  const { you, creatures, scene } = view();
  if (!creature && !isDesigner() && !you.creatures.length)
    return h("p.empty", "You have no character in this scene. The Designer can give you one.");
  if (!creature) return h("p.empty", "Choose a creature on the map to see how it is and what it can do.");
  const facts = details?.facts ?? [];
  const friends = creatures.filter(({ side }) => side === creature.side).map(({ name }) => name);
  return h(
    ".stack",
    heading(creature),
    scores(facts.filter(({ group }) => group === SCORES_GROUP)),
    h(
      ".stack.tight.conditions",
      details?.conditions.map(conditionNotice),
      details?.peril != null &&
        h("p.notice.bad.small", icon("skull"), ` ${percent(details.peril)} to die within a round, if nothing is done.`),
    ),
    h(
      ".stack.tight.creature-actions",
      details?.mine && actions(details, friends, state.activeButton, state.openGroup, scene.round),
      isDesigner() && [
        fold("Harm, heal and change", formButtons(state.designerForms.forms.filter(startsWithCreature))),
        secrecyControls(creature),
      ],
      facts.length > 1 && sheet(facts, creature.name),
    ),
  );
}
