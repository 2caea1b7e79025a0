"""How many SQL statements each operation takes. Raising a number here needs a reason."""

import re

import pytest
import sqlalchemy as sa

from tests.support.client import CHALLENGE, ROUND
from tests.support.corpus import forget_rows

EVERY_LIST = """{
  viewer {
    rounds { nodes { result { ideas { label } } } } challenges { nodes { myRound { id } } }
    ledger { nodes { movement } } blocked { nodes { id } } inbox { incoming { id } }
    player { statistics { roundsPlayed } } }
  players(search: "a") { nodes { id } } onlinePlayers { nodes { id } }
  invitation(code: "A") { challengeId }
  leaderboard(kind: VAULT) { entries { nodes { rank } } aroundViewer { rank } } }"""


@pytest.fixture
def count():
    seen = []

    def note(_connection, _cursor, statement, *_):
        seen.append(statement)

    async def counted(action):
        seen.clear()
        await action
        return len(seen)

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    yield counted
    sa.event.remove(sa.Engine, "before_cursor_execute", note)


async def test_each_command_takes_a_fixed_number(world, pair, count):
    ada, bo = pair
    await world.seed(forget_rows(2))
    warm = await world.guest()
    for _ in range(2):  # loads both matrices
        await warm.start()
        await warm.play("iphone")
        await warm.quit()
    lock = 0 if world.db.is_sqlite else 1  # SQLite locks with BEGIN IMMEDIATE

    assert await count(ada.start()) == 9 + lock  # one learns whose budget the token spends
    for text in "keys", "iphone", "wallet", "lunch", "eyeglasses":  # the last is new to the model
        assert await count(ada.guess(text)) == 3
    assert await count(ada.quit()) == 11 + lock  # one writes its webhooks
    await ada.race(bo)
    assert [await count(ada.guess(text)) for text in ("keys", "iphone", "wallet")] == [7, 5, 5]


async def test_a_list_takes_the_same_number_whatever_its_length(world, count):
    await world.seed(forget_rows(9))
    ada = await world.guest()
    # The viewer takes three. Batches that happen to fall due together may share one more.
    most = {
        f"rounds {{ nodes {{ {ROUND} challenge {{ opponent {{ username }} }} }} }}": 7,
        f"challenges {{ nodes {{ {CHALLENGE} result {{ ideas {{ label }} }} }} }}": 9,
        "inbox { incoming { initiator { username } } }": 5,
    }
    for _ in range(8):
        rival = await world.guest()
        await ada.race(rival)
        await ada.play("keys", "phone", "wallet")
        await ada.quit()
        await rival.quit()
        await rival.offer(ada)
        for selection, statements in most.items():
            assert await count(ada.viewer(selection)) <= statements, selection


@pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
async def test_no_statement_reads_a_whole_table_that_grows(world, pair, clock):
    """SQLite's plans, which unlike PostgreSQL's do not depend on how full the tables are."""
    await world.seed(forget_rows(3))
    ada, bo = pair
    seen = {}

    def note(_connection, _cursor, statement, parameters, _context, many):
        seen[statement] = parameters[0] if isinstance(parameters, list) else parameters

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    await bo.register("Bo")
    await ada.race(bo)
    await ada.guess("keys", idempotencyKey="k")
    await ada.play("spare phone", "wallet", "toothpaste")
    await ada.quit()
    await bo.quit()
    await ada.create(bo, idempotencyKey="k")
    await ada.start(idempotencyKey="k")
    await bo.query("mutation { quickMatch { challenge { id } } }")
    await bo.query(EVERY_LIST)
    await ada.query(EVERY_LIST)
    await world.runtime.presence.save()
    for _ in range(3):
        clock.advance(hours=1)
        await world.run_jobs()
    await ada.mutate("deleteAccount", "DeleteAccountInput", "signedOut")
    sa.event.remove(sa.Engine, "before_cursor_execute", note)

    def plans(tx):
        explain = tx.connection().exec_driver_sql
        return [
            (row.detail, statement)
            for statement, parameters in seen.items()
            for row in explain(f"EXPLAIN QUERY PLAN {statement}", parameters)
        ]

    small = "ix_tl_round_uncounted|player_sighting|leaderboard_move"  # only what is current
    scans = [
        (detail, statement)
        for detail, statement in await world.db.write(plans)
        if re.match(r"SCAN (tl_|player|ledger|leader|balance)", detail)
        and not re.search(small, detail)
    ]
    assert len(seen) > 50
    assert scans == []
