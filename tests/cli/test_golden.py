"""Translates every template in golden/. UPDATE_GOLDEN=1 rewrites the expected files from the binary.

After an update, `tests/differential/run.py --golden` confirms the new outputs against AWS's translator.
"""

import json
import os
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "differential"))

import golden_files
from comparison import first_difference, run_binary

UPDATE = os.environ.get("UPDATE_GOLDEN") == "1"


def translate(template, region):
    # A relative path keeps the checkout's location out of the error texts.
    relative = template.relative_to(golden_files.ROOT)
    return run_binary(os.environ["SAM_TRANSLATE"], relative, region, cwd=golden_files.ROOT)


class GoldenTest(unittest.TestCase):
    maxDiff = None

    def test_translations(self):
        cases = list(golden_files.translations())
        self.assertTrue(cases)
        for template, region, expected in cases:
            with self.subTest(expected.name):
                result = translate(template, region)
                self.assertEqual(result.returncode, 0, result.stderr)
                output = json.loads(result.stdout)
                # Key order is not compared, so an update leaves a file that still agrees as it is.
                if UPDATE and (not expected.exists() or first_difference(output, json.loads(expected.read_text()))):
                    expected.write_text(json.dumps(output, indent=1) + "\n")
                self.assertIsNone(first_difference(output, json.loads(expected.read_text())))

    def test_errors(self):
        templates = golden_files.rejections()
        self.assertTrue(templates)
        for template in templates:
            with self.subTest(template.name):
                result = translate(template, golden_files.DEFAULT_REGION)
                self.assertEqual((result.returncode, result.stdout), (2, ""), result.stderr)
                self.assertRegex(result.stderr, rf"golden/errors/{template.name}:\d+:\d+: error")
                expected = template.with_suffix(".txt")
                if UPDATE:
                    expected.write_text(result.stderr, encoding="utf-8")
                self.assertTrue(expected.exists(), f"{expected.name} is missing: run with UPDATE_GOLDEN=1")
                self.assertEqual(result.stderr, expected.read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
