// The server's picture, and over it a cell for each place: to point at, focus and hear.

import { byId, isPressed, make, onToggle, setPressed } from "./dom.js";
import { board, onBoard } from "./state.js";

/** @import {Board, Picture} from "./types.js" */
/** @typedef {"step" | "solution" | "candidates" | "marked"} Layer */

const SMALLEST_CELL_PIXELS = 30;
/** @type {Record<string, string>} */
const MARK_WORDS = {
  conflict: "in the conflict",
  idle: "idle",
  "idle-clue": "an idle clue starts here",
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
let layout = "";

/** @param {Layer} layer @param {Picture | undefined} picture */
export function setLayer(layer, picture) {
  layers[layer] = picture;
  paint();
}

function paint() {
  const picture =
    layers.step ??
    (isPressed("show-solution") ? layers.solution : undefined) ??
    (isPressed("show-candidates") ? layers.candidates : undefined) ??
    layers.marked ??
    board.picture;
  byId("show-solution").setAttribute("aria-disabled", String(!layers.solution));
  if (picture === painted) return;
  painted = picture;
  const svg = new DOMParser().parseFromString(picture.svg, "image/svg+xml").documentElement;
  byId("picture").replaceChildren(svg);
  for (const [name, cell] of cells) {
    const marks = picture.marks[name] ?? [];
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
  byId("board").style.setProperty("--aspect", `${next.width / next.height}`);
  byId("cells").setAttribute("aria-label", `The puzzle: ${next.shape}`);
}

function fitZoom() {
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
  onToggle("show-solution", paint);
  onToggle("show-candidates", paint);
  onToggle("zoom", fitZoom);
  addEventListener("resize", () => board && fitZoom());
  onBoard((next, isFresh) => {
    layers = {};
    if (isFresh) setPressed("show-solution", false);
    layOut(next);
    point([]);
    paint();
    fitZoom();
  });
}
