"""Players' text that waits for an operator before others see it."""

import re
from collections.abc import Sequence

from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.categories.daily import group_names
from domain.common.review import PlayerText
from domain.operating.operator import Operator
from domain.thinklink.operator_tools import reviewing

_ID = re.compile(rf"({reviewing.KIND}|{group_names.KIND})_([0-9]{{1,18}})")


async def waiting_texts(operator: Operator, limit: int) -> list[PlayerText]:
    """Up to `limit` of each kind, the most pressing first."""
    deck = await operator.categories.shared.decks.deck()
    answers = await operator.db.read(reviewing.answers_to_review, limit)
    return [*answers, *await operator.db.read(group_names.names_to_review, deck, limit)]


async def decide_texts(operator: Operator, ids: Sequence[str], *, approves: bool) -> list[str]:
    """All of them, or none if one id is wrong. Returns their texts."""

    def decide(tx: Transaction, id_: str) -> str:
        if (found := _ID.fullmatch(id_.strip(" ,").lower())) is None:
            raise OperatorError(
                f"{id_!r} is not an id such as answer_12. `thinklink review` lists them."
            )
        if found[1] == reviewing.KIND:
            text = reviewing.decide_answer(tx, operator.thinklink, int(found[2]), approves=approves)
        else:
            text = group_names.decide_name(tx, int(found[2]), approves=approves)
        operator.author.log(tx, "approve text" if approves else "reject text", found[0], text=text)
        return text

    return await operator.db.write(lambda tx: [decide(tx, each) for each in ids])
