// The nodes at each depth, beside the tree, and the product that they make.

import { find, setMarkup, setText } from "./dom.js";
import { figure, say } from "./words.js";

/** @type {(recording: import("./recording.js").Recording, at: number) => void} */
export function drawDepths(recording, at) {
  const totals = recording.levels.map((level) => level.length);
  const names = [say("tree.start"), ...recording.rows.map((index) => say("line.row", { index }))];
  const most = Math.max(...totals);
  const counts = totals.map((total, depth) => {
    const seen = recording.visited(depth, at);
    const shares = `--seen:${(100 * seen) / most}%;--total:${(100 * total) / most}%`;
    return `<li style="${shares}"><span><b>${figure(seen)}</b> / ${figure(total)}</span></li>`;
  });
  find("#tree-card").style.setProperty("--levels", String(totals.length));
  setMarkup(find("#depth-names"), names.map((name) => `<li>${name}</li>`).join(""));
  setMarkup(find("#depth-counts"), counts.join(""));
  setText(find("#product"), recording.complete ? product(totals) : "");
}

/** The average number of children at each depth, multiplied out. @param {number[]} totals */
function product(totals) {
  const factors = totals
    .slice(1)
    .map((total, above) => total / totals[above])
    .filter(Number.isFinite);
  if (factors.length === 0) return "";
  const sign = factors.every(Number.isInteger) ? "=" : "≈";
  const result = figure(totals[totals.length - 1]);
  return `${factors.map(figure).join(" × ")} ${sign} ${result}`;
}
