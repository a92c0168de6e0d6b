"""The .ccr file, and passwords on every path to an output."""

import xml.etree.ElementTree as ElementTree

from support import ProgramTest, model, run

PLACEHOLDER = "FILL_IN_PASSWORD"
PASSWORD = '<ConnectionParam name="password" value="hunter2"/>'


def feed(parameters=PASSWORD, name="Feed", stream="Trades", kind="KDBInput"):
    return f"""<DataLocation id="{stream}At" type="{kind}">
  <LocationParam name="server" value="kdb.example"/><LocationParam name="port" value="5001"/>
</DataLocation>
<SourceStream id="{stream}" store="mem">
  <InConnection name="{name}" location="{stream}At">
    {parameters}
  </InConnection>
  <Column name="id" datatype="int32" key="true"/>
</SourceStream>"""


class ConfigTest(ProgramTest):
    def convert(self, body, *options, status=0):
        self.write("m.xml", model(body))
        return self.aleri2ccl("convert", "m.xml", "-o", "p.ccl", *options, status=status)

    def settings(self):
        sets = ElementTree.parse(self.folder / "p.ccr").findall(
            "{*}Runtime/{*}AdaptersPropertySet/{*}PropertySet"
        )
        return [(group.get("name"), entry.get("name"), entry.text) for group in sets for entry in group]

    def test_password_becomes_a_placeholder_that_the_adapter_refers_to(self):
        self.convert(feed())
        self.assertEqual(self.settings(), [("Trades.Feed", "password", PLACEHOLDER)])
        self.assertIn("propertyset = 'Trades.Feed'", self.read("p.ccl"))

    def test_nothing_to_put_in_it_gives_no_file(self):
        self.convert(feed('<ConnectionParam name="password" value=""/>'))
        self.assertFalse((self.folder / "p.ccr").exists())

    def test_without_a_file_to_write_the_user_is_told(self):
        self.write("m.xml", model(feed()))
        for options in ([], ["-o", "/dev/null"]):
            self.assertIn("[no-ccr]", self.aleri2ccl("convert", "m.xml", *options).stderr)
        self.assertNotIn("[no-ccr]", self.convert(feed()).stderr)

    def test_the_rest_of_an_address_is_kept_and_escaped(self):
        url = '<ConnectionParam name="projectUri" value="esp://h/&lt;p?password=hunter2&amp;a=1"/>'
        self.convert(feed(url, name="A&amp;B"))
        self.assertEqual(
            self.settings(), [("Trades.A&B", "projectUri", f"esp://h/<p?password={PLACEHOLDER}&a=1")]
        )

    def test_database_settings_are_listed_under_their_service(self):
        self.convert(feed(PASSWORD + '<ConnectionParam name="table" value="T"/>', kind="db_in"))
        self.assertIn("service = 'Trades.Feed'", self.read("p.ccl"))
        self.assertEqual(
            [entry[1:] for entry in self.settings() if entry[0] == "service:Trades.Feed"],
            [("server", "kdb.example"), ("port", "5001"), ("password", PLACEHOLDER)],
        )

    def test_filled_in_values_stay_and_new_ones_are_added(self):
        self.convert(feed())
        edited = self.read("p.ccr").replace(PLACEHOLDER, " mine&amp; ")
        edited = edited.replace("</Runtime>", "</Runtime><!-- ours --><Deployment/>")
        self.write("p.ccr", edited)
        self.convert(feed(), "--force")
        self.assertEqual(self.read("p.ccr"), edited)
        self.convert(feed(stream="Quotes") + feed(), "--force")
        self.assertEqual(
            self.settings(),
            [("Trades.Feed", "password", " mine& "), ("Quotes.Feed", "password", PLACEHOLDER)],
        )
        self.assertRegex(self.read("p.ccr"), r"<!-- ours -->\s*<Deployment/>")

    def test_file_that_is_no_ccr_is_an_error_and_is_left_alone(self):
        for text in ("<Configuration><Property>a&hunter2;</Configuration>", "<Other/>", b"<a>\xffhunter2"):
            before = self.write("p.ccr", text).read_bytes()
            result = self.convert(feed(), "--force", status=2)
            self.assertIn("p.ccr", result.stderr)
            self.assertNotIn("hunter2", result.stderr)
            self.assertEqual((self.folder / "p.ccr").read_bytes(), before)
            self.assertFalse((self.folder / "p.ccl").exists())

    def test_refused_ccl_gets_no_ccr(self):
        self.write("p.ccl", "edited")
        self.convert(feed(), status=2)
        self.assertFalse((self.folder / "p.ccr").exists())


