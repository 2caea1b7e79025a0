"""The prompts that come with the server."""

import asyncio
from pathlib import Path

import sqlalchemy as sa
import structlog
from sqlmodel import delete, select

from adapters.locks import exclusively
from adapters.transaction import Transaction
from domain.thinklink.corpus.prompts import IN_MAIN_PACK, IS_PUBLIC, every_key, prompt_key
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.corpus.tables import SeedLoad
from domain.thinklink.seeding.editions import EDITION, bundled_files, withdrawn_since
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.importing import import_seeds
from domain.thinklink.seeding.mending import mend
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.screening import screen
from domain.thinklink.seeding.seeds import SeedPrompt
from domain.thinklink.services import ThinkLink

log = structlog.get_logger()

_IS_FIRST_LOAD = sa.exists(select(SeedLoad)) | ~sa.exists().where(IS_PUBLIC)


async def load_if_wanted(game: ThinkLink) -> None:
    """Fills a database that has no public prompts, or mends an earlier edition. Both resume."""
    if not await game.db.read(_is_wanted):
        return
    async with exclusively(game.db.url, "seed"):
        if not await game.db.read(_is_wanted):  # another process has done the work
            return
        report = Report()
        bundle = await _read(bundled_files())
        if missing := await game.db.write(_begin, bundle):
            game.random.shuffle(missing)  # the first players then get a mix of categories
            log.info("Loading the bundled prompts; play can start meanwhile", prompts=len(missing))
            await import_seeds(game, missing, report, is_bundled=True)
        await game.db.write(lambda tx: tx.exec(delete(SeedLoad)))
        for edition in range(1, EDITION):
            await _mend_all(game, edition, bundle, report)
        log.info("The bundled prompts are up to date", refused_rows=len(report.refused))


async def ever_bundled() -> dict[str, SeedPrompt]:
    """By key, the prompts of every edition, each with all the answers that it has had."""
    return await _read([*withdrawn_since(1), *bundled_files()])


async def _read(paths: list[Path]) -> dict[str, SeedPrompt]:
    seeds = await asyncio.to_thread(read_seeds, paths, Report())
    return {prompt_key(seed.text): seed for seed in seeds}


def _is_wanted(tx: Transaction) -> bool:
    is_outdated = sa.exists().where(IN_MAIN_PACK, prompts.c.edition < EDITION)
    return bool(tx.run(sa.select(_IS_FIRST_LOAD | is_outdated)).scalar())


def _begin(tx: Transaction, bundle: dict[str, SeedPrompt]) -> list[SeedPrompt]:
    """The prompts to add: none for an operator who plays their own, or has retired these."""
    stored = every_key(tx, IN_MAIN_PACK)
    in_play = every_key(tx, IN_MAIN_PACK & ~prompts.c.is_retired)
    is_first_load = tx.run(sa.select(_IS_FIRST_LOAD)).scalar()
    if is_first_load and tx.exec(select(SeedLoad)).first() is None:
        tx.add(SeedLoad(started_at=tx.now()))
    plays_bundle = len(in_play.keys() & bundle.keys()) > len(bundle) / 2
    if not (plays_bundle or is_first_load):
        return []
    return [seed for key, seed in bundle.items() if key not in stored]


async def _mend_all(
    game: ThinkLink, edition: int, bundle: dict[str, SeedPrompt], report: Report
) -> None:
    keys = await game.db.read(every_key, IN_MAIN_PACK & (prompts.c.edition == edition))
    withdrawn = await _read(withdrawn_since(edition)) if keys else {}
    # A prompt is mended once, and an edited one has several keys, so the bundle's go first.
    for key in sorted(keys, key=lambda key: (key not in bundle, key not in withdrawn)):
        current = None
        if key in bundle:
            current = await screen(game, bundle[key], report, strict=False, is_bundled=True)
        await game.db.write(mend, game.rules, key, current, withdrawn.get(key))
