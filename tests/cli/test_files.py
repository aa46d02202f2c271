"""Files as people save them, and outputs that cannot be written."""

import json
import os
import resource

from tests.cli.project_case import NEW_DOMAIN, OLD_DOMAIN, SOURCE, ProjectCase, table, template

EXAMPLE = SOURCE / "examples/two-environments"
SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "no last line break": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "PowerShell": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
}


class Variants(ProjectCase):
    def setUp(self):
        super().setUp()
        self.copy_example()

    def assert_variants_agree(self, name, text, *words, saved=SAVED):
        self.write(name, text)
        clean = self.translate(*words)
        for variant, save in saved.items():
            with self.subTest(name=name, variant=variant):
                self.write(name, save(text))
                self.assertEqual(self.translate(*words), clean)
        return json.dumps(clean, ensure_ascii=False)

    def test_a_template(self):
        text = "Description: café\n" + (EXAMPLE / "template.yaml").read_text()
        self.assertIn("café", self.assert_variants_agree("template.yaml", text))

    def test_json_with_tabs_in_a_yaml_file(self):
        text = json.dumps(template(Carts=table("café")), indent="\t", ensure_ascii=False)
        self.assertIn("café", self.assert_variants_agree("template.yaml", text))

    def test_settings(self):
        self.edit("template.yaml", OLD_DOMAIN, NEW_DOMAIN)
        records = [{"ParameterKey": "Host", "ParameterValue": "api.example.com"}]
        settings = "prod:\n  deploy:\n    parameters:\n      parameter_overrides:\n        - Host=api.example.com\n"
        utf8 = {name: save for name, save in SAVED.items() if name != "PowerShell"}
        for name, text, words, saved in [
            ("samconfig.toml", (EXAMPLE / "samconfig.toml").read_text(), ["--config-env=prod"], utf8),
            ("é 1.yaml", settings, ["--config-env=prod", "--config-file=é 1.yaml"], SAVED),
            ("é 2.json", json.dumps(records, indent=4), ["--parameter-overrides=file://é 2.json"], SAVED),
            ("é 3.yaml", "Host: api.example.com\n", ["--parameter-overrides=file://é 3.yaml"], SAVED),
        ]:
            self.assertIn("ApiGatewayDomainName1bc412bb08", self.assert_variants_agree(name, text, *words, saved=saved))

    def test_toml_in_utf16_is_refused_as_the_sam_cli_refuses_it(self):
        self.write("samconfig.toml", SAVED["PowerShell"]((EXAMPLE / "samconfig.toml").read_text()))
        self.assertIn("save the file as UTF-8", self.refusal("--config-env=prod"))

    def test_saving_again_is_no_change(self):
        self.commit()
        self.write("template.yaml", SAVED["PowerShell"]((EXAMPLE / "template.yaml").read_text()))
        self.assert_unchanged()

    def test_what_is_no_template(self):
        for contents in ("", "just words", "- a\n"):
            self.write("template.yaml", contents)
            self.assertRegex(self.refusal(), r"^template.yaml:1:1: error: .*expected a template")
        self.assertIn("is a directory", self.refusal("--template-file", "src"))


class Output(ProjectCase):
    def setUp(self):
        super().setUp()
        self.write("template.yaml", template(Carts=table("carts")))

    def test_the_default_names_and_the_formats(self):
        result = self.tool()
        self.assertEqual((result.stdout, result.stderr), ("", "wrote transformed-template.json\n"))
        self.assertEqual(json.loads((self.root / "transformed-template.json").read_text()), self.translate())
        self.tool("--output-template", "new/folder/out.yaml")
        self.assertEqual((self.root / "new/folder/out.yaml").read_text(), self.tool("--stdout", "--format=yaml").stdout)
        self.assertEqual(self.translate("--template-file", "new/folder/out.yaml"), self.translate())

    def test_a_full_disk_leaves_the_earlier_output_whole(self):
        output = self.write("out/t.json", "earlier")
        message = self.refusal(
            "--output-template", "out/t.json", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))
        )
        self.assertEqual(message, "error: cannot write `out/t.json`: file too large\n")
        self.assertEqual((os.listdir(output.parent), output.read_text()), (["t.json"], "earlier"))
        with open("/dev/full", "w") as full:
            self.assertIn("no space left", self.refusal("--stdout", stdout=full))

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for words in (["--stdout"], ["diff", "template.yaml", "template.yaml"]):
            self.assertEqual(self.refusal(*words, stdout=writer), "error: cannot write `stdout`: broken pipe\n")

    def test_an_unwritable_path(self):
        self.assertIn("not a directory", self.refusal("--output-template", "template.yaml/out.json"))
        self.assertIn("is a directory", self.refusal("--output-template", "."))

    def test_bad_input_leaves_the_earlier_output_whole(self):
        output = self.write("transformed-template.json", "earlier")
        self.edit("template.yaml", "TableName", "TableNames")
        self.refusal()
        self.assertEqual(output.read_text(), "earlier")

    def test_the_template_is_never_overwritten(self):
        before = (self.root / "template.yaml").read_text()
        self.assertIn("is the template itself", self.refusal("--output-template", "./template.yaml"))
        self.assertEqual((self.root / "template.yaml").read_text(), before)

    def test_a_link_a_mode_and_a_stream_are_kept(self):
        target = self.write("target.json", "earlier")
        target.chmod(0o600)
        (self.root / "link.json").symlink_to("target.json")
        self.tool("--output-template", "link.json")
        self.assertEqual((json.loads(target.read_text()), target.stat().st_mode & 0o777), (self.translate(), 0o600))
        with self.write("log", "earlier\n").open("a") as log:
            self.tool("--output-template", "/dev/fd/1", stdout=log)
        self.assertEqual((self.root / "log").read_text(), "earlier\n" + target.read_text())

    def test_warnings_past_the_limits_of_cloudformation(self):
        for count, size, warning in [(500, 1, ""), (501, 1, "has 501 resources"), (2, 500_000, "takes 1 MB")]:
            self.write("template.yaml", template(**{f"T{n}": table("x" * size) for n in range(count)}))
            errors = self.tool().stderr
            self.assertIn(warning, errors)
            self.assertEqual(errors.count("warning:"), bool(warning))
