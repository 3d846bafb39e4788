"""Which shapes each clause speaks of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from satdoku.errors import InputError
from satdoku.formats.drawn.colours import WHITE, are_alike, words_for
from satdoku.formats.drawn.grammar import Phrase
from satdoku.formats.drawn.shapes import Shape

# The fact that a genre's name stands for, where the two differ, and its usual number.
GENRES = {"german": ("gap", 5), "dutch": ("gap", 4), "ten": ("sum-line", 10)}
# These only add to what another clause says of a shape.
ADDITIONS = {"repeats", "aside", "visits", "distinct", "full", "segments", "heading", "layout"}
ADDITIONS |= {"different-totals"}
# These do not go on from the clause before.
_APART = ("heading", "ordinary", "none")
_SUBJECT = ("noun", "colour", "name", "shape", "count", "area")


class UnclearError(InputError):
    """Why a sentence of known words stays unread. The message goes on from "which"."""


@dataclass(eq=False)
class Statement:
    """One fact about one kind of shape, or about the grid."""

    sentence: str
    fact: str
    clause: Phrase
    # The clause that names what it speaks of: itself, or an earlier one.
    subject: Phrase
    noun: str = ""
    before: "Statement | None" = None
    shapes: list[Shape] = field(default_factory=list)

    @property
    def colour(self) -> str:
        return self.subject.one("colour")

    @property
    def genre(self) -> str:
        """The fact that the subject's name stands for."""
        name = self.subject.one("name")
        return GENRES[name][0] if name in GENRES else name

    @property
    def number(self) -> int:
        if numbers := self.clause.numbers():
            return numbers[0]
        raise UnclearError("leaves a number open")


def statements_of(
    sentence: str, clauses: Iterable[Phrase], before: Statement | None
) -> Iterator[Statement]:
    """`before` is the last statement of the sentence before."""
    for clause in clauses:
        subject = clause
        is_apart = clause.one("noun") or clause.one("fact") in _APART or clause.says("title")
        if before and not is_apart:
            lent = (
                tag for tag in before.subject.tags if tag[0] in _SUBJECT and not clause.one(tag[0])
            )
            flags = (tag for tag in before.subject.tags if tag[0] == "is")
            subject = Phrase((*clause.tags, *lent, *flags))
        for fact in clause.all("fact"):
            for noun in subject.all("noun") or [""]:
                yield (last := Statement(sentence, fact, clause, subject, noun, before))
        before = last


def bind(statement: Statement, shapes: Sequence[Shape], others: Sequence[Statement]) -> list[Shape]:
    subject, noun = statement.subject, statement.subject.one("shape") or statement.noun
    is_list = subject.says("many") and not subject.one("colour")
    if not is_list and any(len(subject.all(key)) > 1 for key in _SUBJECT):
        raise UnclearError("speaks of several things at once")
    if not statement.clause.one("noun"):
        _check_carried(statement)
    if noun == "diagonal" and statement.fact in ("repeats", "total"):
        noun = "slant"
    if noun == "line" and statement.fact in ("rise", "slow"):
        noun = "thermometer"
    if noun == "line" and statement.genre in ("between", "double-arrow"):
        noun = "link"
    if noun == "diagonal" and (before := statement.before) and before.noun == noun:
        is_marked = statement.colour or subject.says("shown") or subject.says("both")
        is_same = subject.says("that") or not (is_marked and statement.clause.one("noun"))
        noun = before.shapes[0].noun if is_same and before.shapes else noun
    found = [shape for shape in shapes if shape.noun == noun]
    if slope := subject.one("slope"):
        found = [shape for shape in found if shape.form == slope]
    if noun == "line" and statement.fact == "repeats":
        found = found or [shape for shape in shapes if shape.noun == "link"]
    is_both = subject.says("both") or "diagonals" in statement.sentence.lower()
    if noun == "diagonal" and is_both and not (subject.says("shown") or statement.colour):
        if not found and subject.says("both"):
            return [Shape(noun, (), form=form) for form in ("falling", "rising")]
        if len({shape.form for shape in found}) < 2:
            raise UnclearError("speaks of two diagonals, of which one is drawn")
    alike = [other for other in others if other.noun == statement.noun]
    if statement.colour:
        found = _of_colour(statement, statement.colour, found, alike)
    elif noun in ("line", "link", "thermometer", "dot", "circle", "square", "shading"):
        found = _of_no_colour(statement, found, alike)
    if not found:
        raise UnclearError("has no drawing to bind to")
    _check_looks(subject, noun, [shape for shape in found if shape.parts])
    return found


