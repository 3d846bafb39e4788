"""How puzzles and results show themselves in a notebook."""

from collections.abc import Callable

# The package supplies it, since the model lies below what draws.
draw: Callable[[object], str]
