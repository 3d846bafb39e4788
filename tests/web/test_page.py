"""Users' jobs, from end to end, in Chromium."""

import re
import signal
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

import satdoku
from formats.pictures.drawing import Sheet, saved
from satdoku import Puzzle
from satdoku.variants import Arrow, Cage, Dot, Given, Or, Outside, Thermometer
from satdoku.web.tasks import perform
from support import AMBIGUOUS, CHROMIUM, EASY, HARD, MEDIUM, ROOT, SMALL, classic, lines
from web.serving import User, address, serving

pytestmark = pytest.mark.browser

TYPO = MEDIUM[:-3] + "400"
FOUR = Puzzle.blank(4)
PAPER = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 650}, "color_scheme": "dark"}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def server():
    with serving() as started:
        yield started


@pytest.fixture
def arrive(browser, server):
    """Opens a tab. None may raise an error, break the security policy or ask another host."""
    contexts, faults = [], []

    def tab(url=server.url, **options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1366, "height": 900}} | options)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda each: each.url.startswith((url, "blob:", "data:")) or faults.append(each.url),
        )
        return User(page, url)

    yield tab
    for context in contexts:
        context.close()
    assert faults == []


def test_a_solver_copies_a_puzzle_and_works_it_by_keyboard(arrive):
    user = arrive(**LAPTOP).visit()
    user.sees("#verdict", "The clues are sound")
    user.press("Type one in")
    expect(user.cell("r1c1")).to_be_focused()
    user.page.keyboard.type("53..7\nc6..195...\n.97")
    user.sees("#toast", "two or more cells")
    user.keys("Backspace")
    user.page.keyboard.type(PAPER[20:-9])
    user.sees("#advice", "what to add")
    assert user.digits_told == [] and "=" not in user.page.inner_text("#advice")
    user.page.keyboard.type(PAPER[-9:])
    user.press("Start solving")
    user.sees("#verdict", "The clues are sound")
    user.sees_whole("#frame", "#keypad", "#ask-hint", "#verdict")
    assert (user.puzzle, user.marked("idle")) == (classic(PAPER), [])

    user.keys("1")
    user.sees("#toast", "r9c9 is a given")
    # The clock stands still, so that the next key always comes soon after the error.
    user.page.evaluate("performance.now = () => 0")
    user.cell("r1c3").click()
    user.keys("1 ArrowRight 6 ArrowRight ArrowRight Shift+Digit2 p 4 8")
    user.hears("r1c6", "your marks 2, 4, 8")
    user.keys("8 p")
    user.hears("r1c3", "your 1")
    user.hears("r1c6", "your marks 2, 4")
    user.sees("#toast", "r9c9 is a given")
    user.page.reload()
    user.hears("r1c6", "your marks 2, 4")
    user.cell("r1c3").click()
    user.keys("Tab Enter")
    user.sees("#lesson", "Not all is right")
    user.keys("Enter")
    user.sees("#lesson", "One of your digits is wrong.")
    assert user.marked("wrong") == [] and "r1c3" not in user.page.inner_text("#lesson")
    user.keys("Enter")
    user.hears("r1c3", "your 1, wrong")
    user.keys("Shift+Tab 4")
    user.hears("r1c3", "your 4")
    assert user.marked("lost") == ["r1c6"]
    user.keys("Tab Tab Enter")
    user.sees("#lesson", "lost the true digit")
    user.keys("Control+z Control+z")
    user.hears("r1c6", "your marks 2, 4, 8")
    user.keys("Shift+Tab Shift+Tab 4 Tab Tab Enter")
    user.sees("#lesson", "Look")
    assert user.marked("look") and user.digits_told == ["r1c3", "r1c4", "r1c6"]
    user.keys("Enter")
    user.sees("#step-title", "single")
    user.keys("Enter")
    user.press("Write it in")
    expect(user.page.locator("#lesson")).to_be_hidden()
    solution = satdoku.solve(PAPER).solution
    (cell,) = user.state.entries.keys() - {"r1c3", "r1c4", "r1c6"}
    assert user.state.entries[cell] == solution[int(cell[1]) - 1][int(cell[3]) - 1]

    user.press("Hint")
    user.sees("#lesson", "Look")
    user.press("Solution")
    user.hears("r9c1", solution[8][0])
    user.press("Set")
    user.sees("#advice", "Idle givens")
    assert user.marked("idle") == list(satdoku.diagnose(PAPER).redundant)
    assert (user.puzzle, user.digits_told) == (classic(PAPER), [])


