// Panning, zooming and pinching an SVG, and telling taps from drags.

const SLOP = 6; // pixels that a tap may wander
const MARGIN = 3.5; // units to be seen around a point that is revealed
const SCALES = [4, 180]; // pixels to a unit

/**
 * Takes over `svg`'s viewBox. Handlers get a point in the drawing's units, and the event:
 * `tap` and `hover` (null on leaving); `grab`, which claims a drag by answering `{ move, drop, cancel }`; and `moved()`.
 */
export function panZoom(svg, { tap, hover, grab, moved } = {}) {
  const camera = { x: 0, y: 0, scale: 40 }; // the point in the middle
  const pointers = new Map();
  let press, fitted;

  function show() {
    const { width, height } = svg.getBoundingClientRect();
    if (!width || !height) return;
    if (fitted) {
      const scale = Math.min(width / fitted.width, height / fitted.height, SCALES[1] / 2);
      Object.assign(camera, { x: fitted.x + fitted.width / 2, y: fitted.y + fitted.height / 2, scale });
    }
    const [across, down] = [width / camera.scale, height / camera.scale];
    const box = `${camera.x - across / 2} ${camera.y - down / 2} ${across} ${down}`;
    if (box !== svg.getAttribute("viewBox")) svg.setAttribute("viewBox", box); // even the same has everything redrawn
    moved?.();
  }
  function at({ clientX, clientY }) {
    const { left, top, width, height } = svg.getBoundingClientRect();
    return { x: camera.x + (clientX - left - width / 2) / camera.scale, y: camera.y + (clientY - top - height / 2) / camera.scale };
  }
  function look(change) {
    fitted = null;
    Object.assign(camera, change);
    show();
  }
  function zoom(factor, { x, y } = camera) {
    const scale = Math.min(SCALES[1], Math.max(SCALES[0], camera.scale * factor));
    const kept = camera.scale / scale;
    look({ scale, x: x + (camera.x - x) * kept, y: y + (camera.y - y) * kept });
  }
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  svg.addEventListener("pointerdown", (event) => {
    if (event.button === 2) return;
    pointers.set(event.pointerId, event);
    if (pointers.size > 1) press?.drag?.cancel?.();
    press = pointers.size > 1 ? { far: true } : { event, far: false, drag: event.button ? null : grab?.(at(event), event) };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return event.pointerType !== "touch" && hover?.(at(event), event);
    if (!(press.far ||= apart(event, press.event) > SLOP)) return;
    pointers.set(event.pointerId, event);
    if (press.drag) return press.drag.move?.(at(event), event);
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) return zoom(apart(event, other) / (apart(last, other) || 1), at(other));
    look({ x: camera.x - (event.clientX - last.clientX) / camera.scale, y: camera.y - (event.clientY - last.clientY) / camera.scale });
  });
  svg.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (press.far) return press.drag?.drop?.(at(event), event);
    if (press.event.button === 0) tap?.(at(event), press.event);
  });
  svg.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && press.drag?.cancel?.());
  svg.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && hover?.(null, event));
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015)), at(event));
  }, { passive: false });
  new ResizeObserver(show).observe(svg);

  return {
    at,
    zoom,
    look,
    camera,
    /** Show this box, `{ x, y, width, height }`, and keep to it until the user moves the view. */
    fit(box) {
      fitted = box;
      show();
    },
    /** Whether it still keeps to that box. */
    keepsTo: (box) => fitted === box,
    /** Where a point is, in pixels from the SVG's top left corner. */
    pixel: ({ x, y }) => ({ x: (x - camera.x) * camera.scale + svg.clientWidth / 2, y: (y - camera.y) * camera.scale + svg.clientHeight / 2 }),
    /** Slide the view just far enough to have a point well inside it. */
    reveal({ x, y }) {
      const slid = (middle, point, pixels) => {
        const slack = Math.max(0, pixels / 2 / camera.scale - MARGIN);
        return Math.min(point + slack, Math.max(point - slack, middle));
      };
      if (!fitted) look({ x: slid(camera.x, x, svg.clientWidth), y: slid(camera.y, y, svg.clientHeight) });
    },
  };
}
