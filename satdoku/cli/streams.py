"""Where results and messages go."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TextIO

from satdoku.files import replacing
from satdoku.safety import printable


def open_output(path: Path | None) -> AbstractContextManager[TextIO]:
    return nullcontext(sys.stdout) if path is None or str(path) == "-" else replacing(path)


def tell(message: str) -> None:
    """Print one line on standard error."""
    print(printable(message), file=sys.stderr)
