"""`validate`: verdicts, counterexamples, coverage, dumps, confidentiality and folders."""

import json

from support import ROOT, ProgramTest, model

TRADES = model(
    """
<SourceStream id="Trades" store="mem">
  <Column name="id" datatype="int32" key="true"/>
  <Column name="book" datatype="string"/>
  <Column name="qty" datatype="int32"/>
  <Column name="price" datatype="double"/>
</SourceStream>
<FilterStream id="Large" istream="Trades" store="mem">
  <FilterExpression>Trades.qty &gt; 4711</FilterExpression>
</FilterStream>
<ComputeStream id="Valued" istream="Large" store="mem">
  <ColumnExpression name="id" key="true">Large.id</ColumnExpression>
  <ColumnExpression name="book">Large.book</ColumnExpression>
  <ColumnExpression name="worth">Large.price * 2.0</ColumnExpression>
</ComputeStream>
<AggregateStream id="Books" istream="Valued" store="mem">
  <ColumnExpression name="book" key="true">Valued.book</ColumnExpression>
  <ColumnExpression name="trades">count(*)</ColumnExpression>
</AggregateStream>"""
)

DAY = "Trades,i,1,secret,5000,31337.5\nTrades,i,2,other,10,1\nTrades,i,3,secret,6000,2\n"
VALUED = "id,book,worth\n3,secret,4\n1,secret,62675\n"


