"""A model that says how surely one sentence follows from another, run through ONNX Runtime."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from adapters.errors import OperatorError
from adapters.local_judge.files import MAX_TOKENS, graph_file, vocabulary_file

Claim = tuple[str, str]  # a premise, and what is said to follow from it


class Entailment:
    def __init__(self, progress: Callable[[float], None]) -> None:
        vocabulary, graph = vocabulary_file(), graph_file(progress)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are the server's
        try:
            self._tokenizer = Tokenizer.from_file(str(vocabulary))
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        except Exception as error:  # neither library has a narrower class
            raise OperatorError(
                f"Cannot load {graph} with {vocabulary} ({error}). Delete them to start afresh."
            ) from error
        self._tokenizer.no_padding()
        self._special = set(self._tokenizer.get_added_tokens_decoder())
        self._start, self._end = map(self._tokenizer.token_to_id, ("[CLS]", "[SEP]"))

    def log_odds(self, claims: Sequence[Claim]) -> list[float]:
        """Each depends on its own claim alone. A claim that is too long to read never holds."""
        encoded = [
            (self._start, *self._encode(premise), self._end, *self._encode(conclusion), self._end)
            for premise, conclusion in claims
        ]
        odds: dict[tuple[int, ...], float] = {}
        # Claims of one length share a batch, which leaves no padding to compute or to mask.
        for length in {len(tokens) for tokens in encoded if len(tokens) <= MAX_TOKENS}:
            batch = list({tokens for tokens in encoded if len(tokens) == length})
            logits = self._session.run(None, {"tokens": np.array(batch, dtype=np.int64)})[0]
            odds.update(zip(batch, (logits[:, 0] - logits[:, 1]).tolist(), strict=True))
        return [odds.get(tokens, -math.inf) for tokens in encoded]

    def _encode(self, text: str) -> list[int]:
        tokens = self._tokenizer.encode(text, add_special_tokens=False).ids
        return [token for token in tokens if token not in self._special]
