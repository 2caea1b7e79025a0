"""Characters that pass for others, after Unicode's table of confusables (UTS #39)."""

import unicodedata

import disarm
import regex

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# The library folds only towards Latin. These are Persian and Arabic letters, then kana and kanji.
_OTHER_TWINS = str.maketrans("یىکカエロニタトハーヘ", "ييك力工口二夕卜八一へ")


def visible(text: str) -> str:
    """Without invisible characters, and with wide or decorated letters made plain."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def as_it_looks(text: str) -> str:
    """Each letter that passes for a Latin one becomes that letter, in the same case."""
    if text.isascii():
        return text
    return disarm.normalize_confusables(visible(text)).translate(_OTHER_TWINS)
