from collections.abc import Iterator
from typing import Annotated

from typer import Option

from satdoku.cli import options


def command(
    count: Annotated[int, Option("-n", "--count", metavar="N", help="How many puzzles.")] = 1,
    size: Annotated[int | None, Option(metavar="N", help="Cells a side; 9 by default.")] = None,
    box: Annotated[str | None, Option(metavar="RxC", help="Rows by columns of a box.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Makes the run repeatable.")] = None,
    symmetry: Annotated[
        str, Option(metavar="NAME", help="none, rotational, quarter, mirror, flip or diagonal.")
    ] = "none",
    minimal: Annotated[bool, Option("--minimal", help="Leave no given that can go.")] = False,
    givens: Annotated[int | None, Option(metavar="N", help="Exactly this many givens.")] = None,
    fill: Annotated[
        float | None, Option(metavar="SHARE", help="Keep this share of the cells, proper or not.")
    ] = None,
    kind: Annotated[
        str, Option(metavar="NAME", help="proper, ambiguous or impossible.")
    ] = "proper",
    form: Annotated[
        str | None, Option("--format", metavar="FORM", help="Any form that convert writes.")
    ] = None,
    output: options.Output = None,
    timeout: options.Timeout = None,
) -> None:
    """Make random puzzles."""
    from satdoku.api.generating import generated, random_seed, recipe_for
    from satdoku.cli.progress import Progress
    from satdoku.cli.streams import open_output, tell
    from satdoku.formats.writers import form_for, write_puzzles
    from satdoku.model.puzzle import Puzzle

    recipe = recipe_for(size, box, symmetry, minimal, givens, fill, kind)
    if seed is None:
        seed = random_seed()
        tell(f"note: --seed {seed} makes these again")

    def counted(puzzles: Iterator[Puzzle]) -> Iterator[Puzzle]:
        for puzzle in puzzles:
            progress.done += 1
            with progress.hidden():
                yield puzzle

    form = form_for(form, output.suffix if output else None)
    with open_output(output) as stream, Progress("puzzles", count) as progress:
        puzzles = counted(generated(recipe, count, seed, timeout))
        write_puzzles(puzzles, stream, form)
