// Checks, hints and explanations: pages that each tell a little more than the last.

import { answer } from "./answer.js";
import { ask } from "./api.js";
import { byId, isPressed, make, onClick, setList, setPressed, setText } from "./dom.js";
import { setFlags, setLayer } from "./grid.js";
import { announce, isCancelled, refuse, sentence } from "./messages.js";
import { focusGrid, select, selected } from "./selection.js";
import { board, edit, onBoard, settled } from "./state.js";
import { panels } from "./tabs.js";

/** @import {Flags, Lesson, Page} from "./types.js" */

const SEVERAL = "The clues have several solutions, so this may not lead to the intended one.";

/** @type {(Lesson & {kind: string}) | undefined} */
let lesson;
/** @type {Page | undefined} */
let page;
/** The solver's slips that were shown. Each stays marked until its cell changes. @type {Flags} */
let slips = {};
let asking = new AbortController();
let drawing = new AbortController();
const slider = byId("step", HTMLInputElement);

/** @param {string} text */
function setStatus(text, style = "") {
  byId("learn-status").className = style;
  setText("learn-status", text);
  if (text) byId("learn-status").scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error */
function fail(error) {
  if (!isCancelled(error)) setStatus(sentence(error), "error");
}

function close() {
  asking.abort();
  drawing.abort();
  lesson = page = undefined;
  if (byId("lesson").contains(document.activeElement)) focusGrid();
  byId("lesson").hidden = true;
  setStatus("");
  setLayer("step", undefined);
  setFlags("lesson", slips);
}

/** What a colour or a line of the picture means. @param {[string, string | null]} entry */
function keyLine([text, colour]) {
  const swatch = make("span", { "aria-hidden": "true" }, colour ? "⬤ " : "");
  swatch.style.color = colour ?? "";
  return make("span", {}, swatch, `${text} `);
}

async function showPage() {
  drawing.abort();
  drawing = new AbortController();
  if (!lesson) return;
  const { pages, steps = [], kind, note = "" } = lesson;
  const number = slider.valueAsNumber;
  const next = pages[number - 1];
  const fields = {
    address: board.address,
    steps: steps.slice(0, next.drawn),
    sparing: kind === "hint",
  };
  // The words wait for their picture, so that the two always agree.
  const picture = next.drawn ? (await ask("step", fields, drawing.signal)).picture : undefined;
  page = next;
  const { title = "", text, chain = [], ending = "", tone = "", more, entry, flags } = page;
  if (tone === "wrong" && flags) slips = flags;
  setPressed("show-solution", false);
  setLayer("step", picture);
  setFlags("lesson", { ...slips, ...flags });
  setText("step-title", title);
  setText("step-sentence", text);
  setList("step-chain", chain);
  byId("step-legend").replaceChildren(...(page.legend ?? []).map(keyLine));
  setText("step-ending", ending);
  const isDoubtful =
    board.mode === "solve" && steps.length > 0 && byId("verdict").dataset.status === "multiple";
  setText("step-note", isDoubtful ? `${SEVERAL} ${note}` : note);
  setText("step-on", more ?? "");
  const focused = document.activeElement;
  byId("step-back").hidden = number === 1 || tone !== "";
  byId("step-on").hidden = number === pages.length;
  byId("step-apply").hidden = !entry || board.mode !== "solve";
  slider.hidden = kind === "hint" || !page.drawn || pages.length < 3;
  byId("lesson").dataset.tone = tone;
  byId("lesson").hidden = false;
  byId("step-words").scrollTop = 0;
  if (focused instanceof HTMLElement && focused.hidden) {
    byId("step-buttons")
      .querySelector(/** @type {"button"} */ (".primary:not([hidden]), .quiet"))
      ?.focus();
  }
  for (const id of ["frame", "lesson"]) byId(id).scrollIntoView({ block: "nearest" });
  announce([title, text, ...chain, ending].join(" "));
}

/** @param {number} by */
function turn(by) {
  slider.valueAsNumber += by;
  showPage().catch(fail);
}

/** Asked again, a check or a hint tells more. @param {string} kind */
async function request(kind) {
  await settled();
  if (kind === lesson?.kind && (kind === "check" || kind === "hint")) return turn(1);
  if (kind === "cell" && selected.length !== 1) return setStatus("Select one cell first.", "error");
  close();
  asking = new AbortController();
  setStatus("Working it out…", "muted busy");
  const fields = { address: board.address, kind, cell: selected[0] };
  /** @type {Lesson} */
  const found = await ask(kind === "check" ? kind : "explain", fields, asking.signal);
  setStatus("");
  lesson = { ...found, kind };
  slider.max = String(found.pages.length);
  // The answer about a cell is the last step.
  slider.value = kind === "cell" && found.steps ? slider.max : "1";
  // The repairs are ranked by the solver's digits, of which there may now be more.
  if (found.pages[0].tone === "unjudged") answer();
  await showPage();
}

export function setUpLearning() {
  for (const kind of ["check", "hint", "cell", "whole"]) {
    onClick(`ask-${kind}`, () => request(kind).catch(fail));
  }
  onClick("step-back", () => turn(-1));
  onClick("step-on", () => turn(1));
  slider.addEventListener("input", () => turn(0));
  onClick("lesson-close", () => {
    slips = {};
    close();
  });
  onClick("step-apply", () => {
    if (!page?.entry) return;
    const [cell, value] = page.entry;
    select([cell], cell);
    byId("ask-hint").focus({ preventScroll: true });
    edit({ kind: "write", cells: [cell], value }).catch(refuse);
  });
  onClick("show-solution", () => isPressed("show-solution") && close());
  panels.addEventListener("change", () => lesson && byId("learn").hidden && close());
  onBoard((next, isFresh, before) => {
    const isSame = !isFresh && next.clues === before?.clues && next.mode === before.mode;
    const stays = (/** @type {string} */ name) =>
      isSame && next.picture.words[name] === before.picture.words[name];
    slips = Object.fromEntries(Object.entries(slips).filter(([name]) => stays(name)));
    close();
    if (next.isFull) request("check").catch(fail);
  });
}
