"""How many of the 17-clue puzzles are finished without search, against the known figures."""

import sys
from random import Random

from harness import main

import satdoku
from satdoku.compare.propagation import propagation_power
from satdoku.contracts.registry import find_encoder
from satdoku.engine.live import given_literals
from satdoku.prove.drup import Propagator

SINGLES, LOCKED = 21_905, 37_373


def puzzles_of(corpus):
    return list(satdoku.read(corpus / "classic" / "17-clue.txt"))


def compare(what, found, known):
    print(f"{what}: {found:,} (known: {known:,})", flush=True)
    if found != known:
        sys.exit("they differ")


def techniques(corpus, scratch):
    puzzles = puzzles_of(corpus)
    for names, known in (("singles", SINGLES), ("singles,locked-candidates", LOCKED)):
        compare(
            names, sum(satdoku.explain(each, techniques=names).finished for each in puzzles), known
        )


def propagation(corpus, scratch):
    """One formula serves all the puzzles here, which `compare` would build again for each."""
    puzzles = puzzles_of(corpus)
    for name, known in (("minimal", 0), ("extended", SINGLES), ("triad", LOCKED)):
        encoding = find_encoder(name).load().encode(satdoku.Puzzle.blank(9))
        propagator = Propagator(encoding.formula)
        followed = (propagator.try_out(given_literals(encoding, each.givens)) for each in puzzles)
        compare(name, sum(0 not in encoding.decode(model) for model in followed), known)


def failed_literals(corpus, scratch):
    sample, encoder = Random(0).sample(puzzles_of(corpus), 1000), find_encoder("extended")
    probed = [list(propagation_power(each, encoder, probing=True))[-1] for each in sample]
    compare("extended, a sample", sum(each["failed_literals"] for each in probed), len(sample))


if __name__ == "__main__":
    main(__doc__, techniques, propagation, failed_literals)
