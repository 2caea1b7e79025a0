import os
import platform
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from scripts import check_python
from tests.support.machine import need
from tests.support.processes import ROOT


@pytest.mark.parametrize(
    ("system", "processor", "release", "python", "fault"),
    [
        ("Linux", "x86_64", "2.28", "3.11.0", ""),
        ("Linux", "aarch64", "2.41", "3.14.2", ""),
        ("Darwin", "arm64", "14.0", "3.13.1", ""),
        ("Linux", "x86_64", "2.36", "3.10.12", "Python 3.10"),
        ("Linux", "x86_64", "2.36", "3.15.0rc1", "Python 3.15"),
        ("Linux", "x86_64", "2.17", "3.12.0", "glibc"),
        ("Linux", "x86_64", "", "3.12.0", "glibc"),
        ("Linux", "armv7l", "2.36", "3.12.0", "armv7l"),
        ("Darwin", "x86_64", "15.1", "3.12.0", "Intel Mac"),
        ("Darwin", "arm64", "13.6.1", "3.12.0", "macOS 13"),
    ],
)
def test_a_python_that_cannot_work_is_told_why(
    monkeypatch, system, processor, release, python, fault
):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: processor)
    monkeypatch.setattr(platform, "mac_ver", lambda: (release,))
    monkeypatch.setattr(platform, "libc_ver", lambda: ("glibc", release))
    monkeypatch.setattr(platform, "python_version", lambda: python)
    found = check_python.fault()
    assert fault in found if fault else not found


def test_the_limits_are_those_of_the_locked_wheels():
    lock = tomllib.loads((ROOT / "uv.lock").read_text())
    [wheels] = [str(each["wheels"]) for each in lock["package"] if each["name"] == "onnxruntime"]

    def versions(pattern):
        return {(int(major), int(minor)) for major, minor in re.findall(pattern, wheels)}

    pythons = versions(r"-cp(3)(\d+)-")
    assert (min(pythons), max(pythons)) == (check_python.OLDEST, check_python.NEWEST)
    assert lock["requires-python"] == f">=3.{min(pythons)[1]}, <3.{max(pythons)[1] + 1}"
    assert versions(r"macosx_(\d+)_(\d+)") == {(*check_python.OLDEST_MACOS, 0)}
    assert versions(r"manylinux_(\d+)_(\d+)") == {check_python.OLDEST_GLIBC}


def test_make_takes_the_first_python_that_works_or_says_what_is_needed(tmp_path):
    program = need(shutil.which("make"), "make")
    (tmp_path / "scripts").symlink_to(ROOT / "scripts")
    # Passes the real check, and then stands in for a slow `venv` by naming itself and failing.
    good = tmp_path / "good"
    good.write_text(f'#!/bin/sh\n[ "$1" = -m ] && echo chosen && exit 1\n"{sys.executable}" "$@"')
    good.chmod(0o755)

    def make(pythons):
        command = [program, "-f", ROOT / "Makefile", ".tools/bin/uv", f"PYTHON={pythons}"]
        environment = {"PATH": os.environ["PATH"]}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    assert make("./absent false ./good").stdout == "chosen\n"
    refused = make("./absent false")
    assert refused.returncode
    assert "needs Python 3.11 to 3.14" in refused.stderr
    assert not (tmp_path / ".tools").exists()
