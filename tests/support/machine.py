"""What this machine lacks is skipped and named, unless the run must be complete."""

import os
import shutil
from contextlib import suppress

import pytest

from adapters import graphiql
from adapters.errors import OperatorError
from adapters.local_judge.files import is_downloaded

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


def need_graphiql():
    with suppress(OperatorError):
        graphiql.fetch()
    need(graphiql.is_fetched(), "GraphiQL, which `doctor` fetches")


def need_local_judge():
    """A complete run downloads it."""
    found = is_downloaded() or os.environ.get(COMPLETE)
    need(found, "the local judge's large model, which `make judge` fetches")
