import pytest
from graphql import build_schema, is_introspection_type

from api.operator.schema import schema as operator_schema
from api.schema import schema
from tests.support.processes import ROOT

SCHEMAS = {"schema.graphql": schema, "operator.graphql": operator_schema}


@pytest.mark.parametrize("file", SCHEMAS)
def test_the_published_schema_is_current(file):
    assert (ROOT / file).read_text("utf-8").strip() == str(SCHEMAS[file]).strip(), (
        "run `make schema`"
    )


@pytest.mark.parametrize("file", SCHEMAS)
def test_everything_has_a_description(file):
    missing = []
    for name, type_ in build_schema(str(SCHEMAS[file])).type_map.items():
        if not is_introspection_type(type_):
            members = getattr(type_, "fields", None) or getattr(type_, "values", {})
            parts = {name: type_} | {f"{name}.{key}": each for key, each in members.items()}
            missing += [path for path, part in parts.items() if not part.description]
    assert missing == []
