"""What the public schema and the operator's share."""

from typing import Any, cast

import strawberry
from graphql import GraphQLObjectType, introspection_types


class BaseSchema(strawberry.Schema):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Each new schema gives all schemas Strawberry's resolver, which fails on a wrapped type.
        fields = cast(GraphQLObjectType, introspection_types["__Type"]).fields
        fields["isOneOf"].resolve = lambda type_, _info: getattr(type_, "is_one_of", None)
