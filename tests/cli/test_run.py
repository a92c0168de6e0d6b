"""`run`: the forms of event files, the clock, results, and what goes wrong."""

import os
import pty
import subprocess

from support import ProgramTest, model

ORDERS = model(
    """
<SourceStream id="Orders" store="mem">
  <Column name="id" datatype="int32" key="true"/>
  <Column name="name" datatype="string"/>
  <Column name="qty" datatype="int32"/>
</SourceStream>
<SourceStream id="Days" store="mem">
  <Column name="id" datatype="int32" key="true"/>
  <Column name="at" datatype="timestamp"/>
</SourceStream>
<ComputeStream id="Shares" istream="Orders" store="mem">
  <ColumnExpression name="id" key="true">Orders.id</ColumnExpression>
  <ColumnExpression name="share">100 / Orders.qty</ColumnExpression>
</ComputeStream>"""
)

# Log shows the order in which events were applied, and the clock at each.
LOGGED = """
CREATE INPUT STREAM B SCHEMA (n integer);
CREATE INPUT STREAM A SCHEMA (n integer);
CREATE OUTPUT STREAM Log AS SELECT A.n, now() AS seen FROM A UNION SELECT B.n, now() AS seen FROM B;
"""

ROWS = 'id,name,qty\n1,Zoë,10\n2,"",20\n3,,\n'


class RunTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("m.xml", ORDERS)
        self.write("log.ccl", LOGGED)

    def run_on(self, files, *args, project="m.xml", window="Orders", **options):
        for name, content in files.items():
            self.write(name, content)
        shown = ["--window", window, "--format", "csv"] if window else []
        events = [] if "--events" in args else ["--events", *files]
        return self.aleri2ccl("run", project, *events, *args, *shown, **options)

    def assert_rows(self, files, rows, *args, **options):
        result = self.run_on(files, *args, **options)
        self.assertEqual((result.stdout, result.stderr), (rows, ""))

    def assert_refused(self, name, content, line, cause, *args, **options):
        result = self.run_on({name: content}, *args, status=2, **options)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, rf"\A{name}:{line}:1: error: .*{cause}")


