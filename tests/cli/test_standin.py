"""The stand-in must refuse what CloudFormation refuses, or the migrations that it lets through prove nothing."""

import json
import unittest

from tests.cli.written_plans import DOMAIN, HOST, PARAMETERS, template
from tests.standin.cloud import Cloud
from tests.standin.errors import AwsError

LIVE = {**PARAMETERS, "LiveName": HOST, "LiveTarget": "target"}


class StandInTest(unittest.TestCase):
    def setUp(self):
        self.cloud = Cloud()
        self.stack = self.cloud.deploy("s", template("Old", detached=True), LIVE)

    def deploy(self, domain, **options):
        return self.cloud.deploy("s", template(domain, detached=True, **options), LIVE)

    def call(self, operation, **request):
        return self.cloud.call("cloudformation", operation, {"StackName": "s", **request})

    def adopt(self, document, identifier=None):
        entry = {
            "ResourceType": DOMAIN,
            "LogicalResourceId": "New",
            "ResourceIdentifier": identifier or {"DomainName": HOST},
        }
        self.call(
            "CreateChangeSet",
            ChangeSetName="adopt",
            ChangeSetType="IMPORT",
            TemplateBody=json.dumps(document),
            Parameters=[{"ParameterKey": key, "UsePreviousValue": True} for key in LIVE],
            ResourcesToImport=[entry],
        )

    def refactor(self, document, source="Old", destination="New"):
        sides = {"Source": source, "Destination": destination}
        mapping = {side: {"StackName": "s", "LogicalResourceId": name} for side, name in sides.items()}
        definition = {"StackName": "s", "TemplateBody": json.dumps(document)}
        reply = self.call("CreateStackRefactor", StackDefinitions=[definition], ResourceMappings=[mapping])
        return self.call("DescribeStackRefactor", **reply).get("StatusReason", "")

    def test_a_name_cannot_move_in_one_update(self):
        self.assertEqual(self.deploy("New").status, "UPDATE_ROLLBACK_COMPLETE")
        self.assertIn(f"{HOST} already exists in stack", json.dumps(self.stack.events))
        self.assertIn("Old", self.stack.owned)

    def test_only_a_deployed_retain_keeps_a_resource(self):
        self.deploy(None)
        self.assertEqual(self.cloud.world.of_type(DOMAIN), [])
        self.deploy("Old", kept=True)
        self.deploy(None)
        self.assertEqual([domain.owner for domain in self.cloud.world.of_type(DOMAIN)], [None])

    def test_a_dangling_reference_is_refused(self):
        document = template("Old")
        del document["Resources"]["Old"]
        with self.assertRaisesRegex(AwsError, r"Unresolved resource dependencies \[Old\]"):
            self.cloud.deploy("s", document, PARAMETERS)

    def test_import_rules(self):
        document = template("New", kept=True, detached=True)
        self.assertRaisesRegex(AwsError, "already exists in stack", self.adopt, document)
        self.deploy("Old", kept=True)
        self.deploy(None)
        self.assertRaisesRegex(AwsError, "must have DeletionPolicy", self.adopt, template("New", detached=True))
        self.assertRaisesRegex(AwsError, "was not found", self.adopt, document, {"DomainName": "other"})
        self.assertRaisesRegex(AwsError, "Invalid resource identifier", self.adopt, document, {"Name": HOST})
        self.assertRaisesRegex(AwsError, "Outputs", self.adopt, {**document, "Outputs": {"A": {"Value": "a"}}})
        rewired = {**document, "Resources": template("New", kept=True)["Resources"]}
        self.assertRaisesRegex(AwsError, r"modified resources \[Mapping, Records\]", self.adopt, rewired)
        self.adopt(document)

    def test_refactor_rules(self):
        document = template("New", detached=True)
        self.assertEqual(self.refactor(document), "")
        self.assertIn("cannot be modified", self.refactor(template("New", kept=True, detached=True)))
        self.assertIn("adding or deleting", self.refactor(template(None, detached=True)))
        self.assertIn("Conditions", self.refactor({**document, "Conditions": {"A": {"Fn::Equals": [1, 1]}}}))
        moved = template("Old", detached=True)
        moved["Resources"]["Dns"] = moved["Resources"].pop("Records")
        self.assertIn("does not support AWS::Route53", self.refactor(moved, "Records", "Dns"))
        self.stack.policy = "{}"
        self.assertIn("stack policy", self.refactor(document))

    def test_replies_mask_secrets_and_lose_text(self):
        self.cloud.deploy("s", {**template("Old", detached=True), "Description": "né"}, {**LIVE, "Tier": "é"})
        self.assertIn('"n?"', self.call("GetTemplate")["TemplateBody"])
        shown = {p["ParameterKey"]: p["ParameterValue"] for p in self.call("DescribeStacks")["Stacks"][0]["Parameters"]}
        self.assertEqual((shown["Token"], shown["Tier"]), ("****", "?"))
