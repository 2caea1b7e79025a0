"""Stores part of each survey's crowd, and plays the rest against it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from adapters.columns import Vector
from adapters.deadline import deadline
from domain.common.refusals import Code
from domain.thinklink.corpus.clustering import near_centroids, running_mean
from domain.thinklink.fairness.in_memory import LoadedPrompt, load_prompt, look_up_all, well_formed
from domain.thinklink.fairness.surveys import Person, Survey
from domain.thinklink.rounds.round import Guess, Outcome
from domain.thinklink.rules import Rules
from domain.thinklink.services import ThinkLink

_FOREIGN_GUESSES = 30_000  # in all, so that a large file takes no longer over them
_SHUFFLES = 10


@dataclass(frozen=True)
class Question:
    survey: Survey
    loaded: LoadedPrompt
    foreign: list[str]  # other questions' answers that nobody gave to this one
    # The crowd with every third idea left out, and the answers that belong to those. Three ways.
    gapped: list[tuple[LoadedPrompt, list[str]]]

    @property
    def known(self) -> list[Person]:
        """The guessers whose idea somebody in the stored crowd had too."""
        ideas = {person.idea for person in self.survey.stored}
        return [person for person in self.survey.guessers if person.idea in ideas]

    def is_new_wording(self, person: Person) -> bool:
        return all(person.text != stored.text for stored in self.survey.stored)

    def label(self, idea_id: int) -> str:
        return next(idea.label for idea in self.loaded.snapshot.ideas if idea.id == idea_id)


@dataclass(frozen=True)
class Figures:
    fair_hits: float
    fair_hits_on_new_wording: float
    unfair_strikes: float
    wrong_idea: float
    stolen: float
    false_accepts: float
    refused: float
    new_ideas_refused_as_repeats: float
    clustering_f1: float


async def prepare(game: ThinkLink, surveys: Sequence[Survey]) -> list[Question]:
    texts = sorted({person.text for survey in surveys for person in survey.people})
    known = await look_up_all(game, texts)
    async with deadline(300):
        prompts = await game.embeddings.of(survey.question for survey in surveys)
    dice = Random(0)  # noqa: S311
    questions = []
    for survey in surveys:
        if loaded := load_prompt(survey.question, prompts[survey.question], survey.stored, known):
            given = {person.text for person in survey.people}.union(survey.unsorted)
            drawn = dice.sample(texts, min(len(texts), _FOREIGN_GUESSES // len(surveys)))
            question = Question(
                survey, loaded, not_among(given, drawn), list(_gapped(survey, loaded))
            )
            await loaded.look_up_corrections(game, [*given, *question.foreign])
            for partial, orphans in question.gapped:
                await partial.look_up_corrections(game, set(orphans))
            questions.append(question)
    return questions


def _gapped(survey: Survey, whole: LoadedPrompt) -> Iterator[tuple[LoadedPrompt, list[str]]]:
    ideas = [idea for idea, _ in Counter(person.idea for person in survey.people).most_common()]
    for left_out in (ideas[start::3] for start in range(3)):
        kept = [person for person in survey.stored if person.idea not in left_out]
        if loaded := load_prompt(whole.text, whole.snapshot.prompt_vector, kept, whole.known):
            yield loaded, [person.text for person in survey.people if person.idea in left_out]


def not_among(given: set[str], texts: Iterable[str]) -> list[str]:
    keys = {phrase.key for phrase in well_formed(given)}
    return [
        text
        for text in texts
        if text not in given and not any(phrase.key in keys for phrase in well_formed([text]))
    ]


def replay(questions: Sequence[Question], rules: Rules) -> Figures:
    fates, new_wording, refused, accepted = [], [], [], []
    for question in questions:
        loaded, fresh = question.loaded, question.loaded.deal(rules)
        for person in question.known:
            fates.append(_fate(question, person, loaded.judge(fresh, person.text)))
            if question.is_new_wording(person):
                new_wording.append(fates[-1])
        refused += [
            isinstance(loaded.judge(fresh, text), Code) for text, _ in question.survey.guessers
        ]
        accepted += [matches(loaded.judge(fresh, text)) for text in question.foreign]
    return Figures(
        fair_hits=share(fate == "fair" for fate in fates),
        fair_hits_on_new_wording=share(fate == "fair" for fate in new_wording),
        unfair_strikes=share(fate == "strike" for fate in fates),
        wrong_idea=share(fate == "wrong" for fate in fates),
        stolen=share(taken for question in questions for taken in _stolen(question, rules)),
        false_accepts=share(accepted),
        refused=share(refused),
        new_ideas_refused_as_repeats=share(
            blocked for question in questions for blocked in _blocked_finds(question, rules)
        ),
        clustering_f1=clustering_f1(questions, rules.join_threshold),
    )


def matches(verdict: Guess | Code) -> bool:
    return isinstance(verdict, Guess) and verdict.match is not None


def share(flags: Iterable[bool]) -> float:
    counts = Counter(flags)
    return counts[True] / max(counts.total(), 1)


def clustering_f1(questions: Sequence[Question], threshold: float) -> float:
    """B-cubed over people, between online clustering and the ideas that the survey gives."""
    return fmean(b_cubed(_cluster(question, threshold)) for question in questions)


def _fate(question: Question, person: Person, verdict: Guess | Code) -> str:
    if isinstance(verdict, Code):
        return "refused"
    if verdict.match:
        return "fair" if question.label(verdict.match.idea_id) == person.idea else "wrong"
    return "strike" if verdict.outcome is Outcome.STRIKE else "close"


def _stolen(question: Question, rules: Rules) -> Iterator[bool]:
    for loaded, orphans in question.gapped:
        fresh = loaded.deal(rules)
        taken = {text: matches(loaded.judge(fresh, text)) for text in set(orphans)}
        yield from (taken[text] for text in orphans)


def _blocked_finds(question: Question, rules: Rules) -> list[bool]:
    """In whole rounds: for each guess that alone would find an unfound idea, was it refused?"""
    loaded, fresh = question.loaded, question.loaded.deal(rules)
    texts = [person.text for person in question.survey.guessers]
    alone = {text: loaded.judge(fresh, text) for text in set(texts)}
    blocked = []
    for seed in range(_SHUFFLES):
        round_ = fresh
        for text in Random(seed).sample(texts, len(texts)):  # noqa: S311
            verdict, first = loaded.judge(round_, text), alone[text]
            if isinstance(first, Guess) and {idea.id for idea in first.found} - round_.found:
                blocked.append(isinstance(verdict, Code))
            round_ = loaded.after(round_, verdict)
            round_ = fresh if round_.result else round_
    return blocked


def _cluster(question: Question, threshold: float) -> list[tuple[int, str]]:
    """Each person's computed idea and true idea."""
    centroids: list[Vector] = []
    sizes: list[int] = []
    homes: dict[str, int] = {}
    pairs = []
    for text, idea in question.survey.people:
        for phrase in well_formed([text]):
            if (vector := question.loaded.known.vector(phrase)) is None:
                continue
            if phrase.spelling not in homes:
                home, *_ = *near_centroids(centroids, vector, threshold), len(centroids)
                if home == len(centroids):
                    centroids.append(vector)
                    sizes.append(0)
                centroids[home] = running_mean(centroids[home], sizes[home], vector)
                sizes[home] += 1
                homes[phrase.spelling] = home
            pairs.append((homes[phrase.spelling], idea))
    return pairs


def b_cubed(pairs: list[tuple[int, str]]) -> float:
    both = Counter(pairs)
    computed, true = Counter(home for home, _ in pairs), Counter(idea for _, idea in pairs)
    precision = fmean(both[pair] / computed[pair[0]] for pair in pairs)
    recall = fmean(both[pair] / true[pair[1]] for pair in pairs)
    return 2 * precision * recall / (precision + recall)
