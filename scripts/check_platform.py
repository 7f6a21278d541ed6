"""Refuse, in one sentence, a platform that the pinned versions have no wheels for."""

import platform
import sys

SUPPORTED = "Python 3.11 to 3.14, on Linux or on macOS 14 or later with Apple silicon"


def fault(python: tuple, system: str, machine: str, macos: str) -> "str | None":
    if not (3, 11) <= python <= (3, 14):
        return "this is Python {}.{} (name another with make PYTHON=python3.12)".format(*python)
    if system == "Darwin" and machine != "arm64":
        return "this is an Intel Mac, or an Intel build of Python"
    if system == "Darwin" and int(macos.partition(".")[0]) < 14:
        return "this is macOS " + macos
    if system not in ("Linux", "Darwin") or machine not in ("x86_64", "aarch64", "arm64"):
        return "this is " + system + " on " + machine
    return None


if __name__ == "__main__":
    found = fault(
        sys.version_info[:2], platform.system(), platform.machine(), platform.mac_ver()[0]
    )
    sys.exit(found and "boardlab needs " + SUPPORTED + ", but " + found + ".")
