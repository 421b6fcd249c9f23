// Holds the state, runs the searches that it asks for, and hands both to the views.

import { BoardView } from "./board.js";
import { drawComparison } from "./comparison.js";
import { drawDepths } from "./depths.js";
import { find, setText } from "./dom.js";
import { GalleryView } from "./gallery.js";
import { Player } from "./player.js";
import { Recording } from "./recording.js";
import { chosenTool, drawSettings, toggled, wireSettings } from "./settings.js";
import { keepInAddress, MalformedLink, readFragment } from "./state.js";
import { TreeView } from "./tree.js";
import { say } from "./words.js";

/** @import { State } from "./state.js" */

let { state, malformed } = readAddress();
let searches = runSearches();

const player = new Player((step) => {
  state = { ...state, step };
  drawStep();
  accept();
});
const shownBoard = new BoardView(find("#shown"), pickSquare);
const rightBoard = new BoardView(find("#right"), pickSquare);
const treeView = new TreeView(searches.shown, player.goTo);
const galleryView = new GalleryView(player.goTo);

wireSettings(() => state, change);
find("#to-parting").addEventListener("click", () => player.goTo(searches.parting));
addEventListener("hashchange", () => {
  player.pause();
  ({ state, malformed } = readAddress());
  searches = runSearches();
  drawLink();
});
drawLink();

function readAddress() {
  try {
    return { state: readFragment(location.hash.slice(1)), malformed: "" };
  } catch (error) {
    if (!(error instanceof MalformedLink)) throw error;
    return { state: readFragment(""), malformed: error.message.slice(0, 60) || "=" };
  }
}

function runSearches() {
  const right = new Recording(state, "");
  const shown = state.mistake ? new Recording(state, state.mistake) : right;
  return { right, shown, parting: shown === right ? Infinity : shown.partsFrom(right) };
}

/** Draw a state that came from the address, and say what was wrong with it. */
function drawLink() {
  const asked = state.step;
  state = { ...state, step: Math.min(asked, searches.shown.end) };
  drawSettings(state);
  drawStep();
  const late = asked > state.step ? say("link.late", { step: state.step }) : "";
  setText(find("#message"), malformed ? say("link.malformed", { part: malformed }) : late);
}

/** @param {Partial<State>} changes */
function change(changes) {
  state = { ...state, ...changes };
  if (["n", "piece", "pieces", "blocked", "mistake"].some((key) => key in changes)) {
    player.pause();
    state.step = 0;
    searches = runSearches();
  }
  drawSettings(state);
  drawStep();
  accept();
}

/** The user has moved on from the link that they came by. */
function accept() {
  setText(find("#message"), "");
  if (!player.playing) keepInAddress(state);
}

/** @param {import("./rules.js").Square} square */
function pickSquare(square) {
  const tool = chosenTool();
  if (tool !== "follow") return change(toggled(state, tool, square));
  player.goTo(searches.shown.stepTrying(state.step, square) ?? state.step);
}

function drawStep() {
  const { right, shown, parting } = searches;
  const { step, labels, mistake } = state;
  drawComparison(searches, mistake, step);
  shownBoard.draw(shown, step, labels);
  if (mistake) rightBoard.draw(right, Math.min(step, parting), labels);
  drawDepths(shown, step);
  treeView.draw(shown, step, state.tree === "whole");
  galleryView.draw(shown, step, state.gallery === "symmetry");
  player.draw(shown, step, parting);
}
