"""Ways to say in clauses that at most one of some literals is true."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations
from math import isqrt

from satdoku.plugins import Clause, Legend, Size

# Given the literals and the highest variable in use: the clauses, and the new highest variable.
Scheme = Callable[[Sequence[int], int], tuple[list[Clause], int]]

# Up to this many literals, `auto` is pairwise.
_LARGEST_PAIRWISE = 16


def pairwise(literals: Sequence[int], top: int) -> tuple[list[Clause], int]:
    return list(combinations([-literal for literal in literals], 2)), top


def _from_pysat(name: str, literals: Sequence[int], top: int) -> tuple[list[Clause], int]:
    if len(literals) <= 2:
        return pairwise(literals, top)
    from pysat.card import CardEnc, EncType

    made = CardEnc.atmost(list(literals), 1, top_id=top, encoding=getattr(EncType, name))
    return made.clauses, max(top, made.nv)


def _split(literals: Sequence[int], width: int) -> list[Sequence[int]]:
    return [literals[start : start + width] for start in range(0, len(literals), width)]


def commander(literals: Sequence[int], top: int) -> tuple[list[Clause], int]:
    """Klieber and Kwon: threes, each with a variable for "one of us", and so on upwards."""
    if len(literals) <= 4:
        return pairwise(literals, top)
    groups = _split(literals, 3)
    commanders = range(top + 1, top + len(groups) + 1)
    clauses, top = commander(commanders, commanders[-1])
    for leader, group in zip(commanders, groups, strict=True):
        clauses += pairwise(group, top)[0]
        clauses += [(-literal, leader) for literal in group]
        clauses.append((-leader, *group))
    return clauses, top


def product(literals: Sequence[int], top: int) -> tuple[list[Clause], int]:
    """Chen: a literal picks a row and a column of a table, with at most one of each."""
    if len(literals) <= 4:
        return pairwise(literals, top)
    width = isqrt(len(literals) - 1) + 1
    table = _split(literals, width)
    rows = range(top + 1, top + len(table) + 1)
    columns = range(rows.stop, rows.stop + width)
    clauses = pairwise(rows, top)[0] + pairwise(columns, top)[0]
    for row, members in zip(rows, table, strict=True):
        for column, literal in zip(columns, members, strict=False):
            clauses += (-literal, row), (-literal, column)
    return clauses, columns[-1]


def bimander(literals: Sequence[int], top: int) -> tuple[list[Clause], int]:
    """Hölldobler and Nguyen: pairs, each of which sets shared bits to its own number."""
    groups = _split(literals, 2)
    bits = range(top + 1, top + 1 + max(len(groups) - 1, 0).bit_length())
    clauses: list[Clause] = []
    for number, group in enumerate(groups):
        clauses += pairwise(group, top)[0]
        code = [bit if number >> place & 1 else -bit for place, bit in enumerate(bits)]
        clauses += [(-literal, bit) for literal in group for bit in code]
    return clauses, top + len(bits)


def auto(literals: Sequence[int], top: int) -> tuple[list[Clause], int]:
    return (pairwise if len(literals) <= _LARGEST_PAIRWISE else product)(literals, top)


SCHEMES: dict[str, Scheme] = {
    "pairwise": pairwise,
    "sequential": partial(_from_pysat, "seqcounter"),
    "ladder": partial(_from_pysat, "ladder"),
    "bitwise": partial(_from_pysat, "bitwise"),
    "commander": commander,
    "product": product,
    "bimander": bimander,
    "auto": auto,
}
# Not a scheme of clauses: the solver is given the constraint itself.
NATIVE = "native"
# Below this, a few binary clauses propagate faster.
FEWEST_NATIVE = 4


def name_helpers(
    legend: Legend, literals: Sequence[int], clauses: list[Clause], new: range
) -> None:
    """In every scheme, a new variable says that the true literal is among those that imply it."""
    implies = defaultdict(list)
    for one, other in (clause for clause in clauses if len(clause) == 2):
        implies[-one].append(other)
        implies[-other].append(one)
    members: dict[int, list[int]] = {variable: [] for variable in new}
    for literal in literals:
        reached = [literal]
        for each in reached:
            reached += {to for to in implies[each] if abs(to) in new}.difference(reached)
        for variable in members.keys() & reached:
            members[variable].append(literal)
    for variable, own in members.items():
        legend.name(variable, legend.call("among", own))


@cache
def scheme_size(scheme: str, count: int) -> Size:
    """What one constraint over `count` literals adds."""
    if scheme == NATIVE and count >= FEWEST_NATIVE:
        return Size(0, 1, count)
    if scheme in ("pairwise", NATIVE):
        return Size(0, count * (count - 1) // 2, count * (count - 1))
    clauses, top = SCHEMES[scheme](range(1, count + 1), count)
    return Size(top - count, len(clauses), sum(map(len, clauses)))
