"""Everything that differs between operating systems."""

import sys

if sys.platform == "win32":
    from satdoku.system import windows as _native
else:
    from satdoku.system import posix as _native

ProcessGroup = _native.ProcessGroup
cpu_time = _native.cpu_time
die_with_parent = _native.die_with_parent
lock_file = _native.lock_file
lower_priority = _native.lower_priority
make_private = _native.make_private
physical_memory = _native.physical_memory
replace_file = _native.replace_file
