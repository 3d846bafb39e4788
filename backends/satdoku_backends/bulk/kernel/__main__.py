"""Compile the kernel, and print its object file in hexadecimal."""

import os
import sys
from threading import Thread

import llvmlite.binding as llvm
from numba import cfunc, types

from satdoku_backends.bulk.kernel.search import advance
from satdoku_backends.bulk.machine_code import ENTRY_POINT, HEADING, link, target_machine

_WORDS, _BYTES = types.CPointer(types.int64), types.CPointer(types.uint8)
_SIGNATURE = types.int64(_WORDS, _BYTES, _WORDS, _BYTES, *[_WORDS] * 6)


def object_file() -> bytes:
    function = cfunc(_SIGNATURE, error_model="numpy", _nrt=False)(advance)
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
    os.read(lifeline, 1)
    os._exit(1)


if __name__ == "__main__":
    # Standard input closes only when the parent is gone.
    lifeline = os.dup(0)
    # On Windows, loading a library would wait for a read of standard input itself.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Thread(target=_end_with_parent, args=[lifeline], daemon=True).start()
    print(f"\n{HEADING}{object_file().hex()}.", flush=True)
