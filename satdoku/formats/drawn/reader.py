"""Giving a puzzle the rules that its sentences and drawings state, and noting what is left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.formats.common.characters import bounded, quoted
from satdoku.formats.drawn.binding import ADDITIONS, Statement, UnclearError, bind, statements_of
from satdoku.formats.drawn.colours import words_for
from satdoku.formats.drawn.constraints import typed_shapes
from satdoku.formats.drawn.grammar import Phrase, clauses_of
from satdoku.formats.drawn.meanings import ON_GRID, ON_SHAPES, Scene, areas_of, regions_of
from satdoku.formats.drawn.ordinary import fits
from satdoku.formats.drawn.shapes import Shape, shapes_of
from satdoku.formats.drawn.words import sentences
from satdoku.model.drawing import Drawing, Sentence, UnreadDrawing
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.counts import Indexer

MOST_DRAWINGS, MOST_POINTS = 3000, 20_000
# Sentences past so many characters are unread, as are those past so many bindings to a shape.
_LONGEST_TEXT, _MOST_BINDINGS = 5000, 3000
_NOUNS = {
    "slant": "number with an arrow",
    "outside": "clue outside the grid",
    "link": "line between circles",
    "quadruple": "circle on a corner",
    "sign": "inequality sign",
    "digits": "small digits",
    "x": "X",
    "v": "V",
}
# Facts that are parts of one rule.
_FAMILIES = {
    "segment-sums": "region-sum",
    "apart": "nabner",
    "letters": "sum",
    "fixed-total": "total",
    "same-total": "total",
    "index-too": "index",
    "magic-square": "magic",
}

# What else a fact makes good, of those that are named in passing.
_KINDS = {"odd": "parity", "even": "parity", "zipper": "region-sum"}


class Sheet(NamedTuple):
    """What a link says and shows, beyond the rules that its site has keys for."""

    text: str = ""
    drawings: Sequence[Drawing] = ()
    # The colour in which the site shows each of those rules, where it is known.
    colours: Mapping[Rule, str] = {}
    # The sentences in which satdoku itself states those rules.
    known: Mapping[str, Sequence[Rule]] = {}
    # The board has cells round the grid, which are no part of it.
    has_margin: bool = False


def with_sheet(puzzle: Puzzle, sheet: Sheet) -> Puzzle:
    """The puzzle with the rules that the sheet adds, and with all else of it unread."""
    texts = sentences(sheet.text)
    if not (texts or sheet.drawings):
        return puzzle
    points = sum(len(drawing.points) for drawing in sheet.drawings)
    if len(sheet.drawings) > MOST_DRAWINGS or points > MOST_POINTS:
        raise InputError(f"it has over {MOST_DRAWINGS:,} drawings, or over {MOST_POINTS:,} points")
    geometry = puzzle.geometry
    shapes = shapes_of(sheet.drawings, geometry, regions_of(puzzle))
    shapes += typed_shapes(puzzle.rules, sheet.colours, geometry)
    # For each unread sentence, why.
    faults: dict[str, str] = {}
    statements, bindings = list(_statements(texts, sheet, faults)), 0
    for each in statements:
        try:
            if bindings > _MOST_BINDINGS:
                raise UnclearError("is one too many")
            each.shapes = bind(each, shapes, statements) if each.fact in ON_SHAPES else []
        except UnclearError as error:
            faults.setdefault(each.sentence, f", which {error}")
        bindings += len(each.shapes)
    scene = Scene(puzzle, shapes, statements)
    rules = _rules(scene, sheet, faults)
    rules.update((text, list(own)) for text, own in sheet.known.items())
    texts = list(dict.fromkeys(texts))
    understood = [
        Sentence(text, tuple(dict.fromkeys(rules[text]))) for text in texts if text not in faults
    ]
    added = dict.fromkeys(rule for sentence in understood for rule in sentence.rules)
    drawings = tuple(_unread_drawings(shapes, _explained(scene, dict(understood))))
    unread = [f"the sentence {quoted(text)}{faults[text]}" for text in texts if text in faults]
    unread += _refuted(puzzle, (each for each in understood if each.text not in sheet.known))
    unread += (drawing.entry for drawing in drawings)
    reading = puzzle.reading._replace(
        unread=(*puzzle.reading.unread, *bounded(list(dict.fromkeys(unread)))),
        sentences=tuple(understood),
        drawings=drawings,
    )
    own = set(puzzle.rules)
    more = tuple(rule for rule in added if rule not in own)
    return replace(puzzle, rules=puzzle.rules + more if more else puzzle.rules, reading=reading)


def _statements(texts: Iterable[str], sheet: Sheet, faults: dict[str, str]) -> Iterator[Statement]:
    last: Statement | None = None
    length = 0
    for text in texts:
        clauses: Sequence[Phrase] | None = ()
        if text not in sheet.known:
            length += len(text)
            clauses = clauses_of(text) if length <= _LONGEST_TEXT else None
        if clauses is None:
            faults[text] = ""
        found = list(statements_of(text, clauses or (), last))
        yield from found
        last = found[-1] if found else None
        if last and last.fact not in (*ON_SHAPES, "heading", "aside", "example", "sample"):
            last = None


def _rules(scene: Scene, sheet: Sheet, faults: dict[str, str]) -> dict[str, list[Rule]]:
    """Those of each sentence."""
    rules: dict[str, list[Rule]] = defaultdict(list)
    order = {fact: place for place, fact in enumerate(ON_GRID, 1)}
    typed, last = set(scene.puzzle.rules), list[Rule]()
    for each in sorted(scene.statements, key=lambda each: order.get(each.fact, 0)):
        if each.sentence in faults:
            continue
        try:
            _check(each, scene, sheet)
            for shape, made in _made(each, scene):
                if shape and shape.rule and not typed.issuperset(made):
                    raise UnclearError(f"disagrees with {shape.rule.describe()}")
                scene.made[shape] += made
                # A rule on many shapes comes with each.
                if made is not last:
                    for rule in made:
                        rule.validate(scene.geometry)
                    rules[each.sentence] += (last := made)
        except UnclearError as error:
            faults[each.sentence] = f", which {error}"
        except InputError as error:
            faults[each.sentence] = f", which would make {error}"
    return rules


def _made(statement: Statement, scene: Scene) -> Iterator[tuple[Shape | None, list[Rule]]]:
    if statement.fact in ON_GRID:
        yield None, list(ON_GRID[statement.fact](statement, scene))
    made: list[Rule] = []
    for shape in statement.shapes:
        nouns, make, is_joint = ON_SHAPES[statement.fact]
        if shape.noun not in nouns.split():
            raise UnclearError("does not fit its drawing")
        _check_rivals(statement, shape, scene)
        made = made if is_joint and made else list(make(shape, statement, scene))
        yield shape, made


def _family(statement: Statement) -> str:
    fact = statement.genre if statement.fact == "named" else statement.fact
    if fact == "total" and statement.noun == "diagonal":
        return "little-killer"
    return _FAMILIES.get(fact, fact)


def _check(statement: Statement, scene: Scene, sheet: Sheet) -> None:
    """Whatever a clause names in passing must be stated elsewhere."""
    clause, shapes = statement.clause, statement.shapes
    pieces = sum(len(areas_of(s, scene.geometry)) if s.noun == "shading" else 1 for s in shapes)
    is_true = (
        fits(clause, scene.puzzle)
        and set(clause.numbers("count")) <= {sum(len(shape.cells) for shape in shapes)}
        and set(clause.numbers("shapes")) <= {pieces} - {1}
    )
    if statement.fact == "aside" and len(set(statement.clause.numbers())) > 1:
        raise UnclearError("does not follow from the rules")
    if statement.fact == "ordinary" and _omits_boxes(scene):
        raise UnclearError("leaves out the boxes")
    if not is_true or (statement.fact == "margin" and not sheet.has_margin):
        raise UnclearError("does not fit the puzzle")
    others = [each for each in scene.statements if each.fact != "heading"]
    if statement.fact == "heading" or clause.says("title"):
        others = _section(statement, scene.statements) or others
    stated = {fact for each in others for fact in (each.fact, _family(each))}
    stated |= {shape.fact for shape in scene.shapes}
    stated |= {_KINDS[fact] for fact in stated & _KINDS.keys()}
    wanted = set(statement.clause.all("about"))
    if statement.fact == "heading":
        nouns = {each.noun for each in others} | {
            shape.noun for shape in scene.shapes if shape.rule
        }
        stated |= nouns | ({"x"} if "v" in nouns else set())
        wanted |= {statement.genre or statement.noun} if statement.clause.one("noun") else set()
    is_kept = all(
        statement.genre in {shape.fact, *map(_family, scene.said[shape])}
        for shape in statement.shapes
        if statement.genre
    )
    if not (is_kept and wanted <= stated):
        raise UnclearError("names a rule that is not stated")


def _omits_boxes(scene: Scene) -> bool:
    """The text lists rows and columns alone, so the link's regions may be mere lines."""
    houses = {house for each in scene.statements for house in each.clause.all("house")}
    return houses == {"row", "column"} and bool(regions_of(scene.puzzle))


