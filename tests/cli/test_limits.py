"""Each limit of docs/limits.md, from both sides, under a cap on memory and processor time."""

import os
import resource
from functools import cache, partial
from pathlib import Path

from support import STRICT_RUNTIME, ProgramTest, model, program, run

MEMORY_MIB, SECONDS = 1536, 20
SOURCE = '<SourceStream id="A" store="mem"><Column name="id" datatype="int32" key="true"/></SourceStream>'
WINDOW = "CREATE INPUT WINDOW A SCHEMA (id integer) PRIMARY KEY (id);\n"


@cache
def is_sanitized():
    """Such a program reserves terabytes of addresses, so the sanitizer has to watch its memory."""
    return any(mark in Path(program()).read_bytes() for mark in (b"__asan_init", b"__tsan_init"))


def cap(is_watched):
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS * (3 if is_watched else 1),) * 2)
    if not is_watched:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_MIB << 20,) * 2)


def series(text, count, separator=""):
    """`text` so many times, with its number in place of # and the next in place of @."""
    return separator.join(text.replace("#", str(n)).replace("@", str(n + 1)) for n in range(count))


def nest(opening, core, closing, count):
    return opening * count + core + closing * count


def with_code(code):
    return model(
        f'{SOURCE}<FlexStream id="F" istream="A" store="mem"><Column name="id" datatype="int32" key="true"/>'
        f'<Method name="m" stream="A">{{ {code} output A; }}</Method></FlexStream>'
    )


def ccl_with_code(code):
    output = "OUT OUTPUT STREAM F SCHEMA (id integer)"
    return f"{WINDOW}CREATE FLEX X IN A {output} BEGIN ON A {{ {code} output A; }}; END;\n"


def with_layout(elements):
    return model(SOURCE + f"<Diagram>{elements}</Diagram>")


def join(count):
    links = series('<Join table1="A" table2="B#" constraints="id=id" type="leftouter"/>', count - 1)
    return model(
        SOURCE
        + series(SOURCE.replace('"A"', '"B#"'), count - 1)
        + f'<JoinStream id="J" istream="A {series("B#", count - 1, " ")}" store="mem">{links}'
        '<ColumnExpression name="id" key="true">A.id</ColumnExpression></JoinStream>'
    )


def pattern(count):
    return model(
        f'{SOURCE}<PatternStream id="P" istream="A" store="mem">'
        '<Column name="id" datatype="int32" key="true"/>'
        f"<Pattern>within 1 seconds from {series('A[id=#] as e#', count, ', ')} "
        f"on {series('e#', count, ' fby ')} output [id = e0.id; |];</Pattern></PatternStream>"
    )


class LimitTest(ProgramTest):
    def capped(self, *args, status=None):
        """Without a `status`, any will do that says that the job was done."""
        env = {"ASAN_OPTIONS": f"{STRICT_RUNTIME['ASAN_OPTIONS']}:hard_rss_limit_mb={MEMORY_MIB}"}
        result = run(*args, cwd=self.folder, env=env, prepare=partial(cap, is_sanitized()))
        self.assertIn(result.status, (0, 1) if status is None else (status,), result.stderr[:2000])
        return result

    def assert_refused(self, words, *args):
        self.assertRegex(self.capped(*args, status=2).stderr, rf"error: .*{words}.*\[(limit|run-stopped)\]")

    def commands(self, name):
        """Every command that can read the file."""
        self.write("e.csv", "")
        self.write("plain.xml", model(SOURCE))
        pair = [name] if name.endswith(".xml") else ["plain.xml", name]
        judging = [[command, *pair, "--generate", "20"] for command in ("validate", "report")]
        converting = [["convert", name]] if name.endswith(".xml") else []
        return [
            *converting,
            ["check", name],
            ["diff", name, name],
            ["run", name, "--events", "e.csv"],
            *judging,
        ]

    def assert_limit(self, name, make, most, words, far=None):
        """`make(most)` works. One more does not, and neither does `far`, which could take all the cap."""
        commands = self.commands(name)
        self.write(name, make(most))
        for command in commands:
            with self.subTest(command, size=most):
                self.assertNotIn("[limit]", self.capped(*command).stderr)
        for size, tried in ((most + 1, commands), (far, commands[:1] if far else [])):
            for command in tried:
                with self.subTest(command, size=size):
                    self.write(name, make(size))
                    self.assert_refused(words, *command)


