"""Argon2 password hashes."""

import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from adapters.threads import Threads
from domain.common.refusals import Code, Refusal

MIN_LENGTH = 8
MAX_LENGTH = 256

_hasher = PasswordHasher()
# A hash takes 64 MB, so a crowd signing in queues here.
_threads = Threads("password", 2, queue=200)


async def hash_password(password: str, field: str = "password") -> str:
    if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
        raise Refusal(
            Code.INVALID_PASSWORD,
            "A password has {least} to {most} characters.",
            field=field,
            least=MIN_LENGTH,
            most=MAX_LENGTH,
        )
    return await _threads.run(_hasher.hash, _normalize(password))


async def is_correct(password: str, stored_hash: str | None) -> bool:
    return await _threads.run(_verify, _normalize(password), stored_hash)


def _verify(password: str, stored_hash: str | None) -> bool:
    if stored_hash is None:
        _hasher.hash(password)  # an unknown name takes as long to refuse as a wrong password
        return False
    try:
        return _hasher.verify(stored_hash, password)
    except VerifyMismatchError:
        return False


def _normalize(password: str) -> str:
    """Keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFC", password)
