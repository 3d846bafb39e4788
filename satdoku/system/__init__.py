"""Everything that differs between operating systems."""

import sys

if sys.platform == "win32":
    from satdoku.system.windows import ProcessGroup, die_with_parent, lock_file, replace_file
else:
    from satdoku.system.posix import ProcessGroup, die_with_parent, lock_file, replace_file

__all__ = ["ProcessGroup", "die_with_parent", "lock_file", "replace_file"]
