"""Turns a DeBERTa-v3-large classifier's safetensors into an int8 ONNX graph, without torch.

python conversion.py WEIGHTS GRAPH MAX_TOKENS

The graph takes unpadded `tokens` of one length, and gives the classifier's `logits` and the
tokens' `states` a few layers before it.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto, helper, numpy_helper
from safetensors import safe_open

Array = NDArray[Any]

_LAYERS = 24
_RICHEST_LAYER = 20  # later ones forget what the classifier does not need
_HEADS = 16
_HEAD_SIZE = 64
_EPSILON = 1e-7
_ZERO_DISTANCE = 256  # the row of the relative embeddings that stands for a token itself
_BLOCK = 128  # weights that share a scale


class _Graph:
    def __init__(self, weights: Path, max_tokens: int) -> None:
        self._read: Callable[[str], Array] = safe_open(weights, "np").get_tensor
        self._max_tokens = max_tokens  # at most 128: beyond it, the model buckets distances
        self._model = helper.make_model(
            helper.make_graph(
                [],
                "entailment",
                [helper.make_tensor_value_info("tokens", TensorProto.INT64, ["batch", "length"])],
                [],
            ),
            ir_version=10,
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        )
        self._distances = self._distance_embeddings()
        self._distance_rows = self._rows_by_distance()

    def build(self) -> ModelProto:
        table = self._read("deberta.embeddings.word_embeddings.weight")
        states = self._op("Cast", self._op("Gather", table, "tokens"), to=TensorProto.FLOAT)
        states = self._norm(states, "deberta.embeddings.LayerNorm")
        for index in range(_LAYERS):
            layer = f"deberta.encoder.layer.{index}"
            attended = self._attend(states, f"{layer}.attention.self")
            states = self._add_to(states, attended, f"{layer}.attention.output")
            widened = self._op("Gelu", self._linear(states, f"{layer}.intermediate.dense"))
            states = self._add_to(states, widened, f"{layer}.output")
            if index + 1 == _RICHEST_LAYER:
                self._output("states", states)
        first = self._op("Gather", states, np.array(0), axis=1)
        pooled = self._op("Gelu", self._linear(first, "pooler.dense"))
        self._output("logits", self._linear(pooled, "classifier"))
        return self._model

    def _attend(self, states: str, name: str) -> str:
        """Sums three scores: content to content, content to distance, and distance to content."""
        query, key, value = (
            self._heads(self._linear(states, f"{name}.{part}_proj"))
            for part in ("query", "key", "value")
        )
        forward, backward = self._distance_rows
        scores = self._op(
            "Sum",
            self._op("MatMul", query, self._flip(key)),
            self._by_distance(query, f"{name}.key_proj", forward),
            self._flip(self._by_distance(key, f"{name}.query_proj", backward)),
        )
        scaled = self._op("Mul", scores, np.array((3 * _HEAD_SIZE) ** -0.5, np.float32))
        mixed = self._op("MatMul", self._op("Softmax", scaled), value)
        by_token = self._op("Transpose", mixed, perm=[0, 2, 1, 3])
        return self._op("Reshape", by_token, np.array([0, 0, -1]))

    def _by_distance(self, content: str, projection: str, rows: str) -> str:
        weight, bias = self._parameters(projection)
        projected = (self._distances @ weight.T + bias).reshape(-1, _HEADS, _HEAD_SIZE)
        scores = self._op("MatMul", content, projected.transpose(1, 2, 0))
        return self._op("GatherElements", scores, rows, axis=3)

    def _distance_embeddings(self) -> Array:
        table = self._read("deberta.encoder.rel_embeddings.weight").astype(np.float32)
        rows = table[_ZERO_DISTANCE - self._max_tokens : _ZERO_DISTANCE + self._max_tokens]
        centred = rows - rows.mean(axis=1, keepdims=True)
        scale, shift = self._parameters("deberta.encoder.LayerNorm")
        normed: Array = centred / np.sqrt(rows.var(axis=1, keepdims=True) + _EPSILON) * scale
        return normed + shift

    def _rows_by_distance(self) -> list[str]:
        """For every two tokens, the row that embeds their distance: one way, and the other."""
        positions = np.arange(self._max_tokens)
        rows = positions[:, None] - positions + self._max_tokens
        batch, length = self._op("Shape", "tokens", end=1), self._op("Shape", "tokens", start=1)
        square = self._op("Concat", length, length, axis=0)
        shape = self._op("Concat", batch, np.array([_HEADS]), square, axis=0)
        return [
            self._op("Expand", self._op("Slice", each, np.array([0, 0]), square), shape)
            for each in (rows, rows.T)
        ]

    def _linear(self, states: str, name: str) -> str:
        """MatMulNBits quantizes each token by itself, so a text's batch never sways its logits."""
        weight, bias = self._parameters(name)
        blocks = weight.reshape(len(weight), -1, _BLOCK)
        scales = np.abs(blocks).max(axis=2) / 127
        product = self._op(
            "MatMulNBits",
            states,
            (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8),
            scales,
            domain="com.microsoft",
            N=weight.shape[0],
            K=weight.shape[1],
            bits=8,
            block_size=_BLOCK,
            accuracy_level=4,  # int8 arithmetic
        )
        return self._op("Add", product, bias)

    def _add_to(self, states: str, change: str, name: str) -> str:
        total = self._op("Add", states, self._linear(change, f"{name}.dense"))
        return self._norm(total, f"{name}.LayerNorm")

    def _norm(self, states: str, name: str) -> str:
        return self._op("LayerNormalization", states, *self._parameters(name), epsilon=_EPSILON)

    def _heads(self, states: str) -> str:
        split = self._op("Reshape", states, np.array([0, 0, _HEADS, _HEAD_SIZE]))
        return self._op("Transpose", split, perm=[0, 2, 1, 3])

    def _flip(self, heads: str) -> str:
        return self._op("Transpose", heads, perm=[0, 1, 3, 2])

    def _parameters(self, name: str) -> list[Array]:
        return [self._read(f"{name}.{part}").astype(np.float32) for part in ("weight", "bias")]

    def _op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{kind}_{len(self._model.graph.node)}"
        self._model.graph.node.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _output(self, name: str, source: str) -> None:
        self._model.graph.node.append(helper.make_node("Identity", [source], [name]))
        self._model.graph.output.append(
            helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
        )

    def _constant(self, values: Array) -> str:
        name = f"constant_{len(self._model.graph.initializer)}"
        self._model.graph.initializer.append(numpy_helper.from_array(values, name))
        return name


def convert(weights: Path, graph: Path, max_tokens: int) -> None:
    graph.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(graph.with_suffix(".lock")):
        if not graph.exists():
            unfinished = graph.with_suffix(".part")
            unfinished.write_bytes(_Graph(weights, max_tokens).build().SerializeToString())
            unfinished.replace(graph)


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
