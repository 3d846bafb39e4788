"""What every word in a report's tables means."""

from satdoku.compare.standings import FEWEST_RUNS, RESAMPLES

SIZES = {
    "Variables, clauses, literals": "Of the formula as it is handed to the solver, with the "
    "givens and auxiliary variables. A native at-most constraint or a CP constraint counts as one "
    "clause, and its arguments as literals. A backend's own translation is not counted.",
}
RUNS = {
    "Pair": "An encoding on a backend, with the backend's options. The reference is satdoku's "
    "own propagation solver in pure Python, which uses no formula.",
    "Run": "One pair on one puzzle, with a new solver: it encodes the puzzle, loads the "
    "solver, finds a solution, forbids it and looks for a second. The pairs meet each puzzle in a "
    "random order. The first repeat is the puzzle as it is, and the others are seeded shuffles.",
    "Decided": "The run showed within the timeout that there are none, one or several solutions. "
    "Every solution was checked against the rules, and the pairs' verdicts against each other.",
    "Time": "Wall time of a run: the sum of presolve (if used), encode (building the formula, in "
    "Python), load (handing it over), solve (the first call) and unique (the second call). "
    "Imports and starting the process are left out.",
    "Search time": "Solve and unique alone, with the decoding of their models.",
    "PAR-2": "The mean of a time over all runs, with each undecided one counted as twice the "
    "timeout.",
    "Conflicts, decisions, propagations": "The solver's own counts over both calls. Solvers count "
    "differently, so they are ranked only within one solver, by their mean over the runs that all "
    "of its pairs decided.",
    **SIZES,
    "Memory": "How far the resident memory of the process rose during a run, formula included.",
    "Unit propagation, failed literals": "The share of runs on which that alone, without search, "
    "decides every cell or refutes the formula.",
    "Fill": "The share of the cells that are given. A sweep keeps random cells of a random full "
    "grid, so each of its puzzles has a solution, and perhaps several.",
    "Ratio": "A pair's mean over the baseline's. Unless one was chosen, the baseline is the best "
    "pair of that table other than the reference.",
    "95% interval": f"Percentiles of the ratio over {RESAMPLES:,} paired bootstrap draws of "
    f"puzzles and then of their repeats, given from {FEWEST_RUNS} runs a pair. Two pairs cannot be "
    "told apart if the interval of their difference holds 0. There is no correction for multiple "
    "comparisons, and with few puzzles the intervals are too narrow.",
}