class Forms(RunTest):
    def test_the_same_rows_in_every_form(self):
        xml = (
            '<Orders id="3"/>\n<Orders ALERI_OPS="i" id="1" name="Zo&#235;" qty="10"/>\n'
            '<Orders qty="20" name="" id="2"></Orders>\n'
        )
        cases = [
            ("e.csv", 'Orders,i,3,,\nOrders,I,2,"",20\nOrders,,1,Zoë,10'),
            ("e.csv", '\n;;;;\norders;i;3;;;;\r\nOrders; i; 2; ""; 20.0\r\n\r\nOrders;p;1;"Zoë";10\r\n'),
            ("Orders.csv", ROWS),
            ("Orders.csv", ROWS.replace(",", "\t").replace("\n", "\r")),
            ("ORDERS.CSV", 'Orders, 4 May\n\n QTY ;Name; Id;\n10;Zoë;1;\n;;;\n20;"";2;\n;;3;\n'),
            (
                "Orders.csv",
                "id,esp_ops,name,qty\n1,i,x,1\n" '1,u,Zoë,10\n2,,"",20\n3,p,,\n4,i,,\n4,d,,\n5,s,,\n',
            ),
            ("Orders.csv", ROWS.encode("utf-8-sig")),
            ("Orders.csv", ROWS.encode("utf-16")),
            ("Orders.csv", ("\ufeff" + ROWS).encode("utf-16-be")),
            ("e.xml", xml),
            (
                "e.xml",
                f'<?xml version="1.0"?>\n<!-- <x> -->\n' f'<!DOCTYPE e SYSTEM "e.dtd">\n<e day="1">{xml}</e>',
            ),
            ("e.xml", f"<Orders>{xml}</Orders>".encode("utf-16")),
            (
                "e.xml",
                f'<?xml version="1.0" encoding="ISO-8859-1"?>{xml}'.replace("&#235;", "ë").encode("latin-1"),
            ),
        ]
        for name, content in cases:
            with self.subTest(content):
                self.assert_rows({name: content}, ROWS)

    def test_encoding_option(self):
        self.assert_rows({"Orders.csv": ROWS.encode("cp1252")}, ROWS, "--encoding", "WINDOWS-1252")
        self.assert_refused("Orders.csv", ROWS.encode("cp1252"), 2, "not UTF-8 text")
        result = self.run_on({"Orders.csv": ROWS}, "--encoding", "x", status=2)
        self.assertIn("unknown encoding", result.stderr)

    def test_named_files_and_standard_input(self):
        self.assert_rows({"export.txt": ROWS}, ROWS, "--events", "Orders=export.txt")
        self.assert_rows({}, ROWS, "--events", "Orders=-", stdin=ROWS)
        self.assert_rows({}, "id,name,qty\n1,,\n", "--events", "-", stdin="Orders,i,1,,")
        self.assert_rows({}, "id,name,qty\n1,,\n", "--events", "Orders=-", stdin='<row id="1"/>')

    def test_no_events(self):
        for content in "", "\n", "id,name,qty\n", "<events/>", "<events>\n</events>":
            self.assert_rows({"Orders.csv": content}, "id,name,qty\n")

    def test_shine_keeps_stored_values(self):
        for name, update in (
            ("u.csv", "Orders,u+shine,1,,5"),
            ("Orders.csv", "ESP_FLAGS,id,name,qty\ns,1,,5"),
            ("u.xml", '<Orders ESP_OPS="u" ESP_FLAGS="s" id="1" qty="5"/>'),
        ):
            self.assert_rows({"i.csv": "Orders,i,1,a,1", name: update}, "id,name,qty\n1,a,5\n")

    def test_characters_and_line_ends_across_the_pieces_of_a_large_file(self):
        rows = "id,name,qty\n" + "".join(f"{n},{'€' * (n % 7 + 1)},1\n" for n in range(40_000))
        xml = "".join(
            f'<Orders id="{n}" name="{"€" * (n % 7 + 1)}" qty="1"> </Orders>\n' for n in range(40_000)
        )
        for encoding in "utf-8", "utf-16":
            windows = rows.replace("\n", "\r\n")
            self.assert_rows({"Orders.csv": windows.encode(encoding)}, rows)
            self.assert_rows({"e.xml": xml.encode(encoding)}, rows)
            self.assert_refused("Orders.csv", f"{windows}x,,".encode(encoding), 40_002, "column 'id'")
            self.assert_refused("e.xml", f"{xml}<Orders id='x'/>".encode(encoding), 40_001, "column 'id'")

    def test_date_format(self):
        days = {"Days.csv": "id,at\n1,04/05/2010 12:00:01.250\n2,2010-05-04T01:02:03\n"}
        options = "--date-format", "%d/%m/%Y %H:%M:%S"
        self.assert_rows(
            days,
            "id,at\n1,2010-05-04T12:00:01.250\n2,2010-05-04T01:02:03\n",
            *options,
            window="Days",
            env={"TZ": "Asia/Tokyo"},
        )
        self.assert_rows(
            {"Days.csv": "id,at\n1,20100504 12 +0200\n"},
            "id,at\n1,2010-05-04T10:00:00\n",
            "--date-format",
            "%Y%m%d %H %z",
            window="Days",
        )
        for text in "30/02/2010 00:00:00", "04/05/2010", "04/05/2010 12:00:01 PM", "2010-05-04":
            self.assert_refused("Days.csv", f"id,at\n1,{text}", 2, "'at' .* in the format", *options)

    def test_what_cannot_be_read(self):
        header = "id,name,qty\n"
        for case in [
            ("Orders.csv", f'{header}1,"a\nb",1\n\n2,b,12x\n', 5, "column 'qty' .* whole number.*'12x'"),
            ("Orders.csv", f"{header}1,a,3.5", 2, "column 'qty'"),
            ("Orders.csv", f"{header}1,a,3000000000", 2, "column 'qty'"),
            ("Orders.csv", f"{header}1,a", 2, "has 2 fields, but needs 3"),
            ("Orders.csv", f"{header}1,a,1,000", 2, "has 4 fields, but needs 3"),
            ("Orders.csv", f'{header}1,"a,1\n2,b,2\n', 2, "never closed"),
            ("Orders.csv", f'{header}1,5" disk,1\n', 2, "out of place"),
            ("Orders.csv", f'{header}1,"{"x" * (17 << 20)}', 2, "limit of 16 MiB"),
            ("Orders.csv", f"{header}1,a\0b,1\n", 2, "not UTF-8"),
            ("Orders.csv", f"{header}1,a,1\n2,b,2".encode() + b"\xe2\x82", 3, "not UTF-8"),
            ("Orders.csv", "id,name\n1,a", 1, "lacks the column 'qty'"),
            ("Orders.csv", "id,name,quantity\n1,a,1", 1, "has no column 'quantity'"),
            ("Orders.csv", "id,name,qty,QTY\n", 1, "'QTY' twice"),
            ("Orders.csv", "id,,name,qty\n1,x,a,1", 2, "column that has no name"),
            ("Orders.csv", "1,a,1\n", 1, "no header"),
            ("Orders.csv", f"1,a,1\n{header}", 1, "the header is below it"),
            ("Other.csv", ROWS, 1, "not named after an input"),
            ("e.csv", "Ordres,i,1,a,1\nOrders,i,2,a,1", 1, "no input 'Ordres'"),
            ("e.csv", "Shares,i,1,1", 1, "no input 'Shares'"),
            ("e.csv", "Orders,x,1,a,1", 1, "opcode must be"),
            ("e.csv", "Orders,d,1", 1, "has 3 fields, but needs 5"),
            ("e.csv", "@time,noon", 1, "@time must be an instant"),
            ("e.csv", "@time,", 1, "needs an instant"),
            ("e.xml", '<e>\n<Ordres id="1"/></e>', 2, "no input 'Ordres'"),
            ("e.xml", '<Orders id="1" quantity="1"/>', 1, "no column 'quantity'"),
            ("e.xml", '<Orders id="1" ID="2"/>', 1, "'ID' twice"),
            ("e.xml", "<Orders><id>1</id></Orders>", 1, "text outside"),
            ("e.xml", '<Orders id="1">\n<Orders id="2"/></Orders>', 2, "element inside"),
            ("e.xml", '<e><Orders id="1"/>', 1, "ends inside an element"),
            ("e.xml", '<Orders id="1" name="&x;"/>', 1, "not well formed"),
            ("e.xml", '<!DOCTYPE e [<!ENTITY x SYSTEM "m.xml">]><e>&x;</e>', 1, "DOCTYPE"),
        ]:
            with self.subTest(case[1][:80]):
                self.assert_refused(*case)

    def test_paths_that_give_no_events(self):
        self.write("empty/notes.txt", "")
        self.write("e.csv", "Days,i,1,")
        for path, cause in (
            ("none.csv", "cannot read"),
            ("empty", "no .csv"),
            ("Nobody=e.csv", "no input 'Nobody'"),
            ("Orders=e.csv", "given for 'Orders'"),
        ):
            self.assertIn(cause, self.run_on({}, "--events", path, status=2).stderr)


