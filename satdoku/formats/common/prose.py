"""Rules in words: which sentences are understood."""

import re
from collections.abc import Collection
from functools import cache

from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import shown
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.layouts import Jigsaw

LONGEST_QUOTE = 300
_MOST_ENTRIES = 50
_NUMBER_WORDS = {"one": "1", "four": "4", "six": "6", "eight": "8", "nine": "9", "sixteen": "16"}

# The grammar of the ordinary rules, on the words that `_words` gives. Each word ends in a space.
_USUAL = "(?:normal|standard|classic|classical|usual|regular|ordinary|basic|traditional) "
_SHAPE = r"\d+x\d+ "
_RANGE = r"(?:from )?\d+-\d+ "
_DIGIT = "(?:digit|number)s? "
_DIGITS = (
    f"(?:(?:(?:all|each|one each) (?:of )?|every )?(?:the )?(?:{_DIGIT})?{_RANGE}"
    f"|(?:each|every|all|all the) {_DIGIT})"
)
_ONCE = (
    "(?:(?:each )?(?:exactly |only |just )?once (?:each |only |and only once )?"
    "|(?:without|with no) (?:any )?(?:repeats|repeating|repetitions?|duplicates) )?"
)
# Any other square of cells could overlap the boxes.
_HOUSE = (
    "(?:(?:row|column)s? |3x3 (?:square|grid)s? |(?:(?:marked|outlined|bold|rectangular) )?"
    f"(?:{_SHAPE})?(?:box|boxes|blocks?|regions?|sub ?grids?) (?:indicated by thick borders )?)"
)
_EACH = "(?:each of the (?:9 )?|each |every |all (?:the )?)"
_ALL_HOUSES = (
    f"(?:{_EACH}|the (?=rows )){_HOUSE}(?:(?:and )?(?:in )?{_EACH}?{_HOUSE}){{,2}}"
    "(?:(?:in|of) the grid )?"
)
_ANY = "(?:an?|any|each|every|the same) "
_IN_ANY_HOUSE = f"(?:in|within) (?:{_ANY})?{_HOUSE}(?:(?:and |or )?(?:{_ANY})?{_HOUSE}){{,2}}"
_GRID = f"(?:the (?:{_SHAPE})?grid |(?:the|each|every|all|all the) (?:empty )?(?:cell|square)s? )"
_FILLING = f"(?:{_DIGITS}|(?:a )?{_DIGIT}(?:{_RANGE})?)"
_CLAUSES = (
    f"(?:all )?(?:the )?(?:{_USUAL}(?:{_SHAPE})?(?:sudoku rules|rules of sudoku|sudoku|rules)"
    f"|sudoku rules) (?:(?:also )?apply )?(?:(?:using|with) {_DIGITS})?",
    f"(?:place|put|enter|write) {_DIGITS}{_ONCE}(?:in|into) {_ALL_HOUSES}{_ONCE}",
    f"(?:place|put|enter|write) {_FILLING}(?:in|into) {_GRID}",
    f"(?:fill|fill in|complete) {_GRID}(?:with {_FILLING})?",
    f"fill {_ALL_HOUSES}with {_DIGITS}{_ONCE}",
    f"{_ALL_HOUSES}(?:must )?(?:contains?|holds?|has|have) {_DIGITS}{_ONCE}",
    f"{_DIGITS}(?:each )?(?:must )?(?:appear|occur)s? {_ONCE}(?:in {_ALL_HOUSES}{_ONCE})",
    f"(?:a |the )?{_DIGIT}(?:cannot|can't|don't|(?:can|may|must|do|does) not) "
    f"(?:repeat|be repeated) {_IN_ANY_HOUSE}",
    f"no {_DIGIT}(?:(?:may |can )?repeats?|(?:is|are|may be|can be) repeated) {_IN_ANY_HOUSE}",
    f"(?:with no|without|no) repeats {_IN_ANY_HOUSE}",
    "no (?:other|extra|additional|special) (?:rules|constraints) (?:apply )?",
)
_LINK_WORD = "(?:and |so |so that |such that |ie |i e )?"


