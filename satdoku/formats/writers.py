"""Writing puzzles in forms that read back the same, or not at all."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, TextIO

from satdoku.errors import SatdokuError, UsageError
from satdoku.escaping import csv_row, printable
from satdoku.files import PathLike
from satdoku.formats.catalog import OUTPUT_FORMS, Capacity, OutputForm, forms_with, load
from satdoku.formats.common.alphabets import DIGITS, format_line, symbols
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.samurai import SIDE, is_samurai
from satdoku.formats.common.shapes import is_layout, overlapping_size
from satdoku.formats.common.thresholds import SOLUTION_SLIPS
from satdoku.formats.file_names import form_of_file, suffix_of
from satdoku.formats.sources import read_text
from satdoku.formats.toml import write_toml
from satdoku.formats.unread.remarks import completes
from satdoku.model.geometry import NO_BOXES, Box, box_shapes, digits_of
from satdoku.model.puzzle import InputRow, Puzzle

RECORD_VERSION = 1
_Draw = Callable[[Puzzle], str]


def write_puzzles(
    puzzles: Iterable[Puzzle],
    stream: TextIO,
    form: str,
    keep_columns: bool = False,
    with_solution: bool = False,
) -> None:
    """Raises UsageError at the first puzzle that the form cannot hold."""
    output = OUTPUT_FORMS[form_for(form, None, keep_columns)]
    puzzles = (_writable(puzzle, output) for puzzle in puzzles)
    if output.holds is Capacity.LINK:
        _write_links(puzzles, stream, output, with_solution)
    elif keep_columns:
        _write_table(puzzles, stream, output.name, keep_columns)
    else:
        load(output.writer)(puzzles, stream)


def _writable(puzzle: Puzzle, form: OutputForm) -> Puzzle:
    reading = puzzle.reading
    if reading.as_read:
        puzzle = puzzle.vouched()
    if form.holds is Capacity.CLASSIC:
        if (reading.unread or reading.names) and puzzle.unread:
            raise _unread_refusal(puzzle, form.name, puzzle.unread)
        if reading.fog is not None:
            raise _refusal(puzzle, form.name, "the fog")
    return puzzle


def form_for(form: str | None, output: PathLike | None = None, keep_columns: bool = False) -> str:
    """The form that was asked for, or else the one that the output file's suffix implies."""
    suffix, names = suffix_of(output), ", ".join(OUTPUT_FORMS)
    if form is None and suffix in ("", ".txt"):
        form = "jsonl" if keep_columns and not suffix else "line"
    elif (form := form or form_of_file(output, OUTPUT_FORMS, None)) is None:
        raise UsageError(f"{suffix} implies no form; give --format, one of {names}")
    if not isinstance(form, str) or (form := form.lower()) not in OUTPUT_FORMS:
        raise UsageError(f"cannot write {form!r}; choose from {names}")
    form_of_file(output, OUTPUT_FORMS, form)
    if keep_columns and not OUTPUT_FORMS[form].columns:
        tables = forms_with(lambda each: each.columns)
        raise UsageError(f"the {form} form has no columns; choose from {tables}")
    if form == "parquet":
        from satdoku.formats.datasets.parquet import load_arrow

        load_arrow()
    return form


def puzzle_record(puzzle: Puzzle) -> dict[str, Any]:
    """A JSON Lines object. `puzzle` is complete in itself, so no other key can be lost."""
    text = None
    reading = puzzle.reading
    says_more = reading.author or reading.rules_text or reading.warnings or reading.fog is not None
    if puzzle.is_classic and puzzle.box and not (says_more or puzzle.unread):
        usual = puzzle.box == _unstated_box(puzzle)
        text = ("" if usual else f"# {_box_comment(puzzle.box)}\n") + _line(puzzle)
        if puzzle.candidates is not None and list(read_text(text)) != [puzzle]:
            text = None
    return {"satdoku": RECORD_VERSION, "id": puzzle.id, "puzzle": text or write_toml(puzzle)}


def _unstated_box(puzzle: Puzzle) -> Box | None:
    """The one that a reader assumes. None for a grid that it would take for overlapping ones."""
    looks_like_samurai = puzzle.size == SIDE and is_samurai(list(map(str, puzzle.givens)))
    if looks_like_samurai or overlapping_size(puzzle.givens, puzzle.size):
        return None
    return next(iter(box_shapes(puzzle.size)), None)


