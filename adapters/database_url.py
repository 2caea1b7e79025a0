"""Reads a database's URL as hosts hand it out. No error quotes a value, which may be a secret."""

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

# Hints for other clients' pools. A pooler is noticed without them.
_NEEDLESS = frozenset(
    {
        "connection_limit",
        "pgbouncer",
        "pool_mode",
        "pool_timeout",
        "prepared_statement_cache_size",
        "prepared_statements",
        "preparethreshold",
        "statement_cache_size",
        "supa",
        "uselibpqcompat",
        "workaround",
    }
)
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
_LISTS = "host", "port"  # repeated, they name several servers


def parse_database_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise ValueError("expected postgresql://user:password@host/name") from None
    if url.get_backend_name() in {"postgres", "postgresql"}:
        return _checked(url.set(drivername="postgresql+psycopg", query=_for_libpq(url)))
    if url.drivername == "sqlite" and url.database not in {None, "", ":memory:"} and not url.query:
        return url
    raise ValueError("expected postgresql://user:password@host/name or sqlite:///path")


def _for_libpq(url: URL) -> dict[str, str | tuple[str, ...]]:
    query: dict[str, str | tuple[str, ...]] = {
        name: tuple(values) if name in _LISTS and len(values) > 1 else values[-1]
        for name, values in url.normalized_query.items()
        if name.lower() not in _NEEDLESS
    }
    if ssl := str(query.pop("ssl", "")).lower():
        query.setdefault("sslmode", _SSL_MODES.get(ssl, ssl))
    if query.pop("schema", "public") != "public":
        raise ValueError("`schema` cannot be chosen here. Set the search_path of the user instead")
    return query


def _checked(url: URL) -> URL:
    from psycopg import pq  # which SQLite can do without

    if "@" in (url.host or ""):
        raise ValueError("write an @ in the password as %40")
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    if unknown := sorted(url.query.keys() - known):
        raise ValueError(f"PostgreSQL has no parameter `{unknown[0]}`. Remove it from the URL")
    if not str(url.query.get("connect_timeout", 0)).isdecimal():
        raise ValueError("`connect_timeout` must be a whole number of seconds")
    try:
        url.get_dialect()().create_connect_args(url)
    except ArgumentError:
        raise ValueError("each `port` must be a number, and belong to one `host`") from None
    return url
