import { byId, setText } from "./dom.js";
import { notify } from "./messages.js";

const PING_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 4000;
const NOT_DONE = "That was not done, since the server could not be reached.";
const TROUBLES = {
  stopped: `The server has stopped. Your puzzle is safe in this page’s address: run “satdoku serve --port ${location.port}”, and the page will go on.`,
  silent: "The server does not answer; it may be suspended. The page will go on when it does.",
};

/** Tells of "online", when the server is back. */
export const connection = new EventTarget();

/** @param {"stopped" | "silent"} [trouble] */
function setTrouble(trouble) {
  const banner = byId("offline");
  const text = trouble ? TROUBLES[trouble] : "";
  if (text === banner.textContent) return;
  setText("offline", text);
  if (trouble) return;
  if (byId("toast-text").textContent === NOT_DONE) notify("");
  connection.dispatchEvent(new Event("online"));
}

/** @param {ReadableStream<BufferSource>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = part.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
  if (rest) yield rest;
}

/**
 * The events of a task. A refusal is thrown, and nothing is yielded once the signal has fired.
 * @param {string} task
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* events(task, fields, signal) {
  const body = JSON.stringify(fields);
  const headers = { "content-type": "application/json" };
  try {
    const response = await fetch(`api/${task}`, { method: "POST", headers, body, signal });
    for await (const line of response.body ? linesOf(response.body) : []) {
      signal?.throwIfAborted();
      const event = JSON.parse(line);
      if (event.error) throw new Error(event.error);
      if (event.end) return;
      yield event;
    }
  } catch (error) {
    signal?.throwIfAborted();
    // A TypeError is how fetch says that the connection broke.
    if (!(error instanceof TypeError)) throw error;
  }
  signal?.throwIfAborted();
  setTrouble("stopped");
  throw new Error(NOT_DONE);
}

/**
 * The last event of a task.
 * @param {string} task
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
export async function ask(task, fields, signal) {
  let last;
  for await (const event of events(task, fields, signal)) last = event;
  return last;
}

/** The puzzles that the server was started with. @returns {Promise<import("./types.js").Offer | null>} */
export async function start() {
  return (await fetch("api/start")).json();
}

export async function watchServer() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PING_MILLISECONDS));
    if (document.hidden) continue;
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    await fetch("icon.svg", { method: "HEAD", cache: "no-store", signal }).then(
      () => setTrouble(),
      () => setTrouble(signal.aborted ? "silent" : "stopped"),
    );
  }
}
