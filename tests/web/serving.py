"""A real server, and a page on it that is worked as a user would."""

import http.client
import json
import re
from contextlib import contextmanager
from typing import NamedTuple

import psutil
from playwright.sync_api import expect

import satdoku
from satdoku.web.request import address_of, state_at
from support import running

# Only there to end a hang.
expect.set_options(timeout=60_000)


class Server(NamedTuple):
    process: object
    url: str

    @property
    def port(self):
        return int(self.url.rstrip("/").rpartition(":")[2])

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=100)
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        return connection.getresponse()

    def ask(self, task, **fields):
        with self.request("POST", f"/api/{task}", json.dumps(fields)) as response:
            return [json.loads(line) for line in response]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@contextmanager
def serving(*arguments, port=0, **options):
    with running("serve", "--no-open", "--port", port, *arguments, seconds=900, **options) as run:
        yield Server(run, run.stdout.readline().strip())


def address(puzzle, *rest):
    read = puzzle if isinstance(puzzle, satdoku.Puzzle) else next(satdoku.read(puzzle))
    return address_of(read, *rest)


class User:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def visit(self, puzzle=None, *rest):
        self.page.goto("about:blank")
        self.page.goto(self.url + ("" if puzzle is None else f"#{address(puzzle, *rest)}"))
        expect(self.cell("r1c1")).to_be_visible()
        return self

    def cell(self, name):
        return self.page.locator(f"[data-cell={name}]")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).locator("visible=true").first.click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def centre(self, name):
        box = self.cell(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, first, *rest):
        self.page.mouse.move(*self.centre(first))
        self.page.mouse.down()
        for name in rest:
            self.page.mouse.move(*self.centre(name))
        self.page.mouse.up()

    def keys(self, text):
        for key in text.split():
            self.page.keyboard.press(key)

    def paste(self, text):
        self.page.evaluate(
            """text => { const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true})) }""",
            text,
        )

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def hears(self, cell, words):
        expect(self.cell(cell)).to_have_attribute("aria-label", f"{cell}, {words}")

    def sees_whole(self, *selectors):
        for each in selectors:
            expect(self.page.locator(each)).to_be_in_viewport(ratio=0.99)

    def marked(self, mark):
        cells = self.page.locator(f"[data-cell]:has([data-mark={mark}])")
        return cells.evaluate_all("all => all.map(each => each.dataset.cell)")

    @property
    def digits_told(self):
        """The cells, other than givens, of which a screen reader tells something."""
        labels = self.page.locator("[data-cell]").evaluate_all("all => all.map(c => c.ariaLabel)")
        return [x.partition(",")[0] for x in labels if not re.search(", (given|empty)", x)]

    @property
    def state(self):
        return state_at(self.page.evaluate("location.hash")[1:])

    @property
    def puzzle(self):
        return self.state.puzzle
