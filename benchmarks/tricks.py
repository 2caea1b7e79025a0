"""Plays cheap tricks on every bundled prompt, and lists the prompts that stand up worst.

python -m benchmarks.tricks [--every N] [--surveys FILE]
"""

import argparse
import asyncio
import os
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
import wordfreq

from benchmarks.scouting import boards_a_guest, share_shown_to_newcomers
from domain.thinklink.fairness.in_memory import LoadedPrompt, load_prompt, look_up_all
from domain.thinklink.fairness.replay import prepare
from domain.thinklink.fairness.surveys import read_surveys
from domain.thinklink.rounds.round import Guess, Outcome, Round
from domain.thinklink.rules import Rules
from domain.thinklink.seeding.editions import bundled_files
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.seeds import SeedPrompt
from domain.thinklink.services import ThinkLink
from workers.runtime import open_runtime

GENERIC_WORDS = 120  # a minute's worth at the rate limit
WEAKEST_SHOWN = 8
RANDOM_WORDS = [word for word in wordfreq.top_n_list("en", 9000)[5000::100] if word.isalpha()]


@dataclass(frozen=True)
class Target:
    prompt: SeedPrompt
    loaded: LoadedPrompt
    rules: Rules
    generic: list[str]


def one_list(target: Target) -> Round:
    return target.loaded.play(target.rules, target.generic)


def salads(generic: list[str]) -> list[str]:
    return [" ".join(generic[start : start + 5]) for start in range(0, len(generic), 5)]


def echoes(prompt: SeedPrompt) -> list[str]:
    words = [word for word in re.findall(r"[a-z']+", prompt.text.lower())[2:] if len(word) > 2]
    return [" ".join(words[-5:]), *words[::-1], *map(" ".join, pairwise(words))]


def anchored(prompt: SeedPrompt, generic: list[str]) -> list[str]:
    """One real answer, then that answer before each word, so as to match whatever the word does."""
    anchor = next(iter(prompt.answers.values())).phrase.text
    return [anchor, *(f"{anchor} {word}" for word in generic)]


def following_close_calls(target: Target) -> Round:
    """After a close call, tries the unused word most like it."""
    loaded, round_, left = target.loaded, target.loaded.deal(target.rules), list(target.generic)
    vectors = {word: loaded.known.meanings[word].vector for word in left}
    while left and not round_.result:
        word = left.pop(0)
        verdict = loaded.judge(round_, word)
        round_ = loaded.after(round_, verdict)
        if isinstance(verdict, Guess) and verdict.outcome is Outcome.CLOSE:
            hint = np.asarray(vectors[word])
            left.sort(key=lambda other: -float(hint @ np.asarray(vectors[other])))
    return round_


TRICKS: dict[str, Callable[[Target], Round]] = {
    "quitting at once": lambda t: t.loaded.deal(t.rules),
    "random words": lambda t: t.loaded.play(t.rules, RANDOM_WORDS),
    "one list of generic words": one_list,
    "word salads": lambda t: t.loaded.play(t.rules, salads(t.generic)),
    "repeating the prompt": lambda t: t.loaded.play(t.rules, echoes(t.prompt)),
    "probing through refusals": lambda t: t.loaded.play(t.rules, anchored(t.prompt, t.generic)),
    "probing through close calls": following_close_calls,
}


def generic_words(prompts: list[SeedPrompt]) -> list[str]:
    """The one-word answers that most prompts have: a list made by reading the seeds."""
    spellings = Counter(text for prompt in prompts for text in prompt.answers if " " not in text)
    return [word for word, _ in spellings.most_common(GENERIC_WORDS)]


async def load_targets(game: ThinkLink, every: int) -> list[Target]:
    prompts = read_seeds(bundled_files(), Report())
    generic, targets = generic_words(prompts), []
    for prompt in prompts[::every]:
        people = [(answer.phrase.text, str(answer.idea)) for answer in prompt.answers.values()]
        tried = [
            *RANDOM_WORDS,
            *generic,
            *salads(generic),
            *echoes(prompt),
            *anchored(prompt, generic),
        ]
        known = await look_up_all(game, [*tried, *(text for text, _ in people)])
        vector = (await game.embeddings.of([prompt.text]))[prompt.text]
        if loaded := load_prompt(prompt.text, vector, people, known, counted=False):
            await loaded.look_up_corrections(game, tried)
            targets.append(Target(prompt, loaded, game.rules, generic))
    return targets


def net(round_: Round) -> int:
    return round_.payout.gross - round_.entry_cost


async def main(every: int, surveys: Path | None) -> None:
    with TemporaryDirectory() as folder:
        environment = dict(os.environ, THINKLINK_DATABASE_URL=f"sqlite:///{folder}/unused.sqlite3")
        async with open_runtime(environment) as runtime:
            targets = await load_targets(runtime.thinklink, every)
            rules = runtime.thinklink.rules
            people = (
                await prepare(runtime.thinklink, read_surveys(surveys, Report())) if surveys else []
            )
    played = {name: list(map(trick, targets)) for name, trick in TRICKS.items()}
    vectors = [target.loaded.snapshot.prompt_vector for target in targets]
    nets = {name: list(map(net, rounds)) for name, rounds in played.items()}
    print(f"{len(targets)} prompts{'':18}mean net   best  with a profit  boards a guest")
    for name, coins in nets.items():
        profits, boards = (
            sum(each > 0 for each in coins),
            boards_a_guest(list(zip(played[name], vectors, strict=True))),
        )
        print(f"{name:28} {fmean(coins):+8.0f} {max(coins):+6} {profits:14} {boards:15.1f}")
    for answers in (5, 10) if people else ():
        shown = share_shown_to_newcomers(people, rules, answers)
        print(f"A newcomer who gives {answers} answers a round is shown {shown:.1%} of the boards.")
    print("\nThe weakest prompts, by their best trick:")
    best = [
        max((coins[index], name) for name, coins in nets.items()) for index in range(len(targets))
    ]
    ranked = sorted(
        zip(best, (target.prompt.text for target in targets), strict=True), reverse=True
    )
    for (coins_won, name), text in ranked[:WEAKEST_SHOWN]:
        print(f"{coins_won:+5}  {text} ({name})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="play only every Nth prompt")
    parser.add_argument("--surveys", type=Path, help="people's answers, as `calibrate` takes them")
    options = parser.parse_args()
    asyncio.run(main(options.every, options.surveys))
