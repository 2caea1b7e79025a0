"""Model files from Hugging Face, downloaded once."""

from pathlib import Path

import structlog
from huggingface_hub import hf_hub_download, try_to_load_from_cache

from adapters.errors import OperatorError

log = structlog.get_logger()


def fetch(repository: str, revision: str, name: str) -> Path:
    cached = try_to_load_from_cache(repository, name, revision=revision)
    if isinstance(cached, str):
        return Path(cached)
    log.info("Downloading a model file, this once", model=repository, file=name)
    try:
        return Path(hf_hub_download(repository, name, revision=revision))
    except Exception as error:  # the hub lets its HTTP client's own errors through
        raise OperatorError(
            f"Cannot download {name} of {repository} from huggingface.co ({error}). "
            "Without a network, copy the model into a folder and set THINKLINK_MODEL_DIR."
        ) from error
