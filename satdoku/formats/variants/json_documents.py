"""What the readers of setters' JSON share."""

import json
from reprlib import repr as brief
from typing import Any

from satdoku.errors import InputError


def parse(text: str, program: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"the {program} JSON is damaged: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise InputError(f"the key {brief(key)} appears twice")
        fields[key] = value
    return fields


def text_or_none(value: object) -> str | None:
    return value.strip() or None if isinstance(value, str) else None
