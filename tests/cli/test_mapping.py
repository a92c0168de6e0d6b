"""Nothing in a model is dropped in silence, and docs/mapping.md says what becomes of each part."""

import re

from mapping_cases import ANY_STREAM, CASES, CONVERTED, NO_EFFECT, SOURCES
from support import ROOT, ProgramTest, model, run

NOT_KNOWN = {"unknown-element", "unknown-attribute"}
REFUSED = ("old-format", "not-convertible")


def both_ways(case):
    whole = case.model if case.element == "Platform" else model(SOURCES + case.model)
    return [re.sub(r"«([^¦»]*)¦?([^»]*)»", way, whole) for way in (r"\1", r"\2")]


def codes(result):
    return set(re.findall(r"(?m)^\S+ (?:error|warning|note): .* \[([a-z-]+)\]$", result.stderr))


def documented():
    """(element, attribute, outcome) for each combination that a row of the tables stands for."""

    def names(cell):
        return [name.strip("` ") for name in cell.replace("itself", "").split(",")]

    tables = (ROOT / "docs/mapping.md").read_text().partition("\n## Types")[0]
    rows = [line.split("|")[1:4] for line in re.findall(rf"(?m)^\| (?:`|{ANY_STREAM}).*", tables)]
    return {
        (element, attribute, outcome.strip("` "))
        for elements, attributes, outcome in rows
        for element in names(elements)
        for attribute in names(attributes)
    }


class Mapping(ProgramTest):
    def convert(self, xml):
        result = run("convert", "-", cwd=self.folder, stdin=xml)
        self.assertFalse(codes(result) & NOT_KNOWN, result.stderr)
        return result

    def check(self, case):
        models = both_ways(case)
        self.assertNotEqual(*models)
        if case.element != ANY_STREAM:
            self.assertRegex(models[0], rf"<{case.element}\b")
        if case.attribute:
            self.assertIn(f" {case.attribute}=", "".join(models))
        first, second = map(self.convert, models)
        self.assertEqual(second.status, 0, second.stderr)
        if case.outcome == NO_EFFECT:
            self.assertEqual(first, second)
            self.assertEqual(first.stderr, "")
        elif case.outcome == CONVERTED:
            self.assertEqual(first.status, 0, first.stderr)
        else:
            self.assertIn(case.outcome, codes(first) - codes(second))
        if case.ccl or case.outcome == CONVERTED:
            counts = [" ".join(result.stdout.split()).count(case.ccl) for result in (first, second)]
            self.assertTrue(case.ccl and counts[0] > counts[1], f"no new {case.ccl!r} in:\n{first.stdout}")

    def check_all(self, cases):
        for case in cases:
            with self.subTest(case):
                self.check(case)

    def test_what_is_converted_shows_in_the_ccl(self):
        self.check_all(case for case in CASES if case.outcome == CONVERTED)

    def test_what_has_no_effect_changes_nothing(self):
        self.check_all(case for case in CASES if case.outcome == NO_EFFECT)

    def test_what_is_reported_gets_its_code(self):
        self.check_all(case for case in CASES if case.outcome not in (CONVERTED, NO_EFFECT))

    def test_comments_are_kept_on_any_element(self):
        cases = {case.element: case for case in CASES if not case.attribute and case.outcome not in REFUSED}
        for element, case in cases.items():
            with self.subTest(element):
                xml = re.sub(rf"<{element}\b", r'\g<0> comments="Mind this"', both_ways(case)[0])
                self.assertIn("Mind this", self.convert(xml).stdout)

    def test_manual_lists_the_same_cases(self):
        self.assertEqual(documented(), {case[:3] for case in CASES})
