"""An input can't make the program fetch anything, and its text can't escape from where it is written."""

import csv
import json
import os
import select
import socket
import xml.etree.ElementTree as ElementTree
from xml.sax.saxutils import escape, quoteattr

from support import ProgramTest, model, run

COLUMNS = '<Column name="id" datatype="int32" key="true"/><Column name="s" datatype="string"/>'
SOURCE = f'<SourceStream id="A" store="mem">{COLUMNS}</SourceStream>'
XSI = "http://www.w3.org/2001/XMLSchema-instance"
STEERING = "\x1b\x07\x9b\x85\u2028\u202e\u2066"
# XML can't hold the first two of those.
HOSTILE = f"x*/ '\";\n::error::]]></a>&{STEERING[2:]}\rCREATE MEMORY STORE evil; //\\"
MODEL_COMMANDS = (
    "convert m.xml",
    "check m.xml",
    "diff m.xml m.xml",
    "run m.xml --events e.csv",
    "validate m.xml --generate 9",
    "report m.xml --generate 9",
)


class FetchTest(ProgramTest):
    """A reader of the pipe would wait for ever, and a client of the listener would stay in its queue."""

    def setUp(self):
        super().setUp()
        self.listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        os.mkfifo(self.folder / "pipe")
        self.write("e.csv", "")

    def documents(self, root, body):
        """Each way to refer to each place, and whether a model may have it."""
        for place in (
            f"http://127.0.0.1:{self.listener.getsockname()[1]}/x",
            f"file://{self.folder}/pipe",
            "pipe",
        ):
            schema = f'xmlns:xsi="{XSI}" xsi:noNamespaceSchemaLocation="{place}"'
            include = f'<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="{place}"/>'
            for prolog, attributes, content, statuses in (
                (f'<!DOCTYPE {root} SYSTEM "{place}"><?xml-stylesheet href="{place}"?>', schema, "", (0,)),
                (f'<!DOCTYPE {root} [<!ENTITY e SYSTEM "{place}">]>', "", "&e;", (2,)),
                (f'<!DOCTYPE {root} [<!ENTITY % e SYSTEM "{place}"> %e;]>', "", "", (2,)),
                ("", "", include, (0, 1, 2)),
            ):
                yield f"{prolog}<{root} {attributes}>{content}{body}</{root}>", statuses

    def status_without_fetching(self, command):
        status = run(*command.split(), cwd=self.folder, env={"no_proxy": "*"}, timeout=20).status
        self.assertEqual(select.select([self.listener], [], [], 0)[0], [])
        return status

    def test_models(self):
        for text, statuses in self.documents("Platform", f'<Store id="mem" kind="memory"/>{SOURCE}'):
            self.write("m.xml", text.replace("<Platform ", '<Platform version="3.0" '))
            for command in MODEL_COMMANDS:
                self.assertIn(self.status_without_fetching(command), statuses, (command, text))

    def test_events(self):
        self.write("m.xml", model(SOURCE))
        for text, statuses in self.documents("rows", '<A id="1"/>'):
            self.write("e.xml", text)
            for command in ("run", "validate"):
                self.assertIn(self.status_without_fetching(f"{command} m.xml --events e.xml"), statuses, text)

    def test_existing_ccr(self):
        self.write("m.xml", model(with_password("Feed", "x")))
        for text, _ in self.documents("Configuration", ""):
            self.write("p.ccr", text)
            self.assertEqual(self.status_without_fetching("convert m.xml -o p.ccl"), 0)
            self.assertIn("FILL_IN_PASSWORD", self.read("p.ccr"))


def with_password(name, text):
    return f"""<DataLocation id="At" type="KDBInput">
<LocationParam name="server" value={quoteattr(text)}/><LocationParam name="port" value="1"/></DataLocation>
<SourceStream id="A" store="mem">{COLUMNS}<InConnection name={quoteattr(name)} location="At">
<ConnectionParam name="password" value="x"/></InConnection></SourceStream>"""


