"""Global ids: a kind, an underscore and a key."""

import re
from uuid import UUID

import strawberry

from api.common.fields import about
from domain.common.refusals import not_found


@strawberry.interface(description="An object that `node` can fetch again.")
class Node:
    id: strawberry.ID = about("Unique across all types. Treat it as opaque.")


@strawberry.type
class Cached:
    id: strawberry.ID = about("For a client's cache. Unique across all types, but not for `node`.")


def global_id(kind: str, key: UUID | int | str) -> strawberry.ID:
    return strawberry.ID(f"{kind}_{key.hex if isinstance(key, UUID) else key}")


def part_id(part: str, whole: strawberry.ID) -> strawberry.ID:
    return strawberry.ID(f"{part}:{whole}")


def uuid_in(kind: str, id_: str) -> UUID | None:
    found = re.fullmatch(kind + "_([0-9a-f]{32})", id_)
    return UUID(found[1]) if found else None


def number_in(kind: str, id_: str) -> int | None:
    found = re.fullmatch(kind + "_([1-9][0-9]{0,8})", id_)
    return int(found[1]) if found else None


def require_uuid(kind: str, id_: str, field: str) -> UUID:
    if key := uuid_in(kind, id_):
        return key
    raise not_found(kind, field)
