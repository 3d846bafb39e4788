"""Explanations, diagnoses and true candidates, for people."""

from collections.abc import Iterable, Iterator

from satdoku.display.grids import (
    digit_lines,
    digit_named,
    grid_lines,
    keypad_lines,
    symbols_of,
    value_symbols,
)
from satdoku.display.verdicts import meaning
from satdoku.explain.techniques import FAMILIES, TECHNIQUES
from satdoku.model.clues import clashes, clue_indexes
from satdoku.model.diagnosis import Candidates, Diagnosis, Suggestion
from satdoku.model.explanation import SOLVER, Explanation
from satdoku.model.geometry import mask_of
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status
from satdoku.wording import listing

_NO_VERDICT = (Status.UNKNOWN, Status.ERROR)

_TECHNIQUES = {
    "naked-single": "A cell has only one candidate left.",
    "hidden-single": "A digit has only one place left in a house.",
    "clue": "One clue rules out candidates by itself.",
    "combinations": "Only some sets of digits satisfy a clue without repeating in a house.",
    "locked-candidates": "In one house, a digit fits only where another house overlaps it.",
    "must-contain": "A clue needs a digit, so no cell that sees all its places there can hold it.",
    "innies-outies": "The total of some houses, less the clues in them, leaves a few cells' total.",
    **dict.fromkeys(
        FAMILIES["naked-subsets"], "Some cells of a house have only as many candidates."
    ),
    **dict.fromkeys(FAMILIES["hidden-subsets"], "Some digits have only as many places in a house."),
    **dict.fromkeys(
        FAMILIES["fish"], "In some lines, a digit lies in only as many crossing lines."
    ),
    "skyscraper": "A digit has two places in each of two parallel lines, and one pair is level.",
    "two-string-kite": "A digit has two places in a row and two in a column, joined in a box.",
    "xy-wing": "Whichever of its two digits a pivot holds, one of two pincers holds a third.",
    "xyz-wing": "A pivot with three candidates, or one of its two pincers, holds a certain digit.",
    "empty-rectangle": "A box has a digit in one row and one column only, near a strong link.",
    "w-wing": "Two cells have the same two candidates, and a strong link on one joins them.",
    "finned-fish": "There would be a fish, but for some more candidates in one box.",
    "x-chain": "Strong and weak links on one digit alternate, so one end of the chain is true.",
    "xy-chain": "Cells with two candidates force each other in turn, so one end holds the digit.",
    "aic": "In an alternating inference chain of strong and weak links, one end is true.",
    "als-xz": "Two sets of cells have one candidate to spare each, and one of them must lose it.",
    "chain": "Assuming one candidate leads to a contradiction.",
    SOLVER: "No technique applies, so a solver proves a digit.",
}


def technique_line(technique: str) -> str:
    """What it is in general, for one who should find it unaided."""
    return _TECHNIQUES[technique]


def masks_of(candidates: dict[str, tuple[int, ...]], puzzle: Puzzle) -> list[int]:
    geometry = puzzle.geometry
    values = enumerate(candidates.get(name, ()) for name in map(geometry.name, geometry.cells))
    return [mask_of(geometry.digit_for(value, cell) for value in own) for cell, own in values]


def _many(count: int, noun: str, plural: str = "s") -> str:
    return f"{count} {noun}{'' if count == 1 else plural}"


def explanation_totals(explanation: Explanation) -> str:
    uses = explanation.uses
    if not uses:
        return "No step was taken."
    counts = ", ".join(f"{name} {uses[name]}" for name in (*TECHNIQUES, SOLVER) if name in uses)
    return (
        f"{_many(sum(uses.values()), 'step')} in {_many(explanation.passes, 'pass', 'es')}: "
        f"{counts}. Hardest: {explanation.hardest}."
    ) + (
        "" if explanation.rating is None else f" Rating {explanation.rating}, {explanation.grade}."
    )


def conclusion_of(explanation: Explanation) -> str:
    several = " The puzzle has several solutions." if explanation.ambiguous else ""
    return f"{explanation.conclusion}{several}"


def explanation_brief(explanation: Explanation) -> str:
    if explanation.stopped_early and explanation.steps:
        return explanation.steps[-1].sentence
    if explanation.conclusion is None:
        return explanation.status
    totals = "" if explanation.grid is None else f" {explanation_totals(explanation)}"
    return conclusion_of(explanation) + totals


