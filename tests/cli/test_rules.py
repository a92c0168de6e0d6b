"""ESP's rules: for each, CCL that keeps it and CCL that breaks it. The cases are in rules.txt."""

import re
from dataclasses import dataclass
from pathlib import Path

from support import ProgramTest, run

FINDING = re.compile(r"^(.+?):(\d+):\d+: (error|warning|note): .* \[([a-z-]+)\]$", re.MULTILINE)
CHOICE = re.compile(r"<<(.*?)~(.*?)>>", re.DOTALL)
MARK = re.compile(r"// (error|warning) ([a-z-]+)(?:: (.*))?$")


def findings(result):
    return [
        (path, int(line), severity, code) for path, line, severity, code in FINDING.findall(result.stderr)
    ]


@dataclass(frozen=True)
class Rule:
    title: str
    text: str


def read_rules():
    prelude, *parts = re.split(r"^== (.*)\n", Path(__file__).with_name("rules.txt").read_text(), flags=re.M)
    return prelude, [Rule(title, prelude + text) for title, text in zip(parts[::2], parts[1::2])]


PRELUDE, RULES = read_rules()


class CheckTest(ProgramTest):
    def check(self, text, *options):
        self.write("p.ccl", text)
        return run("check", "p.ccl", *options, cwd=self.folder)

    def assert_passes(self, text, *options):
        result = self.check(text, *options)
        self.assertEqual((result.status, findings(result)), (0, []), result.stderr)

    def assert_marked(self, text, *options):
        """The findings are those that the comments announce, and no others."""
        marks = [(number, MARK.search(line)) for number, line in enumerate(text.splitlines(), 1)]
        marks = [(number, mark) for number, mark in marks if mark]
        self.assertTrue(marks)
        # Without the comments, so that the quoted source line can't supply the words looked for.
        result = self.check("\n".join(MARK.sub("", line) for line in text.splitlines()), *options)
        self.assertEqual(findings(result), [("p.ccl", n, m[1], m[2]) for n, m in marks], result.stderr)
        self.assertEqual(result.status, int(any(mark[1] == "error" for _, mark in marks)))
        for _, mark in marks:
            self.assertIn(mark[3] or "", result.stderr)


class Rules(CheckTest):
    def test_each_rule_is_kept_and_broken(self):
        for rule in RULES:
            with self.subTest(rule.title):
                options = ["--target", "hana"] if rule.title.startswith("hana:") else []
                self.assert_passes(CHOICE.sub(r"\1", rule.text), *options)
                broken = CHOICE.sub(r"\2", rule.text)
                self.assert_marked(broken, *options)
                if "error later-release" in broken:
                    self.assertIn("--target hana", self.check(broken).stderr)
                    self.assert_passes(broken, "--target", "hana")


class JoinKeyTable(CheckTest):
    CONDITIONS = {
        "one-to-one": "A.id = B.id",
        "one-to-many": "A.id = B.n",
        "many-to-one": "A.n = B.id",
        "many-to-many": "A.n = B.n",
    }
    KEYS = ["a", "b", "a, b", "either", "n"]
    # For each cardinality in turn, the legal keys; none where the join is refused.
    TABLE = {
        "INNER": [["a", "b"], ["b"], ["a"], ["a, b"]],
        "LEFT": [["a"], [], ["a"], []],
        "RIGHT": [["b"], ["b"], [], []],
        "FULL": [["either"], [], [], []],
    }

    def check_cell(self, kind, cardinality, legal, key):
        text = (
            f"{PRELUDE}CREATE WINDOW J PRIMARY KEY ({key}) AS SELECT A.id a, B.id b, "
            f"firstnonnull(A.id, B.id) either, A.n FROM A {kind} JOIN B ON {self.CONDITIONS[cardinality]};"
        )
        if key in legal:
            self.assert_passes(text)
        elif not legal:
            self.assert_marked(f"{text} // error join-cardinality: {cardinality}")
        elif key == "a, b" and kind != "FULL":
            self.assert_marked(f"{text} // warning extra-key: Write PRIMARY KEY ({legal[0]})")
        else:
            self.assert_marked(f"{text} // error join-key")

    def test_every_cell_with_every_key(self):
        for kind, row in self.TABLE.items():
            for cardinality, legal in zip(self.CONDITIONS, row):
                for key in self.KEYS:
                    with self.subTest(kind=kind, cardinality=cardinality, key=key):
                        self.check_cell(kind, cardinality, legal, key)
