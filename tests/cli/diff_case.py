"""Runs `diff` on two templates, for the tests of the change set, the rules and the reports."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SAM = "Transform: AWS::Serverless-2016-10-31\n"
CODE = "CodeUri: s3://code/1.zip, Handler: app.handler, Runtime: python3.13"


def resource(logical_id, kind, properties="", attributes=""):
    """One line of `Resources`. The type is without "AWS::"; the other two are the insides of YAML flow maps."""
    full = kind if kind.startswith(("Custom::", "Acme::")) else f"AWS::{kind}"
    return f"  {logical_id}: {{Type: {full}, Properties: {{{properties}}}{', ' if attributes else ''}{attributes}}}\n"


def function(properties="", logical_id="Orders"):
    return resource(logical_id, "Serverless::Function", f"{CODE}, {properties}")


def table(properties="", attributes="", logical_id="Carts"):
    key = (
        "KeySchema: [{AttributeName: id, KeyType: HASH}], AttributeDefinitions: [{AttributeName: id, AttributeType: S}]"
    )
    return resource(logical_id, "DynamoDB::Table", f"{key}, {properties}", attributes)


def template(*resources, more=""):
    """Declares the parameters P and Q, which have no default, and the condition IsOn, which holds when P is `on`."""
    head = "Parameters: {P: {Type: String}, Q: {Type: String}}\nConditions: {IsOn: !Equals [!Ref P, 'on']}\n"
    return f"{SAM}{head}Resources:\n{''.join(resources)}{more}"


def edit(text, old, new):
    assert old in text, old
    return text.replace(old, new)


class Outcome:
    def __init__(self, result):
        self.status = result.returncode
        [report] = json.loads(result.stdout)["environments"]
        self.findings = report["findings"]
        self.changes = {change["logicalId"]: change for change in report["changes"]}

    def rules(self, severity):
        """Each as "rule Type", with the last part of the type."""
        found = (finding for finding in self.findings if finding["severity"] == severity)
        return {f"{finding['rule']} {(finding['type'] or '').rpartition(':')[2]}".strip() for finding in found}

    def finding(self, rule):
        return next(finding for finding in self.findings if finding["rule"] == rule)

    def actions(self):
        """A Modify is given by its replacement."""
        return {name: change.get("replacement", change["action"]) for name, change in self.changes.items()}

    def edits(self, logical_id):
        return {item["path"]: (item["before"], item["after"]) for item in self.changes[logical_id]["properties"]}


class DiffCase(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def command(self, old, new, *flags):
        (self.folder / "old.yaml").write_text(old, encoding="utf-8")
        (self.folder / "new.yaml").write_text(new, encoding="utf-8")
        return [os.environ["SAM_TRANSLATE"], "diff", "old.yaml", "new.yaml", "--region", "us-east-1", *flags]

    def run_diff(self, old, new, *flags, before="", after=""):
        """`before` and `after` are the parameter values of each side."""
        values = ["--old-parameter-overrides", before] if before else []
        values += ["--new-parameter-overrides", after] if after else []
        command = self.command(old, new, *flags, *values)
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", check=False)

    def diff(self, old, new, *flags, **values):
        result = self.run_diff(old, new, "--format", "json", *flags, **values)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return Outcome(result)

    def expect(self, old, new, errors=(), warnings=(), **values):
        """Exactly these findings, each with a line and a remedy, and the exit status that goes with them."""
        outcome = self.diff(old, new, **values)
        found = (outcome.rules("error"), outcome.rules("warning"))
        self.assertEqual(found, (set(errors), set(warnings)), [finding["message"] for finding in outcome.findings])
        self.assertEqual(outcome.status, int(bool(errors)))
        for finding in outcome.findings:
            self.assertGreater(finding["location"]["line"], 0)
            self.assertTrue(finding["remedy"])
        return outcome

    def expect_edit(self, old, text, replacement, errors=(), warnings=(), **values):
        return self.expect(old, edit(old, text, replacement), errors, warnings, **values)

    def expect_values(self, text, errors=(), warnings=()):
        """The same template, with P going from `a` to `b`."""
        return self.expect(text, text, errors, warnings, before="P=a", after="P=b")
