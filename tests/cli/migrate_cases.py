"""Runs cases through `plan` and `apply` on the stand-in: python3 -m tests.cli.migrate_cases BINARY FOLDER...

Each folder has old.yaml, new.yaml and a case.json with old_parameters and new_parameters. A plain deploy must fail
with "already exists", and each strategy must succeed with the same physical resources.
"""

import argparse
import json
import os
import shutil
import sys
import unittest
from pathlib import Path

from tests.cli.apply_case import STACK
from tests.cli.migration_case import MigrationCase


class FolderCase(MigrationCase):
    def __init__(self, source, strategy, from_stack, keep):
        super().__init__()
        self.source, self.strategy, self.from_stack, self.keep = source, strategy, from_stack, keep

    def __str__(self):
        return f"{self.source.name}-{self.strategy}-from-{'stack' if self.from_stack else 'file'}"

    def runTest(self):
        case = json.loads((self.source / "case.json").read_text(encoding="utf-8"))
        old, new = self.source / "old.yaml", self.source / "new.yaml"
        before, after = case["old_parameters"], case["new_parameters"]
        self.deploy_old(old, before)
        self.assertIn("already exists", " ".join(self.plain_deploy_failures(new, after)))
        self.deploy_old(old, before)
        flags = [] if self.from_stack else self.overrides("--old-parameter-overrides", before)
        self.plan(f"stack:{STACK}" if self.from_stack else old, new, after, "--strategy", self.strategy, *flags)
        if self.keep:
            shutil.copytree(self.folder, self.keep / str(self), dirs_exist_ok=True)
        self.apply()
        if not self.written_plan()["steps"]:
            self.cloud.deploy(STACK, self.translate(new, after, "--pins", self.folder / "sam-ids.json"), after)
        self.assert_migrated(new, after)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--keep", type=Path, help="copy the plans into this folder")
    arguments = parser.parse_args()
    os.environ["SAM_TRANSLATE"] = arguments.binary
    cases = [
        FolderCase(folder.resolve(), strategy, from_stack, arguments.keep)
        for folder in arguments.folders
        for strategy in ("import", "refactor")
        for from_stack in (False, True)
    ]
    return 0 if unittest.TextTestRunner(verbosity=2).run(unittest.TestSuite(cases)).wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
