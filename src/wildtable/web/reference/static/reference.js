// Searching the reference. Articles with all of the words stay, and those with them in the title come first.

import { element, targetOf } from "/static/js/dom.js";

const search = element("#reference-search", HTMLInputElement);
const main = element("main");

/**
 * Return text without its accents, capitals, curly quotes and underscores.
 * @param {string} text
 */
const normalised = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").replaceAll("_", " ").toLowerCase();

const articles = [...document.querySelectorAll("article")].map((node) => ({
  node,
  title: normalised(element("h3", HTMLElement, node).textContent),
  text: normalised(node.textContent),
}));

function filter() {
  const words = normalised(search.value).split(/\s+/).filter(Boolean);
  for (const { node, title, text } of articles) {
    node.hidden = !words.every((word) => text.includes(word));
    node.classList.toggle("titled", words.length > 0 && words.every((word) => title.includes(word)));
  }
  for (const chapter of main.querySelectorAll("section")) {
    chapter.hidden = !chapter.querySelector("article:not([hidden])");
  }
  main.classList.toggle("found", words.length > 0);
  element("#reference-nothing").hidden = articles.some(({ node }) => !node.hidden);
}

search.addEventListener("input", () => {
  filter();
  scrollTo(0, 0);
});
addEventListener("click", (event) => {
  if (!targetOf(event)?.matches("main a[href^='#']")) return;
  search.value = ""; // or the link might lead to something hidden
  filter();
});
filter();
