"""Pointing at the mistake in a formula while it is typed."""

from dataclasses import replace

from satdoku.errors import InputError
from satdoku.rules.language.syntax import FormulaError
from satdoku.web import forms
from satdoku.web.boards import key_of
from satdoku.web.request import Events, Request


def check(request: Request) -> Events:
    """Tries the rule in the puzzle, in the place of the one that is being changed, if any."""
    puzzle, key = request.puzzle, request.get("rule", str, "")
    try:
        rule = forms.rule_of(request.get("form", dict), puzzle.geometry)
        rules = [rule if key_of(each) == key else each for each in puzzle.rules]
        replace(puzzle, rules=(*rules, *([] if rule in rules else [rule])))
    except InputError as error:
        cause: BaseException | None = error
        while cause is not None and not isinstance(cause, FormulaError):
            cause = cause.__context__
        if cause is None:
            yield {"mistake": str(error), "parts": []}
        else:
            text, start, end = cause.text, cause.start, cause.end
            yield {"mistake": cause.cause, "parts": [text[:start], text[start:end], text[end:]]}
    else:
        yield {"mistake": "", "parts": []}
