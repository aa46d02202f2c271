"""A plan folder and a journal of format version 1 keep working. Never regenerate stored_plan_v1."""

import json
import shutil
from pathlib import Path

from tests.cli.apply_case import ApplyCase

STORED = Path(__file__).resolve().parent / "stored_plan_v1"


def stored(name):
    return json.loads((STORED / name).read_text())


class StoredPlanTest(ApplyCase):
    """The plan has a step of each kind. The journal is that of a run that was killed during `detach`."""

    def setUp(self):
        super().setUp()
        shutil.copytree(STORED, self.folder)
        self.start_over(stored("0-deployed.json"), {"Label": "gold", "Token": "open-sesame"})

    def interrupt(self):
        self.apply(answers="y\ny\n", status=1)
        self.apply_killed("after_call", lambda operation: operation == "ExecuteChangeSet")
        # The change set's name holds the time of the run.
        self.cloud.change_sets[-1].id = stored("journal.json")["executing"]
        shutil.copy(STORED / "journal.json", self.folder)

    def test_it_runs(self):
        self.apply()
        self.assert_arrived(stored("5-converge.json"))
        self.assertEqual(self.stack.template.given, {"Label": "silver", "Token": "open-sesame"})

    def test_it_resumes(self):
        self.interrupt()
        self.assertIn("resuming step 3 of 5", self.apply())
        self.assert_arrived(stored("5-converge.json"))

    def test_it_backs_out(self):
        self.interrupt()
        self.apply("--back-out")
        self.assert_arrived(stored("0-deployed.json"))
