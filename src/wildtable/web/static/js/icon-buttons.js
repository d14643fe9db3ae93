// Small buttons and links that show only an icon.

import { h, icon } from "./dom.js";

/**
 * @param {string} name The icon's name.
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const iconButton = (name, label, onclick) =>
  h("button.ghost.square.small", { type: "button", title: label, "aria-label": label, onclick }, icon(name));

/**
 * @param {string} name The icon's name.
 * @param {string} label
 * @param {string} href
 */
export const iconLink = (name, label, href) =>
  h("a.button.ghost.square.small", { href, title: label, "aria-label": label }, icon(name));
