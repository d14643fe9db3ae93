// The wizard that builds, edits or grows a character. The draft is kept here. Each pick sends it to the server, which
// answers with the next draft and the HTML of the current step.

import { post } from "/static/js/api.js";
import { element, fromHtml, h, patch, targetOf, VirtualElement } from "/static/js/dom.js";
import { campaignKey, draft, saveDraft } from "/static/js/drafts.js";
import { forgetDraft } from "/static/js/forms/form-draft.js";
import { drawInput, readTexts } from "/static/js/forms/inputs.js";
import { ask, toast } from "/static/js/notices.js";

const TYPING_PAUSE = 400; // milliseconds after which typed text is sent

const root = element("#wizard");
const { url = "", initialState = "" } = root.dataset;
const draftKey = campaignKey(root.dataset.draftKey ?? "");

/**
 * Return the state to start from. A guest may have given their name already, on the page for taking a seat.
 * @returns {Server.WizardState}
 */
function freshState() {
  const initial = JSON.parse(initialState);
  return { ...initial, player: initial.player || draft("player") };
}

/** @type {Server.WizardState} */
let state = draft(draftKey, freshState());
let growthCommand = "";
let lastRequest = Promise.resolve(true);
let lastStatus = 0;
let typingTimer = 0;
/** @type {Partial<Server.WizardState> | null} What was typed, and has yet to be answered. */
let unsent = null;

/**
 * Make a request after those before it, so that each builds on the last. One that fails stops those waiting behind it.
 * @param {() => Promise<boolean>} request It resolves to whether the next may go ahead.
 */
function enqueue(request) {
  const queued = lastRequest.then((mayGo) => mayGo && request());
  lastRequest = queued;
  queued.then(() => {
    if (lastRequest === queued) lastRequest = Promise.resolve(true);
  });
  return queued;
}

/**
 * Replace each `<form-input>` in the server's HTML with the input for its field.
 * @param {Child} node
 * @param {string} path
 * @returns {Child}
 */
function withInputs(node, path) {
  if (Array.isArray(node)) return node.map((child, index) => withInputs(child, `${path}.${index}`));
  if (!(node instanceof VirtualElement)) return node;
  if (node.tag !== "form-input") return h(node.tag, node.props, withInputs(node.children, path));
  /** @type {Server.FormField} */
  const field = JSON.parse(String(node.props.field));
  return drawInput(field, node.props.value || null, path, { attributes: { rows: field.kind === "long_text" && 4 } });
}

/**
 * Send the state with some changes, such as a pick, and show the step that comes back.
 * @param {Partial<Server.WizardState>} changes
 * @param {boolean} quiet A refusal is neither shown nor allowed to stop later requests.
 */
async function update(changes, quiet = false) {
  /** @type {Answer<Server.WizardReply>} */
  const answer = await post(url, { ...state, ...changes }, { quiet });
  lastStatus = answer.status ?? 0;
  if (changes === unsent) unsent = null;
  if (!answer.ok) return quiet;
  const stepChanged = answer.state.step !== state.step;
  state = answer.state;
  growthCommand = answer.command;
  saveDraft(draftKey, state);
  patch(root, withInputs(fromHtml(answer.html), "wizard"));
  if (stepChanged) scrollTo(0, 0);
  centreSelectedTab();
  return true;
}

function centreSelectedTab() {
  /** @type {HTMLElement | null} */
  const tab = root.querySelector("[aria-selected=true]");
  const tabs = tab?.parentElement;
  if (tab && tabs) tabs.scrollTo(tab.offsetLeft - (tabs.clientWidth - tab.offsetWidth) / 2, 0);
}

/** @param {Partial<Server.WizardState>} changes */
const send = (changes, quiet = false) => enqueue(() => update(changes, quiet));

async function save() {
  /** @type {Answer<Partial<Server.CharacterSaved>>} */
  const answer = await post(`${url}/finish`, state);
  if (!answer.ok) return false;
  unsent = null;
  saveDraft(draftKey, null);
  location.assign(answer.next ?? "/");
  await new Promise(() => {}); // this never ends, so that a second tap on the button is never sent
  return false;
}

async function grow() {
  const buttonLabel = root.querySelector("[data-finish]")?.textContent;
  if (growthCommand && (await post("/api/command", { text: growthCommand })).ok) {
    toast(`Done: ${buttonLabel}.`);
    await update({ draft: {} });
    scrollTo(0, 0);
  }
  return false; // a second tap that is waiting must not grow it again
}

/**
 * @param {HTMLFormElement} form
 * @returns {Server.WizardPick}
 */
const pickFrom = (form) => ({ control: form.dataset.control ?? "", choice: "", texts: readTexts(form) });

/**
 * Return the change that an input holds, or null if its form has a button for sending it.
 * @param {EventTarget | null} target
 * @returns {Partial<Server.WizardState> | null}
 */
function changeIn(target) {
  const input = /** @type {HTMLInputElement} */ (target);
  const { setting } = input.dataset;
  if (setting) return { [setting]: input.type === "checkbox" ? input.checked : input.value };
  return input.form && !input.form.querySelector("button") ? { pick: pickFrom(input.form) } : null;
}

/**
 * Send what is in an input.
 * @param {EventTarget | null} target
 * @param {boolean} typing The text is then sent after a pause, and quietly, since half a word may well be refused.
 */
function sendInput(target, typing) {
  clearTimeout(typingTimer);
  const change = changeIn(target);
  unsent = change;
  if (change && typing) typingTimer = setTimeout(() => send(change, true), TYPING_PAUSE);
  else if (change) send(change);
}

function startAgain() {
  state = freshState();
  send({});
}

root.addEventListener("click", (event) => {
  const { control = "", choice, step, finish } = targetOf(event)?.closest("button")?.dataset ?? {};
  if (choice) send({ pick: { control, choice, texts: [] } });
  else if (step) send({ step: Number(step) });
  else if (finish) enqueue(finish === "grow" ? grow : save);
});
root.addEventListener("input", ({ target }) => sendInput(target, true));
root.addEventListener("change", ({ target }) => sendInput(target, false));
root.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.querySelector("button") || !(await send({ pick: pickFrom(form) }))) return;
  form.reset();
  forgetDraft(form);
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

element("#reset").addEventListener("click", async () => {
  if (await ask("Start again?", "What you have chosen here will be cleared.", { accept: "Start again" })) startAgain();
});

// Text is sent only after a pause, so what was typed just before leaving the page is kept as a pick still to be sent.
addEventListener("pagehide", () => unsent && saveDraft(draftKey, { ...state, ...unsent }));

// A kept draft is refused if it names something that the table no longer has. It outlasts any other failure.
if (state.pick) await send({}, true);
state.pick = null;
if (!(await send({})) && lastStatus === 400) startAgain();
