"""A test case that takes two SAM templates through `plan` and `apply` on the stand-in."""

import json
import shutil

from tests.cli.apply_case import STACK, ApplyCase

# A new one takes over from the old with no effect on callers.
ROUTINE = ("AWS::ApiGateway::Deployment", "AWS::Lambda::Permission")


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

    def prepare(self, example, *flags, from_stack=True, status=0):
        """Deploys the example's old template and plans its migration. Returns the path of the new one."""
        old, new = example.write(self.root)
        self.deploy_old(old, example.old_parameters)
        values = [] if from_stack else self.overrides("--old-parameter-overrides", example.old_parameters)
        # A secret that is not given keeps its value.
        public = {name: value for name, value in example.new_parameters.items() if name != "Key"}
        self.output = self.plan(f"stack:{STACK}" if from_stack else old, new, public, *values, *flags, status=status)
        return new

    def stored_text(self):
        return "".join(path.read_text(encoding="utf-8") for path in self.folder.rglob("*.*"))

    def written_plan(self):
        return json.loads((self.folder / "plan.json").read_text(encoding="utf-8"))

    def assert_migrated(self, new, parameters):
        """The stack has the resources of `new`, and nothing but what is routine was created or deleted on the way."""
        pinned = {move["to"]: move["from"] for move in self.written_plan()["moves"] if move["method"] == "pin"}
        wanted = {pinned.get(name, name) for name in self.translate(new, parameters)["Resources"]}
        self.assertEqual(set(self.stack.template.document["Resources"]), wanted)
        self.assert_nothing_lost()

    def assert_nothing_lost(self):
        self.assertEqual([event for event in self.created_or_deleted() if event[1] not in ROUTINE], [])
        self.assertEqual([r.ref for r in self.cloud.world.resources if r.owner != self.stack.id], [])
