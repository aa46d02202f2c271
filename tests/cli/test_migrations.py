"""`plan` and `apply` together, judged by the stand-in."""

import itertools

from tests.cli import sam_examples
from tests.cli.apply_case import STACK
from tests.cli.migration_case import MigrationCase

STRATEGIES = ("import", "refactor")


class MigrationTest(MigrationCase):
    def prepare(self, example, *flags, from_stack=True):
        old, new = example.write(self.root)
        self.deploy_old(old, example.old_parameters)
        values = [] if from_stack else self.overrides("--old-parameter-overrides", example.old_parameters)
        # A secret that is not given keeps its value.
        public = {name: value for name, value in example.new_parameters.items() if name != "Key"}
        self.plan(f"stack:{STACK}" if from_stack else old, new, public, *values, *flags)
        return new

    def test_a_plain_deploy_fails(self):
        for make in sam_examples.ALL:
            with self.subTest(make.__name__):
                example = make()
                old, new = example.write(self.root)
                self.deploy_old(old, example.old_parameters)
                self.assertIn("already exists", " ".join(self.plain_deploy_failures(new, example.new_parameters)))

    def test_a_migration_keeps_every_physical_resource(self):
        for make, strategy, from_stack in itertools.product(sam_examples.ALL, STRATEGIES, (True, False)):
            with self.subTest(make.__name__, strategy=strategy, from_stack=from_stack):
                example = make()
                new = self.prepare(example, "--strategy", strategy, from_stack=from_stack)
                self.apply()
                self.assert_migrated(new, example.new_parameters)
                self.assertEqual(self.stack.template.given, example.new_parameters)

    def test_backing_out_of_each_step_restores_the_stack(self):
        for make, strategy in itertools.product(sam_examples.ALL, STRATEGIES):
            self.prepare(make(), "--strategy", strategy)
            original = self.stack.template.document
            for steps_done in range(1, len(self.written_plan()["steps"])):
                with self.subTest(make.__name__, strategy=strategy, steps_done=steps_done):
                    self.apply(answers="y\n" * steps_done, status=1)
                    self.apply("--back-out")
                    self.assert_arrived(original)

    def test_secrets_text_and_exports_in_use_come_through(self):
        example = sam_examples.table_and_function()
        new = self.prepare(example)
        topic = {"Type": "AWS::SNS::Topic", "Properties": {"DisplayName": {"Fn::ImportValue": "members-arn"}}}
        self.cloud.deploy("user", {"Resources": {"Topic": topic}})
        output = self.apply()
        self.assertEqual([resource.ref for action, resource in self.cloud.world.history if action == "update"], [])
        self.assertEqual(self.stack.template.document, self.translate(new, example.new_parameters))
        stored = "".join(path.read_text(encoding="utf-8") for path in self.folder.rglob("*.*"))
        self.assertNotIn(example.old_parameters["Key"], output + stored)

    def test_a_plan_that_is_under_way_is_not_overwritten(self):
        example = sam_examples.domain()
        new = self.prepare(example)
        self.apply(answers="y\n", status=1)
        self.assertIn("under way", self.plan(f"stack:{STACK}", new, example.new_parameters, status=2))
        self.apply()
        self.assert_migrated(new, example.new_parameters)
