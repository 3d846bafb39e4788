"""Digits and words, by the PP-OCR text recogniser that comes inside RapidOCR."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from satdoku.errors import InputError
from satdoku.formats.pictures.boards import Array, scaled

# The model takes lines of this height. Each digit gets three of its steps of 8 pixels.
_LINE, _SLOT = 48, 24
_DIGITS_A_LINE = 45


@cache
def _model() -> tuple[Any, list[str]]:
    """The session, and the symbol of each of its outputs. RapidOCR's own code is never run."""
    import onnxruntime

    spec = find_spec("rapidocr")
    path = next(Path(str(spec and spec.origin)).parent.glob("models/*_rec_*.onnx"), None)
    if path is None:
        raise InputError("the package rapidocr lacks its model; install it again")
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    symbols = session.get_modelmeta().custom_metadata_map["character"].split("\n")
    return session, ["", *filter(None, symbols), " "]


def _chances(ink: Array) -> Array:
    """For each step along a line of ink from 0 to 1, the chance of each symbol."""
    line = np.repeat(1 - 2 * np.clip(ink, 0, 1)[None, None], 3, 1).astype(np.float32)
    return np.asarray(_model()[0].run(None, {"x": line})[0][0])


def digit_chances(stamps: Sequence[Array], height: int = 24, stretch: float = 1.0) -> Array:
    """For each stamp, the chances of 1 to 9. A stamp's digit is half its height, in the middle.

    They are set side by side as one number, which the model reads far better than lone digits.
    """
    digits = [_model()[1].index(digit) for digit in "123456789"]
    slots = []
    for stamp in stamps:
        middle, down = len(stamp) / 2, 2 * height / len(stamp)
        across = down * stretch
        matrix = [[across, 0, _SLOT / 2 - across * middle], [0, down, _LINE / 2 - down * middle]]
        slots.append(cv2.warpAffine(stamp, np.array(matrix), (_SLOT, _LINE)))
    lines = np.array_split(np.array(slots), -(-len(slots) // _DIGITS_A_LINE)) if slots else []
    chances = [_chances(np.hstack([*x]))[:, digits].reshape(len(x), -1, 9).max(1) for x in lines]
    return np.vstack([np.empty((0, 9)), *chances])


def words_in(ink: Array) -> str:
    """The text of one line of ink."""
    line = np.pad(scaled(ink / np.float32(ink.max()), 36 / len(ink)), 6)
    return "".join(_model()[1][each] for each, _ in groupby(_chances(line).argmax(1))).strip()