def _box_comment(box: Box) -> str:
    return f"boxes of {box.rows} rows by {box.columns} columns"


def _is_narrowed(puzzle: Puzzle) -> bool:
    """Whether its candidates say more than its givens do."""
    if puzzle.candidates is None:
        return False
    pairs = zip(puzzle.givens, puzzle.domains(), strict=True)
    return any(mask.bit_count() != (1 if given else puzzle.size) for given, mask in pairs)


def _line(puzzle: Puzzle) -> str:
    if _is_narrowed(puzzle) and puzzle.size <= 9:
        digits = list(enumerate(DIGITS[: puzzle.size]))
        masks = puzzle.domains()
        return "".join(digit if mask >> at & 1 else "." for mask in masks for at, digit in digits)
    return format_line(puzzle.givens, _lasting_alphabet(puzzle))


def _lasting_alphabet(puzzle: Puzzle) -> str | None:
    """The puzzle's own alphabet, if it will be recognised again."""
    if (alphabet := puzzle.reading.alphabet) is None:
        return None
    again = next(read_text(format_line(puzzle.givens, alphabet)))
    return alphabet if isinstance(again, Puzzle) and again.givens == puzzle.givens else None


def _refusal(puzzle: Puzzle, form: str, loss: str) -> UsageError:
    place = f"{puzzle.source}: " if puzzle.source else ""
    try:
        write_toml(puzzle)
    except SatdokuError:
        advice = "no form holds a rule that is defined outside satdoku"
    else:
        advice = "jsonl and toml keep everything"
    return UsageError(f"{place}the {form} form would lose {loss}; {advice}")


def _unread_refusal(puzzle: Puzzle, form: str, lost: Sequence[str]) -> UsageError:
    refusal = _refusal(puzzle, form, f"what was not read: {lost[0]}")
    return UsageError(f"{refusal}, and --as-read writes the rules that were read")


def _reads_back(text: str, puzzle: Puzzle) -> bool:
    entry, *others = read_text(text, ReadOptions(box=NO_BOXES if puzzle.is_latin else None))
    return not others and isinstance(entry, Puzzle) and entry.domains() == puzzle.domains()


def _samurai_rows(puzzle: Puzzle) -> list[str]:
    """With 0 for a blank and a dot for a gap. None at all for any other puzzle."""
    if puzzle.size != SIDE or puzzle.geometry.is_plain or puzzle.candidates is not None:
        return []
    from satdoku.model.samurai import samurai

    if (puzzle.geometry, puzzle.rules) != (samurai().geometry, samurai().rules):
        return []
    places, givens = puzzle.geometry.places, puzzle.givens
    return ["".join("." if at is None else str(givens[at]) for at in row) for row in places]


def _text_of(puzzle: Puzzle, form: str, draw: _Draw) -> str:
    if form in ("line", "sdk") and (rows := _samurai_rows(puzzle)):
        return "\n".join(rows) if form == "sdk" else "".join(rows)
    if not (puzzle.is_bare and puzzle.geometry.is_plain) or 1 in (puzzle.box or ()):
        raise _refusal(puzzle, form, "the puzzle's rules")
    text = draw(puzzle)
    if _is_narrowed(puzzle):
        if not _reads_back(text, puzzle):
            raise _refusal(puzzle, form, "the puzzle's candidates")
    elif puzzle.givens.count(0) <= puzzle.size and is_layout(puzzle.givens, puzzle.size):
        raise _refusal(puzzle, form, "a grid that looks like a jigsaw layout")
    return text


