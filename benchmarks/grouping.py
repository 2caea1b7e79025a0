"""How well `seed` groups raw responses, against the groups that people made of them."""

import argparse
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import fmean

import numpy as np

from adapters.columns import Vector
from adapters.embeddings.local import SentenceModel
from domain.common.import_notes import Place
from domain.common.refusals import Refusal
from domain.thinklink.corpus.clustering import near_centroids
from domain.thinklink.fairness.replay import b_cubed
from domain.thinklink.fairness.surveys import Survey, read_surveys
from domain.thinklink.rules import Rules
from domain.thinklink.seeding.cells import read_answer
from domain.thinklink.seeding.grouping import group_responses
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.seeds import SeedAnswer
from domain.words.dictionary import Dictionary

Answers = list[tuple[SeedAnswer, Vector]]


def answers_in(survey: Survey, model: SentenceModel) -> Answers:
    answers = []
    for person, count in Counter(survey.people).most_common():
        with suppress(Refusal):
            answers.append(SeedAnswer(Place("", 0), read_answer(person.text), person.idea, count))
    return list(zip(answers, model.embed([each.phrase.key for each in answers]), strict=True))


def by_nearness_alone(answers: Answers, threshold: float) -> list[list[int]]:
    groups: list[list[int]] = []
    for at, (_, vector) in enumerate(answers):
        centroids = [np.mean([answers[each][1] for each in group], axis=0) for group in groups]
        if near := near_centroids(centroids, vector, threshold):
            groups[near[0]].append(at)
        else:
            groups.append([at])
    return groups


def describe(surveys: list[Answers], groupings: list[list[list[int]]]) -> str:
    scores, misplaced = [], []
    for answers, groups in zip(surveys, groupings, strict=True):
        people = [
            (group[0], str(answers[at][0].idea))
            for group in groups
            for at in group
            for _ in range(answers[at][0].count or 0)
        ]
        scores.append(b_cubed(people))
        misplaced += [idea != answers[first][0].idea for first, idea in people]
    return (
        f"F1 {fmean(scores):.3f}, people under another idea's name {fmean(misplaced):.1%}, "
        f"ideas a question {fmean(map(len, groupings)):.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="any that `calibrate` reads")
    model, dictionary, threshold = SentenceModel(None), Dictionary(None), Rules().join_threshold
    surveys = [answers_in(each, model) for each in read_surveys(parser.parse_args().file, Report())]
    given = fmean(len({answer.idea for answer, _ in each}) for each in surveys)
    print(f"{len(surveys)} questions, with {given:.1f} ideas each")
    print("seed:", describe(surveys, [group_responses(a, dictionary, threshold) for a in surveys]))
    print("nearness alone:", describe(surveys, [by_nearness_alone(a, threshold) for a in surveys]))


if __name__ == "__main__":
    main()
