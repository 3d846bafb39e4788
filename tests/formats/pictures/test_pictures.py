"""Photographs, screenshots and PDFs as input."""

import csv
import json
import random
import struct
import zlib
from io import BytesIO

import matplotlib
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image

import satdoku
from formats.pictures.drawing import APP, DARK, FONTS, NIGHT, Sheet, photographed, saved
from satdoku import InputError
from satdoku.formats import pictures
from satdoku.formats.pictures.givens import settle
from satdoku.variants import Cage, Dot, Outside, Thermometer
from support import AMBIGUOUS, CORPUS, EASY, HARD, LOOSE, MEDIUM, SMALL, classic, cli

SIX = "..1..663.4.....643....6....1.554...1"
TYPO = MEDIUM[:-3] + "400"
SOLUTION = satdoku.solve(MEDIUM).solution.cells
BLANKS = random.Random(1).sample([at for at in range(81) if MEDIUM[at] == "0"], 20)


def dotted(line):
    return line.replace("0", ".")


def checked(picture, **options):
    picture = picture.picture() if isinstance(picture, Sheet) else picture
    return satdoku.check(saved(picture, compress_level=1), **options)


def rendered(puzzle, path):
    from satdoku.display.svg.conversion import converted

    path.write_bytes(converted(str(satdoku.render(puzzle)), path.suffix))
    return path


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (HARD, "a.png"),
        (TYPO, "a.pdf"),
        (LOOSE, "a.pdf"),
        (SMALL, "a.png"),
        ("6" + "0" * 35, "a.pdf"),
    ],
)
def test_what_render_draws_reads_back(tmp_path, line, name):
    result = satdoku.check(rendered(line, tmp_path / name))
    assert (result.read, result.status) == (dotted(line), satdoku.check(line).status)


@pytest.mark.parametrize(("seed", "line"), [(0, EASY), (1, HARD), (2, TYPO), (3, MEDIUM)])
def test_a_photograph_in_any_font_and_any_way_up(seed, line):
    photo = photographed(Sheet(line, face=FONTS[seed]).picture(), seed, blur=0.8 + seed / 4)
    result = satdoku.check(saved(photo.rotate(90 * seed), "JPEG"))
    assert (result.read, result.status) == (dotted(line), satdoku.check(line).status)


def test_the_cameras_turn_is_undone():
    (exif := Image.Exif())[274] = 5
    mirrored = Sheet(SMALL).picture().transpose(Image.Transpose.TRANSPOSE)
    assert satdoku.check(saved(mirrored, "WEBP", exif=exif)).read == SMALL


@pytest.mark.parametrize(("look", "box"), [(DARK, (2, 3)), (NIGHT, (3, 2))])
def test_dark_mode_and_the_boxes_that_are_drawn(look, box):
    result = checked(Sheet(SIX, look, FONTS[3], box=box))
    assert (result.puzzle, result.unread) == (classic(SIX, box), ())


def test_a_grid_without_a_frame():
    assert checked(Sheet(MEDIUM, APP).picture().crop((54, 54, 496, 496))).status == "unique"


def test_an_apps_entries_notes_and_highlights_are_no_givens():
    sheet = Sheet(MEDIUM, APP, tints={at: "#e2ebf3" for at in range(81) if 4 in divmod(at, 9)})
    for at in BLANKS[:15]:
        sheet.write(at, str(SOLUTION[at] % 9 + 1), "#325aaf")
    for at in BLANKS[15:]:
        sheet.pencil(at, [1, 5, 8])
    result = checked(sheet)
    assert (result.read, result.status) == (dotted(MEDIUM), "unique")


@pytest.mark.parametrize(
    ("ink", "count", "status"), [("#2233aa", 12, "unique"), ("black", 1, "unknown")]
)
def test_wrong_handwriting_is_no_misprint(ink, count, status):
    sheet = Sheet(MEDIUM)
    for at in BLANKS[:count]:
        sheet.scribble(at, SOLUTION[at] % 9 + 1, ink, at)
    result = checked(photographed(sheet.picture(), count))
    assert (result.read, result.status) == (dotted(MEDIUM), status)


@pytest.mark.parametrize(
    "rule", [Cage("r5c1 r5c2"), Thermometer("r5c1 r5c2 r5c3"), Dot("r5c1 r5c2", "ratio", 2)]
)
def test_a_clue_in_the_grid_is_unread(tmp_path, rule):
    result = satdoku.check(rendered(classic(MEDIUM).with_rules(rule), tmp_path / "a.pdf"))
    assert result.status == "unknown" and "r5c" in result.unread[0]


def test_a_clue_beside_the_grid_withholds_multiple(tmp_path):
    puzzle = classic(LOOSE).with_rules(Outside("sandwich", "left", 5, 12))
    assert satdoku.check(rendered(puzzle, tmp_path / "a.png")).status == "unknown"
    assert checked(Sheet(LOOSE).write(4, "12", "black", 0.5, y=-0.5)).status == "unknown"


