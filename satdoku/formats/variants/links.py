"""Links that carry a puzzle, and why the others cannot be read."""

import re
from urllib.parse import unquote, unquote_plus

from satdoku.errors import InputError
from satdoku.formats.variants import detect
from satdoku.formats.variants.lzstring import unpack
from satdoku.model.puzzle import Puzzle

_INSTEAD = (
    "paste the long f-puzzles link (f-puzzles.com/?load=N4Ig...), a SudokuPad link that wraps it "
    "(sudokupad.app/fpuzzlesN4Ig...), or an Interactive Sudoku Solver link"
)
_SHORT = f"this short link names a puzzle on a server, and satdoku works offline; {_INSTEAD}"
_PENPA = f"Penpa links are not supported, since they hold rules only as drawings; {_INSTEAD}"
_DRAWN = f"SudokuPad's own format holds most rules only as drawings; {_INSTEAD}"


def read_payload(text: str) -> Puzzle:
    from satdoku.formats.variants.fpuzzles import read_json

    packed = unquote(unquote(re.split(r"[?&#]", text.strip())[0])).replace(" ", "+")
    if packed.startswith(("scl", "ctc", "scf")):
        raise InputError(_DRAWN)
    return read_json(unpack(re.sub("^fpuz(?:zles)?", "", packed)))


def read_link(text: str) -> Puzzle:
    match = re.fullmatch(detect.LINK, text.strip())
    if not match:
        raise InputError(f"this is not a link; {_INSTEAD}")
    host, rest = match["host"].lower(), match["rest"]
    if host == "sudokumaker.app":
        raise InputError(f"SudokuMaker links are not supported; {_INSTEAD}")
    if "penpa" in host + re.split("[?#]", rest)[0].lower():
        raise InputError(_PENPA)
    if second := re.search(r"\s\S*://", rest):
        raise InputError(f"a second link on the line, at {second[0].strip()}; put each on its own")
    if host in detect.SHORTENERS:
        raise InputError(_SHORT)
    if packed := re.search(r"[?&]load=(.+)", rest):
        return read_payload(packed[1])
    if query := re.search(r"[?&]q=([^&#]*)", rest):
        from satdoku.formats.variants.iss import read

        return read(unquote_plus(query[1]))
    named = re.search(r"(?i)[?&]puzzleid=(.+)", rest) or re.match(r"(?:/sudoku)?/([^?].*)", rest)
    if named and re.match(r"(?:fpuz(?:zles)?)?N4I|(?:scl|ctc|scf).{30}", named[1]):
        return read_payload(named[1])
    if re.search(r"[?&]id=", rest) or (named and re.fullmatch(detect.SUDOKUPAD_HOSTS, host)):
        raise InputError(_SHORT)
    raise InputError(f"this link holds no puzzle; {_INSTEAD}")
