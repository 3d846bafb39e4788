// The verdict on the puzzle on the screen, and then the details as they arrive.

import { connection, events } from "./api.js";
import { button, byId, isPressed, make, onClick, setList, setPressed, setText } from "./dom.js";
import { pointsAt, setFlags, setLayer } from "./grid.js";
import { isCancelled, refuse, sentence } from "./messages.js";
import { focusGrid } from "./selection.js";
import { alter, board, edit, onBoard, onCluesOrMode, settled } from "./state.js";
import { showPanel } from "./tabs.js";

/** @import {Advice, Item, Verdict} from "./types.js" */

// The details wait for a pause in the typing, since each edit would stop them.
const PAUSE_MILLISECONDS = 80;
/** @type {Record<string, string>} */
const SIGNS = { unique: "1", multiple: "2+", none: "0", solved: "1+", waiting: "…", error: "!" };
const DETAILED = ["unique", "multiple", "none"];

let attempt = new AbortController();
/** @type {Advice[]} */
let advice = [];

/** @param {Pick<Verdict, "status" | "headline"> & Partial<Verdict>} verdict */
function showVerdict(verdict) {
  const { status, headline, checks = "", warnings = board.warnings, way = "", vouched } = verdict;
  byId("as-read").hidden = !vouched;
  byId("as-read").onclick = () => alter(vouched ?? "").then(focusGrid, refuse);
  byId("verdict").dataset.status = status;
  setText("verdict-sign", SIGNS[status] ?? "?");
  setText("headline", headline);
  setText("checks", vouched ? way : checks);
  const isSolving = board.mode === "solve";
  byId("start-solving").hidden = isSolving || status !== "unique";
  byId("see-advice").hidden = !(status === "none" || (isSolving && status === "multiple"));
  // Left pressed, it would show the solution of some later puzzle.
  if (!["waiting", "unique", "multiple", "solved"].includes(status))
    setPressed("show-solution", false);
  setList("warnings", warnings);
  setText(
    "way",
    vouched ? "Add any missing rule under Set, or press Judge as read." : isSolving ? "" : way,
  );
}

/** @param {Item} item */
function entry({ text, cells, verb, change, address }) {
  const act = () => {
    focusGrid();
    (change ? edit({ ...change, aloud: true }) : alter(address ?? "", `Done: ${text}.`)).catch(
      refuse,
    );
  };
  const action = button(verb, act, { class: "quiet", "aria-label": `${verb}: ${text}` });
  return pointsAt(make("li", {}, make("span", {}, text), action), cells);
}

/** @param {Advice} advice */
function section({ title, text, items }) {
  const list = make("ul", { class: "list" }, ...items.map(entry));
  return make(
    "section",
    { class: "stack" },
    make("h2", {}, title),
    make("p", { class: "muted" }, text),
    list,
  );
}

/** What holds digits of a solution waits until the candidates are asked for. */
function showAdvice() {
  const ask = () => {
    byId("show-candidates").click();
    focusGrid();
  };
  const sections = advice.map((each) =>
    each.spoils && !isPressed("show-candidates")
      ? make("p", {}, button("Show the candidates, and what to add", ask))
      : section(each),
  );
  byId("advice").replaceChildren(...sections);
  byId("open-cells").hidden = !isPressed("show-candidates");
}

/** @param {any} event */
function showEvent(event) {
  if (event.verdict) showVerdict(event.verdict);
  if (event.working) setText("working", `${event.working}…`);
  if (event.count) setText("count", event.count);
  if (event.interval) setText("interval", event.interval);
  if (event.open) setText("open-cells", event.open);
  if (event.flags) setFlags("verdict", event.flags);
  if (event.advice) advice = event.advice;
  if (event.advice || event.open) showAdvice();
  for (const layer of /** @type {const} */ (["solution", "candidates", "idle"])) {
    if (event[layer]) setLayer(layer, event[layer]);
  }
}

export async function answer() {
  attempt.abort();
  attempt = new AbortController();
  const { signal } = attempt;
  advice = [];
  const { address } = board;
  showVerdict({
    status: "waiting",
    headline: board.mode === "solve" ? "Checking the clues…" : "Solving…",
  });
  for (const id of ["count", "interval", "open-cells", "advice", "details-error"]) setText(id, "");
  setText("working", "");
  byId("retry").hidden = true;
  let status = "";
  try {
    await settled();
    for await (const event of events("verdict", { address }, signal)) {
      showEvent(event);
      status = event.verdict?.status ?? status;
    }
    if (DETAILED.includes(status)) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
      for await (const event of events("details", { address, status }, signal)) showEvent(event);
    }
  } catch (error) {
    if (isCancelled(error)) return;
    if (status) setText("details-error", sentence(error));
    else {
      showVerdict({ status: "error", headline: "No verdict" });
      setText("checks", sentence(error));
    }
    byId("retry").hidden = false;
  }
  if (!signal.aborted) setText("working", "");
}

export function setUpAnswer() {
  let isFirst = true;
  onBoard(() => {
    byId("welcome").hidden = !isFirst;
    isFirst = false;
  });
  onCluesOrMode(answer);
  onClick("show-candidates", showAdvice);
  onClick("see-advice", () => {
    showPanel("answer");
    byId("answer").focus({ preventScroll: true });
    byId("answer").scrollIntoView({ block: "nearest" });
  });
  onClick("retry", answer);
  connection.addEventListener("online", () => byId("retry").hidden || answer());
}
