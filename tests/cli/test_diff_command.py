"""The `diff` command: what it says, what it refuses, folders and --update."""

import os
import pty
import subprocess

from support import ROOT, ProgramTest, model

SOURCE = '<SourceStream id="A" store="mem"><Column name="id" datatype="{}" key="true"/></SourceStream>'
MODEL, WIDER_MODEL = model(SOURCE.format("int32")), model(SOURCE.format("int64"))
GOLDEN = """// by hand
create memory store mem;
create input window A schema (id integer) primary key (id) store mem;
"""
INPUT = "CREATE INPUT STREAM A SCHEMA (id INTEGER, n INTEGER);\n"


class DiffTest(ProgramTest):
    def diff(self, new, golden, *options, status=1):
        self.write("new.ccl", new)
        self.write("golden.ccl", golden)
        return self.aleri2ccl("diff", "new.ccl", "golden.ccl", *options, status=status).stderr

    def test_a_difference_has_both_texts_and_places(self):
        query = "CREATE STREAM B AS SELECT {};"
        report = self.diff(
            INPUT + query.format("n + 1 AS m FROM A"), INPUT + query.format("\n  x.n + 2 m FROM A x")
        )
        self.assertIn(
            "new.ccl:2:27: error: 'B': value of 'm' has `A.n + 1` where the golden has `A.n + 2`", report
        )
        self.assertIn("  golden.ccl:3:3: in the golden\n    x.n + 2 m FROM A x;\n", report)
        self.assertEqual(report.count("[difference]"), 1)

    def test_a_difference_in_code_is_placed_at_its_statement(self):
        code = "DECLARE INTEGER f() {{\nINTEGER a;\na := {};\nreturn a; }} END;"
        self.assertRegex(self.diff(code.format(1), code.format(2)), r"new.ccl:3:1: .* `a := 1;` .* `a := 2;`")

    def test_a_terminal_gets_colour(self):
        self.assertNotIn("\033", self.diff(INPUT, INPUT.replace("n INTEGER", "n LONG")))
        screen, terminal = pty.openpty()
        command = [os.path.abspath(os.environ["ALERI2CCL"]), "diff", "new.ccl", "golden.ccl"]
        subprocess.run(command, cwd=self.folder, stderr=terminal, env={"TERM": "xterm"})
        shown = os.read(screen, 4096).decode()
        os.close(screen)
        os.close(terminal)
        self.assertRegex(shown, r"(?s)\033\[32mCREATE.*\033\[31mCREATE")

    def test_the_key_of_a_full_join_is_explained(self):
        source = ROOT / "testdata/full-outer-join.xml"
        self.aleri2ccl("convert", source, "--full-join-keys", "written", "-o", "vendor.ccl")
        report = self.aleri2ccl("diff", source, "vendor.ccl", status=1).stderr
        self.assertEqual(report.count("[difference]"), 1)
        self.assertIn("--full-join-keys written", report)
        self.assertEqual(
            self.aleri2ccl("diff", source, "vendor.ccl", "--full-join-keys", "written").stderr, ""
        )

    def test_unknown_names_and_types_are_compared(self):
        query = "CREATE STREAM B SCHEMA (n {1}) AS SELECT f({0}.n) FROM Absent {0};"
        self.diff(query.format("x", "odd"), query.format("y", "odd"), status=0)
        self.assertIn("column 'n'", self.diff(query.format("x", "odd"), query.format("x", "even")))

    def test_a_use_before_its_definition_is_a_difference(self):
        adapter = "ATTACH INPUT ADAPTER In1 TYPE own TO A;"
        self.assertIn("'A' is used before it is defined", self.diff(adapter + INPUT, INPUT + adapter))

    def test_imported_files_are_compared(self):
        self.write("inputs.ccl", INPUT)
        self.diff("IMPORT 'inputs.ccl';", INPUT, status=0)
        self.assertIn(
            "inputs.ccl:1:", self.diff("IMPORT 'inputs.ccl';", INPUT.replace("n INTEGER", "n LONG"))
        )

    def test_unread_text_is_an_error_even_if_allowed(self):
        for code, text in ("syntax", "CREATE A;"), ("todo", "TODO(unknown-stream): gone\n" + INPUT):
            self.assertIn(f"[{code}]", self.diff(text, text, "--allow", code))

    def test_a_difference_can_be_allowed(self):
        self.diff(INPUT, "", "--allow", "difference:A", status=0)
        self.diff(INPUT, "", "--allow", "difference:B")

    def test_passwords_are_compared_and_not_shown(self):
        for clause in "password =\n'{}'", "url = 'db://me:{}@host/x'":
            adapter = f"{INPUT}ATTACH INPUT ADAPTER In1 TYPE own TO A PROPERTIES n = 1"
            first, second = (f"{adapter}, {clause.format(word)};" for word in ("hunter2", "hunter3"))
            for golden in second, adapter + ";", INPUT, second.replace("n = 1", "n = 2"):
                for form in "text", "json":
                    self.write("new.ccl", first)
                    self.write("golden.ccl", golden)
                    result = self.aleri2ccl("diff", "new.ccl", "golden.ccl", "--format", form, status=1)
                    self.assertNotIn("hunter", result.stdout + result.stderr)

    def test_long_chains_are_compared(self):
        chain = INPUT + "CREATE STREAM B AS SELECT n" + " + 1" * 100_000 + " + {} AS m FROM A;"
        self.assertLess(len(self.diff(chain.format(2), chain.format(3))), 2000)

    def test_what_cannot_be_done(self):
        self.write("a.xml", MODEL)
        self.write("a.ccl", GOLDEN)
        updates = "a.ccl a.ccl --update", "a.xml a.xml --update"
        for arguments in "a.xml absent.ccl", "a.xml .", ". a.ccl", "- -", *updates:
            self.aleri2ccl("diff", *arguments.split(), status=2)
        self.assertEqual((self.read("a.xml"), self.read("a.ccl")), (MODEL, GOLDEN))

    def test_either_side_may_be_a_model(self):
        self.write("a.ccl", GOLDEN)
        self.aleri2ccl("diff", "a.ccl", "-", stdin=MODEL)
        self.aleri2ccl("diff", "-", "a.ccl", stdin=WIDER_MODEL, status=1)

    def test_a_model_with_errors_updates_nothing(self):
        self.write("a.xml", model('<CopyStream id="B" istream="Absent" store="mem"/>'))
        self.write("a.ccl", GOLDEN)
        self.assertIn(
            "[unknown-stream]", self.aleri2ccl("diff", "a.xml", "a.ccl", "--update", status=1).stderr
        )
        self.assertEqual(self.read("a.ccl"), GOLDEN)


