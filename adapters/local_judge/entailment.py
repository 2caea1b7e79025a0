"""A model that says how surely one sentence follows from another, run through ONNX Runtime."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from adapters.columns import Vector
from adapters.errors import OperatorError
from adapters.local_judge.files import MAX_TOKENS, graph_file, vocabulary_file

Claim = tuple[str, str]  # a premise, and what is said to follow from it


class Prediction(NamedTuple):
    log_odds: float  # that the claim holds
    states: Vector  # the model's own view of the whole claim, its premise and its conclusion


class Entailment:
    def __init__(self, progress: Callable[[float], None]) -> None:
        import onnxruntime  # 20 MB that an idle worker does without
        from tokenizers import Tokenizer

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

    def read(self, claims: Sequence[Claim]) -> list[Prediction | None]:
        """Each reading depends on its own claim alone. A claim that is too long gets none."""
        encoded = [
            (self._start, *self._encode(premise), self._end, *self._encode(conclusion), self._end)
            for premise, conclusion in claims
        ]
        readings: dict[tuple[int, ...], Prediction] = {}
        # Claims of one length share a batch, which leaves no padding to compute or to mask.
        for length in {len(tokens) for tokens in encoded if len(tokens) <= MAX_TOKENS}:
            batch = list({tokens for tokens in encoded if len(tokens) == length})
            outputs = self._session.run(["logits", "states"], {"tokens": np.array(batch, np.int64)})
            for tokens, (holds, fails), states in zip(batch, *outputs, strict=True):
                split = tokens.index(self._end)
                parts = states[0], states[1:split].mean(axis=0), states[split + 1 : -1].mean(axis=0)
                readings[tokens] = Prediction(float(holds - fails), np.concatenate(parts))
        return [readings.get(tokens) for tokens in encoded]

    def log_odds(self, claims: Sequence[Claim]) -> list[float]:
        return [reading.log_odds if reading else -np.inf for reading in self.read(claims)]

    def _encode(self, text: str) -> list[int]:
        tokens = self._tokenizer.encode(text, add_special_tokens=False).ids
        return [token for token in tokens if token not in self._special]
