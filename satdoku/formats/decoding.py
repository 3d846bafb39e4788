"""From bytes to lines: gzip, the text encoding and the line ends, a chunk at a time."""

import codecs
from collections.abc import Iterator
from itertools import chain

from satdoku.formats.document import StreamError, split_lines
from satdoku.formats.limits import GZIP_ALLOWANCE, MAX_GZIP_RATIO, MAX_TEXT

CHUNK = 1 << 16
GZIP_MARK = b"\x1f\x8b"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file; save it as .xlsx or CSV",
    b"BZh": "bzip2; unpack it first",
    b"\xfd7zXZ": "xz; unpack it first",
    b"\x28\xb5\x2f\xfd": "zstd; unpack it first",
    b"PAR1": "Parquet; export it as CSV",
    b"\x93NUMPY": "a NumPy file; load it in Python",
}
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\v\f\r\x1a\x1b"))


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


def decoded_lines(start: bytes, chunks: Iterator[bytes]) -> Iterator[str]:
    for mark, kind in _OTHER_FILES.items():
        if start.startswith(mark):
            raise StreamError(f"not a text file: it is {kind}")
    encoding = _wide_encoding(start)
    if encoding is not None:
        chunks = _as_utf8(chunks, encoding)
    elif len(start) - len(start.translate(None, _CONTROLS)) > max(1, len(start) // 25):
        raise StreamError("not a text file: it holds binary data")
    return chain.from_iterable(_batches(chunks))


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero in every other byte.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4 and min(even, odd) <= len(start) // 16:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _as_utf8(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    # A damaged character becomes U+FFFD, which no reader takes for a cell.
    for text in codecs.iterdecode(chunks, encoding, errors="replace"):
        yield text.encode()


def _batches(chunks: Iterator[bytes]) -> Iterator[list[str]]:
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
            lines = split_lines(_decode(b"".join([*unfinished, chunk[:end]])))
            unfinished, length = [], 0
            count += len(lines)
            yield lines
        unfinished.append(chunk[end:])
        length += len(chunk) - end
        if length > MAX_TEXT:
            raise StreamError(f"the line is longer than the limit of {MAX_TEXT:,} bytes", count + 1)
    # DOS programs end a file with Ctrl-Z.
    yield split_lines(_decode(b"".join(unfinished).removesuffix(b"\x1a")))


def _decode(data: bytes) -> str:
    """UTF-8, or else Windows-1252, line by line. Joined files leave marks at line starts."""
    try:
        return data.decode().replace("\ufeff", "")
    except UnicodeDecodeError:
        lines = data.splitlines(keepends=True)
        if len(lines) > 1:
            return "".join(map(_decode, lines))
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
