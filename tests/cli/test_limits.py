import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from tools.benchmark.oversized import CASES


class LimitsTest(unittest.TestCase):
    def test_each_oversized_input_gets_its_answer(self):
        for name, case in CASES.items():
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                case.write(Path(folder))
                command = [os.environ["SAM_TRANSLATE"], *case.arguments]
                result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
                self.assertEqual(result.returncode, case.status, result.stderr[:2000])
                if case.status == 2:
                    self.assertEqual(result.stdout, "")
                    self.assertRegex(result.stderr, rf"\.(yaml|toml)\b.*{case.answer}\b")
                else:
                    self.assertIn(case.answer, result.stdout)
