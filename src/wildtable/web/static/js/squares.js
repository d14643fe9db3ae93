// Squares' names, and outlines around sets of squares. One unit is one square, and A1's corner is at 0, 0.

export const columnName = (x) => (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));

export const squareName = ({ x, y }) => `${columnName(Math.floor(x))}${Math.floor(y) + 1}`;

/** The top left corner of a square such as "B2". */
export function corner(name) {
  const [, letters, row] = name.match(/([A-Z]+)(\d+)/);
  return { x: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1, y: row - 1 };
}

export function centre(name) {
  const { x, y } = corner(name);
  return { x: x + 0.5, y: y + 0.5 };
}

/** Each square that has `symbol` in `rows`, as `{ x, y }`. */
export function squaresOf(rows, symbol) {
  const squares = [];
  rows.forEach((row, y) => {
    for (let x = row.indexOf(symbol); x >= 0; x = row.indexOf(symbol, x + 1)) squares.push({ x, y });
  });
  return squares;
}

/** Path data that fills the squares that have `symbol` in `rows`. It is quicker than an outline, but can't be stroked. */
export function stripes(rows, symbol) {
  const runs = new RegExp(`[${symbol}]+`, "g");
  let data = "";
  rows.forEach((row, y) => {
    for (let run; (run = runs.exec(row)); ) data += `M${run.index} ${y}H${runs.lastIndex}v1H${run.index}z`;
  });
  return data;
}

const WIDE = 1024; // a square, or its top left corner, goes by the number `y * WIDE + x`
const WAYS = [1, WIDE, -1, -WIDE]; // clockwise from the top: how each side of a square runs
const [ACROSS, DOWN] = [[1, 0, -1, 0], [0, 1, 0, -1]];

/** Path data for the outline of some squares, with corners rounded by `radius`. It walks round each edge of them. */
export function outline(squares, radius = 0) {
  const inside = new Set(squares.map(({ x, y }) => y * WIDE + x));
  const walked = new Set(); // the squares whose top side has been
  let data = "";
  for (const start of inside) {
    if (inside.has(start - WIDE) || walked.has(start)) continue;
    let square = start, side = 0, pen = "M";
    do {
      if (side === 0) walked.add(square);
      const left = (side + 3) % 4, ahead = square + WAYS[side];
      const next = !inside.has(ahead) ? (side + 1) % 4 : inside.has(ahead + WAYS[left]) ? left : side;
      if (next !== side) {
        const x = (square % WIDE) + (side < 2), y = Math.floor(square / WIDE) + (side === 1 || side === 2);
        data += radius
          ? `${pen}${x - ACROSS[side] * radius} ${y - DOWN[side] * radius}Q${x} ${y} ${x + ACROSS[next] * radius} ${y + DOWN[next] * radius}`
          : `${pen}${x} ${y}`;
        pen = "L";
      }
      square = next === side ? ahead : next === left ? ahead + WAYS[left] : square;
      side = next;
    } while (square !== start || side !== 0);
    data += "Z";
  }
  return data;
}
