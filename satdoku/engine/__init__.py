"""From puzzles to checked verdicts, through any encoder and backend. Start at pipeline.py.

The commands, the functions and the page use these names, and `defaults`.
"""

from typing import TYPE_CHECKING

from satdoku.lazy import export_lazily

if TYPE_CHECKING:
    from satdoku.engine.checks import fault_in as fault_in
    from satdoku.engine.chunks import Entry as Entry
    from satdoku.engine.claims import with_claims_compared as with_claims_compared
    from satdoku.engine.counting.counts import counts as counts
    from satdoku.engine.counting.counts import estimates as estimates
    from satdoku.engine.live import LiveSolver as LiveSolver
    from satdoku.engine.live import blocking_clause as blocking_clause
    from satdoku.engine.live import encode as encode
    from satdoku.engine.live import given_literals as given_literals
    from satdoku.engine.live import require_encodable as require_encodable
    from satdoku.engine.live import with_clauses as with_clauses
    from satdoku.engine.pipeline import judge_one as judge_one
    from satdoku.engine.question import Question as Question
    from satdoku.engine.question import make_question as make_question
    from satdoku.engine.runs import OnSolutions as OnSolutions
    from satdoku.engine.runs import run as run
    from satdoku.engine.runs import run_each as run_each
    from satdoku.engine.screening import require_read as require_read
    from satdoku.engine.screening import screen as screen
    from satdoku.engine.screening import screened as screened
    from satdoku.engine.screening import wholly_read as wholly_read
    from satdoku.engine.screening import with_other_boxes_tried as with_other_boxes_tried
    from satdoku.engine.tasks import Origin as Origin
    from satdoku.engine.verdicts import Verdicts as Verdicts
    from satdoku.engine.withholding import is_in_doubt as is_in_doubt
    from satdoku.engine.withholding import vetted as vetted

export_lazily(__name__)
