// The chosen creature's panel: how it is, what it can do, and its sheet.

import { h, icon } from "../dom.js";
import { memoize } from "../memoize.js";
import { aim } from "./aiming.js";
import { formButtons, isAboutOne } from "./forms.js";
import { ASSUMPTION, byPromise, option, percent, price, rolls, unavailable, warningOf } from "./odds.js";
import { send, take } from "./server.js";
import { chosen, isDesigner, preview, set, state } from "./state.js";
import { healthShare, healthText, healthTone, pips, portrait } from "./tokens.js";

const SHOWN = { nothing: "Rough health", defense: "+ odds to hit", hp: "+ exact HP", sheet: "Whole sheet" };
const SCORES = "Scores";

const fold = (title, ...content) => h("details.fold", { key: title }, h("summary", title), h(".stack.tight", content));

function heading(creature) {
  const { name, side, player, at, hp } = creature;
  return h("header.who-is",
    portrait(creature),
    h(".grow",
      h(".row.nowrap.spread", h("h2", name), h("b.hp", healthText(creature), hp !== null && h("small", " HP"))),
      h("span.meter", { class: healthTone(creature), style: { "--share": healthShare(creature) } }),
      h(".row.spread.small.muted", h("span", [player ?? side, at].join(" · ")), pips(creature))));
}

const scores = (facts) =>
  facts.length > 0 && h("dl.scores", facts.map(({ label, value, why }) => h("div", { title: why }, h("dt", label), h("dd", value))));

const condition = ({ name, title, about, ending, status }) =>
  h(".condition.notice.warn", { key: title },
    h(".row.spread", h("a", { href: `/reference#${name}` }, title), status && h("span.small", status)),
    h("p.small", about),
    ending && h("p.small", h("b", "Ends: "), ending));

/** The likeliest to fall comes first. By damage alone a wounded foe would come last, having less HP to lose. */
const openAims = ({ aims }) => aims.filter(({ reason, target }) => !reason && target).toSorted((a, b) => (b.fell ?? 0) - (a.fell ?? 0) || byPromise(a, b));

/** A button that needs an aim shows the odds of its best one, which is never harm to a friend. */
function withBestOdds(button, friends) {
  const best = openAims(button).find(({ damage, target }) => !damage || !friends.includes(target));
  const { chance, guess, damage, fell, estimate, target } = best ?? {};
  return rolls({ chance, damage }) ? { ...button, chance, guess, damage, fell, estimate, aside: `at ${target}` } : button;
}

/** Once pressed, a button that needs an aim lists them all. */
function action(button) {
  const { label, aims, command, about } = button;
  if (command) return option(button, () => take(command), { title: about });
  const armed = state.armed === label;
  const anywhere = aims.some(({ reason, target }) => !reason && !target);
  const press = () => set({ armed: armed ? null : label, aimed: null, quote: null, tool: null });
  const target = (choice) => option({ ...choice, label: choice.target, price: "", warning: "" }, () => (anywhere ? aim(choice.square) : take(choice.command)));
  return [
    option(button, press, { title: about, "aria-pressed": armed }),
    armed && h(".options.targets", { key: "targets", role: "group", "aria-label": `Targets for ${label}` },
      openAims(button).map(target),
      anywhere && h("p.hint", "Choose any marked square on the map.")),
  ];
}

/** Buttons that roll nothing and start with the same word, such as "Drop", wait behind one. */
function gathered(buttons) {
  const family = (button) => (rolls(button) ? button.label : button.label.split(" ")[0]);
  return [...new Set(buttons.map(family))].map((word) => {
    const members = buttons.filter((button) => family(button) === word);
    if (members.length === 1 || members.some(({ label }) => label === word)) return members.map(action);
    const open = state.unfolded === word;
    return [
      h("button.option.brief", { key: word, "aria-expanded": open, onclick: () => set({ unfolded: open ? null : word, armed: null }) },
        h("span.option-head", h("span.grow", word), icon(open ? "up" : "down"))),
      open && h(".options.targets", { key: "members", role: "group", "aria-label": word }, members.map(action)),
    ];
  });
}

/** The arguments after `friends` are what its parts read from the state. */
const actions = memoize(({ buttons, move, reach, forms }, friends) => {
  const ready = buttons.filter(({ reason }) => !reason).map((button) => withBestOdds(button, friends)).toSorted(byPromise);
  return [
    h(".moving", { class: move.reason && "muted" },
      h("span.option-head", icon(move.reason ? "hourglass" : "boot"),
        h("span.grow", move.reason || (Object.keys(reach).length ? "Move to a lit square" : "There is nowhere to move.")),
        !move.reason && price(move.price, move.warning)),
      !move.reason && warningOf(move.warning)),
    h(".options", { role: "group", "aria-label": "Actions" }, gathered(ready)),
    ready.some(rolls) && ASSUMPTION,
    unavailable(buttons.filter(({ reason }) => reason)),
    forms.length > 0 && fold("Checks and more", formButtons(forms, null)),
  ];
});

const sheet = memoize((facts, creature) => {
  const groups = [...new Set(facts.map(({ group }) => group))];
  return fold("Sheet",
    groups.map((name) => [
      h("h3.eyebrow", name),
      h("dl.facts", facts.filter(({ group }) => group === name).map(({ label, value, why }) => h("div", h("dt", label), h("dd", value), why && h("dd.hint", why)))),
    ]),
    h("a.button.small", { href: `/characters/sheet?${new URLSearchParams({ name: creature })}` }, icon("person"), "Open the full sheet"));
});

function secrets({ name, hidden, shown, party }) {
  const tell = (change) => send("/api/secrets", { creature: name, ...change });
  return !party && h(".row.nowrap.secrets",
    h("label.field.grow", "Players know",
      h("select", { value: shown, onchange: ({ target }) => tell({ shown: target.value }) }, Object.entries(SHOWN).map(([value, label]) => h("option", { value }, label)))),
    h("button", { onclick: () => tell({ hidden: !hidden }) }, icon(hidden ? "eye" : "hidden"), hidden ? "Reveal" : "Hide"));
}

export function creaturePanel() {
  const [creature, known] = [chosen(), preview()];
  if (!creature && !isDesigner() && !state.view.you.creatures.length) return h("p.empty", "You have no character in this scene. The Designer can give you one.");
  if (!creature) return h("p.empty", "Choose a creature on the map to see how it is and what it can do.");
  const facts = known?.facts ?? [];
  const friends = state.view.creatures.filter(({ side }) => side === creature.side).map(({ name }) => name);
  return h(".stack",
    heading(creature),
    scores(facts.filter(({ group }) => group === SCORES)),
    h(".stack.tight.conditions", known?.conditions.map(condition),
      known?.peril != null && h("p.notice.bad.small", icon("skull"), ` ${percent(known.peril)} to die within a round, if nothing is done.`)),
    h(".stack.tight.doings",
      known?.mine && actions(known, friends, state.armed, state.unfolded, state.view.scene.round),
      isDesigner() && [
        fold("Harm, heal and change", formButtons(state.orders.forms.filter(isAboutOne))),
        secrets(creature),
      ],
      facts.length > 1 && sheet(facts, creature.name)));
}
