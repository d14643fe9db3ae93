// What every page has: the menu, the theme switch, and arrow keys in tab lists.

import { targetOf } from "./dom.js";
import "./view-as.js";

/** @type {Record<string, number | undefined>} */
const TAB_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const menu = document.getElementById("menu");
addEventListener("click", (event) => {
  if (menu) menu.ariaExpanded = String(menu.contains(targetOf(event)) && menu.ariaExpanded === "false");
});

for (const link of document.getElementById("pages")?.querySelectorAll("a") ?? []) {
  if (`${location.pathname}/`.startsWith(`${link.pathname}/`)) link.setAttribute("aria-current", "page");
}

document.getElementById("theme")?.addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : dataset.theme === "dark";
  dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
});

addEventListener("keydown", ({ key, target }) => {
  const step = TAB_STEPS[key];
  if (!step || !(target instanceof HTMLElement) || !target.matches("[role=tab]")) return;
  const all = [...(target.parentNode?.querySelectorAll("[role=tab]") ?? [])];
  const visible = all.filter((tab) => tab instanceof HTMLElement).filter((tab) => tab.offsetParent);
  const next = visible.at((visible.indexOf(target) + step) % visible.length);
  next?.focus();
  next?.click();
});
