import { byId, onClick, setText } from "./dom.js";

// Whoever types on has time to see an error.
const ERROR_MILLISECONDS = 5000;
let keptUntil = 0;

/** @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  // A cell's name, such as r1c2, keeps its small letter.
  const opened = /^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
  return /[.?!]$/.test(opened) ? opened : `${opened}.`;
}

/** For screen readers alone. @param {string} text */
export function announce(text) {
  setText("spoken", text);
}

/** It stays until it is dismissed, or the puzzle changes. @param {string} text */
export function notify(text, isError = false) {
  keptUntil = isError ? performance.now() + ERROR_MILLISECONDS : 0;
  byId("toast").hidden = !text;
  byId("toast-text").className = isError ? "error" : "";
  setText("toast-text", text);
  announce(text);
}

/** The puzzle has changed. @param {boolean} isFresh */
export function expire(isFresh) {
  if (isFresh || performance.now() > keptUntil) notify("");
}

/** @param {unknown} error */
export function refuse(error) {
  notify(sentence(error), true);
}

/**
 * Runs the work, and shows in the container why it failed, if it did.
 * @param {Element} container
 * @param {() => Promise<unknown>} work
 */
export async function reportingIn(container, work) {
  const line = container.querySelector(".error");
  if (line) line.textContent = "";
  try {
    await work();
  } catch (error) {
    if (line && !isCancelled(error)) line.textContent = sentence(error);
  }
}

/** @param {unknown} error */
export function isCancelled(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

onClick("toast-close", () => notify(""));
