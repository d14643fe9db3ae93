// The page where a guest takes a seat.

import { post } from "./api.js";
import { element } from "./dom.js";
import { draft, saveDraft } from "./drafts.js";

const form = element("#join", HTMLFormElement);
const player = element("[name=player]", HTMLInputElement, form);

player.value ||= draft("player");
player.oninput = () => saveDraft("player", player.value);

form.onsubmit = async (event) => {
  event.preventDefault();
  const seat = event.submitter?.matches("[name=watch]")
    ? { name: player.value || "Spectator", watch: true }
    : { name: player.value, creature: new FormData(form).get("creature") ?? "" };
  const answer = await post("/api/join", seat, { quiet: true });
  if (answer.ok) location.assign("/");
  else element("[role=alert]", HTMLElement, form).textContent = answer.error;
};
