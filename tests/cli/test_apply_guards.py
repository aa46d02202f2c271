"""`apply` stops when the stack, the change set or the outcome is not what the plan expects."""

import copy
import itertools

from tests.cli import written_plans as plans
from tests.cli.apply_case import STACK, ApplyCase
from tests.cli.written_plans import PARAMETERS, change, template


class GuardCase(ApplyCase):
    def prepare(self, plan):
        plans.write(self.folder, plan)
        self.start_over(plan["deployed"], PARAMETERS)

    def assert_stops(self, message, *flags, status=3):
        """It must execute nothing."""
        self.cloud.calls.clear()
        output = self.apply(*flags, status=status)
        self.assertIn(message, output)
        self.assertEqual([name for name, _ in self.cloud.calls if name.startswith("Execute")], [])
        return output


class StackGuardTest(GuardCase):
    def setUp(self):
        super().setUp()
        self.prepare(plans.import_plan())

    def test_a_template_that_changed_since_the_plan(self):
        edited = template("Old")
        edited["Resources"]["Api"]["Properties"]["Name"] = "edited"
        self.cloud.deploy(STACK, edited, PARAMETERS)
        self.assert_stops("Resources.Api.Properties.Name is new")
        self.assert_stops("is not what the plan was made from", "--dry-run")

    def test_a_parameter_that_changed_since_the_plan(self):
        self.cloud.deploy(STACK, template("Old"), {**PARAMETERS, "Tier": "lead"})
        self.assert_stops("parameter `Tier` differs")

    def test_a_deployment_between_two_steps_that_drops_retain(self):
        self.apply(answers="y\nn\n", status=1)
        self.cloud.deploy(STACK, template("Old"), PARAMETERS)
        self.assert_stops("Resources.Old.DeletionPolicy is gone")
        self.assertEqual(self.created_or_deleted(), [])

    def test_a_stack_that_was_made_again(self):
        self.apply(answers="y\nn\n", status=1)
        self.stack.id += "-again"
        self.assert_stops("the plan is for `arn:")

    def test_a_resource_that_was_replaced_between_two_steps(self):
        self.apply(answers="y\nn\n", status=1)
        self.stack.owned["Api"].physical.ref = "another"
        self.assert_stops("the physical resource of `Api` differs")

    def test_a_stack_that_is_busy_broken_or_missing(self):
        for status in "UPDATE_IN_PROGRESS", "UPDATE_ROLLBACK_FAILED":
            self.stack.status = status
            self.assert_stops(f"is {status}")
        self.cloud.stacks.clear()
        self.assert_stops("does not exist")

    def test_a_look_up_that_finds_nothing(self):
        plan = plans.import_plan()
        plan["steps"][1]["lookups"][1]["result"] = ["noSuchField"]
        self.prepare(plan)
        self.assertIn("`LiveTarget` found nothing", self.apply(status=3))
        self.assert_arrived(template("Old", kept=True))


class ChangeSetGuardTest(GuardCase):
    def test_each_kind_of_difference_stops_the_step_and_can_be_resumed(self):
        def line(changes, name):
            return next(entry for entry in changes if entry["LogicalResourceId"] == name)

        removal = {"Action": "Remove", "LogicalResourceId": "Api", "ResourceType": "AWS::ApiGateway::RestApi"}
        edits = {
            "not expected: Remove Api": lambda changes: changes.append(removal),
            "not expected: Modify Api": lambda changes: changes.append({**removal, "Action": "Modify"}),
            "missing: Modify Records": lambda changes: changes.remove(line(changes, "Records")),
            "missing: Remove Old": list.clear,
            "policy Delete": lambda changes: line(changes, "Old").update(PolicyAction="Delete"),
            "replacement Conditional": lambda changes: line(changes, "Records").update(Replacement="Conditional"),
            "found Add Records": lambda changes: line(changes, "Records").update(Action="Add"),
        }
        self.prepare(plans.import_plan())
        self.apply(answers="y\nn\n", status=1)
        for message, edit in edits.items():
            with self.subTest(message):
                self.cloud.faults.edit_changes = edit
                self.assert_stops(message)
                self.assertEqual([c for c in self.cloud.change_sets if c.execution == "AVAILABLE"], [])
        self.cloud.faults.edit_changes = None
        self.apply()
        self.assert_arrived(template("New"))

    def test_a_retain_step_that_aws_finds_empty_never_leads_to_a_deletion(self):
        plan = plans.import_plan()
        del plan["steps"][0]["template"]["Resources"]["Old"]["Metadata"]
        plan["steps"][0]["changes"][0]["optional"] = True
        self.prepare(plan)
        self.cloud.faults.ignores_policy_only_changes = True
        self.cloud.faults.edit_changes = lambda changes: [entry.pop("PolicyAction", None) for entry in changes]
        self.assertIn("nothing to change", self.assert_stops(f"expected Remove Old ({plans.DOMAIN}), retained"))

    def test_a_replacement_that_was_not_only_reported_rolls_back(self):
        self.prepare(plans.import_plan())
        self.cloud.faults.replaces_when_reported = True
        self.assertIn("already exists", self.apply(status=3))
        self.apply("--back-out")
        self.assert_arrived(template("Old"))

    def test_a_replacement_that_went_through_is_a_failure(self):
        before = {"Resources": {"Jobs": {"Type": "AWS::SQS::Queue", "Properties": {"QueueName": "a"}}}}
        after = {"Resources": {"Jobs": {"Type": "AWS::SQS::Queue", "Properties": {"QueueName": "b"}}}}
        expected = change("Modify", "Jobs", "AWS::SQS::Queue", replacement="reportedOnly")
        plans.write(self.folder, plans.plan_of(before, plans.update("converge", after, expected)))
        self.start_over(before)
        self.assertIn("replaced what it should have kept", self.apply(status=3))

    def test_a_refactor_that_would_move_something_else(self):
        self.prepare(plans.refactor_plan())
        self.apply(answers="y\nn\n", status=1)
        self.cloud.faults.edit_changes = lambda actions: actions.append({"Action": "CREATE", "Entity": "STACK"})
        self.assert_stops("not expected: CREATE STACK")
        self.cloud.faults.edit_changes = list.clear
        self.assert_stops("missing: Move Old to New")

    def test_a_refactor_that_aws_refuses(self):
        self.prepare(plans.refactor_plan())
        self.cloud.faults.refactor_refuses_rewritten_references = True
        self.assertIn(f"does not support {plans.MAPPING}", self.apply(status=3))
        self.apply("--back-out")
        self.assert_arrived(template("Old"))

    def test_a_resource_that_cleanup_left_behind_is_reported(self):
        after = template("Old")
        del after["Resources"]["Records"]
        self.prepare(
            plans.plan_of(template("Old"), plans.update("converge", after, change("Remove", "Records", plans.RECORDS)))
        )
        self.cloud.faults.undeletable.add("Records")
        self.assertIn("left resources behind:\n  DELETE_FAILED Records", self.apply())


