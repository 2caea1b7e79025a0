"""`review`."""

import os
import re
from dataclasses import asdict

from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.categories.daily import group_names
from domain.thinklink.operator_tools import reviewing
from domain.thinklink.services import ThinkLink
from terminal.console import counted, out, print_json
from workers.runtime import open_runtime

_ID = re.compile(rf"({reviewing.KIND}|{group_names.KIND})_([0-9]{{1,18}})")


async def list_texts(limit: int, *, as_json: bool) -> None:
    async with open_runtime(os.environ, any_model=True) as runtime:
        db, deck = runtime.services.db, await runtime.categories.shared.decks.deck()
        answers = await db.read(reviewing.answers_to_review, limit)
        names = await db.read(group_names.names_to_review, deck, limit)
    texts = [*answers, *names]
    if as_json:
        print_json([asdict(each) for each in texts])
        return
    for each in texts:
        out.print(f"{each.id}  {each.text!r}", style="bold")
        out.print(f"  {each.place}: {each.effect}, from {counted(each.players, 'player')}")
    if limit in {len(answers), len(names)}:
        out.print("More may be waiting. Raise --limit to see them.")
    advice = " Give their ids to `thinklink review approve` or `reject`." if texts else ""
    out.print(f"{counted(len(texts), 'text')} to review.{advice}")


async def decide(ids: list[str], *, approves: bool) -> None:
    async with open_runtime(os.environ, any_model=True) as runtime:
        texts = await runtime.services.db.write(_decide, runtime.thinklink, ids, approves=approves)
    for text in texts:
        out.print(f"{'Approved' if approves else 'Rejected'} {text!r}.")


def _decide(tx: Transaction, game: ThinkLink, ids: list[str], *, approves: bool) -> list[str]:
    """All of them, or none if one id is wrong."""
    texts = []
    for id_ in ids:
        if (found := _ID.fullmatch(id_.strip(" ,").lower())) is None:
            raise OperatorError(
                f"{id_!r} is not an id such as answer_12. `thinklink review` lists them."
            )
        if found[1] == reviewing.KIND:
            texts.append(reviewing.decide_answer(tx, game, int(found[2]), approves=approves))
        else:
            texts.append(group_names.decide_name(tx, int(found[2]), approves=approves))
    return texts
