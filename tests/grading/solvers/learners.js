// Solvers as learners write them, sharing no code with Queenly: node learners.js NAME N.

const emptyBoard = (n) => Array.from({ length: n }, () => Array(n).fill(0));

function crowded(board, row, column, step) {
  let pieces = 0;
  for (let r = row, c = column; r < board.length; r++, c += step) {
    pieces += board[r][c] ?? 0;
  }
  return pieces > 1;
}

function hasConflict(board, { steps = [1, -1], fromSides = true } = {}) {
  const n = board.length;
  for (let i = 0; i < n; i++) {
    if (board[i].reduce((a, b) => a + b) > 1 || crowded(board, 0, i, 0)) return true;
    for (const step of steps) {
      if (crowded(board, 0, i, step)) return true;
      if (fromSides && crowded(board, i, step === 1 ? 0 : n - 1, step)) return true;
    }
  }
  return false;
}

function solveAll(n, keep, check) {
  const board = emptyBoard(n);
  const found = [];
  (function place(row) {
    if (row === n) return found.push(keep(board));
    for (let column = 0; column < n; column++) {
      board[row][column] = 1;
      if (!hasConflict(board, check)) place(row + 1);
      board[row][column] = 0;
    }
  })(0);
  return found;
}

const copy = (board) => board.map((row) => [...row]);
const isSafe = (queens, c) =>
  queens.every((q, r) => q !== c && Math.abs(q - c) !== queens.length - r);

function countFrom(n, queens) {
  if (queens.length === n) return 1;
  let total = 0;
  for (let c = 0; c < n; c++) if (isSafe(queens, c)) total += countFrom(n, [...queens, c]);
  return total;
}

let solutionCount = 0;

const solvers = {
  rightList: (n) => solveAll(n, copy),
  rightFind: (n) => solveAll(n, copy)[0],
  rightRooks: (n) => JSON.stringify(solveAll(n, copy, { steps: [] })),
  shortenedRooks: (n) => solveAll(n, copy, { steps: [] }),
  slicedBoard: (n) => solveAll(n, (board) => board.slice()),
  pushesTheBoard: (n) => JSON.stringify(solveAll(n, (board) => board)),
  topRowDiagonals: (n) => solveAll(n, copy, { fromSides: false }).length,
  oneDiagonal: (n) => solveAll(n, copy, { steps: [-1] })[0] ?? null,
  noDiagonals: (n) => solveAll(n, copy, { steps: [] }).length,

  neverToggledBack(n) {
    const board = emptyBoard(n);
    let count = 0;
    (function place(row) {
      if (row === n) return count++;
      for (let column = 0; column < n; column++) {
        board[row][column] = 1;
        if (!hasConflict(board)) place(row + 1);
      }
    })(0);
    return `Number of solutions for ${n} queens: ${count}`;
  },

  returnsFromForEach(n, queens = []) {
    if (queens.length === n) return queens;
    [...Array(n).keys()].forEach((c) => {
      if (isSafe(queens, c)) return solvers.returnsFromForEach(n, [...queens, c]);
    });
  },

  stopsAtFirst(n, queens = []) {
    if (queens.length === n) return 1;
    for (let c = 0; c < n; c++) {
      if (isSafe(queens, c) && solvers.stopsAtFirst(n, [...queens, c])) return 1;
    }
    return 0;
  },

  neighboursOnly(n, queens = []) {
    if (queens.length === n) return 1;
    let total = 0;
    for (let c = 0; c < n; c++) {
      if (queens.includes(c) || Math.abs(queens.at(-1) - c) === 1) continue;
      total += solvers.neighboursOnly(n, [...queens, c]);
    }
    return total;
  },

  mirrorDoubled(n) {
    if (n === 1) return 1;
    let total = 0;
    for (let c = 0; c < n / 2; c++) total += 2 * countFrom(n, [c]);
    return total;
  },

  calledTwice(n) {
    const solve = () => (solutionCount += countFrom(n, []));
    solve();
    return solve();
  },
};

console.log(solvers[process.argv[2]](Number(process.argv[3])));
