from functools import partial

from satdoku.cli import options


def command(
    source: options.Input,
    reading: options.Reading,
    progress: options.OwnDigits = None,
    encoding: options.Encoding = None,
    backend: options.Backend = None,
    no_presolve: options.NoPresolve = False,
    timeout: options.Timeout = None,
    cross_check: options.CrossChecking = options.CrossCheck.AUTO,
    jobs: options.Jobs = None,
    form: options.DetailFormat = None,
    output: options.Output = None,
) -> int:
    """Say why a puzzle is not proper, and how to mend it; or check your digits."""
    from satdoku.api.diagnose import diagnose
    from satdoku.cli.detailed_batch import DetailedRun
    from satdoku.cli.inputs import progress_of
    from satdoku.display.reasons import diagnosis_brief, diagnosis_lines
    from satdoku.model.diagnosis import Diagnosis

    work = partial(
        diagnose,
        progress=progress_of(progress),
        encoding=encoding,
        presolve=not no_presolve,
        backend=backend,
        timeout=timeout,
        cross_check=cross_check.value,
    )
    batch = options.detail_batch(source, jobs, form, output)
    return DetailedRun(batch, reading, Diagnosis, work, diagnosis_lines, diagnosis_brief).run()