class LostTextTest(GuardCase):
    def prepare_texts(self, really, planned, last):
        plan = plans.edit_templates(plans.import_plan(), lambda document: document.update(Description=planned))
        plan["steps"][-1]["template"]["Description"] = last
        plans.write(self.folder, plan)
        self.start_over({**template("Old"), "Description": really}, PARAMETERS)
        return plan

    def test_restored_text_is_sent(self):
        self.prepare_texts("Bücher 📚", "Bücher 📚", "Bücher 📚")
        self.apply(answers="y\nn\n", status=1)
        self.assertEqual(self.stack.template.document["Description"], "Bücher 📚")

    def test_lost_text_is_refused(self):
        self.prepare_texts("Bücher", "B?cher", "Bücher")
        self.assert_stops("may have dropped other text", status=2)
        self.prepare_texts("Bücher", "B?cher", "Books")
        self.assert_stops("  Description", status=2)

    def test_a_real_question_mark_passes_when_something_vouches_for_it(self):
        self.prepare_texts("Why?", "Why?", "Why?")
        self.apply()
        self.prepare_texts("Why?", "Why?", "Because")
        self.apply("--trust-question-marks")
        plans.write(self.folder, {**self.prepare_texts("Why?", "Why?", "Because"), "deployedFromSource": True})
        self.apply()


class EcsTest(ApplyCase):
    def setUp(self):
        super().setUp()
        task = {"Type": "AWS::ECS::TaskDefinition", "Properties": {"Family": "web", "Cpu": 256}}
        properties = {"Cluster": "main", "TaskDefinition": {"Ref": "Task"}, "DesiredCount": 2}
        before = {"Resources": {"Task": task, "Web": {"Type": "AWS::ECS::Service", "Properties": properties}}}
        after = copy.deepcopy(before)
        after["Resources"]["Task"]["Properties"]["Cpu"] = 512
        changes = (
            change("Modify", "Task", task["Type"], replacement="yes"),
            change("Modify", "Web", "AWS::ECS::Service"),
        )
        plans.write(self.folder, plans.plan_of(before, plans.update("converge", after, *changes)))
        self.start_over(before)

    def test_a_slow_rollout_is_waited_for_and_then_watched(self):
        self.cloud.faults.rollout = [{"rolloutState": "IN_PROGRESS"}] * 130 + [{}, {"pendingCount": 1}, {}]
        self.apply("--steady-polls", "4")
        self.assertEqual(len(self.requests("DescribeServices")), 132 + 4)

    def test_a_crash_loop_never_passes(self):
        self.cloud.faults.rollout = [{}, {}, {"runningCount": 1}] * 5 + [{"rolloutState": "FAILED"}]
        self.assertIn("the rollout of ECS service `Web` failed", self.apply("--steady-polls", "3", status=3))

    def test_a_crash_loop_whose_counts_look_right_never_passes(self):
        self.cloud.faults.task_ids = itertools.chain(range(20), itertools.repeat(20))
        self.apply("--steady-polls", "3")
        self.assertEqual(len(self.requests("ListTasks")), 20 + 3)

    def test_a_circuit_breaker_that_rolled_back_is_a_failure(self):
        self.cloud.faults.rollout = [{"taskDefinition": self.stack.resolve("Task", None)}]
        self.assertIn("settled on", self.apply(status=3))

    def test_asking_to_back_out_does_not_make_a_failed_rollout_pass(self):
        self.cloud.faults.rollout = [{"rolloutState": "FAILED"}]
        self.apply(status=3)
        self.assertIn("no way back", self.apply("--back-out", status=2))
        self.assertIn("the rollout of ECS service `Web` failed", self.apply(status=3))

    def test_a_timeout_is_unknown_and_the_wait_can_be_resumed(self):
        self.apply_killed("after_call", lambda operation: operation == "DescribeServices")
        self.assertIn("unknown: the time for the ECS rollout", self.apply("--timeout", "0", status=3))
        self.assertFalse(self.journal()["finished"])
        self.apply()
        self.assertEqual(len(self.requests("ExecuteChangeSet")), 1)
