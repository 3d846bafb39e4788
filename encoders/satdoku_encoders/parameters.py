"""The parameters after an encoding's name, as in `extended:product:totalizer`."""

from satdoku.plugins import UsageError

# The ways to encode a sum in CNF, the default first.
SUM_WAYS = ("sets", "totalizer", "graph")


def split_sums(name: str) -> tuple[str, str]:
    """The name without the way of encoding sums, and that way."""
    family, *parameters = name.split(":")
    ways = [each for each in parameters if each in SUM_WAYS]
    if len(ways) > 1:
        raise UsageError(f"the encoding {name} names more than one way to encode sums")
    others = [each for each in parameters if each not in SUM_WAYS]
    return ":".join([family, *others]), ways[0] if ways else SUM_WAYS[0]
