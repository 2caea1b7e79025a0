import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.util import find_spec
from pathlib import Path

import httpx2
import pytest

from tests.support.client import Client
from tests.support.machine import need
from tests.support.processes import ROOT, Server, thinklink


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A new environment with the wheel, which is built from the source package."""
    uv = need(shutil.which("uv", path=ROOT / ".tools/bin"), "the uv that `make` installs")
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([uv, "build", "--quiet", "--out-dir", folder], cwd=ROOT, check=True)
    [wheel] = folder.glob("*.whl")
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, folder / "venv"], check=True)
    install = [uv, "pip", "install", "--quiet", "--no-deps", "--python", folder / "venv", wheel]
    subprocess.run(install, check=True)
    # Lends it our libraries. Their .pth files are not read, so the checkout stays out of reach.
    [site] = folder.glob("venv/lib/*/site-packages")
    (site / "libraries.pth").write_text(str(Path(find_spec("typer").origin).parents[1]))
    return folder


@pytest.fixture
def program(built):
    return [built / "venv/bin/thinklink"]


@pytest.fixture
def other_project(tmp_path):
    """Has modules with the names of ours, on PYTHONPATH and in the server's working folder."""
    for name in "main.py", "api/__init__.py", "domain/__init__.py", "terminal.py", "seeds.py":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("raise SystemExit('the other project was imported')")
    return {"PYTHONPATH": str(tmp_path)}


@pytest.fixture
def is_migrated():
    return False


def test_the_wheel_claims_one_name_and_tells_its_version(built, program, other_project):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with zipfile.ZipFile(next(built.glob("*.whl"))) as wheel:
        names = {name.partition("/")[0] for name in wheel.namelist()}
    assert names == {"thinklink", f"thinklink-{version}.dist-info"}
    assert thinklink(other_project, "--version", program=program).stdout == f"ThinkLink {version}\n"
    assert "serve" in thinklink(other_project, "--help", program=program).stdout


async def test_spawned_workers_serve_a_round_from_the_wheels_seeds_and_migrations(
    program, other_project, sqlite_environment, redis, tmp_path
):
    environment = sqlite_environment | other_project | {"THINKLINK_REDIS_URL": redis.url}
    with Server(environment, tmp_path, "--workers", 2, program=program) as server:
        async with httpx2.AsyncClient(base_url=server.ready().url) as http:
            player = Client(http)
            await player.as_guest()
            assert (await player.start())["round"]["prompt"]["text"].startswith("Name")
