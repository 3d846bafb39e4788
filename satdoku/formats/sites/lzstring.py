"""The Base64 variant of lz-string, with a limit on what a text may unpack to."""

from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits

from satdoku.errors import InputError

# In UTF-16 units. A 31x31 puzzle full of drawings is a tenth of this.
LONGEST_UNPACKED = 4_000_000

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_BITS = {symbol: f"{value:06b}" for value, symbol in enumerate(_ALPHABET)}
_NEW_BYTE, _NEW_UNIT, _END = range(3)
DAMAGED = "the packed puzzle is damaged or cut short; copy the whole link again"


class _LzReader:
    def __init__(self, packed: str) -> None:
        try:
            self._bits = "".join([_BITS[symbol] for symbol in packed.rstrip("=")])
        except KeyError as error:
            raise InputError(f"a packed puzzle cannot hold the character {error}") from None
        self._position = 0

    def take(self, count: int) -> int:
        """A number that is stored with its lowest bit first."""
        start, self._position = self._position, self._position + count
        if self._position > len(self._bits):
            raise InputError(DAMAGED)
        return int(self._bits[start : self._position][::-1], 2)

    def left(self) -> int:
        return len(self._bits) - self._position


def unpack(packed: str) -> str:
    if len(packed) > LONGEST_UNPACKED:
        raise too_long()
    bits = _LzReader(packed)
    # The first three codes are commands. Each phrase is UTF-16, as JavaScript's strings are.
    phrases = [b"", b"", b""]
    output = bytearray()
    previous = b""
    while (code := bits.take(len(phrases).bit_length())) != _END:
        if code in (_NEW_BYTE, _NEW_UNIT):
            phrase = bits.take(8 if code == _NEW_BYTE else 16).to_bytes(2, "little")
            phrases.append(phrase)
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and previous:
            phrase = previous + previous[:2]
        else:
            raise InputError(DAMAGED)
        if previous:
            phrases.append(previous + phrase[:2])
        previous = phrase
        output += phrase
        if len(output) > 2 * LONGEST_UNPACKED:
            raise too_long()
    # Packers pad to a whole symbol or a whole 16-bit unit; more is a second text.
    if bits.left() > 24:
        raise InputError(DAMAGED)
    return output.decode("utf-16-le", "replace")


def pack(text: str) -> str:
    """The text must be ASCII, as escaped JSON is."""
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in _codes(text))
    bits += "0" * (6 - len(bits) % 6)
    packed = "".join(_ALPHABET[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))
    return packed + "=" * (-len(packed) % 4)


def _codes(text: str) -> Iterator[tuple[int, int]]:
    """Each number to store, and its width, which follows the table that `unpack` builds."""
    codes: dict[str, int] = {}
    known, start, previous = _END + 1, 0, ""
    while start < len(text):
        # The reader learns this phrase one step late, but leaves room for its code.
        if previous:
            codes[previous + text[start]] = known + (text[start] not in codes)
        end = start + 1
        while end < len(text) and text[start : end + 1] in codes:
            end += 1
        phrase = text[start:end]
        if phrase in codes:
            yield codes[phrase], known.bit_length()
        else:
            yield _NEW_BYTE, known.bit_length()
            yield ord(phrase), 8
            codes[phrase] = known
            known += 1
        known += bool(previous)
        start, previous = end, phrase
    yield _END, known.bit_length()


def too_long() -> InputError:
    return InputError(f"the packed puzzle unpacks to more than {LONGEST_UNPACKED:,} characters")
