"""A real S3 server on loopback."""

import importlib.util
import json
import shutil
import subprocess

import pytest

from tests.ports import free_ports, is_listening
from tests.study_server import eventually

S3_KEYS = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_EC2_METADATA_DISABLED": "true",
}
IDENTITY = {
    "name": "test",
    "actions": ["Admin", "Read", "Write", "List"],
    "credentials": [{"accessKey": "test", "secretKey": "test"}],
}
PORTS = [
    f"{part}.{kind}"
    for part in ("master", "volume", "filer", "s3")
    for kind in ("port", "port.grpc")
]


@pytest.fixture
def s3(tmp_path_factory):
    """The server's address. It lasts for one test, as an idle SeaweedFS can keep a core busy."""
    if not (shutil.which("weed") and importlib.util.find_spec("dvc_s3")):
        pytest.skip("SeaweedFS and dvc-s3 are needed")
    folder = tmp_path_factory.mktemp("s3")
    (folder / "s3.json").write_text(json.dumps({"identities": [IDENTITY]}))
    ports = dict(zip(PORTS, free_ports(len(PORTS)), strict=True))
    options = ports | {
        "dir": folder,
        "ip": "127.0.0.1",
        "ip.bind": "127.0.0.1",
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 64,
        "volume.max": 100,
        "s3": "true",
        "s3.port.iceberg": 0,
        "s3.config": folder / "s3.json",
    }
    command = ["weed", "server", *(f"-{name}={value}" for name, value in options.items())]
    with subprocess.Popen(command) as server:
        try:
            eventually(lambda: is_listening(ports["s3.port"]))
            yield f"http://127.0.0.1:{ports['s3.port']}"
        finally:
            server.kill()
