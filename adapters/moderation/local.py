"""Moderation by word list: profanex's, adjusted for a family word game."""

import re
import unicodedata
from collections.abc import Sequence

from profanex import Filter, FilterConfig

_SLURS_IT_LACKS = (
    *("chinaman", "coolie", "dago", "darky", "dyke", "golliwog", "gook", "gyppo", "honky"),
    *("injun", "jap", "jigaboo", "kaffir", "kike", "kkk", "kyke", "mongoloid", "negro", "paki"),
    *("pickaninny", "pikey", "polack", "poofter", "raghead", "redskin", "sambo", "shemale"),
    *("spastic", "spaz", "spic", "spick", "squaw", "towelhead", "trannie", "tranny", "wetback"),
    *("wog", "wop", "yid", "zipperhead", "heil hitler", "sieg heil", "white power"),
)
_CRUDE_WORDS_IT_LACKS = ("cum", "dick", "handjob", "jizz", "milf", "rapist", "wank")
_EVERYDAY_WORDS = ("bloody", "cornhole", "prick", "pricks", "dink", "dinks")
_EVERYDAY_PHRASES = re.compile(
    r"\b(spick? and span|honky tonk|moby dick|spotted dick|pussy (cat|willow)|maine coon"
    r"|blue tit|cum laude|cock a doodle|craps|cumming|van dyke|kaffir lime|rape seed"
    r"|redskin (peanut|potatoe?)|chink (of|in))s?\b"
)
# Abusive even inside a longer word, as in a name typed without spaces.
_STEMS = ("asshole", "bitch", "cunt", "faggot", "fuck", "nigga", "nigger", "wetback", "whore")
_WORDS_HOLDING_A_STEM = ("scunthorpe", "snigger", "niggard")


class LocalModerator:
    def __init__(self) -> None:
        self._words = Filter(
            FilterConfig(
                extra_banned=_SLURS_IT_LACKS + _CRUDE_WORDS_IT_LACKS,
                extra_allowlist=_EVERYDAY_WORDS,
            )
        )
        self._stems = Filter(
            FilterConfig(banned=_STEMS, allowlist=_WORDS_HOLDING_A_STEM, word_boundaries=False)
        )

    async def flag(self, texts: Sequence[str]) -> list[bool]:
        return [self.is_abusive(text) for text in texts]

    async def aclose(self) -> None:
        """There is nothing to release."""

    def is_abusive(self, text: str) -> bool:
        plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))
        plain = _EVERYDAY_PHRASES.sub("", plain)
        singular = re.sub(r"(?<=[a-z]{2}[^\Wsu])'?s\b", "", plain)
        spelled_out = re.sub(r"(?<=\b\w) (?=\w\b)", "", plain)
        return any(
            self._words.contains(form) or self._stems.contains(form)
            for form in {plain, singular, spelled_out}
        )
