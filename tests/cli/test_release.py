"""`package`, `deploy` and `--online`, against a recording `aws`."""

import json

from tests.cli.project_case import ProjectCase, application, function, include, table, template

PACKAGE = "cloudformation package"
DEPLOY = "cloudformation deploy"
TARGET = ["--stack-name", "shop", "--s3-bucket", "code"]


def shop(code, name="carts"):
    return template(["Password", "Level"], Orders=function(CodeUri=code), Carts=table(name))


class ReleaseCase(ProjectCase):
    def setUp(self):
        super().setUp()
        self.write("template.yaml", shop("src"))
        self.write("src/app.py", "one")
        self.write("packaged.yaml", shop("s3://code/new"))
        self.aws.answer(PACKAGE, shop("s3://code/new"))

    def output(self):
        return json.loads((self.root / "transformed-template.json").read_text())


class Package(ReleaseCase):
    def test_it_uploads_and_translates_with_the_real_locations(self):
        self.environment["TMPDIR"] = str(self.root / "src")
        self.tool("package", "--s3-bucket", "code", "--s3-prefix", "a b", "--profile", "work", "--region", "us-east-1")
        self.assertEqual(self.output(), self.translate("--template-file", "packaged.yaml"))
        (call,) = self.aws.calls()
        expected = {
            "--template-file": "template.yaml",
            "--s3-bucket": "code",
            "--s3-prefix": "a b",
            "--profile": "work",
        }
        self.assertLessEqual(expected.items(), call["options"].items())
        self.assertEqual([path.name for path in (self.root / "src").iterdir()], ["app.py"])

    def test_the_command_may_follow_its_flags_as_in_the_script_of_aws(self):
        self.translate("--stack-name", "package", "--profile", "apply")
        self.assertEqual(self.aws.calls(), [])
        for words in (["--s3-bucket", "deploy"], ["--s3-bucket=code"], ["--s3-bucket", "code", "--verbose"]):
            self.tool(*words, "package")
        self.assertEqual(self.aws.names(), [PACKAGE] * 3)

    def test_what_aws_would_miss_is_staged_for_it(self):
        http = {"Type": "AWS::Serverless::HttpApi", "Properties": {"DefinitionUri": "api.yaml"}}
        self.write("api.yaml", "openapi: 3.0.1")
        self.write("part.yaml", {"Carts": table("carts")})
        source = template(Orders=function(), Http=http, **include("part.yaml"))
        self.write("template.yaml", source | {"Globals": {"Function": {"CodeUri": "src"}}})
        self.aws.answer("s3api put-object")
        uploaded = {"Type": http["Type"], "Properties": {"DefinitionUri": "s3://code/api"}}
        self.aws.answer(PACKAGE, template(Orders=function(CodeUri="s3://code/new"), Http=uploaded))
        self.tool("package", "--s3-bucket", "code")

        put, package = self.aws.calls()
        staged = json.loads(package["files"]["--template-file"])["Resources"]
        self.assertEqual(put["files"]["--body"], "openapi: 3.0.1")
        self.assertEqual(staged["Http"]["Properties"]["DefinitionUri"], f"s3://code/{put['options']['--key']}")
        self.assertEqual(staged["Orders"]["Properties"]["CodeUri"], str(self.root / "src"))
        self.assertEqual(staged["Carts"], table("carts"))

    def test_bad_input_uploads_nothing(self):
        self.assertIn("`--s3-bucket` is required", self.refusal("package"))
        image = {"Type": "AWS::Serverless::Function", "Properties": {"PackageType": "Image"}}
        for resource, message in [
            (function(CodeUri="src", Timeouts=3), "Timeouts"),
            (function(CodeUri="gone"), "`gone`, which does not exist"),
            (image | {"Metadata": {"DockerContext": "src"}}, "is a local image"),
            (function(CodeUri="src") | {"Metadata": {"BuildMethod": "esbuild"}}, "has not been built"),
        ]:
            self.write("template.yaml", template(Orders=resource))
            self.assertIn(message, self.refusal("package", "--s3-bucket", "code"))
        self.assertEqual(self.aws.calls(), [])

    def test_the_source_is_not_shipped_in_place_of_a_build(self):
        built = ".aws-sam/build/template.yaml"
        self.write(built, shop("Orders"))
        self.write(".aws-sam/build/Orders/app.py", "built")
        self.assertIn("unclear which template", self.refusal("package", "--s3-bucket", "code"))
        self.write("samconfig.toml", f'[prod.deploy.parameters]\ns3_bucket = "code"\ntemplate_file = "{built}"')
        self.assertNotIn("samconfig is not read", self.tool("package", "--config-env", "prod").stderr)
        self.tool("package", "--config-env", "prod", "--template-file", built)
        self.assertEqual([call["options"]["--template-file"] for call in self.aws.calls()], [built, built])
        self.assertIn(
            "samconfig is not read", self.tool("package", "--s3-bucket=code", "--template-file", built).stderr
        )

    def test_a_failure_of_aws_is_status_3_and_writes_nothing(self):
        self.aws.answer(PACKAGE, shop("src"))
        self.assertIn("did not upload `src`", self.tool("package", "--s3-bucket", "code", status=3).stderr)
        self.aws.refuse(PACKAGE, "NoSuchBucket", "no such bucket")
        self.assertIn("no such bucket", self.tool("package", "--s3-bucket", "code", status=3).stderr)
        nowhere = self.environment | {"PATH": str(self.root / "src")}
        self.assertIn("not on PATH", self.tool("package", "--s3-bucket", "code", status=3, env=nowhere).stderr)
        self.assertFalse((self.root / "transformed-template.json").exists())