class EscapeTest(ProgramTest):
    def assert_inert(self, text):
        self.assertEqual(set(text) & set(STEERING + "\r"), set(), text)

    def assert_nothing_injected(self, body, status=0):
        """Returns the CCL. Reading it back finds a store named `evil` only if some text became code."""
        self.write("m.xml", model(body))
        self.assert_inert(self.aleri2ccl("convert", "m.xml", "-o", "p.ccl", "--force", status=status).stderr)
        self.write("both.ccl", self.read("p.ccl") + "\nCREATE MEMORY STORE evil;")
        self.assertNotRegex(
            self.aleri2ccl("check", "both.ccl", status=status).stderr, r"\[(syntax|duplicate)\]"
        )
        return self.read("p.ccl")

    def test_comments(self):
        code = f"/* {escape(HOSTILE.replace('*/', ''))} */ 1 // */ \\\n"
        ccl = self.assert_nothing_injected(
            f'<!-- {HOSTILE} -->{SOURCE}<FilterStream id="F" istream="A" store="mem">'
            f"<FilterExpression>{code}</FilterExpression></FilterStream>"
        )
        self.assert_inert(ccl)
        self.assertNotRegex(ccl, r"\*/|\\\n")

    def test_names(self):
        self.assert_inert(self.assert_nothing_injected(SOURCE.replace('"s"', quoteattr(HOSTILE))))
        self.assert_inert(self.assert_nothing_injected(SOURCE.replace('"A"', quoteattr(HOSTILE))))

    def test_todo_lines(self):
        self.assert_inert(
            self.assert_nothing_injected(SOURCE.replace('"string"', quoteattr(HOSTILE)), status=1)
        )

    def test_strings_keep_their_value(self):
        literal = escape(HOSTILE.replace("\\", "\\\\").replace("'", "\\'"), {"\r": "&#13;"})
        self.assert_nothing_injected(
            f'{SOURCE}<ComputeStream id="C" istream="A" store="mem">'
            '<ColumnExpression name="id" key="true">A.id</ColumnExpression>'
            f"<ColumnExpression name=\"s\">'{literal}'</ColumnExpression></ComputeStream>"
        )
        self.write("e.csv", "A,i,1,\n")
        self.aleri2ccl("run", "p.ccl", "--events", "e.csv", "--out", ".")
        self.assertEqual(self.cells("C.csv")[1], ["1", HOSTILE])

    def test_adapters_and_the_ccr(self):
        self.assert_nothing_injected(with_password(HOSTILE, HOSTILE))
        (settings,) = ElementTree.parse(self.folder / "p.ccr").findall(".//{*}PropertySet")
        self.assertIn("]]></a>&", settings.get("name"))
        self.assertEqual([entry.get("name") for entry in settings], ["password"])

    def cells(self, name):
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            return list(csv.reader(file))

    def test_names_of_files(self):
        names = ["../up", "..", ".hidden", f"{self.folder}/rooted", "a\\b", "a%2Fb", "a/b"]
        self.write("m.xml", model("".join(SOURCE.replace('"A"', quoteattr(name)) for name in names)))
        self.write("e.csv", "")
        self.aleri2ccl("run", "m.xml", "--events", "e.csv", "--out", "out")
        self.assertEqual(sorted(os.listdir(self.folder)), ["e.csv", "m.xml", "out"])
        self.assertEqual(
            len([path for path in self.folder.glob("out/[!.]*.csv") if path.is_file()]), len(names)
        )

    def test_tables_verdicts_and_spreadsheets(self):
        texts = [STEERING, "=1+1", "@x", "+x", "-x", "\t=x"]
        self.write("m.xml", model(SOURCE.replace('"s"', quoteattr("=" + STEERING[2:]))))
        self.write("e.csv", "".join(f'A,i,{n},"{text}"\n' for n, text in enumerate(texts)))
        self.assert_inert(self.aleri2ccl("run", "m.xml", "--events", "e.csv").stdout)
        self.aleri2ccl("run", "m.xml", "--events", "e.csv", "--out", "out")
        guarded = ["'=" + STEERING[2:], STEERING, *("'" + text for text in texts[1:])]
        self.assertEqual([row[1] for row in self.cells("out/A.csv")], guarded)

        self.write("m.xml", model(SOURCE))
        self.write(
            "p.ccl", "CREATE INPUT WINDOW A SCHEMA (id integer, s string) PRIMARY KEY (id) KEEP 5 ROWS;"
        )
        result = self.aleri2ccl("validate", "m.xml", "p.ccl", "--events", "e.csv", status=1)
        self.assertIn("=1+1", result.stdout)
        self.assert_inert(result.stdout + result.stderr)

    def test_findings(self):
        name = f"a\n::error::<&,{STEERING}.ccl"
        self.write(name, f'CREATE OUTPUT STREAM B AS SELECT * FROM "]]></a>%0A{STEERING}"; {STEERING}')
        shown = {
            form: self.aleri2ccl("check", name, "--format", form, status=1)
            for form in ("text", "json", "sarif", "junit", "github")
        }
        for form, result in shown.items():
            with self.subTest(form):
                self.assert_inert(result.stdout + result.stderr)
        self.assertNotIn("\n::error", shown["text"].stderr)
        self.assertIn(json.dumps(name), json.dumps(json.loads(shown["json"].stdout)))
        findings = json.loads(shown["sarif"].stdout)["runs"][0]["results"]
        self.assertIn("]]></a>", ElementTree.fromstring(shown["junit"].stdout).find(".//failure").text)
        lines = shown["github"].stdout.splitlines()
        self.assertEqual(
            [line.startswith("::error file=a%0A%3A%3A") for line in lines], [True] * len(findings)
        )
