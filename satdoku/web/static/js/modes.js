// Solve and Set.

import { byId, onClick, onToggle, setPressed } from "./dom.js";
import { refuse } from "./messages.js";
import { focusGrid } from "./selection.js";
import { edit, onBoard } from "./state.js";

/** @param {string} mode */
function choose(mode) {
  return edit({ kind: "mode", mode }).catch(refuse);
}

export function setUpModes() {
  for (const mode of ["solve", "set"]) onClick(`mode-${mode}`, () => choose(mode));
  onClick("start-solving", () => choose("solve").then(focusGrid));
  onClick("solve-with-hint", async () => {
    await choose("solve");
    byId("ask-hint").focus();
    byId("ask-hint").click();
  });
  onToggle("pencil");
  onClick("restart", () => edit({ kind: "restart", aloud: true }).catch(refuse));
  onBoard((board, isFresh, before) => {
    for (const mode of ["solve", "set"]) setPressed(`mode-${mode}`, mode === board.mode);
    if (!isFresh && board.mode === before?.mode) return;
    for (const id of ["pencil", "several"]) setPressed(id, false);
    // A solver's thumb must not find it next to Hint.
    byId(board.mode === "solve" ? "ask-whole" : "show-candidates").after(byId("show-solution"));
    scrollTo(0, 0);
  });
}
