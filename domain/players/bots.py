"""The three bots. They are players with no wallet and no way to sign in."""

from enum import StrEnum
from uuid import UUID

from adapters.transaction import Transaction
from domain.players.lookup import players


class Strength(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


BOTS = {UUID(int=1): Strength.EASY, UUID(int=2): Strength.MEDIUM, UUID(int=3): Strength.HARD}

# No person can have brackets in their name.
_NAMES = {Strength.EASY: "Pip (bot)", Strength.MEDIUM: "Juno (bot)", Strength.HARD: "Sage (bot)"}


def create_bots(tx: Transaction) -> None:
    for player_id, strength in BOTS.items():
        name = _NAMES[strength]
        tx.insert_if_new(
            players,
            player_id=player_id,
            username=name,
            username_key=name.casefold(),
            created_at=tx.now(),
        )


def people(*player_ids: UUID | None) -> list[UUID]:
    return [player_id for player_id in player_ids if player_id and player_id not in BOTS]