class DiffFoldersTest(ProgramTest):
    def setUp(self):
        super().setUp()
        models = {"same": MODEL, "sub/changed": WIDER_MODEL, "added": MODEL, "pom": "<project/>"}
        for name, text in models.items():
            self.write(f"new/{name}.xml", text)
        for name in "same.ccl", "sub/changed.ccl", "orphan.ccl", "other.overrides.ccl":
            self.write(f"golden/{name}", GOLDEN)

    def test_files_pair_by_name(self):
        report = self.aleri2ccl("diff", "new", "golden", status=1).stderr
        self.assertRegex(report, r"new/added.xml: .*\[golden-missing\]")
        self.assertRegex(report, r"new/sub/changed.xml .*\[difference\]")
        self.assertRegex(report, r"golden/orphan.ccl: .*\[golden-orphaned\]")
        self.assertIn("4 files: 1 clean, 0 with warnings, 3 with errors; 0 failed, 1 passed over", report)

    def test_update_writes_only_what_differs_and_deletes_nothing(self):
        self.aleri2ccl("diff", "new", "golden", "--update", status=1)
        self.assertEqual((self.read("golden/same.ccl"), self.read("golden/orphan.ccl")), (GOLDEN, GOLDEN))
        self.assertEqual(
            self.read("golden/sub/changed.ccl"), self.aleri2ccl("convert", "new/sub/changed.xml").stdout
        )
        (self.folder / "golden/orphan.ccl").unlink()
        self.aleri2ccl("diff", "new", "golden")

    def test_goldens_may_lie_beside_their_models(self):
        self.aleri2ccl("diff", "new", "new", "--update")
        self.write("new/same.xml", WIDER_MODEL)
        self.assertEqual(self.aleri2ccl("diff", "new", "new", status=1).stderr.count("[difference]"), 1)
