"""The operator's list of issuers."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from adapters.errors import OperatorError

_GOOGLE = "accounts.google.com"  # it signs with and without the scheme
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}


@dataclass(frozen=True)
class Issuer:
    url: str  # in its one spelling
    audiences: frozenset[str]


def one_spelling(issuer: str) -> str:
    """Identities are stored under it. Auth0 ends in a slash, which is easily left out."""
    issuer = issuer.removesuffix("/")
    return f"https://{_GOOGLE}" if issuer == _GOOGLE else issuer


def is_secure(url: str, *, may_be_local: bool = True) -> bool:
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.username is not None or parts.port == 0:
            return False
    except ValueError:
        return False
    is_local = may_be_local and parts.scheme == "http" and parts.hostname in _THIS_MACHINE
    return parts.scheme == "https" or is_local


def read_issuers(setting: str) -> list[Issuer]:
    issuers: dict[str, Issuer] = {}
    entries = (entry.split() for entry in setting.split(",") if entry.strip())
    for number, (typed, *audiences) in enumerate(entries, 1):
        url = one_spelling(typed)
        if not is_secure(url) or "?" in url or "#" in url:
            raise _fault(f"issuer {number} is not a plain https:// address")
        if not audiences:
            raise _fault(f"{url} has no audience")
        if url in issuers:
            raise _fault(f"{url} is listed twice")
        issuers[url] = Issuer(url, frozenset(audiences))
    return list(issuers.values())


def _fault(what: str) -> OperatorError:
    return OperatorError(
        f"THINKLINK_OIDC_ISSUERS: {what}. Write each issuer and then its audiences, with spaces "
        "between, and put commas between issuers."
    )
