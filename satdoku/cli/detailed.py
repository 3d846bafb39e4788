"""Printing the one detailed result of a command."""

import json

from satdoku.cli.options import Form
from satdoku.cli.output import Output
from satdoku.display.records import csv_lines
from satdoku.model.result import Result


def output_in(form: Form | None) -> Output:
    return Output(for_people=form is None or form.is_for_people)


def print_one(output: Output, result: Result, form: Form | None, for_people: str) -> None:
    if form is Form.JSONL:
        output.write(json.dumps(result.record()) + "\n")
    else:
        output.write(csv_lines([result], header=True) if form is Form.CSV else for_people)
    output.report([result])
