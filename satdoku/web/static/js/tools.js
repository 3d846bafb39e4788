// The buttons that make a clue of the selection.

import { asToolbar, button, byId, group, setText } from "./dom.js";
import { refuse } from "./messages.js";
import { openForm } from "./rules.js";
import { focusGrid, select, selected, selection } from "./selection.js";
import { board, edit, onBoard } from "./state.js";
import { showPanel } from "./tabs.js";

/** @import {Menus, Tool} from "./types.js" */

const USUAL = {
  solve: "Type a digit; with Shift or Pencil, a pencil mark.",
  set: "Type the givens, with a dot for a blank; or drag, and choose a clue.",
};

/** @type {Tool[]} */
let tools = [];

/** @param {Tool} tool */
async function use(tool) {
  const number = byId("number", HTMLInputElement);
  const [cells, text] = [selected, number.value];
  // At once, so that the next clue can be drawn before this one is back.
  number.value = "";
  if (!tool.switch) {
    select([]);
    if (cells.length) focusGrid();
  }
  try {
    const form = await edit({ kind: "tool", tool: tool.label, cells, number: text });
    if (form) openForm(form);
    else byId("frame").scrollIntoView({ block: "nearest" });
  } catch (error) {
    refuse(error);
    if (tool.switch || selected.length) return;
    select(cells);
    number.value = text;
    number.dispatchEvent(new Event("input"));
  }
}

/** Whether some tool has that key. @param {string} key */
export function useKey(key) {
  const tool = tools.find((each) => each.key === key);
  // A stray key in the middle of typing givens must not draw anything.
  if (tool && selected.length > 1) use(tool);
  else if (tool) refuse(`For ${tool.label}, select two or more cells, or use its button`);
  return tool !== undefined;
}

/** @param {Menus} menus */
export function setUpTools(menus) {
  tools = menus.tools.flatMap((each) => each.tools);
  const buttons = new Map(
    tools.map((tool) => {
      const summary = menus.catalog.find((entry) => entry.type === tool.type)?.summary;
      const title = tool.key ? `${summary} Key: ${tool.key.toUpperCase()}` : `${summary}`;
      return [tool, button(tool.label, () => use(tool), { title })];
    }),
  );
  byId("tools").append(
    ...menus.tools.map(({ title, tools: own }) =>
      group(
        title,
        own.flatMap((tool) => buttons.get(tool) ?? []),
      ),
    ),
  );
  asToolbar(byId("tools"));
  const keys = tools
    .filter((tool) => tool.key)
    .map((tool) => `${tool.key.toUpperCase()}: ${tool.label}`);
  setText("tool-keys", keys.join("; "));
  onBoard(({ switches, mode }, isFresh) => {
    if (isFresh || mode === "solve") byId("number", HTMLInputElement).value = "";
    for (const [tool, element] of buttons) {
      if (tool.switch) element.setAttribute("aria-pressed", String(switches.includes(tool.label)));
    }
  });
  const number = byId("number", HTMLInputElement);
  const advise = () => {
    const next = number.value
      ? `, with the number ${number.value}. Choose`
      : ". Type a number, if it needs one, and choose";
    const isDrawing = board.mode === "set" && selected.length > 1;
    setText(
      "advice-line",
      isDrawing ? `${selected.length} cells${next} a clue.` : USUAL[board.mode],
    );
  };
  /** @type {string[]} */
  let earlier = [];
  selection.addEventListener("change", () => {
    // A number belongs to the selection that it was typed for.
    if (earlier.length && selected.length < 2) number.value = "";
    earlier = selected;
    if (board.mode === "set" && selected.length > 1) showPanel("clues");
    advise();
  });
  onBoard(advise);
  number.addEventListener("input", advise);
}
