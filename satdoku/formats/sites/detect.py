"""Telling the variant forms from classic puzzles and from each other, without reading them."""

import re
from math import isqrt

from satdoku.formats.common import thresholds

# A line of bare types such as `.AntiKnight`, or one with a type and its arguments. Quotes and
# separators before it mean a field of a table or a record, which its own reader hands over.
_CONSTRAINT_LINE = (
    r"(?m)^[ \t]*(?:(?:\.+[A-Z][a-z]{2}[A-Za-z]*[ \t]*)+\.*[ \t]*\r?$"
    r"|(?:\.[A-Za-z. \t]*|[0-9A-Za-j.<>^v`]*\.[A-Za-z]*)(?:~[ \t]*[-0-9A-Za-z_]|~~[0-9Rr])"
    r"|\.[A-Z][a-z]{2}[A-Za-z]*\s*~)"
)
LINK = r"(?is)(?:[a-z]+://)?(?:www\.)?(?P<host>[-a-z0-9.]+)(?P<rest>[/?].*)"
SUDOKUPAD_HOSTS = (
    r"(?i)(?:.+\.)?(?:sudokupad\.app|crackingthecryptic\.com|cracking-the-cryptic\.web\.app)|puzzle"
)
SUDOKUMAKER_HOSTS = r"(?i)(?:.+\.)?sudokumaker\.app"
SHORTENERS = ("tinyurl.com", "bit.ly", "is.gd", "t.co", "goo.gl", "git.io")


def toml(text: str) -> bool:
    starts = r"(?m)^[ \t]*(?:satdoku[ \t]*=|\[\[rules\]\]|rules[ \t]*=[ \t]*\[)"
    return ("satdoku" in text or "rules" in text) and bool(re.search(starts, text))


def fpuzzles_json(text: str) -> bool:
    if '"grid"' not in text or not text.lstrip().startswith("{"):
        return False
    from satdoku.formats.sites.fpuzzles.table import KEYS, NEGATIVE

    # A reader of plain JSON grids would pass over the keys of rules.
    keys = "|".join(re.escape(key) for key in KEYS if key != NEGATIVE)
    signs = rf'"grid"\s*:\s*\[\s*\[\s*\{{|"(?:{keys})"\s*:'
    return bool(re.search(signs, text)) and _is_object_with("grid", text)


def sudokumaker(text: str) -> bool:
    if text.lstrip().startswith("{"):
        return '"formatVersion"' in text and _is_object_with("formatVersion", text)
    match = "/" in text and re.fullmatch(LINK, _one_line(text))
    return bool(match and re.fullmatch(SUDOKUMAKER_HOSTS, match["host"]))


def penpa(text: str) -> bool:
    match = "/" in text and re.fullmatch(LINK, _one_line(text))
    if not match or re.fullmatch(SUDOKUPAD_HOSTS, match["host"]):
        return False
    place = match["host"] + re.split(r"[?#\s]", match["rest"])[0]
    return "penpa" in place.lower() or bool(re.search(r"[?#]m=(?:edit|solve)&p=", match["rest"]))


def studio(text: str) -> bool:
    if text.lstrip().startswith("{"):
        has_sign = '"elements"' in text and re.search(r'"grid"\s*:\s*\{', text)
        return bool(has_sign) and _is_object_with("elements", text)
    match = "N4I" in text and re.fullmatch(LINK, _one_line(text))
    return bool(match and re.search("[?&][bf]=N4I", match["rest"]))


def gnome(text: str) -> bool:
    has_sign = '"position"' in text and '"fixed"' in text
    return has_sign and text.lstrip().startswith("{") and _is_object_with("cells", text)


def ksudoku(text: str) -> bool:
    return "ksudoku" in text and bool(re.match(r"\s*(?:<[?!][^<]*)*<(?:!DOCTYPE )?ksudoku", text))


def ipuz(text: str) -> bool:
    if "ipuz" not in text:
        return False
    has_sign = text.lstrip().startswith("{") and re.search(r'"https?:[\\/]+ipuz\.org', text)
    return text.lstrip().startswith("ipuz(") or bool(has_sign and _is_object_with("kind", text))


def _is_object_with(key: str, text: str) -> bool:
    import json

    try:
        return key in json.loads(text)
    except json.JSONDecodeError as error:
        # Several objects are several puzzles; any other fault is for the reader to name.
        return error.msg != "Extra data"
    except (RecursionError, ValueError):
        return True


def _one_line(text: str) -> str:
    text = text.strip()
    return "" if "\n" in text else text


def payload(text: str) -> bool:
    packed = r"(?:fpuzzles|fpuz|scl|ctc)?N4I[gA][^\n]{16}"
    return "N4I" in text and bool(re.match(packed, _one_line(text)))


