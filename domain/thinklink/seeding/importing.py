"""Stores seeds, one prompt to a transaction, so that an interruption leaves no half prompt."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from contextlib import aclosing

from adapters.deadline import deadline
from adapters.transaction import Transaction
from domain.thinklink.corpus.editing import Editor, lock_prompt
from domain.thinklink.corpus.prompts import (
    draw_key,
    is_bundle_off,
    known_as,
    lock_catalog,
    prompt_key,
)
from domain.thinklink.corpus.publishing import publish
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.corpus.tables import Prompt
from domain.thinklink.seeding.editions import EDITION
from domain.thinklink.seeding.grouping import group_responses
from domain.thinklink.seeding.placing import open_pack, place_seeds
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.screening import Screened, screen
from domain.thinklink.seeding.seeds import Reading, SeedAnswer, SeedPrompt
from domain.thinklink.seeding.storing import Group, merges_in, store_answers
from domain.thinklink.services import ThinkLink

_TEXTS_A_BATCH = 500
_SECONDS_A_BATCH = 120


async def import_seeds(
    game: ThinkLink,
    seeds: Iterable[SeedPrompt],
    report: Report,
    *,
    strict: bool = False,
    dry_run: bool = False,
    advance: Callable[[], object] = lambda: None,
    is_bundled: bool = False,
    changed: Callable[[Transaction, int], None] = lambda _tx, _prompt_id: None,
    grouped: Callable[[SeedPrompt, dict[SeedAnswer, str]], None] = lambda _seed, _ideas: None,
) -> None:
    """`changed` is called in the transaction of each prompt that is added or updated.

    `grouped` is told the idea that each answer of a prompt went in. A dry run does all that a real
    one does, and then undoes it.
    """

    def store(tx: Transaction, screened: Screened, groups: list[Group]) -> None:
        lock_catalog(tx)
        pack_id = open_pack(tx, screened.prompt.pack, report, dry_run=dry_run)
        is_off = is_bundled and is_bundle_off(tx)
        prompt, is_new = _find_or_add(tx, game, screened, pack_id, is_off=is_off)
        editor = Editor(tx, prompt, game.rules)
        if is_new:
            editor.clusters = []  # which saves asking
        before, board = _state(editor, report), prompt.snapshot_id
        _update(prompt, screened.prompt)
        placed = store_answers(editor, screened, groups, report, is_new=is_new)
        if (snapshot := publish(editor)) and game.rules.borrow_wordings:
            report.borrowed.count(snapshot.borrowed or {})
        is_changed = _state(editor, report) != before
        report.prompts.count(is_new=is_new, changed=is_changed)
        report.merges += merges_in(editor, placed)
        if prompt.snapshot_id is None and not prompt.is_retired:
            report.not_dealt.append(prompt.text)
        grouped(screened.prompt, {seed: idea.label for seed, idea in placed.items()})
        if dry_run:
            tx.discard()
        elif is_new or is_changed or prompt.snapshot_id != board:
            changed(tx, prompt.prompt_id)

    placed = await game.db.read(place_seeds, seeds, report)
    # A server's own load leaves the model free for players, and has its first prompt soon.
    async with aclosing(_embedded(game, placed, 0 if is_bundled else _TEXTS_A_BATCH)) as ready:
        async for seed in ready:
            if screened := await screen(game, seed, report, strict=strict, is_bundled=is_bundled):
                await game.db.write(store, screened, _groups(game, screened))
            advance()
    report.sort()


async def _embedded(
    game: ThinkLink, seeds: list[SeedPrompt], size: int
) -> AsyncGenerator[SeedPrompt]:
    """Fills the cache of vectors a batch ahead, so that the model works while SQL does."""

    async def embed(batch: list[SeedPrompt]) -> None:
        keys = [answer.phrase.key for seed in batch for answer in seed.answers.values()]
        async with deadline(_SECONDS_A_BATCH):
            await game.embeddings.of([*(seed.text for seed in batch), *keys] if size else [])

    waiting: list[SeedPrompt] = []
    for batch in [*_batches(seeds, size), []]:
        ahead = asyncio.create_task(embed(batch))
        try:
            for seed in waiting:
                yield seed
            await ahead
        finally:
            ahead.cancel()
            await asyncio.gather(ahead, return_exceptions=True)
        waiting = batch


def _batches(seeds: list[SeedPrompt], size: int) -> Iterator[list[SeedPrompt]]:
    start = texts = 0
    for end, seed in enumerate(seeds, start=1):
        texts += 1 + len(seed.answers)
        if texts >= size or end == len(seeds):
            yield seeds[start:end]
            start, texts = end, 0


def _groups(game: ThinkLink, screened: Screened) -> list[Group]:
    loose = [each for each in screened.answers if not each[0].idea]
    if screened.prompt.reading is not Reading.RESPONSES:
        return [[each] for each in loose]
    groups = group_responses(loose, game.dictionary, game.rules.join_threshold)
    return [[loose[at] for at in group] for group in groups]


def _find_or_add(
    tx: Transaction, game: ThinkLink, screened: Screened, pack_id: int, *, is_off: bool
) -> tuple[Prompt, bool]:
    """Also says whether it is new. The catalog's lock keeps others from adding it meanwhile."""
    key = prompt_key(screened.prompt.text)
    if prompt := lock_prompt(tx, known_as(key) & (prompts.c.pack_id == pack_id)):
        return prompt, False
    prompt = Prompt(
        pack_id=pack_id,
        text=screened.prompt.text,
        text_key=key,
        embedding=screened.vector,
        embedding_model=game.embeddings.model,
        edition=EDITION,
        is_off=is_off,
        created_at=tx.now(),
    )
    tx.add(prompt)
    tx.flush()
    prompt.draw_key = draw_key(prompt.prompt_id)
    return prompt, True


def _update(prompt: Prompt, seed: SeedPrompt) -> None:
    prompt.category = seed.category or prompt.category
    prompt.is_retired |= seed.is_retired
    prompt.paid_rounds = max(prompt.paid_rounds, seed.rounds)
    prompt.voters = max(prompt.voters, seed.voters, *(each.votes for each in seed.answers.values()))


def _state(editor: Editor, report: Report) -> tuple[object, ...]:
    """All that an import can change about a prompt."""
    prompt = editor.prompt
    return (
        *(prompt.category, prompt.is_retired, prompt.paid_rounds, prompt.voters),
        prompt.snapshot_id is None,
        [(idea.label, idea.scores, idea.estimate) for idea in editor.clusters],
        report.answers.added + report.answers.updated,
    )
