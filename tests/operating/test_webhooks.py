"""Webhooks, from the event to a receiver on loopback."""

import asyncio
import json
import socket
from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest
import sqlalchemy as sa

from adapters import posting
from domain.webhooks.sending import AT_ONCE
from tests.support.client import code
from tests.support.receiver import ADD, PRIVATE, Receiver
from workers.in_server import sweep
from workers.jobs import JOBS

TEST = 'mutation($id: ID!) { testWebhookReceiver(id: $id, reason: "Try") { id } }'
RETRY = 'mutation($id: ID!) { retryWebhookDelivery(id: $id, reason: "Mended") { state } }'
REMOVE = 'mutation($id: ID!) { removeWebhookReceiver(id: $id, reason: "Done") }'
DELIVERIES = """query($state: WebhookDeliveryState) {
  webhookDeliveries(state: $state, first: 100) { nodes { id state attempts lastError dueAt } } }"""

on_sqlite = pytest.mark.parametrize("environment", ["sqlite"], indirect=True)


@pytest.fixture
def clock(clock):
    clock.now = datetime.now(UTC)  # the library refuses a timestamp that is five minutes out
    return clock


@pytest.fixture
async def receiver(ops):
    with Receiver() as server:
        await server.join(ops)
        yield server


async def deliveries(ops, state=None):
    return (await ops.query(DELIVERIES, state=state))["webhookDeliveries"]["nodes"]


async def latest(ops):
    newest = (await deliveries(ops))[0]
    return newest["state"], newest["attempts"], newest["lastError"]


async def heard(world, receiver):
    await world.run_jobs()
    events = sorted(receiver.take(), key=lambda each: each["type"])
    assert all(datetime.fromisoformat(each["timestamp"]).tzinfo for each in events)
    return [(each["type"], each["data"]) for each in events]


async def test_a_race_is_told_once_in_the_apis_ids(world, ops, pair, receiver):
    ada, bo = pair
    with Receiver() as choosy:
        await choosy.join(ops, ["challenge.completed"])
        id_ = await ada.offer(bo)
        ids = {"challengeId": id_, "initiatorId": ada.id, "opponentId": bo.id}
        assert code(await ada.create(bo))
        [(kind, data)] = await heard(world, receiver)
        assert data.pop("expiresAt")
        assert (kind, data) == ("challenge.received", ids | {"rematchOf": None})

        for _ in range(2):
            ends_at = (await bo.answer("accept", id_))["challenge"]["endsAt"]
        started = {"waitsForInitiator": False, "expiresAt": None, "endsAt": ends_at}
        assert await heard(world, receiver) == [("challenge.accepted", ids | started)]

        await ada.challenge(id_)
        await ada.play("keys", "phone", "wallet")
        result = (await ada.quit())["round"]["result"]
        paid = {"roundId": ada.round_id, "playerId": ada.id, "challengeId": id_}
        paid |= {name: result[name] for name in ("walletAward", "vaultAward")}
        assert await heard(world, receiver) == [("round.paid", paid)]

        statements = []

        def note(_connection, _cursor, statement, *_):
            statements.append(statement)

        sa.event.listen(world.db.engine, "before_cursor_execute", note)
        await bo.quit()
        sa.event.remove(world.db.engine, "before_cursor_execute", note)
        assert sum("webhook" in each for each in statements) == 1
        completed, (kind, _) = await heard(world, receiver)
        assert completed == ("challenge.completed", ids | {"winnerId": ada.id})
        assert kind == "round.paid"
        assert await heard(world, choosy) == [completed]


@on_sqlite
async def test_an_absent_sender_is_told_of_the_acceptance(world, pair, receiver, clock):
    ada, bo = pair
    id_ = await ada.offer()
    clock.advance(minutes=2)
    assert (await bo.answer("accept", id_))["challenge"]["status"] == "PENDING"
    [(kind, data)] = await heard(world, receiver)
    assert (kind, data["initiatorId"]) == ("challenge.accepted", ada.id)
    assert data["waitsForInitiator"]
    assert datetime.fromisoformat(data["expiresAt"]) > clock.now


