// The button that lets the server fetch a short link. It shows only once it is needed.

import { ask } from "./api.js";
import { byId, onClick } from "./dom.js";
import { reportingIn } from "./messages.js";

/** What was last read, if it holds a short link. @type {object} */
let unfetched = {};

/**
 * Offers the button if the reading's error, or one of its notes, names it.
 * @param {{text?: unknown, file?: string}} fields
 * @param {() => Promise<void>} read
 */
export async function offeringFetch(fields, read) {
  /** @param {unknown} said */
  const offer = (said) => {
    const isNeeded = String(said).includes("“Fetch”");
    unfetched = isNeeded ? fields : {};
    byId("fetching").hidden = !isNeeded;
    if (isNeeded && !fields.file) byId("text", HTMLTextAreaElement).value = String(fields.text);
    return isNeeded;
  };
  try {
    await read();
    offer(byId("toast-text").textContent);
  } catch (error) {
    const dialog = byId("open-dialog", HTMLDialogElement);
    if (offer(error) && !dialog.open) dialog.showModal();
    throw error;
  }
}

/** @param {HTMLFormElement} form @param {(reply: () => Promise<any>) => Promise<void>} take */
export function setUpFetching(form, take) {
  const fetcher = byId("fetch", HTMLButtonElement);
  byId("text").addEventListener("input", () => (byId("fetching").hidden = true));
  onClick("fetch", async () => {
    [fetcher.disabled, fetcher.textContent] = [true, "Fetching…"];
    await reportingIn(form, async () => {
      // Edits would wait behind `take` for as long as the site does.
      const reply = await ask("fetch", unfetched);
      await take(async () => reply);
      byId("fetching").hidden = true;
    });
    [fetcher.disabled, fetcher.textContent] = [false, "Fetch"];
  });
}
