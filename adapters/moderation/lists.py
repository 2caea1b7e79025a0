"""The word lists: profanex's, the model-written ones in seeds/moderation, and the operator's."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

from profanex import FilterConfig
from profanex.lexicon import load_effective_lexicon

from adapters.errors import OperatorError
from adapters.moderation.patterns import Classes, Pattern, disguises, parse, with_plurals
from adapters.moderation.readings import words_in
from adapters.moderation.segmenting import ordinary_words
from adapters.settings import variable_name
from adapters.spreadsheet import read_text

_LONGEST_ENTRY = 200
_SHORTEST_DISGUISE = 4


@cache
def english_abuse() -> list[Pattern]:
    theirs = [each.term for each in load_effective_lexicon(FilterConfig()).banned]
    # Its masked and leet spellings are left to the readings, which undo those for every word.
    plain = [term for term in theirs if re.fullmatch("[a-z -]+", term)]
    respelled = [
        disguise
        for word in entries("english", "disguised")
        for disguise in disguises(word)
        if len(disguise) >= _SHORTEST_DISGUISE and disguise not in ordinary_words()
    ]
    return [_inflected(each) for each in plain + respelled] + refused("english")


@cache
def refused(file: str, key: str = "refused") -> list[Pattern]:
    return [_inflected(entry) for entry in entries(file, key)]


@cache
def harmless(file: str, key: str = "harmless") -> list[Pattern]:
    return [parse(entry, word_classes()) for entry in entries(file, key)]


@cache
def foreign_abuse() -> list[Pattern]:
    return [
        pattern
        for key in _bundled("languages")
        if key.endswith("_refused")
        for pattern in refused("languages", key)
    ]


@cache
def word_classes() -> Classes:
    return {
        name: with_plurals(frozenset(words_in(words)))
        for name, words in _bundled("classes").items()
    }


def entries(file: str, key: str) -> list[str]:
    listed = re.split("[,\n]", _bundled(file).get(key, ""))
    return [entry for each in listed if (entry := each.strip())]


def read_operator_list(path: Path | None, setting: str) -> dict[tuple[str, ...], Pattern]:
    """Each entry's pattern, under its words."""
    if path is None:
        return {}
    try:
        lines = read_text(path).splitlines()
    except OperatorError as error:
        raise OperatorError(f"{variable_name(setting)}: {error}") from None
    patterns = {}
    for number, line in enumerate(map(str.strip, lines), start=1):
        if not line or line.startswith("#"):
            continue
        if not (words := words_in(line)) or len(line) > _LONGEST_ENTRY or "," in line:
            raise OperatorError(
                f"{variable_name(setting)}: {path}, line {number}: expected one word or phrase "
                f"of up to {_LONGEST_ENTRY} characters, with letters or digits and no commas."
            )
        *leading, last = (frozenset({word}) for word in words)
        patterns[words] = Pattern(
            (*leading, with_plurals(last)),
            is_open_before=line.startswith("*"),
            is_open_after=line.endswith("*"),
        )
    return patterns


def _inflected(entry: str) -> Pattern:
    return parse(entry, word_classes(), inflect=True)


@cache
def _bundled(file: str) -> dict[str, str]:
    return tomllib.loads((files("seeds") / "moderation" / f"{file}.toml").read_text("utf-8"))