def _check_looks(subject: Phrase, noun: str, shapes: Sequence[Shape]) -> None:
    """Shapes that one clause speaks of look alike, and the more so if it says how they look."""
    if noun == "circle" and len({shape.parts[0].fill in ("", WHITE) for shape in shapes}) > 1:
        raise UnclearError("may mean the filled circles or the hollow ones")
    is_mark = noun in ("dot", "circle", "square")
    parts = (part for shape in shapes for part in shape.parts if is_mark or part.kind == "line")
    widths = [part.width for part in parts if part.kind != "text" and noun != "diagonal"]
    most = 1.1 if subject.says("sized") else 1.5 if is_mark else 2
    if widths and max(widths) > most * min(widths):
        raise UnclearError("may mean the larger drawings or the smaller ones")
    if (subject.says("light") or subject.says("dark")) and len({s.colour for s in shapes}) > 1:
        raise UnclearError("may mean either of two shades")


def _check_carried(statement: Statement) -> None:
    """A clause with no subject of its own may speak of the last shapes, or of the whole grid."""
    before, clause = statement.before, statement.clause
    if before is None or not statement.noun:
        raise UnclearError("does not say what it speaks of")
    was_pair = before.clause.one("scope") == "pair" or before.clause.says("again")
    is_next = before.sentence == statement.sentence or before.fact in ("heading", "named")
    if clause.says("again"):
        is_clear = was_pair and before.sentence == statement.sentence
    elif statement.fact in ("repeats", "aside", "visits", before.fact):
        is_clear = True
    elif was_pair and not (clause.says("bare") or clause.one("scope")):
        is_clear = False
    else:
        is_renban = (statement.fact, before.fact) == ("distinct", "renban")
        is_clear = is_next or is_renban or statement.noun == "cage"
    if not is_clear:
        raise UnclearError("does not say what it speaks of")


def _is_one_colour(shapes: Iterable[Shape]) -> bool:
    colours = {shape.colour for shape in shapes if shape.colour or shape.parts}
    return all(are_alike(*pair) for pair in combinations(colours, 2))


def _of_colour(
    statement: Statement, word: str, shapes: Sequence[Shape], others: Sequence[Statement]
) -> list[Shape]:
    """A word goes to the colour that it fits best, or else to one that no other word claims."""
    taken = {other.colour for other in others}
    found = [shape for shape in shapes if words_for(shape.colour)[:1] == (word,)] or [
        shape
        for shape in shapes
        if word in words_for(shape.colour) and words_for(shape.colour)[0] not in taken
    ]
    if not _is_one_colour(found):
        raise UnclearError(f"may mean either of two kinds of {word}")
    # A constraint whose colour is not known is taken to have that of its kind.
    unpainted = (shape for shape in shapes if shape.rule and not shape.colour)
    facts = statement.fact, statement.genre
    return found + [shape for shape in unpainted if shape.noun != "line" or shape.fact in facts]


def _of_no_colour(
    statement: Statement, shapes: list[Shape], others: Sequence[Statement]
) -> list[Shape]:
    genre, before = statement.genre, statement.before
    coloured = [other for other in others if other.colour]
    if genre and (named := {other.colour for other in coloured if other.genre == genre}):
        if len(named) > 1:
            raise UnclearError("may mean any of several colours")
        return _of_colour(statement, named.pop(), shapes, others)
    if genre and (typed := [shape for shape in shapes if shape.fact == genre]):
        return typed
    if before and before.noun == statement.noun and before.shapes and not genre:
        is_gloss = statement.fact in (*ADDITIONS, before.fact, before.genre, "segment-sums")
        goes_on = before.sentence == statement.sentence or statement.subject.says("that")
        if goes_on or (is_gloss and statement.fact not in ("distinct", "full")):
            return before.shapes
    is_naming = "named" in (
        statement.fact,
        before and not statement.clause.one("noun") and before.fact,
    )
    is_all = (
        not coloured
        and (is_naming or not genre)
        and statement.noun in ("line", "thermometer", "shading")
    )
    if not (is_all or _is_one_colour(shapes)):
        raise UnclearError("may mean any of several colours")
    return shapes
