"""From puzzles to checked verdicts, through any encoder and backend. Start at pipeline.py.

The commands, the functions and the page use these names, and `defaults`.
"""

from typing import TYPE_CHECKING

from satdoku.lazy import export_lazily

if TYPE_CHECKING:
    from satdoku.engine.checks import fault_in
    from satdoku.engine.chunks import Entry
    from satdoku.engine.claims import with_claims_compared
    from satdoku.engine.counting.counts import counts, estimates
    from satdoku.engine.live import (
        LiveSolver,
        blocking_clause,
        encode,
        given_literals,
        with_clauses,
    )
    from satdoku.engine.pipeline import judge_one
    from satdoku.engine.question import Question, make_question
    from satdoku.engine.runs import OnSolutions, run, run_each
    from satdoku.engine.screening import (
        require_read,
        screen,
        screened,
        wholly_read,
        with_other_boxes_tried,
    )
    from satdoku.engine.tasks import Origin
    from satdoku.engine.verdicts import Verdicts
    from satdoku.engine.withholding import is_in_doubt, vetted
else:
    export_lazily(
        __name__,
        {
            "satdoku.engine.checks": "fault_in",
            "satdoku.engine.chunks": "Entry",
            "satdoku.engine.claims": "with_claims_compared",
            "satdoku.engine.counting.counts": "counts estimates",
            "satdoku.engine.live": "LiveSolver blocking_clause encode given_literals with_clauses",
            "satdoku.engine.pipeline": "judge_one",
            "satdoku.engine.question": "Question make_question",
            "satdoku.engine.runs": "OnSolutions run run_each",
            "satdoku.engine.screening": "require_read screen screened wholly_read "
            "with_other_boxes_tried",
            "satdoku.engine.tasks": "Origin",
            "satdoku.engine.verdicts": "Verdicts",
            "satdoku.engine.withholding": "is_in_doubt vetted",
        },
    )

# fmt: off
__all__ = [
    "Entry", "LiveSolver", "OnSolutions", "Origin", "Question", "Verdicts", "blocking_clause",
    "counts", "encode", "estimates", "fault_in", "given_literals", "is_in_doubt", "judge_one",
    "make_question", "require_read", "run", "run_each", "screen", "screened", "vetted",
    "wholly_read", "with_claims_compared", "with_clauses", "with_other_boxes_tried",
]
# fmt: on
