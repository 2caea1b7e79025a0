"""Checking an ID token. Nothing in one ever chooses an address to contact."""

from contextlib import suppress
from enum import Enum, auto

import jwt
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from adapters.clock import Clock
from adapters.oidc.issuers import Issuer, one_spelling, read_issuers
from adapters.oidc.keys import ALGORITHMS, CachedKeys
from adapters.settings import Settings

LONGEST_TOKEN = 16_384
LONGEST_SUBJECT = 255
_LEEWAY_SECONDS = 60  # clocks differ

_SIGNATURES = jwt.PyJWS(options={"verify_signature": True, "enforce_minimum_key_length": True})


class Fault(Enum):
    MALFORMED = auto()
    ISSUER = auto()
    ALGORITHM = auto()
    SIGNATURE = auto()
    AUDIENCE = auto()
    EXPIRED = auto()
    EARLY = auto()
    NONCE = auto()


class IdTokenError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


class Claims(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    iss: str
    sub: str = Field(min_length=1, max_length=LONGEST_SUBJECT, pattern=r"^[^\x00]*$")
    aud: str | list[str]
    exp: float
    iat: float
    nbf: float = 0
    azp: str | None = None
    nonce: str | None = None


class IdTokens:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._clock = clock
        self._issuers = {each.url: each for each in read_issuers(settings.oidc_issuers)}
        self._keys = {
            url: CachedKeys(url, clock, settings.provider_seconds) for url in self._issuers
        }

    async def verify(self, token: str, nonce: str | None) -> tuple[str, str]:
        """Gives the issuer and the subject."""
        header, claims = _read(token)
        if (issuer := self._issuers.get(one_spelling(claims.iss))) is None:
            raise IdTokenError(Fault.ISSUER)
        if header.get("alg") not in ALGORITHMS:
            raise IdTokenError(Fault.ALGORITHM)
        keys, key_id = self._keys[issuer.url], header.get("kid")
        if not (
            _is_signed(token, key_id, await keys.known())
            or _is_signed(token, key_id, await keys.latest())
        ):
            raise IdTokenError(Fault.SIGNATURE)
        if not _is_for_us(claims, issuer):
            raise IdTokenError(Fault.AUDIENCE)
        now = self._clock().timestamp()  # PyJWT would read the system's clock
        if claims.exp <= now - _LEEWAY_SECONDS:
            raise IdTokenError(Fault.EXPIRED)
        if max(claims.iat, claims.nbf) > now + _LEEWAY_SECONDS:
            raise IdTokenError(Fault.EARLY)
        if nonce is not None and nonce != claims.nonce:
            raise IdTokenError(Fault.NONCE)
        return issuer.url, claims.sub


def _read(token: str) -> tuple[dict[str, object], Claims]:
    if len(token) <= LONGEST_TOKEN and token.isascii():
        with suppress(jwt.PyJWTError, ValidationError, RecursionError):
            parts = jwt.PyJWS().decode_complete(token, options={"verify_signature": False})
            return parts["header"], Claims.model_validate_json(parts["payload"])
    raise IdTokenError(Fault.MALFORMED)


def _is_signed(token: str, key_id: object, keys: list[jwt.PyJWK]) -> bool:
    for key in keys:
        if key_id in (None, key.key_id):
            with suppress(jwt.PyJWTError):
                _SIGNATURES.decode(token, key, algorithms=[key.algorithm_name])
                return True
    return False


def _is_for_us(claims: Claims, issuer: Issuer) -> bool:
    """A token that is also for a stranger must have been asked for by one of our own clients."""
    named = {claims.aud} if isinstance(claims.aud, str) else set(claims.aud)
    ours = named & issuer.audiences
    return bool(ours) and (ours == named or claims.azp in issuer.audiences)
