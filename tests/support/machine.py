"""What this machine lacks is skipped and named, unless the run must be complete."""

import os

import pytest

COMPLETE = "COMPLETE_TEST_RUN"


def need(found, what):
    if found:
        return found
    if os.environ.get(COMPLETE):
        pytest.fail(f"{COMPLETE} is set, but this machine has no {what}")
    pytest.skip(f"for want of {what}")
