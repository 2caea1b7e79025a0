"""What operators do to accounts, and what players do to their own."""

import asyncio
import json
from base64 import urlsafe_b64encode

import pytest
from websockets.exceptions import ConnectionClosed

from domain.audit import audit
from domain.leaderboards.scores import award
from domain.operating.players import get_player
from tests.support.categories import Seat, deck_judge, score_in
from tests.support.client import code
from tests.support.live import listening, open_socket, over_socket, over_sse
from tests.support.operator import OperatorClient
from tests.support.sync import Party

INBOX = "subscription { event: inbox { incoming { id } } }"
BOARD = "{ leaderboard(kind: VAULT) { entries { nodes { rank score player { username } } } } }"
EXPORT = (
    "dataExport(first: 2, after: $after) { nodes { kind data } pageInfo { hasNextPage endCursor } }"
)
OWN_EXPORT = f"query($after: String) {{ viewer {{ {EXPORT} }} }}"

only_sqlite = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)


def act(name, who, selection="{ id }", more=""):
    return f'mutation {{ done: {name}(player: "{who}", reason: "Why" {more}) {selection} }}'


def coins(name, who, amount, key="order-1"):
    return act(name, who, "{ wallet wasResent }", f'coins: {amount} idempotencyKey: "{key}"')


async def board(client):
    nodes = (await client.query(BOARD))["leaderboard"]["entries"]["nodes"]
    return [(each["rank"], each["player"]["username"], each["score"]) for each in nodes]


async def faults(world):
    return (await world.db.read(audit)).faults


async def test_coins_move_once_and_pass_the_audit(world, ops, pair, clock):
    ada, bo = pair
    sent = await asyncio.gather(*(ops.query(coins("grantCoins", "ada", 250)) for _ in range(3)))
    assert sorted(tuple(each["done"].values()) for each in sent) == [
        (1250, False),
        (1250, True),
        (1250, True),
    ]
    for other in ("grantCoins", "Ada", 251), ("grantCoins", "Bo", 250), ("takeCoins", "Ada", 250):
        assert "different input" in await ops.refusal(coins(*other))
    assert "only 1,250" in await ops.refusal(coins("takeCoins", ada.id, 1251, "2"))
    assert "from 1 to" in await ops.refusal(coins("grantCoins", ada.id, -5, "2"))
    assert "no account" in await ops.refusal(coins("grantCoins", "Pip (bot)", 5, "2"))
    assert "No player" in await ops.refusal(coins("grantCoins", "Cy", 5, "2"))
    await ops.query(coins("takeCoins", ada.id, 50, "2"))
    assert await ops.changes() == [("grant coins", "Why"), ("take coins", "Why")]

    clock.advance(days=31)
    await world.run_jobs()
    assert await bo.viewer() is None
    kept = await ada.viewer("wallet ledger(first: 2) { nodes { movement roundId } }")
    assert kept["wallet"] == 1200
    assert [tuple(each.values()) for each in kept["ledger"]["nodes"]] == [
        ("DEDUCTION", None),
        ("GRANT", None),
    ]
    assert await faults(world) == []
    await world.sql("UPDATE ledger_entry SET wallet_change = 260 WHERE movement = 'grant'")
    await world.sql("UPDATE balance SET wallet = wallet + 10")
    await world.sql("UPDATE ledger_entry SET reference = 'x' WHERE movement = 'deduction'")
    assert [each.startswith("ledger entry") for each in await faults(world)] == [True, True]


async def test_a_ban_ends_everything_and_an_unban_lets_a_guest_back(world, ops, pair, clock):
    ada, bo = pair
    for name, points in ("Ada", 500), ("Bo", 5):
        player_id = (await world.db.read(get_player, name)).player_id
        await world.db.write(award, "vault", player_id, points, clock())
    await Party.gather([bo, ada], start=False)
    offered = await bo.offer(ada)
    await ada.start()
    await ada.play("keys", "phone", "wallet")
    for _ in range(2):
        await ops.query(act("banPlayer", "Ada"))

    assert await ada.viewer() is None
    assert (code(await ada.start()), code(await ada.guess("lunch"))) == ("BANNED", "BANNED")
    assert code(await ada.register("Ada")) == "BANNED"
    assert (await bo.challenge(offered))["status"] == "CANCELLED"
    assert code(await bo.create(ada)) == "NOT_FOUND"
    await world.run_jobs()
    seen = await bo.query(
        '{ players(search: "a") { nodes { id } } onlinePlayers { nodes { id } } }'
    )
    assert [each["nodes"] for each in seen.values()] == [[], []]
    assert await board(bo) == [(1, "Bo", 5)]
    listed = await ops.query("{ players(onlyBanned: true) { nodes { id } } }")
    assert listed["players"]["nodes"] == [{"id": ada.id}]

    await ops.query(act("unbanPlayer", "Ada"))
    back = await ada.viewer("vault activeRound { id } syncRoom { id }")
    assert (back["activeRound"], back["syncRoom"]) == (None, None)
    assert back["vault"] > 0  # from the round that the ban ended
    assert await board(bo) == [(1, "Ada", 500 + back["vault"]), (2, "Bo", 5)]
    assert await ops.changes() == [("ban player", "Why"), ("unban player", "Why")]

    await ops.query(act("banPlayer", "Ada"))
    await ops.query(act("deletePlayer", "Ada"))
    assert await board(bo) == [(1, "Bo", 5)]
    assert "deleted" in await ops.refusal(act("unbanPlayer", ada.id))
    assert await faults(world) == []


