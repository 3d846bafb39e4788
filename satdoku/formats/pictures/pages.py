"""From the bytes of a picture or a PDF to pixels, and the digits that a PDF holds as text."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from satdoku.errors import InputError
from satdoku.formats.common.limits import MAX_PAGES, MAX_PIXELS
from satdoku.formats.pictures.boards import Array

# A page is drawn with about this many pixels, and a larger picture is reduced towards it.
_PIXELS = 4_000_000
_TOO_LARGE = f"the picture has more than {MAX_PIXELS:,} pixels, the limit"
# PDFium must not run in two threads at once.
_PDFIUM = Lock()


class Page(NamedTuple):
    number: int
    colours: Array
    text: str = ""
    # Each digit that is real text, with the x and y of its middle.
    digits: tuple[tuple[int, int, int], ...] = ()


def pages_of(data: bytes) -> Iterator[Page | tuple[int, str]]:
    """A page that cannot be read is its number and the cause."""
    return _pdf_pages(data) if data.startswith(b"%PDF") else iter([Page(1, _pixels(data))])


def _pixels(data: bytes) -> Array:
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=["JPEG", "PNG", "WEBP"])
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            excess = max(1, round((image.width * image.height / _PIXELS) ** 0.5))
            image.draft("RGB", (image.width // excess or 1, image.height // excess or 1))
            image = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = "" if isinstance(error, UnidentifiedImageError) else f" ({error})"
        raise InputError(f"the picture is damaged{cause}") from None
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image = image.reduce(max(1, round((image.width * image.height / _PIXELS) ** 0.5)))
    if image.mode == "RGBA":
        opaque = np.asarray(image.convert("L"))[np.asarray(image)[..., 3] > 127]
        # Light strokes on nothing were meant for a dark page.
        is_light = (opaque > 100).sum() > 0.97 * len(opaque)
        paper = Image.new("RGBA", image.size, "black" if is_light else "white")
        image = Image.alpha_composite(paper, image).convert("RGB")
    return np.asarray(image)


def _pdf_pages(data: bytes) -> Iterator[Page | tuple[int, str]]:
    import pypdfium2

    try:
        with _PDFIUM:
            document = pypdfium2.PdfDocument(data)
        try:
            if len(document) > MAX_PAGES:
                raise InputError(f"{len(document):,} pages are more than the limit of {MAX_PAGES}")
            for number in range(len(document)):
                try:
                    with _PDFIUM, closing(document[number]) as own:
                        page = _pdf_page(own, number + 1)
                except pypdfium2.PdfiumError:
                    page = number + 1, "the page is damaged"
                yield page
        finally:
            with _PDFIUM:
                document.close()
    except pypdfium2.PdfiumError as error:
        cause = "needs a password" if "password" in str(error) else "is damaged"
        raise InputError(f"the PDF {cause}") from None


def _pdf_page(page: Any, number: int) -> Page | tuple[int, str]:
    from pypdfium2 import raw

    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        if np.prod(image.get_px_size(), dtype=float) > MAX_PIXELS:
            return number, _TOO_LARGE
    width, height = page.get_size()
    scale = min((_PIXELS / (width * height)) ** 0.5, 10_000 / max(width, height))
    bitmap, text, digits = page.render(scale, rev_byteorder=True), page.get_textpage(), []
    to_pixels = bitmap.get_posconv(page).to_bitmap
    for at in range(text.count_chars()):
        if 0 < (digit := raw.FPDFText_GetUnicode(text, at) - ord("0")) <= 9:
            mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, at))
            # A scanner's own guesses lie over its picture as invisible text.
            if mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                left, bottom, right, top = text.get_charbox(at)
                digits.append((digit, *to_pixels((left + right) / 2, (bottom + top) / 2)))
    return Page(number, bitmap.to_numpy()[..., :3].copy(), text.get_text_bounded(), tuple(digits))
