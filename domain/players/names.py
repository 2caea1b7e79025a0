"""What a player may be called."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

import disarm
import regex

from adapters.deadline import deadline
from adapters.moderation.local import NAME
from domain.common.refusals import Code, Refusal
from domain.services import Services

MIN_LENGTH = 2
MAX_LENGTH = 32
_SHAPE = (
    "A name has {least} to {most} characters: letters of one script, digits, spaces, "
    "dots, hyphens, apostrophes and underscores."
)
SHAPE = _SHAPE.format(least=MIN_LENGTH, most=MAX_LENGTH)

_JOINERS = "\u200c\u200d"
# Middle dots, Hebrew's geresh, gershayim and hyphen, and Tibetan's syllable mark.
_PUNCTUATION = r" ._'\-\u00b7\u30fb\u05f3\u05f4\u05be\u0f0b"
_NAME = regex.compile(
    rf"(?=.*[\p{{Lu}}\p{{Ll}}\p{{Lo}}\p{{Nd}}])"
    rf"(?:\p{{L}}[\p{{Mn}}\p{{Mc}}{_JOINERS}]{{0,6}}|[\p{{Nd}}{_PUNCTUATION}])+"
)
_MISUSED = regex.compile(
    rf"(?![{_JOINERS}])\p{{Default_Ignorable_Code_Point}}"
    rf"|(?<![\p{{Arabic}}\p{{ccc=Virama}}\p{{Devanagari}}\p{{Bengali}}\p{{Sinhala}}])[{_JOINERS}]"
    r"|[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff]{3}"  # a pile of accents
)
_WHOLE_NAME_IN_ONE = regex.compile(r"[\p{Han}\uac00-\ud7a3]")
_APOSTROPHES = str.maketrans("\u2018\u2019", "''")

_MOODS = ("Bold", "Bright", "Calm", "Clever", "Eager", "Jolly", "Keen", "Lucky", "Merry", "Swift")
_ANIMALS = ("Badger", "Falcon", "Gecko", "Heron", "Koala", "Lynx", "Otter", "Panda", "Robin", "Yak")
# A player may have been born in 1969 or 1988, but the game has no reason to hand such numbers out.
_NUMBER_CODES = re.compile("14|18|28|69|88|311|420|455|666|911|1312|135[02]|1390|8008|717|5[13]17")
_TRIES_WITH_WORDS = 100


def name_key(name: str) -> str:
    """Two names are the same name when these are equal."""
    return re.sub(f"[{_JOINERS}]", "", _tidy(name)).casefold()


def is_well_formed(name: str) -> bool:
    name = _tidy(name)
    return bool(
        (MIN_LENGTH <= len(name) <= MAX_LENGTH or _WHOLE_NAME_IN_ONE.fullmatch(name))
        and _NAME.fullmatch(name)
        and not _MISUSED.search(name)
        and not disarm.is_mixed_script(name)
    )


def invented_names(services: Services) -> Iterator[str]:
    """Short while short ones are free."""
    random, moderator, digits = services.random, services.moderation.local, 2
    for tries in count():
        number = str(random.randrange(10**digits))
        # An operator's block list could hold every word.
        words = (
            random.choice(_MOODS) + random.choice(_ANIMALS) if tries < _TRIES_WITH_WORDS else "0"
        )
        if not (_NUMBER_CODES.search(number) or moderator.is_abusive(words + number, NAME)):
            yield words + number
            digits += 1


async def approve_name(services: Services, typed: str, current: str | None = None) -> str:
    """A player may keep their current name, even if it would be refused to a newcomer."""
    if not is_well_formed(typed):
        raise Refusal(
            Code.INVALID_USERNAME, _SHAPE, field="username", least=MIN_LENGTH, most=MAX_LENGTH
        )
    name = _tidy(typed)
    async with deadline(services.settings.provider_seconds):
        if name != current and await services.moderation.abusive([name], NAME):
            raise Refusal(
                Code.MODERATED,
                "Choose a name that is friendly and does not look official.",
                reason="NAME",
                field="username",
            )
    return name


def _tidy(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).translate(_APOSTROPHES)
    # NFKC takes one vowel of Thai and of Lao apart.
    whole = plain.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
    return " ".join(whole.split())