@only_sqlite
async def test_a_play_for_one_ends_with_a_ban_and_is_kept(start_world, openai, clock):
    openai.reply = deck_judge
    world = await start_world(openai.environment, judge="ollama")
    ops, ada = await OperatorClient.of(world), await world.guest("Ada")
    await score_in(await Seat.at(ada, "BENCH"))
    await ops.query(act("banPlayer", "Ada"))
    clock.advance(days=2)
    await world.run_jobs()
    shown = await ops.query('{ player(player: "Ada") { plays { game status score } } }')
    [(game, status, score)] = (each.values() for each in shown["player"]["plays"])
    assert (game, status, score > 0) == ("bench", "finished", True)


@only_sqlite
async def test_a_ban_from_another_process_ends_idle_sockets_and_streams(world, start_world, pair):
    """The two servers share a database and nothing else, as a server and the command line do."""
    ada, bo = pair
    other = await OperatorClient.of(await start_world())
    async with (
        listening(world.app) as url,
        open_socket(url, ada) as idle,
        over_socket(url, ada, INBOX) as busy,
        over_sse(url, ada, INBOX) as stream,
        open_socket(url, bo) as bystander,
    ):
        await busy.next()
        await stream.next()
        await other.query(act("banPlayer", "Ada"))
        async with asyncio.timeout(10):  # a subscription's own recheck takes 20 s
            for socket in idle, busy:
                with pytest.raises(ConnectionClosed, match=r"4403.*banned"):
                    await socket.next()
            assert (await stream.next())[0]["extensions"]["code"] == "BANNED"
        assert await (await bystander.subscribe(INBOX)).next() == {"incoming": []}
        with pytest.raises(ConnectionClosed, match="4403"):
            async with open_socket(url, ada):
                pass


@only_sqlite
async def test_an_account_is_renamed_reset_and_banned(world, ops, pair):
    ada, _ = pair
    await ada.register("Ada")
    assert "taken" in await ops.refusal(act("renamePlayer", "Ada", more='username: "bo"'))
    name = (await ops.query(act("renamePlayer", "Ada", "{ username }")))["done"]["username"]
    assert "never had a password" in await ops.refusal(act("resetPassword", "Bo", ""))
    password = (await ops.query(act("resetPassword", name, "")))["done"]
    assert await ada.viewer() is None
    assert password not in str(await world.sql("SELECT * FROM operator_change"))
    assert code(await ada.sign_in(name, password)) is None
    await ops.query(act("banPlayer", name))
    assert code(await world.stranger().sign_in(name, password)) == "BANNED"
    await ops.query(act("unbanPlayer", name))
    assert await ada.viewer() is None
    assert code(await ada.sign_in(name, password)) is None


@only_sqlite
async def test_players_rename_themselves_a_few_times_a_day(start_world, clock):
    world = await start_world(rate_limits="on")
    ada, _ = await world.guest("Ada"), await world.guest("Bo")

    async def rename(name, **fields):
        return code(
            await ada.mutate("changeUsername", "ChangeUsernameInput", "", username=name, **fields)
        )

    refused = [await rename(name) for name in ("Admin", "bo", "?")]
    assert refused == ["MODERATED", "USERNAME_TAKEN", "INVALID_USERNAME"]
    tried = [await rename(name, idempotencyKey=name) for name in ("Cy", "Di", "Ed", "Cy", "Flo")]
    assert tried == [None, None, None, None, "RATE_LIMITED"]
    assert await ada.viewer("player { username }") == {"player": {"username": "Ed"}}
    clock.advance(days=1)
    assert await rename("Flo") is None


async def test_a_player_downloads_what_the_operator_exports(world, pair, operator):
    ada, bo = pair
    await Party.gather([ada, bo], start=False)
    await ada.race(bo)
    await ada.play("keys", "iphone", "wallet")
    await bo.play("umbrella")

    async def download():
        by_kind, page = {}, {"pageInfo": {"hasNextPage": True, "endCursor": None}}
        while page["pageInfo"]["hasNextPage"]:
            reply = await ada.query(OWN_EXPORT, after=page["pageInfo"]["endCursor"])
            page = reply["viewer"]["dataExport"]
            for record in page["nodes"]:
                by_kind.setdefault(record["kind"], []).append(record["data"])
        return by_kind

    assert "round" not in await download()  # its prompt would show without the race being seen
    await ada.quit()
    await ada.mutate("blockPlayer", "PlayerInput", "", playerId=bo.id)
    own = await download()
    assert own == json.loads(await operator("player", "export", "Ada"))
    assert [each["text"] for each in own["guess"]] == ["keys", "iphone", "wallet"]
    assert own["round"][0]["round_id"] == ada.round_id
    assert own["block"] == [{"blocked_id": bo.id}]
    assert {"account", "ledger_entry", "challenge", "score", "play"} < set(own)
    assert "umbrella" not in str(own)
    for place in b'["guess", ["a"]]', b'["nothing", [1]]':
        reply = await ada.send(OWN_EXPORT, after=urlsafe_b64encode(place).decode())
        assert reply["errors"][0]["extensions"]["reason"] == "CURSOR"


@only_sqlite
async def test_the_command_line(world, player, operator):
    await player.play("keys")
    granted = await operator("player", "grant", player.id, "250", "--reason", "Outage")
    assert "now has" in granted
    await operator("player", "ban", player.id, "--reason", "Abuse")
    shown = await operator("player", "show", player.id)
    assert all(each in shown for each in ("banned on", "keys: hit", "grant: +250"))
    assert code(await player.start()) == "BANNED"
