"""The entailment model's files: downloaded once, and converted once."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from huggingface_hub import constants

from adapters.errors import OperatorError
from adapters.model_hub import cached, fetch

REPOSITORY = "MoritzLaurer/deberta-v3-large-zeroshot-v2.0"
REVISION = "cf44676c28ba7312e5c5f8f8d2c22b3e0c9cdae2"
MAX_TOKENS = 48

_VOCABULARY = "tokenizer.json"
_WEIGHTS = "model.safetensors"
_CONVERSION = 2  # goes up when conversion.py would write another graph
_DOWNLOAD_SHARE = 0.9
_OFFLINE = "Without a network, copy HF_HOME from a machine that has run the judge."


def is_downloaded() -> bool:
    has_weights = _graph_path().exists() or cached(REPOSITORY, REVISION, _WEIGHTS)
    return bool(has_weights and cached(REPOSITORY, REVISION, _VOCABULARY))


def vocabulary_file() -> Path:
    return fetch(REPOSITORY, REVISION, _VOCABULARY, advice=_OFFLINE)


def graph_file(progress: Callable[[float], None]) -> Path:
    graph = _graph_path()
    if not graph.exists():
        weights = fetch(
            REPOSITORY,
            REVISION,
            _WEIGHTS,
            advice=_OFFLINE,
            progress=lambda share: progress(share * _DOWNLOAD_SHARE),
        )
        progress(_DOWNLOAD_SHARE)
        _convert(weights, graph)
    return graph


def _graph_path() -> Path:
    name = f"{REVISION[:12]}-{MAX_TOKENS}-{_CONVERSION}.onnx"
    return Path(constants.HF_ASSETS_CACHE, "thinklink", "judge", name)


def _convert(weights: Path, graph: Path) -> None:
    """In a process of its own, which leaves the server its GIL and gives the memory back."""
    script = Path(__file__).with_name("conversion.py")
    command = [sys.executable, "-P", str(script), str(weights), str(graph), str(MAX_TOKENS)]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)  # noqa: S603
    if ended.returncode:
        cause = ended.stderr.strip().rpartition("\n")[2] or f"exit status {ended.returncode}"
        raise OperatorError(
            f"Cannot convert {weights} into {graph} ({cause}). "
            "It takes 2 GB of memory, and 0.6 GB in a writable HF_HOME."
        )
