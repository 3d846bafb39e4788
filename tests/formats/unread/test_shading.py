"""Colours that may mark regions withhold the verdict, and those that only dress a grid do not."""

import io
import zipfile

import pytest

from formats.spellings import line, one, read, sample, workbook

CELLS = sample()
PLACES = [divmod(at, 9) for at in range(81)]
PATTERNS = {
    "windoku": (True, {(r, c) for r, c in PLACES if r % 4 and c % 4}),
    "diagonals": (True, {(r, c) for r, c in PLACES if c in (r, 8 - r)}),
    "one blank": (True, {PLACES[CELLS.index(0)]}),
    "chequer of boxes": (False, {(r, c) for r, c in PLACES if (r // 3 + c // 3) % 2}),
    "givens": (False, {place for place, cell in zip(PLACES, CELLS, strict=True) if cell}),
    "all": (False, set(PLACES)),
    "none": (False, set()),
}


def page(css, cell):
    rows = ("".join(cell(r, c).format(CELLS[9 * r + c] or "") for c in range(9)) for r in range(9))
    return f"<html><style>{css}</style><table class=s><tr>{'<tr>'.join(rows)}</table></html>"


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize(
    ("css", "marked"),
    [
        (".w { background: #ccc }", '<td class="a w">{}'),
        (
            "td{background:white} /* } */ @media screen{.s td.w,p{background-color:red}}",
            "<td class=w>{}",
        ),
        ("td{background:grey} .w{background:#fff}", "<td class=w>{}"),
        ("td .w{background:red}", "<td><div class=w>{}</div>"),
        ("", "<td class=shaded>{}"),
        ("", '<td><span style="background: red">{}</span>'),
        ("", "<td bgcolor=red>{}"),
    ],
)
def test_a_page(pattern, css, marked):
    is_clue, places = PATTERNS[pattern]
    puzzle = one(page(css, lambda *place: marked if place in places else "<td>{}"))
    assert (list(puzzle.givens), bool(puzzle.unread)) == (CELLS, is_clue)


@pytest.mark.parametrize(
    ("css", "is_clue"),
    [
        (
            "tr:nth-child(n+2):nth-child(-n+4) td:nth-child(n + 2):nth-child(-n+4){background:red}",
            1,
        ),
        ("tr:nth-child(odd) > td:nth-child(even){background:red}", 1),
        ("tr:nth-child(-n+3) td:nth-child(n+4):nth-child(-n+6){background:red}", 0),
        ("td:nth-child(3n){border-right:2px solid} .w{color:red} .w:hover{background:red}", 0),
        (".w{background:white} .elsewhere{background:red}", 0),
    ],
)
def test_selectors(css, is_clue):
    text = page(css, lambda r, c: "<td class=w>{}" if r == c else "<td>{}")
    assert bool(one(text).unread) == is_clue


def filled(rows, places, colour='rgb="FFCCCCCC"'):
    pytest.importorskip("python_calamine")
    xml = "".join(
        f'<row r="{r + 1}">'
        + "".join(
            f'<c r="{chr(65 + c)}{r + 1}" s="{int((r, c) in places)}"'
            + (f' t="inlineStr"><is><t>{text}</t></is></c>' if text else "/>")
            for c, text in enumerate(row)
        )
        + "</row>"
        for r, row in enumerate(rows)
    )
    with zipfile.ZipFile(data := io.BytesIO(workbook(xml)), "a") as archive:
        archive.writestr(
            "xl/styles.xml",
            '<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><fills>'
            '<fill><patternFill patternType="none"/></fill>'
            f'<fill><patternFill patternType="solid"><fgColor {colour}/></patternFill></fill>'
            '</fills><cellXfs><xf fillId="0"/><xf fillId="1"/></cellXfs></styleSheet>',
        )
    return data.getvalue()


def rows_at(top, left, blank):
    grid = [[""] * left + [cell or blank for cell in CELLS[r * 9 : r * 9 + 9]] for r in range(9)]
    return [[]] * top + grid


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize(("top", "left", "blank"), [(0, 0, ""), (2, 1, "0"), (1, 3, ".")])
def test_a_workbook(pattern, top, left, blank):
    is_clue, places = PATTERNS[pattern]
    puzzle = one(filled(rows_at(top, left, blank), {(r + top, c + left) for r, c in places}))
    assert (list(puzzle.givens), bool(puzzle.unread)) == (CELLS, is_clue)


@pytest.mark.parametrize(("colour", "is_clue"), [('theme="0"', 0), ('theme="0" tint="-0.15"', 1)])
def test_white_is_no_fill(colour, is_clue):
    assert bool(one(filled(rows_at(0, 0, "0"), PATTERNS["windoku"][1], colour)).unread) == is_clue


def test_each_grid_of_a_sheet_has_its_own_fills():
    data = filled(rows_at(0, 0, "0") + rows_at(1, 0, "0"), {(11, 1), (11, 2), (12, 1), (12, 2)})
    assert [bool(each.unread) for each in read(data)] == [False, True]


def test_a_filled_row_of_a_list_is_no_clue():
    rows = [["puzzle", *"abcdefghi"], [line(CELLS), *[""] * 9]]
    assert not one(filled(rows, {(0, 0), (1, 0), (1, 3)})).unread
