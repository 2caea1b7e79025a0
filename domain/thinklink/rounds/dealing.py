"""Which prompt a player gets."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from typing import NamedTuple, Self
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Row, Transaction
from domain.common.refusals import Code, Refusal, not_found
from domain.thinklink.corpus.prompts import DRAW_KEYS, IS_DEALT, IS_PUBLIC, PromptCard
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.daily.days import dailies_in_play, dailies_since, earliest_open_day
from domain.thinklink.packs.store import pack_with_code
from domain.thinklink.packs.tables import Pack
from domain.thinklink.party.store import meetings
from domain.thinklink.rounds.store import rounds
from domain.thinklink.services import ThinkLink
from domain.words.phrases import straighten


@dataclass(frozen=True)
class Deal:
    prompt: PromptCard
    snapshot_id: int
    idea_count: int
    model: str
    is_free: bool = False


class Request(NamedTuple):
    """A choice as a player makes it."""

    pack_code: str | None
    category: str | None


@dataclass(frozen=True)
class Choice:
    """What to deal from. With no pack, it is every public one."""

    pack_id: int | None = None
    category: str | None = None

    @classmethod
    def of(cls, tx: Transaction, request: Request | None) -> Self:
        if request is None:
            return cls()
        pack = None if request.pack_code is None else pack_with_code(tx, request.pack_code)
        if request.pack_code is not None and pack is None:
            raise not_found("pack", "pack_id")
        category = straighten(request.category or "")
        if not category.isprintable():
            raise _nothing_chosen()
        return cls(pack.pack_id if pack else None, category or None)

    @property
    def covers(self) -> sa.ColumnElement[bool]:
        return sa.and_(
            IS_DEALT,
            IS_PUBLIC if self.pack_id is None else prompts.c.pack_id == self.pack_id,
            sa.true() if self.category is None else _is_in_category(self.category),
        )


ANY = Choice()

_MET_AT = (rounds.c.created_at, meetings.c.met_at)  # a prompt is met in a round or in a party

_DEALS = sa.select(
    prompts.c.prompt_id,
    prompts.c.text,
    prompts.c.category,
    prompts.c.snapshot_id,
    prompts.c.idea_count,
    prompts.c.embedding_model,
).where(IS_DEALT)


def deal(
    tx: Transaction,
    game: ThinkLink,
    player_ids: Collection[UUID],
    choice: Choice = ANY,
    preferred: int | None = None,
) -> Deal:
    """For coins, on a prompt that none of them has met lately. A pack with none is played free."""
    is_for_coins = choice.pack_id is None or tx.get_one(Pack, choice.pack_id).is_public
    if is_for_coins and (fresh := _deal_fresh(tx, game, player_ids, choice, preferred)):
        return fresh
    if choice.pack_id is not None:
        return deal_free(tx, game, player_ids, choice)
    if tx.run(sa.select(sa.exists().where(choice.covers))).scalar():
        raise Refusal(
            Code.NO_FRESH_PROMPT,
            "Every prompt was played in the last {days} days. "
            "Practice is free on any whose board you have seen.",
            days=game.rules.fresh_days,
        )
    raise nothing_to_deal(choice)


def deal_free(
    tx: Transaction,
    game: ThinkLink,
    player_ids: Collection[UUID],
    choice: Choice,
    but_for: Collection[int] = (),
) -> Deal:
    """The prompt that they met longest ago. A daily prompt comes only if there is no other."""
    met = sa.union_all(
        *(
            sa.select(at.table.c.prompt_id, at.label("at")).where(
                at.table.c.player_id.in_(player_ids)
            )
            for at in _MET_AT
        )
    ).subquery()
    last_met = (
        sa.select(met.c.prompt_id, sa.func.max(met.c.at).label("at")).group_by(met.c.prompt_id)
    ).subquery()
    with_last_met = _DEALS.outerjoin(last_met, last_met.c.prompt_id == prompts.c.prompt_id)
    in_order = with_last_met.where(choice.covers, prompts.c.prompt_id.not_in(but_for)).order_by(
        prompts.c.prompt_id.in_(dailies_in_play(tx)),
        last_met.c.at.nulls_first(),
        prompts.c.draw_key < game.random.randrange(DRAW_KEYS),
        prompts.c.draw_key,
    )
    if row := tx.run(in_order.limit(1)).first():
        return replace(_deal(row), is_free=True)
    raise _nothing_chosen()


def deal_prompt(tx: Transaction, prompt_id: int) -> Deal | None:
    row = tx.run(_DEALS.where(prompts.c.prompt_id == prompt_id)).first()
    return _deal(row) if row else None


def no_prompts() -> Refusal:
    return Refusal(
        Code.NO_FRESH_PROMPT, "This server has no prompts to deal yet.", reason="NO_PROMPTS"
    )


def nothing_to_deal(choice: Choice) -> Refusal:
    return no_prompts() if choice == ANY else _nothing_chosen()


def _nothing_chosen() -> Refusal:
    return Refusal(
        Code.NO_FRESH_PROMPT,
        "That pack or category has no prompts to deal.",
        reason="NOTHING_CHOSEN",
    )


def _deal_fresh(
    tx: Transaction,
    game: ThinkLink,
    player_ids: Collection[UUID],
    choice: Choice,
    preferred: int | None,
) -> Deal | None:
    statement = _fresh_prompt(choice.pack_id is not None, choice.category is not None)
    parameters = {
        "players": list(player_ids),
        "since": tx.now() - timedelta(days=game.rules.fresh_days),
        "start": game.random.randrange(DRAW_KEYS),
        "preferred": preferred,
        "open_day": earliest_open_day(tx.now()),
        "pack": choice.pack_id,
        "category": choice.category,
    }
    row = tx.run(statement, parameters).first()
    return _deal(row) if row else None


@cache
def _fresh_prompt(by_pack: bool, by_category: bool) -> sa.Executable:
    """Walks the keys from a random one, so that its cost does not grow with the prompts."""
    each_way = [
        sa.exists().where(
            at.table.c.player_id.in_(sa.bindparam("players", expanding=True)),
            at.table.c.prompt_id == prompts.c.prompt_id,
        )
        for at in _MET_AT
    ]
    never_met = sa.and_(*(~met for met in each_way))
    not_met_lately = sa.and_(
        *(~met.where(at > sa.bindparam("since")) for met, at in zip(each_way, _MET_AT, strict=True))
    )
    is_daily = prompts.c.prompt_id.in_(dailies_since(sa.bindparam("open_day")))
    first = (
        sa.select(prompts.c.prompt_id)
        .where(
            IS_DEALT,
            prompts.c.pack_id == sa.bindparam("pack") if by_pack else IS_PUBLIC,
            _is_in_category(sa.bindparam("category", type_=sa.String))
            if by_category
            else sa.true(),
        )
        .order_by(prompts.c.draw_key)
        .limit(1)
        .correlate(None)
    )
    in_order_of_preference = [
        first.where(is_fresh, ~is_daily, place)
        for is_fresh in (never_met, not_met_lately)
        for place in (
            prompts.c.prompt_id == sa.bindparam("preferred"),
            prompts.c.draw_key >= sa.bindparam("start"),
            prompts.c.draw_key < sa.bindparam("start"),
        )
    ] + [first.where(not_met_lately, is_daily)]
    chosen = sa.func.coalesce(*(each.scalar_subquery() for each in in_order_of_preference))
    return _DEALS.where(prompts.c.prompt_id == chosen)


def _is_in_category(name: str | sa.BindParameter[str]) -> sa.ColumnElement[bool]:
    return sa.func.lower(prompts.c.category) == sa.func.lower(name)


def _deal(row: Row) -> Deal:
    return Deal(
        PromptCard(row.prompt_id, row.text, row.category),
        row.snapshot_id,
        row.idea_count,
        row.embedding_model,
    )
