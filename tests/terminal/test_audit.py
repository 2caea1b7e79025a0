import asyncio

import sqlalchemy as sa

from domain.audit import audit
from tests.support.corpus import MISSES, forget_rows
from tests.support.processes import thinklink

PAYOUT = "movement = 'payout' AND vault_change = 11"
PLANTED = {
    "UPDATE balance SET wallet = wallet + 1 WHERE vault = 11": "the ledger gives 1028 and 11",
    "UPDATE balance SET vault = 0": "the ledger gives 1028 and 11",
    f"DELETE FROM ledger_entry WHERE {PAYOUT}": "is (None, None), and should be (128, 11)",
    f"UPDATE ledger_entry SET wallet_change = 200 WHERE {PAYOUT}": "should be (128, 11)",
    f"UPDATE ledger_entry SET reference = 'x' WHERE {PAYOUT}": "has no round or rule",
    "UPDATE ledger_entry SET wallet_change = 0 WHERE movement = 'entry'": "should be -100",
    "UPDATE ledger_entry SET wallet_change = 9999 WHERE movement = 'welcome'": "no round or rule",
    "UPDATE tl_round SET gross_payout = 300 WHERE vault_award = 11": "should be (0.6, 139, 11)",
    "DELETE FROM tl_guess WHERE outcome = 'strike'": "strikes is 1, and should be 0",
    "UPDATE tl_challenge SET winner_player_id = opponent_player_id": "winner disagrees",
    "UPDATE tl_statistics SET challenges_won = 0": "statistics disagree",
    "DELETE FROM tl_statistics": "statistics disagree",
}


async def test_audit_passes_honest_books_and_catches_each_planted_error(world, pair, environment):
    ada, bo = pair
    await ada.race(bo)
    await ada.play("keys", "phone", "wallet")
    await bo.play(MISSES[0])
    prompt_id = (await ada.quit())["round"]["prompt"]["id"]
    await bo.quit()
    await ada.start(practicePromptId=prompt_id)
    await world.seed(forget_rows(2))
    await bo.start()
    clean = await asyncio.to_thread(thinklink, environment, "audit")
    assert (clean.returncode, clean.stdout) == (0, "Checked 2 players and 4 rounds: 0 faults.\n")

    def with_error(tx, statement):
        tx.run(sa.text(statement))
        found = audit(tx).faults
        tx.discard()
        return found

    for statement, words in PLANTED.items():
        assert words in "\n".join(await world.db.write(with_error, statement)), statement

    await world.sql(next(iter(PLANTED)))
    caught = await asyncio.to_thread(thinklink, environment, "audit")
    assert (caught.returncode, ada.id in caught.stdout) == (1, True)
