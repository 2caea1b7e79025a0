"""`prompt …` and `reembed`."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict

from rich.table import Table
from rich.text import Text

from adapters.settings import Settings, from_environment
from domain.operating import bundled_prompts, prompts
from domain.operating.operator import COMMAND_LINE, Author, Operator
from domain.thinklink.operator_tools import curating, inspecting, listing, reembedding
from terminal.console import counted, out, print_json, progress_bar
from terminal.operating import operating
from workers.runtime import open_database, open_runtime


@asynccontextmanager
async def _opened(reference: str, reason: str = "") -> AsyncIterator[tuple[Operator, int]]:
    async with operating(reason) as operator:
        yield operator, await operator.db.read(curating.identify_prompt, reference)


async def list_prompts(
    search: str, sort: str, limit: int, pack: str | None, *, ascending: bool, as_json: bool
) -> None:
    async with open_database(from_environment(Settings, os.environ)) as db:
        found = await db.read(
            listing.list_prompts,
            search,
            listing.Order(sort),
            None,
            limit,
            pack,
            ascending=ascending,
        )
    if as_json:
        return print_json([asdict(each) for _, each in found])
    table = Table(
        "", "prompt", "pack", "state", "plays", "coverage", "strikes", "reports", box=None
    )
    for _, each in found:
        means = (
            (f"{each.mean_coverage:.0%}", f"{each.mean_strikes:.1f}") if each.plays else ("", "")
        )
        table.add_row(
            str(each.id),
            Text(each.text),
            Text(each.pack),
            each.state,
            str(each.plays),
            *means,
            str(each.reports),
        )
    out.print(table)
    return out.print(counted(len(found), "prompt"))


async def show(reference: str, *, as_json: bool) -> None:
    async with _opened(reference) as (operator, prompt_id):
        sheet = await operator.db.read(inspecting.describe_prompt, operator.thinklink, prompt_id)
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
    async with _opened(reference) as (operator, prompt_id):
        explained = await prompts.explain(operator, prompt_id, text, earlier)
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


async def edit(reference: str, text: str, reason: str) -> None:
    async with _opened(reference, reason) as (operator, prompt_id):
        text = await prompts.edit_text(operator, prompt_id, text)
    out.print(f"Prompt {prompt_id} now reads {text!r}.")


async def merge(reference: str, kept: str, others: list[str], reason: str) -> None:
    async with _opened(reference, reason) as (operator, prompt_id):
        await prompts.merge_ideas(operator, prompt_id, kept, others)
    out.print(f"Merged {counted(len(others), 'idea')} into {kept!r}.")


async def move(reference: str, idea: str, answers: list[str], reason: str) -> None:
    async with _opened(reference, reason) as (operator, prompt_id):
        await prompts.move_answers(operator, prompt_id, idea, answers)
    out.print(f"Moved {counted(len(answers), 'answer')} to {idea!r}.")


async def split(reference: str, name: str, answers: list[str], reason: str) -> None:
    async with _opened(reference, reason) as (operator, prompt_id):
        await prompts.split_idea(operator, prompt_id, name, answers)
    out.print(f"Made the idea {name!r} of {counted(len(answers), 'answer')}.")


async def rename(reference: str, old: str, new: str, reason: str) -> None:
    async with _opened(reference, reason) as (operator, prompt_id):
        label = await prompts.rename_idea(operator, prompt_id, old, new)
    out.print(f"Renamed {old!r} to {label!r}.")


async def ban(reference: str, answer: str, reason: str, *, undo: bool) -> None:
    async with _opened(reference, reason) as (operator, prompt_id):
        if undo:
            await prompts.unban_answer(operator, prompt_id, answer)
            out.print(f"{answer!r} is no longer banned.")
            return
        was_stored = await prompts.ban_answer(operator, prompt_id, answer)
    out.print(f"Banned {answer!r}{'' if was_stored else ', which nobody had given yet'}.")


async def ban_idea(reference: str, label: str, reason: str) -> None:
    async with _opened(reference, reason) as (operator, prompt_id):
        banned = await prompts.ban_idea(operator, prompt_id, label)
    out.print(f"Banned {counted(banned, 'answer')}.")


async def retire(reference: str, reason: str, *, undo: bool) -> None:
    async with _opened(reference, reason) as (operator, prompt_id):
        await prompts.set_retired(operator, prompt_id, retired=not undo)
    out.print(f"Prompt {prompt_id} is {'no longer ' if undo else ''}retired.")


async def bundled(reason: str, *, on: bool | None, as_json: bool) -> None:
    async with operating(reason) as operator:
        if on is not None:
            await bundled_prompts.switch_bundled(operator, on=on)
        state = await operator.db.read(bundled_prompts.bundle_state)
    if as_json:
        print_json(asdict(state))
        return
    out.print(
        f"The bundled prompts are {'on' if state.on else 'off'}, and "
        f"{counted(state.dealt, 'prompt')} can be dealt. A player gets each at most once in "
        f"{counted(operator.thinklink.rules.fresh_days, 'day')}."
    )


async def reembed(reason: str, *, end_rounds: bool) -> None:
    author = Author(COMMAND_LINE, reason)
    async with open_runtime(os.environ, any_model=True) as runtime:
        game = runtime.thinklink
        stale = await game.db.read(reembedding.prompts_to_reembed, game.embeddings.model)
        with progress_bar("Embedding", len(stale)) as advance:
            await prompts.reembed(game, author, stale, advance, end_rounds=end_rounds)
    out.print(f"Moved {counted(len(stale), 'prompt')}. All now use {game.embeddings.model}.")
