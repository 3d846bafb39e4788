"""What to draw for a puzzle and for each kind of result."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from satdoku.display.grids import symbols_of, value_symbols
from satdoku.display.reasons import (
    conclusion_of,
    conflict_sentence,
    masks_of,
    settled_and_open,
    suggestion_text,
)
from satdoku.display.svg.pattern import FIRST_SET, SECOND_SET
from satdoku.display.svg.picture import BLAMED, MENDED, OPEN, SPARE, Picture
from satdoku.display.verdicts import first_unread, meaning
from satdoku.errors import UsageError
from satdoku.explain.candidates import CandidateGrid, Deduction
from satdoku.explain.techniques.clues import clues
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.diagnosis import Candidates, Diagnosis
from satdoku.model.explanation import Entry, Explanation, Step
from satdoku.model.progress import Review, ReviewedResult, clues_of
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.wording import listing


def puzzle_view(puzzle: Puzzle) -> Picture:
    """Pencil marks appear only where they are part of the puzzle."""
    pairs = zip(puzzle.candidates or (), puzzle.geometry.masks, strict=False)
    masks = [0 if mask == anything else mask for mask, anything in pairs]
    return Picture(puzzle, masks=masks, caption=_unread_lines(puzzle))


def _unread_lines(puzzle: Puzzle) -> list[tuple[str, str | None]]:
    return [(f"Not read: {each}", None) for each in first_unread(puzzle.unread)]


def candidates_view(puzzle: Puzzle) -> Picture:
    """What the givens leave, narrowed by each clue on its own."""
    grid, before = Worksheet(puzzle), None
    while before != (before := grid.masks.copy()):
        for deduction in clues(grid):
            grid.apply(deduction)
    return Picture(puzzle, masks=grid.masks, caption=_unread_lines(puzzle))


def result_view(result: Result, puzzle: Puzzle) -> Picture:
    if isinstance(result, ReviewedResult):
        puzzle = clues_of(puzzle)
    picture = puzzle_view(puzzle if result.unread else puzzle.vouched())
    if isinstance(result, Explanation) and result.grid is not None:
        picture.digits, picture.masks = result.grid.cells, masks_of(result.candidates, puzzle)
        if result.position and result.steps and result.steps[-1].look:
            picture = _hint_view(result.position, result.steps)
        _show_last_steps(picture, result)
        return picture
    if isinstance(result, ReviewedResult) and result.progress and result.position:
        _show_review(picture, result.progress, result.position)
        if isinstance(result, Explanation) or result.status is Status.UNIQUE:
            return picture
    picture.caption.append((f"{result.status.capitalize()}: {meaning(result)}.", None))
    picture.caption += [(f"Warning: {warning}", None) for warning in result.warnings]
    if isinstance(result, Diagnosis):
        _show_diagnosis(picture, result)
    elif isinstance(result, Candidates) and result.solution is not None:
        picture.digits, picture.masks = settled_and_open(result, puzzle)
        if not result.complete:
            picture.caption.append(("Incomplete: other digits may be possible too.", None))
        elif result.status is Status.MULTIPLE:
            picture.caption.append(("Each small digit occurs in some solution.", None))
    elif result.solution is not None:
        picture.digits = result.solution.cells
        if result.other_solution is not None:
            symbols, other = symbols_of(puzzle), result.other_solution.cells
            picture.tags = {
                cell: symbols[digit]
                for cell, digit in enumerate(other)
                if digit != picture.digits[cell]
            }
            picture.fills = dict.fromkeys(picture.tags, OPEN)
            picture.caption.append(("Another solution has the small digits here.", OPEN))
    return picture


def step_view(puzzle: Puzzle, steps: Sequence[Step]) -> Picture:
    """The grid that the earlier steps leave, and what the last one does in it."""
    geometry, grid = puzzle.geometry, CandidateGrid(puzzle)

    def numbered(entries: Sequence[Entry]) -> list[tuple[int, int]]:
        cells = [(geometry.parse(name), value) for name, value in entries]
        return [(cell, geometry.digit_for(value, cell)) for cell, value in cells]

    *earlier, last = steps
    for step in earlier:
        grid.apply(Deduction((), "", numbered(step.place), numbered(step.remove)))
    picture = Picture(clues_of(puzzle), masks=grid.masks, struck=set(numbered(last.remove)))
    picture.fills = dict.fromkeys(geometry.parse_all(last.cells), OPEN)
    placed = dict(numbered(last.place))
    picture.digits = [placed.get(cell, digit) for cell, digit in enumerate(grid.digits)]
    picture.fills |= dict.fromkeys(placed, MENDED)
    picture.nodes, picture.sets = ([*map(numbered, each)] for each in (last.nodes, last.sets))
    letters = ("".join(each) for n in count(1) for each in product(ascii_uppercase, repeat=n))
    # A link stands where it has its effect.
    ends = (
        [*(name for name, _ in (*link.place, *link.remove)), *link.cells] for link in last.chain
    )
    links = zip(ends, letters, strict=False)
    picture.chain = {letter: geometry.parse(names[0]) for names, letter in links if names}
    return picture


def _last_pattern(steps: Sequence[Step]) -> Step:
    return [steps[0], *(step for step in steps if step.nodes or step.sets or step.chain)][-1]


def _hint_view(position: Puzzle, steps: Sequence[Step]) -> Picture:
    """The pencil marks as they were, with all that the hint removes and its last pattern."""
    remove = tuple(entry for step in steps for entry in step.remove)
    return step_view(
        position, [replace(_last_pattern(steps), remove=remove, place=steps[-1].place)]
    )


def captioned_step_view(explanation: Explanation, number: int) -> Picture:
    """Steps are counted from 1."""
    steps = explanation.steps
    if explanation.position is None or number not in range(1, len(steps) + 1):
        raise UsageError(f"there is no step {number!r}: the explanation has {len(steps)}")
    picture, step = step_view(explanation.position, steps[:number]), steps[number - 1]
    picture.caption = [(f"{step.technique}: {step.sentence}", OPEN), *step_legend(step)]
    return picture


def step_legend(step: Step) -> list[tuple[str, str | None]]:
    lines: list[tuple[str, str | None]] = [(link.sentence, None) for link in step.chain]
    if step.nodes:
        lines.append(("Solid lines are strong links, and dashed ones weak.", None))
        lines.append(("True, if the chain's first candidate is false.", SECOND_SET))
    elif step.sets[1:]:
        is_fish = step.technique == "finned-fish"
        names = ("The fish.", "Its fins.") if is_fish else ("The first set.", "The second set.")
        lines += zip(names, (FIRST_SET, SECOND_SET), strict=True)
    return lines


def _show_last_steps(picture: Picture, explanation: Explanation) -> None:
    """A hint's cells are lit, and its sentences stand below."""
    if explanation.stopped_early and explanation.steps:
        parse, (*earlier, last) = picture.puzzle.geometry.parse, explanation.steps
        picture.fills = {parse(name): OPEN for step in earlier for name in step.cells}
        picture.fills |= {parse(name): MENDED for name, _ in last.place}
        for step in earlier:
            picture.caption.append((step.sentence, OPEN))
            picture.caption += (
                step_legend(step) if step.chain or step is _last_pattern(earlier) else []
            )
        picture.caption.append((last.sentence, MENDED))
    if explanation.conclusion is not None:
        picture.caption.append((conclusion_of(explanation), None))


