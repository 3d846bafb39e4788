"""The keys of f-puzzles JSON that are rules, and the sentences that state them.

SudokuPad shows no rule that its text does not state. A sentence is understood again only word
for word, and links that users keep hold these, so none may be reworded.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from satdoku.formats.sites.tables import SiteTable, Template


class Twin(NamedTuple):
    """The drawing for a key that SudokuPad does not draw. Its tag marks it as a repeat."""

    tag: str
    colour: str
    width: float = 0


class Key(NamedTuple):
    rule: Template
    # Empty if it depends on the clues.
    sentence: str
    twin: Twin | None = None
    # How a cell counts that a line passes twice, where that matters.
    revisit: str = ""


ONCE, EACH_TIME = "once", "each time"
# Each settles what the JSON alone leaves open.
ANY_REGIONS = "No digit repeats in an outlined region."
REVISITS = "A line that passes a cell twice counts it each time."
# A list of kinds, where the other keys hold a switch or a list of clues.
NEGATIVE = "negative"

# Dots come before the negative rules, so that a faulty dot is named as a dot.
# fmt: off
KEYS = SiteTable({
    "diagonal+": Key(Template("diagonal", direction="rising"),
        "No digit repeats on a marked diagonal."),
    "diagonal-": Key(Template("diagonal", direction="falling"),
        "No digit repeats on a marked diagonal."),
    "antiknight": Key(Template("anti-move", piece="knight"),
        "Anti-knight: cells a knight's move apart hold different digits."),
    "antiking": Key(Template("anti-move", piece="king"),
        "Anti-king: cells a king's move apart hold different digits."),
    "disjointgroups": Key(Template("box-pattern", kind="disjoint"),
        "Disjoint groups: no digit takes the same place in two boxes."),
    "killercage": Key(Template("cage"),
        "No digit repeats in a killer cage, and a number in its corner is their sum."),
    "extraregion": Key(Template("region"), "No digit repeats in a shaded extra region."),
    "arrow": Key(Template("arrow", double=False),
        "The digits on an arrow sum to the number in its circle or pill.", revisit=EACH_TIME),
    "littlekillersum": Key(Template("little-killer"),
        "Little killer: a number with an arrow outside the grid is the sum of that diagonal, on "
        "which digits may repeat."),
    "sandwichsum": Key(Template("outside", kind="sandwich"),
        "Sandwich: a plain number outside the grid is the sum of the digits between the 1 and the "
        "{size} of that row or column."),
    "xsum": Key(Template("outside", kind="x-sum"),
        "X-sum: a circled number outside the grid is the sum of the first X digits from that "
        "side, X being the first.", Twin("X Sum", "#000000")),
    "skyscraper": Key(Template("outside", kind="skyscraper"),
        "Skyscraper: a boxed number outside the grid counts the digits, from that side, that are "
        "higher than all before them.", Twin("Skyscraper", "#000000")),
    "odd": Key(Template("parity", kind="odd"), "A grey circle holds an odd digit."),
    "even": Key(Template("parity", kind="even"), "A grey square holds an even digit."),
    "minimum": Key(Template("extreme", kind="minimum"),
        "A minimum cell, with wedges that point inwards, is lower than each orthogonal neighbour "
        "that is no minimum itself."),
    "maximum": Key(Template("extreme", kind="maximum"),
        "A maximum cell, with wedges that point outwards, is higher than each orthogonal "
        "neighbour that is no maximum itself."),
    "difference": Key(Template("dot", kind="difference"),
        "Digits on a white Kropki dot are consecutive, or differ by the number on it."),
    "ratio": Key(Template("dot", kind="ratio"),
        "Digits on a black Kropki dot have a ratio of 2, or of the number on it."),
    "xv": Key(Template("dot", kind="sum"), "Digits joined by an X sum to 10, and by a V to 5."),
    "nonconsecutive": Key(Template("no-dots", kind="difference", values=(1,)),
        "Orthogonal neighbours without a dot between them are not consecutive."),
    NEGATIVE: Key(Template("no-dots"), ""),
    "quadruple": Key(Template("contains", exact=False, absent=()),
        "Quadruple: the digits in a circle on a corner stand in the four cells round it."),
    "clone": Key(Template("clone"), ""),
    "columnindexer": Key(Template("indexer", kind="column"),
        "Column indexer: a digit X in a red cell in column Y puts Y in column X of that row.",
        Twin("Column Indexer", "#C77C7C")),
    "rowindexer": Key(Template("indexer", kind="row"),
        "Row indexer: a digit X in a green cell in row Y puts Y in row X of that column.",
        Twin("Row Indexer", "#7CC77C")),
    "boxindexer": Key(Template("indexer", kind="region"),
        "Box indexer: a digit X in a blue cell at place Y of its region puts Y at place X.",
        Twin("Box Indexer", "#7C7CC7")),
    "thermometer": Key(Template("thermometer", slow=False),
        "Digits on a grey thermometer increase from the bulb."),
    "slowthermometer": Key(Template("thermometer", slow=True),
        "Digits on a blue slow thermometer never decrease from the bulb.",
        Twin("Slow Thermometer", "#6495ED", 0.3)),
    "palindrome": Key(Template("palindrome"),
        "A grey palindrome line reads the same from both ends."),
    "renban": Key(Template("renban"),
        "A pink renban line holds different, consecutive digits, in any order.",
        Twin("Renban", "#F067F0", 0.25), ONCE),
    "whispers": Key(Template("whisper", all_pairs=False), "",
        Twin("German Whispers", "#67F067", 0.1875)),
    "betweenline": Key(Template("between", lockout=None),
        "Digits on a between line lie strictly between those in its two circles."),
    "regionsumline": Key(Template("equal-sums"),
        "Region borders cut a blue region sum line into parts with one sum.",
        Twin("Region Sum Line", "#2ECBFF", 0.25)),
    "entropicline": Key(Template("band-line", modulus=None),
        "Any three successive digits on a peach entropic line are a low (1-{low}), a middle and a "
        "high one ({high}-{size}).", Twin("Entropic Line", "#FFCCAA", 0.15625), EACH_TIME),
    "modularline": Key(Template("band-line", modulus=3),
        "Any three successive digits on a teal modular line differ modulo 3.",
        Twin("Modular Line", "#33BBBB", 0.15625), EACH_TIME),
    "zipperline": Key(Template("zipper"),
        "On a lavender zipper line, cells equally far from the middle have one sum, which a "
        "middle cell holds.", Twin("Zipper Line", "#CDB1EC", 0.15625), EACH_TIME),
    "nabner": Key(Template("whisper", gap=2, all_pairs=True),
        "No two digits anywhere on a yellow nabner line are equal or consecutive.",
        Twin("Nabner", "#C9C883", 0.25), ONCE),
    "doublearrow": Key(Template("arrow", double=True),
        "The digits on a double arrow have the same sum as its two circles.",
        Twin("Double Arrow", "#C54B8B", 0.15), EACH_TIME),
    "lockout": Key(Template("between"),
        "The diamonds of a lockout line differ by {half} or more, and the digits between them lie "
        "outside their range, ends included.", Twin("Lockout", "#AABEEF", 0.2)),
})
# fmt: on
DIFFERENCE, RATIO, XV = (KEYS.key("dot", kind=kind) for kind in ("difference", "ratio", "sum"))


def sentence_of(key: str, size: int) -> str:
    low = (size + 1) // 3
    return KEYS[key].sentence.format(size=size, low=low, high=size - low + 1, half=size // 2)


def in_words(document: Mapping[str, Any]) -> str:
    return "\n".join(stated_keys(document))


def stated_keys(document: Mapping[str, Any]) -> dict[str, list[str]]:
    """Our sentences for a document, each with the keys whose rules it states."""
    keys: dict[str, list[str]] = {}
    for key, sentence in _sentences(document):
        keys.setdefault(sentence, []).append(key)
    return keys


def _sentences(document: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    size, cells = len(document["grid"]), [cell for row in document["grid"] for cell in row]
    regions = {cell["region"] for cell in cells if "region" in cell}
    if not regions:
        yield "grid", f"Normal sudoku rules apply: each row, column and box holds 1-{size} once."
    else:
        yield "grid", f"Each row and column holds 1-{size} once."
    if regions - {None} or (regions and any("region" not in cell for cell in cells)):
        yield "grid", ANY_REGIONS
    if any(cell.get("givenPencilMarks") for cell in cells):
        yield "", "A cell with small digits holds one of them."
    yield from ((k, sentence_of(k, size)) for k in KEYS if KEYS[k].sentence and document.get(k))
    yield from _with_details(document, size)
    for key in (key for key, row in KEYS.items() if row.revisit == EACH_TIME):
        lines = (line for entry in document.get(key) or () for line in entry["lines"])
        # An arrow's first cell is in its bulb.
        counted = (line[1:] if key == "arrow" else line for line in lines)
        if any(len(set(line)) < len(line) for line in counted):
            yield "", REVISITS


def _with_details(document: Mapping[str, Any], size: int) -> Iterator[tuple[str, str]]:
    whispers = document.get("whispers") or ()
    gaps = [str(entry.get("value") or (size + 1) // 2) for entry in whispers]
    for entry, gap in zip(whispers, gaps, strict=True):
        starts = ", ".join(line[0] for line in entry["lines"] if line)
        which = "a green whisper line" if len(set(gaps)) == 1 else f"the whisper line from {starts}"
        yield "whispers", f"Neighbouring digits on {which} differ by {gap} or more."
    for entry in document.get("clone") or ():
        one, other = (" ".join(entry[key]) for key in ("cells", "cloneCells"))
        yield "clone", f"Clones: {one} hold the same digits, in order, as {other}."
    negative = document.get(NEGATIVE) or ()
    if RATIO in negative:
        ratios = sorted({str(entry.get("value") or 2) for entry in document.get(RATIO) or ()})
        which = " or ".join(ratios or ["2"])
        yield (
            NEGATIVE,
            f"Orthogonal neighbours without a dot between them do not have a ratio of {which}.",
        )
    if XV in negative:
        yield (
            NEGATIVE,
            "Orthogonal neighbours without an X or a V between them sum to neither 10 nor 5.",
        )