class Deploy(ReleaseCase):
    def setUp(self):
        super().setUp()
        self.aws.answer(DEPLOY, "Successfully created/updated stack")

    def hold(self, source):
        self.write("deployed.yaml", source)
        self.aws.hold_stack("shop", self.translate("--template-file", "deployed.yaml"), {"Level": "x", "Password": "y"})

    def test_a_safe_change_is_deployed_as_translated(self):
        self.hold(shop("s3://code/old"))
        result = self.tool("deploy", *TARGET, "--capabilities", "CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND")
        self.assertIn("No hazards found", result.stdout)
        self.assertEqual(self.aws.names()[-2:], [PACKAGE, DEPLOY])
        (call,) = self.aws.calls(DEPLOY)
        self.assertEqual(
            json.loads(call["files"]["--template-file"]), self.translate("--template-file", "packaged.yaml")
        )
        self.assertIn("--capabilities CAPABILITY_IAM CAPABILITY_AUTO_EXPAND", " ".join(call["words"]))
        self.assertEqual(call["options"]["--stack-name"], "shop")
        self.assertNotIn("--parameter-overrides", call["options"])

    def test_an_error_finding_stops_it_unless_told_to_go_on(self):
        self.hold(shop("s3://code/old", "earlier"))
        result = self.tool("deploy", *TARGET, status=1)
        self.assertIn("error[data-loss]", result.stdout)
        self.assertIn("nothing was deployed", result.stderr)
        self.assertEqual(self.aws.calls(DEPLOY), [])
        self.tool("deploy", *TARGET, "--force")
        self.tool("deploy", *TARGET, "--acknowledge", "data-loss:Carts:it is empty")
        self.tool("deploy", *TARGET, "--acknowledge", "data-loss:Carts:it is empty", "--fail-on", "warning", status=1)
        self.assertEqual(len(self.aws.calls(DEPLOY)), 2)

    def test_only_a_missing_stack_skips_the_comparison(self):
        self.aws.refuse("cloudformation describe-stacks", "AccessDenied", "not you")
        self.tool("deploy", *TARGET, status=3)
        self.assertEqual(self.aws.names(), ["cloudformation describe-stacks"])
        self.aws.refuse("cloudformation describe-stacks", "ValidationError", "Stack with id shop does not exist")
        self.assertIn("does not exist yet", self.tool("deploy", *TARGET).stderr)
        self.assertEqual(self.aws.names()[-1], DEPLOY)

    def test_settings_come_from_samconfig_and_values_go_in_a_file(self):
        self.hold(shop("s3://code/old"))
        self.write(
            "samconfig.toml",
            """[prod.deploy.parameters]
            stack_name = "shop"
            s3_bucket = "code"
            profile = "work"
            role_arn = "arn:role"
            capabilities = "CAPABILITY_IAM CAPABILITY_NAMED_IAM"
            tags = 'team="a b" cost=1'
            parameter_overrides = 'Password="p,é $(x)"'
            """,
        )
        self.tool("deploy", "--config-env", "prod")
        (call,) = self.aws.calls(DEPLOY)
        words = "|".join(call["words"])
        for part in ["--role-arn|arn:role", "|CAPABILITY_IAM|CAPABILITY_NAMED_IAM|", "--tags|team=a b|cost=1"]:
            self.assertIn(part, words)
        self.assertNotIn("$(x)", words)
        self.assertEqual({each["options"]["--profile"] for each in self.aws.calls()}, {"work"})
        self.assertEqual(
            json.loads(call["files"]["--parameter-overrides"]),
            [{"ParameterKey": "Password", "ParameterValue": "p,é $(x)"}],
        )

    def test_a_failed_deploy_is_status_3(self):
        self.hold(shop("s3://code/old"))
        self.aws.refuse(DEPLOY, "InsufficientCapabilitiesException", "needs CAPABILITY_IAM")
        self.assertIn("needs CAPABILITY_IAM", self.tool("deploy", *TARGET, status=3).stderr)

    def test_it_needs_a_stack_name(self):
        self.assertIn("`--stack-name` is required", self.refusal("deploy", "--s3-bucket", "code"))


class Online(ProjectCase):
    def setUp(self):
        super().setUp()
        location = {"ApplicationId": "arn:aws:serverlessrepo:us-east-1:1:applications/a", "SemanticVersion": "1.0.0"}
        resources = {"One": application(location), "Two": application(location)}
        self.write("template.yaml", template(**resources, Carts=table(include("s3://parts/name.yaml"))))
        self.aws.answer("s3 cp", "carts", when="s3://parts/name.yaml")
        self.aws.answer("serverlessrepo create-cloud-formation-template", {"Status": "PREPARING", "TemplateId": "t1"})

    def test_without_it_nothing_is_asked(self):
        result = self.tool("--stdout")
        self.assertEqual(self.aws.calls(), [])
        self.assertIn("pass `--online` to fetch it", result.stderr)
        self.assertIn("AWS::Include", result.stdout)

    def test_each_thing_is_asked_for_once(self):
        ready = {"Status": "ACTIVE", "TemplateUrl": "https://example.com/t"}
        self.aws.answer("serverlessrepo get-cloud-formation-template", ready, when="t1")
        resources = self.translate("--online")["Resources"]
        self.assertEqual(resources["Carts"]["Properties"]["TableName"], "carts")
        self.assertEqual(
            {resources[name]["Properties"]["TemplateURL"] for name in ("One", "Two")}, {ready["TemplateUrl"]}
        )
        self.assertEqual(len(self.aws.calls()), 3)

    def test_an_application_that_never_gets_ready(self):
        self.aws.answer("serverlessrepo get-cloud-formation-template", {"Status": "EXPIRED"})
        self.assertIn("its status is `EXPIRED`", self.tool("--stdout", "--online", status=3).stderr)
