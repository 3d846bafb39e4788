// Points at the mistake in a formula while it is typed.

import { ask } from "./api.js";
import { make } from "./dom.js";
import { board } from "./state.js";

const PAUSE_MILLISECONDS = 200;

/** @param {HTMLElement} element A rule's form. @param {() => object} request */
export function watchFormulas(element, request) {
  const note = make("div", { class: "mistake", role: "status" });
  let asking = new AbortController();
  let timer = 0;
  /** @param {HTMLTextAreaElement} box */
  async function check(box) {
    const fields = { address: board.address, ...request() };
    const answer = await ask("formula", fields, asking.signal).catch(() => null);
    if (!answer) return;
    const [before, inside, after] = answer.parts;
    const shown = make("code", {}, before, make("mark", {}, inside || " "), after);
    note.replaceChildren(answer.parts.length ? shown : "", make("small", {}, answer.mistake));
    box.setAttribute("aria-invalid", `${answer.mistake !== ""}`);
    box.parentElement?.after(note);
  }
  element.addEventListener("input", ({ target }) => {
    const boxes = [...element.querySelectorAll("textarea")].filter(
      (each) => each.classList.contains("formula") && each.value.trim(),
    );
    const box = boxes.find((each) => each === target) ?? boxes[0];
    clearTimeout(timer);
    asking.abort();
    asking = new AbortController();
    if (box) timer = window.setTimeout(() => check(box), PAUSE_MILLISECONDS);
    else note.remove();
  });
}