@on_sqlite
async def test_a_report_is_told_once_without_its_text(world, player, receiver):
    for _ in range(2):
        fields = {"roundId": player.round_id, "text": "keys"}
        assert not code(await player.mutate("reportGuess", "ReportGuessInput", "", **fields))
    data = {
        "reportId": "report_1",
        "kind": "GUESS",
        "playerId": player.id,
        "roundId": player.round_id,
    }
    assert await heard(world, receiver) == [("report.filed", data)]


async def test_a_failure_is_retried_for_a_day_and_cleared_in_a_week(world, ops, receiver, clock):
    receiver.status, began = 500, clock.now
    id_ = (await ops.query(TEST, id=receiver.id))["testWebhookReceiver"]["id"]
    while pending := await deliveries(ops, "PENDING"):
        clock.now = datetime.fromisoformat(pending[0]["dueAt"])
        for _ in range(2):
            await sweep(world.runtime, JOBS["send_webhooks"])
            await world.runtime.services.background.finished()
        assert len(receiver.requests) == pending[0]["attempts"] + 1
    assert timedelta(hours=21) < clock.now - began < timedelta(hours=26)
    assert await latest(ops) == ("FAILED", 9, "It answered 500.")

    receiver.status = 204
    await ops.query(RETRY, id=id_)
    await world.run_jobs()
    assert await latest(ops) == ("DELIVERED", 10, "It answered 500.")
    assert len({(headers["webhook-id"], body) for headers, body in receiver.requests}) == 1
    assert len({headers["webhook-timestamp"] for headers, _ in receiver.requests}) == 9

    for days, left in (5, 1), (2, 0):
        clock.advance(days=days)
        await world.run_jobs()
        assert len(await deliveries(ops)) == left


async def test_410_turns_a_receiver_off(world, ops, player, receiver):
    receiver.status = 410
    await ops.query(TEST, id=receiver.id)
    await world.run_jobs()
    await player.quit()
    [only] = await deliveries(ops)
    assert (only["state"], only["attempts"]) == ("FAILED", 1)
    assert "is off" in await ops.refusal(RETRY, id=only["id"])
    assert "is off" in await ops.refusal(TEST, id=receiver.id)
    await ops.query(REMOVE, id=receiver.id)
    assert await deliveries(ops) == []
    actions = [action for action, _ in await ops.changes()]
    assert actions == ["add receiver", "test receiver", "remove receiver"]
    logged = str(await world.sql("SELECT * FROM operator_change"))
    assert not any(secret in logged for secret in (receiver.secret, "hush"))


@on_sqlite
async def test_a_bad_reply_is_named_and_never_kept(world, ops, receiver, monkeypatch):
    monkeypatch.setattr(posting, "REPLY_SECONDS", 0.5)
    for status, error in (307, "answered 307"), ("babble", "in HTTP"), ("stall", "within 0.5 s"):
        receiver.status = status
        await ops.query(TEST, id=receiver.id)
        assert len(await heard(world, receiver)) == 1
        assert error in (await latest(ops))[2]
    assert PRIVATE not in str(await world.sql("SELECT * FROM webhook_delivery"))

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        added = await ops.query(ADD, url=f"http://127.0.0.1:{deaf.getsockname()[1]}")
        await ops.query(TEST, id=added["addWebhookReceiver"]["receiver"]["id"])
        await world.run_jobs()
    assert await latest(ops) == ("PENDING", 1, "No connection could be made.")


