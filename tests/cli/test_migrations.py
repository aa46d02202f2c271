"""`plan` and `apply` together, judged by the stand-in."""

import itertools
import shutil

from tests.cli import sam_examples
from tests.cli.apply_case import STACK
from tests.cli.migration_case import MigrationCase

STRATEGIES = ("import", "refactor")


class MigrationTest(MigrationCase):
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

    def test_after_a_migration_with_pins_a_deploy_with_them_changes_nothing(self):
        example = sam_examples.domain_and_records()
        new = self.prepare(example)
        self.apply()
        pinned = self.translate(new, example.new_parameters, "--pins", self.folder / "sam-ids.json")
        self.assertEqual(pinned, self.stack.template.document)

    def test_pins_alone_let_the_new_template_deploy(self):
        for make in sam_examples.ALL:
            with self.subTest(make.__name__):
                example = make()
                new, values = self.prepare(example, "--strategy", "pin"), example.new_parameters
                self.cloud.deploy(STACK, self.translate(new, values, "--pins", self.folder / "sam-ids.json"), values)
                self.assert_migrated(new, values)

    def test_if_aws_acts_on_spelling_the_migration_stops_and_can_be_undone(self):
        self.prepare(sam_examples.domain())
        original = self.stack.template.document
        self.cloud.faults.replaces_when_reported = True
        self.assertIn("already exists", self.apply(status=3))
        self.apply("--back-out")
        self.assert_arrived(original)

    def test_a_refactor_that_aws_refuses_can_be_undone_and_imported_instead(self):
        example = sam_examples.domain()
        new = self.prepare(example, "--strategy", "refactor")
        self.cloud.faults.refactor_refuses_rewritten_references = True
        self.assertIn("--strategy import", self.apply(status=3))
        self.apply("--back-out")
        self.plan(f"stack:{STACK}", new, example.new_parameters)
        self.apply()
        self.assert_migrated(new, example.new_parameters)

    def test_secrets_text_and_exports_in_use_come_through(self):
        example = sam_examples.table_and_function()
        new = self.prepare(example)
        topic = {"Type": "AWS::SNS::Topic", "Properties": {"DisplayName": {"Fn::ImportValue": "members-arn"}}}
        self.cloud.deploy("user", {"Resources": {"Topic": topic}})
        output = self.apply()
        # SAM names the role's inline policy after the function.
        updated = [resource.type for action, resource in self.cloud.world.history if action == "update"]
        self.assertEqual(updated, ["AWS::IAM::Role"])
        self.assertEqual(self.stack.template.document, self.translate(new, example.new_parameters))
        self.assertNotIn(example.old_parameters["Key"], self.output + output + self.stored_text())

    def test_a_parameter_outside_ascii_that_is_given_again_is_no_change(self):
        example = sam_examples.lone_table()
        for document in example.old, example.new:
            document["Parameters"] = {"Motto": {"Type": "String"}}
            document["Resources"]["News"] = {"Type": "AWS::SNS::Topic", "Properties": {"DisplayName": {"Ref": "Motto"}}}
        example.old_parameters = example.new_parameters = {"Motto": "Grüße"}
        new = self.prepare(example)
        self.apply()
        self.assert_migrated(new, example.new_parameters)
        self.assertEqual(self.stack.template.given, example.new_parameters)

    def test_a_plan_that_is_under_way_is_not_overwritten(self):
        example = sam_examples.domain()
        new = self.prepare(example)
        self.apply(answers="y\n", status=1)
        before = self.stored_text()
        self.assertIn("under way", self.plan(f"stack:{STACK}", new, example.new_parameters, status=2))
        self.assertEqual(self.stored_text(), before)
        self.apply()
        self.assert_migrated(new, example.new_parameters)

    def test_without_its_journal_a_migration_is_finished_or_undone_from_any_step(self):
        example = sam_examples.renamed_api()
        new = self.prepare(example, "--strategy", "refactor")
        original, journal = self.stack.template.document, self.folder / "journal.json"
        for steps_done in range(1, 5):
            with self.subTest(steps_done):
                self.apply(answers="y\n" * steps_done, status=1)
                journal.unlink()
                self.assertIn(f"step {steps_done + 1} of 5", self.apply("--dry-run"))
                self.assertFalse(journal.exists())
                self.assertIn(f"already has the template of step {steps_done}", self.apply("--back-out"))
                self.assert_arrived(original)
        self.apply(answers="y\n", status=1)
        stale = journal.read_bytes()
        self.apply(answers="y\ny\n", status=1)
        journal.write_bytes(stale)
        self.apply()
        self.assert_migrated(new, example.new_parameters)

    def test_a_stack_that_is_ahead_of_the_journal_is_still_checked(self):
        self.prepare(sam_examples.domain())
        self.apply(answers="y\n", status=1)
        (self.folder / "journal.json").unlink()
        self.stack.template.given["Zone"] = "example.net"
        self.assertIn("parameter `Zone` differs", self.apply(status=3))

    def test_steps_that_left_no_journal_are_not_planned_over(self):
        new = self.prepare(sam_examples.lone_table())
        for _ in range(3):
            self.apply(answers="y\n", status=1)
            (self.folder / "journal.json").unlink()
            before = self.stored_text()
            self.assertIn("under way", self.plan(f"stack:{STACK}", new, {}, status=2))
            self.assertEqual(self.stored_text(), before)

    def test_a_stack_whose_resources_are_detached_is_not_called_safe(self):
        new = self.prepare(sam_examples.lone_table())
        self.apply(answers="y\ny\n", status=1)
        shutil.rmtree(self.folder)
        self.assertIn("has taken `Members` out of the stack", self.plan(f"stack:{STACK}", new, {}, status=1))