def _section(heading: Statement, statements: list[Statement]) -> list[Statement]:
    """What stands under a heading, which must not speak of another shape, colour or piece."""
    after = dropwhile(_is_heading, statements[statements.index(heading) :])
    section = list(takewhile(lambda each: not _is_heading(each), after))
    own = [each for each in section if each.sentence == heading.sentence]
    colours = {colour for each in own for colour in each.subject.all("colour")}
    pieces = {piece for each in own for piece in each.clause.all("piece")}
    nouns = {"x" if each.noun == "v" else each.noun for each in own} - {""}
    is_other = (
        (nouns and heading.noun not in ("", *nouns))
        or (colours and heading.colour not in ("", *colours))
        or (own and pieces != set(heading.clause.all("piece")))
        or (heading.clause.says("fog") and any(each.fact != "none" for each in own))
    )
    if is_other:
        raise UnclearError("has the heading of another rule")
    return section


def _is_heading(statement: Statement) -> bool:
    return statement.fact == "heading" or statement.clause.says("title")


def _check_rivals(statement: Statement, shape: Shape, scene: Scene) -> None:
    """Two rules on one drawing are both meant only if one sentence or one colour has both."""
    if statement.fact in ADDITIONS:
        return
    for other in scene.claims(shape):
        # A circle may end lines of two kinds, and be counted too.
        is_shared = {_family(other), _family(statement)} <= {"between", "double-arrow", "count"}
        if (
            other.fact in ADDITIONS
            or other is statement
            or (is_shared and shape not in other.shapes)
        ):
            continue
        if _family(other) == _family(statement):
            numbers = {each.clause.one("n") for each in (other, statement)} - {""}
            is_clear = len(numbers) < 2
        else:
            is_alike = statement.colour and statement.colour == other.colour
            is_clear = shape in other.shapes and bool(
                is_alike or other.sentence == statement.sentence
            )
            is_clear = is_clear and {other.fact, statement.fact} != {"rise", "slow"}
        if not is_clear:
            raise UnclearError(f"binds to the same {shape.noun} as another sentence")


