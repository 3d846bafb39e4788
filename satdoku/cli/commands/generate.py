from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from typer import Option

from satdoku.cli import options


def command(
    count: Annotated[int, Option("-n", "--count", metavar="N", help="How many puzzles.")] = 1,
    size: Annotated[int | None, Option(metavar="N", help="Cells a side; 9 by default.")] = None,
    box: Annotated[str | None, Option(metavar="RxC", help=options.BOX_HELP)] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Makes the run repeatable.")] = None,
    symmetry: options.Symmetry = "none",
    minimal: Annotated[bool, Option("--minimal", help="Leave no given that can go.")] = False,
    givens: Annotated[int | None, Option(metavar="N", help="Exactly this many givens.")] = None,
    fill: Annotated[
        float | None, Option(metavar="SHARE", help="Keep this share of the cells, proper or not.")
    ] = None,
    balanced: options.Balanced = False,
    kind: Annotated[
        str, Option(metavar="NAME", help="proper, ambiguous or impossible.")
    ] = "proper",
    form: Annotated[
        str | None, Option("--format", metavar="FORM", help="Any form that convert writes.")
    ] = None,
    output: options.Output = None,
    timeout: options.Timeout = None,
    grade: options.Grade = None,
    rules: Annotated[
        str | None, Option(metavar="INPUT", help="A puzzle whose rules and givens all will have.")
    ] = None,
    variant: Annotated[
        str | None, Option(metavar="NAMES", help="killer, or kinds of clue: thermo; arrow,dot.")
    ] = None,
    columns: Annotated[
        str | None,
        Option("--with", metavar="COLUMNS", help="Any of solution,grade,rating,givens."),
    ] = None,
    jobs: options.Jobs = None,
    as_read: options.AsRead = False,
    fetch: options.Fetch = False,
) -> None:
    """Make random puzzles."""
    from satdoku.api.generate import column_adder, frame_for, random_seed
    from satdoku.cli.output import Output
    from satdoku.cli.standard_streams import tell
    from satdoku.formats.writers import form_for, write_puzzles
    from satdoku.generate.making import generated
    from satdoku.generate.recipe import recipe_for
    from satdoku.model.puzzle import Puzzle

    out, frame = Output(output, filter(None, [rules])), None
    if rules is not None:
        from satdoku.cli.inputs import read_one
        from satdoku.formats import ReadOptions

        frame = read_one(rules, ReadOptions(box=box, as_read=as_read, fetch=fetch))
        out.tell_reading(frame)
        if as_read:
            out.tell_unread(frame)
    frame = frame_for(size, box, frame)
    recipe = recipe_for(frame, symmetry, minimal, givens, fill, kind, grade, variant, balanced)
    finish = column_adder(columns, timeout)
    if seed is None:
        seed = random_seed()
        tell(f"note: --seed {seed} makes these again")

    def counted(puzzles: Iterator[Puzzle]) -> Iterator[Puzzle]:
        for puzzle in puzzles:
            out.done += 1
            yield puzzle

    suffix = output.suffix if output else None
    if form is None and not suffix and (variant is not None or not recipe.frame.is_classic):
        form = "toml" if count == 1 and not finish else "jsonl"
    form = form_for(form, output, bool(finish))
    with out:
        out.open()
        out.total = count
        puzzles = counted(generated(recipe, count, seed, timeout, jobs, finish=finish))
        # The progress line lasts until there is something to show.
        first = next(puzzles)
        write_puzzles(chain([first], puzzles), out.stream, form, bool(finish))
