// Times Interactive Sudoku Solver for variants.py: node iss.mjs CHECKOUT
// For each line [question, puzzle] on standard input, it writes [answer, CPU milliseconds].
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

// Its modules are written for a browser, and read these as they load.
Object.assign(globalThis, { self: globalThis, VERSION_PARAM: "" });
const entry = join(process.argv[2], "js", "sandbox", "simple_solver.js");
const { SimpleSolver } = await import(pathToFileURL(entry));

const QUESTIONS = {
  count: (solver, puzzle) => solver.countSolutions(puzzle, 2),
  many: (solver, puzzle) => solver.countSolutions(puzzle, 300000),
  candidates: (solver, puzzle) => solver.trueCandidates(puzzle) !== null,
};

for await (const line of createInterface({ input: process.stdin })) {
  const [question, puzzle] = JSON.parse(line);
  const start = process.cpuUsage();
  const answer = QUESTIONS[question](new SimpleSolver(), puzzle);
  const { user, system } = process.cpuUsage(start);
  console.log(JSON.stringify([answer, (user + system) / 1000]));
}
