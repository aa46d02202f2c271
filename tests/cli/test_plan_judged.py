"""What `plan` writes, judged by cfn-lint and by AWS's translator."""

import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from tests.cli import sam_examples
from tests.cli.apply_case import STACK
from tests.cli.migration_case import MigrationCase


def judge(*arguments):
    reason = "set SAM_TRANSLATE_TEST_PYTHON to a Python that has cfn-lint and aws-sam-translator"
    if not (python := os.environ.get("SAM_TRANSLATE_TEST_PYTHON")):
        raise AssertionError(reason) if os.environ.get("CI") == "true" else unittest.SkipTest(reason)
    environment = {"AWS_EC2_METADATA_DISABLED": "true", "AWS_ACCESS_KEY_ID": "x", "AWS_SECRET_ACCESS_KEY": "x"}
    command = [python, "-B", "-m", "tests.cli.plan_judge", *arguments]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).resolve().parents[2], env=environment))


class JudgedTest(MigrationCase):
    def test_cfn_lint_finds_no_new_error_in_any_step_or_back_out(self):
        for make in sam_examples.ALL:
            for strategy in "import", "refactor":
                self.folder = self.root / "plans" / f"{make.__name__}-{strategy}"
                self.prepare(make(), "--strategy", strategy)
        # One more, with the reference left dangling, shows that the judge can fail.
        self.folder = self.root / "plans" / "spoiled"
        self.prepare(sam_examples.domain())
        spoiled = self.folder / "2-detach.json"
        dangling = {"Gone": {"Value": {"Ref": self.written_plan()["moves"][0]["from"]}}}
        spoiled.write_text(json.dumps({**json.loads(spoiled.read_text()), "Outputs": dangling}))
        found = judge("lint", *(self.root / "plans").iterdir())
        self.assertEqual({line.partition(": ")[0] for line in found}, {str(spoiled)}, found)

    def test_the_snippet_keeps_the_ids_under_the_translator_of_aws(self):
        migrated = {}
        for make, strategy in (
            (sam_examples.domain, "pin"),
            (sam_examples.domain_and_records, "pin"),
            (sam_examples.domain_and_records, "import"),
            (sam_examples.renamed_api, "pin"),
        ):
            example = make()
            self.folder = self.root / f"{make.__name__}-{strategy}"
            shutil.copy(self.prepare(example, "--strategy", strategy), self.folder)
            self.apply()
            values = example.old_parameters | example.new_parameters
            (self.folder / "parameters.json").write_text(json.dumps(values))
            migrated[self.folder] = self.cloud, values
        # The translator is slow to start, so one run takes them all.
        for folder, template in zip(migrated, judge("snippet", *migrated), strict=True):
            with self.subTest(folder.name):
                self.server.cloud, values = migrated[folder]
                self.cloud.deploy(STACK, template, {name: values[name] for name in template["Parameters"]})
                self.assertEqual(set(self.stack.owned), set(template["Resources"]))
                self.assert_nothing_lost()
