"""The installed `thinklink` command. The wheel has this file as `thinklink/__init__.py`."""

import sys
from pathlib import Path


def launch() -> None:
    # The wheel keeps `api`, `main` and the rest beside this file, out of other programs' way.
    # First on the path, they come before any others of those names, in spawned workers too.
    sys.path.insert(0, str(Path(__file__).parent))
    from main import cli

    cli()
