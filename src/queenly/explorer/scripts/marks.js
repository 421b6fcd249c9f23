// SVG for what stands on a board, in the units of the pieces' shapes.

import { allSquares, columnOf, conflicts, LINE_INDEX, rowOf } from "./rules.js";

/** @import { Piece, Square } from "./rules.js" */

export const SIDE = 40;

/** @type {(square: Square) => number} */
const centreX = (square) => (columnOf(square) + 0.5) * SIDE;
/** @type {(square: Square) => number} */
const centreY = (square) => (rowOf(square) + 0.5) * SIDE;

/** @type {(shape: string, square: Square, style?: string) => string} */
export const shapeMark = (shape, square, style = "") =>
  `<use href="#${shape}" class="${shape} ${style}" ` +
  `x="${columnOf(square) * SIDE}" y="${rowOf(square) * SIDE}"/>`;

/** @type {(from: Square, to: Square, style: string) => string} */
export const lineMark = (from, to, style) =>
  `<path class="${style}" d="M${centreX(from)} ${centreY(from)}L${centreX(to)} ${centreY(to)}"/>`;

/** @type {(piece: Piece, pieces: Square[]) => string} */
export const conflictMarks = (piece, pieces) =>
  conflicts(piece, pieces)
    .map(({ squares }) => lineMark(squares[0], squares[squares.length - 1], "conflict"))
    .join("");

/**
 * Each diagonal of one kind as a thread from the square where it starts, with its index on
 * every square.
 * @param {number} n
 * @param {"major" | "minor"} line
 */
export function diagonalMarks(n, line) {
  const squares = allSquares(n);
  const corner = line === "major" ? -11.5 : 11.5;
  const marks = squares.map((square) => {
    const index = LINE_INDEX[line](square);
    const along = squares.filter((other) => LINE_INDEX[line](other) === index);
    const [x, y] = [centreX(square) + corner, centreY(square) - 11.5];
    const label = String(index).replace("-", "−");
    const starts = square === along[0];
    const length = (along.length - 1) * SIDE + 31.5;
    const thread = `<path class="thread" d="M${x} ${y}l${-Math.sign(corner) * length} ${length}"/>`;
    return `<g class="${starts ? "diagonal-start" : "diagonal"}">${starts ? thread : ""}
      <circle cx="${x}" cy="${y}" r="${starts ? 7.8 : 6}"/><text x="${x}" y="${y}">${label}</text></g>`;
  });
  return marks.join("");
}
