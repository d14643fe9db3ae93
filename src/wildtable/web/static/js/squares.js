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

/** The squares, as `{ x, y }`, whose symbol in `rows` is one of `symbols`. */
export const squaresOf = (rows, symbols) =>
  rows.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbols.includes(symbol) ? [{ x, y }] : [])));

const SIDES = [[0, 0, 1, 0], [1, 0, 0, 1], [1, 1, -1, 0], [0, 1, 0, -1]]; // clockwise: where each starts, and its way

/** Path data for the outline of some squares, with corners rounded by `radius`. */
export function outline(squares, radius = 0) {
  const inside = new Set(squares.map(({ x, y }) => `${x} ${y}`));
  const edges = new Map();
  for (const { x, y } of squares) {
    SIDES.forEach(([left, top, dx, dy], side) => {
      if (!inside.has(`${x + dy} ${y - dx}`)) edges.set(`${x + left} ${y + top} ${side}`, [x + left, y + top, side]);
    });
  }
  let data = "";
  for (let [x, y, side] of edges.values()) {
    const first = side;
    const [startX, startY] = [x, y];
    let pen = "M";
    do {
      edges.delete(`${x} ${y} ${side}`);
      const [, , dx, dy] = SIDES[side];
      [x, y] = [x + dx, y + dy];
      const goesOn = (way) => edges.has(`${x} ${y} ${way}`) || (x === startX && y === startY && way === first);
      const next = [1, 0, 3].map((turn) => (side + turn) % 4).find(goesOn);
      if (next !== side) {
        const [, , ex, ey] = SIDES[next];
        data += `${pen}${x - dx * radius} ${y - dy * radius}Q${x} ${y} ${x + ex * radius} ${y + ey * radius}`;
        pen = "L";
      }
      side = next;
    } while (x !== startX || y !== startY || side !== first);
    data += "Z";
  }
  return data;
}
