"""GNOME Sudoku's saved game, which lists the cells that are not empty."""

from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.sites.draft import Draft, naming, number
from satdoku.formats.sites.json_documents import as_list, as_object, as_objects, parse
from satdoku.formats.unread.fields import with_fields
from satdoku.model.puzzle import Puzzle
from satdoku.rules.fields import as_flag
from satdoku.rules.houses import classic_rules


def read(text: str) -> Puzzle:
    document, draft = as_object(parse(text, "GNOME Sudoku")), Draft(9)
    with naming("cells"):
        for fields in as_objects(document.pop("cells", None), "position value fixed earmarks"):
            place = list(map(number, as_list(fields.get("position"))))
            if len(place) != 2 or not draft.geometry.contains(*place):
                raise InputError(f"{brief(place)} is not a row and a column from 0 to 8")
            cell, value = draft.geometry.cell(*place), number(fields.get("value", 0))
            if as_flag(fields.get("fixed")):
                draft.give(cell, value)
            elif value:
                draft.played[cell] = value
            elif marks := as_list(fields.get("earmarks")):
                draft.mark(cell, map(number, marks))
    return with_fields(draft.puzzle(classic_rules(9, None)), document.items(), "key")
