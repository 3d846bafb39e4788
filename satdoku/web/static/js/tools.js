// The buttons that make a clue of the selection.

import { button, byId, group, setText } from "./dom.js";
import { refuse } from "./messages.js";
import { openForm } from "./rules.js";
import { focusGrid, select, selected, selection } from "./selection.js";
import { edit, onBoard } from "./state.js";

/** @import {Menus, Tool} from "./types.js" */

/** @type {Tool[]} */
let tools = [];

/** @param {Tool} tool */
async function use(tool) {
  const number = byId("number", HTMLInputElement);
  const [cells, text] = [selected, number.value];
  if (!tool.switch) {
    // At once, so that the next clue can be drawn before this one is back.
    number.value = "";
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
    number.value = text;
    select(cells);
  }
}

/** Whether some tool has that key. @param {string} key */
export function useKey(key) {
  const tool = tools.find((each) => each.key === key);
  if (tool) use(tool);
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
  const keys = tools
    .filter((tool) => tool.key)
    .map((tool) => `${tool.key.toUpperCase()}: ${tool.label}`);
  setText("tool-keys", keys.join("; "));
  onBoard(({ switches }, isFresh) => {
    if (isFresh) byId("number", HTMLInputElement).value = "";
    for (const [tool, element] of buttons) {
      if (tool.switch) element.setAttribute("aria-pressed", String(switches.includes(tool.label)));
    }
  });
  const usual = byId("advice-line").textContent ?? "";
  const number = byId("number", HTMLInputElement);
  const advise = () => {
    const next = number.value
      ? `, with the number ${number.value}. Choose`
      : ". Type a number, if it needs one, and choose";
    setText("advice-line", selected.length > 1 ? `${selected.length} cells${next} a clue.` : usual);
  };
  selection.addEventListener("change", advise);
  number.addEventListener("input", advise);
}