def sudokupad(text: str) -> bool:
    """SudokuPad's own format unpacked: JSON, or its shortened text with bare keys."""
    if '"cells"' in text and re.match(r'\s*\{\s*"', text):
        own = r'"(?:cellSize|wayPoints|overlays|underlays)"\s*:|"regions"\s*:\s*\[\s*\[\s*\['
        has_cells = re.search(r'"cells"\s*:\s*\[\s*\[\s*\{', text)
        return bool(has_cells and re.search(own, text)) and _is_object_with("cells", text)
    if not re.match(r"\s*\{\w+:", text) or not re.search(r"[{,]ce:\[\[", text):
        return False
    # Its rules may span lines, but a line after its end is another puzzle.
    return not re.search(r"\}[ \t\r]*\n\s*\S", text)


def link(text: str) -> bool:
    if sudokupad(text):
        return True
    match = ("/" in text or "?" in text) and re.fullmatch(LINK, _one_line(text))
    if not match:
        return False
    host, rest = match["host"].lower(), match["rest"]
    if re.fullmatch(SUDOKUPAD_HOSTS, host):
        return not re.search(r"[/=][0-9.]{81}$", rest)
    return (
        bool(re.fullmatch(SUDOKUMAKER_HOSTS, host))
        or host in ("f-puzzles.com", "sigh.github.io", *SHORTENERS)
        or bool(re.search(r"(?:[?&]load=|fpuz(?:zles)?|/scl|/ctc)N4I", rest))
        or bool(re.search(r"[?&]q=[^&]*(?:~|%7[Ee]|\.[A-Z][a-z]{2}|%3C|3x3(?::|%3A))", rest))
    )


def sections(text: str) -> list[str]:
    """The parts of an ISS text: comment lines are dropped, and blank lines separate."""
    lines = (line.strip() for line in text.splitlines())
    kept = "\n".join(line for line in lines if not line.startswith("#"))
    return [section.strip() for section in kept.split("\n\n") if section.strip()]


def comments(text: str) -> list[str]:
    """The comment lines, but for constraints and keys that a # has switched off."""
    lines = (line.lstrip("# \t") for line in re.findall(r"(?m)^[ \t]*#.*", text))
    return [line for line in lines if not re.match(r"\.[A-Z~]|\{ *type *=", line)]


def has_constraints(text: str) -> bool:
    hinted = "~" in text or re.search(r"\.[A-Z][a-z]{2}", text)
    return bool(hinted and re.search(_CONSTRAINT_LINE, text))


def iss(text: str) -> bool:
    if has_constraints(text):
        return True
    # Sections of different kinds, such as cages and givens, make one puzzle.
    if len(text) > thresholds.LONGEST_SECTIONS or len(parts := sections(text)) not in (2, 3):
        return False
    # ISS has no line for the size, so this is a plain grid and its layout.
    if re.match(r"[1-9][0-9]?\n", parts[0]) and not any(map(killer, parts)):
        return False
    kinds = [(killer(part), jigsaw(part)) for part in parts]
    return len(set(kinds)) == len(kinds) and all(
        any(kind) or re.fullmatch(r"=?[-0-9.|_\s]{16,}", part)
        for kind, part in zip(kinds, parts, strict=True)
    )


def long_killer(compact: str) -> bool:
    return bool(re.match(r"[0-9]+x[0-9]+:[a-z]*:k:", compact)) and compact.count("k:") == 1


def short_killer(compact: str) -> bool:
    """Also one that lost or gained a few characters, so that it is refused as a killer."""
    if abs(len(compact) - 81) > thresholds.SLIPPED_CELLS or re.search(r"[-|+=\"/]", compact):
        return False
    counts = sorted(map(compact.count, "<>^v`"))
    # A classic puzzle may have any one of these for its blank.
    varied = counts[-2] >= 2 or bool(re.search("[A-Z].*[A-Z]", compact))
    return varied and sum(counts) >= thresholds.KILLER_ARROWS


def _compact(text: str) -> str:
    if len(text) > thresholds.LONGEST_COMPACT:
        return ""
    if "\n" in text or "#" in text:
        parts = sections(text)
        text = parts[0] if len(parts) == 1 else ""
    return "".join(text.split())


def killer(text: str) -> bool:
    if not re.search("[<>^v`]|:k:", text):
        return False
    compact = _compact(text)
    return long_killer(compact) or short_killer(compact)


def is_packed_layout(symbols: str, slack: int = 0) -> bool:
    """Regions of about the right size that hang together, as the digits of a Sudoku never do."""
    size = isqrt(len(symbols))
    if size < 4 or size * size != len(symbols) or symbols.count("0") > size + slack:
        return False
    labels = set(symbols)
    if not size <= len(labels) <= size + slack or max(map(symbols.count, labels)) > size + slack:
        return False
    beside = sum(symbols[at] == symbols[at - 1] for at in range(len(symbols)) if at % size)
    below = sum(map(str.__eq__, symbols, symbols[size:]))
    # Regions that are just the rows or the columns are a classic puzzle full of clashes.
    return max(beside, below) < size * (size - 1) and 2 * (beside + below) >= len(symbols)


def jigsaw(text: str) -> bool:
    compact = _compact(text)
    return is_packed_layout(compact) or (
        len(compact) % 2 == 0
        and is_packed_layout(compact[len(compact) // 2 :], thresholds.STRAY_SYMBOLS)
    )
