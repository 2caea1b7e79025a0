"""What can be checked of compose.yaml without a Docker engine."""

import re

import yaml

from tests.support.processes import ROOT


def with_defaults():
    text = (ROOT / "compose.yaml").read_text()
    for _ in range(2):  # one default holds another
        text = re.sub(r"\$\{\w+:-([^${}]*)\}", r"\1", text)
    return yaml.safe_load(text)


def test_only_the_host_can_reach_the_api_and_its_proxy_is_believed():
    compose = with_defaults()
    api, [network] = compose["services"]["api"], compose["networks"]["default"]["ipam"]["config"]
    assert api["environment"]["THINKLINK_TRUSTED_PROXIES"] == network["gateway"]
    assert all(port.startswith("127.0.0.1:") for port in api["ports"])


def test_one_container_fills_each_volume_before_any_other_mounts_it():
    first_to_mount = {}
    for name, service in with_defaults()["services"].items():
        for mount in service.get("volumes", []):
            first = first_to_mount.setdefault(mount.partition(":")[0], name)
            assert first == name or first in service["depends_on"]
