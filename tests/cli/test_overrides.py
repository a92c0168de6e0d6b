"""Hand-written statements in NAME.overrides.ccl."""

import re

from support import ROOT, ProgramTest, model

COLUMNS = '<Column name="id" datatype="int32" key="true"/><Column name="qty" datatype="int32"/>'
SOURCE = f'<SourceStream id="S" store="mem">{COLUMNS}</SourceStream>'
FILTERED = SOURCE.replace(COLUMNS, COLUMNS + "<FilterExpression>S.qty > 0</FilterExpression>")
FIXED = "create output window V\n  primary key (id) as select S.id, S.qty /* as it is */ from S;"


def compute(expression, name="V", source="S", attributes=""):
    return (
        f'<ComputeStream id="{name}" istream="{source}" store="mem" {attributes}>\n'
        f'<ColumnExpression name="id" key="true">{source}.id</ColumnExpression>\n'
        f'<ColumnExpression name="qty">{expression}</ColumnExpression>\n</ComputeStream>'
    )


def codes(result):
    return re.findall(r"(?m): (?:error|warning): .*\[([a-z-]+)\]$", result.stderr)


class OverridesTest(ProgramTest):
    def override(self, body, first, rest=""):
        """Writes a model and its overrides, and confirms the first as a person would."""
        self.write("m.xml", model(body))
        self.write("m.overrides.ccl", f"{first}\n{rest}")
        (line,) = re.findall(r"// aleri-fingerprint: [0-9a-f]{12}$", self.convert(1).stderr, re.MULTILINE)
        self.write("m.overrides.ccl", f"{line}\n{first}\n{rest}")

    def convert(self, status=0, *args):
        return self.aleri2ccl("convert", "m.xml", *args, status=status)

    def assert_order(self, *statements):
        ccl = self.convert().stdout
        places = [ccl.index(statement) for statement in statements]
        self.assertEqual(places, sorted(places))
        self.aleri2ccl("check", "-", stdin=ccl)

    def test_replaces_a_statement_and_clears_its_error(self):
        self.override(SOURCE + compute("nosuch(S.qty)"), f"// why\n{FIXED} // after")
        result = self.convert()
        self.assertTrue(result.stdout.endswith(f"\n// why\n{FIXED} // after\n"), result.stdout)
        self.assertNotRegex(result.stdout, "TODO|nosuch")
        self.assertEqual(result.stderr, "")
        self.assertIn("Checked 1 file: 1 clean", self.aleri2ccl("check", ".").stderr)
        self.aleri2ccl("check", "m.overrides.ccl")
        self.aleri2ccl("diff", "m.xml", "-", stdin=result.stdout)

    def test_other_errors_stay(self):
        self.override(SOURCE + compute("nosuch(1)") + compute("other(1)", "W"), FIXED)
        result = self.convert(1)
        self.assertEqual(len(codes(result)), 1)
        self.assertRegex(result.stdout, r"TODO.*other.*\nCREATE OUTPUT WINDOW W")

    def test_access_control_stays(self):
        self.override(SOURCE + compute("1", attributes='restrictAccess="desk:query"'), FIXED)
        self.assertEqual(codes(self.convert(1)), ["access-control"])

    def test_a_stream_that_could_not_be_converted_and_its_readers(self):
        unknown = '<OddStream id="V" istream="S"/>'
        self.override(SOURCE + unknown, FIXED)
        self.assertNotRegex(self.convert().stdout, "TODO|OddStream")
        self.write("m.xml", model(SOURCE + unknown + compute("V.qty", "W", "V") + compute("W.qty", "X", "W")))
        self.assertEqual(codes(self.convert(1)), ["override-reader"] * 2)
        self.aleri2ccl("check", "-", stdin=self.convert(0, "--allow", "override-reader").stdout)

    def test_only_the_readers_of_an_untyped_column_are_flagged(self):
        keys_only = re.sub('<ColumnExpression name="qty">.*', "", compute("", "K", "V"))
        self.override(SOURCE + compute("nosuch(1)") + compute("V.qty + 1", "W", "V") + keys_only, FIXED)
        self.assertEqual(codes(self.convert(1)), ["override-reader"])
        self.convert(0, "--allow", "override-reader:W")

    def test_a_changed_element_is_an_error_with_a_todo_line(self):
        body = SOURCE + compute("S.qty + length('a b')")
        self.override(body, FIXED)
        for old, new in ("+", "-"), ("a b", "a  b"), ('name="qty">', 'name="q">'):
            self.write("m.xml", model(body.replace(old, new)))
            result = self.convert(1)
            self.assertEqual(codes(result), ["override-unconfirmed"])
            self.assertRegex(result.stdout, r"TODO\(override-unconfirmed\).*changed.*\n// aleri-fingerprint")

    def test_layout_is_no_change(self):
        body = SOURCE + compute("S.qty + 1")
        self.override(body, FIXED)
        expected = self.convert().stdout
        self.write("m.overrides.ccl", self.read("m.overrides.ccl").replace("\n", "\r\n").encode("utf-16"))
        for old, new in (
            ("\n", "\r\n\t"),
            ("S.qty + 1", "<![CDATA[ S.qty\n+1 ]]>"),
            ('id="V" istream="S"', "istream='S'  id='V'"),
            ("</ComputeStream>", "<!-- x --></ComputeStream>"),
        ):
            self.write("m.xml", model(body.replace(old, new)))
            self.assertEqual(self.convert().stdout, expected)

    def test_an_element_that_has_gone(self):
        self.override(SOURCE + compute("1"), FIXED)
        self.write("m.xml", model(SOURCE))
        self.assertEqual(codes(self.convert(1)), ["override-orphaned"])

    def test_additions_and_later_inputs_come_before_their_users(self):
        self.override(
            SOURCE + compute("1") + compute("V.qty", "Reader", "V") + compute("2", "Later"),
            "CREATE OUTPUT WINDOW V PRIMARY KEY (id) AS SELECT Step.id, twice(Step.qty) qty " "FROM Step;",
            "CREATE LOCAL WINDOW Step SCHEMA Row2 PRIMARY KEY (id) AS SELECT * FROM Later;\n"
            "CREATE SCHEMA Row2 (id INTEGER, qty INTEGER);\n"
            "DECLARE INTEGER twice(INTEGER n) { return 2 * n; } END;\n"
            "CREATE OUTPUT WINDOW Extra PRIMARY KEY (id) AS SELECT * FROM S;",
        )
        self.assert_order(
            "WINDOW Later",
            "CREATE SCHEMA",
            "WINDOW Step",
            "DECLARE",
            "WINDOW V",
            "WINDOW Reader",
            "WINDOW Extra",
        )

    def test_a_loop_is_an_error(self):
        self.override(SOURCE + compute("1") + compute("V.qty", "W", "V"), FIXED.replace("from S", "from W S"))
        self.assertIn("defined-later", codes(self.convert(1)))

    def test_a_helper_goes_unless_it_is_used(self):
        self.override(FILTERED, "CREATE INPUT WINDOW S SCHEMA (id INTEGER, qty INTEGER) PRIMARY KEY (id);")
        result = self.convert()
        self.assertNotIn("S_in", result.stdout + result.stderr)
        self.override(FILTERED, "CREATE OUTPUT WINDOW S PRIMARY KEY (id) AS SELECT * FROM S_in;")
        self.assert_order("INPUT WINDOW S_in", "OUTPUT WINDOW S ")
        self.assertEqual(codes(self.convert()), ["input-split"])

    def test_an_adapter_settles_its_location_unless_another_uses_it(self):
        def body(*names):
            connections = "".join(f'<InConnection name="{name}" location="L"/>' for name in names)
            return '<DataLocation id="L" type="ticker_in"/>' + SOURCE.replace(COLUMNS, COLUMNS + connections)

        self.override(body("A"), "ATTACH INPUT ADAPTER A TYPE my_ticker TO S;")
        self.assertNotRegex(self.convert().stdout, "TODO|ticker_in")
        self.write("m.xml", model(body("A", "B")))
        self.assertEqual(codes(self.convert(1)), ["unknown-adapter"])
        self.write("m.xml", model(body("A").replace("ticker_in", "other_in")))
        self.assertEqual(codes(self.convert(1)), ["override-unconfirmed"])

    def test_an_addition_changes_no_finding_of_a_faulty_model(self):
        self.write("m.overrides.ccl", "CREATE SCHEMA Added (a INTEGER);")
        for name in "connectors", "cycle":
            path = ROOT / f"testdata/faulty/{name}.xml"
            self.write("m.xml", path.read_bytes())
            self.assertEqual(codes(self.convert(1)), codes(self.aleri2ccl("convert", path, status=1)))

    def test_a_declare_block(self):
        self.override(
            "<Global>int32 limit1 := nosuch();</Global>" + SOURCE + compute("limit1"),
            "DECLARE INTEGER limit1 := 5; END;",
        )
        self.assert_order("limit1 := 5", "WINDOW V")

    def test_faults_have_their_places(self):
        self.override(
            SOURCE + compute("1") + compute("V.qty", "W", "V"), FIXED.replace("S.qty", "S.nope qty")
        )
        self.assertRegex(self.convert(1).stderr, r"\Am.overrides.ccl:3:\d+: error: .*nope")
        self.override(
            SOURCE + compute("1") + compute("V.qty", "W", "V"), FIXED.replace("S.qty", "S.qty amount")
        )
        self.assertRegex(self.convert(1).stderr, r"\Am.xml:7:\d+: error: with the overrides, .*qty")

    def test_a_syntax_error_applies_nothing(self):
        self.write("m.xml", model(SOURCE + compute("1")))
        self.write("m.overrides.ccl", FIXED + "\nCRATE x;")
        result = self.convert(1)
        self.assertIn("m.overrides.ccl:3:1: error", result.stderr)
        self.assertRegex(result.stdout, r"(?s)\ATODO.*CREATE OUTPUT WINDOW V")
        self.aleri2ccl("check", "m.xml", "--syntax-only", status=1)

    def test_no_password_is_copied(self):
        self.write("m.xml", model(SOURCE))
        self.write(
            "m.overrides.ccl",
            "// password=hunter2\n" "ATTACH INPUT ADAPTER A TYPE mine TO S PROPERTIES password = 'hunter2';",
        )
        result = self.convert(1)
        self.assertEqual(codes(result), ["override-password"])
        self.assertNotIn("hunter2", result.stdout + result.stderr)

    def test_an_overrides_file_is_never_written(self):
        self.write("m.xml", model(SOURCE))
        self.write("other.overrides.ccl", FIXED)
        (self.folder / "link.ccl").symlink_to("other.overrides.ccl")
        for output in "other.overrides.ccl", "link.ccl", "m.overrides.ccl":
            self.assertEqual(codes(self.convert(2, "--force", "-o", output)), ["unwritable"])
        self.assertEqual(self.read("other.overrides.ccl"), FIXED)
        self.assertFalse((self.folder / "m.overrides.ccl").exists())
