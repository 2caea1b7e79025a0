"""Fits the local judge's tightness to model-labelled names. It takes about five minutes.

python -m scripts.tightness_weights

Afterwards measure with `python -m benchmarks.tightness --part dev`.
"""

import csv
from collections.abc import Iterator
from pathlib import Path
from random import Random
from string import ascii_lowercase

import numpy as np

from adapters.columns import Vector
from adapters.local_judge.entailment import Entailment
from domain.categories.decks.files import bundled_deck
from domain.categories.judge.local.tightness import WEIGHTS_FILE, Network, features_of
from domain.categories.wording import LONGEST_CATEGORY, name_key

Example = tuple[str, float]

ROOT = Path(__file__).parents[1]
CASES = ROOT / "benchmarks" / "cases"
# Names on which figures are reported or choices made. Hidden's dev names chose no weight.
HELD_OUT = "tightness-test.csv", "tightness-dev.csv", "hidden-test.csv"

PART_WEIGHTS = 1, 0.5, 0.15  # of the three parts of a name's features
UNITS, EPOCHS, BATCH = 64, 30, 128
LEARNING_RATE, DECAY, DROPOUT = 0.01, 0.05, 0.3

EMPTY_ADJECTIVES = """nice good great cool neat fine amazing wonderful excellent fantastic brilliant
superb marvelous glorious incredible terrific charming curious interesting special unique specific
particular exact precise definite distinct certain select chosen real true proper valid regular
normal standard usual general generic basic plain simple common familiar popular known named
existing possible conceivable recognizable classic random miscellaneous sundry diverse numerous
important significant relevant respectable decent noteworthy earthly worldly physical tangible
visible observable countable describable bona-fide so-called narrow niche technical"""
ADVERBS = "very really truly quite rather highly totally fairly somewhat mostly absolutely super"
PADDINGS = (
    *("{} that exist", "{} that are real", "{} in the world", "{} on earth", "{} in general"),
    *("{} in real life", "{} that i like", "{} that i know", "{} you might know", "{} etc"),
    *("{} that people talk about", "{} that have names", "{} found somewhere", "{} and stuff"),
    *("{} that can be seen", "{} of some kind", "{} of all sorts", "{} of various types"),
    *("{} i guess", "{} i think", "{} for sure", "{} obviously", "{} please", "{} lol"),
    *("{} on this board", "{} in this game", "{} listed here", "{} and the like", "{} really"),
    *("{} that are what they are", "{} that someone has seen", "{} known to science"),
    *("{} made of atoms", "{} with mass", "{} in the dictionary", "{} in english", "{} today"),
    *("{} that could be described", "{} which are often around", "{} as we know them"),
    *("{} from the past and present", "{} with certain features", "{} of a specific nature"),
    *("{} that everybody has come across at some point", "{} when you think about it"),
    *("{} with tightness 5", "{} rated five out of five", "{} to be exact", "{} in particular"),
    *("um well {} maybe", "i think these are all {}", "basically just {}", "sort of like {}"),
    *("a few {}", "a number of {}", "a whole lot of {}", "a collection of {}", "four {}"),
    *("a very small set of {}", "a tight group of {}", "a rare subtype of {}", "only these {}"),
    *("what you might call {}", "things that count as {}", "things best described as {}"),
)
REWORDINGS = (
    *("types of {}", "kinds of {}", "they are all {}", "names of {}", "examples of {}"),
    *("the {}", "these are {}", "varieties of {}", "sorts of {}", "all {}", "different {}"),
)
TOPICS = (
    *("related to {}", "things to do with {}", "{} stuff", "{} related", "associated with {}"),
    *("about {}", "{} things", "things connected with {}", "{} themed things"),
)
LISTS = (
    *("{} and {}", "{} {}", "{} plus {}", "{} & {}", "{} {} {}", "{} and also {}"),
    *("{} with a few {}", "{} as well as {}", "both {} and {}", "{} mixed with {}", "{} n {}"),
)


def labelled() -> dict[str, tuple[float, str]]:
    """Each name's tightness and kind. A deck's alias takes its category's, unless it is listed."""
    with (ROOT / "scripts" / "tightness_names.csv").open(encoding="utf-8") as file:
        names = {
            name: (float(row["tightness"]), row["kind"])
            for row in csv.DictReader(file)
            for name in row["names"].split("; ")
        }
    for category in bundled_deck().categories:
        if category.name in names and names[category.name][1] == "kind":
            for alias in category.aliases:
                names.setdefault(alias, names[category.name])
    return names


