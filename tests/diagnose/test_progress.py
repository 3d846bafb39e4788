import json
import re
from random import Random

import pytest

import satdoku
from formats.exports import coach, pzpr, solo_cells
from satdoku.model.geometry import Geometry
from satdoku.variants import Formula, Layer
from support import AMBIGUOUS, ROOT, cli, records

PAPER = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
TRUE = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
GIVENS = [int(digit) for digit in PAPER]
# By cell: a right digit and a wrong one; pencil marks with the true digit and without.
DIGITS, MARKS = {2: 4, 3: 2}, {5: (2, 8), 6: (1, 4)}


def played(**digits):
    cells = list(PAPER)
    for name, digit in digits.items():
        cells[9 * int(name[1]) + int(name[3]) - 10] = str(digit)
    return "".join(cells)


def mask(cell):
    return sum(1 << digit - 1 for digit in MARKS.get(cell, ()))


def opensudoku(notes):
    data = "".join(
        f"{given}|{notes(at)}|0|" if given else f"{DIGITS.get(at, 0)}|{notes(at)}|1|"
        for at, given in enumerate(GIVENS)
    )
    return f'<opensudoku><game data="version: 3&#10;{data}"/></opensudoku>'


def solo(*moves, undone=0):
    fields = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("GAME", "Solo")]
    fields += [("CPARAMS", "3x3"), ("DESC", solo_cells(GIVENS))]
    fields += [("STATEPOS", str(len(moves) + 1 - undone)), *(("MOVE", move) for move in moves)]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields)


def in_rows(word):
    return "".join(" ".join(map(word, range(row, row + 9))) + "\n" for row in range(0, 81, 9))


def marks_or(cell, blank):
    return "".join(map(str, MARKS.get(cell, ()))) or blank


def wiki(cell):
    code = GIVENS[cell] or (DIGITS[cell] + 9 if cell in DIGITS else 18 + (mask(cell) or 511))
    return "".join("0123456789abcdefghijklmnopqrstuvwxyz"[each] for each in divmod(code, 36))


def html(cell):
    field = f'<input value="{DIGITS.get(cell) or marks_or(cell, "")}">'
    return "<tr>" * (cell % 9 == 0) + f"<td>{GIVENS[cell] or field}</td>"


def fpuzzles(digits):
    cells = [
        {"value": given, "given": True} if given else {"value": digits.get(at)}
        for at, given in enumerate(GIVENS)
    ]
    return json.dumps({"size": 9, "grid": [cells[at : at + 9] for at in range(0, 81, 9)]})


WITH_MARKS = {
    "opensudoku 1": opensudoku(lambda at: "".join(f"{d}," for d in MARKS.get(at, ())) or "-"),
    "opensudoku 3": opensudoku(mask),
    "puzz.link": "pzprv3\nsudoku\n9\n"
    + in_rows(lambda at: PAPER[at].replace("0", "."))
    + in_rows(
        lambda at: ".[{},{},,]".format(*MARKS[at]) if at in MARKS else str(DIGITS.get(at, "."))
    ),
    "solo": solo(
        *("R2,0,1", "R2,0,4", "R3,0,2", "R7,0,5", "R7,0,0", "P5,0,2", "P5,0,8"),
        *("P6,0,1", "P6,0,9", "P6,0,4", "P6,0,9", "R8,0,7"),
        undone=1,
    ),
    "coach": coach(
        givenDigits=PAPER,
        userDigits="".join(str(DIGITS.get(at, 0)) for at in range(81)),
        userCellCandidates="-".join(str(2 * mask(at)) for at in range(81)),
    ),
    "sudokuwiki": "https://www.sudokuwiki.org/sudoku.htm?bd=S9B" + "".join(map(wiki, range(81))),
    "hodoku": f":0000:x:53+4+2{PAPER[4:]}:416 917::",
    "sdx": in_rows(
        lambda at: f"u{DIGITS[at]}" if at in DIGITS else str(GIVENS[at] or marks_or(at, 123456789))
    ),
    "html": f"<table>{''.join(map(html, range(81)))}</table>",
}
WITHOUT_MARKS = {
    "f-puzzles": fpuzzles(DIGITS),
    "sdk": "".join(
        f"[{name}]\n" + re.sub("(.{9})", "\\1\n", cells.replace("0", "."))
        for name, cells in (("Puzzle", PAPER), ("State", played(r1c3=4, r1c4=2)))
    ),
}
SAVED = WITH_MARKS | WITHOUT_MARKS


