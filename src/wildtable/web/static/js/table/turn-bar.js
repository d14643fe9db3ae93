// The bars above the map: the scene and its clock, banners, and whose turn it is.

import { h, icon } from "../dom.js";
import { ask } from "../notices.js";
import { capitalise, quoted } from "../text.js";
import { send, sendCommand } from "./requests.js";
import { creatureNamed, isDesigner, state, view } from "./state.js";
import { sideIndex } from "./tokens.js";

export function sceneBar() {
  const { title, clock, facts } = view().scene;
  return [
    h("h1", title),
    h("span.clock", icon("clock"), clock),
    facts.map(({ label, value }) => h("span.fact", `${label}: ${value}`)),
  ];
}

export const banners = () => [
  !state.online && h("p.banner.bad", { key: "offline" }, icon("offline"), "Offline. Reconnecting…"),
  view().table.backup_failure &&
    h(
      "p.banner.bad",
      { key: "backup" },
      icon("warning"),
      view().table.backup_failure,
      h("a", { href: "/prep/campaign" }, "See the backups"),
    ),
  view().table.paused &&
    h(
      "p.banner.warn",
      { key: "paused" },
      icon("pause"),
      "The Designer has paused the game.",
      isDesigner() && h("button.small", { onclick: () => send("/api/settings", { paused: false }) }, "Resume"),
    ),
];

/** Return the headline of a turn, and the note that goes above it. */
function describeTurn() {
  const { scene, you, creatures, seats } = view();
  const yours = you.role === "player" && creatures.some(({ mine, acting }) => mine && acting);
  const awaited = seats
    .filter((seat) => seat.awaited)
    .map(({ name }) => name)
    .join(", ");
  if (yours)
    return you.done ? { note: "waiting for", headline: awaited || "Designer" } : { note: "", headline: "Your turn" };
  return { note: awaited && `waiting for ${awaited}`, headline: `${capitalise(scene.turn ?? "nobody")} to act` };
}

/** @param {string} winner */
function outcome(winner) {
  const party = view().creatures.filter(({ party }) => party);
  const partyLost = party.length > 0 && party.every(({ side }) => side !== winner);
  const eyebrow = partyLost ? [icon("flag"), " Defeat"] : [icon("crown"), " Victory"];
  return [h("span.eyebrow", eyebrow), h("strong", `${capitalise(winner)} won`)];
}

function turnStatus() {
  const { round, turn, winner, by_sides, designer_acting } = view().scene;
  if (winner) return outcome(winner);
  if (!round) return [h("span.eyebrow", "No fight"), h("strong", "Exploring")];
  if (designer_acting) return [h("span.eyebrow", `Round ${round}`), h("strong", "The Designer is acting")];
  const side = by_sides ? turn : creatureNamed(turn)?.side;
  const { note, headline } = describeTurn();
  return [
    h("span.eyebrow", `Round ${round}`, note && ` · ${note}`),
    h("strong.who", { class: side && `side-${sideIndex(side)}` }, headline),
  ];
}

/** End the turn or, for a player, say that they are done or take that back. */
export function endTurn() {
  const { you, stamp, scene } = view();
  if (isDesigner() && scene.round) sendCommand("end");
  else if (you.can_finish_turn) send("/api/done", { done: !you.done, stamp });
}

function startFight() {
  const { by_sides, sides } = view().scene;
  if (!by_sides) return sendCommand("start");
  /** @type {(label: string, command: string) => VirtualElement} */
  const button = (label, command) => h("button.large", { name: "way", value: command }, label);
  /** @param {FormData} data */
  const submit = async (data) => (await sendCommand(String(data.get("way")), { quiet: true })).error;
  const buttons = [
    ...sides.map((side) => button(capitalise(side), `start ${quoted(side)}`)),
    button("Roll for it", "start"),
  ];
  return ask("Who starts the fight?", buttons, { accept: null, submit });
}

function mainButton() {
  const { scene, you } = view();
  if (!isDesigner()) {
    return (
      you.can_finish_turn &&
      h(
        "button",
        { key: "done", class: !you.done && "primary", "aria-pressed": you.done, onclick: endTurn },
        icon("check"),
        "Done",
      )
    );
  }
  if (!scene.round) return h("button.primary", { key: "start", onclick: startFight }, icon("swords"), "Start fight");
  return [
    scene.winner &&
      h("button.primary", { key: "finish", onclick: () => sendCommand("finish") }, icon("flag"), "Finish fight"),
    h(
      "button",
      { key: "end", class: scene.winner ? "wide-only" : "primary", onclick: endTurn },
      "End turn",
      icon("right"),
    ),
  ];
}

/** @param {"undo" | "redo"} verb */
function historyButton(verb) {
  const entry = view().you[verb];
  return h(
    "button.ghost.square",
    {
      "aria-label": capitalise(verb),
      title: entry ? `${capitalise(verb)}: ${entry}` : `Nothing to ${verb}`,
      disabled: !entry,
      onclick: () => sendCommand(verb),
    },
    icon(verb),
  );
}

export const turnBar = () => [
  h(".status.grow", { role: "status" }, turnStatus()),
  view().you.role !== "spectator" && [historyButton("undo"), isDesigner() && historyButton("redo"), mainButton()],
];
