"""From bytes to lines: gzip, the text encoding and the line ends, a chunk at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from satdoku.formats.common.document import StreamError
from satdoku.formats.common.limits import GZIP_ALLOWANCE, MAX_GZIP_RATIO, MAX_TEXT
from satdoku.formats.common.thresholds import CONTROL_PERCENT

CHUNK = 1 << 16
GZIP_MARK = b"\x1f\x8b"
ZIP_MARK = b"PK\x03\x04"
PARQUET_MARK = b"PAR1"
NUMPY_MARK = b"\x93NUMPY"
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file; save it as .xlsx or CSV",
    b"BZh": "bzip2; unpack it first",
    b"\xfd7zXZ": "xz; unpack it first",
    b"\x28\xb5\x2f\xfd": "zstd; unpack it first",
}
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\v\f\r\x1a\x1b"))
# Characters that stand for nothing. Wide text without a mark pads each letter with NULs, where a
# longer run is a hole in the file. Joined files leave their marks at line starts.
_PADDING = re.compile(rb"\0(?<!\0\0)\0{0,2}(?!\0)")
_MARKS = re.compile(rb"(?:\xef\xbb\xbf|[\xfe\xff]){2,}|\xef\xbb\xbf")


def text_of(data: bytes) -> str:
    """A whole small file. Any bytes give some text."""
    return _text(b"".join(_byte_wide(data, [data])))


def _decode(data: bytes) -> tuple[str, str]:
    """The text and the name of its encoding."""
    if data.isascii():
        # ftfy would say the same, and importing it adds nearly a third to a short run.
        return data.decode(), "utf-8"
    from ftfy import guess_bytes

    return guess_bytes(data)


def _byte_wide(start: bytes, chunks: Iterable[bytes], as_saved: bool = False) -> Iterator[bytes]:
    """The chunks in a form that can be cut at any CR or LF byte, which UTF-16 cannot."""
    if (encoding := _decode(start[:2])[1]) == "utf-16":
        # A damaged character becomes U+FFFD, which no reader takes for a cell.
        chunks = map(str.encode, codecs.iterdecode(chunks, encoding, errors="replace"))
    padded = rb"\0[^\0]\0|\0\0|\A.?\0|\0.?\Z" if as_saved else rb"\0"
    return (
        _PADDING.sub(b"", each) if 0 in each and re.search(padded, each) else each
        for each in chunks
    )


def _text(lines: bytes) -> str:
    """Each line is decoded alone, since a file may have been added to in another encoding."""
    parts = [lines] if lines.isascii() else re.split(rb"([\r\n]+)", _MARKS.sub(b"", lines))
    return "".join(_decode(part)[0] for part in parts)


def opening(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to tell what the bytes are, and all the chunks again."""
    start = b""
    for chunk in chunks:
        start += chunk
        if len(start) >= 8:
            break
    return start, chain([start], chunks)


def unzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    import zlib

    packed = unpacked = 0
    member = None
    for data in chunks:
        while data:
            if member is None or member.eof:
                # Some programs pad the last member with zeros.
                if not (data := data.lstrip(b"\0")):
                    break
                member = zlib.decompressobj(wbits=31)
            try:
                chunk = member.decompress(data, CHUNK)
            except zlib.error as error:
                raise StreamError(f"the gzip data is damaged ({error})") from None
            rest = member.unused_data if member.eof else member.unconsumed_tail
            packed += len(data) - len(rest)
            unpacked += len(chunk)
            if unpacked > max(GZIP_ALLOWANCE, MAX_GZIP_RATIO * packed):
                raise StreamError(
                    f"the gzip data grows over {MAX_GZIP_RATIO} times, the limit; unpack it first"
                )
            data = rest
            yield chunk
    if member is None or not member.eof:
        raise StreamError("the gzip data is cut off")


def decoded_texts(start: bytes, chunks: Iterator[bytes], as_saved: bool = False) -> Iterator[str]:
    for mark, kind in _OTHER_FILES.items():
        if start.startswith(mark):
            raise StreamError(f"not a text file: it is {kind}")
    start, chunks = opening(_byte_wide(start, chunks, as_saved))
    controls = len(start) - len(start.translate(None, _CONTROLS))
    if controls > max(1, len(start) * CONTROL_PERCENT // 100):
        raise StreamError("not a text file: it holds binary data")
    return _whole_lines(_with_whole_line_ends(chunks) if as_saved else chunks)


def _with_whole_line_ends(chunks: Iterator[bytes]) -> Iterator[bytes]:
    held = b""
    for chunk in chunks:
        chunk, held = held + chunk.removesuffix(b"\r"), b"\r" if chunk.endswith(b"\r") else b""
        yield chunk
    yield held


def _whole_lines(chunks: Iterator[bytes]) -> Iterator[str]:
    """The lines that each chunk completes."""
    unfinished: list[bytes] = []
    length = count = 0
    after_return = False
    for chunk in chunks:
        if not chunk:
            continue
        if after_return:
            chunk = chunk.removeprefix(b"\n")
        after_return = chunk.endswith(b"\r")
        end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1
        if end:
            text = _text(b"".join([*unfinished, chunk[:end]]))
            unfinished, length = [], 0
            count += text.count("\n")
            if "\r" in text:
                count += text.count("\r") - text.count("\r\n")
            yield text
        unfinished.append(chunk[end:])
        length += len(chunk) - end
        if length > MAX_TEXT:
            raise StreamError(f"the line is longer than the limit of {MAX_TEXT:,} bytes", count + 1)
    # DOS programs end a file with Ctrl-Z.
    yield _text(b"".join(unfinished).removesuffix(b"\x1a"))
