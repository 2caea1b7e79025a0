"""An issuer's public keys, found through discovery and kept in memory."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, TypeVar

import httpx2
import structlog
from jwt import PyJWK, PyJWTError
from pydantic import BaseModel, ValidationError

from adapters.clock import Clock
from adapters.errors import ProviderError
from adapters.oidc.issuers import is_secure, one_spelling

log = structlog.get_logger()

Document = TypeVar("Document", bound=BaseModel)

# Never a shared secret: anyone who can read a key set could sign with one.
ALGORITHMS = (
    *(kind + bits for kind in ("RS", "PS", "ES") for bits in ("256", "384", "512")),
    "EdDSA",
)

FRESH_FOR = timedelta(hours=1)
USABLE_FOR = timedelta(days=1)  # while the issuer is down
BETWEEN_FETCHES = timedelta(seconds=10)

_LARGEST_DOCUMENT = 256 * 1024


class _Discovery(BaseModel):
    issuer: str
    jwks_uri: str


class _KeySet(BaseModel):
    keys: list[dict[str, Any]]


class CachedKeys:
    def __init__(self, issuer: str, clock: Clock, seconds: float) -> None:
        self._issuer, self._clock, self._seconds = issuer, clock, seconds
        self._keys: list[PyJWK] = []
        self._fetched_at: datetime | None = None
        self._tried_at: datetime | None = None
        self._failure: str | None = None
        self._fetching = asyncio.Lock()

    async def known(self) -> list[PyJWK]:
        """Only one caller waits for stale keys to be replaced."""
        if not self._is_within(self._fetched_at, USABLE_FOR):
            return await self.latest()
        if not self._is_within(self._fetched_at, FRESH_FOR) and not self._fetching.locked():
            with suppress(ProviderError):
                await self.latest()
        return self._keys

    async def latest(self) -> list[PyJWK]:
        """Anyone can cause this with a made-up token, so the issuer is asked only so often."""
        async with self._fetching:
            if not self._is_within(self._tried_at, BETWEEN_FETCHES):
                self._tried_at, self._failure = self._clock(), f"{self._issuer} was not heard out"
                try:
                    self._keys = await fetch_keys(self._issuer, self._seconds)
                    self._fetched_at, self._failure = self._clock(), None
                except ProviderError as error:
                    self._tried_at, self._failure = self._clock(), str(error)
                    log.warning("An issuer's keys could not be fetched", cause=self._failure)
            if self._failure:
                raise ProviderError(self._failure)
            return self._keys

    def _is_within(self, moment: datetime | None, span: timedelta) -> bool:
        return moment is not None and self._clock() < moment + span


async def fetch_keys(issuer: str, seconds: float) -> list[PyJWK]:
    try:
        async with httpx2.AsyncClient(timeout=None) as http, asyncio.timeout(seconds):
            found = await _get(http, f"{issuer}/.well-known/openid-configuration", _Discovery)
            if one_spelling(found.issuer) != issuer:
                raise ProviderError(f"{issuer} calls itself {found.issuer!r}, so list that")
            if not is_secure(found.jwks_uri, may_be_local=issuer.startswith("http:")):
                raise ProviderError(f"{issuer} does not serve its keys over https")
            key_set = await _get(http, found.jwks_uri, _KeySet)
    except TimeoutError:
        raise ProviderError(f"{issuer} took more than {seconds:g} s") from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise ProviderError(f"{issuer} could not be reached: {error!r}") from None
    if keys := [key for each in key_set.keys if (key := _signing_key(each))]:
        return keys
    raise ProviderError(f"{issuer} has no key for any of {', '.join(ALGORITHMS)}")


async def _get(http: httpx2.AsyncClient, url: str, shape: type[Document]) -> Document:
    """It follows no redirect."""
    body = b""
    async with http.stream("GET", url) as response:
        if response.status_code != httpx2.codes.OK:
            raise ProviderError(f"{url} answered with HTTP {response.status_code}")
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > _LARGEST_DOCUMENT:
                raise ProviderError(f"{url} sent more than {_LARGEST_DOCUMENT // 1024} KB")
    try:
        return shape.model_validate_json(body)
    except ValidationError:
        raise ProviderError(f"{url} sent no JSON with {' and '.join(shape.model_fields)}") from None


def _signing_key(published: dict[str, Any]) -> PyJWK | None:
    """Keycloak's set has keys for encryption too."""
    if published.get("use", "sig") != "sig" or published.get("alg", "RS256") not in ALGORITHMS:
        return None
    try:
        key = PyJWK(published)
    except (PyJWTError, KeyError):
        return None
    return key if key.algorithm_name in ALGORITHMS else None
