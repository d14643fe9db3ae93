// A page's own undo and redo. The page names itself in its requests, and the server (web/page_undo.py) lets it step
// over only the changes that it made.

import { toast } from "./notices.js";

/** The id of this page in this window. It outlasts a reload. */
const pageId = (() => {
  const key = `page ${location.pathname}${location.search}`;
  const id = sessionStorage.getItem(key) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  sessionStorage.setItem(key, id);
  return id;
})();

/**
 * Return a URL that says which page is asking.
 * @param {string} url
 */
export const fromThisPage = (url) => `${url}${url.includes("?") ? "&" : "?"}page=${pageId}`;

/**
 * Say what was undone or redone.
 * @param {"undo" | "redo"} verb
 * @param {string} text
 */
export const announceStep = (verb, text) => toast(`${verb === "undo" ? "Undone" : "Redone"}: ${text}`);
