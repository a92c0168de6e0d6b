"""Models, CCL and the files beside them, as editors save them and people type them."""

import gzip
import re

from support import ProgramTest, encode

FRAGMENT = """<Store id="mem" kind="memory"/>
<!-- Café -->
<SourceStream id="Bids" store="mem">
  <Column name="id" datatype="int32" key="true"/>
  <Column name="qty" datatype="int32"/>
</SourceStream>
<SourceStream id="Asks" store="mem">
  <Column name="id" datatype="int32" key="true"/>
</SourceStream>
<JoinStream id="Book" istream="Bids Asks" store="mem">
  <Join type="fullouter" table1="Bids" table2="Asks" constraints="id=id"/>
  <ColumnExpression name="id" key="true">firstnonnull(Bids.id, Asks.id)</ColumnExpression>
  <ColumnExpression name="note">concat('é', // why
    string(Bids.qty &lt; 3))</ColumnExpression>
</JoinStream>
"""
MODEL = f'<Platform version="3.0">\n{FRAGMENT}</Platform>\n'
EVENTS = "Bids,i,1,2\nAsks,i,1\n"
BOOK = "id,note\n1,é1\n"


def declared(name, text):
    return f'<?xml version="1.0" encoding="{name}"?>{text}'


# Each turns text into a file's bytes, and leaves everything in its line and column.
SAVED = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16LE": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "UTF-16BE with CRLF": lambda text: f"\ufeff{text}".replace("\n", "\r\n").encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}
SAVED_XML = SAVED | {
    "ISO-8859-1": lambda text: declared("ISO-8859-1", text).encode("latin-1"),
    "Windows-1252": lambda text: declared("windows-1252", text).encode("cp1252"),
    "UTF-16 as declared": lambda text: declared("UTF-16", text).encode("utf-16"),
    "UTF-8 labelled UTF-16": lambda text: declared("utf-16", text).encode(),
    "a mark against a label": lambda text: declared("ISO-8859-1", text).encode("utf-8-sig"),
    "a DOCTYPE": lambda text: f'<!DOCTYPE Platform SYSTEM "none.dtd">{text}'.encode(),
}

SCHEMA_INSTANCE = '"http://www.w3.org/2001/XMLSchema-instance"'
TYPED = [
    ('<Store id="mem"', f'<Store xmlns="urn:a" xmlns:xsi={SCHEMA_INSTANCE} xsi:type="t" id="mem"'),
    ('<Store id="mem"', f'<Store xmlns:i={SCHEMA_INSTANCE} i:type="t" id="mem"'),
    ('<Store id="mem"', '<Store xsi:type="undeclared" id="mem"'),
    ("<Join ", '<a:Join xmlns:a="urn:a" '),
    ("Bids.qty &lt; 3", "Bids.<![CDATA[qty < ]]>3"),
    ("Bids.qty &lt; 3", "&#66;ids.qty &#x3C; 3"),
    ("'é'", "'&#233;'"),
    ("Bids.qty &lt; 3", "Bids.q<!-- Café -->ty &lt; 3"),
    ('id="Bids" store="mem"', 'id=" Bids\n" store="\tmem "'),
    ('istream="Bids Asks"', 'istream="\n  Bids\n  Asks\n"'),
    ('table1="Bids"', "table1 = ' Bids '"),
    ('constraints="id=id"', 'constraints=" id =\n id "'),
    ('name="qty" datatype="int32"', 'name=" qty " datatype=" Int32 "'),
    ('key="true"', 'key="TRUE"'),
    ('key="true"', 'key="1"'),
    ('"fullouter"', '"FullOuter"'),
]


def place_of(word, text):
    before = text[: text.index(word)].split("\n")
    return f"{len(before)}:{len(before[-1]) + 1}"


def without_comments(ccl):
    return re.sub(r"(?s)//[^\n]*|/\*.*?\*/", "", ccl).split()


class SavedFileTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("m.xml", MODEL)
        self.write("e.csv", EVENTS)
        self.ccl = self.aleri2ccl("convert", "m.xml").stdout

    def assert_read_by_every_command(self, content, *options, name="my models/le modèle.xml"):
        self.write(name, content)
        self.aleri2ccl("check", name, *options)
        self.aleri2ccl("diff", name, "m.xml", *options)
        shown = "--events", "e.csv", "--window", "Book", "--format", "csv"
        self.assertEqual(self.aleri2ccl("run", name, *shown, *options).stdout, BOOK)
        sides = (name,) if name.endswith(".xml") else ("m.xml", name)
        for command in "validate", "report":
            self.aleri2ccl(command, *sides, "--events", "e.csv", *options)

    def assert_fault(self, content, place, cause, *args, name="f.xml", status=1):
        self.write(name, content)
        result = self.aleri2ccl(*(args or ("check", name)), status=status)
        self.assertRegex(result.stderr, rf"(?ms)^{name}:{place}: error: .*{cause}")


