"""Files that are written whole, or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from adapters.errors import OperatorError


def check_writable(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise OperatorError(f"Cannot write {path}: give a file's name, in a folder that exists.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a file to write, which takes the path's place if the block ends well."""
    check_writable(path)
    draft = path.with_name(f".{path.name}.partial")
    try:
        draft.unlink(missing_ok=True)  # a killed run's
        yield draft
        draft.replace(path)
    except OSError as error:
        raise OperatorError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)
