import { ask } from "./api.js";
import { button, byId, download, group, onClick, setText } from "./dom.js";
import { isCancelled, sentence } from "./messages.js";
import { board, onBoard } from "./state.js";

/** @import {Menus} from "./types.js" */

let running = new AbortController();
const link = byId("link", HTMLTextAreaElement);

/** @param {string} text */
function setStatus(text, style = "") {
  byId("export-status").className = style;
  setText("export-status", text);
}

function forget() {
  running.abort();
  byId("link-box").hidden = true;
  setStatus("");
}

/** @param {string} format @param {string} label */
async function take(format, label) {
  forget();
  running = new AbortController();
  setStatus("Writing…", "muted busy");
  try {
    const solution = byId("with-solution", HTMLInputElement).checked;
    const encoding = byId("encoding", HTMLSelectElement).value;
    const fields = { address: board.address, format, solution, encoding };
    const made = await ask("export", fields, running.signal);
    setStatus(made.link ? `The link for ${label}:` : `Saved ${made.name}.`);
    if (!made.link)
      return download(
        made.name,
        Uint8Array.from(atob(made.data), (c) => c.charCodeAt(0)),
      );
    link.value = byId("visit", HTMLAnchorElement).href = made.link;
    byId("link-box").hidden = false;
  } catch (error) {
    if (!isCancelled(error)) setStatus(sentence(error), "error");
  }
}

/** @param {Menus} menus */
export function setUpExporting(menus) {
  for (const { title, formats } of menus.exports) {
    const buttons = Object.entries(formats).map(([name, label]) =>
      button(label, () => take(name, label)),
    );
    byId("exports").append(group(title, buttons));
  }
  byId("encoding").append(...menus.compare.encodings.map(({ name }) => new Option(name)));
  onClick("copy", () => {
    link.select();
    navigator.clipboard.writeText(link.value).then(
      () => setStatus("Copied."),
      () => setStatus("It is selected: press Ctrl C to copy it."),
    );
  });
  byId("with-solution").addEventListener("change", forget);
  byId("export-dialog").addEventListener("close", forget);
  onBoard(forget);
}
