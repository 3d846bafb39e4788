"""A whole puzzle on one line, among ids, ratings, comments and its own solution."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from math import isqrt

from satdoku.errors import InputError
from satdoku.formats.common import thresholds
from satdoku.formats.common.alphabets import strangers
from satdoku.formats.common.cells import (
    Builder,
    Id,
    side_of,
    solution_cells,
    with_box_named,
    with_claim,
    with_remarks,
)
from satdoku.formats.common.characters import CellError, shown
from satdoku.formats.common.document import Document
from satdoku.formats.common.limits import MAX_ID
from satdoku.formats.common.line_kinds import foreign_count, is_run, words_of
from satdoku.formats.common.shapes import is_layout
from satdoku.formats.listings.candidates import from_sukaku, is_sukaku
from satdoku.formats.unread.words import LINK, require_harmless, unread_text, with_words_beside
from satdoku.model.puzzle import Claim, Puzzle
from satdoku.rules.names import rule_names

_LONGEST_9X9 = 81 + thresholds.SLIPPED_CELLS
_LONG_WORD = r"""[^\s,;:|"'=()\[\]{}/<>&#`]{16,}"""
_NINE_GROUPS = r"(?<![\w.])(?:[0-9._]{9}[ /|,;]{1,3}){8}[0-9._]{9}(?![\w.])"
_DIGITS_ALIKE = str.maketrans("123456789", "0" * 9)
_HEX_ALIKE = str.maketrans("123456789abcdef", "0" * 15)
_NUMBER = rf"(?:\d{{1,3}}\.)?\d{{,{thresholds.LONGEST_NUMBER}}}"
_HASH_LENGTHS = (32, 36, 40, 64)


# Takes a line and its source.
LineReader = Callable[[str, str], Puzzle | None]
_EITHER = r"[0-9.]{81}:([1-9]{3})"
_DELETIONS = r":\d{4}[-\w]*:.*|[0-9.+]{81,}:[1-9]{3} [1-9 ]+|(?=.*\+)[0-9.+]{82,}(?::.*)?"
_COUNT = r"[0-9.]{81}:(?![1-9]{3}$)\d+(?::\d{81})?"


class ColumnError(InputError):
    def __init__(self, cause: str, column: int | None) -> None:
        super().__init__(cause)
        self.column = column


def from_run(builder: Builder, run: str, start: int, source: str, id: Id = None) -> Puzzle:
    """One character a cell, or a sukaku. `start` is the run's offset in its line."""
    try:
        if is_sukaku(run) and builder.options.size != 27:
            return from_sukaku(builder, run, source, id)
        return builder.from_symbols(run, source, id)
    except CellError as error:
        short = f"; the line has {len(run)} cells, where a 9x9 has 81" if len(run) < 81 else ""
        raise ColumnError(f"{error}{short}", start + error.cell + 1) from None
    except InputError as error:
        if isqrt(len(run)) ** 2 == len(run):
            raise
        cause, at = str(error), len(run) if len(run) > _LONGEST_9X9 else min(len(run), 81)
    if abs(len(run) - 729) <= 9 * thresholds.SLIPPED_CELLS and not strangers(run, 9):
        cause = f"{len(run)} characters, where a sukaku has 729"
    stranger = re.search(r"[^0-9._*?xX-]" if len(run) <= _LONGEST_9X9 else r"[^\w.*?-]", run)
    if stranger and not builder.options.alphabet:
        cause, at = f"{cause}; {stranger[0]!r} is no cell", stranger.start()
    raise ColumnError(cause, start + at + 1)


def read_line(builder: Builder, line: str, masked: str, source: str) -> Puzzle | None:
    """None if the line holds no whole puzzle. In `masked`, the user's own symbols are digits."""
    if groups := len(line) >= 89 and re.search(_NINE_GROUPS, line):
        joined = re.sub(r"[ /|,;]", "", groups[0])
        # That would be a row of pencil marks. Nine groups among more are part of a sukaku.
        if joined != "123456789" * 9 and not re.match(r"\W+[0-9._]{9}\b", line[groups.end() :]):
            line = line.replace(groups[0], joined, 1)
            masked = masked[: groups.start()] + joined + masked[groups.end() :]
    parts = re.split(r"[ /|,;]+", line.strip())
    if len(parts) > 9 and set(map(len, parts)) == {len(parts)}:
        line = masked = "".join(parts)
    runs = [match for match in re.finditer(_LONG_WORD, masked) if is_run(match[0])]
    runs = [run for run in runs if not re.fullmatch(r"-?\d\.\d{15,20}e[-+]\d+", run[0])]
    runs = [run for run in runs if not _is_number_or_uuid(run[0])] or runs
    if not runs:
        return _after_name(builder, line, source)
    longest = max(runs, key=lambda run: len(run[0]))
    length = len(longest[0])
    if length == builder.options.size:
        return None
    if length <= thresholds.LONGEST_ROW:
        size = side_of(length, builder.options)
        alone = not (masked[: longest.start()] + masked[longest.end() :]).strip(" \t,;|\"'[]")
        if size is None or alone or strangers(longest[0], size):
            return _from_broken(builder, line, source) if len(runs) > 1 else None
    elif side_of(length, builder.options) is None and not is_sukaku(longest[0]):
        if puzzle := _from_broken(builder, line, source):
            return puzzle
        # It is the puzzle that must be named, not a longer field beside it.
        if any(len(run[0]) == 81 for run in runs) and length > _LONGEST_9X9:
            field = shown(_unmasked(longest, line))
            raise ColumnError(f"{field} beside the puzzle", longest.start() + 1)
    return _among_extras(builder, line, runs, source)


def _unmasked(run: re.Match[str], line: str) -> str:
    return line[run.start() : run.end()]


def _is_number_or_uuid(word: str) -> bool:
    """Longer than a 4x4, or as long as a 6x6, and yet no cells."""
    number = re.fullmatch(_NUMBER, word) and strangers(word, 4) > thresholds.STRAY_SYMBOLS
    return bool(number or re.fullmatch(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", word))


def _after_name(builder: Builder, line: str, source: str) -> Puzzle | None:
    """A name, and then the cells of a whole puzzle with separators between them."""
    named = re.fullmatch(r"\s*(?!(?i:r|row)\d)([^\W\d][\w-]+)[:,;\s]++([-\d.,;\s]{160,})", line)
    words = words_of(named[2]) if named else []
    values = [word for word in words if word.isdigit() and word != "0"]
    # A labelled row of a larger grid would not repeat its values.
    if not named or not side_of(len(words), builder.options) or 2 * len(set(values)) > len(values):
        return None
    return with_words_beside(builder.from_words(words, source, named[1]), named[1], "")


def _from_broken(builder: Builder, line: str, source: str) -> Puzzle | None:
    """Where a separator has taken the place of a cell, that cell is the fault to name."""
    text = line.strip()
    if len(text) == 81 and len(re.findall(r"[^\w.]", text)) <= thresholds.STRAY_SYMBOLS:
        return from_run(builder, text, line.index(text), source)
    return None


def _among_extras(builder: Builder, line: str, runs: list[re.Match[str]], source: str) -> Puzzle:
    length = max(len(run[0]) for run in runs)
    grids = [run for run in runs if len(run[0]) == length or (length == 729 and len(run[0]) == 81)]
    main = next((run for run in grids if re.search(r"[._*?-]|00", run[0])), grids[0])
    main = next((run for run in grids if len(run[0]) == 729), main)
    before, after = line[: grids[0].start()], line[grids[-1].end() :]
    for run in runs:
        # A damaged puzzle must not leave its solution to be read in its place.
        if run.start() < main.start() and 0 < abs(len(run[0]) - length) < thresholds.SLIPPED_CELLS:
            main = run
    puzzle = from_run(builder, _unmasked(main, line), main.start(), source, _id(before, after))
    is_malformed = False
    others = [_unmasked(run, line) for run in grids if run is not main]
    for run in runs:
        if run in grids or (length >= 81 and _is_id_or_rating(run[0])):
            continue
        text = _unmasked(run, line)
        if length != 81 or run.start() < main.start() or run[0].strip("123456789"):
            raise ColumnError(f"more cells, {shown(text)}, beside the puzzle", run.start() + 1)
        is_malformed = True
        others.append(text)
        after = after.replace(text, " ")
    between = [line[one.end() : other.start()] for one, other in pairwise(grids)]
    puzzle = with_words_beside(puzzle, before, " ".join([*between, after]))
    solution = None
    for run in (run for run in grids if run is not main):
        text, column = _unmasked(run, line), run.start() + 1
        if is_layout(text, puzzle.size):
            raise ColumnError("a jigsaw layout that does not fit its givens", column)
        solution = solution_cells(text, puzzle)
        if len(grids) > 2 or solution is None or solution.count(0) > 1:
            raise ColumnError("a second puzzle on the line; put each on its own", column)
    count = re.match(r":(\d{1,9})(?::|\s*$)", line[main.end() :])
    if solution or count or is_malformed:
        told = int(count[1]) if count else None
        puzzle = replace(puzzle, claim=Claim(solution, told, None, is_malformed and not solution))
    puzzle = with_box_named(puzzle, f"{before} {after}", certain=False)
    unread = [unread_text(text) for text in others if _is_map(text, puzzle.size)]
    return with_remarks(puzzle, unread=unread)


def _is_map(text: str, size: int) -> bool:
    """Whether what stands where a solution would is in patches, as a map of regions or marks is."""
    return 4 * sum(map(str.__eq__, text, text[1:])) > len(text) or 2 * len(set(text)) <= size


def _is_id_or_rating(word: str) -> bool:
    hashed = len(word) in _HASH_LENGTHS and re.fullmatch(r"[0-9-]*[a-fA-F][0-9a-fA-F-]*", word)
    return len(word) <= thresholds.LONGEST_ID or bool(hashed)


def _id(before: str, after: str) -> str | None:
    """What stands before the puzzle, or else a name after it."""
    name = before.strip(" \t,;:|=\"'()[]<>`-*")
    if not name and not re.search(r"=|[0-9.]{16}", after):
        name = after.strip(" \t,;:|\"'()[]<>`#/")
        name = name if name[:1].isalpha() else ""
    return name[:MAX_ID] or None


def reader_of_alike(builder: Builder, line: str, puzzle: Puzzle) -> LineReader | None:
    """A short cut for lines that differ from this one only in their digits.

    It answers None for any other, which then takes the long way.
    """
    length = len(puzzle.givens)
    if len(line) == length:
        # A shorter puzzle that waited in a block may have been built after this one.
        is_last = length > thresholds.LONGEST_ROW and builder.like_last(line, None)
        return builder.like_last if is_last else None
    grids = [run.span() for run in re.finditer(r"[0-9._*-]{16,}", line)]
    if length != 81 or re.search(LINK, line) or {stop - start for start, stop in grids} != {81}:
        return None
    if builder.like_last(line[slice(*grids[0])], None) != puzzle:
        return None
    (start, stop), (answer, end) = grids[0], grids[-1]
    before, between, after = line[:start], line[stop:answer], line[end:]
    count = puzzle.claim.count if puzzle.claim else None
    if count is not None and not between:
        return None
    before, after = before.translate(_HEX_ALIKE), after.translate(_DIGITS_ALIKE)

    def read(line: str, source: str) -> Puzzle | None:
        head, tail, solution = line[:start], line[end:], line[answer:end] if between else None
        if head.translate(_HEX_ALIKE) != before or tail.translate(_DIGITS_ALIKE) != after:
            return None
        if solution is not None and (line[stop:answer] != between or not _is_solution(solution)):
            return None
        id = None if puzzle.id is None else _id(head, tail)
        return builder.like_last(line[start:stop], source, id, solution, count)

    return read


def _is_solution(text: str) -> bool:
    """Full, and with a first row that no jigsaw layout has."""
    return text.isdigit() and "0" not in text and len(set(text[:9])) == 9


def read_link(builder: Builder, line: str, source: str) -> Puzzle | None:
    """A link whose query, path or fragment holds the cells. None if it holds none."""
    if (link := re.search(LINK, line)) is None:
        return None
    parts = re.finditer(r"[^/?&#=;]+", link[0])
    runs = [part for part in parts if len(part[0]) > thresholds.LONGEST_ROW and is_run(part[0])]
    if not runs:
        return None
    cells = re.sub(r"%2[eE]", ".", runs[0][0])
    if foreign_count(cells) > thresholds.STRAY_SYMBOLS and side_of(len(cells)) is None:
        raise InputError(f"{shown(link[0], 60)} may be a puzzle, in a form that cannot be read")
    if word := next(iter(rule_names(link[0])), None):
        raise InputError(f"the link is to a {word!r} puzzle, whose rules cannot be read from it")
    query = re.split(r"[?#]", link[0], maxsplit=1)[1:]
    parameters = re.split(r"[?&#;]", query[0]) if query else []
    require_harmless(each for each in parameters if runs[0][0] not in each)
    if len(runs) > 2 or (len(runs) > 1 and f"solution={runs[1][0]}" not in link[0]):
        raise InputError("the link holds more than one grid; give the cells alone")
    puzzle = from_run(builder, cells, link.start() + runs[0].start(), source)
    puzzle = with_words_beside(puzzle, line[: link.start()], line[link.end() :])
    return with_claim(puzzle, solution=solution_cells(runs[1][0], puzzle)) if runs[1:] else puzzle


class Colons:
    """The other lines of the file show which it is."""

    def __init__(self, document: Document) -> None:
        self._has_deletions = self._has_counts = False
        self._is_told = document.options.format == "line"
        for line in document.preview.lines:
            self._see(line)

    def _see(self, text: str) -> None:
        if ":" in text or "+" in text:
            self._has_deletions |= re.fullmatch(_DELETIONS, text) is not None
            self._has_counts |= re.fullmatch(_COUNT, text) is not None

    def are_deletions(self, text: str) -> bool:
        self._see(text)
        is_plain = self._has_deletions and not self._has_counts and not self._is_told
        return is_plain and bool(re.fullmatch(_EITHER, text))

    def doubted(self, puzzle: Puzzle, line: str) -> Puzzle:
        """What was read as a count is unread, if it would delete a candidate that is left."""
        is_open = puzzle.claim and self._has_counts == self._has_deletions and not self._is_told
        if not is_open or not (either := re.search(_EITHER + r"(?![\d:])", line)):
            return puzzle
        digit, row, column = map(int, either[1])
        cell = puzzle.geometry.cell(row - 1, column - 1)
        groups = (group for rule in puzzle.rules for group in rule.groups(puzzle.geometry))
        seen = {puzzle.givens[other] for group in groups if cell in group for other in group}
        if puzzle.givens[cell] or digit in seen:
            return puzzle
        doubt = f"':{either[1]}', which may be a deleted candidate; --from hodoku reads it so"
        return with_remarks(puzzle, unread=[f"{doubt}, and --from line as a count"])