class Models(SavedFileTest):
    def test_as_saved(self):
        for form, save in SAVED_XML.items():
            for text in MODEL, FRAGMENT:
                with self.subTest(form, text=text[:9]):
                    self.assert_read_by_every_command(save(text))
                    self.assertEqual(self.aleri2ccl("convert", "-", stdin=save(text)).stdout, self.ccl)
                    faulty = text.replace("3))", "3), 'é', Nowhere.x)")
                    self.assert_fault(save(faulty), place_of("Nowhere", faulty), "Nowhere")

    def test_a_folder_of_them(self):
        for form, save in SAVED_XML.items():
            self.write(f"my models/{form}.XML", save(MODEL))
        self.aleri2ccl("convert", "my models", "-o", "my projects")
        for form in SAVED_XML:
            self.assertEqual(self.read(f"my projects/{form}.ccl"), self.ccl, form)

    def test_the_quoted_line_is_one_line(self):
        faulty = MODEL.replace("Bids.id,", "Nowhere.id,")
        shown = {self.aleri2ccl("check", "-", stdin=save(faulty), status=1).stderr for save in SAVED.values()}
        self.assertEqual(shown, {self.aleri2ccl("check", "-", stdin=faulty, status=1).stderr})

    def test_as_typed(self):
        for old, new in TYPED:
            for text in MODEL.replace(old, new), FRAGMENT.replace(old, new):
                with self.subTest(new, text=text[:9]):
                    self.assertIn(new, text)
                    result = self.aleri2ccl("convert", "-", "--strict", stdin=text)
                    self.assertEqual(without_comments(result.stdout), without_comments(self.ccl))
                    faulty = text.replace("3))", "3), Nowhere.x)")
                    self.assert_fault(SAVED["CRLF"](faulty), place_of("Nowhere", faulty), "Nowhere")

    def test_places_in_a_list_of_several_lines(self):
        for old, new in ("Bids Asks", "\n Bids\n  Nowhere "), ("id=id", "id =\n  Nowhere"):
            faulty = MODEL.replace(old, new)
            for save in SAVED.values():
                self.assert_fault(save(faulty), place_of("Nowhere", faulty), "Nowhere")

    def test_names_in_other_scripts(self):
        self.write("m.xml", MODEL.replace("Bids", "Заявки").replace("qty", "数量"))
        self.write("e.csv", "Asks,i,1\n")
        self.write("Заявки.csv", "数量,ID\n2,1\n")
        events = "--events", "e.csv", "Заявки.csv"
        shown = self.aleri2ccl("run", "m.xml", *events, "--window", "Book", "--format", "csv")
        self.assertEqual(shown.stdout, BOOK)
        self.aleri2ccl("validate", "m.xml", *events)

    def test_an_unescaped_sign(self):
        for code in (
            "x < 3|x <= 3|x <> 3|x<3|x<y|x<y and z|x<y)|x<y.z + 1|x<y and z>1|x<y or z=1|x<y>z|x<-1|x<(y)"
            "|x<y/2|x<y\n|a && b|a & b|a &b c|a&b|'R&D'|'&#'"
        ).split("|"):
            with self.subTest(code):
                sign = re.search("[<&]", code)
                text = MODEL.replace("firstnonnull(Bids.id, Asks.id)", code)
                line, column = place_of(f"{code}</Col", text).split(":")
                place = f"{line}:{int(column) + sign.start()}"
                self.assert_fault(text, place, f"'{sign[0]}' must be escaped", status=2)

    def test_what_libxml2_would_misread_or_explain_badly(self):
        doctype = '<!DOCTYPE Platform SYSTEM "none.dtd">'
        for content, line, cause in [
            (f"{MODEL}\0<Store/>", 18, "not UTF-8"),
            (f"{MODEL}\x1a", 18, "not well formed"),
            (gzip.compress(MODEL.encode()), 1, "not UTF-8"),
            (declared("UTF-16", MODEL).encode("utf-16-le"), 1, "not UTF-8"),
            (declared("IBM037", MODEL).encode("cp037"), 1, "not UTF-8"),
            (MODEL.encode("utf-16")[:-1], 17, "not UTF-16"),
            (MODEL.encode("latin-1"), 3, "not UTF-8.*--encoding"),
            (declared("UTF-8", MODEL).encode("latin-1"), 3, "not UTF-8.*in its XML declaration"),
            (declared("windows-1252", MODEL).replace("é", "\x81").encode("latin-1"), 3, "not windows-1252"),
            (doctype + MODEL.replace("; 3", "; 1&x;2"), 15, "not one of &lt;"),
            (MODEL.replace("; 3", ";&nbsp;3"), 15, "not one of &lt;"),
            (MODEL.replace("; 3", "; x[y[1]]>2"), 15, "']]>' must be escaped"),
            (MODEL.replace('"id=id"', '"id<id"'), 12, "'<' must be escaped"),
            (MODEL.replace("Café", "a -- b"), 3, "hyphen"),
            (f"\n{declared('UTF-8', MODEL)}", 2, "only at the start"),
            (f"{FRAGMENT}</Platform>", 16, "closes nothing"),
            ("", 1, "no elements"),
        ]:
            with self.subTest(cause):
                self.assert_fault(content, rf"{line}:\d+", cause, status=2)
        self.assert_fault(f"{FRAGMENT}stray", "16:1", "text stands between")
        unknown = self.aleri2ccl("check", "-", stdin=declared("MORSE", MODEL), status=2)
        self.assertRegex(unknown.stderr, r"\A<stdin>.*unknown encoding 'MORSE'")

    def test_bad_bytes_are_found_in_every_part_of_the_xml(self):
        text = (
            '<!DOCTYPE P@ SYSTEM "@" [<!ATTLIST a b CDATA "@">]><?p@ @?><!--@-->\n'
            '<Store@ id="mem" kind="memory" comments="@" c@="">@<![CDATA[@]]></Store>@'
        )
        for at in (match.start() for match in re.finditer("@", text)):
            before, after = text[:at].replace("@", ""), text[at:].replace("@", "")
            for bad in (
                b"\xe9",
                b"\x80",
                b"\0",
                b"\xc1\x81",
                b"\xe0\x81\x81",
                b"\xed\xa0\x80",
                b"\xf4\x90\x80\x80",
            ):
                with self.subTest(before[-12:], bad=bad):
                    content = encode(before) + bad + encode(after)
                    self.assert_fault(content, place_of("@", f"{before}@"), "not UTF-8", status=2)

    def test_bad_bytes_late_in_a_large_model_are_the_only_finding(self):
        stores = "".join(f'<Store id="s{n}" kind="odd" comments="é"/>\n' for n in range(10_000))
        result = self.aleri2ccl("check", "-", stdin=stores.encode() + b"<!-- \xe9 -->", status=2)
        self.assertEqual(re.findall(r"(?m)^<stdin>:(\d+:\d+)", result.stderr), ["10001:6"])

    def test_an_attribute_that_only_the_doctype_gives(self):
        doctype = '<!DOCTYPE Platform [<!ATTLIST SourceStream insertOnly CDATA "perhaps">]>'
        self.assert_fault(doctype + MODEL, "4:1", "'insertOnly' must be")

    def test_references_in_an_attribute(self):
        text = MODEL.replace('id="Asks"', 'id="Asks" comments="R&amp;D &#38; more"')
        self.assertIn("R&D & more", self.aleri2ccl("convert", "-", stdin=text).stdout)

    def test_a_place_past_line_65535(self):
        faulty = MODEL.replace("<JoinStream", "\n" * 70_000 + '<JoinStream\nodd="1"\n')
        self.assert_fault(faulty, place_of("odd", faulty), "'odd'")

    def test_standard_input_has_its_name(self):
        events = "--events", "e.csv"
        self.assertRegex(self.aleri2ccl("validate", "-", *events, stdin=MODEL).stdout, r"\A<stdin> and its")
        result = self.aleri2ccl("validate", "m.xml", "-", *events, stdin=self.ccl)
        self.assertRegex(result.stdout, r"\Am.xml and <stdin>")
        result = self.aleri2ccl("diff", "-", "m.xml", stdin=MODEL.replace("; 3", "; 4"), status=1)
        self.assertIn("<stdin> (converted)", result.stdout + result.stderr)


