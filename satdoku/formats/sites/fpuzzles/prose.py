"""The rules of f-puzzles JSON in words. SudokuPad shows no rule that its text does not state."""

from collections.abc import Iterator, Mapping
from typing import Any

# Each settles what the JSON alone leaves open.
ANY_REGIONS = "No digit repeats in an outlined region."
REVISITS = "A line that passes a cell twice counts it each time."

_COUNTING_LINES = ("arrow", "doublearrow", "entropicline", "modularline", "zipperline")
_SENTENCES = {
    "diagonal+": "No digit repeats on a marked diagonal.",
    "diagonal-": "No digit repeats on a marked diagonal.",
    "antiknight": "Anti-knight: cells a knight's move apart hold different digits.",
    "antiking": "Anti-king: cells a king's move apart hold different digits.",
    "disjointgroups": "Disjoint groups: no digit takes the same place in two boxes.",
    "killercage": "No digit repeats in a killer cage, and a number in its corner is their sum.",
    "extraregion": "No digit repeats in a shaded extra region.",
    "arrow": "The digits on an arrow sum to the number in its circle or pill.",
    "littlekillersum": "Little killer: a number with an arrow outside the grid is the sum of that "
    "diagonal, on which digits may repeat.",
    "sandwichsum": "Sandwich: a plain number outside the grid is the sum of the digits between "
    "the 1 and the {size} of that row or column.",
    "xsum": "X-sum: a circled number outside the grid is the sum of the first X digits from that "
    "side, X being the first.",
    "skyscraper": "Skyscraper: a boxed number outside the grid counts the digits, from that side, "
    "that are higher than all before them.",
    "odd": "A grey circle holds an odd digit.",
    "even": "A grey square holds an even digit.",
    "minimum": "A minimum cell, with wedges that point inwards, is lower than each orthogonal "
    "neighbour that is no minimum itself.",
    "maximum": "A maximum cell, with wedges that point outwards, is higher than each orthogonal "
    "neighbour that is no maximum itself.",
    "difference": "Digits on a white Kropki dot are consecutive, or differ by the number on it.",
    "ratio": "Digits on a black Kropki dot have a ratio of 2, or of the number on it.",
    "xv": "Digits joined by an X sum to 10, and by a V to 5.",
    "nonconsecutive": "Orthogonal neighbours without a dot between them are not consecutive.",
    "quadruple": "Quadruple: the digits in a circle on a corner stand in the four cells round it.",
    "columnindexer": "Column indexer: a digit X in a red cell in column Y puts Y in column X of "
    "that row.",
    "rowindexer": "Row indexer: a digit X in a green cell in row Y puts Y in row X of that column.",
    "boxindexer": "Box indexer: a digit X in a blue cell at place Y of its region puts Y at "
    "place X.",
    "thermometer": "Digits on a grey thermometer increase from the bulb.",
    "slowthermometer": "Digits on a blue slow thermometer never decrease from the bulb.",
    "palindrome": "A grey palindrome line reads the same from both ends.",
    "renban": "A pink renban line holds different, consecutive digits, in any order.",
    "betweenline": "Digits on a between line lie strictly between those in its two circles.",
    "regionsumline": "Region borders cut a blue region sum line into parts with one sum.",
    "entropicline": "Any three successive digits on a peach entropic line are a low (1-{low}), a "
    "middle and a high one ({high}-{size}).",
    "modularline": "Any three successive digits on a teal modular line differ modulo 3.",
    "zipperline": "On a lavender zipper line, cells equally far from the middle have one sum, "
    "which a middle cell holds.",
    "nabner": "No two digits anywhere on a yellow nabner line are equal or consecutive.",
    "doublearrow": "The digits on a double arrow have the same sum as its two circles.",
    "lockout": "The diamonds of a lockout line differ by {half} or more, and the digits between "
    "them lie outside their range, ends included.",
}


def in_words(document: Mapping[str, Any]) -> str:
    return "\n".join(dict.fromkeys(_sentences(document)))


def _sentences(document: Mapping[str, Any]) -> Iterator[str]:
    size, cells = len(document["grid"]), [cell for row in document["grid"] for cell in row]
    regions = {cell["region"] for cell in cells if "region" in cell}
    if not regions:
        yield f"Normal sudoku rules apply: each row, column and box holds 1-{size} once."
    else:
        yield f"Each row and column holds 1-{size} once."
    if regions - {None} or (regions and any("region" not in cell for cell in cells)):
        yield ANY_REGIONS
    if any(cell.get("givenPencilMarks") for cell in cells):
        yield "A cell with small digits holds one of them."
    low = (size + 1) // 3
    for key, sentence in _SENTENCES.items():
        if document.get(key):
            yield sentence.format(size=size, low=low, high=size - low + 1, half=size // 2)
    yield from _with_details(document, size)
    for key in _COUNTING_LINES:
        lines = (line for entry in document.get(key) or () for line in entry["lines"])
        # An arrow's first cell is in its bulb.
        counted = (line[1:] if key == "arrow" else line for line in lines)
        if any(len(set(line)) < len(line) for line in counted):
            yield REVISITS


def _with_details(document: Mapping[str, Any], size: int) -> Iterator[str]:
    whispers = document.get("whispers") or ()
    gaps = [str(entry.get("value") or (size + 1) // 2) for entry in whispers]
    for entry, gap in zip(whispers, gaps, strict=True):
        starts = ", ".join(line[0] for line in entry["lines"] if line)
        which = "a green whisper line" if len(set(gaps)) == 1 else f"the whisper line from {starts}"
        yield f"Neighbouring digits on {which} differ by {gap} or more."
    for entry in document.get("clone") or ():
        one, other = (" ".join(entry[key]) for key in ("cells", "cloneCells"))
        yield f"Clones: {one} hold the same digits, in order, as {other}."
    negative = document.get("negative") or ()
    if "ratio" in negative:
        ratios = sorted({str(entry.get("value") or 2) for entry in document.get("ratio") or ()})
        which = " or ".join(ratios or ["2"])
        yield f"Orthogonal neighbours without a dot between them do not have a ratio of {which}."
    if "xv" in negative:
        yield "Orthogonal neighbours without an X or a V between them sum to neither 10 nor 5."
