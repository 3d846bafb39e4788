"""256 depth-first searches at once, one in each bit of a vector. Only the compiler imports this.

The state is 768 vectors, seen in two ways:

- As *planes*, there is a vector for each candidate (a cell and a digit), with a bit for each lane.
  One instruction then takes a step of deduction in all the lanes.
- As *rows*, each lane has its grid in 12 words, which can be copied to and from its own stack.

A round, in `search.advance`, goes through the modules in turn:

1. `lanes`, on rows: each lane branches, backtracks, reports a solution or takes a new puzzle.
2. `transpose` turns rows into planes.
3. `propagation` sweeps a few times, and flags the lanes that are dead or still changing.
4. `branching` picks a cell for every lane.
5. `transpose` turns planes back into rows.

The code is the part of Python that Numba compiles, on bare pointers: it may not allocate or raise,
and no index is checked. Any edit in this package is compiled on the next run.
"""
