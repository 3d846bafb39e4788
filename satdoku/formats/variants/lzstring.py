"""Unpacking the Base64 variant of lz-string, with a limit on the result."""

from string import ascii_lowercase, ascii_uppercase, digits

from satdoku.errors import InputError

# In UTF-16 units. A 31x31 puzzle full of drawings is a tenth of this.
LONGEST_UNPACKED = 4_000_000

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_BITS = {symbol: f"{value:06b}" for value, symbol in enumerate(_ALPHABET)}
_NEW_BYTE, _NEW_UNIT, _END = range(3)
_DAMAGED = "the packed puzzle is damaged or cut short; copy the whole link again"


class _Bits:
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
            raise InputError(_DAMAGED)
        return int(self._bits[start : self._position][::-1], 2)

    def left(self) -> int:
        return len(self._bits) - self._position


def unpack(packed: str) -> str:
    if len(packed) > LONGEST_UNPACKED:
        raise _too_long()
    bits = _Bits(packed)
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
            raise InputError(_DAMAGED)
        if previous:
            phrases.append(previous + phrase[:2])
        previous = phrase
        output += phrase
        if len(output) > 2 * LONGEST_UNPACKED:
            raise _too_long()
    # Packers pad to a whole symbol or a whole 16-bit unit; more is a second text.
    if bits.left() > 24:
        raise InputError(_DAMAGED)
    return output.decode("utf-16-le", "replace")


def _too_long() -> InputError:
    return InputError(f"the packed puzzle unpacks to more than {LONGEST_UNPACKED:,} characters")
