"""Local code, compared by content."""

import copy
import os

from tests.cli.project_case import ProjectCase, added_types, application, changes, findings, function, table, template

VERSION = ["AWS::Lambda::Version"]
LOCAL = template(Orders=function(CodeUri="src/"))
PACKAGED = template(Orders=function(CodeUri="s3://code/4f2a") | {"Metadata": {"SamResourceId": "Orders"}})


def sam(kind, **properties):
    return {"Type": f"AWS::Serverless::{kind}", "Properties": properties}


class InGit(ProjectCase):
    def setUp(self):
        super().setUp()
        self.write("template.yaml", LOCAL)
        self.write("src/app.py", "one\n")
        self.write("src/sub folder/é.py", "two\n")
        self.write(".gitignore", "*.pyc\ndist/\n")
        self.commit()

    def test_each_kind_of_edit_is_a_new_version(self):
        for name, edit in {
            "edited": lambda: self.write("src/sub folder/é.py", "three\n"),
            "added": lambda: self.write('src/"new".py', ""),
            "removed": (self.root / "src/app.py").unlink,
            "renamed": lambda: self.git("mv", "src/app.py", "src/main.py"),
        }.items():
            with self.subTest(name):
                edit()
                report = self.diff()
                self.assertEqual((added_types(report), findings(report)), (VERSION, set()))
                self.assertIn("provisional", report["notes"][0])
                self.git("reset", "--quiet", "--hard")
                self.git("clean", "--quiet", "--force")

    def test_what_is_not_the_code_is_no_change(self):
        self.write("src/app.pyc", "ignored")
        self.write("src/.aws-sam/build/app.py", "built")
        self.write("README.md", "elsewhere")
        os.utime(self.root / "src/app.py", (0, 0))
        (self.root / "src/app.py").chmod(0o755)
        self.assert_unchanged()

    def test_moved_or_respelled_code_is_no_change(self):
        self.git("mv", "src", "code")
        self.edit("template.yaml", "src/", ".\\\\code")
        self.assert_unchanged()

    def test_line_endings_that_git_converts_are_no_change(self):
        self.git("config", "core.autocrlf", "true")
        self.write("src/app.py", "one\r\n")
        self.assert_unchanged()

    def test_a_link_is_followed(self):
        self.write("shared/util.py", "one")
        (self.root / "src/shared").symlink_to("../shared")
        (self.root / "src/again").symlink_to(".")
        self.commit()
        self.assert_unchanged()
        self.write("shared/util.py", "two")
        self.assertEqual(added_types(self.diff()), VERSION)

    def test_a_submodule(self):
        self.write("src/vendor/lib.py", "one")
        self.commit("src/vendor")
        self.commit()
        self.assert_unchanged()
        self.write("src/vendor/lib.py", "two")
        self.assertEqual(added_types(self.diff()), VERSION)

    def test_only_its_own_folder_of_a_submodule_counts(self):
        self.write("vendor/orders/app.py", "one")
        (self.root / "vendor/orders/link.py").symlink_to("app.py")
        self.write("vendor/child.yaml", template(Orders=function(CodeUri="orders")))
        self.write("template.yaml", template(Child=application("vendor/child.yaml")))
        self.commit("vendor")
        self.commit()
        self.write("vendor/README.md", "elsewhere")
        self.assert_unchanged()
        self.commit("vendor")
        hook = {"GIT_DIR": str(self.root / ".git"), "GIT_INDEX_FILE": str(self.root / ".git/index")}
        self.assert_unchanged(env=self.environment | hook)
        self.write("vendor/orders/app.py", "two")
        self.assertEqual(added_types(self.diff()), VERSION)

    def test_the_template_is_no_part_of_code_that_is_compiled(self):
        stale = {("stale-version", "Orders")}
        for runtime, metadata, expected in [
            ("nodejs22.x", {"BuildMethod": "esbuild"}, stale),
            ("java21", {}, stale),
            ("python3.12", {}, set()),
        ]:
            with self.subTest(runtime):
                orders = function(CodeUri="./", Runtime=runtime, Timeout=3) | {"Metadata": metadata}
                self.write("template.yaml", template(Orders=orders))
                self.commit()
                self.edit("template.yaml", '"Timeout": 3', '"Timeout": 9')
                self.write("samconfig.toml", f"# {runtime}")
                self.assertEqual(findings(self.diff()), expected)

    def test_another_entry_point_is_new_code(self):
        build = {"BuildMethod": "esbuild", "BuildProperties": {"EntryPoints": ["app.ts"]}}
        self.write("template.yaml", template(Orders=function(CodeUri="src") | {"Metadata": build}))
        self.commit()
        self.edit("template.yaml", "app.", "main.")
        report = self.diff()
        self.assertEqual((added_types(report), findings(report)), (VERSION, set()))

    def test_a_dockerfile_outside_its_context_counts(self):
        build = {"DockerContext": "src", "Dockerfile": "../Dockerfile"}
        image = sam("Function", PackageType="Image", AutoPublishAlias="live") | {"Metadata": build}
        self.write("template.yaml", template(Orders=image))
        self.write("Dockerfile", "FROM a")
        self.commit()
        self.assert_unchanged()
        self.write("Dockerfile", "FROM b")
        self.assertEqual(added_types(self.diff()), VERSION)

    def test_an_ignored_build_folder_is_assumed_unchanged_built_or_not(self):
        self.edit("template.yaml", "src/", "dist/")
        self.commit()
        self.assert_unchanged()
        self.write("dist/app.js", "built")
        report = self.diff()
        self.assertEqual(changes(report), set())
        self.assertEqual(report["notes"], ["git holds nothing of dist, so that code is assumed to be unchanged"])
        self.git("add", "--force", self.write("dist/.gitkeep", ""))
        self.assertEqual(self.diff(), report)

    def test_a_missing_path_is_an_error(self):
        self.edit("template.yaml", "src/", "srcs/")
        self.assertRegex(self.refusal("diff"), r"^template.yaml:\d+:\d+: error: `Orders` names `srcs`, which does not")

    def test_every_kind_of_artifact(self):
        source = template(
            Global=function(),
            Image=sam("Function", PackageType="Image") | {"Metadata": {"DockerContext": "Image"}},
            Layer=sam("LayerVersion", ContentUri="Layer"),
            Rest=sam("Api", StageName="live", DefinitionUri="Rest/file"),
            Http=sam("HttpApi", DefinitionUri="Http/file"),
            Machine=sam("StateMachine", DefinitionUri="Machine/file", Role="arn:aws:iam::123456789012:role/r"),
            Graph=sam("GraphQLApi", SchemaUri="Graph/file", Auth={"Type": "AWS_IAM"}),
            Plain={"Type": "AWS::Lambda::Function", "Properties": {"Code": "Plain", "Role": "r"}},
        )
        self.write("template.yaml", source | {"Globals": {"Function": {"CodeUri": "Global"}}})
        for name in source["Resources"]:
            self.write(f"{name}/file", name)
        self.commit()
        self.assert_unchanged()
        for name in source["Resources"]:
            with self.subTest(name):
                self.write(f"{name}/file", "edited")
                changed = {logical_id for _, logical_id in changes(self.diff())}
                self.write(f"{name}/file", name)
                self.assertEqual({logical_id[: len(name)] for logical_id in changed}, {name})

    def test_a_code_edit_hides_no_other_finding(self):
        self.write("template.yaml", template(Orders=function(CodeUri="src/"), Carts=table("a")))
        self.commit()
        self.write("src/app.py", "edited")
        self.write("template.yaml", LOCAL)
        self.assertEqual(findings(self.diff()), {("data-loss", "Carts")})


