from graphql import build_schema, find_breaking_changes

from tests.support.processes import ROOT


def breaks(old, new):
    return [change.description for change in find_breaking_changes(*map(build_schema, (old, new)))]


def test_the_schema_breaks_no_client_of_a_release(released_schema):
    assert breaks(released_schema, (ROOT / "schema.graphql").read_text(encoding="utf-8")) == []


def test_a_renamed_field_would_be_caught(released_schema):
    [fault] = breaks(released_schema, released_schema.replace("canTopUp:", "mayTopUp:"))
    assert "canTopUp was removed" in fault