class SizesTest(LimitTest):
    def test_file(self):
        for name in ("m.xml", "p.ccl"):
            os.truncate(self.write(name, ""), 1 << 30)
            for command in self.commands(name):
                self.assert_refused("1024 MiB", *command)
        self.assert_refused("1024 MiB", "eval", "--file", "p.ccl")
        self.assert_refused("1024 MiB", "validate", "plain.xml", "--checks", "p.ccl")

    def test_xml_depth(self):
        self.assert_limit(
            "m.xml", lambda n: with_layout(nest("<a>", "", "</a>", n - 2)), 199, "199 lev", 10**6
        )

    def test_xml_attributes(self):
        for text in ('a#="" ', 'xmlns:a#="u" '):
            self.assert_limit(
                "m.xml", lambda n, t=text: with_layout(f"<a {series(t, n)}/>"), 1000, "1000 at", 300_000
            )

    def test_xml_names(self):
        self.assert_limit("m.xml", lambda n: with_layout(series("<a#/>", n * 100)), 199, "20000 diff", 10_000)

    def test_xml_defaults(self):
        doctype = f'<!DOCTYPE Platform [<!ATTLIST a b CDATA "{"x" * 100_000}">]><Platform'
        self.assert_limit(
            "m.xml", lambda n: with_layout("<a/>" * n).replace("<Platform", doctype), 41, "defaults", 100_000
        )

    def test_entities_are_not_expanded(self):
        entities = '<!ENTITY e0 "ha">' + series(f'<!ENTITY e@ "{"&e#;" * 10}">', 12)
        self.write("m.xml", f"<!DOCTYPE Platform [{entities}]><Platform>&e12;</Platform>")
        for command in self.commands("m.xml"):
            self.assertIn("entities are not expanded", self.capped(*command, status=2).stderr)
        self.write("e.xml", f'<!DOCTYPE r [{entities}]><r><A id="&e12;"/></r>')
        for command in ("run", "validate", "report"):
            self.assertIn(
                "never expanded", self.capped(command, "plain.xml", "--events", "e.xml", status=2).stderr
            )

    def test_nesting_of_code(self):
        for make, most in (
            (lambda n: f"A.id := {nest('(', '1', ')', n)};", 196),
            (lambda n: f"A.id := {nest('abs(', '1', ')', n)};", 196),
            (lambda n: nest("{", "exit;", "}", n), 198),
        ):
            self.assert_limit("m.xml", lambda n, m=make: with_code(m(n)), most, "200 deep", 10**6)
            self.assert_limit("p.ccl", lambda n, m=make: ccl_with_code(m(n)), most + 1, "200 deep", 10**6)
        self.assertEqual(self.capped("eval", nest("(", "1", ")", 190), status=0).stdout, "1\n")
        self.assert_refused("200 deep", "eval", nest("(", "1", ")", 50_000))

    def test_nesting_of_types(self):
        self.assert_limit(
            "m.xml", lambda n: with_code(nest("vector(", "int32", ")", n) + " v;"), 197, "200 deep", 10**6
        )
        chained = "typedef vector(t#) t@;"
        self.assert_limit(
            "p.ccl",
            lambda n: f"DECLARE typedef integer t0; {series(chained, n)} END;{WINDOW}",
            200,
            "200 deep",
            10**5,
        )

    def test_inputs_of_a_join_or_a_pattern(self):
        self.assert_limit("m.xml", join, 64, "64 inputs", 5000)
        self.assert_limit("m.xml", pattern, 64, "64", 5000)
        query = f"{WINDOW}CREATE WINDOW J PRIMARY KEY (id) AS SELECT A.id FROM A"
        self.assert_limit(
            "p.ccl",
            lambda n: query + series(" LEFT JOIN A b# ON A.id = b#.id", n - 1) + ";",
            64,
            "64 so",
            5000,
        )

    def test_columns_of_a_key(self):
        column = '<Column name="c#" datatype="int32" key="true"/>'
        self.assert_limit(
            "m.xml",
            lambda n: model(SOURCE.replace("</", series(column, n - 1) + "</")),
            1000,
            "1000 col",
            100_000,
        )
        query = WINDOW + "CREATE WINDOW G PRIMARY KEY DEDUCED AS SELECT {} FROM A GROUP BY {};"
        self.assert_limit(
            "p.ccl",
            lambda n: query.format(series("A.id + # c#", n, ","), series("A.id + #", n, ",")),
            1000,
            "1000 col",
            50_000,
        )

    def test_length_of_a_name(self):
        self.assert_limit(
            "m.xml", lambda n: model(SOURCE.replace('"A"', f'"{"A" * n}"')), 1000, "1000 bytes", 10**6
        )
        self.assert_limit(
            "p.ccl", lambda n: f"{WINDOW}CREATE MEMORY STORE {'s' * n};", 1000, "1000 bytes", 10**6
        )

    def test_depth_of_imports(self):
        for n in range(33):
            self.write(f"{n + 1}.ccl", f"IMPORT '{n}.ccl';" if n else "")
        self.assert_limit("p.ccl", lambda n: f"IMPORT '{n}.ccl';{WINDOW}", 32, "32 deep")

    def test_number_of_imports(self):
        for n in range(10_000):
            self.write(f"{n}.ccl", "")
        self.assert_limit("p.ccl", lambda n: series("IMPORT '#.ccl';", n * 100) + WINDOW, 99, "10000 imports")

    def test_imports_that_multiply(self):
        for n in range(30):
            self.write(f"{n + 1}.ccl", f"IMPORT '{n}.ccl';" * 2 if n else "")
        self.assert_refused("10000 imports", "check", "30.ccl")


