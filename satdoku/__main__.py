import gc
import sys

from satdoku.errors import Exit


def main() -> None:
    # Imports and batches make many objects and hardly any cycles.
    gc.set_threshold(100_000, 50, 50)
    # Once glibc has freed a block this large, it reuses smaller ones and spares their page faults.
    bytes(16 << 20)
    # The import is inside, so that an early Ctrl-C gives no traceback either.
    try:
        from satdoku.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
    finally:
        # Spares the interpreter a last search for cycles.
        gc.freeze()


if __name__ == "__main__":
    main()
