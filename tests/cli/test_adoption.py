"""A live stack on the stand-in adopts the resolved scheme."""

import json

from tests.cli.apply_case import STACK
from tests.cli.migration_case import MigrationCase
from tests.cli.test_ids import ADOPT, RESPELLED, TEMPLATE

VALUES = {"Root": "example.org", "Level": "warn"}


class Adoption(MigrationCase):
    def setUp(self):
        super().setUp()
        self.source = self.root / "template.yaml"
        self.source.write_text(TEMPLATE)
        self.deploy_old(self.source, VALUES)
        self.source.write_text(RESPELLED)

    def deploy(self, values):
        self.cloud.deploy(STACK, self.translate(self.source, values, *ADOPT), values)
        return {kind for _, kind, *_ in self.created_or_deleted()}

    def test_nothing_is_replaced_until_the_content_changes(self):
        self.run_tool("pin", f"stack:{STACK}")
        self.assertEqual(self.deploy(VALUES), set())
        self.assertEqual(self.deploy({**VALUES, "Level": "debug"}), {"AWS::Lambda::Version"})
        self.assertEqual(self.stack.status, "UPDATE_COMPLETE")

    def test_diff_against_the_stack_is_empty_though_the_code_is_local(self):
        (self.root / "orders.zip").write_text("code")
        self.source.write_text(RESPELLED.replace("s3://code/", ""))
        self.run_tool("pin", f"stack:{STACK}")
        report = json.loads(self.run_tool("diff", f"stack:{STACK}", "--format", "json", *ADOPT))["environments"][0]
        self.assertEqual((report["changes"], report["findings"]), ([], []))
