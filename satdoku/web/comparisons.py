"""Encodings and backends compared on the page's puzzle."""

import base64
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from queue import SimpleQueue

from satdoku.api import compare as api
from satdoku.compare import plan
from satdoku.compare.intervals import FEWEST_RUNS
from satdoku.compare.standings import MEASURES
from satdoku.contracts import Backend, Encoder, find_backend, find_encoder
from satdoku.contracts.registry import all_backends, all_encoders
from satdoku.engine import defaults
from satdoku.errors import UsageError
from satdoku.web.limits import MAX_PAIRS, RUN_SECONDS
from satdoku.web.request import Events, Json, Request


def _can_run(backend: Backend) -> bool:
    """Whether the backend runs under its bare name, as one that needs a program does not."""
    try:
        backend.check()
    except UsageError:
        return False
    return True


def choices() -> Json:
    def listed(plugins: Iterable[Encoder | Backend]) -> list[Json]:
        usual = defaults.COMPARED_ON_THE_PAGE
        return [{"name": p.name, "summary": p.summary, "usual": p.name in usual} for p in plugins]

    return {
        "encodings": listed(all_encoders()),
        "backends": listed(each for each in all_backends() if _can_run(each)),
        "measures": {name: measure.noun for name, measure in MEASURES.items()},
    }


def compare(request: Request) -> Events:
    offered, chosen = choices(), {}
    for key in ("encodings", "backends"):
        # Only bare, installed names: anything more could name a file or a program.
        names = [each["name"] for each in offered[key]]
        chosen[key] = [Request({"name": n}).choice("name", names) for n in request.listed(key, str)]
        if not chosen[key]:
            raise UsageError(f"choose one or more {key}")
    encoders = plan.chosen(chosen["encodings"], find_encoder)
    solvers = plan.chosen(chosen["backends"], find_backend)
    if (count := len(plan.matrix(encoders, solvers, ()))) > MAX_PAIRS:
        raise UsageError(f"that makes {count} pairs, and the page runs up to {MAX_PAIRS}")
    progress: SimpleQueue[tuple[int, int] | None] = SimpleQueue()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(
            api.compare,
            [request.puzzle],
            encodings=encoders,
            backends=solvers,
            rank_by=request.choice("measure", MEASURES, "cpu-seconds"),
            repeats=FEWEST_RUNS,
            timeout=RUN_SECONDS,
            probing=False,
            progress=lambda done, total: progress.put((done, total)),
        )
        running.add_done_callback(lambda _: progress.put(None))
        yield from ({"progress": each} for each in iter(progress.get, None))
    comparison = running.result()
    plots = comparison.plots() if find_spec("matplotlib") else []
    yield {
        "finding": comparison.finding,
        "warnings": [*comparison.disagreements, *comparison.failures[:3], *comparison.warnings],
        "tables": [table._asdict() for table in comparison.report().tables],
        "csv": comparison.csv(),
        "plots": [
            {"caption": plot.caption, "svg": base64.b64encode(plot.picture("svg")).decode()}
            for plot in plots
            if plot.name.startswith(("ranking", "breakdown"))
        ],
    }
