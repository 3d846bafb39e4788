// Times Interactive Sudoku Solver for variants.py: node iss.mjs CHECKOUT
// For each JSON string on standard input, it writes [solutions up to 2, CPU milliseconds].
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

// Its modules are written for a browser, and read these as they load.
Object.assign(globalThis, { self: globalThis, VERSION_PARAM: "" });
const entry = join(process.argv[2], "js", "sandbox", "simple_solver.js");
const { SimpleSolver } = await import(pathToFileURL(entry));

for await (const line of createInterface({ input: process.stdin })) {
  const start = process.cpuUsage();
  const count = new SimpleSolver().countSolutions(JSON.parse(line), 2);
  const { user, system } = process.cpuUsage(start);
  console.log(JSON.stringify([count, (user + system) / 1000]));
}
