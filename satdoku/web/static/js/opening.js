// Every way in which another puzzle gets onto the page.

import { ask, start } from "./api.js";
import { button, byId, onClick, onSubmit, setText, takesText } from "./dom.js";
import { offeringFetch, setUpFetching } from "./fetching.js";
import { notify, refuse, reportingIn, sentence } from "./messages.js";
import { isPicture, keepPictures, showPicture } from "./picture.js";
import { focusGrid, select } from "./selection.js";
import { board, boardAt, lastAddress, onBoard, open, origin } from "./state.js";

/** @import {Board, Menus, Offer} from "./types.js" */

const NINE = { rows: "9", columns: "9" };

let largest = { file: 0, picture: 0 };
/** What is in the form for reading has been tried, and is no draft. */
let isSpent = false;

/** @param {HTMLFormElement} form */
function valuesOf(form) {
  return Object.fromEntries(new FormData(form));
}

/** @param {() => Promise<{board: Board} & Partial<Offer>>} fetchReply */
export async function take(fetchReply) {
  /** @type {Partial<Offer>} */
  let offer = {};
  await open(async () => {
    const reply = await fetchReply();
    offer = reply;
    keepPictures(reply.choices ?? []);
    return reply.board;
  });
  const { choices = [], notes = [] } = offer;
  // The list outlasts a single puzzle, since Undo may lead back to it.
  if (choices.length > 1) {
    setText("choice-label", `One of ${choices.length} puzzles:`);
    byId("choice").replaceChildren(
      ...choices.map(({ title, address }) => new Option(title, address)),
    );
    showChoice();
  }
  isSpent = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  notify(notes.map(sentence).join("\n"));
  showPicture();
}

function showChoice() {
  const choice = byId("choice", HTMLSelectElement);
  if (choice.value !== origin) choice.value = origin;
  byId("choices").hidden = choice.selectedIndex < 0;
}

/** An empty grid, ready for the first given. @param {object} fields */
async function startEmpty(fields) {
  await take(() => ask("blank", fields));
  const first = board.rows[0].find(Boolean)?.name;
  if (first) select([first], first);
  focusGrid();
}

/** @param {string} address */
function goTo(address) {
  return take(async () => ({ board: await boardAt(address) }));
}

/** @param {{text?: unknown, file?: string}} fields */
function read(fields) {
  return offeringFetch(fields, () => take(() => ask("read", fields)));
}

/** @param {File} file @param {object} options */
async function readFile(file, options = {}) {
  const limit = isPicture(file) ? largest.picture : largest.file;
  if (file.size > limit) throw new Error(`The page takes such files of up to ${limit / 1e6} MB`);
  const reader = new FileReader();
  await new Promise((onload, onerror) => {
    Object.assign(reader, { onload, onerror: () => onerror(reader.error) }).readAsDataURL(file);
  });
  const data = String(reader.result).split("base64,")[1] ?? "";
  if (!isPicture(file)) return read({ ...options, file: data });
  notify("Reading the picture…");
  return take(() => ask("picture", { ...options, file: data }).finally(() => notify("")));
}

/** @param {DataTransfer | null} data */
async function receive(data) {
  const [files, text] = [data?.files ?? [], data?.getData("text/plain") ?? ""];
  if (files.length > 1) throw new Error("Drop one file at a time");
  // A spreadsheet's cells come both as text and as a picture.
  const isFile = files.length && !(text && files[0].type.startsWith("image/"));
  await (isFile ? readFile(files[0]) : read({ text }));
}

/** @param {unknown} error */
function refuseWhereSeen(error) {
  const line = document.querySelector("dialog[open] .error");
  if (line) line.textContent = sentence(error);
  else refuse(error);
}

/** The address decides, then the server's input, and then the first example. @param {Menus} menus */
export async function openFirst(menus) {
  try {
    if (location.hash.length > 1) return await goTo(location.hash.slice(1));
  } catch (error) {
    // The address is left as it is, since it may be the only copy.
    const { href } = location;
    await goTo(lastAddress() ?? "").catch(() => startEmpty(NINE));
    history.replaceState(null, "", href);
    return refuse(error);
  }
  const offer = (await start()) ?? { choices: menus.examples.slice(0, 1), notes: [] };
  await take(async () => ({ ...offer, board: await boardAt(offer.choices[0].address) }));
}

function setUpGenerating() {
  let running = new AbortController();
  byId("new-dialog").addEventListener("close", () => running.abort());
  onSubmit("generate-form", (form) =>
    reportingIn(form, async () => {
      running.abort();
      running = new AbortController();
      const { signal } = running;
      setText("generating", "Generating…");
      try {
        const made = await ask("generate", { ...valuesOf(form), address: board.address }, signal);
        await take(async () => made);
      } finally {
        if (signal === running.signal) setText("generating", "");
      }
    }),
  );
}

/** @param {Menus} menus */
export function setUpOpening(menus) {
  largest = { file: menus.largestFile, picture: menus.largestPicture };
  for (const id of /** @type {const} */ (["formats", "grades", "symmetries"])) {
    byId(id).append(...menus[id].map((name) => new Option(name)));
  }
  byId("examples").append(
    ...menus.examples.map(({ title, address }) =>
      button(title, () => goTo(address).catch(refuseWhereSeen)),
    ),
  );
  const reading = byId("read-form", HTMLFormElement);
  onSubmit("read-form", () => reportingIn(reading, () => read(valuesOf(reading))));
  setUpFetching(reading, take);
  for (const id of ["file", "photo"]) {
    const picker = byId(id, HTMLInputElement);
    onClick(`pick-${id}`, () => picker.click());
    picker.addEventListener("change", () => {
      const [file] = picker.files ?? [];
      if (file) reportingIn(reading, () => readFile(file, valuesOf(reading)));
      picker.value = "";
    });
  }
  onSubmit("blank-form", (form) => reportingIn(form, () => startEmpty(valuesOf(form))));
  onClick("samurai", () => startEmpty({ samurai: true }).catch(refuseWhereSeen));
  for (const each of document.querySelectorAll(".type-in")) {
    each.addEventListener("click", () => startEmpty(NINE).catch(refuseWhereSeen));
  }
  reading.addEventListener("input", () => (isSpent = false));
  reading.addEventListener("submit", () => (isSpent = true));
  document.querySelector("[data-opens=open-dialog]")?.addEventListener("click", () => {
    if (isSpent && byId("fetching").hidden) reading.reset();
    byId("text", HTMLTextAreaElement).select();
  });
  onBoard(showChoice);
  setUpGenerating();
  const choice = byId("choice", HTMLSelectElement);
  choice.addEventListener("change", () => open(boardAt.bind(null, choice.value)).catch(refuse));
  addEventListener("hashchange", () => location.hash && goTo(location.hash.slice(1)).catch(refuse));
  addEventListener("paste", (event) => {
    const data = event.clipboardData;
    const isOnlyFile = data?.files.length && !data.getData("text/plain");
    if (isOnlyFile || !takesText(event.target)) receive(data).catch(refuseWhereSeen);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (takesText(event.target) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    receive(event.dataTransfer).catch(refuseWhereSeen);
  });
}
