"""What the columns, keys and attributes beside a puzzle say about its rules."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from math import isqrt

from satdoku.formats.common import thresholds
from satdoku.formats.common.cells import AnyEntry, with_remarks
from satdoku.formats.common.characters import bounded, quoted, shown, spelled
from satdoku.formats.common.limits import MAX_ID, MAX_NESTING
from satdoku.formats.drawn.ordinary import states_ordinary_rules
from satdoku.formats.drawn.words import sentences
from satdoku.formats.listings.embedded import grids_in, has_blanks
from satdoku.formats.unread import words
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.rules.names import name_in_entry, names_in_title, rule_names

# The puzzle beside a field: its number of cells, its alphabet, and whether it is a variant.
_Beside = tuple[int, str | None, bool]

# What these hold describes a puzzle or its solving, whatever it looks like.
_FACT_KEY = (
    r"(?:.* )?(?:satdoku|id|uu?id|hash|seed|source|url|link|file|path|image|author|date|time\w*"
    r"|created|updated|size|shape|box(?:e)?|dim\w*|rating|difficulty|technique|strateg(?:y|ie)"
    r"|count|stat|statistic|score|warning|error|clashe|version|token|model|dataset|split|symmetry"
    r"|trace|reasoning|thinking|thought|cot|rationale|explanation|step|move|history|log)s?(?: at)?"
)
_ANSWER_KEY = (
    r"(?:.* )?(?:solution|answer|expect\w*|output|response|reply|completion|generation|prediction"
    r"|pred|guess|attempt|submission|ideal|gold|truth)s?(?: \d+| text| grid| board)?"
)
# Such a label or type names no rule, and a number of constraints states none.
_RATING_KEY = r"(?:difficulty|rating|symmetry) \w+|level|grade|tier|n(?:um)? constraints"
_TITLE_KEY = r"(?:.* )?(?:title|name|description|comment|note|tag|category|label|type|kind|mode)s?"
_RULES_KEY = r"(?:.* )?(?:rule|ruleset|rules text|variant|constraint)s?"
# With --keep-columns, a key that our records also have gains `input_`.
_UNREAD_KEY = r"(?:input )*unread"
# Together these mark a record of `explain`, in which they tell of the solving.
_TRACE_KEYS = ("order", "conclusion", "candidates", "hardest", "uses", "ambiguous", "progress")


@lru_cache(maxsize=4096)
def _is(pattern: str, key: str) -> bool:
    return re.fullmatch(pattern, words.spaced(key[:MAX_ID])) is not None


def is_answer_key(key: str) -> bool:
    return _is(_ANSWER_KEY, key)


def is_fact_key(key: str) -> bool:
    return is_answer_key(key) or _is(_FACT_KEY, key)


@lru_cache(maxsize=1024)
def states_rules_itself(key: str) -> bool:
    """Whether even a number or a plain word under this key may be a rule."""
    return words.is_rule_key(key) or _is(_RULES_KEY, key) or _is(_UNREAD_KEY, key)


def holds_unread(key: str, value: object) -> bool:
    """Whether a field beside a classic 9x9 may hold or name rules."""
    return any(_heard(key, value, (81, None, False)))


def with_fields(entry: AnyEntry, fields: Iterable[tuple[str, object]], noun: str) -> AnyEntry:
    """The entry with the rules that these fields hold or name. `noun` is what a field is called."""
    if not isinstance(entry, Puzzle):
        return entry
    recorded, unread, names = list[str](), list[str](), list[str]()
    grid = len(entry.geometry.grid_cells), entry.reading.alphabet, not entry.is_classic
    fields = list(fields)
    ours = _TRACE_KEYS if {key for key, _ in fields}.issuperset(_TRACE_KEYS) else ()
    for key, value in fields:
        if key in ours or (type(value) in (int, float) and not states_rules_itself(key)):
            continue
        if _is(_UNREAD_KEY, key) and (told := _recorded(value)) is not None:
            recorded += [each for each in told if not name_in_entry(each)]
            names += filter(None, map(name_in_entry, told))
            continue
        heard = list(_heard(key, value, grid))
        names += [each for each in heard if isinstance(each, str)]
        is_misstated = _is(_RULES_KEY, key) and _misstates(value, entry)
        if True in heard or is_misstated:
            unread.append(f"the {noun} {shown(key, MAX_ID)}, which holds {quoted(spelled(value))}")
    # A record of ours may keep the very field that its `unread` quotes.
    unread = [each for each in unread if not any(_field(each) == _field(old) for old in recorded)]
    return with_remarks(entry, unread=[*recorded, *bounded(unread)], names=names)


def repeats_of(entry: Puzzle | Unreadable, fields: Iterable[tuple[str, object]]) -> list[str]:
    """The fields of a Sudoku-Bench record that only repeat its encoded puzzle."""
    own = _words(entry.reading.rules_text or "") if isinstance(entry, Puzzle) else None

    def is_own_text(value: object) -> bool:
        with suppress(RecursionError, ValueError):
            value = json.loads(str(value))
        return _words(str(value)) == own

    return [
        key
        for key, value in fields
        if key in ("initial_board", "visual_elements") or (key == "rules" and is_own_text(value))
    ]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|[-+<>=]", text.lower())


def _field(entry: str) -> str:
    return re.sub(r"(?s)^the (?:key|column) |, which holds .*", "", entry)


def _misstates(value: object, puzzle: Puzzle) -> bool:
    """Whether it gives the ordinary rules, but of other digits or houses than the puzzle's."""
    if not isinstance(value, str) or words.says_no_rule(value):
        return False
    return states_ordinary_rules(value) and not states_ordinary_rules(value, puzzle)


