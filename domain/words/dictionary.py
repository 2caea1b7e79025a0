"""Which words exist, and what a misspelled one was meant to be."""

import re
from collections.abc import Collection
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

import simplemma
import wordfreq
from breame.spelling import get_american_spelling
from rapidfuzz import process
from rapidfuzz.distance import OSA

from adapters.errors import OperatorError
from adapters.moderation.local import LocalModerator
from adapters.spreadsheet import read_text
from domain.common.refusals import Code, Refusal
from domain.words.phrases import Phrase
from domain.words.symbols import has_other_script

# Usage vouches for words that dictionaries lack (ceo, bbq). Common typos begin just below this.
_COMMON_ZIPF = 3.1
_SUGGESTIBLE_WORDS = 30_000
_WORDS_IN_USE = 80_000


class Dictionary:
    """The default English words, or only those in the operator's file."""

    def __init__(
        self,
        word_list: Path | None,
        moderator: LocalModerator | None = None,
        *,
        preload: bool = True,
    ) -> None:
        self.may_suggest = (moderator or LocalModerator()).may_suggest
        self._has_lexicon = word_list is None
        self._listed = None if word_list is None else _read_word_list(word_list)
        if preload:
            _ = self.hint_candidates

    @cached_property
    def hint_candidates(self) -> list[str]:
        by_use = wordfreq.top_n_list("en", _SUGGESTIBLE_WORDS, ascii_only=True)
        return [word for word in by_use if word in self._words]

    @cached_property
    def _words(self) -> frozenset[str]:
        return self._listed or _everyday_words()

    def knows(self, word: str) -> bool:
        if re.search(r"\d", word) and word not in self._words:
            return self._knows_figure(word)
        return word in self._words or (self._has_lexicon and simplemma.is_known(word, lang="en"))

    def is_in_use(self, word: str) -> bool:
        """Whether people write it, rightly or not."""
        return self._has_lexicon and word in _words_in_use()

    def check(self, phrase: Phrase, also_known: Collection[str] = (), field: str = "text") -> None:
        if unknown := self.unknown_words(phrase, also_known):
            raise self.refusal(unknown[0], field)

    def unknown_words(self, phrase: Phrase, also_known: Collection[str] = ()) -> list[str]:
        """`also_known` is in American spelling. It has no opinion of other scripts."""
        if re.search("[-./]", phrase.text) and self.knows("".join(phrase.words)):  # wi-fi, Ph.D.
            return []
        return [
            word
            for word in re.findall(r"[^ &+#]+", " ".join(phrase.words))  # m&ms, c++
            if re.search(r"\w", word)
            and not has_other_script(word)
            and not any(
                get_american_spelling(form) in also_known or self.knows(form)
                for form in {word, word.replace("'", ""), word.removesuffix("'s")}
            )
        ]

    def near(self, word: str, slips: int, also: Collection[str] = ()) -> list[str]:
        """The common words and those of `also` within so many slips of it, likeliest first."""
        candidates = [*sorted(also), *self.hint_candidates] if also else self.hint_candidates
        hits = process.extract(word, candidates, scorer=OSA.distance, score_cutoff=slips, limit=20)
        # Typists swap or double letters, and seldom miss the first. Then the commoner word wins.
        hits.sort(key=lambda hit: (hit[1], set(hit[0]) != set(word), hit[0][0] != word[0]))
        return [hit[0] for hit in hits]

    def refusal(self, word: str, field: str = "text", pack: Collection[str] = ()) -> Refusal:
        # Never from a prompt's own answers: a suggestion would then give one away.
        hint = next(filter(self.may_suggest, self.near(word, slips_for_a_hint(word), pack)), None)
        if hint:
            return Refusal(
                Code.UNKNOWN_WORD,
                '"{word}" is not in the dictionary. Did you mean "{suggestion}"?',
                reason="MISSPELLED",
                field=field,
                word=word,
                suggestion=hint,
            )
        return Refusal(
            Code.UNKNOWN_WORD,
            '"{word}" is not in the dictionary. Check its spelling.',
            field=field,
            word=word,
        )

    def _knows_figure(self, word: str) -> bool:
        """A number, alone or with a letter or two (3rd, 7am, b12), or a name in use (r2d2)."""
        if figure := re.fullmatch(r"([a-z]{1,2})\d+|[^a-z ]+([a-z]{0,2})", word):
            letters = figure[1] or figure[2]
            if letters in {"", "s", "st", "nd", "rd", "th"} or self.knows(letters):
                return True
        return self._has_lexicon and word.isalnum() and wordfreq.word_frequency(word, "en") > 0


def slips_for_a_hint(word: str) -> int:
    return 1 if len(word) < 6 else 2


@cache
def _words_in_use() -> frozenset[str]:
    return frozenset(wordfreq.top_n_list("en", _WORDS_IN_USE, ascii_only=True))


@cache
def _everyday_words() -> frozenset[str]:
    least = wordfreq.zipf_to_freq(_COMMON_ZIPF)
    common = {
        word
        for word, frequency in wordfreq.get_frequency_dict("en", "small").items()
        if frequency >= least
    }
    newer = (files("seeds") / "words.txt").read_text(encoding="utf-8").split()
    return frozenset(common.union(newer))


def _read_word_list(path: Path) -> frozenset[str]:
    """Takes each line's first word, since tournament lists follow it with a definition."""
    words = frozenset(re.findall(r"^[ \t\"]*([a-z']+)", read_text(path).lower(), re.MULTILINE))
    if not words:
        raise OperatorError(f"THINKLINK_WORD_LIST: {path} holds no words.")
    return words
