"""Stores an operator's categories and pairs: all that pass, in one transaction."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from adapters.database import Database
from adapters.errors import OperatorError
from adapters.spreadsheet import AS_SAVED, FileOptions
from adapters.transaction import Transaction
from domain.categories.decks.contradictions import drop_contradictions
from domain.categories.decks.deck import FULL_CATEGORY, Category, Pair
from domain.categories.decks.drafts import CategoryDraft, Draft, Drafts, merge_rows
from domain.categories.decks.files import read_cards
from domain.categories.decks.sources import DeckSources, read_sources
from domain.categories.decks.store import card_row, edition_of, note_change, put_cards
from domain.categories.decks.tables import Kind
from domain.categories.wording import spoken
from domain.common.import_notes import ImportNotes, Tally
from domain.words.providers import Moderation

MOST_TEXTS = 200_000  # every server holds them all in memory

_DROPPED_LISTED = 5


@dataclass
class Report(ImportNotes):
    categories: Tally = field(default_factory=Tally)
    pairs: Tally = field(default_factory=Tally)


async def import_decks(
    db: Database,
    moderation: Moderation,
    paths: Iterable[Path],
    options: FileOptions = AS_SAVED,
    *,
    dry_run: bool = False,
    changed: Callable[[Transaction, Report], None] = lambda _tx, _report: None,
) -> Report:
    """`changed` is called in the transaction, if there is anything to store."""
    report = Report()
    drafts = merge_rows(read_cards(dict.fromkeys(paths), report, options), report)
    # The checks take seconds for a large file, so they hold no lock that a player could wait for.
    sources = await db.read(read_sources)
    _check_size(drafts, sources)
    await _moderate(drafts, moderation, report)
    drop_contradictions(drafts, sources, report)
    for key, draft in drafts.categories.items():
        _warn_of_result(draft, sources.merged(key, draft.card()), report)
    changes = list(_changes(drafts, sources, report))

    def finish(tx: Transaction) -> None:
        changed(tx, report)  # which may refuse, and a dry run must say so too
        if dry_run:
            tx.discard()

    if changes:
        await db.write(_store, changes, sources.edition, finish)
    report.sort()
    return report


def _check_size(drafts: Drafts, sources: DeckSources) -> None:
    categories = sources.imported | {key: each.card() for key, each in drafts.categories.items()}
    pairs = sources.imported_pairs | {key: each.card() for key, each in drafts.pairs.items()}
    total = sum(len(_listed(each)) for held in (categories, pairs) for each in held.values())
    if total > MOST_TEXTS:
        raise OperatorError(
            f"That would make {total:,} imported words and aliases. The most is {MOST_TEXTS:,}."
        )


async def _moderate(drafts: Drafts, moderation: Moderation, report: Report) -> None:
    listings = [listing for draft in drafts for listing in draft.listings]
    texts = set[str]().union(*listings, *(draft.headings for draft in drafts))
    abusive = await moderation.abusive_in_file(texts)

    def objection(*texts: str) -> str | None:
        return next((f'Moderation refused "{text}".' for text in texts if text in abusive), None)

    drafts.refuse(report, lambda draft: objection(*draft.headings))
    for draft in drafts:
        for listing in draft.listings:
            listing.refuse(report, objection)


def _warn_of_result(draft: CategoryDraft, played: Category, report: Report) -> None:
    if draft.theme not in {"", played.theme}:
        report.warn(draft.place, draft.theme, f'"{played.name}" keeps the theme "{played.theme}".')
    if (count := len(played.words)) < FULL_CATEGORY:
        reason = f"Not dealt, with {count} of the {FULL_CATEGORY} words needed. It still judges."
        report.warn(draft.place, draft.name, reason)


def _changes(drafts: Drafts, sources: DeckSources, report: Report) -> Iterator[dict[str, str]]:
    kinds = (
        (Kind.CATEGORY, drafts.categories, sources.imported, report.categories),
        (Kind.PAIR, drafts.pairs, sources.imported_pairs, report.pairs),
    )
    for kind, drafted, stored, tally in kinds:
        for key, draft in drafted.items():
            card, earlier = draft.card(), stored.get(key)
            tally.count(is_new=earlier is None, changed=card != earlier)
            if card == earlier:
                continue
            if earlier:
                _warn_of_loss(draft, earlier, report)
            yield card_row(kind, key, card)


def _warn_of_loss(draft: Draft, earlier: Category | Pair, report: Report) -> None:
    kept = {spoken(text) for listing in draft.listings for text in listing}
    if lost := [text for text in _listed(earlier) if spoken(text) not in kept]:
        shown, more = ", ".join(lost[:_DROPPED_LISTED]), len(lost) - _DROPPED_LISTED
        rest = f" and {more:,} more" if more > 0 else ""
        report.warn(draft.place, draft.name, f"Replaces an import that also had {shown}{rest}.")


def _listed(card: Category | Pair) -> tuple[str, ...]:
    return card.answers if isinstance(card, Pair) else card.words + card.near_misses + card.aliases


def _store(
    tx: Transaction,
    changes: list[dict[str, str]],
    vetted_against: int,
    then: Callable[[Transaction], None],
) -> None:
    note_change(tx)
    if edition_of(tx) != vetted_against + 1:
        raise OperatorError("The decks changed meanwhile, so nothing was stored. Run it again.")
    put_cards(tx, changes)
    then(tx)