def _refuted(puzzle: Puzzle, understood: Iterable[Sentence]) -> Iterator[str]:
    """The link's solution never chooses a reading. It may only speak against one."""
    if puzzle.claim is None or (solution := puzzle.claim.solution) is None:
        return
    for text, rules in understood:
        if broken := next((r for r in rules if not r.holds(solution, puzzle.geometry)), None):
            why = f"since the link's own solution breaks {broken.describe()}"
            yield f"the sentence {quoted(text)}, {why}"


def _explained(scene: Scene, rules: Mapping[str, Sequence[Rule]]) -> Iterator[Shape]:
    """Those that an understood sentence is about, and those that only point to its rule's place."""
    geometry, statements = scene.geometry, [s for s in scene.statements if s.sentence in rules]
    for each in statements:
        yield from () if each.fact in ("repeats", "visits", "segments", "layout") else each.shapes
    magic = (rule for each in statements if each.fact == "magic" for rule in rules[each.sentence])
    places = [
        {rule.cell for own in rules.values() for rule in own if isinstance(rule, Indexer)},
        {geometry.name(cell) for rule in magic for cell in rule.at(geometry)},
    ]
    zippers = (line for each in statements if each.fact == "zipper" for line in each.shapes)
    middles = {line.cells[len(line.cells) // 2]: line for line in zippers if len(line.cells) % 2}
    for shape in scene.shapes:
        line = (
            middles.get(" ".join(shape.cells))
            if shape.noun == "stray circle" and not shape.text
            else None
        )
        is_spot = line and words_for(line.colour)[:1] == words_for(shape.colour)[:1]
        is_area = shape.noun in ("shading", "cage") and not shape.text
        if is_spot or (is_area and set(shape.cells) in places):
            yield shape


def _unread_drawings(
    shapes: Iterable[Shape], explained: Iterable[Shape]
) -> Iterator[UnreadDrawing]:
    done = {part for shape in explained for part in shape.parts}
    for shape in shapes:
        if done.issuperset(shape.parts):
            continue
        done.update(shape.parts)
        is_plain = shape.noun in ("cage", "digits", "sign", "outside")
        colour = "" if is_plain else "".join(words_for(shape.colour)[:1])
        noun = f"{colour} {_NOUNS.get(shape.noun, shape.noun.removeprefix('stray '))}".strip()
        more = f" and {len(shape.cells) - 9} more cells" if len(shape.cells) > 10 else ""
        place = " ".join(shape.cells[:9] if more else shape.cells)
        place = f" at {place}{more}" if place else "" if shape.form else " outside the grid"
        if shape.noun == "arrow":
            place += f", from the bulb {' '.join(shape.strands[0])}"
        text = f" with the text {quoted(shape.text)}" if shape.text else ""
        yield UnreadDrawing(f"the {noun}{place}{text}", noun, shape.cells, shape.parts)
