// The line under the log where a command can be typed.

import { h, icon } from "../dom.js";
import { sendCommand } from "./requests.js";
import { draftProps, seatDraft, setSeatDraft, state, update } from "./state.js";

const HISTORY_LENGTH = 50; // typed commands that the arrow keys bring back

/** @type {{ text: string, tone?: Tone } | null} The answer to a typed command that changed nothing. */
let reply = null;
let historyIndex = 0;

/** @type {() => string[]} */
const history = () => seatDraft("history", []);
const typedCommand = () => seatDraft("command").trim();

/** @param {Event} event */
async function onsubmit(event) {
  event.preventDefault();
  const text = typedCommand();
  if (!text || state.pendingPosts) return;
  const answer = await sendCommand(text, { quiet: true });
  historyIndex = 0;
  if (answer.ok) {
    reply = answer.lines?.length ? { text: answer.lines.join("\n") } : null;
    setSeatDraft("history", [text, ...history().filter((past) => past !== text)].slice(0, HISTORY_LENGTH));
    if (typedCommand() === text) setSeatDraft("command", "");
  } else reply = { text: answer.error, tone: "bad" };
  update();
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
  event.preventDefault();
  const commands = ["", ...history()];
  historyIndex = Math.max(0, Math.min(commands.length - 1, historyIndex + (event.key === "ArrowUp" ? 1 : -1)));
  setSeatDraft("command", commands[historyIndex]);
}

function dismissReply() {
  reply = null;
  update();
}

export const commandLine = () => [
  h(
    "div",
    { role: "status" },
    reply &&
      h(
        ".reply.notice",
        { class: reply.tone },
        h("span.grow", reply.text),
        h("button.ghost.small.square", { "aria-label": "Dismiss", onclick: dismissReply }, icon("close")),
      ),
  ),
  h(
    "form.row.nowrap",
    { onsubmit },
    h("input.grow", {
      ...draftProps("command"),
      id: "command-input",
      "aria-label": "Command",
      placeholder: "Type a command, or help",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      enterkeyhint: "send",
      onkeydown,
    }),
    h("button.square", { "aria-label": "Send" }, icon("send")),
  ),
];
