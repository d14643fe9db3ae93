// What every page has: the menu, the theme switch, and arrow keys in tab lists.

import "./view-as.js";

const menu = document.getElementById("menu");
addEventListener("click", ({ target }) => {
  menu?.setAttribute("aria-expanded", menu.contains(target) && menu.getAttribute("aria-expanded") === "false");
});

for (const link of document.querySelectorAll("#pages a")) {
  if (`${location.pathname}/`.startsWith(`${link.pathname}/`)) link.setAttribute("aria-current", "page");
}

document.getElementById("theme")?.addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : dataset.theme === "dark";
  localStorage.setItem("theme", (dataset.theme = dark ? "light" : "dark"));
});

addEventListener("keydown", ({ key, target }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!step || !target.matches?.("[role=tab]")) return;
  const tabs = [...target.parentNode.querySelectorAll("[role=tab]")].filter((tab) => tab.offsetParent);
  const next = tabs.at((tabs.indexOf(target) + step) % tabs.length);
  next.focus();
  next.click();
});
