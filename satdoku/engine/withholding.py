"""Whether a verdict on the rules that were read is one on the user's puzzle.

Every verdict passes through `vetted`, so whatever was not read withholds it in every command.
"""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import TypeVar

from satdoku.errors import Exit, InputError
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.rules.base import Rule
from satdoku.rules.names import kind_named, names_not_among

R = TypeVar("R", bound=Result)


def is_in_doubt(entry: object) -> bool:
    """Whether it is a puzzle whose verdict may have to be withheld."""
    if not isinstance(entry, Puzzle):
        return False
    reading = entry.reading
    return bool((reading.unread or reading.names) and not reading.as_read and entry.unread)


def vetted(result: R) -> R:
    """The result, or else `unknown`, with no solution and no count."""
    puzzle = result.puzzle
    if puzzle is None or not is_in_doubt(puzzle) or result.status is Status.ERROR:
        return result
    if _stands(result, puzzle):
        return result
    return type(result)(
        Status.UNKNOWN,
        puzzle,
        result.source,
        result.id,
        encoding=result.encoding,
        backend=result.backend,
        warnings=(*result.warnings, *_on_own_solution(result, puzzle)),
        trouble=Exit.LIMIT,
        withheld=result.status,
    )


def _stands(result: Result, puzzle: Puzzle) -> bool:
    """A name is no statement: the one solution stands, unless it breaks a rule of that name."""
    if puzzle.reading.unread or result.status is not Status.UNIQUE or result.solution is None:
        return False
    cells = result.solution.cells
    return all(rule.holds(cells, puzzle.geometry) for rule in _named_rules(puzzle))


def _named_rules(puzzle: Puzzle) -> Iterator[Rule]:
    """The whole-grid rules that the input names and does not hold, where they fit its grid."""
    from satdoku.variants import RULES

    for kind in map(kind_named, names_not_among(puzzle.reading.names, puzzle.rules)):
        for own in kind.whole_grid:
            (make,) = (each for each in RULES if each.name == kind.types)
            has_box = any(each.name == "box" for each in fields(make))  # type: ignore[arg-type]
            try:
                rule = make(**kind.fields, **own, **({"box": str(puzzle.box)} if has_box else {}))
                rule.validate(puzzle.geometry)
            except InputError:
                continue
            yield rule


def _on_own_solution(result: Result, puzzle: Puzzle) -> Iterator[str]:
    """It proves no verdict, since a setter may have added a rule and kept an old solution."""
    if puzzle.claim is None or (own := puzzle.claim.solution) is None:
        return
    from satdoku.engine.checks import fault_in

    if fault := fault_in(puzzle, own):
        yield f"the rules that were read do not give the input's own solution: it {fault}"
    elif result.status is Status.UNIQUE:
        yield "the rules that were read give the same solution as the input's own"
    else:
        yield "the rules that were read allow the input's own solution"


def with_unread(result: R, unread: str) -> R:
    """The result, vetted again now that its input is known to have a second reading."""
    assert result.puzzle is not None
    reading = result.puzzle.reading
    puzzle = replace(result.puzzle, reading=reading._replace(unread=(*reading.unread, unread)))
    return vetted(replace(result, puzzle=puzzle))