@pytest.mark.parametrize("name", SAVED)
def test_the_play_of_a_saved_game_is_checked_apart_from_its_clues(name):
    for result in satdoku.diagnose(SAVED[name]), satdoku.explain(SAVED[name], hint=True):
        assert (result.status, result.exit_status) == ("unique", 1)
        assert result.puzzle == next(satdoku.read(PAPER))
        assert result.progress.wrong == ("r1c4",)
        assert result.progress.lost == (("r1c7",) if name in WITH_MARKS else ())
    assert satdoku.diagnose(PAPER, progress=SAVED[name]).progress == result.progress
    assert satdoku.explain(SAVED[name], progress="none").steps == satdoku.explain(PAPER).steps


@pytest.mark.parametrize("name", SAVED)
def test_check_judges_only_a_position_whole(name):
    whole = name in ("hodoku", "sudokuwiki", "sdx")
    assert satdoku.check(SAVED[name]).status == ("none" if whole else "unique")


@pytest.mark.parametrize(
    "text", [solo("R9,0,1"), solo("R2,0,12"), coach(givenDigits=PAPER, userDigits="x")]
)
def test_damaged_play_is_refused_and_its_puzzle_is_still_read(text):
    assert satdoku.check(text).status == "unique"
    with pytest.raises(satdoku.InputError, match="play"):
        satdoku.diagnose(text)


def test_a_setters_answer_is_no_progress_but_a_full_grid_with_a_slip_is():
    answer = dict(enumerate(map(int, TRUE)))
    assert satdoku.explain(fpuzzles(answer)).steps
    assert satdoku.diagnose(fpuzzles(answer | {2: 1})).progress.wrong == ("r1c3",)


@pytest.mark.parametrize(
    "progress",
    [
        played(r1c3=4, r1c4=2),
        "0042".ljust(81, "."),
        [[0, 0, 4, 2, 0, 0, 0, 0, 0], *[[0] * 9] * 8],
        {"r1c3": 4, "r1c4": 2, "r1c6": [], "r1c7": None, "r1c1": 5},
        pzpr(GIVENS, [0, 0, 4, 2, *[0] * 77]).replace("[1,2,,]", ""),
    ],
)
def test_forms_of_progress(progress):
    review = satdoku.diagnose(PAPER, progress=progress).progress
    assert (review.verdict, review.wrong, review.lost) == ("wrong", ("r1c4",), ())
    whether, how_many, which = review.sentences
    assert "r1c4" in which and "r1c4" not in whether + how_many


@pytest.mark.parametrize(
    "progress", ["1234" * 4, "nonsense", {"r1c3": 10}, {"r0c3": 1}, {"r1c3": [0]}, {"r1c1": 1}, 7]
)
def test_bad_progress_is_refused(progress):
    for function in satdoku.diagnose, satdoku.explain:
        with pytest.raises(satdoku.InputError, match="progress"):
            function(PAPER, progress=progress)


def test_hints_lead_from_the_solvers_position_to_a_finished_grid():
    own = {}
    for _ in range(PAPER.count("0")):
        hint = satdoku.explain(PAPER, progress=own, hint=True)
        assert hint.progress.verdict == "right"
        own |= dict(hint.steps[-1].place)
    for result in (
        satdoku.explain(PAPER, progress=own, hint=True),
        satdoku.diagnose(PAPER, progress=TRUE),
    ):
        assert (result.progress.verdict, result.exit_status) == ("solved", 0)


