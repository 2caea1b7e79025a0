"""What a player's guess does to the corpus: a vote, a new phrasing, or a new idea."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import sqlalchemy as sa

from adapters.columns import Vector
from domain.thinklink.corpus.editing import Editor
from domain.thinklink.corpus.snapshots import answers
from domain.thinklink.corpus.tables import AnswerStatus, Cluster
from domain.words.phrases import Phrase

_HAS_PLAYED = {AnswerStatus.ACTIVE, AnswerStatus.PRUNED}

_ENTRIES = sa.select(
    answers.c.answer_id,
    answers.c.cluster_id,
    answers.c.match_key,
    answers.c.status,
    answers.c.votes,
).where(answers.c.prompt_id == sa.bindparam("prompt_id"))
_VECTORS = sa.select(answers.c.answer_id, answers.c.embedding).where(
    answers.c.cluster_id == sa.bindparam("cluster_id")
)
_SAVE = (
    answers.update()
    .where(answers.c.answer_id == sa.bindparam("id"))
    .values(
        answer_players_count=answers.c.answer_players_count + sa.bindparam("new_votes"),
        vote_weight=answers.c.vote_weight + sa.bindparam("new_weight"),
        contributed_matches=answers.c.contributed_matches + sa.bindparam("new_matches"),
    )
)


@dataclass(slots=True)
class Entry:
    """An answer without its vector."""

    answer_id: int
    cluster_id: int
    match_key: str
    status: AnswerStatus
    votes: int
    new_votes: int = 0
    new_weight: float = 0
    new_matches: int = 0


class VoteCounter:
    """Counts a batch of guesses on one prompt in memory, and saves them together."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._by_id: dict[int, Entry] = {}
        self._by_key: dict[str, Entry] = {}
        self._members: defaultdict[int, list[Entry]] = defaultdict(list)
        self._vectors: dict[int, Vector] = {}  # loaded an idea at a time
        self._changed: dict[int, Entry] = {}
        for row in editor.tx.run(_ENTRIES, {"prompt_id": editor.prompt.prompt_id}):
            self._index(Entry(*row))

    def idea_of(self, answer_id: int) -> int:
        return self._by_id[answer_id].cluster_id

    def credit_match(self, answer_id: int) -> None:
        self._change(self._by_id[answer_id]).new_matches += 1

    def vote(
        self,
        phrase: Phrase,
        vector: Vector | None,
        matched_id: int | None,
        voted_ideas: set[int],
        weight: float,
    ) -> Entry | None:
        """The answer that got the vote. `voted_ideas` are this player's, and gain its idea."""
        matched = self._by_id[matched_id] if matched_id else None
        entry = matched if vector is None else self._by_key.get(phrase.key)
        if entry is None and vector is not None:
            entry = self._place(phrase, vector, matched, voted_ideas)
        if entry is None or entry.status is AnswerStatus.BANNED:
            return None
        if entry.status is AnswerStatus.PRUNED:
            self._change(entry).status = AnswerStatus.ACTIVE
        if entry.cluster_id in voted_ideas:
            return None
        voted_ideas.add(entry.cluster_id)
        self._change(entry).new_votes += 1
        entry.new_weight += weight
        entry.votes += 1
        if entry.status is AnswerStatus.WAITING:
            self._admit_if_seconded(entry)
        return entry

    def save(self) -> None:
        changes = [
            {
                "id": entry.answer_id,
                "status": entry.status,
                "votes": entry.votes,
                "new_votes": entry.new_votes,
                "new_weight": entry.new_weight,
                "new_matches": entry.new_matches,
            }
            for entry in self._changed.values()
        ]
        if changes:
            self._editor.tx.run(_SAVE, changes)

    def _place(
        self, phrase: Phrase, vector: Vector, matched: Entry | None, voted_ideas: set[int]
    ) -> Entry | None:
        """Finds the answer that a new text duplicates, or stores it."""
        editor = self._editor
        if matched and (twin := self._duplicate(matched.cluster_id, vector)):
            return twin
        idea = nearest = editor.idea_near(phrase, vector)
        if nearest and (twin := self._duplicate(nearest.cluster_id, vector)):
            return twin
        if matched and not editor.rules.credit_every_idea:
            # As an idea of its own, this text would stop finding the idea that it finds today.
            idea = editor.tx.get_one(Cluster, matched.cluster_id)
        if idea and (idea.cluster_id in voted_ideas or self._is_banned(idea)):
            return None
        joins = idea is not None and idea is nearest and self._has_played(idea.cluster_id)
        plays_at_once = joins and editor.players_to_match(at_least=1) <= 1
        status = AnswerStatus.ACTIVE if plays_at_once else AnswerStatus.WAITING
        answer = editor.add_answer(
            phrase,
            vector,
            idea or editor.start_idea(phrase.text, vector),
            status,
            is_approved=False,
        )
        editor.tx.flush()
        return self._index(Entry(answer.answer_id, answer.cluster_id, phrase.key, status, votes=0))

    def _duplicate(self, cluster_id: int, vector: Vector) -> Entry | None:
        members = self._members[cluster_id]
        if any(entry.answer_id not in self._vectors for entry in members):
            rows = self._editor.tx.run(_VECTORS, {"cluster_id": cluster_id})
            self._vectors.update((answer_id, stored) for answer_id, stored in rows)
        scores = [self._vectors[entry.answer_id] @ vector for entry in members]
        best = int(np.argmax(scores))
        return members[best] if scores[best] >= self._editor.rules.duplicate_threshold else None

    def _admit_if_seconded(self, entry: Entry) -> None:
        """A new idea waits as a whole. A doubtful phrasing of an old one waits by itself."""
        waiting = [entry]
        if not self._has_played(entry.cluster_id):
            members = self._members[entry.cluster_id]
            waiting = [each for each in members if each.status is AnswerStatus.WAITING]
        if sum(each.votes for each in waiting) >= self._editor.players_to_match(
            self._editor.rules.players_to_match
        ):
            for each in waiting:
                self._change(each).status = AnswerStatus.ACTIVE

    def _has_played(self, cluster_id: int) -> bool:
        return any(entry.status in _HAS_PLAYED for entry in self._members[cluster_id])

    def _is_banned(self, idea: Cluster) -> bool:
        return all(entry.status is AnswerStatus.BANNED for entry in self._members[idea.cluster_id])

    def _index(self, entry: Entry) -> Entry:
        self._by_id[entry.answer_id] = self._by_key[entry.match_key] = entry
        self._members[entry.cluster_id].append(entry)
        return entry

    def _change(self, entry: Entry) -> Entry:
        self._changed[entry.answer_id] = entry
        return entry
