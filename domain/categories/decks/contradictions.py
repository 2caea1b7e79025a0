"""Takes out of an import whatever would make the decks contradict themselves."""

from collections.abc import Iterable
from functools import partial

from domain.categories.decks.deck import Category
from domain.categories.decks.drafts import CategoryDraft, DistinctTexts, Draft, Drafts, PairDraft
from domain.categories.decks.sources import DeckSources
from domain.categories.wording import name_key, nouns, spells_out
from domain.common.import_notes import ImportNotes

LONGEST_LIST = 2_000  # so that an exported list fits in a cell that can be read back


def drop_contradictions(drafts: Drafts, sources: DeckSources, notes: ImportNotes) -> None:
    drafts.refuse(notes, _too_long)
    for key, draft in drafts.categories.items():
        _vet_words(draft, sources.base.get(key), notes)
    drafts.refuse(notes, _empty)
    categories = sources.categories_with(_cards(drafts))
    _vet_aliases(drafts, sources, categories.keys(), notes)
    _vet_answers(drafts, sources.categories_with(_cards(drafts)), notes)
    drafts.refuse(notes, _empty)
    _vet_near_misses(drafts, sources, notes)
    drafts.refuse(notes, _empty)


def _too_long(draft: Draft) -> str | None:
    is_too_long = max(map(len, draft.listings)) > LONGEST_LIST
    return f"A list holds up to {LONGEST_LIST:,} entries." if is_too_long else None


def _empty(draft: Draft) -> str | None:
    if any(draft.listings):
        return None
    return "A pair needs an answer." if isinstance(draft, PairDraft) else "It has no words."


def _vet_words(draft: CategoryDraft, base: Category | None, notes: ImportNotes) -> None:
    if base:
        _add_other_numbers(draft.near_misses, base.words)
        _add_other_numbers(draft.words, base.near_misses)
    if draft.near_misses:
        both = _by_noun(draft.words).keys() & _by_noun(draft.near_misses).keys()
        reason = f'It is both a word and a near miss of "{draft.name}".'
        for listing in draft.words, draft.near_misses:
            listing.refuse(notes, lambda word: reason if both & nouns(word) else None)
    name = (base or draft).name  # the one that it is dealt under
    named = f'Its category, "{name}", names it.'
    draft.words.refuse(notes, lambda word: named if spells_out(name, word) else None)


def _add_other_numbers(listing: DistinctTexts, overruled: Iterable[str]) -> None:
    """The near miss "apples" is meant to take out the bundled word "apple"."""
    known = _by_noun(overruled)
    for place, word in listing.placed():
        listing.add(place, (known[noun] for noun in sorted(nouns(word)) if noun in known))


def _vet_aliases(
    drafts: Drafts, sources: DeckSources, keys: Iterable[str], notes: ImportNotes
) -> None:
    staying = [each for each in sources.imported.items() if each[0] not in drafts.categories]
    standing = [*sources.base.items(), *staying]
    owners = {name_key(alias): key for key, each in standing for alias in each.aliases}
    shown = {key: each.name for key, each in drafts.categories.items()}
    shown |= {key: each.name for key, each in standing}
    for key, draft in drafts.categories.items():
        if key not in sources.base and owners.get(key, key) != key:
            reason = f'It was another name for "{shown[owners[key]]}". Use that to add to it.'
            notes.warn(draft.place, draft.name, reason)
    owners |= {key: key for key in keys}

    def claim(key: str, alias: str) -> str | None:
        owner = owners.setdefault(name_key(alias), key)
        return None if owner == key else f'It is a name of "{shown[owner]}" already.'

    for key, draft in drafts.categories.items():
        draft.aliases.refuse(notes, partial(claim, key))


def _vet_answers(drafts: Drafts, categories: dict[str, Category], notes: ImportNotes) -> None:
    def objection(pair: PairDraft, answer: str) -> str | None:
        for side in pair.headings:
            if not nouns(answer).isdisjoint(misses.get(name_key(side), ())):
                return f'It is a near miss of "{side}".'
            if spells_out(side, answer):
                return f'Its category, "{side}", names it.'
        return None

    misses = {key: _by_noun(each.near_misses).keys() for key, each in categories.items()}
    for pair in drafts.pairs.values():
        pair.answers.refuse(notes, partial(objection, pair))


def _vet_near_misses(drafts: Drafts, sources: DeckSources, notes: ImportNotes) -> None:
    """A pair's answers always fit, or Bridge could deal a pair that has none."""
    pairs = sources.pairs_with({key: each.card() for key, each in drafts.pairs.items()})
    bridged = {
        (name_key(side), noun): pair
        for pair in pairs.values()
        for side in (pair.first, pair.second)
        for noun in _by_noun(pair.answers)
    }

    def objection(key: str, word: str) -> str | None:
        for noun in sorted(nouns(word)):
            if pair := bridged.get((key, noun)):
                return (
                    f'It answers the pair "{pair.first} + {pair.second}". Import that without it.'
                )
        return None

    for key, draft in drafts.categories.items():
        draft.near_misses.refuse(notes, partial(objection, key))


def _cards(drafts: Drafts) -> dict[str, Category]:
    return {key: draft.card() for key, draft in drafts.categories.items()}


def _by_noun(words: Iterable[str]) -> dict[str, str]:
    return {noun: word for word in words for noun in nouns(word)}
