// The map under mouse, finger and keyboard, and its tools.

import { h, icon } from "../dom.js";
import { panZoom } from "../panzoom.js";
import { centre, squareName } from "../squares.js";
import { measure, pick, ping, point, swing } from "./aiming.js";
import { fit } from "./framing.js";
import { choose } from "./server.js";
import { chosen, compact, occupant, set, state } from "./state.js";

const svg = document.getElementById("map");
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function squareAt(spot) {
  const { width, height } = state.view?.map ?? {};
  return spot && spot.x >= 0 && spot.y >= 0 && spot.x < width && spot.y < height ? squareName(spot) : null;
}

function tap(spot, event) {
  const square = squareAt(spot);
  const door = document.elementFromPoint(event.clientX, event.clientY)?.closest(".door"); // a touch's target snaps to what is near
  if (door && !state.tool && !state.armed) return swing(state.view.map.walls[door.dataset.wall]);
  if (!square) return set({ aimed: null });
  if (event.altKey) return ping(square);
  pick(square, { exact: event.pointerType === "mouse" });
}

function grab(spot) {
  const from = squareAt(spot);
  if (!from) return null;
  if (state.tool === "ruler") return { move: (now) => squareAt(now) && measure(from, squareAt(now)) };
  const creature = occupant(from);
  if (!creature?.mine || state.tool) return null;
  const cancel = () => set({ dragged: null, pointed: null });
  return {
    cancel,
    move(now) {
      if (state.chosen !== creature.name) choose(creature.name);
      set({ dragged: now, aimed: null, armed: null, pointed: squareAt(now) });
    },
    drop(now) {
      cancel();
      if (squareAt(now)) pick(squareAt(now), { exact: true, dropped: true });
    },
  };
}

export const camera = panZoom(svg, { tap, grab, hover: (spot) => point(squareAt(spot)), moved: placeCard });

/** Keep the card of choices beside its square, clear of an actor who is close by. On a phone it lies below the map. */
export function placeCard() {
  const card = document.getElementById("aim");
  if (!state.aimed || compact.matches) return;
  const [target, actor] = [state.aimed, chosen()?.at ?? state.aimed].map((square) => camera.pixel(centre(square)));
  const { scale } = camera.camera;
  const near = Math.abs(actor.x - target.x) < 2.5 * scale ? actor.x : target.x;
  const places = [Math.max(near, target.x) + 0.7 * scale, Math.min(near, target.x) - 0.7 * scale - card.offsetWidth];
  if (actor.x > target.x) places.reverse();
  const within = (value, most) => Math.max(8, Math.min(value, most - 8));
  const room = svg.clientWidth - card.offsetWidth;
  card.style.setProperty("--x", `${places.find((x) => within(x, room) === x) ?? within(places[0], room)}px`);
  card.style.setProperty("--y", `${within(target.y - 50, svg.clientHeight - card.offsetHeight)}px`);
}

svg.addEventListener("keydown", (event) => {
  if (ARROWS[event.key]) {
    const [dx, dy] = ARROWS[event.key];
    const { x, y } = centre(state.pointed ?? chosen()?.at ?? "A1");
    const square = squareAt({ x: x + dx, y: y + dy });
    if (square) {
      point(square);
      camera.reveal(centre(square));
    }
  } else if ((event.key === "Enter" || event.key === " ") && state.pointed) {
    pick(state.pointed, { exact: true });
  } else return;
  event.preventDefault();
});

export const useTool = (tool) => set({ tool: state.tool === tool ? null : tool, ruler: null, armed: null, aimed: null });

export function tools() {
  const button = (name, title, onclick, props) =>
    h("button.square.small", { title, "aria-label": title, "data-repeats": true, onclick, ...props }, icon(name));
  const toggle = (tool, title) => button(tool, title, () => useTool(tool), { "aria-pressed": state.tool === tool });
  return [
    state.view.you.role !== "spectator" && [toggle("ruler", "Ruler"), toggle("ping", "Ping")],
    button("plus", "Zoom in", () => camera.zoom(1.3), { class: "roomy" }),
    button("minus", "Zoom out", () => camera.zoom(1 / 1.3), { class: "roomy" }),
    button("fit", "Show the whole map", fit),
  ];
}