def test_on_a_phone_a_misprint_is_mended_and_a_grid_is_finished(arrive):
    user = arrive(**PHONE).visit(FOUR)
    user.paste(TYPO)
    user.sees("#verdict", "The clues have no solution")
    user.cell("r1c1").tap()
    user.page.locator("#keypad").get_by_text("6").tap()
    user.hears("r1c1", "your 6")
    user.sees_whole("#frame", "#see-advice", "#ask-check")
    user.page.locator("#show-solution").click(force=True)
    user.press("Hint")
    user.sees("#lesson", "whatever your digits are")
    user.press("Mend it")
    user.page.get_by_label("Apply: r9c7: 7 in place of 4").dblclick()
    user.sees("#verdict", "The clues are sound")
    user.sees("#toast", "r9c7")
    assert (user.state, user.digits_told) == ((classic(MEDIUM), "solve", {"r1c1": 6}), ["r1c1"])
    user.press("Hint")
    user.sees("#lesson", "Look")
    user.sees_whole("#verdict", "#frame", "#lesson")
    user.paste("12345")
    user.sees("#toast", "too few for a puzzle")
    assert user.puzzle == classic(MEDIUM)

    user.paste("1234341221434..1")
    user.hears("r4c2", "empty")
    for cell, digit in ("r4c2", "3"), ("r4c3", "2"):
        user.cell(cell).tap()
        user.page.locator("#keypad").get_by_text(digit).tap()
    user.sees("#lesson", "Solved")


def test_a_setter_draws_clues_with_the_mouse_and_sees_what_is_left(arrive):
    user = arrive().visit()
    user.press("New")
    for side in ("Rows", "Columns"):
        user.page.get_by_role("textbox", name=side).fill("4")
    user.press("Start empty")
    user.sees("#count", "288 solutions")
    user.drag("r1c1", "r1c2")
    user.keys("3")
    user.press("Cage")
    user.press("Candidates")
    user.hears("r1c1", "could be 1, 2")
    user.press("Solution")
    user.sees("#toast", "only one solution")
    user.press("Solution")
    user.drag("r3c1", "r3c2")
    user.page.get_by_label("Its number").fill("4")
    user.drag("r4c2", "r3c3")
    user.press("Thermometer")
    user.drag("r1c4", "r2c4")
    user.press("Sandwich")
    user.page.get_by_label("Value", exact=True).fill("0")
    user.press("Save")
    user.sees("#rules", "Sandwich")
    rules = Cage("r1c1 r1c2", 3), Thermometer("r4c2 r3c3"), Outside("sandwich", "top", 4, 0)
    assert user.puzzle == FOUR.with_rules(*rules)
    user.sees("#count", f"{satdoku.count(user.puzzle).count} solutions")
    user.press("Edit: Cage of 3 at r1c1")
    user.page.get_by_label("Total").fill("many")
    user.press("Save")
    user.sees("#rule-error", "'many' is not a whole number")
    user.page.get_by_label("Total").fill("9")
    user.press("Save")
    user.sees("#advice", "The cage of 9 at r1c1")
    user.page.get_by_label("Remove: Cage of 9 at r1c1").dblclick(delay=150)
    user.sees("#toast", "Removed the cage of 9")
    user.sees("#verdict", "More than one")
    user.page.get_by_role("button", name=re.compile("^Add: .* 1 solution$")).first.click()
    user.sees("#verdict", "Exactly one")
    for _ in range(6):
        user.press("Undo")
    user.sees("#count", "288 solutions")
    user.page.reload()
    user.press("Redo")
    user.sees("#rules", "Cage of 3")


