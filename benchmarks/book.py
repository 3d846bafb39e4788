"""The time and memory of a book, of shuffled copies and of traces, as their input grows."""

from harness import SATDOKU, main, measure, report


def _first(corpus, scratch, count):
    lines = (corpus / "classic" / "17-clue.txt").read_text().splitlines()
    puzzles = [line for line in lines if line[:1] in "0123456789."]
    (path := scratch / f"{count}.txt").write_text("\n".join(puzzles[:count]) + "\n")
    return path


def _growth(corpus, scratch, counts, command, output, *options):
    for count in counts:
        (target := scratch / output).unlink(missing_ok=True)
        whole = [*SATDOKU, command, _first(corpus, scratch, count), "-o", target, *options]
        cost = measure(whole, one_core=True, watch_memory=True)
        report(f"{count:,} puzzles, CPU time", cost.cpu, " s")
        report(f"{count:,} puzzles, memory", cost.megabytes, " MB")
        report(f"{count:,} puzzles, file", target.stat().st_size / 2**20, " MB")


def book(corpus, scratch):
    _growth(corpus, scratch, (250, 1000), "render", "book.pdf", "--solutions")


def shuffle(corpus, scratch):
    _growth(corpus, scratch, (4000, 40_000), "convert", "copies.txt", "--shuffle", 10, "--seed", 1)


def traces(corpus, scratch):
    _growth(corpus, scratch, (2000, 8000), "explain", "traces.parquet")


if __name__ == "__main__":
    main(__doc__, book, shuffle, traces)
