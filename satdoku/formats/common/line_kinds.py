"""What one line of plain text looks like. All of these take stripped, plain characters."""

import re

from satdoku.formats.common import thresholds
from satdoku.formats.common.alphabets import strangers
from satdoku.formats.common.characters import plain

# What may stand between the cells of a row.
_BETWEEN = r"""[\s|!:,;&/\[\](){}"']+|(?<!\d[eE])\+"""
_CELLS = str.maketrans("", "", "0123456789._-*?xX")
_DATE = (
    r"(?:19|20)\d\d([-./])[01]?\d\1[0-3]?\d(?:[T ]+\d\d?:\d\d(?::\d\d)?Z?)?"
    r"|[0-3]?\d([-./])[0-3]?\d\2(?:19|20)\d\d(?: +\d\d?:\d\d(?::\d\d)?)?"
)
_WORD = re.compile(r"[^\W\d_xX]" * thresholds.WORD_LETTERS)
_CELL_WORD = r"(?i)nan|none|null|nil|<?na>?|u\d|[rc]\d{1,3}|-?\d(?:\.\d*)?e[-+]\d+|[a-z]"


def content_of(raw: str) -> str:
    """Any line as the others take it. Empty for a comment."""
    line = plain(raw).strip()
    return "" if line.startswith(("#", "%", "//", "```")) else line


def words_of(text: str) -> list[str]:
    return re.sub(_BETWEEN, " ", text).split()


def delimiter_of(line: str, among: str = ",;\t") -> str:
    """The commonest. csv.Sniffer takes 0 for that of a list of puzzles."""
    return max(among, key=line.count)


def foreign_count(text: str) -> int:
    """The characters that are neither digits nor blanks."""
    return len(text.translate(_CELLS))


def is_bare_puzzle(line: str) -> bool:
    """A 9x9 and nothing else. Its many blanks show that it is no solution or jigsaw layout."""
    if len(line) != 81 or line.strip("0123456789."):
        return False
    # The rows of a sukaku look alike, but repeat their digits down the columns.
    return line.count(".") + line.count("0") > 9 and not is_sukaku_row(line)


def says_no_boxes(comment: str) -> bool:
    return bool(re.fullmatch(r"(?i)\W*(?:(?:a )?latin squares?\W+)?(?:with )?no boxes\W*", comment))


def is_sukaku_row(line: str) -> bool:
    in_place = all(symbol in (".", "0", "123456789"[at % 9]) for at, symbol in enumerate(line))
    return in_place and len(line) - line.count(".") - line.count("0") > 9


def is_rule(line: str) -> bool:
    """A drawn line, or a row with nothing but separators."""
    if line.strip("-=+|*.:'\"_~,;! \t"):
        return False
    return "." not in line or "--" in line or "==" in line


def could_be_empty_row(rule: str) -> bool:
    marks = set(rule) - set('|!,;" \t')
    return len(marks) <= 1 and marks <= set("-_*")


def is_run(word: str) -> bool:
    """Whether a word is meant as many cells in a row, even if a few are damaged."""
    if len(word) < 16 or not word.strip("-_*=~+"):
        return False
    if len(word) >= thresholds.LONG_RUN:
        return True
    if len(word) <= thresholds.LONGEST_ROW and re.match(rf"(?:{_DATE})?T?\d\d:\d\d:\d\d", word):
        return False
    if 100 * foreign_count(word) <= thresholds.FOREIGN_PERCENT * len(word):
        return not _WORD.search(word) or len(word.strip("-_*=~+")) > thresholds.LONGEST_ROW
    return len(word) > thresholds.LONGEST_ROW and (
        word.count(".") > thresholds.RUN_DOTS or strangers(word, 9) <= thresholds.RUN_STRANGERS
    )


def is_row(line: str) -> bool:
    """Whether a line is meant as a row of a grid, even if a cell is damaged."""
    if re.fullmatch(rf"(?:{_DATE}|\d\d?(?::\d\d){{1,2}}|\d ?x ?\d|\d\d ?x ?\d\d)[\s,;\"]*", line):
        return False
    # The header of a table with an id and then a column for each cell.
    words = words_of(re.sub(r"^(?i:id)(?=[,;\t][cC][01][,;\t])", "", line))
    odd = [word for word in words if foreign_count(word) and not re.fullmatch(_CELL_WORD, word)]
    if not odd:
        are_labels = (word[0].isalpha() and foreign_count(word) for word in words)
        return len(words) > 2 or not all(are_labels)
    symbols = "".join(words)
    if sum(map(foreign_count, odd)) == 1 and len(symbols) >= 4:
        return True
    fields = max(len(words), *(line.count(delimiter) + 1 for delimiter in ",;\t"))
    cells = sum(len(word) <= 2 and not foreign_count(word) for word in words)
    others = len(words) - cells
    if fields >= thresholds.FEWEST_IN_ROW and others <= min(thresholds.STRAY_SYMBOLS, cells - 1):
        return True
    lengths = set(map(len, words))
    fits = thresholds.FEWEST_IN_ROW <= len(symbols) <= thresholds.LONGEST_ROW
    if not fits or max(lengths) - min(lengths) > 1:
        return False
    # Wide alphabets spell any word, but a row does not repeat its letters.
    letters = re.sub(r"[^a-wyz]", "", symbols.lower())
    if len(letters) - len(set(letters)) > thresholds.STRAY_SYMBOLS:
        return False
    near = range(len(symbols) - 1, min(len(symbols) + 1, 36) + 1)
    return any(strangers(symbols, size) <= (size > 9) for size in near)


def is_plain_row(line: str) -> bool:
    """A row of nine cells or more, none of them a letter."""
    cells = "".join(words_of(line))
    return len(cells) >= 9 and not foreign_count(cells) and is_row(line)


def is_damaged_row(line: str, width: int) -> bool:
    """Whether a line has this many fields or words, which are cells but for one or two."""
    for fields in (*map(line.split, ",;\t"), words_of(line)):
        cells = [field.strip(' "') for field in fields]
        odd = sum(map(bool, map(foreign_count, cells)))
        if len(cells) == width >= 4 and odd <= min(thresholds.STRAY_SYMBOLS, width // 4):
            return odd == 1 or sum(map(bool, cells)) > odd
    return False


def holds_cells(line: str) -> bool:
    """Whether a line that is neither row nor puzzle has too much of one to pass for a title."""
    text = re.sub(_DATE, " ", line)
    if re.search(r"(?<![^\s|,;:])" + "[ |,;]+".join(["[0-9.]"] * thresholds.FEWEST_IN_ROW), text):
        return True
    for word in (word for word in text.split() if len(word) > thresholds.LONGEST_WORD):
        # Paths, lists and drawn rules may be long too. Commas also occur among a killer's arrows.
        is_killer = re.fullmatch(r"[\w<>^`',.]+", word) and re.search(r"[<>^]", word)
        if is_killer or not re.search(rf"[,;/\\]|(\W)\1{{{thresholds.LONGEST_NUMBER}}}", word):
            return True
    return any(run.strip(".") and _is_no_number(run) for run in re.findall(r"[0-9.]{9,}", text))


def _is_no_number(run: str) -> bool:
    if len(run) > thresholds.LONGEST_NUMBER or run.count("0") > thresholds.ZEROS_IN_NUMBER:
        return True
    # A damaged 4x4, unless it is a date and time.
    small = max(16 - len(run), strangers(run, 4)) <= thresholds.STRAY_SYMBOLS
    return ".." in run.strip(".") or (small and not re.fullmatch(r"20\d{12}", run))
