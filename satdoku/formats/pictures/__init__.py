"""Puzzles in photographs, screenshots and PDFs.

Bytes become pixels (`pages`), in which grids are found and straightened (`boards`). What their
cells hold (`glyphs`) is sorted into print and a player's (`typeface`), and the print is recognised
(`givens`). `reader` adds whatever else was seen (`markings`) as unread.
"""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec

from satdoku.errors import InputError
from satdoku.formats.common.document import Document
from satdoku.formats.common.limits import MAX_PICTURE_BYTES
from satdoku.formats.pictures.sighting import Sighting

_LIBRARIES = ("cv2", "onnxruntime", "PIL", "pypdfium2", "rapidocr")


def sightings(chunks: Iterable[bytes], document: Document) -> Iterator[Sighting]:
    """Never raises for what the chunks hold."""
    try:
        if not all(map(find_spec, _LIBRARIES)):
            raise InputError("reading a picture or a PDF needs an extra: pip install '.[photo]'")
        data = bytearray()
        for chunk in chunks:
            data += chunk
            if len(data) > MAX_PICTURE_BYTES:
                raise InputError(f"a picture or a PDF is limited to {MAX_PICTURE_BYTES:,} bytes")
        from satdoku.formats.pictures.reader import sightings_in

        yield from sightings_in(bytes(data), document)
    except InputError as error:
        yield Sighting(document.fault(None, str(error)))