def explanation_lines(explanation: Explanation, symbol: str | None) -> Iterator[str]:
    puzzle, grid = explanation.puzzle, explanation.grid
    if explanation.withheld:
        yield f"{explanation.status}: {meaning(explanation)}"
    if puzzle is None or grid is None:
        yield from filter(None, [explanation.conclusion])
        return
    width = len(str(len(explanation.steps)))
    for number, step in enumerate(explanation.steps, 1):
        yield f"{number:>{width}}. {step.technique}: {step.sentence}"
        yield from (f"{'':{width}}    {link.sentence}" for link in step.chain)
    masks = masks_of(explanation.candidates, puzzle)
    # A hint, or the answer about one cell, should give no more away.
    ran_to_the_end = not explanation.stopped_early
    if symbol is not None:
        digit = digit_named(puzzle, symbol)
        yield f"Where {symbols_of(puzzle)[digit]} stands, in brackets, and where it can still go:"
        yield from digit_lines(puzzle, grid.cells, masks, digit)
    elif ran_to_the_end and explanation.solution is not None:
        yield from grid_lines(puzzle, grid.cells)
    elif ran_to_the_end and explanation.status is not Status.NONE:
        yield from keypad_lines(puzzle, grid.cells, masks)
    if explanation.conclusion is not None:
        yield conclusion_of(explanation)
    if ran_to_the_end:
        yield explanation_totals(explanation)


def diagnosis_lines(diagnosis: Diagnosis) -> Iterator[str]:
    puzzle = diagnosis.puzzle
    if puzzle is not None and diagnosis.status not in _NO_VERDICT:
        if diagnosis.status is Status.MULTIPLE and diagnosis.solution is not None:
            masks = masks_of(diagnosis.open_values, puzzle)
            solution = zip(diagnosis.solution.cells, masks, strict=True)
            digits = [0 if mask else fixed for fixed, mask in solution]
            yield from keypad_lines(puzzle, digits, masks)
        elif diagnosis.status is Status.UNIQUE and (review := diagnosis.progress):
            marked = set(puzzle.geometry.parse_all((*review.wrong, *review.lost)))
            yield from grid_lines(puzzle, (diagnosis.position or puzzle).givens, marked)
        else:
            marked = {each.given for each in diagnosis.culprits if each.given is not None}
            yield from grid_lines(puzzle, puzzle.givens, marked)
    yield from diagnosis_sentences(diagnosis, below_grid=True)


def diagnosis_brief(diagnosis: Diagnosis) -> str:
    verdict, *details = diagnosis_sentences(diagnosis)
    return " ".join([f"{verdict}.", *map(str.strip, details)])


def diagnosis_sentences(diagnosis: Diagnosis, below_grid: bool = False) -> Iterator[str]:
    yield f"{diagnosis.status}: {meaning(diagnosis)}"
    puzzle, incomplete = diagnosis.puzzle, diagnosis.incomplete
    if puzzle is None or diagnosis.status in _NO_VERDICT or "status" in incomplete:
        return
    if diagnosis.progress is not None:
        yield str(diagnosis.progress)
        if diagnosis.status is Status.UNIQUE:
            return
    symbols = value_symbols(puzzle)
    if diagnosis.status is Status.UNIQUE:
        if diagnosis.redundant:
            yield f"Redundant givens, of which any one can go: {listing(diagnosis.redundant)}."
        elif "redundant" not in incomplete and any(puzzle.givens):
            yield "No given is redundant."
        if diagnosis.redundant_clues:
            yield "Redundant clues, of which any one can go:"
            yield from (f"  {clue}." for clue in diagnosis.redundant_clues)
        elif "redundant_clues" not in incomplete and clue_indexes(puzzle):
            yield "No clue is redundant."
    elif diagnosis.status is Status.NONE:
        yield from conflict_sentences(diagnosis, puzzle)
    else:
        where = "" if below_grid else f": {_open_values(diagnosis, symbols)}"
        at_least = "At least " if "open_cells" in incomplete else ""
        yield f"{at_least}{len(diagnosis.open_values)} cells are open{where}."
        if diagnosis.add:
            entries = listing(f"{name} = {symbols[digit]}" for name, digit in diagnosis.add)
            yield f"To make it unique, add {entries}."
        if diagnosis.suggestions:
            yield "Single additions that cut it most:"
            yield from (f"  {suggestion_text(each)}." for each in diagnosis.suggestions)
    if diagnosis.repairs:
        lead = "this change makes" if len(diagnosis.repairs) == 1 else "any one of these makes"
        order = " Those that fit your digits best come first." if diagnosis.progress else ""
        yield f"The likely typo: {lead} the puzzle unique.{order if diagnosis.repairs[1:] else ''}"
        for name, digit in diagnosis.repairs:
            cell = puzzle.geometry.parse(name)
            given = symbols[puzzle.geometry.value_for(puzzle.givens[cell], cell)]
            yield f"  {name}: {given} should be {symbols[digit]}"
    elif (
        diagnosis.status is not Status.UNIQUE and "repairs" not in incomplete and any(puzzle.givens)
    ):
        yield "No change of one given's digit makes the puzzle unique."
    if diagnosis.clue_repairs:
        yield "Changes to one clue:"
        yield from (f"  {each.sentence}." for each in diagnosis.clue_repairs)
    elif diagnosis.status is Status.NONE and not incomplete and clue_indexes(puzzle):
        yield "No simple change to one clue makes the puzzle unique."
    if incomplete:
        yield f"Incomplete, because a limit was hit: {', '.join(incomplete)}."


