"""The faults that rules can find, with no critic to pay."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from adapters.deadline import deadline
from domain.categories.decks.dealer import Group
from domain.categories.decks.deck import Deck
from domain.categories.generator.faults import Fault, Flaw, fault
from domain.categories.generator.themes import share_theme
from domain.categories.judge.own_words import check_own_word
from domain.categories.triviality import flaw_in
from domain.categories.wording import forms, nouns, spells_out
from domain.common.refusals import Refusal
from domain.services import Services
from domain.words.dictionary import Dictionary

_WORDPLAY = re.compile(
    r"_|\.\.\.|\b(homo(phon|nym|graph)\w*|sound(s|ing)?[ -](a?like|the same)|rhym\w+|anagram\w*"
    r"|palindrom\w+|puns?|wordplay|(pre|suf)fix\w*|backwards?|compound (words?|nouns?)|blanks?"
    r"|(start|begin|end)(s|n?ing)? (with|in)|hidden \w+s$"
    r"|(follow|preced)(e?s?|ing|ed by) ['\"]?\w+['\"]?$|(before|after) ['\"]"
    r"|words? .*\b(before|after|follow\w*|preced\w+|contain\w*|hid\w+|inside))"
    r"(\b|(?<=['\"]))"
)


async def screen(
    groups: Sequence[Group], recent: Collection[str], deck: Deck, services: Services
) -> list[Fault]:
    """`recent` holds the keys of the categories to keep clear of."""
    faults = [*_duplicate_words(groups), *_repeated_themes(groups, deck)]
    for group in groups:
        faults += _category_faults(group, recent, deck)
        faults += _word_faults(group, deck, services.dictionary)
    return faults + await _abuse(groups, services)


def _duplicate_words(groups: Sequence[Group]) -> Iterator[Fault]:
    for first, second in combinations([word for group in groups for word in group.words], 2):
        if forms(first) & forms(second) or spells_out(first, second) or spells_out(second, first):
            yield fault(Flaw.DUPLICATE_WORDS, "They are one word, or nearly.", first, second)


def _repeated_themes(groups: Sequence[Group], deck: Deck) -> Iterator[Fault]:
    def holds(group: Group, other: Group) -> bool:
        return all(deck.answer(group.category, word) for word in other.words)

    for one, other in combinations(groups, 2):
        if share_theme(one.category, other.category) or holds(one, other) or holds(other, one):
            yield fault(Flaw.REPEATED_THEME, "They are one theme.", one.category, other.category)


def _category_faults(group: Group, recent: Collection[str], deck: Deck) -> Iterator[Fault]:
    name = group.category
    if _WORDPLAY.search(name):
        yield fault(Flaw.WORDPLAY, "It is about the words, and not what they mean.", name)
    elif flaw := flaw_in(name, group.words, deck):
        yield fault(Flaw.UNPLAYABLE_CATEGORY, flaw.message, name)
    if used := next((key for key in sorted(recent) if share_theme(name, key)), None):
        yield fault(Flaw.RECENT_THEME, f'A recent board has "{used}".', name)


def _word_faults(group: Group, deck: Deck, dictionary: Dictionary) -> Iterator[Fault]:
    known = deck.named(group.category)
    ruled_out = {form for word in (known.near_misses if known else ()) for form in nouns(word)}
    for word in group.words:
        if nouns(word) & ruled_out:  # its card would otherwise overrule the deck
            yield fault(Flaw.NEAR_MISS, f'The decks rule it out of "{group.category}".', word)
        try:
            check_own_word(word, group.category, deck, dictionary)
        except Refusal as refusal:
            yield fault(Flaw.UNPLAYABLE_WORD, refusal.message, word)


async def _abuse(groups: Sequence[Group], services: Services) -> list[Fault]:
    kinds = {word: Flaw.UNPLAYABLE_WORD for group in groups for word in group.words}
    kinds |= {group.category: Flaw.UNPLAYABLE_CATEGORY for group in groups}
    async with deadline(services.settings.provider_seconds):
        abusive = await services.moderation.abusive(kinds)
    return [fault(kinds[text], "Moderation refuses it.", text) for text in sorted(abusive)]