class RunningTest(LimitTest):
    def assert_stops(self, text, below, above, words, judges=("validate", "report")):
        """The model runs the events `below` to their end, and stops in those `above`."""
        self.write("m.xml", text)
        self.write("below.csv", below)
        self.write("above.csv", above)
        self.assertNotIn("[rejected]", self.capped("run", "m.xml", "--events", "below.csv", status=0).stderr)
        self.assert_refused(words, "run", "m.xml", "--events", "above.csv")
        for command in judges:
            self.assert_refused(words, command, "m.xml", "--events", "above.csv")

    def assert_code_stops(self, code, below, above, words, functions=""):
        text = with_code(code).replace("<Source", f"<Global>{functions}</Global><Source")
        self.assert_stops(text, f"A,i,{below}\n", f"A,i,{above}\n", words)
        self.assert_refused(words, "eval", f"{functions} {code.replace('A.id', str(above))} 0")

    def test_steps(self):
        self.assert_code_stops(
            "int32 i := A.id; while (i) i := i - 1;", 9_999_000, 10_000_001, "10000000 steps"
        )

    def test_string(self):
        code = "string s := 'x'; int32 i := A.id; while (i) { s := concat(s, s); i := i - 1; }"
        self.assert_code_stops(code, 26, 27, "64 MiB")

    def test_vector(self):
        self.assert_code_stops(
            "vector(int32) v := new vector(int32); resize(v, A.id);", 9_000_000, (1 << 26) + 1, "67108864"
        )

    def test_calls(self):
        function = "int32 f(int32 n) { if (n = 1) return 0; return f(n - 1); }"
        self.assert_code_stops("f(A.id);", 2000, 2001, "2000 deep", function)

    def test_local_variables(self):
        function = f"int32 f(int32 n) {{ {series('int32 v#;', 1023)} if (n = 1) return 0; return f(n - 1); }}"
        self.assert_code_stops("f(A.id);", 1020, 1030, "1048576 local", function)

    def test_times_between_two_events(self):
        text = with_code("").replace("</Method>", '</Method><Timer interval="1">{ }</Timer>')
        events = "@time,2000-01-01T00:00:00\nA,i,1\n@time,2000-{}T00:00:00\n"
        self.assert_stops(
            text, events.format("04-25"), events.format("04-27"), "10000000 times", ["validate"]
        )

    def test_open_attempts(self):
        text = pattern(2).replace("A[id=0]", "A[]").replace("1 seconds", "9999 seconds")
        self.assert_stops(text, "A,p,5\n" * 1_000_000, "A,p,5\n" * 1_000_001, "1000000 matches", judges=())

    def test_text_of_a_regular_expression(self):
        code = "regexp_firstsearch('{}', 'y')"
        self.capped("eval", code.format("x" * 65_535), status=0)
        self.assertIn("65535 bytes", self.capped("eval", code.format("x" * 65_536), status=1).stderr)

    def test_row_of_events(self):
        self.write("m.xml", model(SOURCE.replace("</", '<Column name="s" datatype="string"/></')))
        self.write("e.csv", f"A,i,1,{'x' * ((16 << 20) - 10)}\n")
        self.assertIn("equal", self.capped("validate", "m.xml", "--events", "e.csv", status=0).stdout)
        self.write("e.csv", f"A,i,1,{'x' * (17 << 20)}\n")
        for command in ("run", "validate", "report"):
            self.assertIn("16 MiB", self.capped(command, "m.xml", "--events", "e.csv", status=2).stderr)

    def test_attributes_of_an_event(self):
        self.write(
            "m.xml",
            model(SOURCE.replace("</", series('<Column name="c#" datatype="int32"/>', 19_999) + "</")),
        )
        self.write("e.xml", "<A id='1' " + series("c#='1' ", 19_999) + "/>")
        self.assertIn("A: 1 row", self.capped("run", "m.xml", "--events", "e.xml", status=0).stdout)
        self.write("e.xml", "<A id='1' " + series("c#='1' ", 500_000) + "/>")
        for command in ("run", "validate", "report"):
            self.assertIn(
                "more attributes", self.capped(command, "m.xml", "--events", "e.xml", status=2).stderr
            )

    def test_an_aggregate_forgets_a_stream(self):
        """All the values would take more than 150 MiB."""
        if is_sanitized():
            self.skipTest("a sanitizer's own memory would pass the cap")
        self.write(
            "p.ccl",
            "CREATE INPUT STREAM S SCHEMA (k integer, n integer);"
            "CREATE OUTPUT WINDOW W PRIMARY KEY DEDUCED AS "
            f"SELECT S.k, {series('min(S.n + #) AS m#', 32, ', ')} FROM S GROUP BY S.k;",
        )
        self.write("e.csv", "S,i,1,7\n" * 320_000)
        small = partial(resource.setrlimit, resource.RLIMIT_DATA, (100 << 20,) * 2)
        result = self.aleri2ccl("run", "p.ccl", "--events", "e.csv", "--window", "W", prepare=small)
        self.assertIn("W: 1 row\n", result.stdout)

    def test_streams_of_a_script(self):
        def script(count):
            streams = series("CREATE STREAM s# (v int);", count + 1)
            self.write(
                "s.sql",
                streams + series("INSERT INTO s@ SELECT v FROM s#;", count) + "INSERT INTO s0 VALUES (1);",
            )
            return "eval", "--file", "s.sql"

        self.capped(*script(200), status=0)
        self.assert_refused("200 streams", *script(201))

    def test_modules(self):
        def run_modules(depth, width, status):
            head = "CREATE MODULE M{} IN I OUT O BEGIN CREATE INPUT STREAM I SCHEMA (x integer);"
            text = head.format(0) + "CREATE OUTPUT STREAM O AS SELECT * FROM I; END;"
            for n in range(1, depth):
                text += head.format(n) + series(f"LOAD MODULE M{n - 1} AS L# IN I = I OUT O = O#;", width)
                text += f"CREATE OUTPUT STREAM O AS {series('SELECT * FROM O#', width, ' UNION ')}; END;"
            text += "CREATE INPUT STREAM S SCHEMA (x integer);"
            self.write("p.ccl", text + f"LOAD MODULE M{depth - 1} AS L IN I = S OUT O = R;")
            self.write("e.csv", "S,i,7\n")
            return self.capped("run", "p.ccl", "--events", "e.csv", "--window", "R", status=status)

        self.assertIn("R: 1 row\n", run_modules(32, 1, 0).stdout)
        self.assertIn("R: 4096 rows\n", run_modules(13, 2, 0).stdout)
        for depth, width in ((33, 1), (14, 2), (30, 2)):
            self.assertIn("too often or too deeply", run_modules(depth, width, 2).stderr)

    def test_a_late_difference_is_reported_without_shrinking(self):
        self.write("m.xml", model(SOURCE))
        self.write("p.ccl", WINDOW.replace(";", " KEEP 1 ROW;"))
        self.write("e.csv", "A,p,1\n" * 2_000_000 + "A,p,2\n")
        result = self.capped("validate", "m.xml", "p.ccl", "--events", "e.csv", status=1)
        self.assertIn("It first showed at e.csv:2000001.\n", result.stderr)
