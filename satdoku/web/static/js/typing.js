// Keys in the grid, and the keypad.

import { button, byId, takesText } from "./dom.js";
import { cells } from "./grid.js";
import { announce, refuse } from "./messages.js";
import { cursor, extend, select, selected, selection, toggle } from "./selection.js";
import { board, edit, onBoard, travel } from "./state.js";
import { useKey } from "./tools.js";

// A second digit within this time continues the first, where values have several.
const PAUSE_MILLISECONDS = 1200;
/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {{text: string, time: number, changed: boolean} | undefined} */
let typed;
/** Whether the clue's number was typed in the grid, for this selection. */
let isNumbering = false;

/** @param {[number, number]} move */
function neighbour([down, right]) {
  let row = board.rows.findIndex((places) => places.some((place) => place?.name === cursor));
  let column = board.rows[row].findIndex((place) => place?.name === cursor);
  do {
    row += down;
    column += right;
  } while (board.rows[row]?.[column] === null);
  return board.rows[row]?.[column]?.name ?? cursor;
}

/** @param {number} value @param {{changed: boolean}} [run] */
function give(value, run) {
  if (!selected.length) return refuse("Select a cell first");
  edit({ kind: "give", cells: selected, value }, run).catch(refuse);
}

function clear() {
  typed = undefined;
  if (!selected.length) return refuse("Select a cell first");
  edit({ kind: "clear", cells: selected }).catch(refuse);
}

/** @param {string} digit */
function typeDigit(digit) {
  if (selected.length > 1) {
    const number = byId("number", HTMLInputElement);
    number.value = (isNumbering ? number.value : "") + digit;
    isNumbering = true;
    number.dispatchEvent(new Event("input"));
    return announce(`Number ${number.value}`);
  }
  const begins = (/** @type {string} */ text) => board.values.some((v) => `${v}`.startsWith(text));
  const time = performance.now();
  if (!typed || time - typed.time > PAUSE_MILLISECONDS || !begins(typed.text + digit)) {
    typed = { text: "", time, changed: false };
  }
  Object.assign(typed, { text: typed.text + digit, time });
  if (typed.text === "0" && !begins("0")) clear();
  else if (board.values.includes(+typed.text) || !begins(typed.text)) give(+typed.text, typed);
}

/** Whether the key was ours. @param {KeyboardEvent} event */
function press(event) {
  const { key, shiftKey } = event;
  const isControl = event.ctrlKey || event.metaKey;
  const number = byId("number", HTMLInputElement);
  if (event.altKey) return false;
  if (key in MOVES) {
    const next = neighbour(MOVES[key]);
    if (shiftKey) extend(cursor);
    if (shiftKey) extend(next);
    else select(isControl ? selected : [next], next);
    cells.get(next)?.focus();
  } else if (key === " ") toggle(cursor);
  else if (isControl) return false;
  else if (key === "Escape") select([]);
  else if (key === "Backspace" && selected.length > 1 && number.value) {
    number.value = number.value.slice(0, -1);
    number.dispatchEvent(new Event("input"));
  } else {
    if (!/^([0-9a-z]|Delete|Backspace)$/i.test(key)) return false;
    if (!selected.length) select([cursor]);
    if (key.length > 1) clear();
    else if (/\d/.test(key)) typeDigit(key);
    else return useKey(key.toLowerCase());
  }
  return true;
}

export function setUpTyping() {
  byId("cells").addEventListener("keydown", (event) => press(event) && event.preventDefault());
  selection.addEventListener("change", () => {
    typed = undefined;
    if (!isNumbering || selected.length > 1) return;
    isNumbering = false;
    byId("number", HTMLInputElement).value = "";
  });
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    if (takesText(event.target) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    typed = undefined;
    travel(key === "y" || event.shiftKey ? "future" : "past");
  });
  const keypad = byId("keypad");
  // The grid keeps the focus, and a keyboard has keys of its own.
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  onBoard(({ values }) => {
    if (keypad.dataset.values === values.join()) return;
    keypad.dataset.values = values.join();
    keypad.replaceChildren(
      ...values.map((value) => button(`${value}`, () => give(value), { tabindex: "-1" })),
      button("⌫", clear, { tabindex: "-1", "aria-label": "Clear" }),
    );
  });
}
