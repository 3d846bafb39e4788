"""Signs that a title, a key or a link may state rules or hold a puzzle, and is no mere name."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import isqrt

from satdoku.errors import InputError
from satdoku.formats.common import thresholds
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import quoted, shown
from satdoku.formats.common.limits import MAX_ID
from satdoku.formats.common.line_kinds import holds_cells, is_run
from satdoku.formats.common.shapes import is_layout
from satdoku.formats.drawn.ordinary import states_ordinary_rules
from satdoku.formats.drawn.words import sentences
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import names_in_title, rule_names

_RULE_KEY = (
    r"(?i)(?:regions?|layout|shape|areas|constraints|rules|variants?|cages?|arrows?|palindromes?"
    r"|(?:odd|even)(?:.?cells)?|xv|difference|ratio|quadruples?|clones?|dots|lines|inequalities"
    r"|disjoint.?groups|extra.?regions?|between.?lines?|minimum|maximum|region.?map|hyper"
    r"|diag|knights?|kings?|sums|totals|restrictions?|forbidden|excluded|deleted|eliminat\w+)"
)
_NO_RULE = ("", "0", "no", "n", "off", "none", "null", "nan", "n/a", "false", "[]", "{}", "-")
_ORDINARY = r"(?:classic(?:al)?|standard|normal|regular|vanilla|plain|default|sudoku|[ _-])+"
# Under these a number is a switch, where under `ratio` or `region` it is a fact.
_SWITCH_KEY = (
    r"(?:is |has )?(?:diag|knight|king|hyper|(?<= )x|xv|disjoint|anti \w+|no [\w ]*consec\w*)s?"
)
AS_TOML = (
    "write the puzzle as TOML, in three lines such as `satdoku = 3`, `size = 9` and "
    '`rules = [{ type = "cage", cells = "r1c1 r1c2", total = 11 }]`'
)
LINK = r"""(?:\w{1,20}://|www\.|[a-z-]{1,40}\.[a-z]{2,6}/)[^\s<>"')]*"""
_HARMLESS_PARAMETER = (
    r"(?i)utm_\w+|\w*clid|id|n|no|lang|hl|title|name|author|level|difficulty|diff|date|ref|source"
    r"|src|solution|theme|share|v|size|action|page"
)
CREDIT = r"\b(?i:source|from|by|see|url|via|credits?|author|licen[cs]e|copyright|website)\b"
_HASH = r"(?i)(?=\d*[a-f-])(?:[0-9a-f]{4}-?){4,16}"
_CLUES = (
    # r1c2, (0, 1), 0,0 0,1 and A1 A2.
    r"(?i:\br\d\d?c\d\d?)|[(\[] ?\d\d?(?: ?, ?\d\d?)+ ?[)\]]|\b\d,\d[ ;>+-]+\d,\d\b"
    r"|\b[A-I][1-9][ ,;+<>=-]{1,3}[A-I][1-9]\b"
    # a=10 b=7, and numbers in a row.
    r"|\b[A-Za-z] ?[=:] ?\d\d?[ ,;]+[A-Za-z] ?[=:] ?\d"
    r"|(?<![\w.:/-])\d{1,3}(?:[ +]\d{1,3}){2}(?![\w.:/])"
)
# A sentence that names cells or digits, and demands something of them.
_RULE_SUBJECT = (
    r"(?i)(?<!empty )(?<!blank )(?<!given )(?<!missing )\b(?:digit|cell|number(?! of)|value"
    r"|neighbou?r|square|diagonal|corner|cent(?:re|er)|cage|region|r\d\d?c\d\d?)s?\b"
)
_RULE_VERB = (
    r"(?i)\b(?:must|ha(?:s|ve) to|can(?:not|'t)|may not|never|adds? up|sums? (?:to|of)"
    r"|differs?|(?:in|de)creases?|repeats?|(?:contains?|holds?) (?:the |each |all |every )?"
    r"(?:digit|number|1|odd|even|no|only)s?|(?:is|are)(?: not| all| both| also| always)? "
    r"(?:even|odd|(?:non.?)?consecutive|equal|different|distinct|unique|prime|greater|smaller"
    r"|larger|less)|(?:cell|square|corner|cent(?:re|er)) (?:is|holds|contains) (?:an? )?[1-9])\b"
)
# Rules that are said to apply, or a relation between two cells.
_RULE_PHRASE = (
    r"(?i)\b(?:rule|constraint)s? (?:also |do(?:es)?(?: not|n't) )?appl(?:y|ies)"
    r"|\br\d\d?c\d\d? ?(?:[<>+]|!=) ?r\d\d?c\d|\b(?:are|has|with) no boxes\b"
    r"|\b(?:row|column|box) (?:is|are|must be) (?:in )?(?:(?:in|de)creas|(?:a|de)scend)ing"
    r"|\b(?:given|clue)s? (?:is|are) (?:wrong|false|a lie)"
    r"|\bno (?:two|\d|digit|number|cell)\b.{,40}\b(?:may|can|touch)\b"
)
# A prompt in these words sets the ordinary task, and says how to answer.
_TASK_TEXT = """
    a all already also an and answer any appear are as be blank block board box boxes by cannot
    cell change changed character clue column complete completed contain digit do dot duplicate
    each empty ensure every exactly existing explanation fill filled final following format from
    give given grid has have in initial integer is it make may modify must nine no not number
    occur of once only or original other output pre prefilled provide puzzle remain repeat
    repeated repeating repetition represent represented response return row rule same satisfy
    should so solution solve solved string sub subgrid such sudoku sure tag text that the there
    this through to twice unchanged use using valid value where with within without wrapped you
    your zero
"""
_TASK_WORDS = frozenset(_TASK_TEXT.split())
_DENIAL = r"(?i)\b(?:not?|cannot|without)\b"
# What the ordinary task forbids.
_FORBIDDEN = r"(?i)\b(?:chang|modif|repe[at]|duplicat|twice|other text|explanation)"
# These words can also make another rule.
_BEYOND_TASK = (
    r"(?i)\bsame\b(?! (?:row|column|box|block|sub|\dx\d))|\bonly (?:in|the (?:row|col|box))"
    r"|\b(?:is|be|are) (?:a |not )?[1-9]\b(?!x|\W*\d)|\b(?:row|column|box|cell) \d\b(?!\W*\d)"
)
_RULES_KEY = r"(?i)(?:\w+ )?(?:rule(?:s|set)?|regeln?|règles?|reglas?|regole|ルール|规则)"
_FACT = r"[-+\d.,]+|[^\W\d]*|[a-z]{2,}(?:-\w+)+"
_MEMBER = r"([^\W\d][\w -]*?) ?[:=] *(.+)"
_COMMENT = r"(?:^|\s)(?:#|//).*"
# As the other games of Solo's collection write it.
_GAME_ID = r"\d\w{0,11}:(?=.*[a-z_])[\w,/]+"


class StrayRulesError(InputError):
    """Rules that may belong to the grid before them."""


def spaced(key: str) -> str:
    """`modelAnswer` and `model_answer` are `model answer`."""
    return " ".join(re.sub(r"_|-|(?<=[a-z])(?=[A-Z\d])", " ", key).lower().split())


def says_no_rule(value: object) -> bool:
    if not isinstance(value, str):
        return not value
    word = value[:100].strip().lower()
    return len(value) <= 100 and (word in _NO_RULE or re.fullmatch(_ORDINARY, word) is not None)


def states_rules(key: str, value: object) -> bool:
    """Whether a JSON member or a table's field seems to hold rules."""
    if says_no_rule(value):
        return False
    if key.lower() in ("type", "kind", "mode", "variant", "rules") and isinstance(value, str):
        return bool(names_in_title(value))
    if key.lower() == "shape":
        return len(str(value)) > thresholds.LONGEST_FACT
    # A `ratio` of 0.3, or the `region` EU, is a fact about the puzzle and no clue.
    short = type(value) in (str, int, float) and len(str(value)) <= thresholds.LONGEST_FACT
    is_on = str(value).lower() in ("true", "yes", "y", "on") if short else False
    is_fact = short and not is_on and re.fullmatch(_FACT, str(value))
    if is_fact and not _names_rule(key) and not re.fullmatch(_SWITCH_KEY, spaced(key)):
        return False
    return is_rule_key(key) or holds_layout(value)


def lists_cages(key: str, value: object) -> bool:
    """At the least a total and a cell or two, under a name that says what they are."""
    named = re.search(r"(?i)cage|killer", key) is not None
    return named and len(re.findall(r"\d+", str(value)[: thresholds.SEARCHED_CHARACTERS])) > 2


def holds_layout(value: object) -> bool:
    """Whether a string, a list or a list of lists is a map of jigsaw regions."""
    if isinstance(value, list) and all(isinstance(row, list | str) for row in value):
        value = [cell for row in value for cell in row]
    if not isinstance(value, str | list) or len(value) < 16:
        return False
    size = isqrt(len(value))
    simple = all(isinstance(cell, str | int) for cell in value)
    return size * size == len(value) and simple and is_layout(value, size)


@lru_cache(maxsize=1024)
def _names_rule(key: str) -> bool:
    return bool(rule_names(key.replace("_", " ")))


@lru_cache(maxsize=1024)
def is_rule_key(key: str) -> bool:
    is_listed = re.fullmatch(_RULE_KEY, key) or re.fullmatch(_SWITCH_KEY, spaced(key))
    return bool(is_listed) or _names_rule(key)


def is_rule_syntax(text: str) -> bool:
    """Constraints as Interactive Sudoku Solver writes them, or a packed killer."""
    marks = r"~[Rr]\w[Cc]\w|3x3:d?:k:|(?:^|[\s0-9.])\.(?:Anti|Strict|NoBoxes|Windoku|Disjoint)"
    return re.search(marks, text) is not None


def _is_code(word: str) -> bool:
    """Packed data switches between digits, small letters and capitals as no name does."""
    switches = re.findall(r"\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])", word)
    is_cells = len(word) > thresholds.LONGEST_ROW and is_run(word)
    return (is_cells or len(switches) >= thresholds.CODE_SWITCHES) and not re.fullmatch(_HASH, word)


def packed_data(text: str) -> str | None:
    """A word or a link that is long and dense enough to hold a puzzle."""
    parts = r"[\w.+%*-]{16,}"
    for word in (word for word in text.split() if len(word) >= 16):
        if re.fullmatch(_GAME_ID, word) or any(map(_is_code, re.findall(parts, word))):
            return word
    return None


def is_own_rule(key: str, value: object) -> bool:
    """Prose that states rules, by its name or its wording, other than the usual ones."""
    if not isinstance(value, str):
        return False
    if re.fullmatch(_RULES_KEY, key) or (key.lower() == "constraint" and not value.isdigit()):
        return not states_ordinary_rules(value)
    demands = filter(_demands, sentences(value)) if _demands(value) else ()
    return not all(only_instructs(each) or states_ordinary_rules(each) for each in demands)


def only_instructs(sentence: str, sizes: Iterable[int] = (4, 9, 16, 25)) -> bool:
    """Whether it has no word with which to state more than the ordinary task, at one such size."""
    used = set(re.findall(r"\w+", sentence.lower().replace("×", "x")))
    rest = {word for word in used if _TASK_WORDS.isdisjoint((word, word.removesuffix("s")))}
    if rest == used or re.search(_BEYOND_TASK, sentence):
        return False
    # Only the givens must stay, and only the digits of a house must not repeat.
    for clause in re.split(r";|\bbut\b|\band (?=\w+ (?:may|must))", sentence):
        if bool(re.search(_DENIAL, clause)) != bool(re.search(_FORBIDDEN, clause)):
            return False
    shapes = ((n, n * n, f"{n}x{n}", f"{isqrt(n)}x{isqrt(n)}") for n in sizes)
    return any(rest <= {"0", "1", *map(str, numbers)} for numbers in shapes)


def _demands(prose: str) -> bool:
    is_worded = re.search(_RULE_VERB, prose) and re.search(_RULE_SUBJECT, prose)
    return bool(is_worded or re.search(_RULE_PHRASE, prose))


def rule_in(line: str) -> str | None:
    """The words of a title or comment, if they state a rule and do not merely name one."""
    text = line[: thresholds.SEARCHED_CHARACTERS].strip(" \t#%/*")
    member = re.fullmatch(_MEMBER, text)
    is_rule = is_own_rule(member[1], member[2]) if member else is_own_rule("", text)
    return text if is_rule or (member and is_own_rule("", member[1])) else None


def _is_map_row(word: str) -> bool:
    """In a map of regions, most letters repeat the one before, as in no word."""
    repeats = sum(map(str.__eq__, word, word[1:]))
    return word.isalpha() and len(word) >= 4 and 2 * repeats > len(word)


def unread_puzzle(text: str) -> str | None:
    return packed_data(text) or (text if holds_cells(re.sub(LINK, " ", text)) else None)


def unread_in(text: str) -> str | None:
    """The part of a title or caption that may be a clue, a puzzle, or a link to one."""
    if not re.fullmatch(r"(?i)\w*id: *\S{,40}", text) and (packed := packed_data(text)):
        return packed
    start = text[: thresholds.SEARCHED_CHARACTERS]
    for link in re.findall(LINK, start):
        rest, caption = re.sub(r"^(?:\w+://)?[^/?#]*/?", "", link), start.replace(link, "")
        names_one = re.search(r"[\d?#]", rest) or (rest and not re.search(r"\w", caption))
        if names_one and not re.search(CREDIT, caption):
            return str(link)
    member = re.fullmatch(_MEMBER, start.strip())
    # `Killer Sudoku: Monday` is a title.
    is_key = member and states_rules(*member.groups())
    is_key = member and is_key and not (" " in member[1] and rule_names(member[1]))
    is_clue = _is_map_row(start.strip()) or re.search(_CLUES, re.sub(LINK, " ", start))
    return text.strip() if is_key or is_clue or rule_in(start) else None


def unread_text(text: str) -> str:
    return f"the text {quoted(text)}"


def with_words_beside(puzzle: Puzzle, before: str, after: str, name: str = "") -> Puzzle:
    """The puzzle with the rules that the rest of its line states or names.

    In a comment, only a stated rule is unread. If nothing is, `name` may become its id.
    """
    if not (text := f"{before} {after}".strip(" \t,;:|\"'")):
        return puzzle
    unread = unread_in(re.sub(_COMMENT, "", text)) or rule_in(text)
    if puzzle.id is None and name and not unread:
        puzzle = replace(puzzle, id=name[:MAX_ID])
    doubts = [unread_text(unread)] if unread else []
    return with_remarks(puzzle, unread=doubts, names=names_in_title(text))


def with_caption(puzzle: Puzzle, before: str, after: str) -> Puzzle:
    """The puzzle of a link or code, which the text beside it names or casts doubt on."""
    name = before.strip(" \t,;:|=\"'()[]<>`-*") or after.strip(" \t,;:|\"'()[]<>`#-")
    return with_words_beside(puzzle, before, after, name)


def is_harmless_parameter(key: str) -> bool:
    return re.fullmatch(_HARMLESS_PARAMETER, key) is not None


def require_harmless(parameters: Iterable[str]) -> None:
    for parameter in parameters:
        key = parameter.partition("=")[0]
        if key and not is_harmless_parameter(key):
            advice = "if it does not, give the cells alone"
            raise InputError(f"the link's {shown(key)} may add rules; {advice}")
