import sys

from satdoku.errors import Exit


def main() -> None:
    # The import is inside, so that an early Ctrl-C gives no traceback either.
    try:
        from satdoku.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)


if __name__ == "__main__":
    main()
