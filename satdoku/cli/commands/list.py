import json
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option


class ListForm(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"


def command(
    topic: Annotated[
        str | None, Argument(help="encodings, backends, rules or formats; by default all.")
    ] = None,
    form: Annotated[ListForm, Option("--format")] = ListForm.TABLE,
) -> None:
    """List the encodings, backends, rules and formats."""
    from satdoku.api import list as listing
    from satdoku.display.tables import terminal_table

    for name, entries in listing.list(topic).items():
        if form is ListForm.JSONL:
            print("\n".join(json.dumps({"topic": name} | entry) for entry in entries))
            continue
        rows = [
            [", ".join(value) if isinstance(value, list) else value for value in entry.values()]
            for entry in entries
        ]
        print(terminal_table(name.capitalize(), list(entries[0]), rows))