class OtherFiles(SavedFileTest):
    def each_form(self):
        """Yields a way of saving, and the options that it needs."""
        for save in SAVED.values():
            yield save, ()
        self.write("m.xml", SAVED_XML["Windows-1252"](MODEL))
        yield (lambda text: text.encode("cp1252")), ("--encoding", "WINDOWS-1252")

    def test_ccl_and_its_imports(self):
        faulty = f"// é\n{self.ccl}/* é */ CREATE OUTPUT STREAM S AS SELECT * FROM Nowhere;\n"
        place = place_of("Nowhere", faulty)
        self.write("p.ccl", "IMPORT 'my parts.ccl';")
        for save, options in self.each_form():
            with self.subTest(save("é\n")):
                self.assert_read_by_every_command(save(f"// é\n{self.ccl}"), *options, name="my project.ccl")
                for checked in "my parts.ccl", "p.ccl":
                    args = "check", checked, *options
                    self.assert_fault(save(faulty), place, "Nowhere", *args, name="my parts.ccl")

    def test_overrides(self):
        text = "// é\nCREATE OUTPUT WINDOW More\n  PRIMARY KEY (id) AS SELECT Asks.id, 'é' AS e FROM Asks;\n"
        self.write("m.overrides.ccl", text)
        ccl = self.aleri2ccl("convert", "m.xml").stdout
        self.assertIn(text, ccl)
        faulty = text.replace("FROM Asks", "FROM Nowhere")
        for save, options in self.each_form():
            with self.subTest(save("é\n")):
                self.write("m.overrides.ccl", save(text))
                self.assertEqual(self.aleri2ccl("convert", "m.xml", *options).stdout, ccl)
                args = "convert", "m.xml", *options
                self.assert_fault(
                    save(faulty), place_of("Nowhere", faulty), "Nowhere", *args, name="m.overrides.ccl"
                )

    def test_scripts_checks_and_dumps(self):
        for save, options in self.each_form():
            with self.subTest(save("é\n")):
                self.write("s.sql", save("-- é\nSELECT 'é';\n-- é\nSELECT 2;\n"))
                self.assertEqual(self.aleri2ccl("eval", "--file", "s.sql", *options).stdout, '"é"\n2\n')
                args = "eval", "--file", "s.sql", *options
                self.assert_fault(save("-- é\nSELECT 'é', x;\n"), "2:13", "'x'", *args, name="s.sql")
                self.write("c.sql", save("-- é\nSELECT id FROM Book WHERE note = 'é1';\n"))
                self.write("my dumps/Book.csv", save(BOOK))
                args = "validate", "m.xml", "--events", "e.csv", "--expect", "my dumps", *options
                self.assertRegex(self.aleri2ccl(*args, "--checks", "c.sql").stdout, "c.sql:2:1: passed: .*1")
                self.assert_fault(save(f"{BOOK}2,é\n"), "3:1", "differs", *args, name="my dumps/Book.csv")

    def test_settings(self):
        text = "# é\n[Options]\nrename = qty=amount\nstrict = True\n"
        for form, save in SAVED.items():
            with self.subTest(form):
                self.write("aleri2ccl.ini", save(text))
                self.assertIn("amount INTEGER", self.aleri2ccl("convert", "m.xml").stdout)
                args = "check", "m.xml"
                self.assert_fault(
                    save(f"{text} odd = 1\n"), "5:2", "odd", *args, name="aleri2ccl.ini", status=2
                )

    def test_calendars(self):
        self.write(
            "m.xml", MODEL.replace("Bids.qty &lt; 3", "businessDay('c', undate('2010-12-24 00:00:00'))")
        )
        args = "run m.xml --events e.csv --window Book --format csv --calendar c".split()
        for save in *SAVED.values(), lambda text: text.encode("cp1252"):
            with self.subTest(save("é\n")):
                self.write("c", save("# Noël\nholiday 2010-12-24\n"))
                self.assertEqual(self.aleri2ccl(*args).stdout, "id,note\n1,é0\n")
                self.write("c", save("# Noël\n\nholiday 24/12/2010\n"))
                self.assertIn("line 3 of the calendar", self.aleri2ccl(*args, status=2).stderr)

    def test_a_column_that_only_a_dump_has(self):
        self.write("d/Book.csv", "Row ID,id,ROWTIME,note\n7,1,noon,é1\n")
        args = "validate", "m.xml", "--events", "e.csv", "--expect", "d", "--ignore=rowtime"
        self.aleri2ccl(*args, "--ignore=Row ID")
        self.aleri2ccl(*args, "--ignore=Book.row id")
        self.assertIn("out with --ignore", self.aleri2ccl(*args, "--ignore=Bids.Row ID", status=2).stderr)
        slip = self.aleri2ccl(*args, "--ignore=Row ID", "--ignore=Row", status=2)
        self.assertEqual(slip.stdout, "")
        self.assertIn("no column 'Row' to ignore", slip.stderr)
        self.write("d/Book.csv", "Row ID,id,ROWTIME,note\n7,1,noon,other\n")
        self.aleri2ccl(*args, "--ignore=Row ID", status=1)