async def test_a_slow_receiver_is_claimed_once_and_holds_nobody_up(
    world, start_world, ops, player, receiver
):
    other, job = await start_world(), JOBS["send_webhooks"]
    receiver.status = "stall"
    for _ in range(AT_ONCE + 1):
        await ops.query(TEST, id=receiver.id)
    [(key, _)] = await world.db.read(job.due, world.db.clock())
    await asyncio.gather(*(job.run(each.runtime, UUID(key)) for each in (world, other)))
    assert await asyncio.to_thread(receiver.called.wait, 10)
    with Receiver() as quick:
        await quick.join(ops)
        await player.quit()
        await sweep(world.runtime, job)
        assert await asyncio.to_thread(quick.called.wait, 10)
        assert len(receiver.requests) <= AT_ONCE
        receiver.resume.set()
        for each in world, other:
            await each.runtime.services.background.finished()
    ids = [headers["webhook-id"] for headers, _ in receiver.requests]
    assert len(ids) == len(set(ids)) == AT_ONCE + 2
    assert await deliveries(ops, "PENDING") == []


@on_sqlite
async def test_what_a_stopped_process_was_sending_is_sent_again(world, ops, receiver, clock):
    receiver.status = "stall"
    await ops.query(TEST, id=receiver.id)
    await sweep(world.runtime, JOBS["send_webhooks"])
    assert await asyncio.to_thread(receiver.called.wait, 10)
    await world.runtime.services.background.aclose()
    receiver.status = 200
    [first] = await heard(world, receiver)
    clock.advance(minutes=1)
    assert await heard(world, receiver) == [first]


def test_link_local_addresses_are_known_in_every_spelling():
    refused = "169.254.0.1 169.254.255.254 fe80::1 fe80::1%1 ::ffff:169.254.0.1 ::ffff:a9fe:1"
    assert all(map(posting.is_link_local, refused.split()))
    assert not any(map(posting.is_link_local, "127.0.0.1 ::1 10.0.0.1 ::ffff:10.0.0.1".split()))


@on_sqlite
async def test_the_resolved_address_is_checked_before_sending(world, ops, monkeypatch):
    with Receiver() as named:
        named.url = named.url.replace("127.0.0.1", "hooks.test")
        resolve = socket.getaddrinfo
        monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: resolve("127.0.0.1", *a, **k))
        await named.join(ops)
        await ops.query(TEST, id=named.id)
        await world.run_jobs()
        assert named.requests.pop()[0]["host"] == f"hooks.test:{named.server_port}"
        # Loopback stands in for a refused address, so that a fault here reaches nobody else.
        monkeypatch.setattr(posting, "is_link_local", lambda address: address == "127.0.0.1")
        await ops.query(TEST, id=named.id)
        assert await heard(world, named) == []
    assert await latest(ops) == ("PENDING", 1, "The host has a link-local address.")


@on_sqlite
async def test_bad_input_is_told_why(ops, receiver):
    for url, cause in {
        receiver.url.replace("http", "ftp"): "http:// or https://",
        "http://": "name a host",
        "http://127.0.0.1:port": "not a URL",
        "http://127.0.0.1:70000": "port",
        receiver.url.replace("//", "//me:pw@"): "password",
        receiver.url + "\0": "no spaces",
    }.items():
        assert cause in await ops.refusal(ADD, url=url)
    assert "round.paid" in await ops.refusal(ADD, url=receiver.url, events=["round.payed"])
    assert "at least one" in await ops.refusal(ADD, url=receiver.url, events=[])
    for mutation in TEST, REMOVE, RETRY:
        for id_ in "\0", "delivery_99999999999", f"receiver_{'0' * 32}":
            assert "has the id" in await ops.refusal(mutation, id=id_)


@on_sqlite
async def test_the_command_line(world, operator, clock):
    with Receiver() as server:
        added = await operator("webhooks", "add", server.url, "--event", "round.paid")
        server.secret = added.strip()
        [listed] = json.loads(await operator("webhooks", "list", "--json"))
        assert (listed["events"], "secret" in listed) == (["round.paid"], False)
        delivery = (await operator("webhooks", "test", listed["id"])).split()[0]
        await operator("webhooks", "retry", delivery)
        clock.now = datetime.now(UTC)
        assert await heard(world, server) == [("webhook.test", {"receiverId": listed["id"]})]
    shown = await operator("webhooks", "deliveries", "--state", "delivered")
    assert "delivered, 1 attempt" in shown
    assert "Removed" in await operator("webhooks", "remove", listed["id"], "--reason", "Done")
