"""The book that `render` makes of several puzzles."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, count
from time import monotonic

from satdoku.api.solve import check_many
from satdoku.arguments import integer_argument, seconds_allowed
from satdoku.display.svg import conversion
from satdoku.display.svg.book import PAPERS, Card, Pages, puzzle_card, solution_card
from satdoku.display.verdicts import label, meaning
from satdoku.engine import require_read
from satdoku.errors import BackendError, InputError, LimitError, UsageError
from satdoku.explain.passes import grade_alone
from satdoku.files import PathLike, replacing
from satdoku.formats.file_names import suffix_of
from satdoku.model.progress import clues_of
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.workers.pool import pool_map

_MOST_A_PAGE = 12


def _card_of(seconds: float, numbered: tuple[int, Result]) -> Card:
    number, result = numbered
    if result.error is not None or result.puzzle is None:
        raise BackendError(result.error)
    puzzle = require_read(result.puzzle) if result.withheld else result.puzzle
    stop = f"{label(result)}: puzzle {number} stops the book"
    if result.status is not Status.UNIQUE:
        error = InputError if result.status in (Status.NONE, Status.MULTIPLE) else LimitError
        raise error(f"{stop}: {meaning(result)}")
    try:
        return puzzle_card(number, puzzle, grade_alone(puzzle, monotonic() + seconds))
    except TimeoutError:
        raise LimitError(f"{stop}: the time limit was reached before its grade") from None


def write_book(
    puzzles: Iterable[Puzzle],
    output: PathLike | None,
    per_page: int | None,
    paper: str | None,
    solutions: bool,
    timeout: float | None,
    report: Callable[[list[Result]], None] = lambda _: None,
) -> str:
    """Returns the first page as SVG. `report` is given each verdict."""
    per_page = integer_argument("--per-page", 6 if per_page is None else per_page, least=1)
    if output is None or suffix_of(output) != ".pdf":
        raise UsageError("a book needs an output named .pdf")
    if per_page > _MOST_A_PAGE:
        raise UsageError(f"a page holds at most {_MOST_A_PAGE} puzzles")
    if (paper := str(paper or "a4").lower()) not in PAPERS:
        raise UsageError(f"there is no paper {paper!r}; choose from {', '.join(PAPERS)}")
    conversion.require_converter("pypdfium2")
    verdicts = enumerate(check_many(map(clues_of, puzzles), timeout=timeout), 1)
    outcomes = pool_map(partial(_card_of, seconds_allowed(timeout)), verdicts, None)
    solved: list[Result] = []

    def fronts() -> Iterator[Card]:
        for (_, verdict), outcome in outcomes:
            yield outcome()
            report([verdict])
            solved.append(verdict)

    numbers, answers = count(1), map(solution_card, count(1), solved)
    pages = Pages(paper, per_page, least_cell=15).svgs(fronts(), numbers)
    backs = Pages(paper, _MOST_A_PAGE, least_cell=8).svgs(answers, numbers)
    with replacing(output) as stream, closing(outcomes):
        return conversion.write_pages(chain(pages, backs) if solutions else pages, stream.buffer)