def test_by_keyboard_alone(arrive):
    user = arrive().visit(Puzzle.blank(12))
    user.sees("#verdict", "More than one")
    user.keys("Tab " * 9)
    expect(user.cell("r1c1")).to_be_focused()
    user.keys("1 2 1 7 1 Delete ArrowLeft ArrowDown Shift+ArrowRight 1 5 c")
    user.keys("ArrowDown Control+ArrowDown Control+ArrowRight Space Shift+ArrowRight a")
    user.sees("#rules", "Arrow")
    rules = Cage("r2c3 r2c4", 15), Arrow("r3c4", "r4c5 r4c6")
    assert user.puzzle == Puzzle.blank(12).with_givens(
        {"r1c1": 12, "r1c2": 1, "r1c3": 7}
    ).with_rules(*rules)
    user.keys("Control+z " * 7)
    user.hears("r1c1", "empty")
    user.keys("Control+y")
    user.hears("r1c1", "given 12")


def test_by_touch_on_a_phone(arrive):
    user = arrive(**PHONE).visit(FOUR)
    user.cell("r4c4").tap()
    user.page.locator("#keypad").get_by_text("2").tap()
    user.hears("r4c4", "given 2")
    touch = user.page.context.new_cdp_session(user.page)
    # As quick as a fling, after which Chromium would swallow the next tap.
    points = [
        [dict(zip("xy", user.centre(name), strict=True))] for name in ("r1c1", "r1c2", "r2c2")
    ]
    for kind, at in zip(("Start", "Move", "Move", "End"), [*points, []], strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})
    expect(user.page.locator("#cells [aria-selected=true]")).to_have_count(3)
    user.sees_whole("#frame", "#verdict", "#tools")
    user.page.get_by_role("button", name="White dot").tap()
    user.sees("#rules", "White dot")
    assert user.puzzle.rules[3:] == (Dot("r1c1 r1c2", "difference"), Dot("r1c2 r2c2", "difference"))
    user.drag("r3c1", "r3c2", "r4c2", "r4c1")
    for key in "10":
        user.page.locator("#keypad").get_by_text(key).tap()
    user.press("Cage")
    user.sees("#rules", "Cage of 10")
    for name in ("Answer", "Learn", "Compare", "Clues"):
        user.tab(name)
        assert user.page.evaluate("document.documentElement.scrollWidth") == 390


def test_any_rule_through_its_form(arrive):
    user = arrive().visit(FOUR)
    user.press("Any other rule…")
    form = user.page.locator("#rule-form")
    assert form.locator("[name=type] option").count() == len(satdoku.list("rules")["rules"])
    form.locator("[name=type]").select_option("or")
    user.press("Save")
    user.sees("#rule-error", "needs a part")
    for cell in ("r1c1", "r1c2"):
        user.cell(cell).click()
        user.press("Add a part")
        form.locator("[name=type]").last.select_option("given")
        form.get_by_label("Digits").last.fill("1")
    user.press("Save")
    user.sees("#count", "144 solutions")
    assert user.puzzle.rules[-1] == Or([Given("r1c1", [1]), Given("r1c2", [1])])


def test_a_whole_explanation_with_its_chain(arrive):
    user = arrive().visit(next(satdoku.read(ROOT / "satdoku/web/examples/3-hard.toml")))
    explanation = satdoku.explain(user.puzzle)
    user.tab("Learn")
    user.press("Explain it all")
    user.sees("#lesson", f"Rating {explanation.rating}")
    number, step = next(each for each in enumerate(explanation.steps, 1) if each[1].chain)
    user.page.get_by_role("slider").fill(str(number))
    user.sees("#step-chain", step.chain[-1].sentence)
    expect(user.page.locator("#picture").get_by_text("C", exact=True)).to_be_visible()
    user.press("Hint")
    user.sees("#lesson", "Look")
    assert user.state.mode == "solve"