def _commented(
    puzzles: Iterable[Puzzle], mark: str, ids: str | None
) -> Iterator[tuple[Puzzle, str]]:
    """Each puzzle, and the comment lines that it needs above it to be read back."""
    boxes: dict[int, Box | None] = {}
    previous: Puzzle | None = None
    for puzzle in puzzles:
        comments = []
        size, box = puzzle.size, puzzle.box
        # Unless its boxes are stated, a small grid after a larger one may be that cut off.
        is_smaller = previous is not None and size < min(previous.size, 9) and size not in boxes
        is_unusual = box != boxes.get(size, _unstated_box(puzzle))
        was_latin = previous is not None and previous.is_latin
        if puzzle.is_latin and not was_latin:
            boxes.clear()
            comments.append(f"{mark} Latin squares, with no boxes\n")
        elif puzzle.is_classic and box and (is_smaller or is_unusual or was_latin):
            boxes[size] = box
            comments.append(f"{mark} {_box_comment(box)}\n")
        if ids and puzzle.id is not None:
            id = printable(str(puzzle.id))
            # After the tag #D, these would spell other comments.
            apart = " " if ids == "D" and id.startswith(("ate", "aily", "ifficulty")) else ""
            comments.append(f"{mark}{ids}{apart}{id}\n")
        if previous and completes(previous, puzzle, SOLUTION_SLIPS):
            comments = [each for each in comments if ids is None or ids not in each]
            comments.append(f"{mark} a puzzle of its own\n")
        previous = puzzle
        yield puzzle, "".join(comments)


def write_lines(puzzles: Iterable[Puzzle], stream: TextIO) -> None:
    # Rows of 16 or 81 cells could be taken for one larger grid; a comment keeps them apart.
    previous = ""
    for puzzle, comments in _commented(puzzles, "#", None):
        line = _text_of(puzzle, "line", _line)
        may_be_row = puzzle.size < 7 or " " in line
        givens = puzzle.givens.replace(b"\0", b"")
        fits_row = puzzle.size <= 12 and len(set(givens)) == len(givens)
        if may_be_row and previous and (fits_row or (" " in line) != (" " in previous)):
            comments = comments or "#\n"
        previous = line if may_be_row else ""
        stream.write(f"{comments}{line}\n")


def _parts(words: list[str], length: int) -> list[list[str]]:
    return [words[start : start + length] for start in range(0, len(words), length)]


