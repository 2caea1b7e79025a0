"""Changing one prompt's answers and ideas, under its lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import numpy as np
import sqlalchemy as sa
from sqlmodel import col, select

from adapters.columns import Vector
from adapters.transaction import Transaction
from domain.thinklink.corpus.clustering import near_centroids, running_mean
from domain.thinklink.corpus.snapshots import answers
from domain.thinklink.corpus.tables import Answer, AnswerStatus, Cluster, Prompt
from domain.thinklink.rules import Rules
from domain.words.phrases import Phrase
from domain.words.stance import is_against


def lock_prompt(tx: Transaction, which: sa.ColumnElement[bool]) -> Prompt | None:
    """Rounds can still be dealt on a locked prompt."""
    return tx.exec(select(Prompt).where(which).with_for_update(key_share=True)).first()


class Editor:
    def __init__(self, tx: Transaction, prompt: Prompt, rules: Rules) -> None:
        self.tx = tx
        self.prompt = prompt
        self.rules = rules
        self._is_starting_many = False

    @cached_property
    def clusters(self) -> list[Cluster]:
        of_prompt = select(Cluster).where(Cluster.prompt_id == self.prompt.prompt_id)
        return list(self.tx.exec(of_prompt.order_by(col(Cluster.cluster_id))))

    def labelled(self, label: str) -> Cluster | None:
        wanted = label.casefold()
        return next((idea for idea in self.clusters if idea.label.casefold() == wanted), None)

    def players_to_match(self, at_least: int) -> float:
        """Grows with play, since in time any stray word finds a second player."""
        return max(at_least, self.rules.round_share_to_match * self.prompt.paid_rounds)

    @property
    def players_to_score(self) -> float:
        share = self.rules.round_share_to_score * self.prompt.paid_rounds
        return max(self.rules.players_to_score, share)

    def named_idea(self, label: str, vector: Vector, *, is_approved: bool) -> Cluster:
        """A file that still has an idea's old name does not undo a renaming or a merge."""
        cluster = self.labelled(label)
        if cluster is None:
            for renamed in self.clusters:
                if label.casefold() in renamed.former_labels:
                    return renamed
            cluster = self.start_idea(label, vector)
        if is_approved:  # otherwise the label may be a player's own text
            cluster.label, cluster.is_named = label, True
        return cluster

    def idea_near(
        self, phrase: Phrase, vector: Vector, among: Sequence[Cluster] | None = None
    ) -> Cluster | None:
        if namesake := self.labelled(phrase.text):
            return namesake
        among = self.clusters if among is None else among
        centroids = [cluster.centroid_embedding for cluster in among]
        near = near_centroids(centroids, vector, self.rules.join_threshold)
        ideas = (among[index] for index in near)
        return next((idea for idea in ideas if not self._is_against(phrase, idea)), None)

    def _is_against(self, phrase: Phrase, idea: Cluster) -> bool:
        """Or one player's "unfair" would be a wording of "fair", and hit from then on."""
        if not self.rules.contradictions_miss:
            return False
        self.tx.flush()
        wordings = sa.select(answers.c.text).where(answers.c.cluster_id == idea.cluster_id)
        return is_against(phrase, self.tx.run(wordings).scalars())

    def add_answer(
        self,
        phrase: Phrase,
        vector: Vector,
        cluster: Cluster,
        status: AnswerStatus,
        *,
        is_approved: bool,
    ) -> Answer:
        answer = Answer(
            prompt_id=self.prompt.prompt_id,
            cluster_id=cluster.cluster_id,
            text=phrase.text,
            spelling=phrase.spelling,
            match_key=phrase.key,
            embedding=vector,
            embedding_model=self.prompt.embedding_model,
            status=status,
            is_approved=is_approved,
            created_at=self.tx.now(),
        )
        self.tx.add(answer)
        cluster.centroid_embedding = running_mean(cluster.centroid_embedding, cluster.size, vector)
        cluster.size += 1
        return answer

    def recount(self, cluster: Cluster) -> None:
        """For an idea whose answers were moved. One left with none is deleted."""
        self.tx.flush()
        members = sa.select(answers.c.embedding).where(answers.c.cluster_id == cluster.cluster_id)
        if vectors := self.tx.run(members).scalars().all():
            cluster.centroid_embedding, cluster.size = np.mean(vectors, axis=0), len(vectors)
        else:
            self.clusters.remove(cluster)
            self.tx.delete(cluster)

    def start_idea(self, label: str, vector: Vector) -> Cluster:
        cluster = Cluster(
            prompt_id=self.prompt.prompt_id,
            label=label,
            is_named=False,
            centroid_embedding=vector,
            size=0,
            former_labels=[],  # its default takes longer to make than the rest of the idea
        )
        self.clusters.append(cluster)
        self.tx.add(cluster)
        if not self._is_starting_many:
            self.tx.flush()
        return cluster

    @contextmanager
    def starting_many(self) -> Iterator[None]:
        """The ideas that are started in here get their ids at its end, which is much quicker."""
        self._is_starting_many = True
        try:
            yield
        finally:
            self._is_starting_many = False
        self.tx.flush()
