"""Model files from Hugging Face, downloaded once."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import structlog
from filelock import FileLock
from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
from huggingface_hub.file_download import repo_folder_name
from huggingface_hub.utils.tqdm import tqdm

from adapters.errors import OperatorError

log = structlog.get_logger()


def cached(repository: str, revision: str, name: str) -> Path | None:
    found = try_to_load_from_cache(repository, name, revision=revision)
    return Path(found) if isinstance(found, str) else None


def fetch(
    repository: str,
    revision: str,
    name: str,
    *,
    advice: str,
    progress: Callable[[float], None] | None = None,
) -> Path:
    """`advice` tells an operator what to do without a network."""
    if found := cached(repository, revision, name):
        return found
    log.info("Downloading a model file, this once", model=repository, file=name)
    bar = _reporting_to(progress) if progress else None
    try:
        folder = Path(
            constants.HF_HUB_CACHE, repo_folder_name(repo_id=repository, repo_type="model")
        )
        with FileLock(folder / "thinklink.lock"):
            # The hub starts an interrupted download afresh, and would keep its remains for good.
            for remains in folder.glob("blobs/*.incomplete"):
                remains.unlink()
            return Path(hf_hub_download(repository, name, revision=revision, tqdm_class=bar))
    except Exception as error:  # the hub lets its HTTP client's own errors through
        raise OperatorError(
            f"Cannot download {name} of {repository} from huggingface.co ({error}). {advice}"
        ) from error


def _reporting_to(progress: Callable[[float], None]) -> type[tqdm]:
    furthest = 0.0  # a download may have two bars: bytes received, and bytes written

    class UnseenBar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": False, "file": io.StringIO()})  # type: ignore[no-untyped-call]

        def display(self, *_: object, **__: object) -> None:
            nonlocal furthest
            if self.total:
                furthest = max(furthest, min(self.n / self.total, 1))
                progress(furthest)

    return UnseenBar
