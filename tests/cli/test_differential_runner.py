"""The differential test is only worth something if its comparison can fail and its seeds repeat."""

import json
import sys
import unittest
from pathlib import Path
from subprocess import CompletedProcess

sys.path.append(str(Path(__file__).resolve().parents[1] / "differential"))

from comparison import disagreement, first_difference
from generator import FEATURES, generate
from shrink import shrink


def ended(status, stdout="", stderr=""):
    return CompletedProcess([], status, stdout, stderr)


class ComparisonTest(unittest.TestCase):
    def test_types_keys_and_list_order_count(self):
        for got, want in [(1, 1.0), (1, True), ("1", 1), ([1, 2], [2, 1]), ([1], [1, 1]), ({}, {"a": None})]:
            with self.subTest(got=got, want=want):
                self.assertRegex(first_difference({"Tags": got}, {"Tags": want}), "^/Tags")

    def test_dependencies_are_a_set(self):
        self.assertIsNone(first_difference({"DependsOn": ["A", "B"]}, {"DependsOn": ["B", "A"]}))
        self.assertIsNotNone(first_difference({"DependsOn": ["A", "B"]}, {"DependsOn": ["A", "C"]}))

    def test_a_rejection_must_name_every_resource(self):
        answer = {"rejected": ["Cart", "Order"], "messages": ["broken"]}
        self.assertIsNone(disagreement(ended(2, stderr="`Cart` and `Order`"), answer))
        self.assertIn("['Order']", disagreement(ended(2, stderr="`Cart` and `OrderTable`"), answer))
        self.assertIn("accepted", disagreement(ended(0, "{}"), answer))

    def test_a_crash_of_the_reference_allows_anything_but_ours(self):
        answer = {"crashed": "KeyError"}
        self.assertIsNone(disagreement(ended(0, "{}"), answer))
        self.assertIsNone(disagreement(ended(2), answer))
        self.assertIn("crashed", disagreement(ended(-11), answer))


class GeneratorTest(unittest.TestCase):
    def test_a_seed_decides_the_template(self):
        for feature in FEATURES:
            with self.subTest(feature):
                self.assertEqual(generate(3, feature).text(), generate(3, feature).text())
                self.assertNotEqual(generate(3, feature).text(), generate(4, feature).text())

    def test_shrinking_keeps_the_cause_in_its_order(self):
        template = {"Resources": {"B": {"x": [1, 7, 3]}, "Other": {}, "A": {"x": 7, "y": 0}}}
        small = shrink(template, lambda candidate: json.dumps(candidate).count("7") == 2)
        self.assertEqual(json.dumps(small), '{"Resources": {"B": {"x": [7]}, "A": {"x": 7}}}')


if __name__ == "__main__":
    unittest.main()
