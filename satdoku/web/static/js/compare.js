import { events } from "./api.js";
import { button, byId, download, make, onClick, onSubmit, setText } from "./dom.js";
import { isCancelled, sentence } from "./messages.js";
import { board, onBoard } from "./state.js";

/** @import {Comparison, Menus, Table} from "./types.js" */

let running = new AbortController();

/** @param {string} text */
function setStatus(text, style = "") {
  byId("compare-status").className = style;
  setText("compare-status", text);
  byId("compare-stop").hidden = !style.includes("busy");
}

function forget() {
  running.abort();
  setStatus("");
  setText("comparison", "");
  byId("compare-show").hidden = true;
  byId("compare-dialog", HTMLDialogElement).close();
}

/** @param {Table} table */
function tableOf({ title, heads, rows, notes, svg }) {
  const table = make(
    "table",
    {},
    make("caption", {}, title),
    make("thead", {}, make("tr", {}, ...heads.map((head) => make("th", { scope: "col" }, head)))),
    make(
      "tbody",
      {},
      ...rows.map((row) =>
        make("tr", {}, ...row.map((text, at) => make("td", { "data-head": heads[at] }, text))),
      ),
    ),
  );
  const scroller = make(
    "div",
    { class: "scrolls", tabindex: "0", role: "group", "aria-label": title },
    table,
  );
  const source = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const picture = svg ? [make("img", { src: source, alt: title })] : [];
  return make("div", {}, scroller, ...picture, make("p", { class: "muted" }, notes.join(" ")));
}

/** @param {Comparison} comparison */
function show({ finding, warnings, tables, plots, csv }) {
  const figures = plots.map(({ caption, svg }) => {
    const image = make("img", { src: `data:image/svg+xml;base64,${svg}`, alt: caption });
    return make("figure", {}, image, make("figcaption", { class: "muted" }, caption));
  });
  const [ranking, ...others] = tables.map(tableOf);
  const alarms = warnings.map((text) => make("p", { class: "error" }, text));
  byId("comparison").replaceChildren(
    make("p", {}, finding),
    ...alarms,
    ranking,
    ...figures,
    ...others,
    make(
      "p",
      {},
      button("Save every run as CSV", () => download("comparison.csv", csv)),
    ),
  );
  setStatus(finding);
  byId("compare-show").hidden = false;
  // It must not spring up in front of someone who has turned to other work.
  if (byId("compare").contains(document.activeElement)) byId("compare-show").click();
}

/** @param {HTMLFormElement} form */
async function run(form) {
  forget();
  running = new AbortController();
  const chosen = new FormData(form);
  const fields = {
    address: board.address,
    encodings: chosen.getAll("encodings"),
    backends: chosen.getAll("backends"),
    measure: byId("measure", HTMLSelectElement).value,
  };
  setStatus("Starting…", "muted busy");
  try {
    for await (const event of events("compare", fields, running.signal)) {
      if (event.progress) setStatus(`Run ${event.progress.join(" of ")}`, "muted busy");
      else show(event);
    }
  } catch (error) {
    if (!isCancelled(error)) setStatus(sentence(error), "error");
  }
}

/** @param {Menus} menus */
export function setUpComparing({ compare }) {
  for (const key of /** @type {const} */ (["encodings", "backends"])) {
    for (const { name, summary, usual } of compare[key]) {
      const box = make("input", { type: "checkbox", name: key, value: name });
      box.checked = usual;
      byId(key).append(make("label", { class: "check", title: summary }, box, name));
    }
  }
  byId("measure").append(
    ...Object.entries(compare.measures).map(([name, noun]) => new Option(noun, name)),
  );
  onSubmit("compare-form", run);
  onClick("compare-stop", forget);
  onBoard(({ clues }, _, before) => clues === before?.clues || forget());
}