class Order(RunTest):
    def assert_log(self, files, log, *args):
        rows = "n,seen\n" + "".join(f"{n},{time}\n" for n, time in log)
        self.assert_rows(files, rows, *args, project="log.ccl", window="Log")

    def test_files_go_as_given_and_a_folder_as_declared(self):
        files, epoch = {"in/A.csv": "n\n1", "in/B.csv": "n\n2", "in/0.csv": "A,i,3"}, "2000-01-01T00:00:00"
        self.assert_log(files, [(1, epoch), (2, epoch), (3, epoch)])
        self.assert_log(files, [(2, epoch), (1, epoch), (3, epoch)], "--events", "in")
        self.assert_log(
            files,
            [(3, epoch), (2, epoch), (1, epoch)],
            "--events",
            "in/0.csv",
            "in/B.csv",
            "--events",
            "in/A.csv",
        )

    def test_times_merge_and_never_go_back(self):
        at = "2010-05-04T12:00:0{}".format
        files = {
            "A.csv": f"ROWTIME,n\n{at(2)},4\n{at(5)},7\n{at(1)},8\n,9\n",
            "t.csv": f"A,i,2\n@time,{at(1)}\nB,i,3\n@time,{at(2)}\nB,i,5\n",
            "x.xml": f'<B n="6" ROWTIME="{at(3)}"/>',
            "B.csv": "n\n1\n",
        }
        self.assert_log(files, enumerate(map(at, (1, 1, 1, 2, 2, 3, 5, 5, 5)), 1))

    def test_the_clock_starts_at_a_time_far_into_a_pipe(self):
        events = "A,i,1\n" * 30_000 + "@time,2010-05-04T12:00:00\n"
        result = self.run_on({}, "--events", "-", project="log.ccl", window="Log", stdin=events)
        self.assertTrue(result.stdout == "n,seen\n" + "1,2010-05-04T12:00:00\n" * 30_000)

    def test_a_time_line_expires_rows(self):
        self.write("p.ccl", "CREATE INPUT WINDOW W SCHEMA (n integer) PRIMARY KEY (n) KEEP 10 SECONDS;")
        events = "{0}:00\nW,i,1\n{0}:05\nW,i,2\n{0}:12\n".format("@time,2010-01-01T00:00")
        self.assert_rows({"e.csv": events}, "n\n2\n", project="p.ccl", window="W")