class PasswordTest(ProgramTest):
    """Each password is `zq1` and `zq2` with something awkward between, so that a part of one shows too."""

    def assert_hidden(self, body):
        self.write("m.xml", model(body))
        for old in self.folder.glob("p.*"):
            old.unlink()
        result = run("convert", "m.xml", "-o", "p.ccl", cwd=self.folder)
        self.assertIn("m.xml:", result.stderr)
        self.assertNotIn("zq", result.stderr + "".join(path.read_text() for path in self.folder.glob("p.*")))

    def test_every_form_on_every_path(self):
        forms = [
            '<ConnectionParam name="password" value="zq1 > zq2"/>',
            '<ConnectionParam value="zq1>zq2"\n name="espPassword"/>',
            '<ConnectionParam name="password"\n odd="1" value="zq1\nzq2"/>',
            '<ConnectionParam name="dbPass" valeu="zq1zq2"/>',
            '<ConnectionParam name="db password (old)" value="zq1zq2"/>',
            '<ConnectionParam name="password">zq1\nzq2</ConnectionParam>',
            '<ConnectionParam name="password"><![CDATA[zq1<zq2]]></ConnectionParam>',
            '<ConnectionParam name="password" value="zq1"/><ConnectionParam name="password" value="zq2"/>',
            f'<ConnectionParam value="{"zq1" * 1000}" name="password"/>',
            '<ConnectionParam name="url" value="tcp://me:zq1/@zq2@host/x"/>',
            '<ConnectionParam name="url" value="jdbc:oracle:thin:me/zq1zq2@host"/>',
            '<ConnectionParam name="port" value="UID=me;PWD=zq1 &amp;\'zq2;DB=x"/>',
            '<ConnectionParam name="dsn" value="PWD={zq1;zq2};DB=x"/>',
            '<ConnectionParam name="dsn" value="PWD=&quot;zq1;zq2&quot;;DB=x"/>',
        ]
        for form in forms:
            paths = {
                "converted": feed(form + PASSWORD.replace("password", "pwd")),
                "database": feed(form, kind="db_in"),
                "unknown type": feed(form, kind="own_in"),
                "commented out": feed(f"<!--{form}--><Odd/>"),
                "commented out with its brackets": feed(f"<!-- {form[1:-1]} --><Odd/>"),
                "broken stream": feed(form).replace("<Column", "<Colum"),
                "unknown element": feed(form).replace("SourceStream", "Sauce"),
                "no location": feed(form).replace('location="', 'location="x'),
                "malformed nearby": feed(form + " & "),
            }
            for path, body in paths.items():
                with self.subTest(form=form[:80], path=path):
                    self.assert_hidden(body)

    def test_password_that_breaks_the_xml(self):
        for value in ('"zq1&zq2"', '"zq1&zq2;"', '"zq1<zq2"', '"zq1"zq2"', '"zq1" zq2"', "zq1zq2", '"zq1zq2'):
            for form in (f'name="password" value={value}', f'value={value} name="password"'):
                with self.subTest(form=form):
                    self.assert_hidden(feed(f"<ConnectionParam {form}/>"))
        for text in ("zq1<zq2>", "zq1<zq2 zq3>", "zq1&zq2"):
            with self.subTest(text=text):
                self.assert_hidden(feed(f'<ConnectionParam name="password">{text}</ConnectionParam>'))
