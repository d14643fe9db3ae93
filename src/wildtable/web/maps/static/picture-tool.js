// The Picture tab: choosing a background, and aligning its own grid with the map's.

import { h, icon } from "/static/js/dom.js";
import { ask } from "/static/js/notices.js";
import { changeForm, field, group, pictureButton } from "./controls.js";
import { distance } from "./geometry.js";
import { LONGEST_SIDE, mapSize, scene, send, sendChange, state, update } from "./state.js";

const SLIVER = 0.15; // of a square: too little of the picture to be worth a row or column

let aligning = false;

/**
 * Return the change that makes the picture's own squares match the map's.
 * @param {Server.EditorPicture} picture
 * @param {Point} corner A corner of the picture's grid.
 * @param {number} size How long one of its squares is now, in the map's squares.
 * @returns {Server.AlignPicture}
 */
function alignment({ left, top, width, height }, corner, size) {
  /** @param {number} toCorner */
  const offset = (toCorner) => Math.ceil(toCorner / size - SLIVER) - toCorner / size;
  return {
    do: "align",
    left: offset(corner.x - left),
    top: offset(corner.y - top),
    width: width / size,
    height: height / size,
  };
}

/** @type {(first: Point, second: Point) => Promise<void>} */
async function alignByCorners(first, second) {
  const [across, down] = [Math.abs(second.x - first.x), Math.abs(second.y - first.y)];
  const question = `Counting ${across >= down ? "across" : "down"}, how many of the picture's squares apart are they?`;
  const input = { type: "number", name: "squares", min: 1, max: LONGEST_SIDE, required: true, autofocus: true };
  const answer = await ask("Align the picture", [field(question, input)], { accept: "Align" });
  aligning = false;
  update({ anchor: null });
  const { picture } = scene();
  if (answer && picture) sendChange(alignment(picture, first, Math.max(across, down) / Number(answer.get("squares"))));
}

function toggleAligning() {
  aligning = !aligning;
  update({ anchor: null, panning: false });
}

/** @type {(values: Record<string, unknown>) => Server.AlignPicture} */
const typedPlace = ({ left, top, width, height }) => ({
  do: "align",
  left: Number(left),
  top: Number(top),
  width: Number(width),
  height: Number(height),
});

/** @param {Server.EditorPicture} picture */
function placeControls({ left, top, width, height }) {
  /** @type {(label: string, name: string, value: number, min?: number) => VirtualElement} */
  const number = (label, name, value, min) =>
    field(label, { type: "number", name, value: Number(value.toFixed(3)), step: "any", min, required: true });
  const [columns, rows] = [left + width, top + height].map((edge) =>
    Math.min(LONGEST_SIDE, Math.max(1, Math.ceil(edge - SLIVER))),
  );
  return [
    h("button", { "aria-pressed": aligning, onclick: toggleAligning }, icon("target"), "Align by two corners"),
    (columns !== mapSize().columns || rows !== mapSize().rows) &&
      h(
        "button",
        { onclick: () => sendChange({ do: "resize", columns, rows }) },
        icon("fit"),
        `Fit the map to it: ${columns} × ${rows}`,
      ),
    changeForm(
      "picture",
      typedPlace,
      group(
        "Its place and size, in squares",
        h(
          ".palette",
          number("Left", "left", left),
          number("Top", "top", top),
          number("Width", "width", width, 0.1),
          number("Height", "height", height, 0.1),
        ),
      ),
      h("button", "Apply"),
    ),
  ];
}

/** @param {Point | null} point */
const cross = (point) =>
  point && h("path.tool-cursor", { d: `M${point.x - 0.4} ${point.y}h.8M${point.x} ${point.y - 0.4}v.8` });

/** @type {import("./state.js").Tool} */
export const pictureTool = {
  title: "Picture",
  step: ({ x, y }, across, down, fine) => ({
    x: x + across * (fine ? 0.02 : 0.25),
    y: y + down * (fine ? 0.02 : 0.25),
  }),

  hint() {
    if (!aligning)
      return scene().picture
        ? "The picture is only for show: ground and walls decide what blocks."
        : "A PNG, JPEG, WebP, GIF, HEIC or AVIF goes under the grid.";
    return state.anchor
      ? "Now choose another corner, far from the first."
      : "Zoom in, and choose a corner of the picture's own grid.";
  },

  tap(point) {
    if (!aligning || !scene().picture) return;
    if (state.anchor && distance(state.anchor, point) > 0.1) alignByCorners(state.anchor, point);
    else update({ anchor: point });
  },

  overlay: (pointer) => aligning && [cross(state.anchor), cross(pointer)],

  panel() {
    const { picture } = scene();
    return [
      picture &&
        !picture.url &&
        h("p.notice.warn", `The scene names the picture ${picture.file}, which didn't come with it. Choose it here.`),
      h(
        ".row",
        pictureButton(picture?.url ? "Replace" : "Choose a picture", (file) =>
          send("background", { name: file.name }, file),
        ),
        picture && h("button.danger", { onclick: () => sendChange({ do: "bare" }) }, icon("trash"), "Remove"),
      ),
      picture?.url && placeControls(picture),
      h("a.button.ghost", { href: "/maps/import" }, icon("upload"), "A new scene from a Universal VTT map"),
    ];
  },
};
