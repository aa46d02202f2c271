"""Runs cases through `plan` and `apply` on the stand-in: python3 -m tests.cli.migrate_cases BINARY FOLDER...

Each folder has old.yaml, new.yaml and a case.json with old_parameters and new_parameters. Each strategy must succeed
with the same physical resources, and backing out before the last step must restore the stack.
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
    def __init__(self, source, strategy, from_stack, options):
        super().__init__()
        self.source, self.strategy, self.from_stack, self.options = source, strategy, from_stack, options

    def __str__(self):
        return f"{self.source.name}-{self.strategy}-from-{'stack' if self.from_stack else 'file'}"

    def runTest(self):
        case = json.loads((self.source / "case.json").read_text(encoding="utf-8"))
        old, new = self.source / "old.yaml", self.source / "new.yaml"
        before, after = case["old_parameters"], case["new_parameters"]
        if self.options.collides:
            self.deploy_old(old, before)
            self.assertIn("already exists", " ".join(self.plain_deploy_failures(new, after)))
        self.deploy_old(old, before)
        flags = [] if self.from_stack else self.overrides("--old-parameter-overrides", before)
        self.plan(f"stack:{STACK}" if self.from_stack else old, new, after, "--strategy", self.strategy, *flags)
        if self.options.keep:
            shutil.copytree(self.folder, self.options.keep / str(self), dirs_exist_ok=True)
        if steps := self.written_plan()["steps"]:
            original = self.stack.template.document
            self.apply(answers="y\n" * (len(steps) - 1), status=1)
            self.apply("--back-out")
            self.assert_arrived(original)
            self.apply()
        else:
            self.cloud.deploy(STACK, self.translate(new, after, "--pins", self.folder / "sam-ids.json"), after)
        self.assert_migrated(new, after)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--collides", action="store_true", help='a plain deploy must fail with "already exists"')
    parser.add_argument("--keep", type=Path, help="copy the plans into this folder")
    options = parser.parse_args()
    os.environ["SAM_TRANSLATE"] = options.binary
    cases = [
        FolderCase(folder.resolve(), strategy, from_stack, options)
        for folder in options.folders
        for strategy in ("import", "refactor", "pin")
        for from_stack in (False, True)
    ]
    return 0 if unittest.TextTestRunner(verbosity=2).run(unittest.TestSuite(cases)).wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