class Results(RunTest):
    def test_table(self):
        events = {"e.csv": "Orders,i,10,\x1b[2J,5\nOrders,i,9,日本,\n"}
        result = self.run_on(events, "--window", "Orders", window=None)
        self.assertEqual(
            result.stdout.splitlines(),
            ["Orders: 2 rows", "id  name   qty", "--  ----  ----", " 9  日本  NULL", "10  \ufffd[2J     5"],
        )

    def test_text_reads_back_exactly_and_is_no_formula(self):
        cells = {
            "=1+1": "'=1+1",
            "'=1": "''=1",
            "@a": "'@a",
            "-a": "'-a",
            "+1+1": "'+1+1",
            "-5": "-5",
            "'a": "'a",
            " a ": '" a "',
            "a,b": '"a,b"',
            "a&#10;b": '"a\nb"',
            "&quot;": '""""',
            "&#9;=1": '"\'\t=1"',
        }
        xml = "".join(f'<Orders id="{n}" name="{text}" qty="-1"/>' for n, text in enumerate(cells))
        rows = "id,name,qty\n" + "".join(f"{n},{cell},-1\n" for n, cell in enumerate(cells.values()))
        self.assert_rows({"e.xml": xml}, rows)
        self.assert_rows({"Orders.csv": rows}, rows)

    def test_a_row_of_one_null_reads_back(self):
        self.assert_rows({"A.csv": "n\n1\n,\n\n2\n"}, "n\n1\n,\n2\n", project="log.ccl", window="A")

    def test_a_delta_stream_shows_its_opcodes(self):
        self.write(
            "p.ccl",
            "CREATE INPUT WINDOW W SCHEMA (n integer, v integer) PRIMARY KEY (n);\n"
            "CREATE OUTPUT DELTA STREAM D PRIMARY KEY (n) AS SELECT * FROM W;",
        )
        self.assert_rows(
            {"e.csv": "W,p,1,1\nW,p,1,2\nW,d,1,"},
            "ESP_OPS,n,v\ni,1,1\nu,1,2\nd,1,2\n",
            project="p.ccl",
            window="D",
        )

    def test_out_writes_every_element(self):
        self.assert_rows({"Orders.csv": ROWS}, "", "--out", "a/b", window=None)
        self.assertEqual(
            {path.name: path.read_text() for path in (self.folder / "a/b").iterdir()},
            {"Orders.csv": ROWS, "Days.csv": "id,at\n", "Shares.csv": "id,share\n1,10\n2,5\n3,\n"},
        )

    def test_out_spares_the_events(self):
        result = self.run_on({"in/Orders.csv": "qty,name,id\n1,a,1\n"}, "--out", "in", window=None, status=2)
        self.assertIn("also an input", result.stderr)
        self.assertEqual(os.listdir(self.folder / "in"), ["Orders.csv"])
        self.assertEqual(self.read("in/Orders.csv"), "qty,name,id\n1,a,1\n")

    def test_names_stay_inside_out(self):
        self.write("m.xml", ORDERS.replace("Days", "../Days"))
        self.assert_rows({"e.csv": "../Days,i,1,"}, "", "--out", "out", window=None)
        self.assertEqual(self.read("out/%2E.%2FDays.csv"), "id,at\n1,\n")
        self.assert_rows({}, "id,at\n1,\n", "--events", "out/%2E.%2FDays.csv", window="../Days")

    def test_a_conversion_takes_the_models_events(self):
        filtered = "<FilterExpression>Orders.qty > 10</FilterExpression></SourceStream>"
        self.write("m.xml", ORDERS.replace("</SourceStream>", filtered, 1))
        self.assertIn("Orders_in", self.aleri2ccl("convert", "m.xml", "-o", "p.ccl").stderr)
        for project in "m.xml", "p.ccl":
            self.assert_rows({"Orders.csv": ROWS}, 'id,name,qty\n2,"",20\n', project=project)

    def test_usage(self):
        self.write("e.csv", "")
        for args, cause in (
            ([], "--events"),
            (["--window", "Ordrs"], "'Orders'"),
            (["--format", "csv"], "--window"),
            (["--seed", "x"], "--seed"),
            (["--window", "Orders", "--out", "o"], "not both"),
        ):
            events = ["--events", "e.csv"] if args else []
            self.assertIn(cause, self.aleri2ccl("run", "m.xml", *events, *args, status=2).stderr)