class AgainstADeployedTemplate(ProjectCase):
    def setUp(self):
        super().setUp()
        self.write("template.yaml", LOCAL)
        self.write("src/app.py", "one")
        self.write("packaged.yaml", PACKAGED)

    def assert_assumed(self, old, **options):
        report = self.diff(old, "template.yaml", **options)
        self.assertEqual((changes(report), findings(report)), (set(), set()))
        self.assertEqual(report["notes"], ["the local code of Orders is assumed to be unchanged from what is deployed"])

    def test_packaged_processed_saved_committed_and_live(self):
        processed = self.translate("--template-file", "packaged.yaml")
        self.write("processed.json", processed)
        self.write("reply.json", {"TemplateBody": processed, "StagesAvailable": ["Original", "Processed"]})
        self.write("original.json", {"TemplateBody": (self.root / "packaged.yaml").read_text()})
        self.aws.hold_stack("shop", processed)
        self.commit()
        for old in [
            "packaged.yaml",
            "processed.json",
            "reply.json",
            "original.json",
            "git:HEAD:packaged.yaml",
            "stack:shop",
        ]:
            with self.subTest(old):
                self.assert_assumed(old)

    def test_a_copy_that_has_no_code_beside_it(self):
        self.assert_assumed(self.write(self.scratch / "copy.yaml", LOCAL))

    def test_a_path_that_neither_side_has_is_compared_as_written(self):
        schema = {"Type": "AWS::AppSync::GraphQLSchema", "Properties": {"DefinitionS3Location": "./gone.graphql"}}
        self.write("template.yaml", template(Schema=schema))
        self.assert_unchanged("template.yaml", "template.yaml")

    def test_a_piped_template_has_its_code_in_the_working_directory(self):
        self.assert_unchanged("/dev/stdin", "template.yaml", input=(self.root / "template.yaml").read_text())

    def test_a_real_change_still_shows(self):
        edited = copy.deepcopy(LOCAL)
        edited["Resources"]["Orders"]["Properties"]["Timeout"] = 9
        self.write("template.yaml", edited)
        self.assertEqual(findings(self.diff("packaged.yaml", "template.yaml")), {("stale-version", "Orders")})


class Translate(ProjectCase):
    def test_a_path_that_exists_gets_a_placeholder_and_a_warning(self):
        self.write("template.yaml", LOCAL)
        self.assertIn("`src`, which does not exist", self.refusal("--stdout"))
        self.write("src/app.py", "one")
        first = self.translate()["Resources"]
        (version,) = (name for name in first if "Version" in name)
        self.assertEqual(first["Orders"]["Properties"]["Code"]["S3Bucket"], "unpackaged.invalid")
        warning = self.tool("--stdout").stderr
        self.assertIn("not deployable until it is packaged", warning)
        self.assertIn(f"provisional IDs, which packaging will change: {version}", warning)
        self.write("src/app.py", "two")
        self.assertNotIn(version, self.translate()["Resources"])
