"""Compile the kernel, keep it in one of the files that are named, and print it in hexadecimal."""

import os
import signal
import sys
from pathlib import Path
from threading import Thread

from satdoku_backends.bulk.machine_code import (
    ENTRY_POINT,
    HEADING,
    build_once,
    link,
    target_machine,
)


def object_file() -> bytes:
    import llvmlite.binding as llvm
    from numba import cfunc, types

    from satdoku_backends.bulk.kernel.search import advance

    llvm.check_jit_execution()
    words, octets = types.CPointer(types.int64), types.CPointer(types.uint8)
    signature = types.int64(words, octets, words, octets, *[words] * 6)
    function = cfunc(signature, error_model="numpy", _nrt=False)(advance)
    module = llvm.parse_assembly(function.inspect_llvm())
    module.get_function(function.native_name).name = ENTRY_POINT
    # LLVM can then see that nothing raises, and drops the calls into Numba that would report it.
    for each in module.functions:
        if not each.is_declaration and each.name != ENTRY_POINT:
            each.linkage = "internal"
    machine = target_machine()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    code: bytes = machine.emit_object(module)
    # LLVM aborts on a symbol that it cannot find. That had better happen here.
    needed = [each.name for each in module.functions if each.is_declaration]
    if any(name.startswith(("numba", "NRT")) for name in needed):
        sys.exit(f"the kernel needs Numba's runtime: {needed}")
    link(code)
    return code


def _end_with_parent(lifeline: int) -> None:
    """A byte releases this process, which then leaves the user's folder and terminal."""
    if not os.read(lifeline, 1):
        os._exit(1)
    os.chdir(sys.prefix)
    if sys.platform != "win32":
        os.setsid()


if __name__ == "__main__":
    # A notebook outlives its Ctrl-C, and still wants the kernel.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Standard input closes only when the parent is gone.
    lifeline = os.dup(0)
    # On Windows, loading a library would wait for a read of standard input itself.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Thread(target=_end_with_parent, args=[lifeline], daemon=True).start()
    code = build_once(object_file, list(map(Path, sys.argv[1:])))
    print(f"\n{HEADING}{code.hex()}.", flush=True)
