"""The prompts that come with the server."""

import asyncio
from importlib.resources import files
from pathlib import Path

import sqlalchemy as sa
import structlog
from sqlmodel import delete, select

from adapters.locks import exclusively
from adapters.transaction import Transaction
from domain.thinklink.corpus.prompts import prompt_key
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.corpus.tables import SeedLoad
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.importing import import_seeds
from domain.thinklink.seeding.report import Report
from domain.thinklink.services import ThinkLink

log = structlog.get_logger()


def bundled_files() -> list[Path]:
    return sorted(Path(str(files("seeds") / "prompts")).glob("*.csv"))


async def load_if_wanted(game: ThinkLink) -> None:
    """Fills a database that has no prompts, or finishes doing so after an interruption."""
    if not await game.db.read(_is_wanted):
        return
    async with exclusively(game.db.url, "seed"):
        present = await game.db.write(_begin)
        if present is None:
            return
        report = Report()
        seeds = await asyncio.to_thread(read_seeds, bundled_files(), report)
        missing = [seed for seed in seeds if prompt_key(seed.text) not in present]
        game.random.shuffle(missing)  # the first players then get a mix of categories
        log.info("Loading the bundled prompts; play can start meanwhile", prompts=len(missing))
        await import_seeds(game, missing, report)
        await game.db.write(lambda tx: tx.exec(delete(SeedLoad)))
        log.info("Loaded the bundled prompts", refused_rows=len(report.refused))


def _is_wanted(tx: Transaction) -> bool:
    return bool(
        tx.run(sa.select(sa.exists(select(SeedLoad)) | ~sa.exists(prompts.select()))).scalar()
    )


def _begin(tx: Transaction) -> set[str] | None:
    """The prompts stored so far, or None if another process has done the work."""
    if not _is_wanted(tx):
        return None
    if tx.exec(select(SeedLoad)).first() is None:
        tx.add(SeedLoad(started_at=tx.now()))
    return set(tx.run(sa.select(prompts.c.text_key)).scalars())