@cache
def _ordinary() -> re.Pattern[str]:
    clause = "|".join(_CLAUSES)
    heading = "(?:rules |sudoku )?"
    return re.compile(f"none |{_USUAL}|{heading}(?:{_LINK_WORD}(?:{clause})){{,4}}")


def sentences(prose: str) -> list[str]:
    """Without bullets or numbering. A line that goes on in small letters was only wrapped."""
    text = re.sub(r"(?m)^[ \t]*(?:[-–•*]+|\d\d?[.)](?=\s))", "\n", prose)
    parts = re.split(r"(?<=[.!?])(?<!\.[eg]\.)\s+|\n(?![a-z])", text)
    return [" ".join(part.split()) for part in parts if part.strip()]


def _words(sentence: str) -> str:
    text = sentence.lower().replace("’", "'").replace("&", " and ")
    text = re.sub("[a-z]+", lambda word: _NUMBER_WORDS.get(word[0], word[0]), text)
    text = re.sub(r"(?<=\d) ?(?:x|×|by|-by-) ?(?=\d)", "x", text)
    text = re.sub(r"(?<=\d) ?(?:[-–—]|\.\.|to|through|thru) ?(?=\d)", "-", text)
    text = re.sub(r"[.,;:!()/*•_=#–—]|(?<!\d)-|-(?!\d)", " ", text).replace(
        " 1 each ", " one each "
    )
    return "".join(f"{word} " for word in text.split())


def _is_ordinary(sentence: str, puzzle: Puzzle | None) -> bool:
    if len(sentence) > LONGEST_QUOTE or not _ordinary().fullmatch(words := _words(sentence)):
        return False
    spans = set(re.findall(r"\d+-\d+", words))
    if puzzle is None:
        return len(spans) < 2 and all(span.startswith("1-") for span in spans)
    return spans <= {puzzle.geometry.span} and _has_houses(words, puzzle)


def _has_houses(words: str, puzzle: Puzzle) -> bool:
    """Whether the puzzle has the grid and the houses that an ordinary sentence speaks of."""
    geometry, box = puzzle.geometry, puzzle.box
    for shape, noun in re.findall(r"(\d+x\d+) (\w+)", words):
        sides = sorted(map(int, shape.split("x")))
        is_grid = noun in ("sudoku", "rules", "grid") and sides == sorted(
            (geometry.rows, geometry.columns)
        )
        if not is_grid and (noun in ("sudoku", "rules") or sides != sorted(box or ())):
            return False
    is_whole = re.search(f"{_USUAL}|sudoku rules", words)
    if is_whole and geometry.values[0] != 1 and "-" not in words:
        return False
    for nouns, kinds in (
        (r"\brow", (Rows,)),
        ("column", (Columns,)),
        ("box|block|region|sub ?grid|3x3 (?:square|grid)", (Boxes, Jigsaw)),
    ):
        is_named = is_whole or re.search(nouns, words)
        layouts = (rule.groups(geometry) for rule in puzzle.rules if type(rule) in kinds)
        full = [geometry.digit_count] * (len(geometry.grid_cells) // geometry.digit_count)
        if is_named and not any(list(map(len, groups)) == full for groups in layouts):
            return False
    return True


def states_ordinary_rules(prose: str, puzzle: Puzzle | None = None) -> bool:
    """Whether it says no more than that rows, columns and boxes hold each digit once.

    With a puzzle, its digits and houses must be the ones that are stated.
    """
    return all(_is_ordinary(sentence, puzzle) for sentence in sentences(prose))


def with_prose(puzzle: Puzzle, prose: str, known: Collection[str] = ()) -> Puzzle:
    """The puzzle with what its rules in words add: an unread entry for each unknown sentence.

    `known` are sentences that state rules which the puzzle has.
    """
    others = (each for each in dict.fromkeys(sentences(prose)) if each not in known)
    unread = [each for each in others if not _is_ordinary(each, puzzle)]
    return with_remarks(puzzle, unread=bounded([f"the sentence {quoted(s)}" for s in unread]))


def quoted(text: str) -> str:
    return shown(text, LONGEST_QUOTE)


def bounded(unread: list[str]) -> list[str]:
    more = len(unread) - _MOST_ENTRIES
    return [*unread[:_MOST_ENTRIES], f"and {more} more"] if more > 1 else unread
