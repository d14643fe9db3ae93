// The Picture tab: a background, and bringing its own grid onto the map's.

import { h, icon } from "/static/js/dom.js";
import { ask } from "/static/js/notices.js";
import { apart, field, group, numbers, pictureButton } from "./parts.js";
import { change, longestSide, send, set, size, state } from "./state.js";

const SLIVER = 0.15; // of a square: too little of the picture to be worth a row or column
let aligning = false;

/** The picture's place once its squares, now `pace` long, are one long, with `corner` on a corner of the map's. */
function placed({ left, top, width, height }, corner, pace) {
  const offset = (toCorner) => Math.ceil(toCorner / pace - SLIVER) - toCorner / pace;
  return { left: offset(corner.x - left), top: offset(corner.y - top), width: width / pace, height: height / pace };
}

async function alignBy(first, second) {
  const [across, down] = [Math.abs(second.x - first.x), Math.abs(second.y - first.y)];
  const [length, way] = across >= down ? [across, "across"] : [down, "down"];
  const count = { type: "number", name: "squares", min: 1, max: longestSide, required: true, autofocus: true };
  const answer = await ask("Align the picture", [field(`Counting ${way}, how many of the picture's squares apart are they?`, count)], { accept: "Align" });
  aligning = false;
  set({ anchor: null });
  if (answer) change("align", placed(state.plan.picture, first, length / answer.get("squares")));
}

function placing({ left, top, width, height }) {
  const measure = (label, name, value, min) => field(label, { type: "number", name, value: Number(value.toFixed(3)), step: "any", min, required: true });
  const [columns, rows] = [left + width, top + height].map((edge) => Math.min(longestSide, Math.max(1, Math.ceil(edge - SLIVER))));
  function toggle() {
    aligning = !aligning;
    set({ anchor: null, panning: false });
  }
  return [
    h("button", { "aria-pressed": aligning, onclick: toggle }, icon("target"), "Align by two corners"),
    (columns !== size().columns || rows !== size().rows) &&
      h("button", { onclick: () => change("resize", { columns, rows }) }, icon("fit"), `Fit the map to it: ${columns} × ${rows}`),
    h("form.stack", { onsubmit: numbers((place) => change("align", place)) },
      group("Its place and size, in squares", h(".palette",
        measure("Left", "left", left), measure("Top", "top", top), measure("Width", "width", width, 0.1), measure("Height", "height", height, 0.1))),
      h("button", "Apply")),
  ];
}

const cross = (point) => point && h("path.nib", { d: `M${point.x - 0.4} ${point.y}h.8M${point.x} ${point.y - 0.4}v.8` });

export const picturing = {
  title: "Picture",
  step: ({ x, y }, across, down, fine) => ({ x: x + across * (fine ? 0.02 : 0.25), y: y + down * (fine ? 0.02 : 0.25) }),

  hint() {
    if (!aligning) return state.plan.picture ? "The picture is only for show: ground and walls decide what blocks." : "A PNG, JPEG, WebP or GIF goes under the grid.";
    return state.anchor ? "Now choose another corner, far from the first." : "Zoom in, and choose a corner of the picture's own grid.";
  },

  tap(point) {
    if (!aligning || !state.plan.picture) return;
    if (state.anchor && apart(state.anchor, point) > 0.1) alignBy(state.anchor, point);
    else set({ anchor: point });
  },

  sketch: (pointer) => aligning && [cross(state.anchor), cross(pointer)],

  panel() {
    const { picture } = state.plan;
    return [
      picture && !picture.url && h("p.notice.warn", `The scene names the picture ${picture.file}, which didn't come with it. Choose it here.`),
      h(".row",
        pictureButton(picture?.url ? "Replace" : "Choose a picture", (file) => send("background", { name: file.name }, file)),
        picture && h("button.danger", { onclick: () => change("bare") }, icon("trash"), "Remove")),
      picture?.url && placing(picture),
      h("a.button.ghost", { href: "/maps/import" }, icon("upload"), "A new scene from a Universal VTT map"),
    ];
  },
};
