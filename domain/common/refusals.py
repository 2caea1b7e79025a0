"""Every way in which a command can say no."""

from datetime import timedelta
from enum import Enum, unique
from typing import LiteralString


@unique
class Code(Enum):
    """Each value is the member's description in the API."""

    UNAUTHENTICATED = "The token is missing, expired or revoked. Sign in."
    NOT_FOUND = "Nothing has that id, or it belongs to someone else."
    RATE_LIMITED = "Too many requests of this kind. Try again after `retryAfterMs`."
    PROVIDER_UNAVAILABLE = "A model failed, was late or is too busy. Nothing changed; try again."
    SERVICE_UNAVAILABLE = "The server is overloaded or has lost its database. Resend the request."
    NOT_ALLOWED = "This player cannot do that, as with playing themselves or a blocked player."
    INVALID_INPUT = "An argument is out of range or malformed."
    IDEMPOTENCY_CONFLICT = "The idempotency key was used before with different input."

    INVALID_USERNAME = (
        "The name is too short, too long, mixes scripts, or has a forbidden character."
    )
    USERNAME_TAKEN = "Another player has that name, in some letter case, or one that looks like it."
    INVALID_PASSWORD = "The new password is too short or too long."  # noqa: S105
    WRONG_CREDENTIALS = "No account has that name and password."
    ALREADY_REGISTERED = "The signed-in player has an account already."
    INVALID_ID_TOKEN = "The OpenID Connect ID token was not accepted. The `reason` says why."  # noqa: S105
    BANNED = "An operator has banned the player. Keep a guest's token: it works if that is lifted."

    INSUFFICIENT_COINS = "A wallet cannot pay the entry. With a `field`, it is the other player's."
    TOP_UP_UNAVAILABLE = "The wallet is not low, or was topped up earlier on this UTC day."

    ROUND_IN_PROGRESS = "A paid round is still open. With a `field`, it is the other player's."
    ROUND_ENDED = "The round is over."
    ROUND_EXPIRED = "The challenge's time is up."
    NO_FRESH_PROMPT = "Every prompt was played too recently to be dealt again."
    PRACTICE_LOCKED = "Practice is only for a prompt whose board the player has been shown."

    CHALLENGE_NOT_PENDING = "The challenge was accepted, was called off, or has expired."
    ALREADY_CHALLENGED = "The viewer's last challenge to this player is still waiting."
    TOO_MANY_CHALLENGES = "The viewer has as many challenges waiting as are allowed."

    ROOM_FULL = "The room has no free seat."
    NOT_HOST = "Only the room's host can do that."
    NOT_ENOUGH_PLAYERS = "The game needs more players."
    GAME_IN_PROGRESS = "That has to wait until the room's game has finished."
    LEVEL_CLOSED = "The word was for a level that is over, or has not begun."
    JUDGE_UNAVAILABLE = "The server has no chat model to judge with."

    JUDGE_NOT_READY = "The local judge is being fetched. `judge { progress }` says how far it is."
    GAME_OVER = "The game has ended, or its time is up."
    OUT_OF_TURN = "The move is for another team, or for a turn, stage or pair that is not open."
    NOT_ON_BOARD = "A word is not among those that can be chosen now."
    TRIVIAL_CATEGORY = "The category is no fair one. The `reason` says why."
    CATEGORY_WORD = "The word is only the category's own word, or a form of it."
    ALREADY_PLAYED = "That category, word or move was used earlier in this game."
    ALREADY_CLAIMED = "Someone has claimed that word, in some form."

    WORD_COUNT = "The text has too few or too many words."
    LENGTH = "The text has too few or too many characters."
    INVALID_CHARACTERS = "The text has a character that is not allowed."
    UNKNOWN_WORD = "A word is not in the dictionary. There may be a `suggestion`."
    REPEATED_WORD = "A significant word was used earlier in the round, or shown as a level's word."
    MODERATED = "The text is abusive, or the name poses as staff, the system or a bot."
    OFF_TOPIC = "The guess has nothing to do with the prompt."
    TOO_SIMILAR = "The guess means nearly the same as an earlier one."


class Refusal(Exception):  # noqa: N818
    """Raised inside a transaction, it also undoes whatever the command had done.

    Clients translate from `code`, `reason` and `parameters`, so the template is a literal, and
    values reach it only as parameters. A `reason` tells apart the messages of one code.
    """

    def __init__(
        self,
        code: Code,
        template: LiteralString,
        *,
        reason: str | None = None,
        field: str | None = None,
        retry_after: timedelta | None = None,
        **parameters: str | int,
    ) -> None:
        self.message = template.format_map(parameters) if parameters else template
        super().__init__(self.message)
        self.code = code
        self.reason = reason
        self.parameters = parameters
        self.field = field
        self.retry_after = retry_after


def not_found(kind: str, field: str | None = None) -> Refusal:
    """One wording for missing and for forbidden, so that neither gives away the other."""
    return Refusal(Code.NOT_FOUND, "There is no such {kind}.", field=field, kind=kind)
