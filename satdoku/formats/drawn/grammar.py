"""Matching every word of a sentence to the phrasings, which gives what the sentence states."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from satdoku.formats.drawn.phrasings import OPENERS, PARTS
from satdoku.formats.drawn.words import SYNONYMS, plain, words_of

Tags = tuple[tuple[str, str], ...]
# Where a match ends, and what it has noted.
Ends = set[tuple[int, Tags]]

_LONGEST_SENTENCE, _LONGEST_HEADING, _MOST_WORDS = 1000, 60, 100
# In which one part may match at one place. A list of words could have millions.
_MOST_WAYS = 200
# Shorter words are too often a letter away from another, as "shared" is from "shaded".
_SHORTEST_MISSPELT = 8
_SLOTS = {"#": r"[0-9]{1,9}", "@": r"r[0-9]{1,2}c[0-9]{1,2}", "%": r"[0-9]{1,3}x[0-9]{1,3}"}


class Phrase(NamedTuple):
    tags: Tags

    def all(self, key: str) -> list[str]:
        return [value for name, value in self.tags if name == key]

    def one(self, key: str) -> str:
        return next(iter(self.all(key)), "")

    def numbers(self, key: str = "n") -> list[int]:
        return list(map(int, self.all(key)))

    def lists(self, key: str) -> list[list[str]]:
        """Its values, where each list of them is closed by `key=end`."""
        return [each.split() for each in " ".join(self.all(key)).split("end")[:-1]]

    def says(self, flag: str) -> bool:
        return ("is", flag) in self.tags


def _clause(tags: Tags) -> Phrase:
    """A thing that is named twice is noted once."""
    if ("is", "cells") in tags:
        # In "the six shaded cells" the number counts cells, not shapes.
        tags = tuple(("count" if key == "shapes" else key, value) for key, value in tags)
    numbers = [tag for tag in tags if tag[0] in ("n", "m", "cell")]
    return Phrase((*sorted(set(tags) - set(numbers)), *numbers))


class _Choice:
    """Sequences, of which one must match. Each item is a choice, a word, a slot or a tag."""

    def __init__(self, options: list[list["_Choice | str"]], repeats: bool = False) -> None:
        self.repeats = repeats
        # The options by the words and slots that they may start with; under "", by none.
        self.starting: dict[str, list[list[_Choice | str]]] = {}
        for option in options:
            for first in _firsts(option):
                self.starting.setdefault(first, []).append(option)


def _firsts(option: Iterable[_Choice | str]) -> set[str]:
    firsts: set[str] = set()
    for item in option:
        if isinstance(item, _Choice):
            firsts |= item.starting.keys() - {""}
            if "" not in item.starting:
                return firsts
        elif "=" not in item[1:]:
            return firsts | {item[0] if item[0] in _SLOTS else item}
    return firsts | {""}


def _options(tokens: Iterator[str]) -> list[list[_Choice | str]]:
    options: list[list[_Choice | str]] = [[]]
    for token in tokens:
        if token in ")]}":
            break
        if token == "|":
            options.append([])
        elif token in "([{":
            inner = _options(tokens)
            options[-1].append(_Choice(inner if token == "(" else [*inner, []], token == "{"))
        elif token[0].isupper():
            options[-1].append(_part(token))
        elif word := token if token[0] in _SLOTS or "=" in token else plain(token):
            options[-1].append(word)
    return options


def _tokens(lines: str) -> list[str]:
    # A line that is indented further goes on from the one above.
    joined = re.sub(r"\n {8}", " ", lines.strip()).replace("\n", "|")
    return re.findall(r"[][(){}|]|[^][(){}|\s]+", joined)


@cache
def _part(name: str) -> _Choice:
    return _Choice(_options(iter(_tokens(PARTS[name]))))


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(map(plain, set(re.findall(r"[\w=+]+", " ".join(PARTS.values())))))


def _slips(word: str) -> set[str]:
    """Without one of its letters. A slip in the first or the last often gives another word."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(1, len(word) - 1))}


