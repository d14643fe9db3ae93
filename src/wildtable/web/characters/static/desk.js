// The builder and growth. The draft lives here; each tap sends it to the server, which answers with the next one, drawn.

import { post } from "/static/js/api.js";
import { fromHtml, patch } from "/static/js/dom.js";
import { draft } from "/static/js/drafts.js";
import { ask, toast } from "/static/js/notices.js";

const desk = document.getElementById("desk");
const { url, key } = desk.dataset;

/** A guest may have given their name already, on the page for taking a seat. */
function opening() {
  const first = JSON.parse(desk.dataset.opening);
  return { ...first, player: first.player || draft("player") };
}

let state = JSON.parse(sessionStorage.getItem(key)) ?? opening();
let queue = Promise.resolve(true);
let command = ""; // what growth has put together
let typing;

/** Requests go one at a time, so that each builds on the last. One that is refused stops those waiting behind it. */
function inTurn(work) {
  const mine = (queue = queue.then((going) => going && work()));
  mine.then(() => mine === queue && (queue = Promise.resolve(true)));
  return mine;
}

async function draw(pick, settings = {}, options = {}) {
  const answer = await post(url, { ...state, ...settings, pick }, options);
  if (!answer.ok) return options.quiet;
  const turned = answer.state.step !== state.step;
  ({ state, command } = answer);
  sessionStorage.setItem(key, JSON.stringify(state));
  patch(desk, fromHtml(answer.html));
  if (turned) scrollTo(0, 0);
  const tab = desk.querySelector("[aria-selected=true]");
  tab?.parentNode.scrollTo(tab.offsetLeft - (tab.parentNode.clientWidth - tab.offsetWidth) / 2, 0);
  return true;
}

const send = (...request) => inTurn(() => draw(...request));

async function save() {
  const answer = await post(`${url}/finish`, state);
  if (!answer.ok) return;
  sessionStorage.removeItem(key);
  location.assign(answer.next ?? "/");
  await new Promise(() => {}); // a second tap must never get its turn
}

async function grow() {
  const done = desk.querySelector("[data-finish]")?.textContent;
  if (!command || !(await post("/api/command", { text: command })).ok) return;
  toast(`Done: ${done}.`);
  await draw(null, { draft: {} });
  scrollTo(0, 0);
}

const typed = (form) => ({
  control: form.dataset.control,
  texts: [...form.querySelectorAll("input, select, textarea")].map((blank) => blank.value),
});

/** Send what is in a blank that has no button. Half a word may well be refused, so that is not told. */
function read(blank, quiet) {
  clearTimeout(typing);
  const { setting } = blank.dataset;
  if (setting) send(null, { [setting]: blank.type === "checkbox" ? blank.checked : blank.value }, { quiet });
  else if (!blank.form.querySelector("button")) send(typed(blank.form), {}, { quiet });
}

desk.addEventListener("click", ({ target }) => {
  const { control, choice, step, finish } = target.closest("button")?.dataset ?? {};
  if (choice) send({ control, choice });
  else if (step) send(null, { step: Number(step) });
  else if (finish) inTurn({ save, grow }[finish]);
});
desk.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(() => read(target, true), 400);
});
desk.addEventListener("change", ({ target }) => read(target, false));
desk.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (event.target.querySelector("button") && (await send(typed(event.target)))) event.target.reset();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.getElementById("reset").addEventListener("click", async () => {
  if (await ask("Start again?", "What you have chosen here will be cleared.", { accept: "Start again" })) {
    state = opening();
    send(null);
  }
});

// A kept draft may name something that the table no longer has.
if (!(await send(null))) {
  state = opening();
  send(null);
}
