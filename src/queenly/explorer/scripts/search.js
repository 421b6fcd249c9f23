// The port of steps.py, and of the searches in mistakes.py that can be traced.
// The tests hold it to Python's steps, one by one.

import { DATA } from "./data.js";
import { allSquares, conflicts, LINE_INDEX, range, rowOf, squareAt } from "./rules.js";

/**
 * @import { Line, Square, Start } from "./rules.js"
 * @typedef {"back" | "stay" | "drop" | "return"} BackUp
 * @typedef {"start" | "illegal" | "place" | "refuse" | "blocked" | "dead-end" | "solution"
 *   | BackUp | "done"} Kind
 * @typedef {object} Step
 * @property {Kind} kind
 * @property {number} depth
 * @property {number} solutions
 * @property {Square} square or NOWHERE
 * @property {Square} by or NOWHERE
 * @property {Line | null} line
 * @typedef {object} Decisions
 * @property {(rows: number[]) => number[]} openRows
 * @property {(n: number) => number} columns
 * @property {(square: Square, other: Square, line: Line, n: number) => boolean} sees
 * @property {(below: number) => BackUp} backUp
 */

export const NOWHERE = -1;

/** @type {Decisions} */
const RIGHT = {
  openRows: (rows) => rows,
  columns: (n) => n,
  sees: () => true,
  backUp: () => "back",
};

/** @type {Record<string, Partial<Decisions>>} by the name of the Python class */
const FAULTS = {
  NeverUndone: { backUp: () => "stay" },
  ResultDropped: { backUp: (below) => (below ? "drop" : "back") },
  ReturnsFirstCall: { backUp: () => "return" },
  NoMinorDiagonals: { sees: (_square, _other, line) => line !== "minor" },
  NeighbourDiagonals: {
    sees: (square, other, line) =>
      line === "row" || line === "column" || Math.abs(rowOf(square) - rowOf(other)) === 1,
  },
  NoLowerDiagonals: {
    sees: (square, _other, line, n) =>
      LINE_INDEX[line](square) >= 0 && LINE_INDEX[line](square) < n,
  },
  LastRowUnfilled: { openRows: (rows) => rows.slice(0, -1) },
  LastColumnUntried: { columns: (n) => n - 1 },
};

/** @type {(kind: Kind) => boolean} */
export const leavesPiece = (kind) => kind === "stay" || kind === "return";

/**
 * The rows that a search fills and its steps, cut off at the budget.
 * @param {Start} start
 * @param {string} mistake an id, or "" for the right search
 */
export function search(start, mistake) {
  const { n } = start;
  const decide = { ...RIGHT, ...FAULTS[DATA.mistakes[mistake]?.search] };
  const rows = decide.openRows(range(n).filter((row) => !start.pieces.map(rowOf).includes(row)));
  const blocked = new Set(start.blocked);
  const through = linesThrough(start);
  /** @type {Step[]} */
  const steps = [];

  /**
   * @param {Kind} kind
   * @param {number} depth
   * @param {number} solutions
   * @param {Line | null} line
   */
  const tell = (kind, depth, solutions, square = NOWHERE, by = NOWHERE, line = null) => {
    if (steps.length <= DATA.stepBudget) steps.push({ kind, depth, solutions, square, by, line });
  };

  /** @param {Square} square */
  function put(square) {
    for (const { others } of through[square]) others.push(square);
  }

  /** @param {Square} square */
  function take(square) {
    for (const { others } of through[square]) others.splice(others.indexOf(square), 1);
  }

  /** @param {Square} square */
  function attack(square) {
    for (const { line, others } of through[square]) {
      for (const by of others) if (decide.sees(square, by, line, n)) return { by, line };
    }
    return null;
  }

  /** @type {(depth: number, before: number) => number} */
  function solve(depth, before) {
    if (depth === rows.length) {
      tell("solution", depth, before + 1);
      return 1;
    }
    let found = 0;
    let stuck = true;
    for (let column = 0; column < decide.columns(n) && steps.length <= DATA.stepBudget; column++) {
      const square = squareAt(rows[depth], column);
      const refusal = attack(square);
      if (blocked.has(square)) tell("blocked", depth, before + found, square);
      else if (refusal) tell("refuse", depth, before + found, square, refusal.by, refusal.line);
      else {
        stuck = false;
        put(square);
        tell("place", depth + 1, before + found, square);
        const below = solve(depth + 1, before + found);
        const kind = decide.backUp(below);
        if (kind !== "drop") found += below;
        if (!leavesPiece(kind)) take(square);
        tell(kind, depth, before + found, square);
        if (kind === "return") break;
      }
    }
    if (stuck) tell("dead-end", depth, before + found, squareAt(rows[depth], 0));
    return found;
  }

  const legal =
    conflicts(start.piece, start.pieces).length === 0 &&
    !start.pieces.some((square) => blocked.has(square));
  start.pieces.forEach(put);
  tell("start", 0, 0);
  if (!legal) tell("illegal", 0, 0);
  tell("done", 0, legal ? solve(0, 0) : 0);
  return { rows, steps };
}

/**
 * For each square, its lines, each with the live list of the pieces on it.
 * @param {Start} start
 */
function linesThrough({ n, piece }) {
  /** @type {Record<string, Square[]>} */
  const onLine = {};
  /** @type {{ line: Line, others: Square[] }[][]} */
  const through = Array(squareAt(n, 0));
  for (const square of allSquares(n)) {
    through[square] = DATA.attacks[piece].map((line) => {
      const name = `${line} ${LINE_INDEX[line](square)}`;
      onLine[name] ??= [];
      return { line, others: onLine[name] };
    });
  }
  return through;
}
