"""The manual says what the program does."""

import re

from reference_pages import pages
from support import ROOT, ProgramTest, model


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", (ROOT / page).read_text())


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Docs(ProgramTest):
    def test_reference_pages_are_current(self):
        for path, text in pages().items():
            self.assertTrue(path.read_text() == text, f"{path.name} is out of date: run scripts/update-docs")

    def test_reference_pages_have_every_row(self):
        for page, table in ("diagnostics", "base/diagnostics"), ("functions", "ir/builtins"):
            names = re.findall(r'(?m)^[A-Z]+\(\w+,\s*"(.*?)"', (ROOT / f"src/{table}.def").read_text())
            tables = (ROOT / f"docs/{page}.md").read_text().partition("\n## ")[2]
            self.assertTrue(names)
            self.assertEqual(re.findall(r"(?m)^\| `(.*?)`", tables), names)

    def test_commands_page_shows_a_real_diagnostic(self):
        [warning] = blocks("docs/commands.md", "text")
        self.assertEqual(warning, self.aleri2ccl("convert", "testdata/full-outer-join.xml", cwd=ROOT).stderr)

    def test_links_lead_somewhere(self):
        for page in ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"):
            for path, anchor in re.findall(r"\]\((?!https?:)([^)# ]*)#?([^) ]*)\)", prose(page)):
                target = page.parent / path if path else page
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_readme_lists_every_page(self):
        listed = re.findall(r"(?m)^\| \[.*?\]\(docs/(.*?)\)", (ROOT / "README.md").read_text())
        self.assertCountEqual(listed, [page.name for page in ROOT.glob("docs/*.md")])

    def test_mapping_examples_are_what_is_printed(self):
        shared_xml, *examples = blocks("docs/mapping.md", "xml")
        shared_ccl, *results = blocks("docs/mapping.md", "sql")
        start = self.aleri2ccl("convert", "-", stdin=model(shared_xml)).stdout
        self.assertEqual(start.partition("\n\n")[2], shared_ccl)
        self.assertTrue(examples)
        for xml, ccl in zip(examples, results, strict=True):
            with self.subTest(xml):
                result = self.aleri2ccl("convert", "-", stdin=model(shared_xml + xml))
                self.assertEqual(result.stdout, f"{start}\n{ccl}")

    def test_assumptions_name_real_codes(self):
        cells = re.findall(r"(?m)\| (`[^|]*`) \|$", (ROOT / "docs/assumptions.md").read_text())
        self.assertTrue(cells)
        for code in set(re.findall(r"`(.*?)`", " ".join(cells))):
            self.aleri2ccl("explain", code)
