"""Rounds in memory: the real validator and referee, with no database and no coins."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain
from uuid import uuid4

import numpy as np

from adapters.columns import Vector
from adapters.deadline import deadline
from domain.common.refusals import Code, Refusal
from domain.thinklink.corpus.borrowing import borrow_wordings
from domain.thinklink.corpus.matrix import AnswerMatrix
from domain.thinklink.corpus.prompts import PromptCard
from domain.thinklink.corpus.snapshots import Snapshot, WeighedIdea
from domain.thinklink.corpus.weights import Support, estimate_at, weigh_ideas, wording_weight
from domain.thinklink.rounds.evidence import Meaning
from domain.thinklink.rounds.referee import Referee
from domain.thinklink.rounds.round import Board, Guess, Round
from domain.thinklink.rules import Rules
from domain.thinklink.seeding.cells import read_answer
from domain.thinklink.services import ThinkLink
from domain.words.dictionary import Dictionary
from domain.words.phrases import Phrase
from domain.words.typos import correct_typos

_NOW = datetime(2000, 1, 1, tzinfo=UTC)
_TEXTS_A_CALL = 500
_SECONDS_A_CALL = 300


@dataclass(frozen=True)
class KnownTexts:
    """The dictionary, and what the providers say of every text that will be tried."""

    dictionary: Dictionary
    model: str
    meanings: dict[str, Meaning]  # by spelling

    def vector(self, phrase: Phrase) -> Vector | None:
        return self.meanings[phrase.spelling].vector


async def look_up_all(game: ThinkLink, texts: Iterable[str]) -> KnownTexts:
    phrases = list({phrase.spelling: phrase for phrase in well_formed(set(texts))}.values())
    meanings = {}
    for start in range(0, len(phrases), _TEXTS_A_CALL):
        batch = phrases[start : start + _TEXTS_A_CALL]
        async with deadline(_SECONDS_A_CALL):
            abusive = await game.moderation.abusive(phrase.spelling for phrase in batch)
            vectors = await game.embeddings.of(chain.from_iterable(map(Meaning.texts, batch)))
        for phrase in batch:
            meaning = Meaning(*map(vectors.get, Meaning.texts(phrase)))
            meanings[phrase.spelling] = Meaning(None) if phrase.spelling in abusive else meaning
    return KnownTexts(game.dictionary, game.embeddings.model, meanings)


def well_formed(texts: Iterable[str]) -> list[Phrase]:
    phrases = []
    for text in texts:
        with suppress(Refusal):
            phrases.append(read_answer(text))
    return phrases


@dataclass(frozen=True)
class LoadedPrompt:
    """A prompt, ready to be played."""

    text: str
    snapshot: Snapshot
    answers: AnswerMatrix
    known: KnownTexts
    pack_words: frozenset[str] = frozenset()

    async def look_up_corrections(self, game: ThinkLink, texts: Iterable[str]) -> None:
        """What a typo is read as depends on the prompt, so `look_up_all` cannot know it."""
        read = []
        for phrase in well_formed(texts):
            with suppress(Refusal):
                read.append(
                    correct_typos(phrase, game.dictionary, self.answers.words, self.pack_words)
                )
        new = [phrase.text for phrase in read if phrase.spelling not in self.known.meanings]
        self.known.meanings.update((await look_up_all(game, new)).meanings)

    def deal(self, rules: Rules) -> Round:
        return Round(
            id=uuid4(),
            player_id=uuid4(),
            number=1,
            prompt=PromptCard(self.snapshot.prompt_id, self.text, None),
            snapshot_id=self.snapshot.id,
            rules=rules,
            is_practice=False,
            board_size=len(Board(self.snapshot, rules)),
            started_at=_NOW,
            expires_at=_NOW + timedelta(days=1),
        )

    def referee(self, round_: Round) -> Referee:
        return Referee(round_, self.snapshot, self.answers)

    def read(self, referee: Referee, text: str) -> Phrase:
        return referee.read(text, self.known.dictionary, lambda: self.pack_words)

    def judge(self, round_: Round, text: str) -> Guess | Code:
        referee = self.referee(round_)
        try:
            phrase = self.read(referee, text)
            return referee.decide(text, phrase, self.known.meanings[phrase.spelling], _NOW)
        except Refusal as refusal:
            return refusal.code

    def after(self, round_: Round, verdict: Guess | Code) -> Round:
        if isinstance(verdict, Code):
            return round_
        return round_.after(verdict, Board(self.snapshot, round_.rules))

    def play(self, rules: Rules, texts: Iterable[str]) -> Round:
        """Until the round ends or the texts run out."""
        round_ = self.deal(rules)
        for text in texts:
            round_ = self.after(round_, self.judge(round_, text))
            if round_.result:
                break
        return round_


def load_prompt(
    prompt: str,
    prompt_vector: Vector,
    people: Sequence[tuple[str, str]],
    known: KnownTexts,
    *,
    counted: bool = True,
) -> LoadedPrompt | None:
    """Stores each person's text under their idea, as an import would. None if none is valid."""
    labels = list(dict.fromkeys(idea for _, idea in people))
    stored: dict[str, tuple[Phrase, int, Vector]] = {}
    counts: Counter[str] = Counter()
    for text, idea in people:
        for phrase in well_formed([text]):
            if (vector := known.vector(phrase)) is not None:
                stored.setdefault(phrase.spelling, (phrase, labels.index(idea), vector))
                counts[phrase.spelling] += counted
    if not stored:
        return None
    phrases, idea_ids, vectors = zip(*stored.values(), strict=True)
    given: defaultdict[int, list[int]] = defaultdict(list)
    for spelling, idea_id in zip(stored, idea_ids, strict=True):
        given[idea_id].append(counts[spelling])
    supports = {
        idea: Support(sum(each), 0, 0 if counted else estimate_at(idea + 1))
        for idea, each in given.items()
    }
    by_people, crowd = weigh_ideas(supports, voters=0)
    snapshot = Snapshot(
        id=0,
        prompt_id=0,
        model=known.model,
        prompt_vector=prompt_vector,
        answer_ids=np.arange(1, len(stored) + 1),
        idea_ids=np.array(idea_ids),
        ideas=tuple(
            WeighedIdea(idea, labels[idea], sum(map(wording_weight, each)), by_people[idea])
            for idea, each in given.items()
        ),
        crowd=crowd,
        is_shown=np.ones(len(stored), dtype=np.bool_),
        borrowed=borrow_wordings([(idea, phrase.text) for phrase, idea, _ in stored.values()]),
    )
    texts, keys = [each.text for each in phrases], [each.key for each in phrases]
    answers = AnswerMatrix(
        known.model, texts, list(stored), keys, np.stack(vectors), snapshot.idea_ids
    )
    return LoadedPrompt(prompt, snapshot, answers, known)
