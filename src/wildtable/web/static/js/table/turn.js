// The bars above the map: the scene and its clock, whose turn it is, and who is here.

import { h, icon } from "../dom.js";
import { memoizeEach } from "../memoize.js";
import { ask } from "../notices.js";
import { centre } from "../squares.js";
import { camera } from "./gestures.js";
import { choose, command, quoted, send } from "./server.js";
import { isDesigner, named, set, state } from "./state.js";
import { healthShare, healthText, healthTone, leftToSpend, portrait, sideIndex } from "./tokens.js";

const capital = (text) => text[0].toUpperCase() + text.slice(1);

export function sceneBar() {
  const { title, clock, facts } = state.view.scene;
  return [h("h1", title), h("span.clock", icon("clock"), clock), facts.map(({ label, value }) => h("span.fact", `${label}: ${value}`))];
}

export function banners() {
  const { table } = state.view;
  return [
    !state.online && h("p.banner.bad", { key: "offline" }, icon("offline"), "Offline. Reconnecting…"),
    table.paused && h("p.banner.warn", { key: "paused" }, icon("pause"), "The Designer has paused the game.",
      isDesigner() && h("button.small", { onclick: () => send("/api/settings", { paused: false }) }, "Resume")),
  ];
}

function status() {
  const { scene: { round, turn, winner, by_sides }, you, creatures, seats } = state.view;
  if (winner) return [h("span.eyebrow", icon("crown"), " Victory"), h("strong", `${capital(winner)} won`)];
  if (!round) return [h("span.eyebrow", "No fight"), h("strong", "Exploring")];
  const yours = you.role === "player" && creatures.some(({ mine, acting }) => mine && acting);
  const awaited = seats.filter((seat) => seat.awaited).map(({ name }) => name).join(", ");
  const side = by_sides ? turn : named(turn)?.side;
  const [aside, headline] = yours && you.done ? ["waiting for", awaited || "Designer"]
    : yours ? ["", "Your turn"]
      : [awaited && `waiting for ${awaited}`, turn ? `${capital(turn)} to act` : "Something stirs…"];
  return [h("span.eyebrow", `Round ${round}`, aside && ` · ${aside}`), h("strong.who", { class: side && `side-${sideIndex(side)}` }, headline)];
}

export function endTurn() {
  const { you, stamp, scene } = state.view;
  if (isDesigner() && scene.round) command("end");
  else if (you.can_finish_turn) send("/api/done", { done: !you.done, stamp });
}

function start() {
  const { by_sides, sides } = state.view.scene;
  if (!by_sides) return command("start");
  const way = (label, text) => h("button.large", { name: "way", value: text }, label);
  const submit = async (data) => (await command(data.get("way"), { quiet: true })).error;
  const ways = [...sides.map((side) => way(capital(side), `start ${quoted(side)}`)), way("Roll for it", "start")];
  ask("Who starts the fight?", ways, { accept: null, submit });
}

function mainButton() {
  const { scene: { round, winner }, you } = state.view;
  if (!isDesigner()) {
    return you.can_finish_turn && h("button", { key: "done", class: !you.done && "primary", "aria-pressed": you.done, onclick: endTurn }, icon("check"), "Done");
  }
  if (!round) return h("button.primary", { key: "start", onclick: start }, icon("swords"), "Start fight");
  return [
    winner && h("button.primary", { key: "finish", onclick: () => command("finish") }, icon("flag"), "Finish fight"),
    h("button", { key: "end", class: winner ? "roomy" : "primary", onclick: endTurn }, "End turn", icon("right")),
  ];
}

export function turnBar() {
  const { you } = state.view;
  const step = (verb) =>
    h("button.ghost.square", { "aria-label": capital(verb), title: you[verb] ? `${capital(verb)}: ${you[verb]}` : `Nothing to ${verb}`, disabled: !you[verb], "data-repeats": true, onclick: () => command(verb) }, icon(verb));
  return [h(".status.grow", { role: "status" }, status()), you.role !== "spectator" && [step("undo"), isDesigner() && step("redo"), mainButton()]];
}

export function show(creature) {
  choose(creature.name);
  set({ tab: state.tab === "log" ? "act" : state.tab });
  camera.reveal(centre(creature.at));
}

/** Everyone, in the order of their turns. */
export function inOrder() {
  const { creatures, scene } = state.view;
  const rank = ({ name, side }) => scene.order.indexOf(scene.by_sides ? side : name);
  return creatures.toSorted((a, b) => rank(a) - rank(b) || b.party - a.party);
}

const chips = memoizeEach((creature, side, selected, left) => {
  const { name, acting, dead, conditions, hidden } = creature;
  const words = [name, healthText(creature), acting && "on turn", left, hidden && "hidden", ...conditions.map(({ title }) => title)];
  const label = words.filter(Boolean).join(", ");
  return h("button.chip", { key: name, class: [acting && "acting", dead && "dead"], "data-name": name, title: label, "aria-label": label, "aria-pressed": selected, onclick: () => show(creature) },
    portrait(creature, side),
    h("span.chip-text",
      h("span.chip-name", hidden && icon("hidden"), name),
      h("span.meter", { class: healthTone(creature), style: { "--share": healthShare(creature) } }),
      h("span.chip-state", conditions[0] ? h("span.warn.toned", conditions[0].title) : healthText(creature))));
});

export const roster = () =>
  chips(inOrder().map((creature) => [creature.name, creature, sideIndex(creature.side), creature.name === state.chosen, creature.acting && leftToSpend(creature)]));
