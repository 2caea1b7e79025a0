import mimetypes

import pytest

from tests.support.processes import ROOT

TYPES = {
    ".css": "text/css",
    ".graphql": "text/plain",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@pytest.mark.parametrize("environment", ["sqlite"], indirect=True)
async def test_a_files_type_does_not_depend_on_the_machine(empty_world, monkeypatch):
    mimetypes.init()
    for suffix in TYPES:
        monkeypatch.setitem(mimetypes.types_map, suffix, "application/x-wrong")
    assert mimetypes.guess_type("main.js")[0] == "application/x-wrong"
    web = ROOT / "api/web"
    one_of_each = {path.suffix: path.relative_to(web) for path in web.rglob("[!.]*.*")}
    addresses = {f"/web/{path}": suffix for suffix, path in one_of_each.items()} | {"/": ".html"}
    for address, suffix in addresses.items():
        served = await empty_world.http.get(address)
        assert served.headers["content-type"].partition(";")[0] == TYPES[suffix]
