"""A sentence model that runs here, through ONNX Runtime."""

import hashlib
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from adapters.columns import Vector
from adapters.errors import OperatorError
from adapters.model_hub import fetch
from adapters.threads import Threads

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

MODEL = "all-MiniLM-L6-v2"

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
# The fp32 file. A quantized model's vector for a text shifts with the rest of its batch.
_WEIGHTS_SHA256 = "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"
_OFFLINE = "Without a network, copy the model into a folder and set THINKLINK_MODEL_DIR."
_BATCH = 32
_MAX_TOKENS = 128


class LocalEmbedder:
    def __init__(self, folder: Path | None, *, preload: bool = True) -> None:
        self._folder = folder
        self.model = _locate(folder)[0]  # now, so that a missing file stops the start
        self._loading = threading.Lock()
        if preload:
            _load(folder)
        # Two threads, so that an import never keeps a player's guess waiting.
        self._threads = Threads("embedding", 2, queue=1000)

    async def embed(self, texts: Sequence[str]) -> Vector:
        return await self._threads.run(self._embed, texts)

    async def aclose(self) -> None:
        self._threads.close()

    def _embed(self, texts: Sequence[str]) -> Vector:
        with self._loading:
            sentences = SentenceModel(self._folder)
        return sentences.embed(texts)


class SentenceModel:
    def __init__(self, folder: Path | None) -> None:
        self._tokenizer, self._session, self._inputs = _load(folder)

    def embed(self, texts: Sequence[str]) -> Vector:
        encoded = [self._tokenizer.encode(text).ids for text in texts]
        # Texts of one length share a batch, which leaves no padding to compute or to mask.
        by_length: dict[int, list[int]] = {}
        for index, tokens in enumerate(encoded):
            by_length.setdefault(len(tokens), []).append(index)
        vectors: dict[int, Vector] = {}
        for indexes in by_length.values():
            for start in range(0, len(indexes), _BATCH):
                batch = indexes[start : start + _BATCH]
                vectors.update(zip(batch, self._pool([encoded[i] for i in batch]), strict=True))
        return np.stack([vectors[index] for index in range(len(texts))])

    def _pool(self, tokens: list[list[int]]) -> Vector:
        ids = np.array(tokens, dtype=np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
        mean: Vector = states.mean(axis=1)
        mean /= np.linalg.norm(mean, axis=1, keepdims=True)
        return mean


@cache
def _locate(folder: Path | None) -> tuple[str, Path, Path]:
    """The model's name, its vocabulary and its weights."""
    if folder is None:
        vocabulary = fetch(REPOSITORY, REVISION, "tokenizer.json", advice=_OFFLINE)
        weights = fetch(REPOSITORY, REVISION, "onnx/model.onnx", advice=_OFFLINE)
    else:
        vocabulary = _find(folder, "tokenizer.json")
        weights = _find(folder, "model.onnx", "onnx/model.onnx")
    return MODEL if folder is None else _identify(weights), vocabulary, weights


@cache
def _load(folder: Path | None) -> tuple["Tokenizer", "InferenceSession", list[str]]:
    import onnxruntime  # 20 MB that an idle worker does without
    from tokenizers import Tokenizer

    _, vocabulary, weights = _locate(folder)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more only fight the other requests for the same cores
    try:
        tokenizer = Tokenizer.from_file(str(vocabulary))
        session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
    except Exception as error:  # neither library has a narrower class
        raise OperatorError(f"Cannot load the model in {vocabulary.parent}: {error}") from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    return tokenizer, session, [entry.name for entry in session.get_inputs()]


def _find(folder: Path, *names: str) -> Path:
    for name in names:
        if (folder / name).is_file():
            return folder / name
    raise OperatorError(f"THINKLINK_MODEL_DIR: {folder} holds no {' or '.join(names)}.")


def _identify(weights: Path) -> str:
    """Names a model by its content, so that another one's vectors never pass for the default's."""
    with weights.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return MODEL if digest == _WEIGHTS_SHA256 else f"onnx-{digest[:12]}"
