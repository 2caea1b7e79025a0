from collections import Counter

import numpy as np

from domain.thinklink.corpus.weights import estimate_at
from domain.thinklink.rules import Rules
from domain.thinklink.scoring import coverage, payout
from domain.thinklink.seeding.editions import bundled_files
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.screening import screen
from tests.support.world import open_world


def test_there_are_300_full_prompts_in_a_dozen_categories():
    prompts = read_seeds(bundled_files(), Report())
    assert len(prompts) >= 300
    assert len({prompt.category for prompt in prompts}) >= 12
    for prompt in prompts:
        answers = prompt.answers.values()
        ideas = Counter(answer.idea for answer in answers)
        assert 40 <= len(answers) <= 90, prompt.text
        assert 10 <= len(ideas) <= 18, prompt.text
        assert None not in ideas
        assert all(answer.count is None for answer in answers), "no people gave these"


async def test_every_answer_is_valid_and_no_two_ideas_look_alike(
    sqlite_environment, clock, tmp_path
):
    report, alike = Report(), []
    async with open_world(sqlite_environment, clock, tmp_path) as world:
        limit = world.game.rules.self_similarity_threshold
        for prompt in read_seeds(bundled_files(), report):
            screened = await screen(world.game, prompt, report, strict=True)
            answers, vectors = zip(*screened.answers, strict=True)
            # This close, other words for one idea are as likely to find the other.
            pairs = np.argwhere(np.triu(np.inner(vectors, vectors) >= limit, 1))
            alike += [
                f"{prompt.text}: {answers[a].phrase.text} / {answers[b].phrase.text}"
                for a, b in pairs
                if answers[a].idea != answers[b].idea
            ]
    assert report.refused + report.warnings == []
    assert alike == []


def test_on_every_board_the_top_two_lose_coins_and_the_top_five_win():
    rules, tops = Rules(), []
    for prompt in read_seeds(bundled_files(), Report()):
        places = range(1, len({answer.idea for answer in prompt.answers.values()}) + 1)
        weights = {place: estimate_at(place) for place in places}
        two, five = (payout(coverage(weights, places[:top]), rules).gross for top in (2, 5))
        assert two < rules.entry_cost < five, prompt.text
        tops.append(coverage(weights, [1]))
    assert min(tops) >= 0.23