def _show_review(picture: Picture, review: Review, position: Puzzle) -> None:
    picture.digits, picture.masks = position.givens, puzzle_view(position).masks
    blamed = position.geometry.parse_all((*review.wrong, *review.lost))
    picture.fills = dict.fromkeys(blamed, BLAMED)
    picture.caption.append((str(review), BLAMED if blamed else None))


def _show_diagnosis(picture: Picture, diagnosis: Diagnosis) -> None:
    puzzle, caption = picture.puzzle, picture.caption
    symbols = value_symbols(puzzle)
    fill = SPARE if diagnosis.status is Status.UNIQUE else BLAMED
    named = (each for each in diagnosis.culprits if each.candidates is None)
    picture.fills = {cell: fill for each in named for cell in each.cells(puzzle)}
    if diagnosis.redundant_clues:
        spare = listing(diagnosis.redundant_clues)
        caption.append((f"Redundant clues, of which any one can go: {spare}.", SPARE))
    if diagnosis.redundant:
        caption.append(("Redundant: any one of these givens can go.", SPARE))
    elif diagnosis.clashes:
        caption.append(("These givens clash.", BLAMED))
    elif diagnosis.conflict:
        caption.append((conflict_sentence(diagnosis), BLAMED))
    if diagnosis.open_values and diagnosis.solution is not None:
        picture.masks = masks_of(diagnosis.open_values, puzzle)
        solution = zip(diagnosis.solution.cells, picture.masks, strict=True)
        picture.digits = [0 if mask else digit for digit, mask in solution]
        picture.fills |= {cell: OPEN for cell, mask in enumerate(picture.masks) if mask}
        caption.append(("Open: each small digit occurs in some solution.", OPEN))
    if diagnosis.add:
        picture.fills |= {puzzle.geometry.parse(name): MENDED for name, _ in diagnosis.add}
        entries = listing(f"{name} = {symbols[digit]}" for name, digit in diagnosis.add)
        caption.append((f"To make it unique, add {entries}.", MENDED))
    if diagnosis.repairs:
        options: dict[int, list[str]] = {}
        for name, digit in diagnosis.repairs:
            options.setdefault(puzzle.geometry.parse(name), []).append(symbols[digit])
        picture.tags = {cell: ",".join(digits) for cell, digits in options.items()}
        caption.append(
            ("The likely typo: with a red digit in place of its given, it is unique.", None)
        )
    picture.fills |= {cell: MENDED for each in diagnosis.clue_repairs for cell in each.cells}
    caption += [(f"Mend {each.sentence}.", MENDED) for each in diagnosis.clue_repairs]
    for best in diagnosis.suggestions[:1]:
        caption.append((f"The best single addition: {suggestion_text(best)}.", None))
    if diagnosis.incomplete:
        caption.append((f"Incomplete: {', '.join(diagnosis.incomplete)}.", None))