@pytest.mark.parametrize(
    ("line", "tinted", "status"),
    [
        (MEDIUM, [at for at in range(81) if (at // 27 + at % 9 // 3) % 2], "unique"),
        (AMBIGUOUS, [39, 40, 41], "unknown"),
        (MEDIUM, range(0, 81, 10), "unknown"),
    ],
)
def test_tints(line, tinted, status):
    assert checked(Sheet(line, tints=dict.fromkeys(tinted, "#d8d8d8"))).status == status


def test_irregular_regions_are_unread():
    sheet = Sheet(SMALL, box=(4, 4))
    for corners in [(1, 1, 0), (1, 1, 1), (4, 1, 0), (8, 1, 1), (12, 0, 0)], [(6, 0, 0), (7, 1, 0)]:
        sheet.pen.line([sheet.at(*each) for each in corners], "black", 6)
    assert checked(sheet).status == "unknown"


def test_a_blot_is_named_and_not_guessed():
    sheet = Sheet(MEDIUM)
    sheet.pen.ellipse([sheet.at(2, 0.3, 0.22), sheet.at(2, 0.7, 0.78)], "black")
    result = checked(sheet)
    assert result.status == "unknown" and "r1c3" in result.unread[0]


def test_the_rules_settle_only_doubtful_cells():
    def settled(line, doubts):
        choices = {at: [int(digit)] for at, digit in enumerate(line) if digit not in "0."}
        return settle(satdoku.Puzzle.blank(9), choices | doubts)

    assert settled(MEDIUM, {2: [3, 5]}).puzzle == classic(MEDIUM)
    assert settled(TYPO, {2: [5, 3]}) == (classic(TYPO), [], {})
    at = AMBIGUOUS.index(".")
    assert settled(AMBIGUOUS, {at: [1, 4, 6]}).open.keys() == {at}


def test_several_grids_come_in_reading_order(tmp_path):
    page, lines = Image.new("RGB", (900, 900), "white"), [SIX, SMALL, EASY]
    for line, place in zip(lines, [(0, 20), (450, 0), (100, 440)], strict=True):
        page.paste(Sheet(line, cell=40).picture(), place)
    page.save(tmp_path / "page.png")
    assert [each.read for each in satdoku.read(tmp_path / "page.png")] == list(map(dotted, lines))


def test_each_page_of_a_pdf_is_read_from_its_own_text(tmp_path, monkeypatch):
    lines = [SMALL, "", SMALL[::-1]]
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(tmp_path / "book.pdf") as book:
        for line in lines:
            axes = (figure := Figure((4, 4))).add_subplot(xlim=(-1, 5), ylim=(5, -1), aspect=1)
            axes.axis("off")
            for k in range(5 * bool(line)):
                axes.plot([0, 4], [k, k], [k, k], [0, 4], color="black", linewidth=3 - k % 2 * 2)
            for at, digit in enumerate(line):
                axes.text(at % 4 + 0.3, at // 4 + 0.7, digit.strip("."), size=22)
            book.savefig(figure)
    monkeypatch.setattr("satdoku.formats.pictures.givens._LEGIBLE", 9)
    found = [(each.source[-1], each.read) for each in satdoku.read(tmp_path / "book.pdf")]
    assert found == [("1", lines[0]), ("3", lines[2])]


def _png_header(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    start = b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header))
    return start + b"\0\0\0\0IDAT"


def _long_pdf():
    import pypdfium2

    document = pypdfium2.PdfDocument.new()
    for _ in range(501):
        document.new_page(100, 100)
    document.save(data := BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved(Image.new("RGB", (300, 200), "white")), "no grid"),
        (lambda: saved(Image.new("1", (1, 1))), "no grid"),
        (lambda: saved(Sheet(SMALL).picture(), "JPEG")[:-900], "damaged"),
        (lambda: saved(Sheet(SMALL).picture())[:-900], "damaged"),
        (lambda: b"%PDF-1.7\n1 0 obj", "damaged"),
        (lambda: _png_header(9000), "pixels"),
        (lambda: _png_header(90000), "pixels"),
        (_long_pdf, "501 pages"),
        (lambda: saved(Image.new("1", (9, 9)), "GIF"), "JPEG or PNG"),
        (lambda: saved(Sheet(("12.3" * 5)[:17] * 15 + "1", cell=30).picture()), "16x16"),
    ],
)
def test_what_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        satdoku.check(make())


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setattr(pictures, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[photo\]"):
        satdoku.check(b"%PDF-1.7\n")


def test_a_folder_of_pictures_and_text_has_one_set_of_columns(tmp_path):
    Sheet(SMALL).picture().save(tmp_path / "a.png")
    (tmp_path / "b.jpg").write_bytes(b"\xff\xd8\xff\xe0")
    (tmp_path / "c.txt").write_text(SMALL)
    rows = csv.DictReader(cli("check", tmp_path, "--format", "csv").stdout.splitlines())
    found = [(row["status"], row["read"]) for row in rows]
    assert found == [("unique", SMALL), ("error", ""), ("unique", "")]


def test_diagnose_shows_the_grid_and_finds_the_misprint(tmp_path):
    Sheet(TYPO).picture().save(tmp_path / "a.png")
    outcome = cli("diagnose", tmp_path / "a.png")
    assert "| . . 5 | 4 2 9 | 3 . . |" in outcome.stdout and "r9c7" in outcome.stdout
    assert dotted(TYPO) in outcome.stderr


@pytest.mark.corpus
def test_newspapers_and_pens():
    if not (folder := CORPUS / "photos").exists():
        pytest.skip("no photographs")
    for name, givens in sorted(json.loads((folder / "givens.json").read_text()).items())[::40]:
        result = satdoku.check(folder / name)
        assert (result.read, result.status) == (dotted(givens), "unique")
    assert satdoku.check(folder / "pen" / "image1002.jpg").read.startswith("9.......4.836.792.")