def _framed(puzzle: Puzzle) -> str:
    if _is_narrowed(puzzle):
        words = ["".join(map(str, digits_of(mask))) for mask in puzzle.domains()]
    else:
        table = symbols(puzzle.size, _lasting_alphabet(puzzle))
        words = [table[given] for given in puzzle.givens]
    height, width = puzzle.box or (puzzle.size, puzzle.size)
    pitch = max(map(len, words))
    rule = "+" + ("-" * (width * (pitch + 1) + 1) + "+") * (puzzle.size // width)
    lines = []
    for at, row in enumerate(_parts([word.rjust(pitch) for word in words], puzzle.size)):
        boxes = map(" ".join, _parts(row, width))
        if at % height == 0:
            lines.append(rule)
        lines.append(f"| {' | '.join(boxes)} |")
    return "\n".join([*lines, rule])


def _bare_rows(puzzle: Puzzle) -> str:
    alphabet = _lasting_alphabet(puzzle)
    table = symbols(puzzle.size, alphabet)
    between = " " if alphabet is None and puzzle.size > 9 else ""
    rows = _parts([table[given] for given in puzzle.givens], puzzle.size)
    return "\n".join(map(between.join, rows))


def _matlab(puzzle: Puzzle) -> str:
    rows = _parts([str(given).rjust(len(str(puzzle.size))) for given in puzzle.givens], puzzle.size)
    return "puzzle = [" + ";\n          ".join(map(" ".join, rows)) + "];"


def _write_blocks(
    form: str, draw: _Draw, mark: str, ids: str, puzzles: Iterable[Puzzle], stream: TextIO
) -> None:
    for at, (puzzle, comments) in enumerate(_commented(puzzles, mark, ids)):
        text = _text_of(puzzle, form, draw)
        if puzzle.size >= 16 and not _reads_back(comments + text, puzzle):
            raise _refusal(puzzle, form, "the difference between its rows and small puzzles")
        stream.write(("\n" if at else "") + f"{comments}{text}\n")


write_framed = partial(_write_blocks, "grid", _framed, "#", " id: ")
write_rows = partial(_write_blocks, "sdk", _bare_rows, "#", "D")
write_matlab = partial(_write_blocks, "matlab", _matlab, "%", " id: ")


def write_pls(puzzles: Iterable[Puzzle], stream: TextIO) -> None:
    for puzzle in puzzles:
        if not puzzle.is_latin or _is_narrowed(puzzle):
            raise _refusal(puzzle, "pls", "all but a Latin square's givens")
        rows = _parts([str(given - 1) for given in puzzle.givens], puzzle.size)
        stream.writelines(f"{line}\n" for line in [f"order {puzzle.size}", *map(" ".join, rows)])


def write_csv(puzzles: Iterable[Puzzle], stream: TextIO) -> None:
    for at, puzzle in enumerate(puzzles):
        fields = _own_fields(puzzle, None, "csv")
        stream.write(("" if at else csv_row(fields)) + csv_row(fields.values()))


def write_records(puzzles: Iterable[Puzzle], stream: TextIO) -> None:
    for puzzle in puzzles:
        stream.write(json.dumps(puzzle_record(puzzle)) + "\n")


def _write_table(puzzles: Iterable[Puzzle], stream: TextIO, form: str, keep_columns: bool) -> None:
    from satdoku.formats.datasets.table_writers import renamed, table_writer, types_after_renaming

    names, remaining = OUTPUT_FORMS[form].columns, iter(puzzles)
    with table_writer(stream, form, names) as table:
        while batch := list(islice(remaining, 4096)):
            rows = [puzzle.reading.row if keep_columns else None for puzzle in batch]
            fields = []
            for puzzle, row in zip(batch, rows, strict=True):
                ours = _own_fields(puzzle, row, form)
                fields.append(ours | renamed(_other_fields(puzzle, row, ours), ours))
            stream.write(table.add(fields, types_after_renaming(rows, set(names) - {"id"})))


write_parquet = partial(_write_table, form="parquet", keep_columns=False)


def _own_fields(puzzle: Puzzle, row: InputRow | None, form: str) -> dict[str, Any]:
    """The row's `id` is where the puzzle's came from, so it is written once, as it was."""
    id = puzzle.id if row is None else row.fields.get("id", puzzle.id)
    if form == "csv":
        box = str(puzzle.box or NO_BOXES)
        return {"id": id, "puzzle": _text_of(puzzle, "csv", _line), "box": box}
    record = puzzle_record(puzzle) | {"id": id}
    return {name: record[name] for name in OUTPUT_FORMS[form].columns}


def _other_fields(puzzle: Puzzle, row: InputRow | None, ours: dict[str, Any]) -> dict[str, object]:
    """Where the puzzle was written without its alphabet, so are its solution and like grids."""
    if row is None:
        return {}
    fields, alphabet = row.fields, puzzle.reading.alphabet
    if alphabet and format_line(puzzle.givens, alphabet) not in ours["puzzle"]:
        from satdoku.formats.datasets.kept_grids import grid_fields

        grids = grid_fields(puzzle, as_numbers=True)
        fields = {**fields, **{name: spell(bytes) for name, spell in grids.items() if spell}}
    repeated = {key for key in ours.keys() & {"satdoku", "box"} if row.fields.get(key) == ours[key]}
    left_out = {row.puzzle, "id", *repeated}
    return {name: value for name, value in fields.items() if name not in left_out}


def write_one_toml(puzzles: Iterable[Puzzle], stream: TextIO) -> None:
    if len(first := list(islice(puzzles, 2))) > 1:
        raise UsageError("a TOML file holds one puzzle; jsonl holds any number")
    stream.writelines(write_toml(puzzle, with_comments=True) for puzzle in first)


def _write_links(
    puzzles: Iterable[Puzzle], stream: TextIO, form: OutputForm, with_solution: bool
) -> None:
    from satdoku.formats.sites.writing import Unwritable

    for puzzle in puzzles:
        try:
            # Anyone can unpack a link.
            text = load(form.writer)(puzzle if with_solution else replace(puzzle, claim=None))
        except Unwritable as loss:
            raise _refusal(puzzle, form.name, str(loss)) from None
        if puzzle.unread:
            # A title or a sentence of rules has its place in a link, and a drawing has none.
            again = next(read_text(text))
            kept = again.unread if isinstance(again, Puzzle) else ()
            if lost := [each for each in puzzle.unread if each not in kept]:
                raise _unread_refusal(puzzle, form.name, lost)
        stream.write(f"{text}\n")
