"""Files of pinned npm packages, downloaded once and kept beside the models."""

import io
import os
import re
import tarfile
from base64 import b64encode
from dataclasses import dataclass
from hashlib import sha512
from pathlib import Path

import httpx2
import structlog
from filelock import FileLock
from huggingface_hub import constants

from adapters.errors import OperatorError

log = structlog.get_logger()

_PUBLIC_REGISTRY = "https://registry.npmjs.org"
_SILENT_SECONDS = 15


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    integrity: str  # of its archive, as a lock file gives it
    files: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def folder(self) -> Path:
        return cache_folder() / str(self)

    @property
    def is_fetched(self) -> bool:
        return all((self.folder / name).is_file() for name in self.files)


def cache_folder() -> Path:
    return Path(constants.HF_ASSETS_CACHE, "thinklink", "npm")


def fetch(package: Package, *, advice: str) -> None:
    """`advice` tells an operator what to do without a network."""
    if package.is_fetched:
        return
    log.info("Downloading a package, this once", package=str(package))
    try:
        with FileLock(cache_folder() / "thinklink.lock"):
            _unpack(package, _download(package))
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
        raise OperatorError(f"Cannot download {package} from npm ({error}). {advice}") from error


def _download(package: Package) -> bytes:
    url = f"{_registry()}/{package.name}/-/{package.name}-{package.version}.tgz"
    response = httpx2.get(url, timeout=_SILENT_SECONDS, follow_redirects=True)
    if not response.is_success:  # the library's own error quotes the URL, with any password in it
        raise ValueError(f"HTTP {response.status_code}")
    if f"sha512-{b64encode(sha512(response.content).digest()).decode()}" != package.integrity:
        raise ValueError("its hash is not the pinned one")
    return response.content


def _unpack(package: Package, archive: bytes) -> None:
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for name in package.files:
            if content := tar.extractfile(f"package/{name}"):
                partial = package.folder / f"{name}.partial"
                partial.parent.mkdir(parents=True, exist_ok=True)
                partial.write_bytes(content.read())
                partial.replace(package.folder / name)


def _registry() -> str:
    """As npm finds it: in the environment, or else in the user's .npmrc."""
    variables = {name.lower(): value for name, value in os.environ.items()}
    npmrc = Path(variables.get("npm_config_userconfig") or "~/.npmrc").expanduser()
    lines = os.path.expandvars(npmrc.read_text("utf-8")) if npmrc.is_file() else ""
    named = re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", lines, re.MULTILINE)
    return (variables.get("npm_config_registry") or [_PUBLIC_REGISTRY, *named][-1]).rstrip("/")
