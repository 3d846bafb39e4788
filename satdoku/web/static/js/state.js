// The puzzle on the screen, its history, and the one queue through which it changes.

import { ask } from "./api.js";
import { byId, onClick } from "./dom.js";
import { announce, expire, notify, refuse } from "./messages.js";

/** @import {Board, Change, RuleForm} from "./types.js" */

const LONGEST_HISTORY = 500;

/** @typedef {{address: string, origin: string}} Moment */

/** @type {Board} */
export let board;
/** The address at which this puzzle was opened. Its edits keep it. */
export let origin = "";
/** @type {((board: Board, isFresh: boolean, before?: Board) => void)[]} */
const listeners = [];
let lifetime = new AbortController();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** `last` is what the tab showed before it was loaded. @type {{past: Moment[], future: Moment[], last?: Moment}} */
const stacks = { past: [], future: [] };

/** `isFresh` says that it is another puzzle, not an edit. @param {typeof listeners[0]} listener */
export function onBoard(listener) {
  listeners.push(listener);
}

/** Not for a solver's digit, nor for a title. @param {() => void} listener */
export function onCluesOrMode(listener) {
  onBoard(({ clues, mode }, isFresh, before) => {
    if (isFresh || clues !== before?.clues || mode !== before.mode) listener();
  });
}

/** Fires when anything in the address changes. */
export function whileUnchanged() {
  return lifetime.signal;
}

/** The address that the tab showed before it was loaded. */
export function lastAddress() {
  return stacks.last?.address;
}

/** Resolves once no edit is waiting. */
export async function settled() {
  for (let last; last !== queue; await last) last = queue;
}

/** @param {Board} next @param {string} from Its origin. @param {boolean} isFresh */
function show(next, from, isFresh) {
  // In one turn of the event loop, so that no answer can outlive its puzzle.
  lifetime.abort();
  lifetime = new AbortController();
  const before = board;
  [board, origin] = [next, from];
  document.body.dataset.mode = board.mode;
  expire(isFresh);
  for (const listener of listeners) listener(board, isFresh, before);
  byId("undo", HTMLButtonElement).disabled = !stacks.past.length;
  byId("redo", HTMLButtonElement).disabled = !stacks.future.length;
  history.replaceState(null, "", `#${board.address}`);
}

/** @param {Board} next @param {boolean} isFresh */
function advance(next, isFresh, replacesLast = false) {
  const last = board ? { address: board.address, origin } : stacks.last;
  const isSame = next.address === last?.address;
  if (isSame && !isFresh) return;
  if (last && !isSame) {
    if (!replacesLast) stacks.past = [...stacks.past.slice(1 - LONGEST_HISTORY), last];
    stacks.future = [];
  }
  show(next, last && (isSame || !isFresh) ? last.origin : next.address, isFresh);
}

/** @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/**
 * Resolves to a form if the change needs more from the user.
 * @param {Change} change With `aloud`, what was done is shown as well as spoken.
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
      if (reply.remark || change.aloud) notify(`${reply.said} ${reply.remark}`);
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

/** Takes the clues at an address, unless an edit of them gets in first. @param {string} address */
export async function alter(address, said = "") {
  const { clues } = board;
  await settled();
  if (board.clues === clues) await edit({ kind: "adopt", address, said, aloud: said !== "" });
}

/** @param {"past" | "future"} from */
export function travel(from) {
  const work = async () => {
    const moment = stacks[from].at(-1);
    if (!moment) return;
    const next = await boardAt(moment.address);
    stacks[from].pop();
    stacks[from === "past" ? "future" : "past"].push({ address: board.address, origin });
    show(next, moment.origin, moment.origin !== origin);
    announce(from === "past" ? "Undone." : "Redone.");
  };
  inTurn(work).catch(refuse);
}

export function setUpHistory() {
  onClick("undo", () => travel("past"));
  onClick("redo", () => travel("future"));
  // This storage is the tab's own. If it is full or barred, only the history is lost.
  try {
    Object.assign(stacks, JSON.parse(sessionStorage.getItem("moments") ?? "{}"));
  } catch {}
  addEventListener("pagehide", () => {
    try {
      const last = board ? { address: board.address, origin } : stacks.last;
      sessionStorage.setItem("moments", JSON.stringify({ ...stacks, last }));
    } catch {}
  });
}
