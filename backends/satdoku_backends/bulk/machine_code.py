"""Getting the kernel as a function: from the cache, or else from Numba in another process.

Numba's own cache would cost every run the import of Numba, which is ten times that of llvmlite. A
compiler in this process could not be interrupted, and would stay in memory.
"""

import ctypes
import hashlib
import os
import re
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from satdoku.plugins import BackendError

ENTRY_POINT = "advance"
# It sets the code apart from whatever else the compiler's process prints.
HEADING = "object file: "
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 10)
_PACKAGE = Path(__file__).parent
_DIGEST_BYTES = hashlib.sha256().digest_size

Kernel = Callable[..., int]


def _cpu() -> tuple[str, str]:
    """Its name and features. Numba's variables choose another, as they do for Numba."""
    import llvmlite.binding as llvm

    if name := os.environ.get("NUMBA_CPU_NAME"):
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def target_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = _cpu()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, jit=True)


def link(code: bytes) -> Kernel:
    import llvmlite.binding as llvm

    # Where executable memory is forbidden, linking would succeed and the first call crash.
    llvm.check_jit_execution()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    function = _PROTOTYPE(engine.get_function_address(ENTRY_POINT))
    # The code lives as long as its engine does.
    vars(function)["engine"] = engine
    return function


def _cache_files() -> list[Path]:
    """Where the code may be kept, best first. The name changes with all that the code rests on."""
    import llvmlite

    numba = find_spec("numba")
    digest = hashlib.sha256(repr((llvmlite.__version__, numba and numba.origin, _cpu())).encode())
    for source in [_PACKAGE / "layout.py", *sorted((_PACKAGE / "kernel").glob("*.py"))]:
        digest.update(source.read_bytes())
    own = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folders = [
        Path(os.environ.get("NUMBA_CACHE_DIR") or _PACKAGE / "__pycache__"),
        Path(own or os.path.expanduser("~/.cache"), "satdoku"),
    ]
    return [folder / f"bulk-{digest.hexdigest()[:20]}.bin" for folder in folders]


def _is_trusted(status: os.stat_result) -> bool:
    """Whether only the user, or someone who could change the package anyway, can write the file."""
    if sys.platform == "win32":
        return True
    owners = os.geteuid(), _PACKAGE.stat().st_uid, 0
    is_shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return stat.S_ISREG(status.st_mode) and status.st_uid in owners and not is_shared


def _cached(path: Path) -> bytes | None:
    """A file starts with the digest of the rest, so that half of one is never run."""
    with suppress(OSError):
        if _is_trusted(status := path.lstat()):
            with path.open("rb") as stream:
                if os.path.samestat(status, os.fstat(stream.fileno())):
                    digest, code = stream.read(_DIGEST_BYTES), stream.read()
                    return code if hashlib.sha256(code).digest() == digest else None
    return None


def _store(code: bytes, path: Path) -> None:
    """In a new file, since one that is there may be another's, or a link."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=partial(os.open, mode=0o644)) as stream:
        stream.write(hashlib.sha256(code).digest() + code)


def _compile() -> bytes:
    import subprocess

    command = [sys.executable, "-P", "-m", f"{__package__}.kernel"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "NUMBA_DISABLE_JIT": "0"}
    theirs, ours = os.pipe()
    with open(theirs, "rb") as lifeline, open(ours, "wb"):
        done = subprocess.run(command, stdin=lifeline, capture_output=True, env=environment)
    printed = re.search(rf"{HEADING}([0-9a-f]+)\.".encode(), done.stdout)
    if done.returncode or not printed:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        raise BackendError(said[-1] if said else f"the compiler's status was {done.returncode}")
    return bytes.fromhex(printed[1].decode())


def is_compiled() -> bool:
    return bool(kernel.cache_info().currsize) or any(map(_cached, _cache_files()))


@cache
def kernel() -> Kernel:
    """Raises BackendError if it cannot be compiled, and OSError if it may not be run."""
    paths = _cache_files()
    code = next(filter(None, map(_cached, paths)), None)
    if code is None:
        code = _compile()
        for path in paths:
            with suppress(OSError):
                _store(code, path)
                break
    return link(code)
