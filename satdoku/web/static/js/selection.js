// The selected cells, in order, and the pointer's way of choosing them.

import { byId, isPressed, onToggle } from "./dom.js";
import { cells } from "./grid.js";
import { onBoard } from "./state.js";

// A drag takes a cell only this near its centre, in cells, so that it can cut a corner.
const REACH = 0.42;
const STRIDE_PIXELS = 4;

/** @type {string[]} */
export let selected = [];
/** The cell that has, or would get, the focus. */
export let cursor = "";
/** Tells of each "change". */
export const selection = new EventTarget();

/** @param {string[]} names @param {string} at */
export function select(names, at = cursor) {
  const moved = names.join() !== selected.join();
  selected = names;
  cursor = at;
  for (const [name, cell] of cells) {
    const order = selected.indexOf(name) + 1;
    cell.setAttribute("aria-selected", String(order > 0));
    cell.tabIndex = name === cursor ? 0 : -1;
    if (order && selected.length > 1) cell.dataset.order = String(order);
    else delete cell.dataset.order;
  }
  if (moved) selection.dispatchEvent(new Event("change"));
}

/** @param {string} name */
export function toggle(name) {
  const others = selected.filter((each) => each !== name);
  select(others.length < selected.length ? others : [...selected, name], name);
}

/** @param {string} name */
export function extend(name) {
  select(selected.includes(name) ? selected : [...selected, name], name);
}

export function focusGrid() {
  cells.get(cursor)?.focus({ preventScroll: true });
}

/** @param {number} x @param {number} y */
function cellNear(x, y) {
  const cell = document.elementFromPoint(x, y);
  if (!(cell instanceof HTMLElement) || !cell.dataset.cell) return undefined;
  const { left, top, width, height } = cell.getBoundingClientRect();
  const [across, down] = [Math.abs((x - left) / width - 0.5), Math.abs((y - top) / height - 0.5)];
  return Math.hypot(across, down) < REACH ? cell.dataset.cell : undefined;
}

export function setUpSelection() {
  const grid = byId("cells");
  /** @type {{x: number, y: number} | undefined} */
  let last;
  grid.addEventListener("pointerdown", (event) => {
    const name = event.target instanceof HTMLElement ? event.target.dataset.cell : undefined;
    if (event.button || !event.isPrimary) return;
    if (!name) return select([]);
    if (event.ctrlKey || event.metaKey || event.shiftKey || isPressed("several")) toggle(name);
    else select([name], name);
    last = { x: event.clientX, y: event.clientY };
    grid.setPointerCapture(event.pointerId);
    focusGrid();
  });
  grid.addEventListener("pointermove", (event) => {
    if (!last || !event.isPrimary) return;
    const [across, down] = [event.clientX - last.x, event.clientY - last.y];
    // A quick drag reports only a few of the points on its way.
    const strides = Math.ceil(Math.hypot(across, down) / STRIDE_PIXELS);
    for (let at = 1; at <= strides; at++) {
      const name = cellNear(last.x + (across * at) / strides, last.y + (down * at) / strides);
      if (name && name !== cursor) extend(name);
    }
    last = { x: event.clientX, y: event.clientY };
  });
  // Chromium takes a quick drag for a fling, and would spend the next tap on stopping it.
  const keepStill = (/** @type {Event} */ event) => isPressed("zoom") || event.preventDefault();
  grid.addEventListener("touchmove", keepStill, { passive: false });
  grid.addEventListener("lostpointercapture", (event) => {
    // A touch is first captured by its own cell, which then loses it to the grid.
    if (event.target !== grid) return;
    last = undefined;
    focusGrid();
  });
  onToggle("several");
  onBoard((_, isFresh) => {
    const [first] = cells.keys();
    select(
      isFresh ? [] : selected.filter((name) => cells.has(name)),
      cells.has(cursor) ? cursor : first,
    );
  });
}
