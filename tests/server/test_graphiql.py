import io
import json
import tarfile
from base64 import b64encode
from functools import partial
from hashlib import sha512
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import httpx2
import pytest
from huggingface_hub import constants

from adapters import graphiql, npm
from adapters.errors import OperatorError
from tests.support.client import Client
from tests.support.processes import Server, thinklink

PAGE = {"Accept": "text/html"}


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


@pytest.fixture
def registry(tmp_path):
    """Serves the folder `registry`."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "registry")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def publish(folder, script):
    path = folder / "registry/kit/-/kit-1.0.0.tgz"
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:gz") as tar:
        member = tarfile.TarInfo("package/kit.js")
        member.size = len(script)
        tar.addfile(member, io.BytesIO(script))
    return f"sha512-{b64encode(sha512(path.read_bytes()).digest()).decode()}"


async def test_only_the_pinned_archive_is_served(empty_world, registry, tmp_path, monkeypatch):
    (tmp_path / "npmrc").write_text(f"fund=false\nregistry = {registry}\n")
    for name in "NPM_CONFIG_REGISTRY", "npm_config_registry", "npm_config_userconfig":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(tmp_path / "npmrc"))
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    get = empty_world.http.get

    def pin(integrity):
        package = npm.Package("kit", "1.0.0", integrity, ("kit.js",))
        monkeypatch.setattr(graphiql, "PACKAGES", [package])

    pin(publish(tmp_path, b"pinned"))
    changed = publish(tmp_path, b"changed")
    with pytest.raises(OperatorError, match="hash"):
        graphiql.fetch()
    assert (await get("/packages/kit@1.0.0/kit.js")).status_code == 404

    pin(changed)
    graphiql.fetch()
    assert (await get("/packages/kit@1.0.0/kit.js")).text == "changed"
    assert (await get("/packages/kit@1.0.0/..%2Fthinklink.lock")).status_code == 404
    assert "Loading GraphiQL" in (await get("/graphql", headers=PAGE)).text


async def test_a_server_that_cannot_fetch_it_plays_and_says_what_to_do(
    world, environment, registry, tmp_path
):
    cut_off = environment | {
        "HF_ASSETS_CACHE": str(tmp_path / "assets"),
        "NPM_CONFIG_REGISTRY": registry,
        "npm_config_registry": registry,
    }
    with Server(cut_off, tmp_path) as server:
        async with httpx2.AsyncClient(base_url=server.ready().url) as http:
            assert "thinklink doctor" in (await http.get("/graphql", headers=PAGE)).text
            player = Client(http)
            await player.as_guest()
            assert (await player.start())["round"]
    findings = json.loads(thinklink(cut_off, "doctor", "--json").stdout)
    [fault] = [each["detail"] for each in findings if not each["ok"]]
    assert "HTTP 404" in fault
    assert "NPM_CONFIG_REGISTRY" in fault
