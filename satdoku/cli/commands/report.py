from typing import Annotated

from typer import Argument

from satdoku.cli import comparisons, options


def command(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Rows that `compare --csv` saved.")
    ],
    *,
    reporting: comparisons.Reporting,
    form: comparisons.Format = None,
    output: options.Output = None,
) -> int:
    """Make the tables and the report of a comparison from its saved rows."""
    from satdoku.api.report import report
    from satdoku.cli.output import Output, refuse_to_overwrite

    form = options.form_to_print(form, output)
    for path in (reporting.html, reporting.markdown, reporting.latex):
        refuse_to_overwrite(files, path)
    with Output(output, files, form is None or form.is_for_people) as out:
        out.open()
        comparison = report(files, **reporting._asdict())
        comparisons.show(comparison, form, out.stream)
    comparisons.tell_problems(comparison)
    return comparison.exit_status
