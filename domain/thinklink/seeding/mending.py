"""Brings a stored copy of a bundled prompt up to this edition, around what people did to it."""

import numpy as np
from sqlmodel import select

from adapters.columns import Vector
from adapters.transaction import Transaction
from domain.thinklink.corpus.clustering import near_centroids
from domain.thinklink.corpus.editing import Editor, lock_prompt
from domain.thinklink.corpus.prompts import IN_MAIN_PACK, known_as
from domain.thinklink.corpus.publishing import publish
from domain.thinklink.corpus.tables import Answer, AnswerStatus, Cluster
from domain.thinklink.corpus.weights import estimate_at
from domain.thinklink.rules import Rules
from domain.thinklink.seeding.editions import EDITION
from domain.thinklink.seeding.screening import Screened
from domain.thinklink.seeding.seeds import SeedAnswer, SeedPrompt
from domain.words.phrases import compact

# Every edition has 40 or more. With fewer, it is an operator's own prompt with the same text.
BUNDLED_ANSWERS = 35


def mend(
    tx: Transaction, rules: Rules, key: str, current: Screened | None, withdrawn: SeedPrompt | None
) -> None:
    """`current` is None for a prompt that the bundle does not have, or that moderation refuses."""
    prompt = lock_prompt(tx, known_as(key) & IN_MAIN_PACK)
    if prompt is None or prompt.edition >= EDITION:
        return
    prompt.edition = EDITION
    if not (current or withdrawn):
        return
    mender = _Mender(Editor(tx, prompt, rules), withdrawn.answers if withdrawn else {})
    listed = current.prompt.answers if current else {}
    if len(mender.stored.keys() & {*listed, *mender.withdrawn}) < BUNDLED_ANSWERS:
        return
    if current:
        mender.follow(current)
    elif all(answer.answer_players_count == answer.votes for answer in mender.stored.values()):
        prompt.is_retired = True  # unless the operator has given it a survey
    publish(mender.editor)


class _Mender:
    def __init__(self, editor: Editor, withdrawn: dict[str, SeedAnswer]) -> None:
        self.editor = editor
        self.withdrawn = withdrawn
        of_prompt = select(Answer).where(Answer.prompt_id == editor.prompt.prompt_id)
        self.stored = {answer.spelling: answer for answer in editor.tx.exec(of_prompt)}
        self._labels = {idea.cluster_id: _labels_of(idea) for idea in editor.clusters}
        banned = [each for each in self.stored.values() if each.status is AnswerStatus.BANNED]
        self._banned_keys = {compact(answer.match_key) for answer in banned}
        self._banned_ideas = {answer.cluster_id for answer in banned} - {
            answer.cluster_id
            for answer in self.stored.values()
            if answer.status is not AnswerStatus.BANNED
        }

    def follow(self, current: Screened) -> None:
        ideas: dict[str, Cluster] = {}
        for seed, vector in current.answers:
            label = str(seed.idea)
            if label not in ideas:
                ideas[label] = self.editor.named_idea(label, vector, is_approved=True)
            self._place(seed, vector, ideas[label])
        self._rank(list(ideas.values()))
        for spelling in sorted(self.withdrawn.keys() - current.prompt.answers.keys()):
            self._withdraw(self.stored.get(spelling))
        in_play = {
            answer.cluster_id
            for answer in self.stored.values()
            if answer.status is not AnswerStatus.PRUNED
        }
        for idea in list(self.editor.clusters):
            idea.scores &= idea.cluster_id in in_play
            self.editor.recount(idea)

    def _place(self, seed: SeedAnswer, vector: Vector, idea: Cluster) -> None:
        phrase = seed.phrase
        if idea.cluster_id in self._banned_ideas or compact(phrase.key) in self._banned_keys:
            return
        answer = self.stored.get(phrase.spelling)
        if answer is None:
            self.stored[phrase.spelling] = self.editor.add_answer(
                phrase, vector, idea, AnswerStatus.ACTIVE, is_approved=True
            )
        elif not answer.is_approved or self._is_as_withdrawn(answer):
            answer.cluster_id, answer.status = idea.cluster_id, AnswerStatus.ACTIVE
            answer.is_approved = True
        idea.scores = True

    def _rank(self, listed: list[Cluster]) -> None:
        """An idea that the operator merged is listed more than once. Their own are left alone."""
        once_bundled = {str(seed.idea).casefold() for seed in self.withdrawn.values()}
        for idea in self.editor.clusters:
            places = [place for place, each in enumerate(listed, start=1) if each is idea]
            if places or _labels_of(idea) & once_bundled:
                idea.estimate = sum(map(estimate_at, places))

    def _withdraw(self, answer: Answer | None) -> None:
        """Out of play, but kept, since open rounds may need it. If people gave it, it stays."""
        if answer is None or answer.answer_players_count or not self._is_as_withdrawn(answer):
            return
        if answer.status is not AnswerStatus.ACTIVE:
            return
        answer.status = AnswerStatus.PRUNED
        # A pruned answer returns when a player gives it, and "okapi" must not return as giraffe.
        others = [
            each.embedding
            for each in self.stored.values()
            if each.cluster_id == answer.cluster_id and each.status is AnswerStatus.ACTIVE
        ]
        centroids = [np.mean(others, axis=0)] if others else []
        join = self.editor.rules.join_threshold
        if others and not near_centroids(centroids, answer.embedding, join):
            own = self.editor.labelled(answer.text)
            answer.cluster_id = (
                own or self.editor.start_idea(answer.text, answer.embedding)
            ).cluster_id

    def _is_as_withdrawn(self, answer: Answer) -> bool:
        """Whether it is still in the idea where an earlier edition put it."""
        seed = self.withdrawn.get(answer.spelling)
        return seed is not None and str(seed.idea).casefold() in self._labels[answer.cluster_id]


def _labels_of(idea: Cluster) -> set[str]:
    return {idea.label.casefold(), *idea.former_labels}
