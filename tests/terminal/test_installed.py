import shutil
import subprocess
import sys
import zipfile

import httpx2

from tests.support.client import Client
from tests.support.machine import need
from tests.support.processes import ROOT, Server


async def test_the_wheel_serves_a_round_from_its_own_seeds_and_migrations(environment, tmp_path):
    uv = need(shutil.which("uv", path=ROOT / ".tools/bin"), "the uv that `make` installs")
    subprocess.run([uv, "build", "--quiet", "--out-dir", tmp_path], cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    # The checkout is taken off the path, so that only the wheel's files can serve.
    launch = f"import sys; sys.path.remove({str(ROOT)!r}); from main import cli; cli()"
    environment |= {"PYTHONPATH": str(tmp_path / "site")}
    with Server(environment, tmp_path, program=(sys.executable, "-c", launch)) as server:
        async with httpx2.AsyncClient(base_url=server.ready().url) as http:
            player = Client(http)
            await player.as_guest()
            assert (await player.start())["round"]["prompt"]["text"].startswith("Name")
