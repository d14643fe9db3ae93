// Drawing the eye to what has just changed: flashes on the map, the news under it, a notice, a buzz.

import { toast } from "../notices.js";
import { set, state } from "./state.js";

const [FLASH, NEWS] = [2200, 6000]; // milliseconds
const ENTRIES = 4; // of those that come at once
const WENT_BACK = { id: "back", lines: [{ kind: "note", parts: [{ text: "The table went back." }] }] };

let flashes = 0;
let fading;

export function flash(square, text, tone) {
  const id = ++flashes;
  set({ flashes: [...state.flashes, { id, square, text, tone }] });
  setTimeout(() => set({ flashes: state.flashes.filter((other) => other.id !== id) }), FLASH);
}

function flashHealth(before) {
  for (const { name, at, hp, health } of state.view.creatures) {
    const old = before.find((creature) => creature.name === name);
    const change = hp === null || old?.hp == null ? 0 : hp - old.hp;
    if (change) flash(at, change > 0 ? `+${change}` : `−${-change}`, change > 0 ? "healed" : "harmed");
    else if (old && old.health !== health) flash(at, health, "harmed");
  }
}

const prompted = ({ dice, offers, asks }) => Boolean(dice) || [...offers, ...asks].some(({ mine }) => mine);

/** Whether a player has something to do, which a phone that is lying on the table says with a buzz. */
const wanted = (view) => view.you.role === "player" && ((view.you.can_finish_turn && !view.you.done) || prompted(view));

/** It stays for as long as a prompt does, since it says what the prompt is about. */
function tell(news) {
  set({ news });
  clearTimeout(fading);
  if (news) fading = setTimeout(() => tell(prompted(state.view) ? state.news : null), NEWS);
}

/** `before` is the view that this one follows. */
export function announce(before, sameScene) {
  const { you, log } = state.view;
  const [last, earlier] = [log, before.log].map((entries) => entries.at(-1)?.id ?? 0);
  if (last > earlier) tell({ id: last, lines: log.filter(({ id }) => id > earlier).slice(-ENTRIES).flatMap(({ lines }) => lines) });
  if (last < earlier) tell(WENT_BACK);
  if (sameScene) flashHealth(before.creatures);
  if (you.notice && you.notice.id !== before.you.notice?.id) toast(you.notice.text, "warn");
  if (wanted(state.view) && !wanted(before) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}
