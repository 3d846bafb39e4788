"""Links of any site that spell out their cells."""

import re
from dataclasses import replace

from satdoku.errors import InputError
from satdoku.formats.common import thresholds
from satdoku.formats.common.cells import Builder, side_of, solution_cells
from satdoku.formats.common.characters import shown
from satdoku.formats.common.line_kinds import foreign_count, is_run
from satdoku.formats.common.unread_data import LINK, require_harmless, with_words_beside
from satdoku.formats.text.one_line import from_run
from satdoku.model.puzzle import Claim, Puzzle
from satdoku.rules.names import rule_names


def read_link(builder: Builder, line: str, source: str) -> Puzzle | None:
    """A link whose query, path or fragment holds the cells. None if it holds none."""
    link = re.search(LINK, line)
    if link is None:
        return None
    parts = re.finditer(r"[^/?&#=;]+", link[0])
    runs = [part for part in parts if len(part[0]) > thresholds.LONGEST_ROW and is_run(part[0])]
    if not runs:
        return None
    cells = re.sub(r"%2[eE]", ".", runs[0][0])
    if foreign_count(cells) > thresholds.STRAY_SYMBOLS and side_of(len(cells)) is None:
        raise InputError(f"{shown(link[0], 60)} may be a puzzle, in a form that cannot be read")
    if word := next(iter(rule_names(link[0])), None):
        raise InputError(f"the link is to a {word!r} puzzle, whose rules cannot be read from it")
    query = re.split(r"[?#]", link[0], maxsplit=1)[1:]
    parameters = re.split(r"[?&#;]", query[0]) if query else []
    require_harmless(each for each in parameters if runs[0][0] not in each)
    if len(runs) > 2 or (len(runs) > 1 and f"solution={runs[1][0]}" not in link[0]):
        raise InputError("the link holds more than one grid; give the cells alone")
    puzzle = from_run(builder, cells, link.start() + runs[0].start(), source)
    puzzle = with_words_beside(puzzle, line[: link.start()], line[link.end() :])
    if len(runs) > 1:
        return replace(puzzle, claim=Claim(solution_cells(runs[1][0], puzzle)))
    return puzzle
