// Taking a seat.

import { post } from "./api.js";
import { draft, saveDraft } from "./drafts.js";

const form = document.getElementById("join");
const { player, creature } = form.elements;

player.value ||= draft("player");
player.oninput = () => saveDraft("player", player.value);

form.onsubmit = async (event) => {
  event.preventDefault();
  const wish = event.submitter?.name === "watch" ? { name: player.value || "Spectator", watch: true } : { name: player.value, creature: creature.value };
  const answer = await post("/api/join", wish, { quiet: true });
  if (answer.ok) location.assign("/");
  else form.querySelector("[role=alert]").textContent = answer.error;
};
