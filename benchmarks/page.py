"""From a key press on the page of `satdoku serve` to the painted verdict, measured in Chromium.

Each edit sets a digit that the cell can take, or clears it again. Beside it stands the time of
`satdoku.check` on the same puzzle, in this process and without its cross-check.
"""

import argparse
import json
import shutil
import subprocess
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from harness import SATDOKU
from playwright.sync_api import sync_playwright

import satdoku
from satdoku.web.request import address_of

# Each time is taken in the frame after the change, from the key event's own time stamp.
WATCH = """() => { window.timed = new Promise((resolve) => {
  const times = {}, verdict = document.getElementById("verdict");
  const pressed = (event) => { times.key = event.timeStamp };
  addEventListener("keydown", pressed, {once: true, capture: true});
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(
    () => done(performance.now() - times.key))));
  const watcher = new MutationObserver(async () => {
    if (verdict.dataset.status === "waiting") return times.digit ??= painted();
    if (!times.digit) return;
    watcher.disconnect();
    resolve(Promise.all([times.digit, painted(), verdict.dataset.status]));
  });
  watcher.observe(verdict, {attributeFilter: ["data-status"]});
}) }"""


def edits(page, url, record, pause, random):
    (puzzle,) = satdoku.read(record["puzzle"])
    page.goto("about:blank")
    page.goto(f"{url}#{address_of(puzzle)}")
    page.wait_for_selector("#verdict[data-status=multiple]")
    open_cells = [cell for cell, own in enumerate(record["candidates"]) if len(own) > 1]
    for cell in random.sample(open_cells, 2):
        name, value = puzzle.geometry.name(cell), random.choice(record["candidates"][cell])
        page.click(f"[data-cell={name}]")
        for key, edited in (str(value), puzzle.with_givens({name: value})), ("Delete", puzzle):
            time.sleep(pause)
            page.evaluate(WATCH)
            page.keyboard.press(key)
            yield edited, *page.evaluate("() => window.timed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", type=Path, help="The folder that has unfinished.jsonl.")
    parser.add_argument("--pauses", type=float, nargs="+", default=[0.1, 1.0])
    arguments = parser.parse_args()
    records = list(
        map(json.loads, (arguments.variants / "unfinished.jsonl").read_text().splitlines())
    )
    command = [*SATDOKU, "serve", "--port", "0", "--no-open"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for pause in arguments.pauses:
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
                try:
                    url, page, random = (
                        server.stdout.readline().strip(),
                        browser.new_page(),
                        Random(1),
                    )
                    runs = [
                        run for each in records for run in edits(page, url, each, pause, random)
                    ]
                finally:
                    server.terminate()
            page.close()
            alone = []
            for puzzle, _, _, status in runs:
                start = time.perf_counter()
                assert satdoku.check(puzzle, cross_check="none", jobs=1).status == status
                alone.append(1000 * (time.perf_counter() - start))
            digits, verdicts = [run[1] for run in runs], [run[2] for run in runs]
            print(
                f"{len(runs)} edits, each {pause:g} s after the last verdict: the digit in a "
                f"median of {median(digits):.0f} ms, the verdict in "
                f"{median(verdicts):.0f} ms (90% within "
                f"{quantiles(verdicts, n=10)[-1]:.0f}); check alone takes {median(alone):.0f} ms, "
                f"so the ratio is {median(verdicts) / median(alone):.1f}"
            )


if __name__ == "__main__":
    main()
