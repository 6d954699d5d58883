"""docker-compose.yml, as far as it can be checked with no Docker engine."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SECRETS = {"NEO4J_PASSWORD": "a-password", "LEXPATH_API_KEY": "a-key"}


@pytest.fixture
def config():
    command = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(command[0]) or subprocess.run([*command, "version"]).returncode:
        pytest.skip("Docker Compose is not installed")
    command += ["--env-file", os.devnull, "config", "--format", "json"]
    return lambda secrets: subprocess.run(
        command, cwd=ROOT, env=os.environ | secrets, capture_output=True, text=True
    )


def test_it_is_valid_and_listens_on_loopback(config):
    services = json.loads(config(SECRETS).stdout)["services"]
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert [port["host_ip"] for port in ports] == ["127.0.0.1"] * 3
    assert "NEO4J_PASSWORD" not in services["neo4j"]["environment"]
    assert "gds.version()" in services["neo4j"]["healthcheck"]["test"][1]
    assert services["neo4j"]["stop_grace_period"] == "2m0s"


@pytest.mark.parametrize("name", SECRETS)
def test_there_is_no_default_secret(config, name):
    assert f"Set {name}" in config(SECRETS | {name: ""}).stderr