def test_a_hint_uses_the_pencil_marks():
    (step,) = satdoku.explain(PAPER, progress={"r1c3": [4]}, cell="r1c3").steps
    assert step.place == (("r1c3", 4),)


@pytest.mark.parametrize("seed", range(4))
def test_a_misprint_is_mended_whatever_the_solver_wrote(seed):
    random = Random(seed)
    cells = random.sample([at for at in range(81) if not GIVENS[at]], 30)
    own = "".join(TRUE[at] if at in cells else "0" for at in range(81))
    slipped = own[: cells[0]] + str(int(own[cells[0]]) % 9 + 1) + own[cells[0] + 1 :]
    misprinted = played(r1c1=2 if seed % 2 else 3)
    alone = satdoku.diagnose(misprinted)
    for progress in own, slipped, TRUE:
        diagnosis = satdoku.diagnose(misprinted, progress=progress)
        assert (diagnosis.status, set(diagnosis.repairs)) == (alone.status, set(alone.repairs))
        assert diagnosis.repairs[0] == ("r1c1", 5)
        assert (diagnosis.progress.verdict, diagnosis.progress.wrong) == ("unjudged", ())
        assert not satdoku.explain(misprinted, progress=progress, hint=True).steps
    assert not satdoku.diagnose(PAPER, progress=slipped).repairs


def test_with_several_solutions_no_digit_is_called_wrong():
    verdict = satdoku.check(AMBIGUOUS)
    for grid in verdict.solution, verdict.other_solution:
        assert satdoku.diagnose(AMBIGUOUS, progress=grid).progress.verdict == "solved"
    assert satdoku.explain(AMBIGUOUS, progress={"r2c7": 4}).status in ("multiple", "unknown")
    review = satdoku.diagnose("1234341200000000", progress="0000000021404001").progress
    assert review.verdict == "right"
    review = satdoku.diagnose("1234341200000000", progress="0000000021020000").progress
    assert (review.verdict, review.wrong, review.conflict) == ("unjudged", (), ("r3c4",))
    filled = satdoku.explain("1234341200000000", progress="0000000021000000")
    assert (filled.status, filled.finished) == ("multiple", True)


def shapes():
    yield from satdoku.read(ROOT / "instances" / "variants" / "outside-jigsaw.toml")
    yield from satdoku.generate(rules=satdoku.Puzzle.blank(Geometry(5, 5, range(5))), seed=1)
    yield next(satdoku.read(PAPER)).with_rules(
        Layer("shade", "0-1"), Formula("all(shade[c] == c % 2 for c in grid)")
    )
    yield from satdoku.generate(size=12, fill=0.6, seed=1)


@pytest.mark.parametrize("puzzle", list(shapes()), ids=lambda puzzle: str(puzzle.geometry))
def test_a_grid_of_any_shape_is_read_as_it_is_printed(puzzle):
    solution = satdoku.solve(puzzle).solution
    for progress in solution, str(solution).partition("\nshade")[0], solution.tolist():
        assert satdoku.diagnose(puzzle, progress=progress).progress.verdict == "solved"


def test_the_commands(tmp_path):
    (file := tmp_path / "mine.txt").write_text(played(r1c3=1))
    wrong = cli("explain", PAPER, "--progress", file, "--hint")
    assert (wrong.returncode, "r1c3" in wrong.stdout, "4" in wrong.stdout) == (1, True, False)
    (record,) = records(cli("diagnose", PAPER, "--progress", played(r1c3=4), "--format", "jsonl"))
    assert (record["status"], record["progress"]["verdict"]) == ("unique", "right")
    assert cli("diagnose", PAPER, "--progress", tmp_path / "missing.txt").returncode == 2
