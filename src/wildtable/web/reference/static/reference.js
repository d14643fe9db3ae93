// Searching the reference. Articles with all of the words stay, and those with them in the title come first.

const search = document.getElementById("reference-search");
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").replaceAll("_", " ").toLowerCase();
const articles = [...document.querySelectorAll("article")].map((node) => ({
  node,
  title: plain(node.querySelector("h3").textContent),
  text: plain(node.textContent),
}));

function filter() {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  for (const { node, title, text } of articles) {
    node.hidden = !words.every((word) => text.includes(word));
    node.classList.toggle("titled", words.length > 0 && words.every((word) => title.includes(word)));
  }
  for (const chapter of document.querySelectorAll("main section")) {
    chapter.hidden = !chapter.querySelector("article:not([hidden])");
  }
  document.querySelector("main").classList.toggle("found", words.length > 0);
  document.getElementById("reference-nothing").hidden = articles.some(({ node }) => !node.hidden);
}

search.addEventListener("input", () => {
  filter();
  scrollTo(0, 0);
});
addEventListener("click", ({ target }) => {
  if (!target.matches("main a[href^='#']")) return;
  search.value = ""; // or the link might lead to something hidden
  filter();
});
filter();
