"""What the readers make of a few thousand files, whole and damaged, as recorded.txt holds it.

After a deliberate change, record again and review the diff. In the folder `tests`, run

    python -m formats.recording

A line is a file, and then its entries. A puzzle shows its size, its line, a digest of all that was
read and any warnings; a fault shows a digest of its message, and how that starts.
"""

import codecs
import gzip
import re
import tempfile
from itertools import groupby
from pathlib import Path
from zlib import crc32

import satdoku
from formats.damage import DAMAGE
from formats.exports import FILES, LINES
from formats.spellings import BY_NUMBER, REPEATABLE, SAMPLES, SPELLINGS, framed, line, table

RECORD = Path(__file__).with_name("recorded.txt")
BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
LINE_ENDS = {"LF": "\n", "CRLF": "\r\n", "CR": "\r"}


def chance(*seed):
    """The same in every version of Python, which `random` does not promise."""
    return crc32(repr(seed).encode()) * 2654435761 % 2**32 >> 8


def grid(size, seed, percent=40):
    height, width = BOXES[size]
    digits = sorted(range(1, size + 1), key=lambda digit: chance(seed, digit))
    cells = [
        digits[(width * (row % height) + row // height + column) % size]
        for row in range(size)
        for column in range(size)
    ]
    return [
        cell if chance(seed, "given", at) % 100 < percent else 0 for at, cell in enumerate(cells)
    ]


def _whole_and_damaged(name, text, times):
    yield "whole", text.encode()
    for kind, damage in DAMAGE.items():
        for time in range(times):
            yield f"{kind} {time}", damage(text, chance(name, kind, time)).encode()


def _spelling(name):
    write = SPELLINGS[name]
    for percent in (0, 15, 90, 100):
        yield f"{percent}% given", write(grid(9, name, percent)).encode()
    several = range(3 if name in REPEATABLE else 1)
    yield from _whole_and_damaged(name, "\n".join(write(grid(9, (name, n))) for n in several), 3)


def _export(name):
    yield from _whole_and_damaged(name, (LINES | FILES)[name](grid(9, name)), 1)


def _other_sizes(name):
    for size in (4, 6, 12, 16, 25):
        text = "\n".join(BY_NUMBER[name](grid(size, (name, n), 30 + 50 * n)) for n in range(2))
        for label, data in _whole_and_damaged((name, size), text, 1):
            yield f"{size}x{size} {label}", data


def _sample(path):
    data = path.read_bytes()
    yield "as stored", data
    wide = data.startswith(codecs.BOM_UTF16_LE)
    yield from _whole_and_damaged(
        path.name, data.decode("utf-16" if wide else "utf-8", "ignore"), 2
    )


def _saved():
    cells = grid(9, "saved")
    texts = {
        "frame": "Rätsel – 1\n" + framed(cells, "·"),
        "sheet": table(cells, "", "\t"),
        "column": f"name;puzzle\nCafé;{line(cells)}\n",
    }
    for name, text in texts.items():
        for encoding in ENCODINGS:
            for end_name, end in LINE_ENDS.items():
                yield f"{name} {encoding} {end_name}", text.replace("\n", end).encode(encoding)
            yield f"{name} {encoding} gzip", gzip.compress(text.encode(encoding))


def families():
    """Each family's name, and its files with their labels."""
    samples = sorted(SAMPLES.glob("[a-z]*"), key=lambda path: path.name)
    return {
        **{f"spelling {name}": _spelling(name) for name in SPELLINGS},
        **{f"sizes {name}": _other_sizes(name) for name in BY_NUMBER},
        **{f"sample {path.name}": _sample(path) for path in samples if path.stem != "expected"},
        "saved": _saved(),
        **{f"export {name}": _export(name) for name in LINES | FILES},
    }


def _digest(*facts):
    return f"{crc32(ascii(facts).encode()) % 16**4:04x}"


def _described(entry, path):
    if not isinstance(entry, satdoku.Puzzle):
        message = entry.message.replace(str(path), "").lstrip(":")
        # The parsers word and place their complaints differently in each version.
        message = re.sub(r".*(not valid (?:JSON|XML)).*", r"\1", message)
        return f"!{_digest(message, entry.id)} {message[:48].strip()}"
    reading, claim = entry.reading, entry.claim and (entry.claim.solution, entry.claim.count)
    cells = entry.givens, entry.candidates, repr(entry.rules)
    told = entry.id, claim, reading.alphabet, reading.notes, reading.warnings, reading.box_assumed
    warnings = "".join(f" ({warning[:32].strip()})" for warning in reading.warnings)
    return f"{entry.size}@{entry.source.rpartition(':')[2]} {_digest(cells, told)}{warnings}"


def outcomes(files, folder):
    """A line of the record for each file."""
    path = Path(folder) / "input"
    for label, data in files:
        path.write_bytes(data)
        entries = [_described(entry, path) for entry in satdoku.read(path, on_error="keep")]
        if len(entries) > 5:
            entries[4:] = [f"{len(entries) - 4} more {_digest(entries)}"]
        yield ascii(f"{label}: {'; '.join(entries)}")[1:-1].replace("\\'", "'")


def recorded():
    """The lines of each family."""
    lines = RECORD.read_text(encoding="ascii").splitlines()
    parts = [list(part) for _, part in groupby(lines, key=lambda text: text.startswith("# "))]
    return {title[2:]: body for (title,), body in zip(parts[::2], parts[1::2], strict=True)}


if __name__ == "__main__":
    record = []
    with tempfile.TemporaryDirectory() as scratch:
        for family, members in families().items():
            record += [f"# {family}", *outcomes(members, scratch)]
    RECORD.write_text("\n".join(record) + "\n", encoding="ascii", newline="\n")
