"""Column types that behave alike on SQLite and PostgreSQL."""

from enum import StrEnum
from typing import Any

import numpy as np
import orjson
import sqlalchemy as sa
from numpy.typing import NDArray
from pgvector.sqlalchemy import VECTOR
from sqlmodel import SQLModel

Vector = NDArray[np.float32]

# Named constraints are what lets a migration alter them on SQLite.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


class PackedVector(sa.TypeDecorator[Vector]):
    """A vector as little-endian float32 bytes."""

    impl = sa.LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Vector | None, dialect: sa.Dialect) -> bytes | None:
        return None if value is None else value.astype("<f4", copy=False).tobytes()

    def process_result_value(self, value: bytes | None, dialect: sa.Dialect) -> Vector | None:
        return None if value is None else np.frombuffer(value, "<f4")

    def compare_values(self, x: Any, y: Any) -> bool:
        return np.array_equal(x, y)


class PgVector(VECTOR):
    """A pgvector column, read in binary: parsing its text form takes ten times as long."""

    cache_ok = True

    def bind_processor(self, dialect: sa.Dialect) -> Any:
        return lambda value: orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()

    def column_expression(self, colexpr: sa.ColumnElement[Any]) -> sa.ColumnElement[Any]:
        return sa.func.vector_send(colexpr, type_=self)

    def result_processor(self, dialect: sa.Dialect, coltype: Any) -> Any:
        return lambda value: np.frombuffer(value, ">f4", offset=4).astype(np.float32)


# Typed as Any because SQLModel's annotation for `sa_type` leaves out the instances that it takes.
EMBEDDING: Any = PackedVector().with_variant(PgVector(), "postgresql")
PACKED_VECTOR: Any = PackedVector()
SERIAL: Any = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
# Sorts by code point on both databases, so that an index can serve a search by prefix.
SORTED_TEXT: Any = sa.String().with_variant(sa.String(collation="C"), "postgresql")
JSON: Any = sa.JSON(none_as_null=True)


def text_enum(members: type[StrEnum]) -> Any:
    """Stores a member's value as text, so that a new member needs no migration."""
    return sa.Enum(
        members,
        native_enum=False,
        length=24,
        values_callable=lambda enum: [member.value for member in enum],
    )


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    condition = sa.text(where)
    return sa.Index(
        name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition
    )


def table_of(model: type[SQLModel]) -> sa.Table:
    """The Core table behind a model, for statements too hot or too wide for the ORM."""
    return SQLModel.metadata.tables[str(model.__tablename__)]
