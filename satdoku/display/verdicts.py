"""The results of solve, check and count, for people."""

from collections.abc import Sequence

from satdoku.display.grids import grid_line, grid_lines, two_solutions
from satdoku.escaping import printable
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult, Result, Status
from satdoku.rules.base import Rule
from satdoku.wording import capitalised

_MEANINGS = {
    Status.UNIQUE: "exactly one solution",
    Status.MULTIPLE: "more than one solution",
    Status.NONE: "no solution",
    Status.SOLVED: "a solution; whether it is the only one was not established",
    Status.UNKNOWN: "a limit was hit before the answer",
    Status.ERROR: "no verdict",
}
_UNREAD_SHOWN = 5
_MEANINGS_SHOWN = 15


def meaning(result: Result) -> str:
    if result.withheld:
        return "the input holds something that was not read, so there is no verdict"
    return _MEANINGS[result.status] + (", by the rules that were read" if result.unread else "")


def first_unread(unread: Sequence[str]) -> list[str]:
    """As many as a person will read. A record has them all."""
    if len(unread) <= _UNREAD_SHOWN + 1:
        return list(unread)
    return [*unread[:_UNREAD_SHOWN], f"{len(unread) - _UNREAD_SHOWN} more things"]


def rules_as_read(puzzle: Puzzle) -> list[str]:
    """A line for each meaning, after the first clue that has it."""
    geometry, alike = puzzle.geometry, dict[str, list[Rule]]()
    for rule in puzzle.rules:
        alike.setdefault(rule.meaning(geometry), []).append(rule)
    houses = [said for said, rules in alike.items() if rules[0].is_house]
    lines = [" ".join(houses)] if houses else []
    for said, rules in alike.items():
        if said not in houses:
            others = f", and {len(rules) - 1} more" if rules[1:] else ""
            lines.append(f"{capitalised(rules[0].describe())}{others}: {said}")
    if puzzle.candidates is not None:
        lines.append("Some cells may hold only the digits that are marked in them.")
    if len(lines) > _MEANINGS_SHOWN + 1:
        more = f"{len(lines) - _MEANINGS_SHOWN} more; `satdoku convert --to toml` lists them all"
        lines[_MEANINGS_SHOWN:] = [more]
    return ["The rules, as they were read:", *(f"  {printable(line)}" for line in lines)]


def label(result: Result) -> str:
    source = result.source or "puzzle"
    return printable(source if result.id is None else f"{source} ({result.id})")


def _rough(number: int) -> str:
    """An estimate has three significant digits."""
    digits = str(number)
    return f"{number:,}" if len(digits) < 10 else f"{digits[0]}.{digits[1:3]}e{len(digits) - 1}"


def count_text(result: CountResult) -> str:
    if result.estimate is not None and result.interval is not None and not result.exact:
        low, high = map(_rough, result.interval)
        return f"about {_rough(result.estimate)} solutions (95% interval: {low} to {high})"
    if result.count is None or (result.count == 0 and not result.exact):
        return result.status
    number = f"{result.count} solution{'' if result.count == 1 else 's'}"
    return number if result.exact else f"at least {number}"


def solution_line(result: Result) -> str:
    if result.puzzle is None or result.solution is None:
        return f"{result.status}\n"
    return f"{grid_line(result.puzzle, result.solution.cells)} {result.status}\n"


def listed_solutions(result: CountResult, as_grids: bool) -> str:
    puzzle, grids = result.puzzle, [grid.cells for grid in result.solutions or ()]
    if puzzle is None:
        return ""
    if as_grids:
        return "".join(f"{line}\n" for grid in grids for line in grid_lines(puzzle, grid))
    return "".join(f"{grid_line(puzzle, grid)}\n" for grid in grids)


def verdict_line(result: Result) -> str:
    if not isinstance(result, CountResult):
        return f"{label(result)}: {result.status}\n"
    return f"{listed_solutions(result, as_grids=False)}{label(result)}: {count_text(result)}\n"


def grid_as_read(result: Result) -> list[str]:
    """For the user to compare with the picture, if it came from one."""
    if result.puzzle is None or result.read is None:
        return []
    return ["Read from the picture:", *grid_lines(result.puzzle, result.puzzle.givens)]


def verdict_block(result: Result, with_solution: bool, labelled: bool) -> str:
    """The verdict in words, after the grids that show it."""
    puzzle, lines = result.puzzle, [label(result)] if labelled else []
    lines += grid_as_read(result)
    if isinstance(result, CountResult):
        lines.append(listed_solutions(result, as_grids=True) + count_text(result))
    else:
        if puzzle is not None and result.solution is not None:
            if result.other_solution is not None:
                lines += two_solutions(puzzle, result.solution.cells, result.other_solution.cells)
            elif with_solution:
                lines += grid_lines(puzzle, result.solution.cells)
        lines.append(f"{result.status}: {meaning(result)}")
    return "\n".join(lines) + ("\n\n" if labelled else "\n")
