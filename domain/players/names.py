"""What a player may be called."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from random import Random

from domain.refusals import Code, Refusal
from domain.services import Services
from domain.words.models import deadline

MIN_LENGTH = 2
MAX_LENGTH = 32

# Latin letters only: another alphabet's look-alikes would let one player pose as another.
_LETTER = r"A-Za-z0-9\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u017f"
_NAME = re.compile(rf"(?=.*[{_LETTER}])[{_LETTER} ._-]{{{MIN_LENGTH},{MAX_LENGTH}}}")

_MOODS = ("Bold", "Bright", "Calm", "Clever", "Eager", "Jolly", "Keen", "Lucky", "Merry", "Swift")
_ANIMALS = ("Badger", "Falcon", "Gecko", "Heron", "Koala", "Lynx", "Otter", "Panda", "Robin", "Yak")


def name_key(name: str) -> str:
    """Two names are the same name when these are equal."""
    return _tidy(name).casefold()


def is_well_formed(name: str) -> bool:
    return _NAME.fullmatch(_tidy(name)) is not None


def invented_names(random: Random) -> Iterator[str]:
    """Short while short ones are free."""
    for digits in count(2):
        yield f"{random.choice(_MOODS)}{random.choice(_ANIMALS)}{random.randrange(10**digits)}"


async def approve_name(services: Services, typed: str) -> str:
    if not is_well_formed(typed):
        raise Refusal(
            Code.INVALID_USERNAME,
            f"A name has {MIN_LENGTH} to {MAX_LENGTH} characters: "
            "Latin letters, digits, spaces, dots, hyphens and underscores.",
            field="username",
        )
    name = _tidy(typed)
    parts = re.split(r"[ ._-]+|(?<=[a-z])(?=[A-Z]|\d+$)", name)
    # Run together, honest words can spell others (RabbitChaser); odd capitals can hide one (FuCk).
    is_plain = all(
        part.isdigit() or (len(part) > 2 and services.dictionary.knows(part.lower()))
        for part in parts
    )
    in_words = " ".join(parts)
    async with deadline(services.settings.provider_seconds):
        abusive = await services.moderation.abusive([in_words] if is_plain else [name, in_words])
    if abusive:
        raise Refusal(Code.MODERATED, "Choose a friendlier name.", field="username")
    return name


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())
