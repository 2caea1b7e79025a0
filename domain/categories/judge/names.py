"""What players are told to call whoever gave a ruling."""

from adapters.local_judge.files import REPOSITORY
from domain.categories.judge.overrulings import OPERATOR
from domain.categories.judge.verdicts import DECK

_NAMES = {DECK: "the word lists", OPERATOR: "the staff", REPOSITORY: "the built-in judge"}


def plain_name(judge: str) -> str:
    return _NAMES.get(judge, "the AI judge")
