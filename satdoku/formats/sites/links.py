"""Links that carry a puzzle, and why the others cannot be read."""

import re
from collections.abc import Callable
from urllib.parse import unquote, unquote_plus

from satdoku.errors import InputError
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import bounded, quoted, shown
from satdoku.formats.sites import detect
from satdoku.formats.sites.draft import naming
from satdoku.formats.sites.lzstring import unpack
from satdoku.formats.unread.words import LINK, is_harmless_parameter, unread_puzzle, with_caption
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import names_in_parameters

_INSTEAD = (
    "paste the long f-puzzles link (f-puzzles.com/?load=N4Ig...), a long SudokuPad link "
    "(sudokupad.app/sclN4Ig...), or a SudokuMaker, Penpa+ or Interactive Sudoku Solver link"
)
_UNFETCHED = (
    "this short link names a puzzle on a server, and satdoku stays offline unless it is told; "
    "--fetch (in Python, fetch=True) gets it from sudokupad.app"
)
_SHORT = (
    "this short link names a puzzle on a server, and only those of sudokupad.app can be fetched; "
    f"open it in a browser, and {_INSTEAD}"
)
_COMPACT = f"SudokuPad's compact scf form is not supported; {_INSTEAD}"
_PUZZLE_KEYS = "load|q|puzzle|puzzleid"
# How the sites show a puzzle, and where a visitor came from.
_VIEW_OR_TRACKER = (
    r"(?:setting-[-\w]+|mode)(?:=[-\w]{,15})?|m=(?:edit|solve)|l=solvedup"
    r"|(?:utm_\w+|\w*clid)=[-\w]*"
)
_SHORT_ID = r"(?<=[?&])(?i:puzzleid)=([^?&#\s]+)|^(?:/sudoku|/api/puzzle)?/([^?&#\s]+)"


def read_payload(text: str) -> Puzzle:
    packed, rest = re.split(r"(?=[?&#])|$", text.strip(), maxsplit=1)
    return _read_part(_from_payload, packed, rest)


def read_sudokumaker(text: str) -> Puzzle:
    from satdoku.formats.sites.sudokumaker.reader import read_json

    return read_json(text) if text.lstrip().startswith("{") else read_link(text)


def read_studio(text: str) -> Puzzle:
    from satdoku.formats.sites.studio import read

    return read(text) if text.lstrip().startswith("{") else read_link(text)


def fetch_link(text: str) -> Puzzle:
    return read_link(text, may_fetch=True)


def read_link(text: str, may_fetch: bool = False) -> Puzzle:
    if detect.sudokupad(text):
        return _from_sudokupad(text)
    match = re.fullmatch(detect.LINK, text.strip())
    if not match:
        raise InputError(f"this is not a link; {_INSTEAD}")
    host, rest = match["host"].lower(), match["rest"]
    if second := re.search(r"\s\S*://", rest):
        raise InputError(f"a second link on the line, at {second[0].strip()}; put each on its own")
    if host in detect.SHORTENERS:
        raise InputError(_SHORT)
    is_sudokumaker = re.fullmatch(detect.SUDOKUMAKER_HOSTS, host)
    places = _PENPA_PLACES if detect.penpa(text) else _PLACES
    for pattern, read in _SUDOKUMAKER_PLACES if is_sudokumaker else places:
        if found := re.search(pattern, rest):
            return _read_part(read, found[1], rest[: found.start()] + rest[found.end() :])
    if re.fullmatch(detect.SUDOKUPAD_HOSTS, host) and (found := re.search(_SHORT_ID, rest)):
        if not may_fetch:
            raise InputError(_UNFETCHED)
        others = rest[: found.start()] + rest[found.end() :]
        return _read_part(_from_server, found[1] or found[2], others)
    if re.search(r"[?&]id=", rest) or (is_sudokumaker and rest.startswith("/p/")):
        raise InputError(_SHORT)
    raise InputError(f"this link holds no puzzle; {_INSTEAD}")


