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
    from satdoku.cli.streams import open_output, refuse_to_overwrite

    form = options.form_to_print(form, output)
    for path in (output, reporting.html, reporting.markdown, reporting.latex):
        refuse_to_overwrite(files, path)
    with open_output(output, form is None or form.is_for_people) as stream:
        comparison = report(files, **reporting._asdict())
        comparisons.show(comparison, form, stream)
    comparisons.tell_problems(comparison)
    return comparison.exit_status
