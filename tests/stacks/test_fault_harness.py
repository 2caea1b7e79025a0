"""A short run of `benchmarks.faults`, with each kind of fault once."""

import shutil

import sqlalchemy as sa

from benchmarks.faults.trial import open_trial
from tests.support.machine import need
from tests.support.servers import find_postgres

EMPTY = "UPDATE room_version SET document = json_replace(document, '{}', json('[]'))"
# What each check must notice, as the words that its complaint begins with and the harm done.
HARMS = [
    ("lost: ('round'", "DELETE FROM tl_guess"),
    ("lost: ('sync_think'", EMPTY.format("$.game.played")),
    ("lost: ('heist'", EMPTY.format("$.game.state.turns")),
    (
        "stored more often than acknowledged: ('coins'",
        """INSERT INTO ledger_entry
            (player_id, movement, reference, wallet_change, vault_change, created_at)
        SELECT player_id, movement, 'again' || reference, wallet_change, 0, created_at
        FROM ledger_entry WHERE movement = 'grant'""",
    ),
    ("audit:", "UPDATE balance SET wallet = wallet + 1"),
    ("payout:", "UPDATE tl_round SET gross_payout = gross_payout + 1"),
    ("score:", "UPDATE leaderboard_score SET score = 2 * score"),
    ("stuck: an open round", "UPDATE tl_round SET ended_at = NULL WHERE number = 1"),
    ("stuck: an unfinished challenge", "UPDATE tl_challenge SET due_at = created_at"),
    ("stuck: an open room", "UPDATE room SET due_at = '2000-01-01 00:00:00'"),
    ("stuck: a webhook", "UPDATE webhook_delivery SET due_at = created_at"),
]


async def survive_every_fault(trial):
    kinds = trial.faults.by_name()
    await trial.inject(len(kinds))
    await trial.settle()
    assert await trial.problems() == []
    assert trial.injected.keys() == kinds.keys()
    assert trial.record.retries > 0
    games = {"round", "challenge", "party", "sync_think", "coins"}
    assert trial.record.moves_by_game.keys() == games | {
        *trial.faults.deployment.runtime.categories.runners
    }


async def test_nothing_is_lost_on_postgresql_while_things_break():
    need(find_postgres(), "PostgreSQL with pgvector")
    need(shutil.which("redis-server"), "Redis")
    async with open_trial("postgresql", seed=1) as trial:
        await survive_every_fault(trial)


async def test_nothing_is_lost_on_sqlite_and_the_checks_would_have_noticed():
    async with open_trial("sqlite", seed=1) as trial:
        await survive_every_fault(trial)
        [server] = trial.processes
        server.kill()  # or its jobs would mend some of the harm
        async with trial.database() as db:
            for _, harm in HARMS:
                await db.write(lambda tx, harm: tx.run(sa.text(harm)).close(), harm)
        trial.crowd.receiver.accepted.clear()
        with server.log.open("a") as log:
            log.write('{"event": "A job failed", "level": "error"}\n')
        problems = await trial.problems()
    complaints = [*(complaint for complaint, _ in HARMS), "webhook:", "logged:"]
    assert [each for each in complaints if not any(p.startswith(each) for p in problems)] == []
