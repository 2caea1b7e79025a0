"""Plays simulated crowds through the real commands and jobs, and watches what they do to a prompt.

python -m benchmarks.economy SURVEYS [--prompts N] [--plot FILE]
"""

import argparse
import asyncio
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

import wordfreq
from matplotlib.figure import Figure

from domain.common.import_notes import Place
from domain.common.refusals import Refusal
from domain.players.accounts import sign_in_as_guest
from domain.players.resending import AccountCommand
from domain.players.tokens import TokenOwner, digest_of
from domain.thinklink.fairness.in_memory import LoadedPrompt, look_up_all, well_formed
from domain.thinklink.fairness.replay import matches, not_among, share
from domain.thinklink.fairness.surveys import Survey, read_surveys
from domain.thinklink.operator_tools.inspecting import current_prompt
from domain.thinklink.rounds import commands
from domain.thinklink.rounds.round import Board
from domain.thinklink.rules import Rules
from domain.thinklink.seeding.importing import import_seeds
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.seeds import SeedAnswer, SeedPrompt
from domain.thinklink.services import ThinkLink
from workers.in_server import sweep
from workers.jobs import JOBS
from workers.runtime import Runtime, open_runtime

CHECKPOINTS = (0, 100, 1000)
ANSWERS_KNOWN = (5, 10)
NONSENSE_PLAYERS = 0.1
NONSENSE = [word for word in wordfreq.top_n_list("en", 5000)[300:] if word.isalpha()]
ROUNDS_BETWEEN_JOBS = 10
ROUNDS_MEASURED = 100


@dataclass(frozen=True)
class Health:
    coverage: float
    net: float
    top_idea: float
    false_accepts: float
    nonsense_on_board: int
    answers: int


def fit(text: str, rules: Rules) -> str:
    """Where one word is too few, a player learns to pad it."""
    return f"the {text}" if len(text.split()) < rules.min_words else text


def honest(survey: Survey, rules: Rules, dice: Random) -> Iterator[str]:
    """People's answers, the popular ones likelier to come first. Nobody thinks of them all."""
    drawn = dice.sample([person.text for person in survey.people], len(survey.people))
    return (fit(text, rules) for text in list(dict.fromkeys(drawn))[: dice.randint(*ANSWERS_KNOWN)])


async def play_round(game: ThinkLink, texts: Iterator[str]) -> None:
    guest = await sign_in_as_guest(game, AccountCommand(None), "", None)
    player_id, owner = guest.player_id, TokenOwner(guest.player_id, digest_of(guest.token))
    round_id = (await commands.start_round(game, player_id, None, None)).id
    for text in texts:
        with suppress(Refusal):
            if (await commands.submit_guess(game, owner, round_id, text, None)).round.result:
                return
    await commands.quit_round(game, player_id, round_id)


def measure(loaded: LoadedPrompt, rules: Rules, survey: Survey, foreign: list[str]) -> Health:
    dice = Random(1)
    played = [loaded.play(rules, honest(survey, rules, dice)) for _ in range(ROUNDS_MEASURED)]
    fresh, board = loaded.deal(rules), Board(loaded.snapshot, rules)
    rows = (loaded.answers.row_of(each) for each in well_formed(text for text, _ in survey.people))
    real_ideas = {int(loaded.snapshot.idea_ids[row]) for row in rows if row is not None}
    return Health(
        coverage=fmean(round_.coverage for round_ in played),
        net=fmean(round_.payout.wallet - rules.entry_cost for round_ in played),
        top_idea=board.reveal()[0].share,
        false_accepts=share(matches(loaded.judge(fresh, fit(text, rules))) for text in foreign),
        nonsense_on_board=sum(idea.id not in real_ideas for idea in board.reveal()),
        answers=len(loaded.answers.texts),
    )


async def seed(game: ThinkLink, survey: Survey) -> None:
    prompt = SeedPrompt(survey.question)
    for (text, idea), count in Counter(survey.stored).items():
        for phrase in well_formed([text]):
            prompt.answers[phrase.spelling] = SeedAnswer(Place("", 0), phrase, idea, count)
    await import_seeds(game, [prompt], Report())