def test_comparing_and_taking_the_puzzle_away(arrive):
    user = arrive(**PHONE).visit(puzzle := classic(SMALL).with_rules(Cage("r1c2 r1c3", 6)))
    user.tab("Compare")
    user.page.get_by_label("cpsat").uncheck()
    user.page.get_by_role("checkbox", name="alldiff").uncheck()
    user.press("Run")
    user.sees("#comparison", "Ranking, 4x4")
    assert user.page.locator("#comparison img").first.evaluate(
        "image => image.decode().then(() => image.naturalWidth)"
    )
    user.sees_whole("#comparison table >> nth=0 >> td >> nth=6")
    assert "failed literals" not in user.page.inner_text("#comparison")
    user.press("Close")
    user.press("Edit the title and the rules text")
    user.page.get_by_role("textbox", name="Title").fill("Mine")
    user.press("Save")
    user.sees("#title", "Mine")
    user.press("Show the tables and plots")
    with user.page.expect_download() as saved:
        user.press("Save every run as CSV")
    assert len(saved.value.path().read_text().splitlines()) > 15
    user.press("Close")
    user.press("Export")
    for name in ("SudokuPad", "SudokuMaker", "ISS"):
        user.press(name)
        user.sees("#export-status", name)
        assert list(satdoku.read(user.page.input_value("#link"))) == [puzzle]
    for name, start in ("TOML", b"satdoku = 3"), ("PNG", b"\x89PNG"), ("DIMACS", b"c satdoku 1"):
        with user.page.expect_download() as saved:
            user.press(name)
        assert saved.value.path().read_bytes().startswith(start)


def test_a_picture_is_checked_and_corrected(arrive):
    sheet = Sheet(MEDIUM)
    sheet.pen.ellipse([sheet.at(2, 0.3, 0.22), sheet.at(2, 0.7, 0.78)], "black")
    # Longer than any other request may be.
    data = saved(sheet.picture()) + bytes(2_000_000)
    user = arrive().visit()
    user.page.set_input_files("#photo", {"name": "a.png", "mimeType": "image/png", "buffer": data})
    expect(user.page.get_by_role("img", name="The picture, straightened")).to_be_visible()
    expect(user.page.get_by_label("r1c3, doubtful")).to_be_focused()
    user.sees("#warnings", "r1c3")
    user.keys("5")
    user.press("These are the givens")
    user.sees("#verdict", "The clues are sound")
    assert user.puzzle == classic(MEDIUM)


def test_a_dropped_file_a_batch_and_a_generated_puzzle(arrive):
    user = arrive().visit(FOUR)
    user.page.evaluate(
        """bytes => { const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "two.txt"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true})) }""",
        list(lines(EASY, EASY[:70], AMBIGUOUS).encode("utf-16")),
    )
    user.sees("#toast", "Not read: line 2")
    user.page.get_by_label("One of 2 puzzles").select_option(index=1)
    user.sees("#verdict", "several solutions")
    user.sees("#advice", "left out")
    assert user.digits_told == []
    user.press("Undo")
    expect(user.page.locator("#choice")).to_have_value(address(EASY, "solve"))
    user.press("Open")
    user.page.get_by_text("Reading options").click()
    user.page.locator("#read-form [name=box]").fill("2x2")
    user.page.fill("#text", SMALL)
    user.press("Read it")
    expect(user.page.locator("#choices")).to_be_hidden()
    user.press("Open")
    user.page.keyboard.insert_text(HARD)
    user.press("Read it")
    expect(user.cell("r9c9")).to_be_visible()
    user.press("New")
    user.page.get_by_label("Size").fill("6")
    user.press("Generate")
    expect(user.cell("r9c9")).to_be_hidden()
    assert (user.puzzle.size, user.state.mode) == (6, "solve")


def test_a_setter_s_text_stays_text(arrive):
    text = '</title><img src=x onerror="document.title=1"><script>1</script>'
    reading = FOUR.reading._replace(author=text, rules_text=text, warnings=(text,))
    user = arrive().visit(replace(FOUR, id=text, reading=reading))
    for selector in ("#title", "#author", "#prose", "#warnings"):
        user.sees(selector, text)
    assert user.page.locator("main img, main script").count() == 0


