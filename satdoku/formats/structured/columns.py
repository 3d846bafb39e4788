"""Tables with a header and a column of puzzles."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice, repeat, zip_longest

from satdoku.errors import InputError, UsageError
from satdoku.formats.common.cells import Id, with_claim, with_remarks
from satdoku.formats.common.characters import shown
from satdoku.formats.common.document import ColumnPlaces, Document, Entry, with_id
from satdoku.formats.common.kept_columns import distinct_names, with_row
from satdoku.formats.common.thresholds import SAMPLE_RECORDS
from satdoku.formats.structured import answers, headers
from satdoku.formats.structured.csv_records import Records
from satdoku.formats.structured.field_names import ENCODED, ID_NAMES, role_of, simplified
from satdoku.formats.structured.values import read_field
from satdoku.formats.text import reader as plain_text
from satdoku.formats.unread.fields import (
    holds_unread,
    is_fact_key,
    repeats_of,
    states_rules_itself,
    with_fields,
)
from satdoku.formats.unread.remarks import Comments
from satdoku.formats.unread.words import AS_TOML, is_rule_key, states_rules
from satdoku.model.geometry import means_no_boxes, parse_box
from satdoku.model.puzzle import InputRow, Puzzle
from satdoku.rules.names import names_in_title

# Fields that differ only in their digits are weighed once. The 8 is that of Str8ts.
_ANY_DIGIT = str.maketrans("0123456789", "8" * 10)
_NUMBER_OR_HASH = re.compile(r"[\d.]{,15}|(?=\d*[a-f-])[\da-f-]{6,64}")
_FLAG, _NUMBER = "(?i)true|false|right|wrong|", r"-?\d{,9}(?:\.\d+)?"


def read(document: Document) -> Iterator[Entry]:
    if (header := headers.find_header(document)) is None:
        return plain_text.read(document)
    if len(header.rivals) == 1:
        return ColumnRoles(document, header).entries()
    cause = headers.why_no_column(document, header.names, header.rivals)
    return iter([document.fault(header.line or 1, cause)])


class ColumnRoles:
    """What each column is for."""

    def __init__(self, document: Document, header: headers.TableHeader) -> None:
        self.document = document
        self.header = header
        self.puzzle = header.rivals[0]
        others = dict(enumerate(header.names if header.named else ()))
        others.pop(self.puzzle, None)
        simple = {simplified(name): at for at, name in reversed(others.items())}
        self.id = next((simple[name] for name in ID_NAMES if name in simple), None)
        self.count = next((at for at, name in others.items() if role_of(name) == "count"), None)
        self.box = simple.get("box", simple.get("boxe"))
        self._find_answers(others)
        kinds = ("type", "kind", "mode")
        self.rules = [
            at
            for at, name in others.items()
            if at != self.solution
            and (states_rules_itself(name) or name.lower() in kinds or at in header.layouts)
        ]
        known = (self.puzzle, self.solution, self.count, self.box)
        # A title may name a rule, where an id is a mere fact.
        is_title = self.id is not None and simplified(others[self.id]) in ("title", "name")
        self.unknown = [
            at
            for at, name in enumerate(header.names)
            if at not in known
            and (at != self.id or is_title)
            and (at in self.rules or not (header.named and is_fact_key(name)))
        ]
        self.comments = Comments(document)
        titles = header.line - header.height if header.named else header.line
        for number, line in enumerate(document.preview.raw[:titles], 1):
            self.comments.add(number, line)
        self._names = distinct_names(header.names) if header.named else []
        self.is_simple = self.count is None and self.box is None and not self.rules
        if document.options.keep_columns:
            # A kept `id` takes the place of the record's, so an array's ids must come from it.
            ids = {at for at, name in enumerate(header.names) if simplified(name) == "id"}
            self.is_simple &= ids <= {self.id}

    def _find_answers(self, others: dict[int, str]) -> None:
        names, wanted = self.header.names, self.document.options.answer_column
        self._candidates: list[int] = []
        if wanted is not None:
            chosen = [at for at in headers.columns_wanted(wanted, names) if at != self.puzzle]
            self.solution = chosen[0] if len(chosen) == 1 else None
            listed = ", ".join(map(shown, names[:20]))
            missing = f"--answer-column {wanted!r} must name one other column; there are {listed}"
            self._obstacle = missing if self.solution is None else None
            return

        def may_hold_answers(at: int) -> bool:
            fields = [row[at].strip() for row in self.header.samples if row[at:]]
            if answers.names_answer(names[at]):
                # Such as `has_solution`, or the grades in a table of ours.
                others = _FLAG if simplified(names[at]).endswith("answer") else f"{_FLAG}|{_NUMBER}"
                return not any(fields) or not all(re.fullmatch(others, each) for each in fields)
            return not is_fact_key(names[at]) and any(map(self._is_finished, fields))

        self._candidates = [at for at in others if at != self.id and may_hold_answers(at)]
        known = [at for at in self._candidates if role_of(names[at]) == "solution"]
        known += [at for at in self._candidates if role_of(names[at]) == "puzzle"]
        self.solution = known[0] if known else None
        self._obstacle = answers.obstacle_among([names[at] for at in self._candidates], bool(known))

    def _is_finished(self, field: str) -> bool:
        samples = self._samples if len(field) >= 16 else ()
        return any(answers.may_be_answer("", field, each) for each in samples)

    @cached_property
    def _samples(self) -> list[Puzzle]:
        """One puzzle of each size among the first."""
        scratch = self.document.inner("", "")
        texts = (row[self.puzzle].strip() for row in self.header.samples if row[self.puzzle :])
        entries = (next(read_field(scratch, text, 1), None) for text in texts)
        return list({each.size: each for each in entries if isinstance(each, Puzzle)}.values())

    def entries(self) -> Iterator[Entry]:
        document, header, comments = self.document, self.header, self.comments
        width, id, options = len(header.names), self.id, document.options
        simple = self.is_simple and not document.depth
        if simple:
            places = header.delimiter, width, self.puzzle, self.solution, id
            document.columns = ColumnPlaces(*places, tuple(self.unknown), is_more_than_a_fact)
        lines = islice(document.lines(), header.line, None)
        # The first rows are enough to tell which columns are left out.
        told = repeat(True, SAMPLE_RECORDS)
        is_row = partial(headers.is_record, header.names, [self.puzzle])
        for number, fields, fault in Records(lines, header.delimiter, is_row, comments.add):
            keep = options.keep_columns or (options.rewriting and next(told, False))
            if simple and len(fields) == width and not comments.say_anything:
                label = None if id is None else _id(fields[id])
                if puzzle := self.like_last(fields, number, label):
                    yield with_row(puzzle, self._row(fields)) if keep else puzzle
                    continue
            if fault is not None:
                yield comments.added_to(document.fault(number, fault))
            elif [field.strip() for field in fields] != header.names or not header.named:
                row = self._row(fields) if keep else None
                yield from (with_row(entry, row) for entry in self.record(number, fields))
        yield from comments.left_over()

    def like_last(self, fields: Sequence[str], number: int, id: Id) -> Puzzle | None:
        """A short cut for a simple table's row, if it has nothing of note."""
        if self.unknown and any(is_more_than_a_fact(fields[at]) for at in self.unknown):
            return None
        answer = None if self.solution is None else fields[self.solution]
        source = f"{self.document.name}:{number}"
        puzzle = self.document.builder.like_last(fields[self.puzzle], source, id, answer)
        if puzzle is None or 0 not in puzzle.givens:
            return None
        if puzzle.claim is not None and 0 in (puzzle.claim.solution or b""):
            return None
        return puzzle if self._obstacle is None else with_claim(puzzle, obstacle=self._obstacle)

    def _row(self, fields: list[str]) -> InputRow:
        """A field that the header does not name is called by its number."""
        names, width = self._names, len(self.header.names)
        while len(fields) > width and not fields[-1]:
            fields = fields[:-1]
        if (width := max(width, len(fields))) > len(names):
            names = distinct_names([*names, *(f"column_{n + 1}" for n in range(len(names), width))])
        return InputRow(dict(zip_longest(names, fields)), names[self.puzzle])

    def record(self, number: int, fields: list[str]) -> Iterator[Entry]:
        document = self.document
        cells = dict(enumerate(map(str.strip, fields)))
        id = None if self.id is None else _id(cells.get(self.id, ""))
        text = cells.get(self.puzzle, "")
        try:
            self._check(text)
            if self.box is not None:
                document.builder.forget_boxes()
                if "x" in (box := cells.get(self.box, "")).lower():
                    document.builder.suggest_box(parse_box(box), certain=True)
                elif means_no_boxes(box):
                    document.builder.drop_boxes()
        except (InputError, UsageError) as error:
            yield self.comments.added_to(document.fault(number, str(error), id=id))
            return
        # A spreadsheet keeps digits as text behind an apostrophe, or in ="...".
        text = re.sub(r"""^='?"(.*)"$|^'([0-9.]+)$""", r"\1\2", text)
        for entry in list(read_field(document, text, number)):
            if isinstance(entry, Puzzle):
                entry = self._completed(entry, number, cells, len(fields))
            yield self.comments.added_to(with_id(entry, id))

    def _check(self, text: str) -> None:
        if not text:
            raise InputError(f"the column {shown(self._name(self.puzzle))} is empty")
        if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d+", text):
            cause = f"a spreadsheet has rounded the puzzle to {text}"
            raise InputError(f"{cause}; keep the column as text")

    def _completed(self, puzzle: Puzzle, number: int, cells: dict[int, str], width: int) -> Entry:
        document, names = self.document, self.header.names
        shifted = width < len(names) or any(cells[at] for at in range(len(names), width))
        if shifted and 0 not in puzzle.givens:
            # The solution may have slipped into the puzzle's column.
            return document.fault(number, f"{width} fields, where the header has {len(names)}")
        for at in self.rules if puzzle.is_bare and document.options.column is None else ():
            is_named = is_rule_key(names[at]) or at in self.header.layouts
            if is_named and states_rules(names[at], cells.get(at, "")):
                cause = f"the column {shown(names[at])} seems to hold rules that cannot be read"
                advice = f"if it does not, name the puzzles with --column; else {AS_TOML}"
                return document.fault(number, f"{cause}; {advice}")
        others = {at: cells.get(at, "") for at in [*self.unknown, *range(len(names), width)]}
        fields = [(self._name(at), field) for at, field in others.items()]
        repeats = repeats_of(puzzle, fields) if self._name(self.puzzle) == ENCODED else ()
        puzzle = with_fields(puzzle, [each for each in fields if each[0] not in repeats], "column")
        if self.header.named and document.options.column is None:
            beside = [(self._name(at), cells[at]) for at in cells if at != self.puzzle]
            doubts = answers.doubt_of_full_grid(puzzle, names[self.puzzle], beside)
            puzzle = with_remarks(puzzle, unread=doubts)
        told = "" if self.count is None else cells.get(self.count, "")
        puzzle = self._answered(puzzle, cells, others)
        return with_claim(puzzle, count=int(told)) if re.fullmatch("[0-9]{1,18}", told) else puzzle

    def _name(self, at: int) -> str:
        header = self.header
        return header.names[at] if header.named and at < len(header.names) else str(at + 1)

    def _answered(self, puzzle: Puzzle, cells: dict[int, str], others: dict[int, str]) -> Puzzle:
        obstacle = self._obstacle
        if obstacle is None and self.document.options.answer_column is None:
            # The first rows may not have shown that a column holds answers.
            late = [at for at, field in others.items() if answers.may_be_answer("", field, puzzle)]
            names = list(map(self._name, [*self._candidates, *late]))
            obstacle = answers.obstacle_among(names, self.solution is not None)
        if self.solution is None:
            return puzzle if obstacle is None else with_claim(puzzle, obstacle=obstacle)
        return answers.with_answer(puzzle, cells.get(self.solution, "").lstrip("'"), obstacle)


def is_more_than_a_fact(field: str) -> bool:
    """Whether a field may hold or name rules, or be an answer, whatever its column is called."""
    if _NUMBER_OR_HASH.fullmatch(field):
        return False
    return len(field) > 64 or _is_more_than_a_fact(field.translate(_ANY_DIGIT))


@lru_cache(maxsize=1024)
def _is_more_than_a_fact(field: str) -> bool:
    if re.fullmatch(r"[A-Za-z][\w-]{,14}", field) and not re.search(r"(?i)r\d+c\d", field):
        return bool(names_in_title(field))
    is_cells = sum(map(str.isdigit, field)) in (16, 36) and not re.search("[A-Za-z]", field)
    return is_cells or holds_unread("", field) or holds_unread("title", field)


def _id(field: str) -> str | None:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    field = field.strip()
    return (field[1:] if field[:2] in ("'=", "'+", "'-", "'@") else field) or None