def _read_part(read: Callable[[str], Puzzle], part: str, rest: str) -> Puzzle:
    """Accounts for all of a link's line but the part that holds the puzzle."""
    own, _, caption = re.sub(r"\s", " ", rest).partition(" ")
    path, *parameters = re.split(r"[?&#]", own)
    if other := unread_puzzle(path) or _other_puzzle(caption):
        raise InputError(f"a second puzzle on the line, at {shown(other)}; put each on its own")
    unread = []
    for parameter in filter(None, parameters):
        key, _, value = parameter.partition("=")
        if re.fullmatch(_PUZZLE_KEYS, key, re.IGNORECASE):
            raise InputError(f"the link holds a second puzzle, at {shown(parameter)}")
        is_inert = is_harmless_parameter(key) and not _other_puzzle(unquote_plus(value))
        if not (is_inert or re.fullmatch(_VIEW_OR_TRACKER, parameter)):
            unread.append(f"the link's parameter {quoted(parameter)}")
    names = names_in_parameters(map(unquote_plus, parameters))
    puzzle = with_remarks(read(part), unread=bounded(unread), names=names)
    return with_caption(puzzle, "", caption)


def _other_puzzle(text: str) -> str | None:
    link = re.search(LINK, text)
    return link[0] if link else unread_puzzle(text)


def _unescaped(packed: str) -> str:
    """Links get escaped twice in transit, and their plus signs turn into spaces."""
    return unquote(unquote(packed.strip())).replace(" ", "+")


def _from_payload(text: str) -> Puzzle:
    from satdoku.formats.sites.fpuzzles.reader import read_json

    if (packed := _unescaped(text)).startswith("scf"):
        raise InputError(_COMPACT)
    document = unpack(re.sub("^(?:fpuz(?:zles)?|scl|ctc)", "", packed).replace("-", "/"))
    if packed.startswith(("scl", "ctc")):
        return _from_sudokupad(document)
    return read_sudokumaker(document) if detect.sudokumaker(document) else read_json(document)


def _from_server(escaped: str) -> Puzzle:
    """The answer is never taken for a link, so it cannot lead to another request."""
    from satdoku.formats.sites.fpuzzles.reader import read_json
    from satdoku.formats.sites.short_links import checked_id, fetched

    answer = fetched(id := checked_id(escaped))
    with naming(f"the answer of sudokupad.app for {shown(id, 60)}"):
        if answer.startswith("{"):
            return (read_json if detect.fpuzzles_json(answer) else _from_sudokupad)(answer)
        if re.match("fpuz|scl|ctc|scf|N4I", answer):
            return _from_payload(answer)
        raise InputError(f"it is no puzzle, but {shown(answer)}" if answer else "it is empty")


def _from_penpa(text: str) -> Puzzle:
    from satdoku.formats.sites.penpa.reader import read

    return read(text)


def _from_studio(text: str) -> Puzzle:
    from satdoku.formats.sites.studio import read

    return read(unpack(_unescaped(text)))


def _from_sudokupad(text: str) -> Puzzle:
    from satdoku.formats.sites.sudokupad.reader import read

    return read(text)


def _from_sudokumaker(text: str) -> Puzzle:
    from satdoku.formats.sites.sudokumaker import reader

    return reader.read_json(reader.unpack(_unescaped(text)))


def _from_iss(text: str) -> Puzzle:
    from satdoku.formats.sites.iss.reader import read

    return read(unquote_plus(text), is_one_puzzle=True)


_PAYLOAD = r"((?:(?:fpuz(?:zles)?)?N4I|(?:scl|ctc)N4I|(?:scl|ctc|scf).{30})[^?&#]*)"
_SUDOKUMAKER_PLACES = [(r"(?<=[?&])puzzle=([^?&#]+)", _from_sudokumaker)]
_PENPA_PLACES = [(r"(?<=[?&#])p=([^?&#]+(?:&a=[^?&#]*)?)", _from_penpa)]
_PLACES = [
    (r"(?<=[?&])b=(N4I[^?&#]*)", _from_studio),
    (r"(?<=[?&])f=(N4I[^?&#]*)", _from_payload),
    (r"(?<=[?&])load=([^?&#]+)", _from_payload),
    (r"(?<=[?&])q=([^&#]*)", _from_iss),
    (rf"(?<=[?&])(?i:puzzleid)={_PAYLOAD}", _from_payload),
    (rf"^(?:/sudoku)?/{_PAYLOAD}", _from_payload),
    # Other sites take the same payloads.
    (r"(?<=/)((?:fpuz(?:zles)?|scl|ctc)N4[^?&#]*)", _from_payload),
]
