"""A team's backend signs in its own users."""

from functools import partial

from adapters.errors import OperatorError
from adapters.oidc.id_tokens import LONGEST_SUBJECT
from adapters.transaction import Transaction
from domain.operating.operator import Operator
from domain.players import identities, tokens
from domain.players.bans import banned
from domain.players.resending import AccountCommand, SignedIn


async def issue_player_token(
    operator: Operator,
    user_id: str,
    guest_token: str | None,
    username: str | None,
    key: str | None,
) -> SignedIn:
    """A guest is named by their token, since anyone can learn their id."""
    if not (user_id.strip() and len(user_id) <= LONGEST_SUBJECT and user_id.isprintable()):
        raise OperatorError(f"A user id is 1 to {LONGEST_SUBJECT} printable characters.")
    identity = identities.Identity(identities.BACKEND, user_id)
    command = AccountCommand(key, "backend", user_id, guest_token, username)

    def admit(tx: Transaction, name: str | None) -> SignedIn | None:
        guest_id = tokens.holders(tx, [guest_token]).get(guest_token) if guest_token else None
        if guest_token and not guest_id:
            if tokens.of_banned_players(tx, [guest_token]):
                raise banned()
            raise OperatorError("That guest's token is unknown or has ended. Leave it out.")
        if signed_in := identities.admit(tx, command, identity, guest_id, name):
            # Not the user id, which deleting the account must erase.
            subject = f"player_{signed_in.player_id.hex}"
            operator.author.log(tx, "issue player token", subject, arrival=signed_in.note)
        return signed_in

    work = partial(identities.arrive, operator.thinklink, username, admit)
    return await command.once(operator.db, work)
