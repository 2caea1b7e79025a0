"""What this machine lacks is skipped and named, unless the run must be complete."""

import os
import shutil

import pytest

COMPLETE = "COMPLETE_TEST_RUN"


def need(found, what):
    if found:
        return found
    if os.environ.get(COMPLETE):
        pytest.fail(f"{COMPLETE} is set, but this machine has no {what}")
    pytest.skip(f"for want of {what}")


def need_node_packages(folder):
    found = shutil.which("npm") and (folder / "node_modules").is_dir()
    need(found, "Node.js and `make node-packages`")
