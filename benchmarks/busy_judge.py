"""What a local judge that never rests, in the server's own process, does to ThinkLink's guesses."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from statistics import median

from benchmarks.deployment import WORDS, made_up_prompt, open_deployment
from benchmarks.figures import Figure
from benchmarks.guesses import guess_calls
from benchmarks.light_client import Call, drive

ASKERS = 4

DEAL = (
    "mutation { startCategoryGame(input: {game: PILE}) { play { id ... on PilePlay { words } } } }"
)
ASK = "mutation($in: PileGroupInput!) { submitPileGroup(input: $in) { verdicts { accepted } } }"


async def beside_the_local_judge(stack: str) -> AsyncIterator[Figure]:
    async with open_deployment(stack) as deployment:
        await deployment.seed(made_up_prompt(1, answers=1000, ideas=200))
        server = deployment.serve(
            rate_limits="off", judge_seconds=600, pile_seconds=3600, judge_in_workers="off"
        )
        askers = await deployment.seat(ASKERS)
        dealt = await drive(server, [Call.of(seat.token, DEAL) for seat in askers])
        plays = [reply["startCategoryGame"]["play"] for reply in dealt.replies]
        questions = (
            Call.of(
                askers[number % ASKERS].token,
                ASK,
                **{
                    "in": {
                        "playId": plays[number % ASKERS]["id"],
                        "category": f"antarctic {word} machines",
                        "words": plays[number % ASKERS]["words"][:4],
                    }
                },
            )
            for number, word in enumerate(WORDS)
        )

        async def guessing() -> float:
            run = await drive(server, guess_calls(await deployment.seat(200, 1)), clients=1)
            return median(run.latencies)

        await guessing()
        quiet = await guessing()
        asking = asyncio.create_task(drive(server, questions, clients=ASKERS))
        beside = await guessing()
        asking.cancel()
        with suppress(asyncio.CancelledError):
            await asking
    yield Figure("a guess beside a busy local judge", beside, "alone", quiet, None)
