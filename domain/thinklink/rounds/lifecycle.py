"""Opening and closing a round, with its coins. The caller holds the player's lock."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import partial
from uuid import UUID, uuid4

from adapters.errors import ProviderError
from adapters.transaction import Transaction
from domain.common.refusals import Code, Refusal
from domain.leaderboards.scores import award
from domain.players.bots import BOTS
from domain.thinklink import statistics, webhook_events
from domain.thinklink.corpus.snapshots import Snapshot
from domain.thinklink.daily.results import points_of, record_result
from domain.thinklink.rounds import store
from domain.thinklink.rounds.board_visibility import LOOK_BACK, earns_board
from domain.thinklink.rounds.dealing import Deal
from domain.thinklink.rounds.practice import is_board_open
from domain.thinklink.rounds.refunds import return_entry
from domain.thinklink.rounds.round import Board, Ending, Result, Round
from domain.thinklink.scoring import NOTHING
from domain.thinklink.services import ThinkLink
from domain.wallet.ledger import move
from domain.wallet.tables import Movement

VAULT_BOARD = "vault"


@dataclass(frozen=True)
class Deadline:
    """A challenge's or a day's."""

    ends_at: datetime
    challenge_id: UUID | None = None
    day: date | None = None


def snapshot_of(tx: Transaction, game: ThinkLink, round_: Round) -> Snapshot:
    if round_.snapshot_id is None:
        raise LookupError(f"round {round_.id} has let go of its snapshot")
    return game.snapshots.get(tx, round_.snapshot_id)


def check_model(game: ThinkLink, model: str) -> None:
    if model != game.embeddings.model:
        raise ProviderError(f"the corpus has moved to {model}; restart this server with it")


def end_replaceable_round(tx: Transaction, game: ThinkLink, player_id: UUID) -> None:
    """Ends an open round that is practice or has run out, and refuses if it is any other."""
    if open_round := store.find_open_round(tx, game, player_id):
        now = tx.now()
        if not open_round.is_replaceable(now):
            raise Refusal(Code.ROUND_IN_PROGRESS, "Finish or quit your open round first.")
        end_round(tx, game, open_round, now)


def open_round(
    tx: Transaction,
    game: ThinkLink,
    player_id: UUID,
    deal: Deal,
    deadline: Deadline | None = None,
) -> Round:
    check_model(game, deal.model)
    now = tx.now()
    round_ = Round(
        id=uuid4(),
        player_id=player_id,
        number=store.next_number(tx, player_id),
        prompt=deal.prompt,
        snapshot_id=deal.snapshot_id,
        rules=game.rules,
        is_practice=deal.is_free or player_id in BOTS,
        board_size=min(deal.idea_count, game.rules.board_size),
        started_at=now,
        expires_at=deadline.ends_at
        if deadline
        else now + timedelta(seconds=game.rules.idle_seconds),
        challenge_id=deadline.challenge_id if deadline else None,
        day=deadline.day if deadline else None,
    )
    if not round_.is_practice:
        move(tx, player_id, Movement.ENTRY, round_.id.hex, wallet=-round_.entry_cost)
    store.insert_round(tx, game, round_)
    return round_


def end_round(tx: Transaction, game: ThinkLink, round_: Round, now: datetime) -> Round:
    """As a quit, unless its time had run out."""
    ended = round_.ended(Ending.QUIT, now, Board(snapshot_of(tx, game, round_), round_.rules))
    return save_round(tx, game, ended)


def refund_round(tx: Transaction, game: ThinkLink, round_: Round) -> None:
    """It ends as practice: free, and no part of the player's record. Its board stays hidden."""
    if not round_.is_practice:
        return_entry(tx, round_)
    board = Board(snapshot_of(tx, game, round_), round_.rules)
    result = Result(Ending.CALLED_OFF, tx.now(), NOTHING, board.reveal(), board.crowd)
    store.update_round(tx, replace(round_, result=result))
    tx.run(store.rounds.update().filter_by(round_id=round_.id).values(is_practice=True))


def save_round(tx: Transaction, game: ThinkLink, round_: Round) -> Round:
    """For a round that was open when loaded. One that has ended since is paid."""
    if round_.result:
        earned = _shows_board(tx, game, round_)
        round_ = replace(round_, result=replace(round_.result, shows_board=earned))
    store.update_round(tx, round_)
    if round_.result and round_.day:
        record_result(tx, round_.player_id, round_.day, points_of(round_))
    if round_.result and not round_.is_practice:
        won = round_.result.payout
        move(
            tx, round_.player_id, Movement.PAYOUT, round_.id.hex, wallet=won.wallet, vault=won.vault
        )
        award(tx, VAULT_BOARD, round_.player_id, won.vault, round_.result.ended_at)
        statistics.count_paid_round(tx, round_, won.gross)
        webhook_events.round_paid(tx, round_, round_.result)
    return round_


def _shows_board(tx: Transaction, game: ThinkLink, round_: Round) -> bool:
    if round_.is_practice and is_board_open(tx, game, round_.player_id, round_.prompt.id):
        return True
    lately = partial(store.ideas_found_before, tx, round_, LOOK_BACK)
    return earns_board(round_, snapshot_of(tx, game, round_).prompt_vector, lately)