class ValidateCase(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("m.xml", TRADES)
        self.write("day.csv", DAY)

    def edit(self, old, new, source="m.xml", name="p.ccl"):
        ccl = self.aleri2ccl("convert", source).stdout
        self.assertIn(old, ccl)
        self.write(name, ccl.replace(old, new, 1))

    def findings(self, *args, status=1):
        document = json.loads(self.aleri2ccl("validate", *args, "--format", "json", status=status).stdout)
        return [each for each in document["files"][0]["findings"] if each["severity"] != "note"]

    def codes(self, *args, status=1):
        return [(each["code"], each.get("element")) for each in self.findings(*args, status=status)]


class VerdictTest(ValidateCase):
    def test_a_conversion_is_equal_and_has_control_totals(self):
        verdict = self.aleri2ccl("validate", "m.xml", "--events", "day.csv").stdout
        self.assertTrue(verdict.startswith("m.xml and its conversion: equal\n3 recorded events"))
        self.assertIn('{"count(*)":[2,2],"worth":[62679,62679]}', verdict)

    def test_the_seed_decides_the_events(self):
        def verdict(seed):
            return self.aleri2ccl("validate", "m.xml", "--generate", 500, "--seed", seed).stdout.split(
                "\n\n"
            )[1]

        self.assertEqual(verdict(1), verdict(1))
        self.assertNotEqual(verdict(1), verdict(2))

    def test_a_boundary_is_found_upstream_and_shrunk_to_one_event_that_replays(self):
        self.edit("> 4711", ">= 4711")
        self.assertEqual(self.codes("m.xml", "p.ccl", "--out", "out"), [("rows-differ", "Large")])
        (event,) = self.read("out/counterexample.csv").splitlines()
        self.assertEqual(event.split(",")[-2], "4711")
        self.assertEqual(self.codes("m.xml", "p.ccl", "--events", "out"), [("rows-differ", "Large")])

    def test_a_difference_has_both_places_and_both_rows(self):
        self.edit("* 2.0", "* 3.0")
        result = self.aleri2ccl("validate", "m.xml", "p.ccl", "--events", "day.csv", status=1)
        self.assertRegex(
            result.stderr, r"(?s)^m\.xml:17:.*'worth' of a row with id=1 is 62675 in the model.*p\.ccl:\d+"
        )
        self.assertIn("first showed at day.csv:1", result.stderr)
        self.assertRegex(result.stdout, r"\* worth +62675 +94012\.5\n")
        self.assertRegex(result.stdout, r"Books +downstream")

    def test_a_difference_that_heals_is_caught(self):
        self.edit("> 4711", "> 5000")
        self.write("healed.csv", DAY + "Trades,d,1,,,\n")
        self.assertEqual(self.codes("m.xml", "p.ccl", "--events", "healed.csv"), [("rows-differ", "Large")])

    def test_a_late_difference_is_shrunk_too(self):
        self.edit("> 4711", "> 5000")
        self.write(
            "long.csv",
            "".join(f"Trades,p,{n % 99},b,9000,1\n" for n in range(60000)) + "Trades,p,7,b,5000,1\n",
        )
        self.aleri2ccl("validate", "m.xml", "p.ccl", "--events", "long.csv", "--out", "out", status=1)
        self.assertEqual(self.read("out/counterexample.csv"), "Trades,p,7,b,5000,1\n")

    def test_floats_have_a_tolerance(self):
        self.edit("* 2.0", "* 2.00000000001")
        self.aleri2ccl("validate", "m.xml", "p.ccl", "--events", "day.csv")
        self.aleri2ccl("validate", "m.xml", "p.ccl", "--events", "day.csv", "--tolerance", "0", status=1)
        self.edit("* 2.0", "* 2.000001")
        self.aleri2ccl("validate", "m.xml", "p.ccl", "--events", "day.csv", status=1)
        self.aleri2ccl("validate", "m.xml", "p.ccl", "--events", "day.csv", "--tolerance", "1e-5")

    def test_elements_that_are_missing_hidden_or_of_another_shape(self):
        for old, new, finding in [
            ("WINDOW Books", "WINDOW Ledgers", ("element-missing", "Books")),
            ("OUTPUT WINDOW Books", "LOCAL WINDOW Books", ("element-missing", "Books")),
            ("trades INTEGER", "trades LONG", ("shape-differs", "Books")),
            ("PRIMARY KEY (id)", "PRIMARY KEY (id, book)", ("shape-differs", "Trades")),
        ]:
            with self.subTest(new):
                self.edit(old, new)
                self.assertEqual(self.codes("m.xml", "p.ccl"), [finding])

    def test_renamed_elements_are_paired(self):
        self.aleri2ccl("validate", "m.xml", "--rename", "Large=Big", "--rename", "qty=size")

    def test_an_interval_is_found_by_steps_of_the_clock(self):
        self.write(
            "aged.xml",
            TRADES.replace('kind="memory"/>', 'kind="memory"/><Store id="s" kind="memory"/>').replace(
                'id="Trades" store="mem">', 'id="Trades" store="s"><InputWindow type="time" value="60"/>'
            ),
        )
        self.edit("KEEP 60 SECONDS", "KEEP 61 SECONDS", "aged.xml")
        self.assertEqual(self.codes("aged.xml", "p.ccl", "--out", "out"), [("rows-differ", "Trades")])
        self.assertEqual(self.codes("aged.xml", "p.ccl", "--events", "out")[0], ("rows-differ", "Trades"))

    def test_ccl_with_errors_is_not_run(self):
        self.edit("Large.price", "Large.cost")
        self.assertCountEqual(
            [code for code, _ in self.codes("m.xml", "p.ccl")], ["unknown-column", "unverified"]
        )
        self.assertEqual(self.codes("m.xml", "p.ccl", "--allow", "unknown-column"), [("unverified", None)])

    def test_usage(self):
        for args in (
            ["--events", "day.csv", "--generate", "5"],
            ["--expect", "."],
            ["--tolerance", "-1"],
            ["--tolerance", "x"],
            ["m.xml"],
            ["."],
            ["--ignore", "qty"],
        ):
            with self.subTest(args):
                self.assertIn("[usage]", self.aleri2ccl("validate", "m.xml", *args, status=2).stderr)


class RerunTest(ValidateCase):
    def test_an_equal_run_removes_the_old_counterexample_unless_it_replays_it(self):
        self.edit("4711", "4712")
        self.aleri2ccl("validate", "m.xml", "p.ccl", "--out", "out", status=1)
        saved = self.folder / "out/counterexample.csv"
        self.aleri2ccl("validate", "m.xml", "--events", saved, "--out", "out", "--allow", "unverified")
        self.assertTrue(saved.exists())
        self.aleri2ccl("validate", "m.xml", "--out", "out")
        self.assertFalse(saved.exists())

    def test_an_allowed_error_is_assumed_once(self):
        self.write("m.xml", TRADES.replace('id="Large"', 'id="Large" colour="red"'))
        verdict = self.aleri2ccl("validate", "m.xml", "--allow", "unknown-attribute").stdout
        self.assertEqual(verdict.count("[unknown-attribute]"), 1)


class HandEditTest(ValidateCase):
    def test_rounding_and_a_computed_threshold_are_found(self):
        self.edit("Large.price * 2.0", "round(Large.price * 2.0, 2)")
        self.assertEqual(self.codes("m.xml", "p.ccl"), [("rows-differ", "Valued")])
        self.edit("> 4711", "> 4711 AND Trades.qty <> 123 * 1000")
        self.assertEqual(self.codes("m.xml", "p.ccl"), [("rows-differ", "Large")])

    def test_allowing_a_difference_does_not_vouch_for_what_lies_below(self):
        self.edit("> 4711", ">= 4711")
        self.assertEqual(
            self.codes("m.xml", "p.ccl", "--allow", "rows-differ:Large"),
            [("unverified", "Valued"), ("unverified", "Books")],
        )

    def test_an_input_that_only_the_ccl_has_is_unverified(self):
        self.write(
            "p.ccl",
            self.aleri2ccl("convert", "m.xml").stdout + "CREATE INPUT STREAM Extra SCHEMA (n integer);",
        )
        self.assertEqual(self.codes("m.xml", "p.ccl"), [("unverified", "Extra")])


class FullJoinTest(ValidateCase):
    MODEL = ROOT / "testdata/full-outer-join.xml"

    def test_the_one_sided_key_loses_a_row_on_one_event(self):
        self.aleri2ccl("convert", self.MODEL, "--full-join-keys", "written", "-o", "p.ccl")
        self.assertEqual(self.codes(self.MODEL, "p.ccl", "--out", "out"), [("rows-differ", "Spread")])
        self.assertEqual(len(self.read("out/counterexample.csv").splitlines()), 1)
        self.aleri2ccl("validate", self.MODEL, "p.ccl", "--full-join-keys", "written", "--strict")

    def test_kept_rows_are_an_assumption_that_fails_under_strict(self):
        verdict = self.aleri2ccl("validate", self.MODEL).stdout
        self.assertRegex(verdict, r"(?s)Assumptions\n.*Spread: \d+ rows that Aleri is documented to drop")
        self.assertEqual(self.codes(self.MODEL, "--strict"), [("full-join-key", "Spread")])
        verdict = self.aleri2ccl("validate", self.MODEL, "--strict", status=1).stdout
        self.assertIn("conversion: fails under --strict, though no rows differ\n", verdict)


class EvidenceTest(ValidateCase):
    def test_elements_without_rows_are_unverified_until_allowed(self):
        self.write("small.csv", "Trades,i,2,other,10,1\n")
        names = ["Large", "Valued", "Books"]
        self.assertEqual(
            self.codes("m.xml", "--events", "small.csv"), [("unverified", name) for name in names]
        )
        allowed = [word for name in names for word in ("--allow", f"unverified:{name}")]
        verdict = self.aleri2ccl("validate", "m.xml", "--events", "small.csv", *allowed).stdout
        self.assertIn(": equal, but for what is allowed\n", verdict)
        self.assertIn("m.xml:12:21: Large: this condition was never true", verdict)

    def test_a_recording_that_is_mostly_rejected_is_unverified(self):
        self.write("bad.csv", DAY + "Trades,u,9,b,1,1\n" * 4)
        (finding,) = self.findings("m.xml", "--events", "bad.csv")
        self.assertIn("rejected 4 of the 7 events", finding["message"])

    def test_code_that_cannot_run_here_is_unverified(self):
        self.assertEqual(self.codes(ROOT / "testdata/libraries.xml"), [("unverified", "Priced")])

    def test_patterns_and_branches_that_were_not_reached(self):
        verdict = self.aleri2ccl(
            "validate", ROOT / "testdata/surveillance.xml", "--generate", 1, status=1
        ).stdout
        self.assertIn("WashTrades: this pattern never fired", verdict)
        self.assertIn("this branch was never taken", verdict)

    def test_a_loop_that_made_up_numbers_overstrain_is_run_on_small_ones(self):
        verdict = self.aleri2ccl(
            "validate", ROOT / "testdata/splash-declarations.xml", "--generate", 2000
        ).stdout
        self.assertIn("numbers that are null, below 1 or above 100", verdict)


class DumpTest(ValidateCase):
    ARGS = ("m.xml", "--events", "day.csv", "--expect", "dumps")

    def test_what_run_writes_agrees(self):
        self.aleri2ccl("run", "m.xml", "--events", "day.csv", "--out", "dumps")
        self.assertEqual(self.aleri2ccl("validate", *self.ARGS).stdout.count("as in its dump"), 4)

    def test_a_dump_overrules_two_sides_that_agree(self):
        for dump, message in [
            (
                VALUED.replace(",4\n", ",5\n"),
                "in 1 row: 'worth' of a row with id=3 is 5 in the dump and 4 in each side",
            ),
            (VALUED + "8,b,1\n9,b,1\n", "in 2 rows: the dump has a row with id=8 that each side lacks"),
            (
                VALUED.replace("3,secret,4\n", ""),
                "in 1 row: each side has a row with id=3 that the dump lacks",
            ),
        ]:
            with self.subTest(message):
                self.write("dumps/Valued.csv", dump)
                self.assertIn(message, self.aleri2ccl("validate", *self.ARGS, status=1).stderr)

    def test_the_side_that_differs_from_the_dump_is_named(self):
        self.write("dumps/Valued.csv", VALUED)
        self.edit("* 2.0", "* 3.0")
        stderr = self.aleri2ccl("validate", "m.xml", "p.ccl", *self.ARGS[1:], status=1).stderr
        self.assertEqual(stderr.count("[dump-differs]"), 1)
        self.assertIn("62675 in the dump and 94012.5 in the CCL", stderr)

    def test_ignored_columns_may_differ_or_be_absent(self):
        for dump, column in [
            (VALUED.replace("secret", "x"), "Valued.book"),
            ("id,worth\n1,62675\n3,4\n", "book"),
            ("id,book,worth\n7,secret,4\n8,secret,62675\n", "id"),
        ]:
            with self.subTest(column):
                self.write("dumps/Valued.csv", dump)
                self.aleri2ccl("validate", *self.ARGS, "--ignore", column)
        self.aleri2ccl("validate", *self.ARGS, "--ignore", "Books.book", status=1)

    def test_a_dump_that_would_show_nothing_is_refused(self):
        self.write("dumps/Valued.csv", "ESP_OPS,id,book,worth\nd,3,secret,4\ni,1,secret,62675\n")
        self.assertIn(
            "Valued.csv:2:1: error: this is a delete", self.aleri2ccl("validate", *self.ARGS, status=2).stderr
        )
        ignored = [f"--ignore={column}" for column in ("id", "book", "worth")]
        self.assertIn(
            "every column is ignored", self.aleri2ccl("validate", *self.ARGS, *ignored, status=2).stderr
        )
        self.write("dumps/Books.tsv", "")
        self.assertIn("a dump is named 'Books.csv'", self.aleri2ccl("validate", *self.ARGS, status=2).stderr)

    def test_a_slip_in_a_name_is_refused(self):
        self.write("dumps/Valued.csv", VALUED)
        self.assertIn(
            "no column 'wroth'", self.aleri2ccl("validate", *self.ARGS, "--ignore", "wroth", status=2).stderr
        )
        self.write("dumps/Boks.csv", "")
        self.assertIn(
            "'Boks.csv' is named after none", self.aleri2ccl("validate", *self.ARGS, status=2).stderr
        )


class ChecksTest(ValidateCase):
    def check(self, queries, *args, status):
        self.write("c.sql", queries)
        return self.aleri2ccl(
            "validate", "m.xml", *args, "--events", "day.csv", "--checks", "c.sql", status=status
        )

    def test_queries_that_agree_and_meet_their_expectations(self):
        queries = """-- by book
            SELECT sum_map(map{book: qty}) FROM Trades EXPECT map{'secret': 11000, "other": 10};
            SELECT book, trades FROM Books;
            SELECT sum(worth) / 3 FROM Valued EXPECT 20893.000000001;"""
        verdict = self.check(queries, "--rename", "Books=Ledgers", status=0).stdout
        self.assertRegex(verdict, r'c\.sql:2:\d+: passed: {"secret":11000,"other":10}')
        self.assertEqual(verdict.count(": passed"), 3)

    def test_an_expectation_fails_where_the_sides_agree(self):
        stderr = self.check("SELECT count(*) FROM Large EXPECT 3", status=1).stderr
        self.assertIn("c.sql:1:35: error: each side gives 2, and not this [check-failed]", stderr)

    def test_queries_see_stamps_that_the_model_never_reads(self):
        self.check("SELECT count(*) FROM Trades WHERE Trades.ROWID > 1 EXPECT 2", status=0)
        query = "SELECT max(Trades.ROWID), min(Trades.ROWTIME) FROM Trades"
        result = self.aleri2ccl("run", "m.xml", "--events", "day.csv", "--query", query, "--format", "csv")
        self.assertEqual(result.stdout.split()[1:], ["3,2000-01-01T00:00:00"])

    def test_sides_that_disagree(self):
        self.edit("* 2.0", "* 3.0")
        stderr = self.check(
            "SELECT max(worth) FROM Valued", "p.ccl", "--allow", "rows-differ", status=1
        ).stderr
        self.assertIn("the model gives 62675, and the CCL 94012.5 [check-failed]", stderr)
        self.assertNotIn(
            "62675", self.check("SELECT max(worth) FROM Valued", "p.ccl", "--format", "json", status=1).stdout
        )

    def test_a_stream_is_queried_on_all_that_it_emitted(self):
        self.write(
            "m.xml",
            model(
                '<Store id="none" kind="stateless"/><SourceStream id="Trades" store="none">'
                '<Column name="id" datatype="int32" key="true"/></SourceStream>'
            ),
        )
        self.write("day.csv", "Trades,i,1\nTrades,i,2\n")
        self.check("SELECT sum(id) FROM Trades EXPECT 3", status=0)

    def test_a_faulty_or_empty_file_is_no_pass(self):
        self.assertIn("c.sql:1:8: error", self.check("SELECT qyt FROM Trades", status=1).stderr)
        self.assertIn("c.sql:", self.check("-- nothing yet\n", status=1).stderr)
        self.assertIn("c.sql:1:", self.check("SELECT 1 / (qty - 10) FROM Trades", status=1).stderr)


class ConfidentialityTest(ValidateCase):
    def test_machine_formats_quote_recorded_values_only_when_asked(self):
        self.edit("* 2.0", "* 3.0")
        self.write("dumps/Valued.csv", VALUED.replace("secret", "secret2"))
        self.write("bad.csv", "Trades,i,1,b,secret,1\n")
        for form in ("json", "sarif", "junit", "github"):
            for args, status in (["--events", "day.csv", "--expect", "dumps"], 1), (
                ["--events", "bad.csv"],
                2,
            ):
                with self.subTest((form, status)):
                    command = ("validate", "m.xml", "p.ccl", *args, "--format", form)
                    hidden = self.aleri2ccl(*command, status=status)
                    self.assertNotRegex(hidden.stdout + hidden.stderr, "secret|62675|94012")
                    self.assertRegex(hidden.stdout, "worth|qty")
                    self.assertIn("secret", self.aleri2ccl(*command, "--show-values", status=status).stdout)

    def test_data_in_the_place_of_a_name_is_not_quoted(self):
        for name, text in [
            ("a.csv", DAY + "secret,i,1\n"),
            ("Trades.csv", "secret,b,1,1\n"),
            ("a.xml", '<Trades id="1" book="&secret;"/>'),
        ]:
            with self.subTest(name):
                self.write(name, text)
                result = self.aleri2ccl("validate", "m.xml", "--events", name, "--format", "json", status=2)
                self.assertNotIn("secret", result.stdout + result.stderr)


class FolderTest(ValidateCase):
    def test_each_model_is_compared_with_its_namesake(self):
        for name in ("a", "sub/b"):
            self.write(f"models/{name}.xml", TRADES)
        self.edit("> 4711", "> 4711", name="projects/a.ccl")
        self.edit("> 4711", "< 4711", name="projects/sub/b.ccl")
        self.aleri2ccl("validate", "models")
        result = self.aleri2ccl("validate", "models", "projects", "--out", "out", status=1)
        self.assertIn("models/a.xml and projects/a.ccl: equal\n", result.stdout)
        self.assertIn("models/sub/b.xml and projects/sub/b.ccl: different\n", result.stdout)
        self.assertIn("Validated 2 models: 1 clean, 0 with warnings, 1 with errors", result.stderr)
        self.assertEqual(
            [path.relative_to(self.folder).as_posix() for path in self.folder.glob("out/**/*.csv")],
            ["out/sub/b/counterexample.csv"],
        )
