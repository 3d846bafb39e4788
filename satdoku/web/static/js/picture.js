// Checking what was read from a picture against the picture itself.

import { ask } from "./api.js";
import { byId, make, onClick, onSubmit, setList } from "./dom.js";
import { reportingIn, sentence } from "./messages.js";
import { board, onBoard, open } from "./state.js";

/** @import {Choice, Sighting} from "./types.js" */

/** By the address of the puzzle that was read, or corrected. @type {Map<string, Sighting>} */
const sightings = new Map();
/** That address, by the clues, which a solver's digits leave alone. @type {Map<string, string>} */
const addresses = new Map();
let address = "";

/** @param {File} file */
export function isPicture(file) {
  return file.type.startsWith("image/") || file.type === "application/pdf";
}

/** Takes the place of any earlier pictures. @param {Choice[]} choices */
export function keepPictures(choices) {
  sightings.clear();
  for (const each of choices) if (each.picture) sightings.set(each.address, each.picture);
}

/** Opens the picture of the puzzle on the screen, if it has one. */
export function showPicture() {
  const sighting = sightings.get(address);
  if (!sighting) return;
  const [rows, columns] = sighting.box;
  const size = rows * columns;
  const marks = [];
  const fields = [];
  for (const [cell, digit] of sighting.givens.entries()) {
    const [row, column] = [Math.floor(cell / size), cell % size];
    const isDoubtful = sighting.doubtful.includes(cell);
    const field = make("input", {
      "aria-label": `r${row + 1}c${column + 1}${isDoubtful ? ", doubtful" : ""}`,
      inputmode: "numeric",
      autocomplete: "off",
      value: digit ? String(digit) : "",
    });
    const mark = make("span");
    for (const each of [field, mark]) each.classList.toggle("doubtful", isDoubtful);
    field.classList.toggle("box-top", row % rows === 0);
    field.classList.toggle("box-left", column % columns === 0);
    field.addEventListener("input", (event) => {
      const typed = Number(event instanceof InputEvent ? event.data : field.value);
      field.value = Number.isInteger(typed) && typed >= 1 && typed <= size ? String(typed) : "";
    });
    field.addEventListener("focus", () => mark.classList.add("chosen"));
    field.addEventListener("blur", () => mark.classList.remove("chosen"));
    field.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[key];
      if (step) byId("seen-givens").querySelectorAll("input")[cell + step]?.focus();
    });
    mark.addEventListener("click", () => field.focus());
    marks.push(mark);
    fields.push(field);
  }
  byId("seen").style.setProperty("--size", String(size));
  byId("seen-image", HTMLImageElement).src = sighting.image;
  byId("seen-marks").replaceChildren(...marks);
  byId("seen-givens").replaceChildren(...fields);
  setList(
    "seen-unread",
    sighting.unread.map((each) => sentence(`not read: ${each}`)),
  );
  byId("seen-dialog", HTMLDialogElement).showModal();
  fields[sighting.doubtful[0]]?.focus();
}

async function confirm() {
  const sighting = /** @type {Sighting} */ (sightings.get(address));
  const givens = [...byId("seen-givens").querySelectorAll("input")].map(({ value }) => +value);
  const { beyondGivens, unlessUnique } = sighting;
  await open(async () => {
    const fields = { address: board.address, givens, beyondGivens, unlessUnique };
    const next = (await ask("correct", fields)).board;
    sightings.set(next.address, { ...sighting, givens, doubtful: [], unread: beyondGivens });
    return next;
  });
  byId("seen-dialog", HTMLDialogElement).close();
}

export function setUpPictures() {
  onBoard(() => {
    if (sightings.has(board.address)) addresses.set(board.clues, board.address);
    address = addresses.get(board.clues) ?? "";
    byId("show-seen").hidden = !sightings.has(address);
  });
  onClick("show-seen", showPicture);
  onSubmit("seen-form", (form) => reportingIn(form, confirm));
}