@cache
def _long_words() -> dict[str, set[str]]:
    """The known words, by each of their slips."""
    found: dict[str, set[str]] = {}
    for word in {*_vocabulary(), *SYNONYMS}:
        for slip in _slips(word) if len(word) >= _SHORTEST_MISSPELT and word.isalpha() else ():
            found.setdefault(slip, set()).add(plain(word))
    return found


def _respelt(word: str) -> str:
    """The one long word that it misses by a letter, as in "themometer"; or else itself."""
    if word in _vocabulary():
        return word
    near = {known for slip in _slips(word) for known in _long_words().get(slip, ())}
    return near.pop() if len(near) == 1 else word


def _slot_of(word: str) -> str:
    if word.isalpha():
        return word
    return next((slot for slot, form in _SLOTS.items() if re.fullmatch(form, word)), word)


class _Matcher:
    def __init__(self, words: list[str]) -> None:
        self.words = [*words, "."]
        self.slots = list(map(_slot_of, self.words))
        self.known: dict[tuple[_Choice, int], Ends] = {}

    def ends(self, item: _Choice | str, at: int) -> Ends:
        if isinstance(item, _Choice):
            if (item, at) not in self.known:
                self.known[item, at] = self._choose(item, at)
            return self.known[item, at]
        if item == self.words[at]:
            return {(at + 1, ())}
        if item[0] in _SLOTS:
            is_met = item[0] == self.slots[at]
            return {(at + 1, ((item[1:], self.words[at]),))} if is_met else set()
        key, _, value = item.partition("=")
        return {(at, ((key, value),))} if value else set()

    def _choose(self, choice: _Choice, at: int) -> Ends:
        found: Ends = set()
        for first in {self.words[at], self.slots[at], ""}:
            for option in choice.starting.get(first, ()):
                reached: Ends = {(at, ())}
                for item in option:
                    if not (reached := self._after(reached, item)):
                        break
                found |= reached
        if choice.repeats:
            found |= self._after({each for each in found if each[0] > at}, choice)
        if len(found) > _MOST_WAYS:
            raise OverflowError
        return found

    def _after(self, reached: Ends, item: _Choice | str) -> Ends:
        return {(end, tags + more) for at, tags in reached for end, more in self.ends(item, at)}


@lru_cache(maxsize=1024)
def clauses_of(sentence: str) -> tuple[Phrase, ...] | None:
    """None unless every word is accounted for."""
    if len(sentence) > _LONGEST_SENTENCE:
        return None
    with suppress(OverflowError):
        return _with_heading(sentence)
    return None


def _with_heading(sentence: str) -> tuple[Phrase, ...] | None:
    if (whole := _clauses(sentence, "Phrase", "Later")) is not None:
        return whole
    # Only its colon or dash tells a heading, such as "Even digits", from the subject of a clause.
    head, *rest = re.split(r":|\s[-–—]+\s", sentence, maxsplit=1)
    heading = _clauses(head, "Heading") if len(head) < _LONGEST_HEADING else None
    others = _clauses("".join(rest), "Phrase", "Later") if heading else None
    return None if heading is None or others is None else heading + others


def _clauses(text: str, first: str, later: str = "") -> tuple[Phrase, ...] | None:
    """The reading with the fewest clauses, if there is just one."""
    words, pauses = words_of(text)
    words = list(map(_respelt, words))
    matcher = _Matcher(words)
    is_known = _vocabulary().issuperset(set(matcher.slots[:-1]) - _SLOTS.keys())
    if len(words) > _MOST_WORDS or not is_known:
        return None
    # For each place that so many clauses reach, and no fewer: up to two ways to get there.
    ways: dict[int, set[tuple[Phrase, ...]]] = {0: {()}}
    passed: set[int] = set()
    while ways and len(words) not in ways:
        part = later if passed else first
        passed |= ways.keys()
        further: dict[int, set[tuple[Phrase, ...]]] = {}
        for at, earlier in ways.items():
            for end, tags in matcher.ends(_part(part), at) if part else ():
                if end not in passed and len(found := further.setdefault(end, set())) < 2:
                    found.update((*clauses, _clause(tags)) for clauses in earlier)
        starts = pauses | {len(words)}
        ways = {at: further[at] for at in further if at in starts or words[at] in OPENERS.split()}
    readings = ways.get(len(words), set())
    return readings.pop() if len(readings) == 1 else None
