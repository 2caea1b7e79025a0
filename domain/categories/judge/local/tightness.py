"""How tight a category is, by a small network over what the two models make of its name."""

from bisect import bisect
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

import numpy as np
import wordfreq

from adapters.columns import Vector
from adapters.embeddings.local import SentenceModel
from adapters.local_judge.entailment import Entailment
from domain.categories.decks.files import bundled_deck
from domain.categories.judge.local.blanks import Blank, blank_in
from domain.categories.judge.local.versions import version_of
from domain.categories.judge.verdicts import LOOSEST, TIGHTEST
from domain.categories.triviality import is_catch_all
from domain.categories.wording import name_key

WEIGHTS_FILE = "tightness_weights.npz"  # in seeds/, written by scripts/tightness_weights.py
_LONG_NAME = 6  # words
_BLANK_SAMPLE = 1000  # words
_BROAD_SHARES = (0.007, 0.04, 0.1, 0.4)  # a blank loses a point at each


class Network(NamedTuple):
    """One hidden layer, over features that are first brought to a common scale."""

    mean: Vector
    scale: Vector
    hidden: Vector
    hidden_bias: Vector
    output: Vector
    output_bias: Vector

    def rate(self, features: Vector) -> float:
        units = np.maximum((features - self.mean) * self.scale @ self.hidden + self.hidden_bias, 0)
        return float(units @ self.output + self.output_bias)


def estimate_tightness(entailment: Entailment, category: str) -> int:
    """It rests on the name alone, so neither an import nor the words on a board can change it."""
    if is_catch_all(category):
        return LOOSEST
    if blank := blank_in(category):
        return _of_blank(blank)
    known = bundled_deck().named(category)
    if known and name_key(known.name) == name_key(category):
        category = known.name  # so that "fruit" and "types of fruit" are "fruits"
    if (parts := features_of(entailment, category)) is None:
        return LOOSEST
    return min(max(round(_network().rate(np.concatenate(parts))), LOOSEST), TIGHTEST)


def features_of(entailment: Entailment, name: str) -> tuple[Vector, Vector, Vector] | None:
    """The large model's view of the name, the small one's, and its wording. None if too long."""
    # After "List of", a topic such as "geometry" reads oddly, and that shows in the states.
    (reading,) = entailment.read([(f"List of {name}", "specific")])
    if reading is None:
        return None
    return reading.states, SentenceModel(None).embed([name])[0], _wording(name.split())


@cache
def tightness_version() -> str:
    """It follows the weights and this file, so that no stored rating outlives either."""
    return version_of(["tightness.py"], [WEIGHTS_FILE])


def _wording(words: list[str]) -> Vector:
    commonness = [wordfreq.zipf_frequency(word, "en") for word in words]
    length = min(len(words), _LONG_NAME), len(words) == 1
    plural = [word.endswith("s") for word in words]
    endings = plural[-1], any(plural), words[-1].endswith("ing")
    spread = min(commonness), max(commonness), np.mean(commonness)
    return np.array([*length, *spread, *endings], np.float32)


def _of_blank(blank: Blank) -> int:
    words = bundled_deck().dealt.words
    sample = words[:: len(words) // _BLANK_SAMPLE]
    return TIGHTEST - bisect(_BROAD_SHARES, sum(map(blank.is_compound, sample)) / len(sample))


@cache
def _network() -> Network:
    with np.load(BytesIO((files("seeds") / WEIGHTS_FILE).read_bytes())) as arrays:
        return Network(**{name: arrays[name].astype(np.float32) for name in Network._fields})
