"""Each strategy once through AWS's own CLI, which checks our requests against the API and joins pages."""

from tests.cli import sam_examples, written_plans
from tests.cli.apply_case import STACK
from tests.cli.migration_case import MigrationCase
from tests.standin.server import real_cli


class RealCliTest(MigrationCase):
    def cli(self):
        return real_cli()

    def prepare(self, example, strategy):
        old, new = example.write(self.root)
        self.deploy_old(old, example.old_parameters)
        self.plan(f"stack:{STACK}", new, example.new_parameters, "--strategy", strategy)
        return new, example.new_parameters

    def test_import(self):
        goal = self.prepare(sam_examples.domain(), "import")
        self.assertIn("DELETE_SKIPPED ApiGatewayDomainName", self.apply())
        self.assert_migrated(*goal)

    def test_refactor(self):
        goal = self.prepare(sam_examples.domain(), "refactor")
        self.apply()
        self.assert_migrated(*goal)
        self.assertEqual(len(self.requests("ExecuteStackRefactor")), 1)

    def test_pin(self):
        new, parameters = self.prepare(sam_examples.domain(), "pin")
        self.assertIn("no stack operation", self.apply())
        self.cloud.deploy(STACK, self.translate(new, parameters, "--pins", self.folder / "sam-ids.json"), parameters)
        self.assert_migrated(new, parameters)

    def test_throttling_an_upload_a_declined_step_and_ecs(self):
        def template(count):
            service = {"Type": "AWS::ECS::Service", "Properties": {"Cluster": "main", "DesiredCount": count}}
            return {"Metadata": {"Pad": "ü" * 9000}, "Resources": {"Web": service}}

        step = written_plans.update("converge", template(2), written_plans.change("Modify", "Web", "AWS::ECS::Service"))
        written_plans.write(self.folder, written_plans.plan_of(template(1), step))
        self.start_over(template(1))
        self.cloud.buckets["uploads"] = {}
        self.cloud.faults.throttle = 1
        self.cloud.faults.after_call = lambda operation: setattr(self.cloud.faults, "throttle", 0)
        self.apply("--s3-bucket", "uploads", answers="n\n", status=1)
        self.apply("--s3-bucket", "uploads", "--steady-polls", "2")
        self.assert_arrived(template(2))
        self.assertEqual(len(self.requests("ListTasks")), 2)
