"""Checking a player's word, and choosing the bot's."""

import asyncio
import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from itertools import islice

import numpy as np

from adapters.deadline import deadline
from adapters.errors import ProviderError
from adapters.moderation.local import ENGLISH, HINT
from domain.common.refusals import Code, Refusal
from domain.services import Services
from domain.sync_think.rules import Game, Word
from domain.words.phrases import straighten
from domain.words.word_forms import forms_of, spelling_of, split_words

_ENGLISH_WORDS = 800
_BOT_SHORTLIST = 20
_BOT_SECONDS = 20


def make_word(text: str, language: str) -> Word:
    return Word(text=text, spelling=spelling_of(text, language), forms=forms_of(text, language))


async def read_word(services: Services, game: Game, typed: str) -> Word:
    text, most, language = straighten(typed), game.rules.sync_max_length, game.language
    if len(text) > most or not split_words(text, language):
        raise Refusal(
            Code.LENGTH,
            "Give a word of 1 to {most} characters.",
            reason="WORD",
            field="word",
            most=most,
        )
    if not text.isprintable():
        raise Refusal(
            Code.INVALID_CHARACTERS,
            "Leave out invisible characters.",
            reason="INVISIBLE",
            field="word",
        )
    word = await asyncio.to_thread(make_word, text, language)
    async with deadline(services.settings.provider_seconds):
        abusive = await services.moderation.abusive([text], language)
    if abusive:
        raise Refusal(Code.MODERATED, "Keep it friendly.", field="word")
    return word


async def spare_words(services: Services, language: str) -> list[Word]:
    known = list(_concepts(language).values())
    words = _presentable(services, services.random.sample(known, len(known)), language)
    return await asyncio.to_thread(lambda: list(islice(words, 2)))


async def bot_word(services: Services, game: Game) -> Word:
    """The word nearest to both shown words. The bot sees nothing that a person would not."""
    known = _concepts(game.language)
    ranked = services.random.sample(list(known), len(known))
    if game.level and game.level.shown:
        with suppress(ProviderError):  # any word is better than keeping everyone waiting
            ranked = await _between(services, game, game.level.shown) + ranked
    words = _presentable(services, (known.get(each, each) for each in ranked), game.language)
    return await asyncio.to_thread(lambda: next(word for word in words if not game.was_shown(word)))


def _presentable(services: Services, texts: Iterable[str], language: str) -> Iterator[Word]:
    """Only English has a stricter bar for the game's own words than for a player's."""
    kind, moderator = HINT if language == ENGLISH else language, services.moderation.local
    return (make_word(text, language) for text in texts if not moderator.is_abusive(text, kind))


async def _between(services: Services, game: Game, shown: tuple[Word, ...]) -> list[str]:
    """It thinks in English, the one language that every embedding model knows."""
    known = _concepts(game.language)
    in_english = {text.lower(): concept for concept, text in known.items()}
    clues = [
        next((in_english[f] for f in sorted(word.forms) if f in in_english), word.text)
        for word in shown
    ]
    candidates = list(known) + (_everyday_english() if game.language == "en" else [])
    async with deadline(_BOT_SECONDS):
        vectors = await services.embeddings.of([*clues, *candidates])
    to_clues = np.inner([vectors[each] for each in candidates], [vectors[each] for each in clues])
    best_first = (-to_clues.min(axis=1) - to_clues.mean(axis=1)).argsort()
    return [candidates[index] for index in best_first[:_BOT_SHORTLIST]]


@cache
def _concepts(language: str) -> dict[str, str]:
    """Everyday words, from English to the language."""
    lines = (files("seeds") / "concepts.csv").read_text(encoding="utf-8").splitlines()
    return {row["en"]: row[language] for row in csv.DictReader(lines)}


@cache
def _everyday_english() -> list[str]:
    """The commonest one-word answers in the bundled prompts."""
    sheets = sorted((files("seeds") / "prompts").iterdir(), key=lambda sheet: sheet.name)
    rows = (
        row for sheet in sheets for row in csv.DictReader(sheet.read_text("utf-8").splitlines())
    )
    counts = Counter(row["answer"] for row in rows if row["answer"].isalpha())
    return [word for word, _ in counts.most_common(_ENGLISH_WORDS)]
