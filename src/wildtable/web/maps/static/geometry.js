// Measuring between points on the map, for the editor's tools.

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Return the point that is `share` of the way from `a` to `b`.
 * @type {(a: Point, b: Point, share: number) => Point}
 */
export const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/**
 * Return points along a pointer's move, close enough together that a quick move skips nothing.
 * @type {(from: Point, to: Point) => Point[]}
 */
export function pointsAlong(from, to) {
  const steps = Math.ceil(distance(from, to) * 4) || 1;
  return Array.from({ length: steps }, (_, index) => between(from, to, (index + 1) / steps));
}

/**
 * Return the middle of the square that is some columns and rows away from a point.
 * @type {(from: Point, across: number, down: number) => Point}
 */
export const stepBySquares = ({ x, y }, across, down) => ({
  x: Math.floor(x) + across + 0.5,
  y: Math.floor(y) + down + 0.5,
});
