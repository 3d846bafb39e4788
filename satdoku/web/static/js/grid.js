// The server's picture, and over it a cell for each place: to point at, focus and hear.

import { byId, isPressed, make, onToggle, setPressed } from "./dom.js";
import { notify } from "./messages.js";
import { board, onBoard, onCluesOrMode } from "./state.js";

/** @import {Board, Flags, Picture} from "./types.js" */
/** @typedef {"step" | "solution" | "candidates" | "idle"} Layer */

const SMALLEST_CELL_PIXELS = 30;
/** @type {Record<string, string>} */
const MARK_WORDS = {
  conflict: "in the conflict",
  idle: "idle",
  wrong: "wrong",
  lost: "without the true digit",
  doubted: "fits no solution",
  look: "look here",
  open: "open",
  used: "used by this step",
  placed: "filled by this step",
};

/** @type {Map<string, HTMLElement>} */
export const cells = new Map();
/** @type {Partial<Record<Layer, Picture>>} */
let layers = {};
/** @type {Picture | undefined} */
let painted;
/** Marks on the plain grid. A lesson's go before the verdict's. @type {{lesson?: Flags, verdict?: Flags}} */
const flags = {};
let layout = "";

/** @param {Layer} layer @param {Picture | undefined} picture */
export function setLayer(layer, picture) {
  layers[layer] = picture;
  paint();
}

/** @param {"lesson" | "verdict"} source @param {Flags | undefined} marks */
export function setFlags(source, marks) {
  flags[source] = marks;
  paint();
}

function paint() {
  const picture =
    (isPressed("show-solution") ? layers.solution : undefined) ??
    layers.step ??
    (isPressed("show-candidates") ? layers.candidates : undefined) ??
    layers.idle ??
    board.picture;
  byId("show-solution").setAttribute("aria-disabled", String(!layers.solution));
  if (picture !== painted) {
    const svg = new DOMParser().parseFromString(picture.svg, "image/svg+xml").documentElement;
    byId("picture").replaceChildren(svg);
  }
  painted = picture;
  const own = picture === board.picture ? { ...flags.verdict, ...flags.lesson } : picture.marks;
  for (const [name, cell] of cells) {
    const marks = own[name] ?? [];
    const words = [name, picture.words[name], ...marks.map((mark) => MARK_WORDS[mark])];
    cell.setAttribute("aria-label", words.join(", "));
    cell.replaceChildren(...marks.map((mark) => make("span", { "data-mark": mark })));
  }
}

/** The cells are kept while they stay the same, so that the focus does. @param {Board} next */
function layOut(next) {
  const names = JSON.stringify(next.rows.map((row) => row.map((place) => place?.name)));
  if (names !== layout) {
    layout = names;
    cells.clear();
    const rows = next.rows.map((row) => {
      const own = row.flatMap((place, column) => {
        if (!place) return [];
        const cell = make("div", {
          role: "gridcell",
          "data-cell": place.name,
          "aria-colindex": `${column + 1}`,
        });
        cells.set(place.name, cell);
        return [cell];
      });
      return make("div", { role: "row" }, ...own);
    });
    byId("cells").replaceChildren(...rows);
  }
  for (const place of next.rows.flat()) {
    const style = place && cells.get(place.name)?.style;
    if (!style) continue;
    style.left = `${(100 * place.x) / next.width}%`;
    style.top = `${(100 * place.y) / next.height}%`;
    style.width = `${(100 * next.side) / next.width}%`;
    style.height = `${(100 * next.side) / next.height}%`;
  }
  byId("board").style.setProperty("--natural-width", `${next.width}px`);
  byId("stage").style.setProperty("--aspect", `${next.width / next.height}`);
  byId("cells").setAttribute("aria-label", `The puzzle: ${next.shape}`);
}

function fitZoom() {
  byId("frame").classList.remove("zoomed");
  const isSmall = (byId("frame").offsetWidth * board.side) / board.width < SMALLEST_CELL_PIXELS;
  byId("zoom").hidden = !isSmall;
  if (!isSmall) setPressed("zoom", false);
  byId("frame").classList.toggle("zoomed", isPressed("zoom"));
}

/** Outlines the cells while the element is pointed at or focused. @param {HTMLElement} element @param {string[]} names */
export function pointsAt(element, names) {
  for (const type of ["pointerenter", "focusin"])
    element.addEventListener(type, () => point(names));
  for (const type of ["pointerleave", "focusout"]) element.addEventListener(type, () => point([]));
  return element;
}

/** @param {string[]} names */
function point(names) {
  for (const [name, cell] of cells) cell.classList.toggle("pointed", names.includes(name));
}

export function setUpGrid() {
  onToggle("show-solution", () => {
    const isOnly = byId("verdict").dataset.status === "unique";
    const which = isOnly ? "This is the solution." : "This is only one solution.";
    const kept = board.mode === "solve" ? " Your own digits are kept." : "";
    notify(isPressed("show-solution") && (kept || !isOnly) ? which + kept : "");
    paint();
    byId("frame").scrollIntoView({ block: "nearest" });
  });
  onToggle("show-candidates", paint);
  onToggle("zoom", fitZoom);
  addEventListener("resize", () => board && fitZoom());
  onCluesOrMode(() => {
    layers = {};
    flags.verdict = undefined;
  });
  onBoard((next, isFresh, before) => {
    // What was asked for one puzzle, or by its setter, is not shown to a solver.
    const isAnew = isFresh || next.mode !== before?.mode;
    if (isAnew) setPressed("show-candidates", false);
    if (isAnew || next.mode === "solve") setPressed("show-solution", false);
    layOut(next);
    point([]);
    paint();
    fitZoom();
  });
}