def _parsed(value: object) -> object:
    """A table spells its lists and objects as JSON."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        with suppress(RecursionError, ValueError):
            return json.loads(value)
    return value


def _recorded(value: object) -> list[str] | None:
    """The `unread` of one of our records. CSV has semicolons between its entries."""
    value = _parsed(value) or []
    if isinstance(value, str):
        return re.split(r"; (?=the |and \d+ more)", value)
    is_ours = isinstance(value, list) and all(isinstance(each, str) for each in value)
    return list(value) if is_ours else None  # type: ignore[call-overload]


def _heard(key: str, value: object, grid: _Beside, depth: int = 0) -> Iterable[str | bool]:
    """Each kind of rule that a field names, and True if it holds one."""
    *_, is_variant = grid
    if key in ("boxes", "has_boxes") and value in (False, "false", "False") and not is_variant:
        return (True,)
    if words.says_no_rule(value) or is_answer_key(key):
        return ()
    if type(value) is str and len(value) > MAX_ID:
        return _heard_in_long_text(key, value, grid, depth)
    hear = _heard_in_scalar if type(value) in (str, int, float, bool) else _hear
    return hear(key, value, grid, depth)


def _hear(key: str, value: object, grid: _Beside, depth: int) -> tuple[str | bool, ...]:
    if depth > MAX_NESTING:
        return (True,)
    value, (count, alphabet, is_variant) = _parsed(value), grid
    if _is(_RATING_KEY, key) and re.fullmatch(r"[\w-]+", str(value)):
        return ()
    if is_variant and states_rules_itself(key) and _is_label(value):
        # A variant has stated its rules itself, and these only say of what kinds they are.
        return rule_names(f"{words.spaced(key)} {value}")
    if _is(_TITLE_KEY, key) and isinstance(value, str) and not words.is_rule_key(key):
        # A type that names a rule is no mere title.
        is_stated = not is_variant and words.states_rules(key, value)
        holds_rule = is_stated or words.is_own_rule("", value) or _lists_clues(value)
        return (*names_in_title(value), holds_rule)
    if _is(_RULES_KEY, key) and isinstance(value, str):
        return (not states_ordinary_rules(value) and not re.fullmatch(r"\d+ ?x ?\d+", value),)
    if _is(_RULES_KEY, key) and value is True:
        return (True,)
    if words.states_rules(key, value) and not (_is(_RULES_KEY, key) and _is_label(value)):
        return (True,)
    if is_fact_key(key):
        return ()
    if isinstance(value, str):
        return tuple(_heard_in_text(value, count, alphabet))
    if isinstance(value, list) and not _is(_TITLE_KEY, key) and _lists_cells(value, count):
        return (True,)
    members = value.items() if isinstance(value, dict) else ()
    items = [(key, each) for each in value] if isinstance(value, list) else members
    if isinstance(value, list) and _is_grid(value, count, alphabet):
        return ()
    return tuple(each for name, item in items for each in _heard(str(name), item, grid, depth + 1))


# The records of a file repeat their values.
_heard_in_scalar = lru_cache(maxsize=4096, typed=True)(_hear)
_heard_in_long_text = lru_cache(maxsize=8)(_hear)


def _is_label(value: object) -> bool:
    if isinstance(value, list):
        return all(isinstance(each, str) and _is_label(each) for each in value)
    return value is True or bool(re.fullmatch(r"[^\W\d][\w+-]*(?: \w+)?|1", str(value)))


def _lists_clues(text: str) -> bool:
    """Two cells or more. One alone may be where a hint starts."""
    return words.is_rule_syntax(text) or len(re.findall(r"(?i)\br\d\d?c\d|\(\d, ?\d\)", text)) > 1


def _heard_in_text(text: str, count: int, alphabet: str | None) -> Iterator[str | bool]:
    if len(text) == count and not alphabet and text.isascii() and not text.strip("0123456789."):
        return
    grids = grids_in(text, count, alphabet)
    if any(map(words.holds_layout, grids)):
        yield True
    if grids and not has_blanks(grids[-1]):
        # It is an answer, with its working.
        return
    said = sentences(re.sub(words.LINK, " ", text))
    prose = "\n".join(each for each in said if not words.only_instructs(each, [isqrt(count)]))
    yield from rule_names(prose)
    yield words.is_rule_syntax(text) or words.is_own_rule("", prose)
    if not grids and not re.fullmatch(r"[\d.]+", text):
        # A shorter code is an id, since it has no room for a mark on each cell.
        long_words = " ".join(word for word in text.split() if len(word) >= count)
        rest = re.sub(r"[\w.+%*-]{16,}", " ", prose[: thresholds.SEARCHED_CHARACTERS])
        yield bool(words.packed_data(long_words))
        yield bool(words.unread_in(rest) and not rule_names(rest))


def _numbers(value: object, depth: int = 0) -> Iterator[object]:
    if isinstance(value, list) and depth < MAX_NESTING:
        for each in value:
            yield from _numbers(each, depth + 1)
    else:
        yield value


def _is_grid(value: list[object], count: int, alphabet: str | None) -> bool:
    """Whether it is whole grids, which are data."""
    cells = [0 if each in (None, -1, "") else each for each in _numbers(value)]
    if not all(isinstance(each, int | float) for each in cells):
        return bool(grids_in("\n".join(map(str, value)), count, alphabet))
    fits = all(isinstance(each, int | float) and each * each <= count for each in cells)
    return fits and len(cells) % count == 0


def _lists_cells(value: list[object], count: int) -> bool:
    """Whole numbers that may be rows, columns, cells or totals, unlike scores and flags."""
    numbers = [each for each in _numbers(value) if type(each) in (int, float)]
    are_places = all(type(each) is int and -1 <= each <= max(count, 99) for each in numbers)
    are_flags = len(value) == len(numbers) > 2 and set(numbers) <= {0, 1}
    return len(numbers) > 1 and are_places and not are_flags and not _is_grid(value, count, None)
