"""From bytes to texts of whole lines, a chunk at a time."""

import codecs
import re
from collections.abc import Iterator
from io import BytesIO, IncrementalNewlineDecoder
from itertools import chain

from satdoku.formats.common.document import StreamError
from satdoku.formats.common.limits import GZIP_ALLOWANCE, MAX_GZIP_RATIO, MAX_TEXT
from satdoku.formats.common.thresholds import CONTROL_PERCENT

# Long chunks make long arrays.
CHUNK = 1 << 20
GZIP_MARK = b"\x1f\x8b"
ZIP_MARK = b"PK\x03\x04"
PARQUET_MARK = b"PAR1"
NUMPY_MARK = b"\x93NUMPY"
PICTURE_MARKS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"RIFF")
# HEIC, AVIF, BMP, GIF and TIFF.
_OTHER_PICTURES = rb"\0...ftyp(?:hei|mif1|avif)|BM....\0{4}|GIF8|II\*\0|MM\0\*"
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file; save it as .xlsx or CSV",
    b"BZh": "bzip2; unpack it first",
    b"\xfd7zXZ": "xz; unpack it first",
    b"\x28\xb5\x2f\xfd": "zstd; unpack it first",
}
_CONTROLS = dict.fromkeys(set(range(32)) - set(b"\t\n\v\f\r\x1a\x1b"))
# Of those that fit, the first is taken. The last fits any bytes.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "latin_1"]


def _encoding_of(start: bytes) -> str:
    from charset_normalizer import from_bytes

    # Its own ranking weighs prose, and takes a grid's symbols for signs of a wrong encoding.
    matches = from_bytes(start, cp_isolation=_ENCODINGS, threshold=float("inf"), steps=1)
    return min((x for each in matches for x in each.could_be_from_charset), key=_ENCODINGS.index)


def text_of(data: bytes) -> str:
    """A whole small file. Any bytes give some text."""
    return data.decode(_encoding_of(data)).removeprefix("\ufeff")


def opening(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to tell what the bytes are, and all the chunks again."""
    start = b""
    for chunk in chunks:
        start += chunk
        if len(start) >= 12:
            break
    return start, chain([start], chunks)


class _Packed(BytesIO):
    """Chunks as a file, which gives what has arrived and does not wait for more."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self.left, self.taken = chunks, 0, 0

    def read(self, size: int | None = -1) -> bytes:
        if not self.left:
            super().__init__(chunk := next(self._chunks, b""))
            self.left = len(chunk)
        data = super().read(size)
        self.left, self.taken = self.left - len(data), self.taken + len(data)
        return data


def unzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    import gzip
    import zlib

    file, held, total = gzip.GzipFile(fileobj=(packed := _Packed(chunks))), bytearray(), 0
    try:
        while data := file.read1(CHUNK):
            held += data
            total += len(data)
            if total > max(GZIP_ALLOWANCE, MAX_GZIP_RATIO * packed.taken):
                cause = f"the gzip data grows over {MAX_GZIP_RATIO} times, the limit"
                raise StreamError(f"{cause}; unpack it first")
            if len(held) >= CHUNK or not packed.left:
                yield bytes(held)
                held.clear()
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        yield bytes(held)
        fault = "cut off" if isinstance(error, EOFError) else f"damaged ({error})"
        raise StreamError(f"the gzip data is {fault}") from None
    yield bytes(held)


def decoded_texts(start: bytes, chunks: Iterator[bytes], as_saved: bool = False) -> Iterator[str]:
    """`as_saved` keeps the line ends, which a field that is passed on must not lose."""
    for mark, kind in _OTHER_FILES.items():
        if start.startswith(mark):
            raise StreamError(f"not a text file: it is {kind}")
    if re.match(_OTHER_PICTURES, start, re.DOTALL):
        raise StreamError("a picture of a kind that is not read; save it as JPEG or PNG")
    # A chunk may end within a character.
    sample = start.rstrip(bytes(range(128, 256)))
    encoding = _encoding_of(sample + bytes(-len(sample) % 4))
    head = start[:4096].decode(encoding, "replace")
    if len(head) - len(head.translate(_CONTROLS)) > max(1, len(head) * CONTROL_PERCENT // 100):
        cause = "it holds binary data, or UTF-16 with no byte-order mark"
        raise StreamError(f"not a text file: {cause}")
    # A damaged character becomes U+FFFD, which no reader takes for a cell.
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    return _whole_lines(chunks, IncrementalNewlineDecoder(decoder, translate=not as_saved))


def _whole_lines(chunks: Iterator[bytes], decoder: IncrementalNewlineDecoder) -> Iterator[str]:
    """The lines that each chunk completes."""
    unfinished, count = "", 0
    for chunk in chunks:
        # Files that were joined have a byte-order mark each.
        text = unfinished + decoder.decode(chunk).replace("\ufeff", "")
        end = text.rfind("\n") + 1 or text.rfind("\r") + 1
        unfinished, count = text[end:], count + text.count("\n")
        yield text[:end]
        if len(unfinished) > MAX_TEXT:
            cause = f"the line is longer than the limit of {MAX_TEXT:,} characters"
            raise StreamError(cause, count + 1)
    # DOS programs end a file with Ctrl-Z.
    yield (unfinished + decoder.decode(b"", final=True)).removesuffix("\x1a")
