"""Years of made-up players and rounds, written in bulk."""

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.leaderboards.scores import WIDE_BAND

ROUNDS_A_PLAYER = 10


def add_history(
    tx: Transaction,
    players: int,
    prompts: int,
    rules_id: str,
    *,
    rounds_each: int = ROUNDS_A_PLAYER,
    is_tallied: bool = True,
) -> None:
    """Each round has three guesses and two ledger entries, on one of the last 90 days."""
    new_id = "lower(hex(randomblob(16)))" if tx.is_sqlite else "gen_random_uuid()"
    then = "'2020-01-01 00:00:00.000000'"
    ago = "(1 + (CAST(username AS integer) + n) % 90)"
    played = (
        f"datetime('now', -{ago} || ' days') || '.000000'"
        if tx.is_sqlite
        else f"now() - {ago} * interval '1 day'"
    )
    tallied = "true" if is_tallied else "CAST(NULL AS boolean)"
    board = "'[" + ", ".join(f'[{n}, "an idea", 0.0666666666666667, {n}]' for n in range(15)) + "]'"

    def upto(last: int) -> str:
        return f"WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < {last})"

    people = "(SELECT * FROM player WHERE username NOT LIKE '%(bot)') AS player"
    statements = [
        f"""{upto(players)} INSERT INTO player (player_id, username, username_key, is_deleted,
                created_at)
            SELECT {new_id}, n, CAST(n AS text), false, {then} FROM s""",
        f"""INSERT INTO balance (player_id, wallet, vault)
            SELECT player_id, 0, 1 + CAST(username AS integer) * 7919 % 20000 FROM {people}""",
        """INSERT INTO leaderboard_score (player_id, board, period, score)
            SELECT player_id, 'vault', 'all', vault FROM balance""",
        *(
            f"""INSERT INTO leaderboard_tier (board, period, width, band, players)
                SELECT 'vault', 'all', {width}, vault / {width}, count(*) FROM balance GROUP BY 4"""
            for width in (1, WIDE_BAND)
        ),
        f"""INSERT INTO player_token (digest, player_id)
            SELECT CAST({new_id} AS text), player_id FROM {people}""",
        f"""{upto(rounds_each)} INSERT INTO tl_round (round_id, player_id, number, prompt_id,
                rules_id, is_practice, off_topic_phrases, board_size, matched_clusters, strikes,
                guess_count, created_at, expires_at, ended_at, ending, final_coverage, gross_payout,
                vault_award, board, is_tallied)
            SELECT {new_id}, player_id, n, 1 + (CAST(username AS integer) + n) % {prompts},
                '{rules_id}', false, 0, 15, '[]', 3, 3,
                {played}, {played}, {played}, 'strikes', 0, 0, 0, {board}, {tallied}
            FROM {people} CROSS JOIN s ORDER BY 1""",
        f"""INSERT INTO tl_statistics (player_id, rounds_played, total_coverage, best_payout,
                challenges_won, challenges_lost, challenges_tied)
            SELECT player_id, {rounds_each}, 0, 0, 0, 0, 0 FROM {people}""",
        f"""{upto(3)} INSERT INTO tl_guess (round_id, position, player_id, idempotency_key, text,
                outcome, found, coverage, created_at)
            SELECT round_id, n, player_id, CAST(3 * number + n AS text),
                'guess ' || substr(CAST(round_id AS text), n, 4), 'strike', '[]', 0, created_at
            FROM tl_round CROSS JOIN s""",
        f"""{upto(2)} INSERT INTO ledger_entry (player_id, movement, reference, wallet_change,
                vault_change, created_at, is_tallied)
            SELECT player_id, CASE n WHEN 1 THEN 'entry' ELSE 'payout' END,
                CAST(round_id AS text), CASE n WHEN 1 THEN -100 ELSE 100 END, 0, created_at,
                {tallied}
            FROM tl_round CROSS JOIN s ORDER BY 1""",
    ]
    # Only this connection gets the room, and the two sites get the same treatment.
    tx.run(sa.text("PRAGMA cache_size = -2000000" if tx.is_sqlite else "SET work_mem = '500MB'"))
    if not tx.is_sqlite:
        tx.run(sa.text("SET LOCAL session_replication_role = replica"))  # skips foreign key checks
    for statement in statements:
        tx.run(sa.text(statement))
    if not tx.is_sqlite:
        tx.run(sa.text("ANALYZE"))  # as autovacuum would have; nothing analyses SQLite
