"""What a comparison found: verdicts that differ, and a sentence that claims only what runs show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from statistics import median

from satdoku.compare.intervals import FEWEST_RUNS
from satdoku.compare.runs import RunRow
from satdoku.compare.standings import Measure, PairScore, Ranking, figure
from satdoku.compare.sweep import by_fill, efforts
from satdoku.model.result import Status
from satdoku.wording import listing


def disagreements(rows: Sequence[RunRow]) -> Iterator[str]:
    """Verdicts that cannot all be right. A shuffle keeps the verdict, so repeats must agree."""
    by_puzzle: dict[int, list[RunRow]] = defaultdict(list)
    for row in rows:
        by_puzzle[row.number].append(row)
    for own in by_puzzle.values():
        witnesses = {row.status: row for row in own if row.decided or row.status == Status.SOLVED}
        if Status.NONE not in witnesses:
            witnesses.pop(Status.SOLVED, None)
        if len(witnesses) > 1:
            claims = "; ".join(f"{_names(row)} says {row.status}" for row in witnesses.values())
            yield f"{own[0].puzzle}: the verdicts differ: {claims}"
            continue
        unique = {row.repeat: row for row in own if row.status == Status.UNIQUE}
        for row in own:
            other = unique.get(row.repeat)
            if other is not None and row.solution_crc32 not in (None, other.solution_crc32):
                claims = f"{_names(other)} says unique; {_names(row)} has another solution"
                yield f"{row.puzzle}: the verdicts differ: {claims}"
                break


def _names(row: RunRow) -> str:
    return f"encoding {row.encoding}, backend {row.backend}"


def finding(pairs: Sequence[PairScore], rankings: Sequence[Ranking], measure: Measure) -> str:
    rows = pairs[0].rows
    count, sizes = len({row.number for row in rows}), sorted({row.size for row in rows})
    span = " to ".join(dict.fromkeys(f"{size}x{size}" for size in (sizes[0], sizes[-1])))
    opening = f"On {count:,} puzzle{'' if count == 1 else 's'} of {span}"
    if rows[0].any:
        opening += ", in finding one solution"
    if not rankings:
        return f"{opening}, no pair reported its {measure.noun}, so none is ranked."
    if not any(row.decided for each in rankings for pair in each.real for row in pair.rows):
        return f"{opening}, no pair decided a run within {rows[0].timeout:g} s."
    contests = [each for each in rankings if len(each.real) > 1]
    parts = [_winner(each, measure) for each in contests]
    best = (contests or rankings)[0].real[0]
    if len(sizes) == 1 and (peak := _peak(best, efforts(measure, [best])[0])):
        parts.insert(0, peak)
    if not parts and len(rankings) > 1:
        return f"{opening}, each solver ran one pair, and counters are ranked only within a solver."
    if not parts:
        decided = sum(row.decided for row in best.rows)
        parts = [
            f"{best.name} decided {decided:,} of {len(rows):,} runs, "
            f"with a {_mean(measure)} of {measure.text(best.score)}"
        ]
    if (first := rankings[0].standings[0]) not in rankings[0].real:
        parts.append(
            f"the reference solver, which needs no formula, had {measure.text(first.score)}"
        )
    return f"{opening}, {'; '.join(parts)}."


def _mean(measure: Measure) -> str:
    return f"mean {measure.noun} (PAR-2)" if measure.is_time else f"mean {measure.noun}"


def _winner(ranking: Ranking, measure: Measure) -> str:
    best, second, *_ = real = ranking.real
    among = f" on {ranking.solver}" if ranking.solver else ""
    lowest = f"the lowest {_mean(measure)}{among}"
    if ranking.runs < len(best.rows):
        lowest += f" over the {ranking.runs} runs that all have a value for"
    if ranking.runs < FEWEST_RUNS:
        return f"there are too few runs to say which pair has {lowest}"
    ties = (ranking.standings[place - 1] for place in best.tied_with)
    if tied := [each for each in ties if each in real]:
        others = [each.name for each in tied] if len(tied) < 4 else [f"{len(tied)} other pairs"]
        span = " to ".join(dict.fromkeys(measure.text(each.score) for each in (best, tied[-1])))
        return f"{listing([best.name, *others])} are tied for {lowest}, at {span}"
    claim = f"{best.name} had {lowest}, {measure.text(best.score)}"
    if ranking.margin is None:
        return f"{claim}, against {measure.text(second.score)} for the next, {second.name}"
    low, high = map(figure, ranking.margin)
    return (
        f"{claim}, and the next, {second.name}, had {figure(second.score / best.score)} times "
        f"that (95% interval {low} to {high})"
    )


def _peak(pair: PairScore, measure: Measure) -> str:
    levels = by_fill(pair.rows)
    medians = {fill: median(values) for fill in levels if (values := measure.ordered(levels[fill]))}
    if len(set(medians.values())) < 2:
        return ""
    top = max(medians.values())
    highest = [f"{at:.2f} ({levels[at][0].holes:,} holes)" for at in medians if medians[at] == top]
    ends = [
        f"{measure.text(medians[fill])} at {fill:.2f}"
        for fill in (min(medians), max(medians))
        if medians[fill] != top
    ]
    height = "half of the runs or more undecided" if top == inf else measure.text(top)
    against = f", against {listing(ends)}" if ends else ""
    return (
        f"the median {measure.noun} of {pair.name} was highest at a fill of "
        f"{listing(highest)}: {height}{against}"
    )