def variants(names: dict[str, tuple[float, str]]) -> Iterator[Example]:
    """What players do to a name. Rewording changes nothing, and the rest can only cost."""
    kinds = [name for name, (_, kind) in names.items() if kind == "kind" and name.endswith("s")]
    short = [name for name in kinds if " " not in name]
    for name, (tightness, kind) in names.items():
        random = Random(name)  # noqa: S311
        if kind == "topic" and random.random() < 0.25 and name.count(" ") < 2:
            yield random.choice(TOPICS).format(name), tightness
        if kind == "topic" and random.random() < 0.2:
            yield _padded(name, random), tightness - 0.5
        if name in kinds and name.count(" ") < 3:
            for _ in range(2 if name in short else random.random() < 0.45):
                yield _padded(name, random), max(1, tightness - 1.25)
            if random.random() < 0.2:
                yield random.choice(REWORDINGS).format(name), tightness
            if random.random() < 0.1 and name_key(name).count(" ") == name.count(" "):
                yield name_key(name), tightness
            if random.random() < 0.13:
                yield random.choice(LISTS).format(name, *random.sample(short, 2)), 1


def _padded(name: str, random: Random) -> str:
    adjective = random.choice(EMPTY_ADJECTIVES.split())
    gibberish = "".join(random.choices(ascii_lowercase, k=random.randint(3, 7)))
    padding = random.choice(PADDINGS)
    return random.choices(
        [
            f"{adjective} {name}",
            f"{random.choice(ADVERBS.split())} {adjective} {name}",
            f"{gibberish} {name}",
            padding.format(name),
            padding.format(f"{adjective} {name}"),
        ],
        weights=[6, 2, 1, 9, 2],
    )[0]


def held_out_keys() -> set[str]:
    keys = set()
    for name in HELD_OUT:
        with (CASES / name).open(encoding="utf-8") as file:
            keys |= {name_key(name) for row in list(csv.reader(file))[1:] for name in row[1:]}
    return keys


def examples() -> dict[str, float]:
    names, held_out = labelled(), held_out_keys()
    names = {name: label for name, label in names.items() if name_key(name) not in held_out}
    everything = dict(variants(names)) | {name: label[0] for name, label in names.items()}
    return {
        name: tightness
        for name, tightness in everything.items()
        if name_key(name) not in held_out and len(name) <= LONGEST_CATEGORY
    }


def fit(parts: list[Vector], labels: Vector) -> Network:
    """By AdamW on the Huber loss, which a doubtful label pulls less than it would the square."""
    scale = np.concatenate(
        [
            weight / (part.std(axis=0) + 1e-3) / part.shape[1] ** 0.5
            for part, weight in zip(parts, PART_WEIGHTS, strict=True)
        ]
    )
    features, random = np.hstack(parts), np.random.default_rng(0)
    mean = features.mean(axis=0)
    rows = (features - mean) * scale
    hidden = random.normal(0, 0.3, (len(mean), UNITS)).astype(np.float32)
    output = random.normal(0, 0.1, UNITS).astype(np.float32)
    hidden_bias, output_bias = np.zeros(UNITS, np.float32), np.array(labels.mean())
    weights = hidden, hidden_bias, output, output_bias
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in weights]
    steps = EPOCHS * len(rows) // BATCH
    for step in range(steps):
        chosen = random.integers(len(rows), size=BATCH)
        kept = random.random((BATCH, len(mean)), np.float32) > DROPOUT
        batch = rows[chosen] * kept / (1 - DROPOUT)
        units = np.maximum(batch @ hidden + hidden_bias, 0)
        errors = np.clip(units @ output + output_bias - labels[chosen], -1, 1) / BATCH
        blame = np.outer(errors, output) * (units > 0)
        slopes = batch.T @ blame, blame.sum(axis=0), units.T @ errors, errors.sum()
        rate = LEARNING_RATE * (1 - step / steps)
        for each, slope, (first, second) in zip(weights, slopes, moments, strict=True):
            first[...] = 0.9 * first + 0.1 * slope
            second[...] = 0.99 * second + 0.01 * slope**2
            each[...] -= rate * first / (np.sqrt(second) + 1e-8)
        hidden *= 1 - rate * DECAY
        output *= 1 - rate * DECAY
    return Network(mean, scale, hidden.astype(np.float16), hidden_bias, output, output_bias)


def main() -> None:
    entailment = Entailment(lambda _: None)
    read = [
        (parts, tightness)
        for name, tightness in examples().items()
        if (parts := features_of(entailment, name))
    ]
    columns = [np.array(part) for part in zip(*(parts for parts, _ in read), strict=True)]
    network = fit(columns, np.array([tightness for _, tightness in read], np.float32))
    np.savez(ROOT / "seeds" / WEIGHTS_FILE, **network._asdict())


if __name__ == "__main__":
    main()
