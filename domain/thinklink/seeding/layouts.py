"""Which columns of a sheet hold its prompts, its answers and their counts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

LONG_COLUMNS = (
    *("prompt", "category", "idea", "answer", "count", "status", "votes", "scores", "rounds"),
    *("retired", "approved", "estimate", "vote_weight", "voters", "pack", "public", "frozen"),
)

# Where a file has two names for one thing, the earlier one is meant.
_PROMPT = ("prompt", "(survey_?)?(question|prompt)s?(_?text)?", "q", "survey", "text")
_CATEGORY = ("category", "categories|category_?name|topic|theme")
_IDEA = ("idea", "cluster(_?(name|label))?|answer_?group|(canonical|grouped)_?answer")
_ANSWER = ("answer|phrase", "(top_?|survey_?)?(answer|response)s?(_?text)?", "reply|ans|a|guess")
_COUNT = (
    "count",
    "((answer|response|survey|a)_?)?(counts?|points?|pts|score|votes?|value|freq(uency)?|tally)",
    "(n(umber|um|o)?_?(of_?)?)?(people|respondents|responses|votes|mentions)",
    "(answer_?)?(percent(age)?|pct|share)|weight|total|number|[npsv#%]",
)
_NUMBER = re.compile(r"(\d+)(st|nd|rd|th)?")


@dataclass(frozen=True)
class Layout:
    columns: dict[str, str]  # by their names in the long layout, but for these two:
    answers: dict[str, str | None]  # each column of answers, with the column of their counts
    is_own: bool  # one of ThinkLink's three

    @property
    def used(self) -> set[str | None]:
        return {*self.columns.values(), *self.answers, *self.answers.values()}

    @property
    def is_phrases(self) -> bool:
        return self.is_own and set(self.answers) != {"answer"}

    @property
    def is_export(self) -> bool:
        return self.is_own and {"votes", "status"} <= self.columns.keys()


def layout_of(names: Sequence[str]) -> Layout | None:
    if (prompt := _first(_PROMPT, names)) is None:
        return None
    answers = _by_number(_ANSWER, names)
    columns = {"prompt": prompt, "category": _first(_CATEGORY, names), "idea": _first(_IDEA, names)}
    if not answers:
        # "text" alone among other cells is more likely somebody's answer than a header.
        is_list = columns["category"] or set(names) <= {prompt, "id", ""}
        return Layout(_found(columns), {}, is_own=True) if is_list else None
    is_own = prompt == "prompt" and all(re.fullmatch(r"answer|phrase_?\d+", a) for a in answers)
    if is_own:
        columns |= {name: name for name in LONG_COLUMNS if name in names}
        columns.pop("count", None)
    else:
        columns |= {"retired": _first(["retired"], names)}
    # A "#" or a "number" on the left numbers the rows.
    left = {"#", "n", "number"}.intersection(names[: names.index(prompt)])
    spare = [name for name in names if name not in {*answers, *columns.values(), *left}]
    counts = {number: name for name, number in _by_number(_COUNT, spare).items()}
    if is_own and counts.get(1) == "count":
        return Layout(_found(columns), dict.fromkeys(answers, "count"), is_own=True)
    paired = {name: counts.get(number) for name, number in answers.items()}
    return Layout(_found(columns), paired, is_own and not any(paired.values()))


def _found(columns: dict[str, str | None]) -> dict[str, str]:
    return {role: name for role, name in columns.items() if name}


def _stem(name: str) -> str:
    """Without its number and signs, unless a sign is all that it has, as in "#1"."""
    bare = _NUMBER.sub("", name)
    return "_".join(re.findall(r"[^\W_]+", bare)) or bare.strip("_()")


def _first(patterns: Sequence[str], names: Sequence[str]) -> str | None:
    found = (name for each in patterns for name in names if re.fullmatch(f"({each})[:*]?", name))
    return next(found, None)


def _by_number(patterns: Sequence[str], names: Sequence[str]) -> dict[str, int]:
    """The columns of one kind, each with the number in its name."""
    for pattern in patterns:
        if found := [name for name in names if re.fullmatch(pattern, _stem(name))]:
            return {name: int(at[1]) if (at := _NUMBER.search(name)) else 1 for name in found}
    return {}
