"""Serves a Cloud on loopback, and gives the environment in which `aws` reaches it and nothing else."""

import functools
import os
import re
import socketserver
import subprocess
import sys
import threading
import unittest
from pathlib import Path

from . import light_cli, wire


@functools.cache
def real_cli():
    """The path of AWS's own CLI. Without one the test is skipped, except in CI, where it fails."""
    reason = "set SAM_TRANSLATE_TEST_AWS to the path of an `aws` executable, version 2.23.15 or later"
    if not (path := os.environ.get("SAM_TRANSLATE_TEST_AWS")):
        raise AssertionError(reason) if os.environ.get("CI") == "true" else unittest.SkipTest(reason)
    # An older one lacks the refactor commands, and one before 2.13 would ignore AWS_ENDPOINT_URL and call AWS.
    version = re.match(r"aws-cli/(\d+)\.(\d+)\.(\d+)", subprocess.check_output([path, "--version"], text=True))
    if Path(path).name != "aws" or not version or tuple(map(int, version.groups())) < (2, 23, 15):
        raise AssertionError(reason)
    return Path(path).absolute()


class _Listener(socketserver.TCPServer):
    def handle_error(self, request, client_address):
        # Tests kill clients in the middle of a call.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class Server:
    """A context manager. `cloud` may be replaced between calls. `cli` is `real_cli()`, or None for the light one."""

    def __init__(self, cloud, cli=None):
        self.cloud = cloud
        self._cli = cli
        self._listener = _Listener(("127.0.0.1", 0), wire.Handler if cli else light_cli.Handler)
        self._listener.owner = self

    def __enter__(self):
        threading.Thread(target=self._listener.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *details):
        self._listener.shutdown()
        self._listener.server_close()

    def environment(self):
        """Inherits no AWS setting, credential or proxy from the person who runs the tests."""
        port = self._listener.server_address[1]
        folder = self._cli.parent if self._cli else Path(__file__).resolve().parent / "bin"
        return {
            **{name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")},
            "PATH": f"{folder}{os.pathsep}{os.defpath}",
            "STANDIN_PORT": str(port),
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_DEFAULT_REGION": self.cloud.world.region,
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "AWS_MAX_ATTEMPTS": "1",
        }
