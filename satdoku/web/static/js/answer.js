// The verdict on the puzzle on the screen, and then the details as they arrive.

import { connection, events } from "./api.js";
import { button, byId, make, onClick, setList, setText } from "./dom.js";
import { pointsAt, setLayer } from "./grid.js";
import { isCancelled, refuse, sentence } from "./messages.js";
import { focusGrid } from "./selection.js";
import { alter, board, edit, onBoard, settled, whileUnchanged } from "./state.js";

/** @import {Advice, Item, Verdict} from "./types.js" */

// The details wait for a pause in the typing, since each edit would stop them.
const PAUSE_MILLISECONDS = 80;
/** @type {Record<string, string>} */
const SIGNS = { unique: "1", multiple: "2+", none: "0", solved: "1+", waiting: "…", error: "!" };
const DETAILED = ["unique", "multiple", "none"];

let attempt = new AbortController();

/** @param {Pick<Verdict, "status" | "headline"> & Partial<Verdict>} verdict */
function showVerdict(verdict) {
  const { status, headline, checks = [], warnings = board.warnings, way = "", vouched } = verdict;
  byId("as-read").hidden = !vouched;
  byId("as-read").onclick = () => alter(vouched ?? "").then(focusGrid, refuse);
  byId("verdict").dataset.status = status;
  setText("verdict-sign", SIGNS[status] ?? "?");
  setText("headline", headline);
  setText("checks", checks.length ? `Passed: ${checks.join(", ")}` : vouched ? way : "");
  setList("warnings", warnings);
  setText("way", vouched ? "Add any rule that is missing, and then press Judge as read." : way);
}

/** @param {Item} item */
function entry({ text, cells, verb, change, address }) {
  const act = () => {
    focusGrid();
    (change ? edit(change) : alter(address ?? "")).catch(refuse);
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

/** @param {any} event */
function showEvent(event) {
  if (event.verdict) showVerdict(event.verdict);
  if (event.working) setText("working", `${event.working}…`);
  if (event.count) setText("count", event.count);
  if (event.interval) setText("interval", event.interval);
  if (event.open) setText("open-cells", event.open);
  if (event.advice) byId("advice").replaceChildren(...event.advice.map(section));
  for (const layer of /** @type {const} */ (["solution", "candidates", "marked"])) {
    if (event[layer]) setLayer(layer, event[layer]);
  }
}

async function answer() {
  attempt.abort();
  attempt = new AbortController();
  const signal = AbortSignal.any([attempt.signal, whileUnchanged()]);
  const { address } = board;
  showVerdict({ status: "waiting", headline: "Solving…" });
  for (const id of ["count", "interval", "open-cells", "advice", "details-error"]) setText(id, "");
  setText("working", "Solving…");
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
    answer();
  });
  onClick("retry", answer);
  connection.addEventListener("online", () => byId("retry").hidden || answer());
}
