// Drawing attention to what has just changed: flashes on the map, news under it, a toast, and a phone's vibration.

import { toast } from "../notices.js";
import { state, update, view } from "./state.js";
import { hpFlash } from "./tokens.js";

/** @import { Flash, State } from "./state.js" */

const FLASH_TIME = 2200; // milliseconds
const NEWS_TIME = 6000;
const MOST_NEWS_ENTRIES = 4;
const UNDO_NEWS = { id: "back", lines: [{ kind: "note", parts: [{ text: "The table went back." }] }] };

let lastFlashId = 0;
let newsTimer = 0;

/**
 * Show some text on a square for a moment.
 * @param {Omit<Flash, "id">} content
 */
export function flash(content) {
  const id = ++lastFlashId;
  update({ flashes: [...state.flashes, { id, ...content }] });
  setTimeout(() => update({ flashes: state.flashes.filter((other) => other.id !== id) }), FLASH_TIME);
}

/** @param {Server.CreatureView[]} before */
function flashHealthChanges(before) {
  for (const { name, at, hp, health } of view().creatures) {
    const old = before.find((creature) => creature.name === name);
    const change = hp === null || old?.hp == null ? 0 : hp - old.hp;
    if (change) flash(hpFlash(at, change));
    else if (old && old.health !== health) flash({ square: at, text: health, tone: "harmed" });
  }
}

/** @param {Server.View} view */
const hasPrompt = ({ dice, offers, asks }) => Boolean(dice) || [...offers, ...asks].some(({ mine }) => mine);

/** @param {Server.View} view */
const playerMustAct = (view) =>
  view.you.role === "player" && ((view.you.can_finish_turn && !view.you.done) || hasPrompt(view));

/**
 * Show news for a few seconds. It stays for as long as a prompt does, since it says what the prompt is about.
 * @param {State["news"]} news
 */
function showNews(news) {
  update({ news });
  clearTimeout(newsTimer);
  if (news) newsTimer = setTimeout(() => showNews(hasPrompt(view()) ? state.news : null), NEWS_TIME);
}

/**
 * Point out how the view differs from the one before it.
 * @param {Server.View} before
 * @param {boolean} sameScene
 */
export function alertToChanges(before, sameScene) {
  const { you, log } = view();
  const [last, earlier] = [log, before.log].map((entries) => entries.at(-1)?.id ?? 0);
  if (last > earlier) {
    const entries = log.filter(({ id }) => id > earlier).slice(-MOST_NEWS_ENTRIES);
    showNews({ id: last, lines: entries.flatMap(({ lines }) => lines) });
  }
  if (last < earlier) showNews(UNDO_NEWS);
  if (sameScene) flashHealthChanges(before.creatures);
  if (you.notice && you.notice.id !== before.you.notice?.id) toast(you.notice.text, "warn");
  // The phone may be lying on the table, unwatched.
  if (playerMustAct(view()) && !playerMustAct(before) && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(120);
}
