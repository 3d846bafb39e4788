// Keys in the grid, and the keypad.

import { button, byId, isPressed, takesText } from "./dom.js";
import { cells } from "./grid.js";
import { announce, refuse } from "./messages.js";
import { cursor, extend, focusGrid, select, selected, selection, toggle } from "./selection.js";
import { board, edit, onBoard, travel } from "./state.js";
import { useKey } from "./tools.js";

// In Solve, a second digit within this time continues the first, where values have several.
const PAUSE_MILLISECONDS = 1200;
/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {{text: string, time: number, changed: boolean} | undefined} */
let typed;
/** The cursor came here by typing, so Backspace takes back the cell before. */
let hasMovedOn = false;
const number = byId("number", HTMLInputElement);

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

/** In Set, digits typed over several cells are the next clue's number. */
function isNumbering() {
  return board.mode === "set" && selected.length > 1;
}

/** @param {string} text */
function setNumber(text) {
  number.value = text;
  number.dispatchEvent(new Event("input"));
  announce(`Number ${text}`);
}

/** In reading order, so that a puzzle can be copied row by row. @param {number} by */
function moveOn(by) {
  const names = [...cells.keys()];
  const next = names[names.indexOf(cursor) + by] ?? cursor;
  const hasMoved = next !== cursor;
  select([next], next);
  hasMovedOn = hasMoved;
  focusGrid();
}

/** @param {number} value @param {boolean} isMark @param {{changed: boolean}} [run] */
function enter(value, isMark, run) {
  if (!selected.length) return refuse("Select a cell first");
  const kind = board.mode === "set" ? "give" : isMark ? "pencil" : "write";
  edit({ kind, cells: selected, value }, run).catch(refuse);
}

function clear() {
  typed = undefined;
  if (!selected.length) return refuse("Select a cell first");
  edit({ kind: board.mode === "set" ? "clear" : "erase", cells: selected }).catch(refuse);
}

function blank() {
  clear();
  if (board.mode === "set" && selected.length === 1) moveOn(1);
}

/** @param {string} digit @param {boolean} isMark */
function typeDigit(digit, isMark) {
  if (isNumbering()) return setNumber(number.value + digit);
  const starting = (/** @type {string} */ text) =>
    board.values.filter((value) => `${value}`.startsWith(text));
  const time = performance.now();
  const goesOn = typed !== undefined && starting(typed.text + digit).length > 0;
  if (isUnfinished() && !goesOn && starting(typed?.text ?? "").length) moveOn(1);
  const isLate = board.mode === "solve" && time - (typed?.time ?? 0) > PAUSE_MILLISECONDS;
  if (!typed || isLate || !goesOn) {
    typed = { text: "", time, changed: false };
  }
  // The mark that the first digit made was not meant.
  if (isMark && typed.text && board.values.includes(+typed.text)) enter(+typed.text, true, typed);
  const text = typed.text + digit;
  Object.assign(typed, { text, time });
  const fitting = starting(text);
  if (text === "0" && !fitting.length) return blank();
  if (fitting.includes(+text) || !fitting.length) enter(+text, isMark, typed);
  if (board.mode === "set" && fitting.join() === text) moveOn(1);
}

/** The cursor stays on a given that may have a second digit, until another key ends it. */
function isUnfinished() {
  return board.mode === "set" && selected.length === 1 && typed !== undefined;
}

/** @param {string} key */
function typeInSet(key) {
  const row = board.rows.findIndex((places) => places.some((place) => place?.name === cursor));
  const [first, below] = [row, row + 1].map((at) => board.rows[at]?.find(Boolean)?.name);
  if (key === "Enter") {
    // After a whole row, the cursor is at the start of the next already.
    const next = cursor === first && hasMovedOn ? first : (below ?? cursor);
    select([next], next);
    hasMovedOn = false;
    focusGrid();
  } else if (key === "Backspace" && isNumbering() && number.value) {
    setNumber(number.value.slice(0, -1));
  } else if (key === "Backspace") {
    if (hasMovedOn && !isUnfinished()) moveOn(-1);
    clear();
  } else if (key === ".") {
    if (isUnfinished()) moveOn(1);
    blank();
  } else return useKey(key.toLowerCase());
  return true;
}

/** Whether the key was ours. @param {KeyboardEvent} event */
function press(event) {
  const { key, shiftKey } = event;
  const isControl = event.ctrlKey || event.metaKey;
  if (event.altKey) return false;
  if (key in MOVES) {
    const next = neighbour(MOVES[key]);
    if (shiftKey) extend(cursor);
    if (shiftKey) extend(next);
    else select(isControl ? selected : [next], next);
    cells.get(next)?.focus();
  } else if (key === " " && isUnfinished()) moveOn(1);
  else if (key === " ") hasMovedOn || toggle(cursor);
  else if (isControl) return false;
  else if (key === "Escape") select([]);
  else {
    // With Shift, a digit's key gives some sign, which differs from one keyboard to the next.
    const isShifted = board.mode === "solve" && shiftKey && /^Digit/.test(event.code);
    const digit = isShifted ? event.code.slice(-1) : /^\d$/.exec(key)?.[0];
    if (!digit && !/^([.a-z]|Delete|Backspace|Enter)$/i.test(key)) return false;
    if (!selected.length) select([cursor]);
    if (digit) typeDigit(digit, isPressed("pencil") || (isShifted && digit !== key));
    else if (key === "Delete") clear();
    else if (board.mode === "set") return typeInSet(key);
    else if (key === "Backspace" || key === ".") clear();
    else if (key.toLowerCase() === "p") byId("pencil").click();
    else return false;
  }
  return true;
}

function fillKeypad() {
  const keypad = byId("keypad");
  const values = isNumbering() ? [1, 2, 3, 4, 5, 6, 7, 8, 9, 0] : board.values;
  if (keypad.dataset.keys === `${board.mode}${values}`) return;
  keypad.dataset.keys = `${board.mode}${values}`;
  /** @param {number} value */
  const tap = (value) => {
    if (isNumbering()) return setNumber(`${number.value}${value}`);
    enter(value, isPressed("pencil"));
    if (board.mode === "set" && selected.length) moveOn(1);
  };
  const erase = () => (board.mode === "set" && selected.length ? typeInSet("Backspace") : clear());
  const skips = board.mode === "set" && !isNumbering();
  keypad.replaceChildren(
    ...values.map((value) => button(`${value}`, () => tap(value), { tabindex: "-1" })),
    skips ? button("·", blank, { tabindex: "-1", "aria-label": "Blank" }) : "",
    button("⌫", erase, { tabindex: "-1", "aria-label": "Clear" }),
  );
}

export function setUpTyping() {
  byId("cells").addEventListener("keydown", (event) => press(event) && event.preventDefault());
  selection.addEventListener("change", () => {
    typed = undefined;
    hasMovedOn = false;
    fillKeypad();
  });
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    if (takesText(event.target) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    typed = undefined;
    travel(key === "y" || event.shiftKey ? "future" : "past");
  });
  // The grid keeps the focus, and a keyboard has keys of its own.
  for (const id of ["keypad", "pencil"]) {
    byId(id).addEventListener("mousedown", (event) => event.preventDefault());
  }
  onBoard(fillKeypad);
}
