"""What `player …` does and prints."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from domain.data_export import Place, export_page, latest_plays
from domain.operating import coins as wallets
from domain.operating import players
from domain.operating.operator import Operator
from domain.players.tables import Player
from domain.thinklink.rounds import store
from domain.thinklink.rounds.round import Round
from domain.wallet.ledger import coins_of, ledger_of
from terminal.console import counted, err, out, print_json
from terminal.operating import operating

_RECORDS_A_READ = 1000


@asynccontextmanager
async def _acting_on(who: str, reason: str = "") -> AsyncIterator[tuple[Operator, Player]]:
    async with operating(reason) as operator:
        yield operator, await operator.db.read(players.get_player, who)


async def find(search: str, limit: int, *, only_banned: bool, as_json: bool) -> None:
    async with operating() as operator:
        found = await operator.db.read(
            players.find_accounts, search, None, limit, only_banned=only_banned
        )
    if as_json:
        print_json([_account(player) for player in found])
        return
    for player in found:
        out.print(_headline(player))
    out.print(counted(len(found), "player"))


async def show(who: str, limit: int, *, as_json: bool) -> None:
    async with _acting_on(who) as (operator, player):
        read, player_id = operator.db.read, player.player_id
        coins = await read(coins_of, player_id)
        rounds = await read(store.history, operator.thinklink, player_id, None, limit)
        ledger = await read(ledger_of, player_id, None, limit)
        plays = await read(latest_plays, operator.room_services, player_id)
    if as_json:
        history = {
            "rounds": [_round(each) for each in rounds],
            "ledger": [each.model_dump(exclude={"player_id"}) for each in ledger],
            "plays": [vars(each) for each in plays],
        }
        print_json(_account(player) | {"wallet": coins.wallet, "vault": coins.vault} | history)
        return
    out.print(_headline(player), style="bold")
    out.print(f"{coins.wallet:,} coins in the wallet, and {coins.vault:,} in the vault")
    sections = {
        "Rounds": [
            f"{each.started_at:%Y-%m-%d %H:%M}  {each.prompt.text}: {each.coverage:.0%}, "
            f"{each.result.ending if each.result else 'open'}"
            + "".join(f"\n    {guess.text}: {guess.outcome}" for guess in each.guesses)
            for each in rounds
        ],
        "Ledger": [
            f"{each.created_at:%Y-%m-%d %H:%M}  {each.movement}: {each.wallet_change:+,}"
            + (f", and {each.vault_change:,} to the vault" if each.vault_change else "")
            for each in ledger
        ],
        "Latest plays": [
            f"{each.game}: {each.status}" + ("" if each.score is None else f", score {each.score}")
            for each in plays
        ],
    }
    for title, lines in sections.items():
        out.print(f"\n{title}", style="bold")
        for line in lines or ["None"]:
            out.print(f"  {line}")


async def move_coins(who: str, coins: int, reason: str, key: str | None, *, is_grant: bool) -> None:
    move = wallets.grant if is_grant else wallets.take
    async with _acting_on(who, reason) as (operator, player):
        moved = await move(operator, player.player_id, coins, key)
    if moved.was_resent:
        out.print("That was done before, with the same key. Nothing changed.")
    else:
        out.print(f"{player.username} now has {counted(moved.wallet, 'coin')}.")


async def rename(who: str, name: str | None, reason: str) -> None:
    async with _acting_on(who, reason) as (operator, player):
        name = await players.rename(operator, player.player_id, name)
    out.print(f"{player.username} is now called {name}.")


async def ban(who: str, reason: str) -> None:
    async with _acting_on(who, reason) as (operator, player):
        await players.ban(operator, player.player_id)
    out.print(f"{player.username} {'was already' if player.banned_at else 'is'} banned.")


async def unban(who: str, reason: str) -> None:
    async with _acting_on(who, reason) as (operator, player):
        await players.unban(operator, player.player_id)
    out.print(f"{player.username} {'is no longer' if player.banned_at else 'was not'} banned.")


async def reset_password(who: str, reason: str) -> None:
    async with _acting_on(who, reason) as (operator, player):
        out.print(await players.reset_password(operator, player.player_id))
    err.print(f"Give this password to {player.username}. It cannot be shown again.")


async def export(who: str) -> None:
    by_kind: dict[str, list[object]] = {}
    after: Place | None = None
    async with _acting_on(who) as (operator, player):
        while page := await operator.db.read(
            export_page, operator.room_services, player.player_id, after, _RECORDS_A_READ
        ):
            for record in page:
                by_kind.setdefault(record.kind, []).append(record.data)
            after = page[-1].kind, page[-1].key
    print_json(by_kind)


async def delete(who: str, reason: str) -> None:
    async with _acting_on(who, reason) as (operator, player):
        await players.delete(operator, player.player_id)
    out.print(f"{player.username} has been deleted.")


def _account(player: Player) -> dict[str, Any]:
    shown = player.model_dump(include={"username", "is_deleted", "created_at", "banned_at"})
    return {"id": players.subject_of(player.player_id), "is_guest": player.is_guest} | shown


def _headline(player: Player) -> str:
    kind = "deleted" if player.is_deleted else "guest" if player.is_guest else "registered"
    ban = f", banned on {player.banned_at:%Y-%m-%d}" if player.banned_at else ""
    return (
        f"{players.subject_of(player.player_id)}  {player.username}: "
        f"{kind}, came on {player.created_at:%Y-%m-%d}{ban}"
    )


def _round(round_: Round) -> dict[str, Any]:
    return {
        "id": f"round_{round_.id.hex}",
        "prompt": round_.prompt.text,
        "practice": round_.is_practice,
        "started_at": round_.started_at,
        "ending": round_.result and round_.result.ending,
        "coverage": round_.coverage,
        "payout": round_.result and round_.result.payout.gross,
        "guesses": [{"text": each.text, "outcome": each.outcome} for each in round_.guesses],
    }
