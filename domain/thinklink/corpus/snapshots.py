"""A prompt's answers, ideas and weights, frozen and shared by every round dealt on them."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
import sqlalchemy as sa
from cachetools import LRUCache
from numpy.typing import NDArray

from adapters.columns import Vector, table_of
from adapters.transaction import Transaction
from domain.thinklink.corpus.matrix import BYTES_A_TEXT, AnswerMatrix
from domain.thinklink.corpus.tables import Answer, Prompt, SnapshotRow
from domain.thinklink.corpus.weights import Crowd
from domain.thinklink.rules import Rules

answers = table_of(Answer)
prompts = table_of(Prompt)
snapshots = table_of(SnapshotRow)


class Idea(NamedTuple):
    id: int
    label: str
    weight: float


class WeighedIdea(NamedTuple):
    """With both weights, so that servers need not agree on the rules to share a snapshot."""

    id: int
    label: str
    by_wordings: float
    by_people: float


@dataclass(frozen=True, eq=False)
class Snapshot:
    id: int
    prompt_id: int
    model: str
    prompt_vector: Vector
    answer_ids: NDArray[np.int64]
    idea_ids: NDArray[np.int64]  # one for each answer
    ideas: tuple[WeighedIdea, ...]  # those that can score
    is_shown: NDArray[np.bool_]  # one for each answer
    crowd: Crowd | None
    misses: frozenset[str] = frozenset()  # compact keys that an operator keeps from matching
    borrowed: Mapping[str, Sequence[int]] = field(default_factory=dict)  # ideas, by base form

    def board(self, rules: Rules) -> list[Idea]:
        """Heaviest first."""
        return self._rankings[rules.weigh_by_people][: rules.board_size]

    @cached_property
    def _rankings(self) -> dict[bool, list[Idea]]:
        by_people = [Idea(each.id, each.label, each.by_people) for each in self.ideas]
        by_wordings = [Idea(each.id, each.label, each.by_wordings) for each in self.ideas]
        for ideas in by_people, by_wordings:
            ideas.sort(key=lambda idea: -idea.weight)
        return {True: by_people, False: by_wordings}

    @cached_property
    def matrix_key(self) -> Hashable:
        """The same for snapshots that differ only in their weights."""
        return self.model, self.answer_ids.tobytes(), self.idea_ids.tobytes()

    @property
    def nbytes(self) -> int:
        texts = len(self.ideas) + len(self.borrowed)
        return self.prompt_vector.nbytes + 64 * len(self.answer_ids) + BYTES_A_TEXT * texts


class _Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Cached = TypeVar("Cached", bound=_Sized)


class Snapshots:
    """Loads snapshots and their matrices, and keeps the latest within a limit of bytes."""

    def __init__(self, max_bytes: int) -> None:
        self._cache: LRUCache[Hashable, Any] = LRUCache(max_bytes, lambda value: value.nbytes)
        self._lock = threading.Lock()

    @property
    def nbytes(self) -> float:
        return self._cache.currsize

    def get(self, tx: Transaction, snapshot_id: int) -> Snapshot:
        return self._through(snapshot_id, lambda: _load_snapshot(tx, snapshot_id))

    def matrix(self, tx: Transaction, snapshot: Snapshot) -> AnswerMatrix:
        return self._through(snapshot.matrix_key, lambda: _load_matrix(tx, snapshot))

    def cached(self, snapshot_id: int | None) -> tuple[Snapshot, AnswerMatrix] | None:
        with self._lock:
            snapshot = self._cache.get(snapshot_id)
            matrix = snapshot and self._cache.get(snapshot.matrix_key)
        return (snapshot, matrix) if snapshot and matrix else None

    def _through(self, key: Hashable, load: Callable[[], Cached]) -> Cached:
        with self._lock:
            value: Cached | None = self._cache.get(key)
        if value is None:
            value = load()
            if value.nbytes <= self._cache.maxsize:
                with self._lock:
                    self._cache[key] = value
        return value


_SNAPSHOT = (
    sa.select(snapshots, prompts.c.embedding)
    .join_from(snapshots, prompts)
    .where(snapshots.c.snapshot_id == sa.bindparam("snapshot_id"))
)
_ANSWERS = (
    sa.select(answers.c.text, answers.c.spelling, answers.c.match_key, answers.c.embedding)
    .where(answers.c.answer_id.in_(sa.bindparam("ids", expanding=True)))
    .where(answers.c.embedding_model == sa.bindparam("model"))
    .order_by(answers.c.answer_id)
)


def _load_snapshot(tx: Transaction, snapshot_id: int) -> Snapshot:
    row = tx.run(_SNAPSHOT, {"snapshot_id": snapshot_id}).one()
    return Snapshot(
        id=snapshot_id,
        prompt_id=row.prompt_id,
        model=row.embedding_model,
        prompt_vector=row.embedding if row.prompt_embedding is None else row.prompt_embedding,
        answer_ids=np.array(row.answer_ids, dtype=np.int64),
        idea_ids=np.array(row.cluster_ids, dtype=np.int64),
        ideas=tuple(map(WeighedIdea._make, row.ideas)),
        crowd=None if row.people is None else Crowd(row.people, row.estimated_share),
        is_shown=~np.isin(row.answer_ids, row.unapproved_ids),
        misses=frozenset(row.misses or ()),
        borrowed=row.borrowed or {},
    )


def _load_matrix(tx: Transaction, snapshot: Snapshot) -> AnswerMatrix:
    rows = tx.run(_ANSWERS, {"ids": snapshot.answer_ids.tolist(), "model": snapshot.model}).all()
    if len(rows) != len(snapshot.answer_ids):
        raise LookupError(f"snapshot {snapshot.id} has answers without {snapshot.model} vectors")
    texts, spellings, keys, vectors = zip(*rows, strict=True)
    return AnswerMatrix(
        snapshot.model, texts, spellings, keys, np.stack(vectors), snapshot.idea_ids
    )
