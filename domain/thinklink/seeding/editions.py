"""The bundled prompts' files. Each release that mends them is an edition."""

from importlib.resources import files
from pathlib import Path

_SEEDS = Path(str(files("seeds")))
# N.csv holds the rows of edition N - 1 that edition N drops or moves to another idea.
_WITHDRAWN = {int(path.stem): path for path in (_SEEDS / "withdrawn").glob("*.csv")}

EDITION = max(_WITHDRAWN)


def bundled_files() -> list[Path]:
    return sorted((_SEEDS / "prompts").glob("*.csv"))


def withdrawn_since(edition: int) -> list[Path]:
    """Newest first, so that the row read last is the one that a database of `edition` has."""
    return [_WITHDRAWN[later] for later in range(EDITION, edition, -1)]
