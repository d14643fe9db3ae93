// Panning, zooming and pinching an SVG, and telling taps from drags.

const TAP_TOLERANCE = 6; // pixels that a tap may wander
const REVEAL_MARGIN = 3.5; // units to be seen around a point that is revealed
const LEAST_SCALE = 4; // pixels to a unit
const MOST_SCALE = 180;

/** @typedef {{ clientX: number, clientY: number }} ScreenPoint */

/**
 * Handlers get points in the drawing's units.
 * @typedef {object} PanZoomHandlers
 * @property {(point: Point, event: PointerEvent) => unknown} [tap]
 * @property {(point: Point | null) => unknown} [hover] It gets null when the pointer leaves.
 * @property {(point: Point) => Drag | null | undefined} [startDrag] It returns handlers to take over a drag, which
 *   otherwise pans.
 * @property {() => unknown} [moved] It is called whenever the view has been set.
 */

/** @type {(a: ScreenPoint, b: ScreenPoint) => number} */
const pixelsApart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * Let the user pan and zoom an SVG through its viewBox. Returns a camera, with which code can do the same.
 * @param {SVGSVGElement} svg
 * @param {PanZoomHandlers} [handlers]
 */
export function panZoom(svg, { tap, hover, startDrag, moved } = {}) {
  /** The point in the middle of the view, and the pixels to a unit. */
  const position = { x: 0, y: 0, scale: 40 };
  /** @type {Map<number, PointerEvent>} The last event of each pointer that is down. */
  const pointers = new Map();
  /** @type {{ event: PointerEvent, dragging: boolean, drag?: Drag | null }} The latest press. */
  let press;
  /** @type {Box | null} */
  let fitted = null;

  function updateViewBox() {
    const { width, height } = svg.getBoundingClientRect();
    if (!width || !height) return;
    if (fitted) {
      const scale = Math.min(width / fitted.width, height / fitted.height, MOST_SCALE / 2);
      Object.assign(position, { x: fitted.x + fitted.width / 2, y: fitted.y + fitted.height / 2, scale });
    }
    const [across, down] = [width / position.scale, height / position.scale];
    const box = `${position.x - across / 2} ${position.y - down / 2} ${across} ${down}`;
    // Setting even the same value would have the browser draw everything again.
    if (box !== svg.getAttribute("viewBox")) svg.setAttribute("viewBox", box);
    moved?.();
  }

  /** @type {(event: ScreenPoint) => Point} */
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = svg.getBoundingClientRect();
    return {
      x: position.x + (clientX - left - width / 2) / position.scale,
      y: position.y + (clientY - top - height / 2) / position.scale,
    };
  }

  /** @param {Point & { scale?: number }} change */
  function moveTo(change) {
    fitted = null;
    Object.assign(position, change);
    updateViewBox();
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] The point that stays where it is.
   */
  function zoom(factor, { x, y } = position) {
    const scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, position.scale * factor));
    const ratio = position.scale / scale;
    moveTo({ scale, x: x + (position.x - x) * ratio, y: y + (position.y - y) * ratio });
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button === 2) return;
    pointers.set(event.pointerId, event);
    if (pointers.size > 1) {
      press.drag?.cancel?.();
      press = { event, dragging: true };
    } else press = { event, dragging: false, drag: event.button ? null : startDrag?.(pointOf(event)) };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return event.pointerType !== "touch" && hover?.(pointOf(event));
    press.dragging ||= pixelsApart(event, press.event) > TAP_TOLERANCE;
    if (!press.dragging) return;
    pointers.set(event.pointerId, event);
    if (press.drag) return press.drag.move?.(pointOf(event));
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) return zoom(pixelsApart(event, other) / (pixelsApart(last, other) || 1), pointOf(other));
    moveTo({
      x: position.x - (event.clientX - last.clientX) / position.scale,
      y: position.y - (event.clientY - last.clientY) / position.scale,
    });
  });
  svg.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (press.dragging) return press.drag?.drop?.(pointOf(event));
    if (press.event.button === 0) tap?.(pointOf(event), press.event);
  });
  svg.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && press.drag?.cancel?.());
  svg.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && hover?.(null));
  svg.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015)), pointOf(event));
    },
    { passive: false },
  );
  new ResizeObserver(updateViewBox).observe(svg);

  return {
    zoom,
    moveTo,
    position,
    /**
     * Show this box, and keep to it until the user moves the view.
     * @param {Box} box
     */
    fit(box) {
      fitted = box;
      updateViewBox();
    },
    /** @param {Box} box */
    isFittedTo: (box) => fitted === box,
    /**
     * Return where a point is, in pixels from the SVG's top left corner.
     * @param {Point} point
     */
    toPixels: ({ x, y }) => ({
      x: (x - position.x) * position.scale + svg.clientWidth / 2,
      y: (y - position.y) * position.scale + svg.clientHeight / 2,
    }),
    /**
     * Slide the view just far enough to have a point well inside it.
     * @param {Point} point
     */
    reveal({ x, y }) {
      /** @type {(middle: number, point: number, pixels: number) => number} */
      const slide = (middle, point, pixels) => {
        const slack = Math.max(0, pixels / 2 / position.scale - REVEAL_MARGIN);
        return Math.min(point + slack, Math.max(point - slack, middle));
      };
      if (!fitted) moveTo({ x: slide(position.x, x, svg.clientWidth), y: slide(position.y, y, svg.clientHeight) });
    },
  };
}
