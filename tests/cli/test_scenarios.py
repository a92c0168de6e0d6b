"""One test for each case of scenarios.txt, which describes its own form. A model also runs as converted."""

import random
import re
from pathlib import Path

from support import ProgramTest, model

COLUMNS = (
    '<Column name="id" datatype="int32" key="true"/><Column name="s" datatype="string"/>'
    '<Column name="n" datatype="int32"/>'
)
MODEL_PRELUDE = '<Store id="none" kind="stateless"/>\n' + "".join(
    f'<SourceStream id="{name}"><COLUMNS/></SourceStream>\n' for name in "ABC"
)
CCL_PRELUDE = (
    "CREATE SCHEMA Cols (id integer, s string, n integer);\n"
    + "".join(f"CREATE INPUT WINDOW {name} SCHEMA Cols PRIMARY KEY (id);\n" for name in "ABC")
    + "".join(f"CREATE INPUT STREAM {name} SCHEMA Cols;\n" for name in "STU")
)


def whole_model(text):
    text = re.sub(r"<(\w+Stream) (?![^>]*store=)", r'<\1 store="mem" ', MODEL_PRELUDE + text)
    text = text.replace("<COLUMNS/>", COLUMNS)
    return model(re.sub(r"SAY\((.*?) => (.*?)\);", r"output [id = ++said; | s = \1; n = \2;];", text))


def tagged_csv(words):
    def line(word):
        return (
            f"@time,2000-01-01T00:{int(word[1:]) // 60:02}:{int(word[1:]) % 60:02}"
            if word[0] == "@"
            else word
        )

    return "".join(f"{line(word)}\n" for word in ["@0", *words])


class ScenarioTest(ProgramTest):
    def projects(self, text, steps):
        if not text.lstrip().startswith("<"):
            return [self.write("project.ccl", CCL_PRELUDE + text)]
        source = self.write("model.xml", whole_model(text))
        if any(word == "unconverted" for word, _ in steps):
            return [source]
        return [
            source,
            self.write("converted.ccl", self.aleri2ccl("convert", source, "--allow", "split-effects").stdout),
        ]

    def follow(self, project, steps):
        events, xml, result = [], None, None
        for number, (word, rest) in enumerate(steps):
            if word in ("events", "xml"):
                events += rest.split() if word == "events" else []
                xml = rest if word == "xml" else None
                path = self.write("events.xml", xml) if xml else self.write("events.csv", tagged_csv(events))
                status = 2 if steps[number + 1][0] == "stops" else 0
                out = f"{project.stem}-{number}"
                result = self.aleri2ccl("run", project, "--events", path, "--out", out, status=status)
            elif word in ("says", "stops"):
                self.assertRegex(result.stderr, rest)
            elif word == "lacks":
                self.assertEqual(
                    [name for name in rest.split() if (self.folder / out / f"{name}.csv").exists()], []
                )
            elif word != "unconverted":
                self.assertEqual(
                    self.read(f"{out}/{word}.csv").splitlines()[1:], rest.split(), f"{word} in {out}"
                )

    def test_open_matches_and_large_windows_cost_little_for_each_event(self):
        count = 100000
        project = self.write(
            "large.ccl",
            CCL_PRELUDE
            + """
            CREATE STREAM Pairs AS SELECT A.id FROM A, S MATCHING [1 HOUR: A, S] ON A.id = S.id;
            CREATE FLEX F IN A, T OUT STREAM Sums SCHEMA (total long) BEGIN
                DECLARE eventCache(A[]) everything; long running; END;
                ON A { running := sum(everything.n); };
                ON T { long total := running; for (row in A_stream) total := total + row.n;
                       output [total = total]; };
            END;""",
        )
        rows = [f"A,i,{i},x,1" for i in range(count)] + [f"S,i,{i},x,1" for i in range(count)] + ["T,i,1,x,1"]
        self.aleri2ccl("run", project, "--events", self.write("events.csv", tagged_csv(rows)), "--out", "out")
        self.assertEqual(self.read("out/Pairs.csv").split()[1:], [str(i) for i in range(count)])
        self.assertEqual(self.read("out/Sums.csv").split()[1:], [str(2 * count)])

    def test_extremes_are_right_after_every_change(self):
        project = self.write(
            "extremes.ccl",
            CCL_PRELUDE
            + """
            CREATE WINDOW E PRIMARY KEY DEDUCED AS
                SELECT 1 AS k, min(A.s) AS low, max(A.n) AS high FROM A GROUP BY 1;
            CREATE FLEX F IN E, S OUT STREAM Seen SCHEMA (low string, high integer) BEGIN
                ON E {}; ON S { for (row in E_stream) output [low = row.low; high = row.high]; };
            END;""",
        )
        chance, live, rows, expected = random.Random(1), {}, [], []
        for step in range(6000):
            key = chance.randrange(300)
            if chance.random() < (0.2, 0.9)[step // 1000 % 2]:
                live.pop(key, None)
                rows.append(f"A,s,{key},,")
            else:
                live[key] = (f"s{chance.randrange(100)}", chance.randrange(100))
                rows.append(f"A,p,{key},{live[key][0]},{live[key][1]}")
            rows.append("S,i,0,,")
            if live:
                expected.append(f"{min(s for s, _ in live.values())},{max(n for _, n in live.values())}")
        self.aleri2ccl("run", project, "--events", self.write("events.csv", tagged_csv(rows)), "--out", "out")
        self.assertEqual(self.read("out/Seen.csv").split()[1:], expected)

    def test_a_large_dictionary_may_be_replaced_or_dropped_between_events(self):
        project = self.write(
            "counts.ccl",
            CCL_PRELUDE
            + """
            CREATE FLEX F IN A OUT STREAM Counts SCHEMA (n integer) BEGIN
                DECLARE dictionary(string, integer) seen; END;
                ON A {
                    if (A.n = 1) seen := new dictionary(string, integer);
                    if (A.n = 2) seen := null;
                    seen[A.s] := firstnonnull(seen[A.s], 0) + 1;
                    output [n = firstnonnull(seen[A.s], 0)];
                };
            END;""",
        )
        orders = {4003: 1, 8005: 2, 8100: 1}
        rows = [f"A,p,{i % 3000},key{i % 1500},{orders.get(i, 0)}" for i in range(12000)]
        expected = [i // 1500 + 1 for count in (4003, 4002) for i in range(count)]
        expected += [0] * 95 + [i // 1500 + 1 for i in range(3900)]
        self.aleri2ccl("run", project, "--events", self.write("events.csv", tagged_csv(rows)), "--out", "out")
        self.assertEqual(self.read("out/Counts.csv").split()[1:], list(map(str, expected)))


def make_test(case):
    text = "".join(line for line in case.splitlines(keepends=True) if not line.startswith("> "))
    steps = re.findall(r"^> (\w+):? ?(.*)$", case, re.MULTILINE)

    def test(self):
        self.assertGreater(len(steps), 1)
        for project in self.projects(text, steps):
            with self.subTest(project.name):
                self.follow(project, steps)

    return test


PARTS = re.split(r"^== (.*)\n", Path(__file__).with_name("scenarios.txt").read_text(), flags=re.MULTILINE)
for title, body in zip(PARTS[1::2], PARTS[2::2]):
    setattr(ScenarioTest, "test_" + re.sub(r"\W+", "_", title), make_test(body))
