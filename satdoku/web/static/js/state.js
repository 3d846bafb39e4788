// The puzzle on the screen, its history, and the one queue through which it changes.

import { ask } from "./api.js";
import { byId, onClick } from "./dom.js";
import { announce, notify, refuse } from "./messages.js";

/** @import {Board, Change, RuleForm} from "./types.js" */

const LONGEST_HISTORY = 500;

/** @type {Board} */
export let board;
/** @type {((board: Board, isFresh: boolean) => void)[]} */
const listeners = [];
let lifetime = new AbortController();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {{past: string[], future: string[]}} */
const stacks = { past: [], future: [] };

/** `isFresh` says that it is another puzzle, not an edit. @param {typeof listeners[0]} listener */
export function onBoard(listener) {
  listeners.push(listener);
}

/** Fires when the puzzle changes. All work on a puzzle is tied to it. */
export function whileUnchanged() {
  return lifetime.signal;
}

/** Resolves once no edit is waiting. */
export async function settled() {
  for (let last; last !== queue; await last) last = queue;
}

/** @param {Board} next @param {boolean} isFresh */
function show(next, isFresh) {
  // In one turn of the event loop, so that no answer can outlive its puzzle.
  lifetime.abort();
  lifetime = new AbortController();
  board = next;
  notify("");
  for (const listener of listeners) listener(board, isFresh);
  byId("undo", HTMLButtonElement).disabled = !stacks.past.length;
  byId("redo", HTMLButtonElement).disabled = !stacks.future.length;
  history.replaceState(null, "", `#${board.address}`);
}

/** @param {Board} next @param {boolean} isFresh */
function advance(next, isFresh, replacesLast = false) {
  if (next.address === board?.address && !isFresh) return;
  if (board && next.address !== board.address) {
    if (!replacesLast) stacks.past = [...stacks.past.slice(1 - LONGEST_HISTORY), board.address];
    stacks.future = [];
  }
  show(next, isFresh);
}

/** @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/**
 * Resolves to a form if the change needs more from the user.
 * @param {Change} change
 * @param {{changed: boolean}} [run] Changes that share one are undone together.
 * @returns {Promise<RuleForm | undefined>}
 */
export function edit(change, run = { changed: false }) {
  return inTurn(async () => {
    const reply = await ask("edit", { address: board.address, change });
    if (reply.board) {
      const before = board;
      advance(reply.board, false, run.changed);
      run.changed ||= board !== before;
      if (reply.remark) notify(reply.remark);
      announce(`${reply.said} ${reply.remark}`);
    }
    return reply.form;
  });
}

/** @param {() => Promise<Board>} fetchBoard */
export function open(fetchBoard) {
  return inTurn(async () => advance(await fetchBoard(), true));
}

/** @param {string} address @returns {Promise<Board>} */
export async function boardAt(address) {
  return (await ask("edit", { address })).board;
}

/** Goes to an altered form of the puzzle, unless an edit gets in first. @param {string} address */
export function alter(address) {
  const signal = whileUnchanged();
  return inTurn(async () => signal.aborted || advance(await boardAt(address), false));
}

/** @param {"past" | "future"} from */
export function travel(from) {
  const work = async () => {
    const address = stacks[from].at(-1);
    if (address === undefined) return;
    const next = await boardAt(address);
    stacks[from].pop();
    stacks[from === "past" ? "future" : "past"].push(board.address);
    show(next, false);
    announce(from === "past" ? "Undone." : "Redone.");
  };
  inTurn(work).catch(refuse);
}

export function setUpHistory() {
  onClick("undo", () => travel("past"));
  onClick("redo", () => travel("future"));
  // This storage is the tab's own. If it is full or barred, only the history is lost.
  try {
    Object.assign(stacks, JSON.parse(sessionStorage.getItem("history") ?? "{}"));
  } catch {}
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem("history", JSON.stringify(stacks));
    } catch {}
  });
}
