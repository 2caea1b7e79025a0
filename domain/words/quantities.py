"""The numbers that English words state, so that "seven" can be told from "six"."""

import re
from collections.abc import Iterable, Iterator, Sequence

from domain.words.speech import say

_SMALL = {say(str(number), "en")[0]: number for number in (*range(20), *range(20, 100, 10))}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
# Ordinals and decades are read as the cardinals that they come from.
_CARDINALS = {
    **{say(f"{number}th", "en")[-1]: word for word, number in (_SCALES | _SMALL).items()},
    **{say(f"{number}s", "en")[-1]: word for word, number in _SMALL.items() if number >= 20},
}
_ALONE = {"once": 1, "twice": 2, "thrice": 3, "couple": 2, "pair": 2, "half": 0.5}
_ALONE |= dict.fromkeys(("noon", "midday", "midnight"), 12)
_PARTS = {"half": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4}

_UNIT_NAMES = (
    *("am morning", "pm afternoon evening", "dollars? bucks? usd", "euros?", "pounds? quid lbs?"),
    *("percent", "cents?", "degrees?", "seconds secs?", "minutes? mins?", "hours? hrs?", "days?"),
    *("weeks?", "months?", "years? yrs?", "inch inches", "foot feet ft", "yards?", "miles?"),
    *("meters?", "kilometers? km", "centimeters? cm", "grams?", "kilos? kilograms? kg"),
)
_UNIT = re.compile("|".join(rf"\b({each.replace(' ', '|')})\b" for each in _UNIT_NAMES))


def _any_of(words: Iterable[str]) -> str:
    return rf"(?:{'|'.join(words)})\b"


_WORDS = list(_SMALL)
_DIGIT, _TEEN, _TENS = _any_of(_WORDS[:10]), _any_of(_WORDS[10:20]), _any_of(_WORDS[20:])
_TWO_DIGITS = rf"(?:{_TENS}(?: {_DIGIT})?|{_TEEN})"
_UNDER_100 = rf"(?:{_TWO_DIGITS}|{_DIGIT})"
_SCALE = _any_of(_SCALES)
_HOUR = rf"(?:twenty(?: (?:one|two|three)\b)?|{_TEEN}|{_DIGIT})"
_WHOLE = rf"(?:(?:{_UNDER_100} )?{_SCALE}(?: (?:and )?{_UNDER_100}| {_SCALE})*|{_UNDER_100})"

_FRACTION = re.compile(rf"\b(one|two|three) ({_any_of(_PARTS)})")
_IDIOM = re.compile(
    r"\b(?:(?:no|any|every|some|each|this|that|which|the|other|little|\w{3,}(?<!hundr)ed) one$"
    r"|no one|loved one|one another|(?:a|per|split) second$|(?:first|second) hand|first aid"
    r"|at once|once upon|(?:other|better) half|(?:married|happy|young|old) couple|au pair)\b"
)
_QUANTITY = re.compile(
    rf"\b(?:(?P<minutes>half|quarter|{_UNDER_100}) (?P<way>past|(?<=quarter )to) (?P<hour>{_HOUR})"
    rf"|(?P<digits>{_DIGIT}(?: {_DIGIT}){{2,}})"
    rf"|(?P<high>{_HOUR}) (?:oh (?={_DIGIT})|(?={_TWO_DIGITS}))(?P<low>{_UNDER_100})"
    rf"|(?P<minus>minus )?(?P<whole>{_WHOLE}|half(?= (?:a )?{_SCALE}))"
    rf"(?: point(?P<decimals>(?: {_DIGIT})+)|(?P<half> and (?:a )?half))?"
    rf"(?: (?:a )?(?P<scale>{_SCALE}))?"
    rf"|(?P<alone>{_any_of(_ALONE)}|\d+))"
)


def numbers_in(said: Sequence[str]) -> frozenset[float]:
    """A time of day is read as on a digital clock: 7:30 and "half past seven" are 730."""
    text = _IDIOM.sub("_", " ".join(said))
    fractions = (_SMALL[top] / _PARTS[part] for top, part in _FRACTION.findall(text))
    rest = " ".join(_as_cardinals(_FRACTION.sub("_", text).split()))
    return frozenset(map(float, [*fractions, *map(_value, _QUANTITY.finditer(rest))]))


def differ_in_units(said: str, other: str) -> bool:
    """For two texts that state one number: "nine am" and "nine pm", but not "nine" and either."""
    mine, theirs = (
        {unit.lastindex for unit in _UNIT.finditer(text.replace("per cent", "percent"))}
        for text in (said, other)
    )
    return not (mine <= theirs or theirs <= mine)


def _as_cardinals(words: Sequence[str]) -> Iterator[str]:
    for before, word in zip(["", *words], words, strict=False):
        if word == "second" and _SMALL.get(before, 20) < 20:  # a five second rule
            yield word
        elif word in _CARDINALS:
            yield f"{_CARDINALS[word]} _"  # it ends its number: "first ten"
        else:
            yield word


def _value(found: re.Match[str]) -> float:
    if hour := found["hour"]:
        minutes = {"half": 30, "quarter": 15}.get(found["minutes"]) or _total(found["minutes"])
        if found["way"] == "to":
            return (_total(hour) - 1 or 12) * 100 + 60 - minutes
        return _total(hour) * 100 + minutes
    if found["digits"]:
        return float(_digits(found["digits"]))
    if found["high"]:  # a year, or a time
        return _total(found["high"]) * 100 + _total(found["low"])
    if alone := found["alone"]:
        return _ALONE.get(alone) or float(alone)
    value = _ALONE.get(found["whole"]) or _total(found["whole"])
    if found["decimals"]:
        value = float(f"{value}.{_digits(found['decimals'])}")
    value = (value + 0.5 * bool(found["half"])) * _SCALES.get(found["scale"], 1)
    return -value if found["minus"] else value


def _total(words: str) -> int:
    parts: list[int] = []
    for word in words.split():
        if scale := _SCALES.get(word):
            scaled = sum(part for part in parts if part < scale) or 1
            parts = [*(part for part in parts if part >= scale), scaled * scale]
        elif word in _SMALL:
            parts.append(_SMALL[word])
    return sum(parts)


def _digits(words: str) -> str:
    return "".join(str(_SMALL[word]) for word in words.split())
