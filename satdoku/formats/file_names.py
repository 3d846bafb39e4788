"""What a file's name says: the form to write it in, and that it is no puzzle."""

import os
import re
from collections.abc import Collection

from satdoku.errors import UsageError
from satdoku.formats.catalog import FORMATS, OUTPUT_FORMS
from satdoku.formats.common.thresholds import DOTS_IN_PATH, LONGEST_FILE_NAME, LONGEST_PATH

_READ_SUFFIXES = (".gz", *(each for format in FORMATS for each in format.suffixes.split()))
_OWN_NAMES = (
    "lp html svg png pdf pbtxt json xml yaml yml tsv xls xlsx ods docx npy npz arrow feather h5 "
    "pkl sqlite db gz bz2 xz zst zip jpg jpeg gif webp bmp eps tif tiff dzn fzn mps opb wcnf"
)
# The suffixes that name a form of puzzles, formulas or reports, written here or not.
_SUFFIXES = {
    **{each: name for name, form in OUTPUT_FORMS.items() for each in form.suffixes.split()},
    **{f".{name}": name for name in _OWN_NAMES.split()},
    ".cnf": "dimacs",
    ".dimacs": "dimacs",
    ".smt2": "smtlib",
    ".smt": "smtlib",
    ".mzn": "minizinc",
    ".htm": "html",
    ".md": "markdown",
    ".tex": "latex",
}


def suffix_of(path: str | os.PathLike[str] | None) -> str:
    return os.path.splitext(path or "")[1].lower()


def form_of_file(
    path: str | os.PathLike[str] | None, offered: Collection[str], chosen: str | None
) -> str | None:
    """The form that was chosen, or else the one that the suffix names. The two must agree."""
    suffix = suffix_of(path)
    named = _SUFFIXES.get(suffix)
    if named in (None, chosen) or (named, chosen) == ("json", "jsonl"):
        return chosen
    if chosen is not None:
        raise UsageError(f"{path} would hold {chosen}, which its name does not say")
    if named not in offered:
        suffixes = {form: each for each, form in reversed(_SUFFIXES.items()) if form in offered}
        raise UsageError(
            f"{suffix} is not written here; name the file {', '.join(sorted(suffixes.values()))}"
        )
    return named


def names_a_file(text: str) -> bool:
    """Whether an argument that is no file was meant for one, and not for a puzzle."""
    if "\n" in text or "://" in text or len(text) > LONGEST_PATH:
        return False
    if re.search(r"[~=\[{]", text[1:]) or text.startswith(("N4Ig", "3x3:", "[", "{")):
        return False
    if re.fullmatch(r"\.[A-Z]\w+(\.[A-Z]\w+)*\.?", text):
        return False
    if text.endswith(_READ_SUFFIXES) and text.rpartition("/")[2].count(".") <= DOTS_IN_PATH:
        return True
    if re.search(r"sudokupad\.app|f-puzzles\.com|crackingthecryptic\.com", text):
        return False
    if re.match(r"\.{0,2}/\w*[a-zA-Z]|~|[A-Za-z]:\\", text):
        return True
    words = re.search(r"[^\W\d_xX]{2}|[^\W\d_xX]\d*$", text) is not None
    fits = len(text) <= LONGEST_FILE_NAME or ("/" in text and text.count(".") <= DOTS_IN_PATH)
    if not words or not fits or ".." in text.lstrip("./"):
        return False
    from satdoku.formats.programs.lines import has_sign

    return not has_sign(text)
