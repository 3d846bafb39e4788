"""What was seen of one grid. It needs none of the libraries that read pictures."""

from collections.abc import Collection
from typing import Any, NamedTuple

from satdoku.formats.common.document import Entry


class Sighting(NamedTuple):
    """A grid as it was seen, for a person who will check it."""

    entry: Entry
    # The straightened picture, as an array of red, green and blue.
    colours: Any = None
    doubtful: Collection[int] = ()
    # What is unread even once the givens are right, and what is so unless they have one solution.
    beyond_givens: tuple[str, ...] = ()
    unless_unique: tuple[str, ...] = ()
