"""list: what is installed."""

import builtins
from typing import Any

from satdoku.contracts.registry import all_backends, all_encoders
from satdoku.errors import UsageError

TOPICS = ("encodings", "backends", "rules", "formats")


def list(topic: str | None = None) -> dict[str, builtins.list[dict[str, Any]]]:
    """The encodings, backends, rules and formats, or one of these topics."""
    if topic is not None and topic not in TOPICS:
        raise UsageError(f"cannot list {topic!r}; choose from {', '.join(TOPICS)}")
    from satdoku.formats import FORMATS
    from satdoku.variants import RULES

    everything: dict[str, builtins.list[dict[str, Any]]] = {
        "encodings": [
            {"name": each.name, "summary": each.summary, "formula": each.kind.value}
            for each in all_encoders()
        ],
        "backends": [
            {
                "name": each.name,
                "summary": each.summary,
                "formulas": [kind.value for kind in each.abilities.kinds],
                "abilities": [
                    name for name, has in each.abilities._asdict().items() if has is True
                ],
                "options": [*getattr(each, "options", ())],
            }
            for each in all_backends()
        ],
        "rules": [{"name": each.name, "summary": each.summary()} for each in RULES],
        "formats": [{"name": each.name, "summary": each.summary} for each in FORMATS],
    }
    return everything if topic is None else {topic: everything[topic]}