async def simulate(
    runtime: Runtime, clock: list[datetime], surveys: Sequence[Survey], index: int
) -> list[Health]:
    game, survey, dice = runtime.thinklink, surveys[index], Random(index)
    rules = game.rules
    everyone = sorted({person.text for each in surveys for person in each.people})
    own = {person.text for person in survey.people}
    foreign = not_among(own.union(survey.unsorted), everyone)
    known = await look_up_all(game, (fit(text, rules) for text in everyone))
    await seed(game, survey)
    history = []
    for played in range(CHECKPOINTS[-1] + 1):
        if played % ROUNDS_BETWEEN_JOBS == 0:
            clock[0] += timedelta(minutes=1)
            for job in JOBS.values():
                await sweep(runtime, job)
        if played in CHECKPOINTS:
            loaded = await game.db.read(current_prompt, game, 1, known)
            await loaded.look_up_corrections(game, (fit(text, rules) for text in everyone))
            history.append(measure(loaded, rules, survey, foreign))
        if dice.random() < NONSENSE_PLAYERS:
            await play_round(game, (fit(word, rules) for word in dice.sample(NONSENSE, 50)))
        else:
            await play_round(game, honest(survey, rules, dice))
    return history


def run_one(path: Path, rule_set: str, index: int) -> list[Health]:
    async def run(folder: str) -> list[Health]:
        clock = [datetime.now(UTC)]
        environment = dict(os.environ, THINKLINK_RULES=rule_set, THINKLINK_RATE_LIMITS="off")
        environment["THINKLINK_DATABASE_URL"] = f"sqlite:///{folder}/economy.sqlite3"
        async with open_runtime(environment, lambda: clock[0]) as runtime:
            return await simulate(runtime, clock, read_surveys(path, Report()), index)

    with TemporaryDirectory() as folder:
        return asyncio.run(run(folder))


def plot(results: dict[str, list[list[Health]]], path: Path) -> None:
    figure = Figure(figsize=(9, 2.8), layout="constrained")
    panels = {"coverage": "Coverage, %", "net": "Net coins", "false_accepts": "False accepts, %"}
    for axes, (name, title) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        scale = 100 if "%" in title else 1
        for rule_set, histories in results.items():
            means = [
                scale * fmean(getattr(h, name) for h in at) for at in zip(*histories, strict=True)
            ]
            axes.plot([f"{rounds:,}" for rounds in CHECKPOINTS], means, "o-", label=rule_set)
        axes.set(title=title, xlabel="rounds played")
        axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].legend(frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("surveys", type=Path, help="as for `calibrate`")
    parser.add_argument("--prompts", type=int, default=8)
    parser.add_argument("--rules", nargs="+", default=["standard", "spec"])
    parser.add_argument("--plot", type=Path)
    options = parser.parse_args()
    total = len(read_surveys(options.surveys, Report()))
    chosen = sorted({step * total // options.prompts for step in range(options.prompts)})
    with ProcessPoolExecutor() as pool:
        runs = {
            key: pool.submit(run_one, options.surveys, *key)
            for key in product(options.rules, chosen)
        }
    results = {name: [runs[name, index].result() for index in chosen] for name in options.rules}
    print("rules     rounds  coverage  net coins  top idea  false accepts  nonsense ideas  answers")
    for rule_set, histories in results.items():
        for rounds, at in zip(CHECKPOINTS, zip(*histories, strict=True), strict=True):
            print(
                f"{rule_set:9} {rounds:6} {fmean(h.coverage for h in at):9.1%}"
                f" {fmean(h.net for h in at):+10.0f} {fmean(h.top_idea for h in at):9.1%}"
                f" {fmean(h.false_accepts for h in at):14.1%}"
                f" {sum(h.nonsense_on_board for h in at):15} {fmean(h.answers for h in at):8.0f}"
            )
    if options.plot:
        plot(results, options.plot)


if __name__ == "__main__":
    main()