class Faults(RunTest):
    def flex(self, body):
        self.write(
            "p.ccl",
            "CREATE INPUT STREAM A SCHEMA (n integer);\n"
            "CREATE FLEX F IN A OUT OUTPUT STREAM B SCHEMA (n integer)\n"
            f"BEGIN ON A {{ {body} }}; END;",
        )

    def test_rejections_are_shown_then_counted(self):
        events = {"e.csv": "Orders,i,1,a,1\n" * 9 + "Orders,u,2,a,1\nOrders,i,3,a,0\n"}
        result = self.run_on(events, window="Shares")
        self.assertEqual(result.stdout, "id,share\n1,100\n")
        lines = [line for line in result.stderr.splitlines() if line.endswith("[rejected]")]
        self.assertEqual([line.split(":")[1] for line in lines[:-1]], ["2", "3", "4", "5", "6", "10", "11"])
        self.assertRegex(lines[0], "^e.csv:2:1: warning: 'Orders' rejected the event: .*there already")
        self.assertRegex(lines[6], "'Shares' rejected .*zero")
        self.assertIn("3 more rejected, 8 in all", lines[7])
        self.run_on(events, "--strict", status=1)

    def test_a_gap_stops_the_run_even_if_allowed(self):
        self.write("m.xml", ORDERS.replace("Orders.qty", "Orders.lost"))
        for allowance in [], ["--allow", "unknown-column"]:
            self.assertEqual(self.run_on({"Orders.csv": ROWS}, *allowance, status=1).stdout, "")

    def test_findings_about_conversion_do_not_matter(self):
        self.write("m.xml", ORDERS.replace('id="Orders"', 'id="Orders" restrictAccess="true"'))
        self.assertIn("[access-control]", self.aleri2ccl("check", "m.xml", status=1).stderr)
        self.assert_rows({"Orders.csv": ROWS}, ROWS)

    def test_what_cannot_run_is_left_out(self):
        foreign = ORDERS.replace("100 / Orders.qty", "foreign('lib.so', f, int32, Orders.qty)")
        self.write(
            "m.xml",
            foreign.replace("</Platform>", '<CopyStream id="Copy" istream="Shares" store="mem"/></Platform>'),
        )
        result = self.run_on({"Orders.csv": ROWS}, "--out", "out", window=None)
        self.assertRegex(result.stderr, r"(?s)'Shares' can't be run.*'Copy' .* depends on 'Shares'")
        self.assertEqual(result.stderr.count("[left-out]"), 2)
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["Days.csv", "Orders.csv"])
        self.assertIn("[cannot-run]", self.run_on({"Orders.csv": ROWS}, window="Copy", status=2).stderr)

    def test_an_endless_loop_names_its_place_and_event(self):
        self.flex("while (A.n = 2) { }")
        result = self.run_on({"A.csv": "n\n1\n" + "2\n" * 50_000}, project="p.ccl", window="B", status=2)
        self.assertRegex(result.stderr, r"(?s)\Ap.ccl:3:\d+: error: the run stopped in 'B'.*A.csv:3\.\n\Z")
        self.assertEqual(result.stdout, "")

    def test_print_goes_to_standard_error(self):
        self.flex(r"print('n=', string(A.n), '\n');")
        result = self.run_on({"A.csv": "n\n1\n2\n"}, project="p.ccl", window="B")
        self.assertEqual((result.stdout, result.stderr), ("n\n", "n=1\nn=2\n"))

    def test_the_seed_decides_random(self):
        self.write("p.ccl", LOGGED.replace("now()", "random()"))
        first, again, other = (
            self.run_on({"A.csv": "n\n1\n"}, "--seed", seed, project="p.ccl", window="Log").stdout
            for seed in (1, 1, 2)
        )
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_progress_shows_on_a_terminal(self):
        self.flex("integer i := 0; while (i < 2000) i++;")
        self.write("A.csv", "n\n" + "1\n" * 1_000_000)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        command = [os.path.abspath(os.environ["ALERI2CCL"]), "run", "p.ccl", "--events", "A.csv"]
        with subprocess.Popen(command, cwd=self.folder, stderr=theirs, env={"TERM": "xterm"}) as process:
            os.close(theirs)
            shown = os.read(ours, 100)
            process.kill()
        self.assertRegex(shown, rb"\rRunning: \d+%")
