"""An operator's changes to the decks. They need no model, so they take only an author."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from adapters.database import Database
from adapters.errors import OperatorError
from adapters.spreadsheet import AS_SAVED, FileOptions
from adapters.transaction import Transaction
from domain.categories.catalog import catalog
from domain.categories.decks.deck import FULL_CATEGORY
from domain.categories.decks.importing import Report, import_decks
from domain.categories.decks.removing import remove_category, remove_pair
from domain.categories.decks.shortages import shortage
from domain.categories.decks.store import added_deck, is_bundle_off, switch_bundle
from domain.operating.operator import Author
from domain.words.providers import Moderation

_SUBJECT = "decks"


@dataclass(frozen=True)
class BundleState:
    on: bool
    own_categories: int  # that are large enough to deal
    own_pairs: int


def bundle_state(tx: Transaction) -> BundleState:
    own = added_deck(tx)
    full = sum(len(each.words) >= FULL_CATEGORY for each in own.categories)
    return BundleState(not is_bundle_off(tx), full, len(own.pairs))


def switch_bundled(tx: Transaction, author: Author, *, on: bool) -> None:
    switch_bundle(tx, on=on)
    _check_enough(tx)
    author.log(tx, f"turn {'on' if on else 'off'} bundled decks", _SUBJECT)


async def import_files(
    db: Database,
    author: Author,
    moderation: Moderation,
    paths: Sequence[Path],
    options: FileOptions = AS_SAVED,
    *,
    dry_run: bool,
) -> Report:
    def changed(tx: Transaction, report: Report) -> None:
        _check_enough(tx)
        tallies = {"categories": asdict(report.categories), "pairs": asdict(report.pairs)}
        author.log(tx, "import decks", _SUBJECT, files=[path.name for path in paths], **tallies)

    return await import_decks(db, moderation, paths, options, dry_run=dry_run, changed=changed)


def remove(tx: Transaction, author: Author, name: str, second: str | None) -> bool:
    """A category, or with `second` a pair. True if a bundled one of that name remains."""
    if second is None:
        is_bundled = remove_category(tx, name)
        author.log(tx, "remove category", _SUBJECT, name=name)
    else:
        is_bundled = remove_pair(tx, name, second)
        author.log(tx, "remove pair", _SUBJECT, first=name, second=second)
    _check_enough(tx)
    return is_bundled


def _check_enough(tx: Transaction) -> None:
    if not is_bundle_off(tx):
        return
    own = added_deck(tx)
    games = catalog({})  # no setting changes the size of a deal
    if needs := [
        f"{game.name} needs {need}" for game in games if (need := shortage(own, game.deal))
    ]:
        raise OperatorError(
            f"With the bundled decks off, too little would be left to deal: {'; '.join(needs)}. "
            "Nothing was changed. Add more with `thinklink decks import` first."
        )
