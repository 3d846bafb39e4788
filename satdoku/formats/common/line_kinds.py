"""What one line of plain text looks like. All of these take stripped, plain characters."""

import re

from satdoku.formats.common.alphabets import strangers

# What may stand between the cells of a row.
_BETWEEN = r"""[\s|!:,;&/\[\](){}"']+|(?<!\d[eE])\+"""
_CELLS = str.maketrans("", "", "0123456789._-*?xX")
_DATE = (
    r"(?:19|20)\d\d([-./])[01]?\d\1[0-3]?\d(?:[T ]+\d\d?:\d\d(?::\d\d)?Z?)?"
    r"|[0-3]?\d([-./])[0-3]?\d\2(?:19|20)\d\d(?: +\d\d?:\d\d(?::\d\d)?)?"
)
_CELL_WORD = r"(?i)nan|none|null|nil|<?na>?|u\d|[rc]\d{1,3}|-?\d(?:\.\d*)?e[-+]\d+|[a-z]"


def words_of(text: str) -> list[str]:
    return re.sub(_BETWEEN, " ", text).split()


def foreign_count(text: str) -> int:
    """The characters that are neither digits nor blanks."""
    return len(text.translate(_CELLS))


def is_bare_puzzle(line: str) -> bool:
    """A 9x9 and nothing else. Its many blanks show that it is no solution or jigsaw layout."""
    if len(line) != 81 or line.strip("0123456789."):
        return False
    # The rows of a sukaku look alike, but repeat their digits down the columns.
    return line.count(".") + line.count("0") > 9 and not is_sukaku_row(line)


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
    if len(word) >= 100:
        return True
    if foreign_count(word) <= 0.3 * len(word):
        return not re.search(r"[^\W\d_xX]{3}", word) or len(word.strip("-_*=~+")) > 40
    return len(word) > 40 and (word.count(".") > 8 or strangers(word, 9) <= 3)


def is_row(line: str) -> bool:
    """Whether a line is meant as a row of a grid, even if a cell is damaged."""
    if re.fullmatch(rf"(?:{_DATE}|\d\d?(?::\d\d){{1,2}}|\d ?x ?\d|\d\d ?x ?\d\d)[\s,;\"]*", line):
        return False
    # The header of a table with an id and then a column for each cell.
    words = words_of(re.sub(r"^(?i:id)(?=[,;\t][cC][01][,;\t])", "", line))
    odd = [
        word for word in set(words) if foreign_count(word) and not re.fullmatch(_CELL_WORD, word)
    ]
    if not odd:
        return len(words) > 2 or not all(
            word[0].isalpha() and foreign_count(word) for word in words
        )
    faults = sum(foreign_count(word) * words.count(word) for word in odd[:10])
    symbols = "".join(words)
    if faults == 1 and len(symbols) >= 4:
        return True
    fields = max(len(words), *(line.count(delimiter) + 1 for delimiter in ",;\t"))
    cells = sum(len(word) <= 2 and not foreign_count(word) for word in words)
    if fields >= 8 and len(words) - cells <= 2 <= cells - (len(words) - cells > 1):
        return True
    lengths = set(map(len, words))
    if not 8 <= len(symbols) <= 40 or max(lengths) - min(lengths) > 1:
        return False
    # Wide alphabets spell any word, but a row does not repeat its letters.
    letters = re.sub(r"[^a-wyz]", "", symbols.lower())
    if len(letters) - len(set(letters)) > 2:
        return False
    near = range(len(symbols) - 1, min(len(symbols) + 1, 36) + 1)
    return any(strangers(symbols, size) <= (size > 9) for size in near)


def holds_cells(line: str) -> bool:
    """Whether a line that is neither row nor puzzle has too much of one to pass for a title."""
    text = re.sub(_DATE, " ", line)
    if re.search(r"(?<![^\s|,;:])(?:[0-9.][ |,;]+){7}[0-9.]", text):
        return True
    for word in text.split():
        if len(word) >= 60 and "://" not in word and not re.search(r"[,;/\\]|(\W)\1{20}", word):
            return True
        if len(word) >= 60 and re.fullmatch(r"[\w<>^`',.]+", word) and re.search(r"[<>^]", word):
            return True
    for run in re.findall(r"[0-9.]{9,}", text):
        if run.strip(".") and (len(run) > 20 or run.count("0") > 4 or ".." in run.strip(".")):
            return True
        # A damaged 4x4, unless it is a date and time.
        if len(run) >= 14 and strangers(run, 4) <= 2 and not re.fullmatch(r"20\d{12}|\.+", run):
            return True
    return False
