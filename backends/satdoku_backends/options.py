"""A solver's options, as they follow its name: `cadical195:phase=0:seed=3`."""

from collections.abc import Mapping
from typing import NamedTuple

from satdoku.plugins import UsageError

Value = int | float | str
_TRUTHS = {"true": "1", "false": "0", "on": "1", "off": "0", "yes": "1", "no": "0"}


class Bounded(NamedTuple):
    """A range of values: whole numbers, unless `low` is a float."""

    low: float
    high: float

    def read(self, text: str) -> Value:
        value = type(self.low)(_TRUTHS.get(text.lower(), text) if self is SWITCH else text)
        if not self.low <= value <= self.high:
            raise ValueError
        return value

    def __str__(self) -> str:
        if isinstance(self.low, float):
            return f"a number from {self.low:g} to {self.high:g}"
        return "0 or 1" if self == SWITCH else f"a whole number from {self.low} to {self.high}"


class AllowedWords(NamedTuple):
    words: str

    def read(self, text: str) -> Value:
        return self.words.split()[self.words.lower().split().index(text.lower())]

    def __str__(self) -> str:
        return f"one of {', '.join(self.words.split())}"


Options = Mapping[str, Bounded | AllowedWords]
SWITCH = Bounded(0, 1)
SEED = Bounded(0, 2_000_000_000)
POSITIVE = Bounded(1, 2_000_000_000)


def read_options(name: str, known: Options) -> dict[str, Value]:
    """The options after a name, checked: most solvers ignore or clamp a wrong one in silence."""
    stem, *settings = name.split(":")
    chosen: dict[str, Value] = {}
    for setting in settings:
        key, _, text = (part.strip() for part in setting.partition("="))
        if not known:
            raise UsageError(f"the backend {stem} takes no parameter, so not {setting!r}")
        if key not in known:
            raise UsageError(f"unknown option {key!r} of {stem}; choose from {', '.join(known)}")
        if key in chosen:
            raise UsageError(f"{name} sets {key} twice")
        try:
            chosen[key] = known[key].read(text)
        except ValueError:
            raise UsageError(f"{stem}:{key}= takes {known[key]}; got {text!r}") from None
    return chosen
