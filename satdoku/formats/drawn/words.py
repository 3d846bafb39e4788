"""Prose as sentences, and a sentence as the plain words that the grammar knows."""

import re
import unicodedata
from functools import lru_cache

# The first word of each line stands for the others, which are given in the singular.
_ALIKE = """
    digit number value integer numeral
    in on along within inside into onto
    be is are
    have has contain hold feature
    with containing having
    sum total add summing adding totalling totaling
    join joined joining connect connected connecting separate separated seperated link linked
    show give indicate tell denote mark signify display specify
    shown given indicated marked displayed provided drawn denoted specified stated
    adjacent neigbouring neighbouring neighboring adjoining successive sequential
    repeat repeated repeating repetition duplicate duplicated
    increase increasing rise rising ascend ascending
    appear appearing occur present contained
    place placed placing put putting enter entered entering write written insert inserted
    surrounding surround around round
    touch touche touched touching
    read reading
    higher greater larger bigger
    lower smaller less lesser
    differ differing
    grid board
    box boxe block subgrid
    pass passe
    centre center middle central
    each every
    may can might
    same identical matching
    domino dominoe
    neighbour neighbor
    sudoku suduko soduku sudoko
    grey gray
    colour color
    coloured colored
    thermometer thermo
    top upper
    double twice
    x xs xe
    v vs
    1 one
    2 two
    3 three
    4 four
    5 five
    6 six
    7 seven
    8 eight
    9 nine
    10 ten
    16 sixteen
    and &
    or /
"""
SYNONYMS = {word: line.split()[0] for line in _ALIKE.splitlines() for word in line.split()}
# No rule turns on these.
_SILENT = {"a", "an", "the", "must", "will", "shall", "should", "also", "always"}
_SILENT |= set("\"'“”‘`*_#\\")
_PUNCTUATION = set(".,;:!()[]{}-–—‑•·●")
_RESPELLINGS = (
    (r"\b([ie])[.,] ?([eg])\b", r"\1\2"),
    (r"'s\b|\(s\)", ""),
    (r"\b(?:cannot|can't|won't|never)\b|n't\b", " not"),
    (r"\b(?:can|may|must|do|does|will) +not\b", "not"),
    (r"\b(?:is|are) +not\b", "not be"),
    (r"\bnot be (?:allowed|permitted) to\b", "not"),
    (r"\b(?:is|are) (?:allowed|permitted) to\b", "may"),
    (r"\bnot necessarily (all|every)\b", r"not \1"),
    (r"\binbetween\b", "between"),
    (r"\b1st\b", "first"),
    # These two are no bans.
    (r"\bnot( be)? +always\b", "not necessarily"),
    (r"(?<!not )\b(?:ha(?:ve|s)|needs?) to\b", ""),
    (r"\b(add|sum)(s|ing|ming)? up\b", r"\1"),
    (r"\b(non|anti)-?(?=[rcodk])", r"\1 "),
    (r"\bsub[- ]grid", "subgrid"),
    (r"\b(\d)s\b", r"\1"),
    (r"(?<=\d) ?(?:[x×]|by|-by-) ?(?=\d)", "x"),
    (r"(?<=\d) ?(?:[-–—:/]|\.\.) ?(?=\d)", " to "),
)
_WORD = r"r\d+c\d+|\d+x\d+|(?<!\w)-\d+|\d+(?:\.\d+)?|[a-z]+|!=|\S"


def sentences(prose: str) -> list[str]:
    """Without bullets or numbering. A line that goes on in small letters was only wrapped."""
    text = re.sub(r"(?m)^[ \t]*(?:[-–•*]+|\d\d?[.)](?=\s))", "\n", prose.replace("\\n", "\n"))
    ends = r"(?<=[.!?])(?<!\.[eg]\.)(?<!\b[ei][ge]\.)\s+|(?<=\.\))\s+|(?<=[a-z]{2}\.)(?=[A-Z])"
    parts = re.split(rf"{ends}|\n(?![a-z])", text)
    return [" ".join(part.split()) for part in parts if part.strip()]


@lru_cache(maxsize=4096)
def plain(word: str) -> str:
    """The word that stands for this one, in the singular; or "" if it says nothing."""
    if word in _SILENT:
        return ""
    if word not in SYNONYMS and len(word) > 2 and word[-1] == "s" and word[-2] != "s":
        word = f"{word[:-3]}y" if word.endswith("ies") and len(word) > 4 else word[:-1]
    return SYNONYMS.get(word, word)


def words_of(sentence: str) -> tuple[list[str], set[int]]:
    """Also the places before which punctuation stands. Any other sign counts as a word."""
    if not sentence.isascii():
        # Setters make bold type from mathematical letters.
        sentence = "".join(unicodedata.normalize("NFKC", c) if c.isalpha() else c for c in sentence)
    text = sentence.lower().replace("’", "'")
    for pattern, spelling in _RESPELLINGS:
        text = re.sub(pattern, spelling, text)
    words: list[str] = []
    pauses = set()
    for word in filter(None, map(plain, re.findall(_WORD, text, re.ASCII))):
        if word in _PUNCTUATION:
            pauses.add(len(words))
        else:
            words.append(word)
    return words, pauses
