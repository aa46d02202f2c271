"""How the flags, samconfig and the process environment choose the settings."""

from tests.cli.project_case import ProjectCase, findings, table, template

# The output shows the region, and a parameter that SAM fills in.
SHOWING = template(
    ["Key"],
    Layer={
        "Type": "AWS::Serverless::LayerVersion",
        "Properties": {
            "ContentUri": "s3://code/layer.zip",
            "LayerName": {"Ref": "Key"},
            "Description": {"Ref": "AWS::Region"},
        },
    },
)
CONFIG = """\
version = 0.1
[default.global.parameters]
region = "eu-west-1"
parameter_overrides = "Key=global"
[default.deploy.parameters]
parameter_overrides = "Key=deploy"
[default.local_start_api.parameters]
parameter_overrides = "Key=local"
[bare.deploy.parameters]
stack_name = "bare"
[tooling.build.parameters]
cached = true
"""


class Settings(ProjectCase):
    def setUp(self):
        super().setUp()
        self.write("template.yaml", SHOWING)
        self.write("samconfig.toml", CONFIG)

    def seen(self, *words, **variables):
        (layer,) = self.translate(*words, env=self.environment | variables)["Resources"].values()
        return layer["Properties"]["LayerName"], layer["Properties"]["Description"]

    def test_translate_reads_samconfig_only_when_asked(self):
        self.assertEqual(self.seen(), ({"Ref": "Key"}, "us-east-1"))
        self.assertEqual(self.seen("--config-env", "default"), ("deploy", "eu-west-1"))
        self.assertEqual(self.seen("--config-file", "samconfig.toml"), ("deploy", "eu-west-1"))

    def test_an_environment_inherits_nothing(self):
        self.assertEqual(self.seen("--config-env", "bare"), ({"Ref": "Key"}, "us-east-1"))

    def test_the_order_of_regions(self):
        both = {"AWS_REGION": "ap-south-1", "AWS_DEFAULT_REGION": "sa-east-1"}
        self.assertEqual(self.seen("--config-env=default", "--region=cn-north-1", **both)[1], "cn-north-1")
        self.assertEqual(self.seen("--config-env=default", **both)[1], "eu-west-1")
        self.assertEqual(self.seen(**both)[1], "ap-south-1")
        self.assertEqual(self.seen(AWS_DEFAULT_REGION="sa-east-1")[1], "sa-east-1")

    def test_overrides_on_the_command_line_replace_all_of_the_files(self):
        self.assertEqual(self.seen("--config-env=default", "--parameter-overrides", "[]")[0], {"Ref": "Key"})

    def test_spellings_reach_the_template_through_the_command_line(self):
        self.write("values.json", [{"ParameterKey": "Key", "ParameterValue": "a, b"}])
        for words in [
            ["--parameter-overrides", "Key=x", 'Key="a, b"'],
            ["--parameter-overrides", "Key=x", "--parameter-overrides", "Key=a, b"],
            ['--parameter-overrides=ParameterKey=Key,ParameterValue="a, b"'],
            ["--parameter-overrides", '[{"ParameterKey": "Key", "ParameterValue": "a, b"}]'],
            ["--parameter-overrides", "file://values.json"],
        ]:
            with self.subTest(words=words):
                self.assertEqual(self.seen(*words, "--region", "eu-west-3"), ("a, b", "eu-west-3"))

    def test_diff_covers_each_environment_that_deploys(self):
        operands = ["template.yaml", "template.yaml"]
        self.assertEqual(list(self.diff_all(*operands)), ["default", "bare"])
        self.assertEqual(list(self.diff_all(*operands, "--config-env", "bare")), ["bare"])

    def test_each_environment_can_have_its_own_template(self):
        self.write("samconfig.toml", "".join(f'[{n}.deploy.parameters]\ntemplate_file = "{n}.yaml"\n' for n in "ab"))
        for name in "ab":
            self.write(f"{name}.yaml", template(Carts=table("old")))
        self.commit()
        self.edit("b.yaml", "old", "new")
        reports = self.diff_all()
        self.assertEqual(findings(reports["a"]), set())
        self.assertIn(("data-loss", "Carts"), findings(reports["b"]))

    def test_a_misspelt_override_is_reported_where_it_is(self):
        self.edit("samconfig.toml", "Key=deploy", "Keys=hunter2")
        self.assertEqual(
            self.tool("--stdout", "--config-env", "default").stderr,
            "samconfig.toml:6:23: warning: the template declares no parameter `Keys`, so a deploy drops its value; "
            "did you mean `Key`?\n",
        )

    def test_what_is_named_must_exist(self):
        self.assertIn("did you mean `bare`?", self.refusal("--config-env", "bar"))
        self.assertIn("there is no file `other.toml`", self.refusal("--config-file", "other.toml"))
        self.assertIn("no parameter file `p.json`", self.refusal("--parameter-overrides", "file://p.json"))

    def test_a_region_or_an_account_in_another_form_is_refused(self):
        self.edit("samconfig.toml", "eu-west-1", "EU-West-1")
        self.assertIn("samconfig.toml:3:10: error: the region is `EU-West-1`", self.refusal("--config-env", "default"))
        self.assertIn("expected 12 digits", self.refusal("--account-id", "1234-5678-9012"))

    def test_a_live_stack_is_compared_in_its_own_environment(self):
        self.write("template.yaml", template(["Key"], Carts=table({"Ref": "Key"})))
        settings = '[{0}.deploy.parameters]\nstack_name = "shop-{0}"\nparameter_overrides = "Key={0}"\n'
        self.write("samconfig.toml", settings.format("test") + settings.format("prod"))
        for name in ("test", "prod"):
            self.aws.hold_stack(f"shop-{name}", self.translate(), {"Key": "test"})
        reports = self.diff_all("stack:")
        self.assertEqual(findings(reports["test"]), set())
        self.assertIn(("data-loss", "Carts"), findings(reports["prod"]))
        self.assertEqual(self.diff_all("stack:shop-test"), {"test": reports["test"]})
        self.assertIn("pass `--config-env` with one of test, prod", self.refusal("diff", "stack:other"))

    def test_a_broken_line_is_placed_but_not_shown(self):
        for line in ['parameter_overrides = "Key=hunter2', 'parameter_overrides = "hunter2"']:
            self.write("samconfig.toml", f"[default.deploy.parameters]\n{line}\n")
            message = self.refusal("--config-env", "default")
            self.assertRegex(message, r"^samconfig.toml:2:\d+: error: ")
            self.assertNotIn("hunter2", message)

    def test_a_secret_is_in_no_report(self):
        source = template(Carts=table({"Ref": "Key"})) | {"Parameters": {"Key": {"Type": "String", "NoEcho": True}}}
        self.write("template.yaml", source)
        self.edit("samconfig.toml", "Key=deploy", "Key=hunter2")
        self.commit()
        self.edit("samconfig.toml", "hunter2", "hunter3")
        for name in ("text", "json", "markdown", "sarif"):
            result = self.tool("diff", "--format", name, "--verbose", status=1)
            self.assertIn("data-loss", result.stdout)
            self.assertNotIn("hunter", result.stdout + result.stderr)
