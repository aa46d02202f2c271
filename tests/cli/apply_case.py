"""A test case that runs sam-translate against the CloudFormation stand-in."""

import json
import os
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from tests.standin.cloud import Cloud
from tests.standin.errors import AwsError
from tests.standin.server import Server

STACK = "library"


class ApplyCase(unittest.TestCase):
    def cli(self):
        """The real `aws`, or None for the light one."""
        return None

    def setUp(self):
        self.server = self.enterContext(Server(Cloud(), self.cli()))
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.root / "the plan"
        self._process = None
        self._starting = threading.Lock()

    @property
    def cloud(self):
        return self.server.cloud

    @property
    def stack(self):
        return self.cloud.stacks[STACK]

    def start_over(self, template, parameters=None):
        """A new account whose only stack has this template."""
        self.server.cloud = Cloud()
        (self.folder / "journal.json").unlink(missing_ok=True)
        self.assertEqual(self.cloud.deploy(STACK, template, parameters).status, "CREATE_COMPLETE")
        self.cloud.world.history.append(("deployed", None))

    def run_tool(self, *arguments, status=0, answers=""):
        """Returns all that it printed. `status` None takes any."""
        with self._starting:
            self._process = subprocess.Popen(
                [Path(os.environ["SAM_TRANSLATE"]).resolve(), *arguments],
                cwd=self.root,
                env=self.server.environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
        self.addCleanup(self._process.kill)
        output, _ = self._process.communicate(answers, timeout=600)
        if status is not None:
            self.assertEqual(self._process.returncode, status, output)
        return output

    def apply(self, *flags, status=0, answers=None):
        asking = ["--yes"] if answers is None else []
        return self.run_tool(
            "apply", self.folder, "--poll-interval", "0", *asking, *flags, status=status, answers=answers or ""
        )

    def apply_killed(self, hook, when, *flags):
        """Kills `apply` in the hook "before_call" or "after_call" of the first call for which `when` holds."""

        def kill(operation):
            if when(operation):
                with self._starting:
                    self._process.kill()
                raise AwsError("The caller is gone")

        setattr(self.cloud.faults, hook, kill)
        self.apply(*flags, status=-9)
        setattr(self.cloud.faults, hook, None)

    def requests(self, operation):
        return [request for name, request in self.cloud.calls if name == operation]

    def created_or_deleted(self):
        """What has happened to physical resources since `start_over`, but for updates in place."""
        history = self.cloud.world.history
        since = history[history.index(("deployed", None)) + 1 :]
        events = ((action, resource.type) for action, resource in since if action != "update")
        # A handle only keeps a stack from being empty.
        return sorted(event for event in events if event[1] != "AWS::CloudFormation::WaitConditionHandle")

    def journal(self):
        return json.loads((self.folder / "journal.json").read_text())

    def assert_arrived(self, template, created_or_deleted=()):
        self.assertEqual(self.stack.template.document, template)
        self.assertEqual(self.created_or_deleted(), list(created_or_deleted))
        self.assertEqual([r.ref for r in self.cloud.world.resources if r.owner != self.stack.id], [])