def suggestion_text(suggestion: Suggestion) -> str:
    left = f"{'' if suggestion.exact else 'at least '}{_many(suggestion.count, 'solution')}"
    return f"{suggestion.add} leaves {left}"


def _open_values(diagnosis: Diagnosis, symbols: dict[int, str]) -> str:
    def options(digits: Iterable[int]) -> str:
        return "/".join(symbols[digit] for digit in digits)

    return ", ".join(f"{name} {options(digits)}" for name, digits in diagnosis.open_values.items())


def conflict_sentences(diagnosis: Diagnosis, puzzle: Puzzle) -> Iterator[str]:
    for (one, other), unit in clashes(puzzle).items():
        names = listing(map(puzzle.geometry.name, (one, other)))
        yield f"{names} clash: both are {symbols_of(puzzle)[puzzle.givens[one]]}, in {unit.name}."
    if diagnosis.conflict and not diagnosis.clashes:
        yield conflict_sentence(diagnosis)


def conflict_sentence(diagnosis: Diagnosis) -> str:
    lead = "This cannot hold" if len(diagnosis.conflict) == 1 else "These cannot hold together"
    return f"{lead}: {listing(diagnosis.conflict)}."


def settled_and_open(result: Candidates, puzzle: Puzzle) -> tuple[list[int], list[int]]:
    """The digit of each settled cell, and all the masks. Until it is complete, only givens are."""
    masks = masks_of(result.candidates, puzzle)
    if not result.complete:
        return list(puzzle.givens), masks
    return [mask.bit_length() if mask.bit_count() == 1 else 0 for mask in masks], masks


def candidates_summary(result: Candidates) -> str:
    verdict = f"{result.status}: {meaning(result)}"
    if result.solution is not None and not result.complete:
        return f"{verdict}. Incomplete: these digits are possible, and others may be too"
    if result.status is not Status.MULTIPLE:
        return verdict
    sizes = [len(values) for values in result.candidates.values() if len(values) > 1]
    return f"{verdict}. {len(sizes)} cells are open, with {sum(sizes)} candidates"


def candidates_lines(result: Candidates) -> Iterator[str]:
    if result.puzzle is not None and result.solution is not None:
        yield from keypad_lines(result.puzzle, *settled_and_open(result, result.puzzle))
    yield candidates_summary(result)


def candidates_brief(result: Candidates) -> str:
    if result.puzzle is None or result.solution is None:
        return candidates_summary(result)
    symbols = value_symbols(result.puzzle)
    glue = "" if max(map(len, symbols.values())) == 1 else "/"
    entries, count = list(result.candidates.items()), len(result.puzzle.geometry.digit_cells)
    cells = [glue.join(map(symbols.__getitem__, own)) for _, own in entries[:count]]
    cells += (f"{name}={'/'.join(map(str, own))}" for name, own in entries[count:] if own[1:])
    return f"{candidates_summary(result)}: {' '.join(cells)}"
