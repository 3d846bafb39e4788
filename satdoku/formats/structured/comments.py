"""Titles and comments among records, which may name or state rules for those that follow."""

from collections.abc import Iterator

from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import plain
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.trailers import remark_on
from satdoku.rules.names import names_in_title

# So many withhold a verdict as well as more would.
_MOST_REMARKS = 50


class Comments:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._unread: list[str] = []
        self._names: list[str] = []
        # The last line that said anything, until a record follows it.
        self._unheeded: int | None = None
        self.say_anything = False

    def add(self, number: int, line: str) -> None:
        text = plain(line).strip()
        if not text.strip('-:|=,;\t "') or text.startswith("```"):
            return
        remark = remark_on(self._document, number, text, text.startswith(("#", "%", "//")))
        names = names_in_title(text.strip(',;\t"'))
        if names or remark.doubt:
            self._unread = [*self._unread, *filter(None, [remark.doubt])][:_MOST_REMARKS]
            self._names = list(dict.fromkeys([*self._names, *names]))[:_MOST_REMARKS]
            self._unheeded, self.say_anything = number, True

    def added_to(self, entry: Entry) -> Entry:
        self._unheeded = None
        return with_remarks(entry, unread=self._unread, names=self._names)

    def left_over(self) -> Iterator[Entry]:
        if self._unheeded is not None:
            cause = "this comment may add rules, but the records above it are already answered"
            yield self._document.fault(self._unheeded, cause)
