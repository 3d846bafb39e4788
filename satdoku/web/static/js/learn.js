// Hints and explanations, one step at a time.

import { ask } from "./api.js";
import { byId, onClick, setList, setText } from "./dom.js";
import { setLayer } from "./grid.js";
import { isCancelled, refuse, sentence } from "./messages.js";
import { focusGrid, selected } from "./selection.js";
import { board, edit, onBoard, whileUnchanged } from "./state.js";
import { panels } from "./tabs.js";

/** @import {Lesson} from "./types.js" */

const INVITATION =
  "A hint gives away one digit. The whole explanation goes step by step, and rates the puzzle.";

/** @type {Lesson | undefined} */
let lesson;
let asking = new AbortController();
let drawing = new AbortController();
const slider = byId("step", HTMLInputElement);

/** @param {string} text */
function setStatus(text, style = "muted") {
  byId("learn-status").className = style;
  setText("learn-status", text);
}

function close() {
  asking.abort();
  drawing.abort();
  lesson = undefined;
  byId("lesson").hidden = true;
  setStatus(INVITATION);
  setLayer("step", undefined);
}

async function showStep() {
  drawing.abort();
  drawing = new AbortController();
  if (!lesson || byId("learn").hidden) return setLayer("step", undefined);
  const { steps, conclusion } = lesson;
  const number = slider.valueAsNumber;
  const step = steps[number - 1];
  try {
    const fields = { address: board.address, steps: steps.slice(0, number) };
    setLayer("step", (await ask("step", fields, drawing.signal)).picture);
  } catch (error) {
    if (!isCancelled(error)) setStatus(sentence(error), "error");
    return;
  }
  // The words wait for their picture, so that the two always agree.
  setText(
    "step-title",
    `Step ${number} of ${steps.length}: ${step.technique.replaceAll("-", " ")}`,
  );
  setText("step-sentence", step.sentence);
  setList("step-chain", step.chain?.map((link) => link.sentence) ?? []);
  setText("step-ending", number === steps.length ? conclusion : "");
  byId("step-back").setAttribute("aria-disabled", String(number === 1));
  byId("step-on").setAttribute("aria-disabled", String(number === steps.length));
  byId("step-apply").hidden = !step.place.length;
  byId("step-apply").dataset.entry = JSON.stringify(step.place[0]);
  byId("lesson").hidden = false;
}

/** @param {string} kind */
async function explain(kind) {
  if (kind === "cell" && selected.length !== 1) return setStatus("Select one cell first.", "error");
  close();
  asking = new AbortController();
  const signal = AbortSignal.any([asking.signal, whileUnchanged()]);
  setStatus("Working it out…", "muted busy");
  try {
    /** @type {Lesson} */
    const found = await ask("explain", { address: board.address, kind, cell: selected[0] }, signal);
    setStatus(found.steps.length ? "" : found.conclusion, "");
    if (!found.steps.length) return;
    lesson = found;
    setText("rating", found.rating);
    setText("totals", found.totals);
    slider.max = String(found.steps.length);
    // The answer about a cell is the last step.
    slider.value = kind === "cell" ? slider.max : "1";
    showStep();
  } catch (error) {
    if (!isCancelled(error)) setStatus(sentence(error), "error");
  }
}

/** @param {number} by */
function turn(by) {
  slider.valueAsNumber += by;
  showStep();
}

export function setUpLearning() {
  onClick("hint", () => explain("hint"));
  onClick("why", () => explain("cell"));
  onClick("whole", () => explain("whole"));
  onClick("step-back", () => turn(-1));
  onClick("step-on", () => turn(1));
  slider.addEventListener("input", showStep);
  onClick("lesson-close", () => {
    close();
    focusGrid();
  });
  onClick("step-apply", () => {
    const [cell, value] = JSON.parse(byId("step-apply").dataset.entry ?? "");
    byId("hint").focus({ preventScroll: true });
    edit({ kind: "give", cells: [cell], value }).catch(refuse);
  });
  panels.addEventListener("change", () => lesson && showStep());
  onBoard(close);
}
