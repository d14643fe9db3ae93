// The Designer may view a page as another seat sees it. The page's links and requests then name that seat.

import { targetOf } from "./dom.js";

/** The id of the seat that the Designer is viewing the page as, if any. */
export const viewingAs = document.querySelector("[data-viewing-as]")?.getAttribute("data-viewing-as");

/**
 * Return the URL of a path and query, for the seat that the page is viewed as.
 * @param {string} path
 * @param {Record<string, string> | string} [query]
 */
export function seatUrl(path, query = {}) {
  const parameters = new URLSearchParams(query);
  if (viewingAs) parameters.set("as", viewingAs);
  return `${path}?${parameters}`;
}

/** @param {Event} event */
function addSeatToLink(event) {
  const link = viewingAs && targetOf(event)?.closest("a[href]:not([data-own-seat])");
  if (link instanceof HTMLAnchorElement && link.origin === location.origin) link.search = seatUrl("", link.search);
}

for (const name of ["pointerdown", "click"]) addEventListener(name, addSeatToLink);
