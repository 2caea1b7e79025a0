"""How fast a password can be tried. Guessing stays slow, and the owner still gets in."""

import hashlib
from ipaddress import ip_network

from domain.common import limits
from domain.common.limits import Limiter
from domain.common.refusals import Refusal
from domain.players.tables import Player

_ADDRESSES_KNOWN = 10


async def spend_try(limiter: Limiter, player: Player | None, name_key: str, address: str) -> None:
    """A name that nobody has is limited alike, so that the limits give nothing away."""
    account = player.player_id if player else name_key
    await limiter.spend(limits.PASSWORD_TRIES, f"{account}:{address}")
    if player and _digest(player, address) in (player.known_addresses or ()):
        return
    try:
        await limiter.spend(limits.STRANGERS_TRIES, account)
    except Refusal as sooner:
        # Someone is guessing. The owner may be at a new address, so each still gets a few tries.
        try:
            await limiter.spend(limits.SPARE_TRIES_OF_ADDRESS, f"{account}:{_site_of(address)}")
            await limiter.spend(limits.SPARE_TRIES, account)
        except Refusal:
            raise sooner from None


def remember_address(player: Player, address: str) -> None:
    digest = _digest(player, address)
    others = [each for each in player.known_addresses or () if each != digest]
    player.known_addresses = [*others, digest][-_ADDRESSES_KNOWN:]


def _digest(player: Player, address: str) -> str:
    return hashlib.sha256(f"{player.player_id}:{address}".encode()).hexdigest()[:16]


def _site_of(address: str) -> str:
    """A /48 of IPv6 addresses is free for the asking."""
    return str(ip_network(address).supernet(new_prefix=48)) if address.endswith("/64") else address
