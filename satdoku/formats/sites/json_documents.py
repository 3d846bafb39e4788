"""What the readers of setters' JSON share."""

import json
import re
from reprlib import repr as brief
from typing import Any

from satdoku.errors import InputError

Fields = dict[str, Any]


def parse(text: str, program: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"the {program} JSON is damaged: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> Fields:
    fields: Fields = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise InputError(f"the key {brief(key)} appears twice")
        fields[key] = value
    return fields


def as_object(value: object, known: str | None = None) -> Fields:
    """A field that we do not know might change the rule, so it is refused."""
    if not isinstance(value, dict):
        raise InputError(f"{brief(value)} is not an object")
    if known is not None and (unknown := sorted(value.keys() - set(known.split()))):
        raise InputError(f"unknown field {brief(unknown[0])}")
    return value


def as_list(value: object) -> list[Any]:
    if not isinstance(value, list | None):
        raise InputError(f"{brief(value)} is not a list")
    return value or []


def as_objects(value: object, known: str | None = None) -> list[Fields]:
    return [as_object(each, known) for each in as_list(value)]


def prose_or_none(value: object) -> str | None:
    """Rules in words count even where they are not one text."""
    parts = value if isinstance(value, list) else [value]
    return text_or_none("\n".join(str(part) for part in parts if part))


def text_or_none(value: object) -> str | None:
    return value.strip() or None if isinstance(value, str) else None


def text_of(value: object) -> str:
    """What a drawing shows, which may be stored as a number."""
    return "" if value in (None, {}) else str(value).strip()


def length(value: object) -> float:
    """A drawing's size, angle or coordinate, which may be stored as text."""
    if isinstance(value, str) and re.fullmatch(r"-?(?:[0-9]{1,4}|[0-9]{,4}\.[0-9]{1,20})", value):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 10_000:
        raise InputError(f"{brief(value)} is not a length")
    return value
