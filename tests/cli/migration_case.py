"""A test case that takes two SAM templates through `plan` and `apply` on the stand-in."""

import json
import shutil

from tests.cli.apply_case import STACK, ApplyCase

# An API gets a new one with each change, by design.
ROUTINE = "AWS::ApiGateway::Deployment"


class MigrationCase(ApplyCase):
    def overrides(self, flag, parameters):
        path = self.root / f"{flag.strip('-')}.json"
        path.write_text(json.dumps([{"ParameterKey": k, "ParameterValue": v} for k, v in parameters.items()]))
        return [flag, f"file://{path}"]

    def translate(self, source, parameters, *flags):
        output = self.root / "translated.json"
        arguments = ["--template-file", source, "--output-template", output, "--stack-name", STACK]
        self.run_tool("translate", *arguments, *self.overrides("--parameter-overrides", parameters), *flags)
        return json.loads(output.read_text(encoding="utf-8"))

    def deploy_old(self, old, parameters):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.start_over(self.translate(old, parameters), parameters)

    def plain_deploy_failures(self, new, parameters):
        """The reasons for which deploying `new` with no migration fails."""
        self.cloud.deploy(STACK, self.translate(new, parameters), parameters)
        return [e["ResourceStatusReason"] for e in self.stack.events if e["ResourceStatus"].endswith("_FAILED")]

    def plan(self, old, new, parameters, *flags, status=0):
        overrides = self.overrides("--new-parameter-overrides", parameters)
        return self.run_tool(
            "plan", old, new, "--out", self.folder, "--stack-name", STACK, *overrides, *flags, status=status
        )

    def written_plan(self):
        return json.loads((self.folder / "plan.json").read_text(encoding="utf-8"))

    def assert_migrated(self, new, parameters):
        """The stack has the resources of `new`, and nothing but a deployment was created or deleted on the way."""
        pinned = {move["to"]: move["from"] for move in self.written_plan()["moves"] if move["method"] == "pin"}
        wanted = {pinned.get(name, name) for name in self.translate(new, parameters)["Resources"]}
        self.assertEqual(set(self.stack.template.document["Resources"]), wanted)
        self.assertEqual([event for event in self.created_or_deleted() if event[1] != ROUTINE], [])
        self.assertEqual([r.ref for r in self.cloud.world.resources if r.owner != self.stack.id], [])
