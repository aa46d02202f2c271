import re
import unittest

from tests.cli.project_case import SOURCE, ProjectCase


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class ReadmeTest(ProjectCase):
    def test_the_first_screen_prints_what_it_shows(self):
        readme = (SOURCE / "README.md").read_text(encoding="utf-8")
        commands, shown = re.search(r"```sh\n(export .*?)```\s+```text\n(.*?)\.\.\.\n```", readme, re.DOTALL).groups()
        (self.root / "examples").symlink_to(SOURCE / "examples")
        (self.root / "build").mkdir()
        (self.root / "build/release").symlink_to(self.program.parent)
        (self.scratch / ".gitconfig").write_text("[user]\nname = test\nemail = test@example.com\n")
        self.assertEqual(self.execute("bash", "-ec", commands, status=1).stdout[: len(shown)], shown)


class LinksTest(unittest.TestCase):
    def test_every_link_within_the_repository_leads_somewhere(self):
        for page in [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
