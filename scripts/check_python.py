"""Tells `make` whether this Python can install ThinkLink. Old Pythons must be able to run it.

The limits are those of onnxruntime's wheels in uv.lock: it has no source package.
"""

import platform
import sys
import sysconfig
from importlib.util import find_spec

OLDEST, NEWEST = (3, 11), (3, 14)
OLDEST_MACOS = (14,)
OLDEST_GLIBC = (2, 28)


def fault() -> str:
    system, processor = platform.system(), platform.machine()
    if system == "Darwin":
        if processor != "arm64":
            return "it runs on an Intel Mac, or was built for one"
        if _numbers(platform.mac_ver()[0]) < OLDEST_MACOS:
            return f"this is macOS {platform.mac_ver()[0]}"
    elif system != "Linux" or processor not in ("x86_64", "aarch64"):
        return f"this is {system} on {processor}"
    elif _numbers(platform.libc_ver()[1]) < OLDEST_GLIBC:
        return "this Linux has an old glibc, or none"
    if not OLDEST <= _numbers(platform.python_version())[:2] <= NEWEST:
        return f"it is Python {platform.python_version()}"
    if platform.python_implementation() != "CPython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "it is not the standard build of CPython"
    if not find_spec("ensurepip"):
        return "it cannot make a virtual environment (on Debian, install python3-venv)"
    return ""


def _numbers(version: str) -> "tuple[int, ...]":
    return tuple(int(part) for part in version.split(".") if part.isdigit())


if __name__ == "__main__":
    reason = fault()
    if reason:
        sys.stdout.write(f"Cannot use {sys.executable}: {reason}.\n")
        sys.exit(1)
