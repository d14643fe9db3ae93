// Squares' names, and outlines around sets of squares. One unit is one square, and A1's corner is at 0, 0.

/** @type {Record<string, [across: number, down: number] | undefined>} */
export const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(x: number) => string} */
export const columnName = (x) =>
  (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));

/**
 * Return the name of the square that a point lies in.
 * @param {Point} point
 */
export const squareName = ({ x, y }) => `${columnName(Math.floor(x))}${Math.floor(y) + 1}`;

/**
 * Return the top left corner of a square.
 * @param {string} name Such as "B2".
 * @returns {Point}
 */
export function corner(name) {
  const digits = name.search(/\d/);
  const column = [...name.slice(0, digits)].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { x: column - 1, y: Number(name.slice(digits)) - 1 };
}

/** @type {(name: string) => Point} */
export function centre(name) {
  const { x, y } = corner(name);
  return { x: x + 0.5, y: y + 0.5 };
}

/**
 * Return the top left corner of each square that has `symbol` in `rows`.
 * @param {string[]} rows
 * @param {string} symbol
 */
export function squaresOf(rows, symbol) {
  /** @type {Point[]} */
  const squares = [];
  rows.forEach((row, y) => {
    for (let x = row.indexOf(symbol); x >= 0; x = row.indexOf(symbol, x + 1)) squares.push({ x, y });
  });
  return squares;
}

/**
 * Return path data that fills the squares that have `symbol` in `rows`.
 * It is quicker than an outline, but can't be stroked.
 * @param {string[]} rows
 * @param {string} symbol
 */
export function stripes(rows, symbol) {
  const runs = new RegExp(`[${symbol}]+`, "g");
  let data = "";
  rows.forEach((row, y) => {
    for (let run = runs.exec(row); run; run = runs.exec(row))
      data += `M${run.index} ${y}H${runs.lastIndex}v1H${run.index}z`;
  });
  return data;
}

// An outline knows a square by the number `y * STRIDE + x`, and its sides by 0 to 3, clockwise from the top.
// The three lists give the direction in which each side is walked.
const STRIDE = 1024;
const STEPS = [1, STRIDE, -1, -STRIDE];
const ACROSS = [1, 0, -1, 0];
const DOWN = [0, 1, 0, -1];

/**
 * Return path data for the outline of some squares, by walking clockwise round each of their edges.
 * @param {Point[]} squares Their top left corners.
 * @param {number} [radius] How much the corners are rounded.
 */
export function outline(squares, radius = 0) {
  const inside = new Set(squares.map(({ x, y }) => y * STRIDE + x));
  const topWalked = new Set();
  let data = "";
  for (const start of inside) {
    if (inside.has(start - STRIDE) || topWalked.has(start)) continue;
    let square = start;
    let side = 0;
    let pen = "M";
    do {
      if (side === 0) topWalked.add(square);
      const left = (side + 3) % 4;
      const ahead = square + STEPS[side];
      const next = !inside.has(ahead) ? (side + 1) % 4 : inside.has(ahead + STEPS[left]) ? left : side;
      if (next !== side) {
        const x = (square % STRIDE) + (side < 2 ? 1 : 0);
        const y = Math.floor(square / STRIDE) + (side === 1 || side === 2 ? 1 : 0);
        if (radius) {
          data += `${pen}${x - ACROSS[side] * radius} ${y - DOWN[side] * radius}`;
          data += `Q${x} ${y} ${x + ACROSS[next] * radius} ${y + DOWN[next] * radius}`;
        } else data += `${pen}${x} ${y}`;
        pen = "L";
      }
      if (next === side) square = ahead;
      else if (next === left) square = ahead + STEPS[left];
      side = next;
    } while (square !== start || side !== 0);
    data += "Z";
  }
  return data;
}
