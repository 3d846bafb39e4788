import { byId } from "./dom.js";
import { board, onBoard } from "./state.js";

const PANELS = ["clues", "answer", "learn", "compare"];
const SOLVING = ["answer", "learn"];
// On a wide screen the clues have a column of their own, and no tab.
const wide = matchMedia("(width >= 66rem)");

let current = wide.matches ? "answer" : "clues";
/** Tells of each "change". */
export const panels = new EventTarget();

/** @param {string} name */
export function showPanel(name) {
  if (!(wide.matches && name === "clues")) current = name;
  else if (current === "clues") current = "answer";
  // A solver has no tabs, and sees two panels.
  const isSolving = board?.mode === "solve";
  for (const each of PANELS) {
    const hasColumn = wide.matches && each === "clues";
    const tab = byId(`tab-${each}`);
    tab.hidden = hasColumn;
    tab.tabIndex = each === current ? 0 : -1;
    tab.setAttribute("aria-selected", String(each === current));
    byId(each).hidden = isSolving ? !SOLVING.includes(each) : !hasColumn && each !== current;
    byId(each).setAttribute("role", hasColumn || isSolving ? "region" : "tabpanel");
  }
  panels.dispatchEvent(new Event("change"));
}

export function setUpTabs() {
  for (const name of PANELS) byId(`tab-${name}`).addEventListener("click", () => showPanel(name));
  byId("tabs").addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const names = PANELS.slice(wide.matches ? 1 : 0);
    showPanel(names[(names.indexOf(current) + step + names.length) % names.length]);
    byId(`tab-${current}`).focus();
  });
  onBoard(({ mode }, _, before) => mode === before?.mode || showPanel(current));
  wide.addEventListener("change", () => showPanel(current));
  showPanel(current);
}
