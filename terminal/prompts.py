"""`prompt …`, `reports` and `reembed`."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict

from rich.table import Table
from rich.text import Text

from adapters.deadline import deadline
from adapters.errors import OperatorError
from adapters.settings import Settings, from_environment
from domain.thinklink.operator_tools import curating, inspecting, reembedding
from domain.thinklink.operator_tools.reports import list_reports
from domain.thinklink.seeding.files import read_answer, read_label
from domain.thinklink.services import ThinkLink
from terminal.console import counted, out, print_json, progress_bar
from workers.runtime import open_database, open_runtime

_PROVIDER_SECONDS = 60


@asynccontextmanager
async def _opened(reference: str) -> AsyncIterator[tuple[ThinkLink, int]]:
    async with open_runtime(os.environ) as runtime, deadline(_PROVIDER_SECONDS):
        game = runtime.thinklink
        yield game, await game.db.read(curating.identify_prompt, reference)


async def show(reference: str, *, as_json: bool) -> None:
    async with _opened(reference) as (game, prompt_id):
        sheet = await game.db.read(inspecting.describe_prompt, game, prompt_id)
    if as_json:
        return print_json(asdict(sheet))
    out.print(f"{sheet.id}: {sheet.text}", style="bold")
    out.print(f"{sheet.state}, {counted(sheet.paid_rounds, 'paid round')}\n")
    table = Table("idea", "share", "answer", "status", "people", "shows", "matches", box=None)
    for idea in sheet.ideas:
        heading = [Text(idea.label), Text(f"{idea.share:.1%}" if idea.share else "off board")]
        for answer in idea.answers:
            counts = answer.players, answer.shows, answer.matches
            status = answer.status if answer.approved else f"{answer.status}, unreviewed"
            table.add_row(*heading, Text(answer.text), status, *map(str, counts))
            heading = [Text(), Text()]
    return out.print(table)


async def explain(reference: str, text: str, earlier: list[str], *, as_json: bool) -> None:
    async with _opened(reference) as (game, prompt_id):
        explained = await inspecting.explain_guess(game, prompt_id, text, earlier)
    if as_json:
        print_json(asdict(explained))
        return
    out.print(f"{explained.verdict}: {explained.reason}", style="bold")
    if explained.nearest:
        table = Table("score", "cosine", "answer", "idea", box=None)
        for near in explained.nearest:
            table.add_row(
                f"{near.score:.2f}", f"{near.similarity:.2f}", Text(near.answer), Text(near.idea)
            )
        table.add_row("", f"{explained.similarity_to_prompt:.2f}", "(the prompt)", style="dim")
        out.print(table)


async def merge(reference: str, kept: str, others: list[str]) -> None:
    async with _opened(reference) as (game, prompt_id):
        await game.db.write(curating.merge_ideas, game, prompt_id, kept, others)
    out.print(f"Merged {counted(len(others), 'idea')} into {kept!r}.")


async def rename(reference: str, old: str, new: str) -> None:
    label = read_label("idea", new)
    async with _opened(reference) as (game, prompt_id):
        if label is None or await game.moderation.abusive([label]):
            raise OperatorError("The new name is empty, or moderation refused it.")
        await game.db.write(curating.rename_idea, game, prompt_id, old, label)
    out.print(f"Renamed {old!r} to {label!r}.")


async def ban(reference: str, answer: str, *, undo: bool) -> None:
    phrase = read_answer(answer)
    async with _opened(reference) as (game, prompt_id):
        if undo:
            await game.db.write(curating.lift_ban, game, prompt_id, phrase)
            out.print(f"{phrase.text!r} is no longer banned.")
            return
        vector = (await game.embeddings.of([phrase.key]))[phrase.key]
        was_stored = await game.db.write(curating.ban_answer, game, prompt_id, phrase, vector)
    out.print(f"Banned {phrase.text!r}{'' if was_stored else ', which nobody had given yet'}.")


async def ban_idea(reference: str, label: str) -> None:
    async with _opened(reference) as (game, prompt_id):
        banned = await game.db.write(curating.ban_idea, game, prompt_id, label)
    out.print(f"Banned {counted(banned, 'answer')}.")


async def retire(reference: str, *, undo: bool) -> None:
    async with _opened(reference) as (game, prompt_id):
        await game.db.write(curating.set_retired, game, prompt_id, retired=not undo)
    out.print(f"Prompt {prompt_id} is {'no longer ' if undo else ''}retired.")


async def reports(limit: int, *, as_json: bool) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        reported = await db.read(list_reports, limit)
    if as_json:
        print_json([asdict(each) for each in reported])
        return
    for each in reported:
        matched = f" on {each.matched_answer!r}" if each.matched_answer else ""
        out.print(f"{each.created_at:%Y-%m-%d %H:%M}  {each.prompt_id}: {each.prompt}", style="dim")
        comment = f"  The player says: {each.comment!r}" if each.comment else ""
        out.print(
            f"  {each.text!r}: {each.outcome or 'not a guess in the round'}{matched}.{comment}"
        )
    out.print(counted(len(reported), "report"))


async def reembed(*, end_rounds: bool) -> None:
    async with open_runtime(os.environ, any_model=True) as runtime:
        game = runtime.thinklink
        stale = await game.db.read(reembedding.prompts_to_reembed, game.embeddings.model)
        with progress_bar("Embedding", len(stale)) as advance:
            await reembedding.reembed(game, stale, advance, end_rounds=end_rounds)
    out.print(f"Moved {counted(len(stale), 'prompt')}. All now use {game.embeddings.model}.")