def test_a_late_answer_is_never_shown_for_another_puzzle(arrive):
    user, held = arrive().visit(EASY), []
    user.sees("#advice", "Idle")
    user.page.route("**/api/verdict", lambda route: held.append(route), times=1)
    user.cell("r1c1").click()
    with user.page.expect_request("**/api/verdict"):
        user.keys("3")
    # The typing has shown, with nothing of the last answer beside it.
    user.hears("r1c1", "given 3")
    assert (user.page.inner_text("#headline"), user.page.inner_text("#advice")) == ("Solving…", "")
    with user.page.expect_event("requestfailed"):
        user.keys("Backspace")
    user.sees("#verdict", "Exactly one")
    held[0].fulfill(body='{"verdict": {"status": "none", "headline": "No solution"}}\n')
    user.sees("#advice", "Idle")
    user.sees("#verdict", "Exactly one")


def test_two_tabs_do_not_disturb_each_other(arrive):
    one, other = arrive().visit(HARD), arrive().visit(FOUR)
    one.tab("Learn")
    one.press("Explain it all")
    other.cell("r1c1").click()
    other.keys("3")
    other.sees("#count", "72 solutions")
    one.sees("#lesson", "Rating")
    assert one.puzzle == classic(HARD)


def test_a_stopped_server_is_said_so_and_a_restart_loses_nothing(arrive):
    with serving(SMALL) as first:
        user = arrive(first.url).visit()
        user.press("Set")
        user.cell("r1c2").click()
        user.keys("1")
        user.sees("#verdict", "No solution")
        first.process.send_signal(signal.SIGSTOP)
        try:
            user.sees("#offline", "does not answer")
        finally:
            first.process.send_signal(signal.SIGCONT)
        first.process.send_signal(signal.SIGTERM)
        first.process.wait()
    user.sees("#offline", f"--port {first.port}")
    user.keys("2")
    user.sees("#toast", "not done")
    with serving(port=first.port):
        expect(user.page.locator("#offline")).to_be_hidden()
        expect(user.page.locator("#toast")).to_be_hidden()
        user.page.reload()
        user.sees("#verdict", "No solution")
        assert user.puzzle == classic("11" + SMALL[2:])
        user.page.goto(f"{first.url}#{address(SMALL)[:30]}")
        user.sees("#toast", "cut short")
        user.page.reload()
        user.sees("#toast", "cut short")
        user.hears("r1c2", "given 1, in the conflict")


def test_what_was_not_read_withholds_the_verdict_until_it_is_waved_through(arrive):
    user = arrive().visit()
    user.paste(f'{{"puzzle": "{EASY}", "antiking": true}}')
    user.sees("#verdict", "something was not read")
    user.sees("main", "antiking")
    expect(user.page.locator("#show-solution")).to_be_disabled()
    user.press("Judge as read")
    user.sees("#verdict", "The clues are sound")


def test_a_formula_is_mended_as_it_is_typed(arrive):
    user = arrive().visit(FOUR)
    page = user.page
    page.get_by_role("button", name="Formula", exact=True).first.click()
    page.fill("[name=each]", "pair")
    page.fill("[name=holds]", "max(cells) != 3 * mim(cells)")
    expect(page.locator(".mistake mark")).to_have_text("mim")
    page.fill("[name=holds]", "max(cells) != 3 * min(cells)")
    expect(page.locator(".mistake mark")).to_have_count(0)
    page.locator("#rule-form [type=submit]").click()
    user.sees("#verdict", "8 solutions")


def test_a_short_link_waits_for_its_button(arrive):
    user, asked = arrive().visit(), []

    def answer(route):
        # The server would ask the real site, so the request ends here.
        asked.append(route.request.post_data_json["text"])
        (reply,) = perform("read", {"text": (ROOT / "instances/guides/link.txt").read_text()})
        route.fulfill(body=f'{reply}\n{{"end": true}}\n')

    user.page.route("**/api/fetch", answer)
    user.paste("https://sudokupad.app/abc")
    user.sees("#read-form .error", "short link")
    assert asked == []
    user.press("Fetch")
    user.sees("#title", "Mirror")
    assert asked == ["https://sudokupad.app/abc"]
    expect(user.page.locator('#picture [stroke="#67f067"]')).to_have_count(1)
