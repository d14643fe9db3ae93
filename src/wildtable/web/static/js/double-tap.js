// Telling the second half of a double tap or double click from a new press, by its time and place.
// A click's `detail` can't tell, since on an iPhone it is always 1.

import { targetOf } from "./dom.js";

const DOUBLE_TAP_TIME = 500; // milliseconds
const DOUBLE_TAP_DISTANCE = 24; // pixels
const CONTROLS = "button, a, summary, input[type=checkbox]";

/** @type {(Point & { time: number, control: Element | null }) | null} The last press that was not a second tap. */
let firstTap = null;

/**
 * Note a press, and return whether it is the second half of a double tap. That half may land on the same control, or
 * on whatever the first half put in its place.
 * @param {MouseEvent} event
 */
export function isSecondTap(event) {
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const control = targetOf(event)?.closest(CONTROLS) ?? null;
  if (firstTap && time - firstTap.time < DOUBLE_TAP_TIME) {
    const hasPlace = x !== 0 || y !== 0; // a click from a key or a screen reader has none
    const isNear = hasPlace && Math.hypot(x - firstTap.x, y - firstTap.y) < DOUBLE_TAP_DISTANCE;
    if (isNear || (control && control === firstTap.control)) return true;
  }
  firstTap = { time, x, y, control };
  return false;
}

/**
 * Return a click handler that acts once for a double tap, for a page that doesn't call `ignoreSecondTaps`.
 * @param {() => unknown} act
 * @returns {(event: MouseEvent) => void}
 */
export const oncePerTap = (act) => (event) => {
  if (!isSecondTap(event)) act();
};

/** Make each control of the page act once for a double tap or a held Enter key, unless it has `data-repeats`. */
export function ignoreSecondTaps() {
  /** @param {Event} event */
  const isOnControl = (event) => targetOf(event)?.closest(CONTROLS)?.hasAttribute("data-repeats") === false;
  /** @param {MouseEvent} event */
  function onClick(event) {
    if (!isOnControl(event) || !isSecondTap(event)) return;
    event.stopPropagation();
    event.preventDefault();
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    firstTap = null;
    if (event.repeat && event.key === "Enter" && isOnControl(event)) event.preventDefault();
  }
  /** @param {Event} event */
  function onInput(event) {
    if (!isOnControl(event)) firstTap = null;
  }
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("input", onInput, { capture: true });
}
