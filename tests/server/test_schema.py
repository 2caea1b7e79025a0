from graphql import build_schema, is_introspection_type

from api.schema import schema
from tests.support.processes import ROOT

PUBLISHED = (ROOT / "schema.graphql").read_text(encoding="utf-8")


def test_the_published_schema_is_current():
    assert PUBLISHED.strip() == str(schema).strip(), "run `make schema`"


def test_everything_has_a_description():
    missing = []
    for name, type_ in build_schema(PUBLISHED).type_map.items():
        if not is_introspection_type(type_):
            members = getattr(type_, "fields", None) or getattr(type_, "values", {})
            parts = {name: type_} | {f"{name}.{key}": each for key, each in members.items()}
            missing += [path for path, part in parts.items() if not part.description]
    assert missing == []
