"""Aggregates and maps in a running project, with updates and deletes, against values worked out here."""

import csv
import io
import math
import random
import statistics
from fractions import Fraction

from support import ProgramTest, model


def mean(values):
    return sum(values) / len(values)


def centred(xs, ys):
    return sum((x - mean(xs)) * (y - mean(ys)) for x, y in zip(xs, ys))


def ratio(a, b):
    return a / b if b else None


def root(value):
    return None if value is None else math.sqrt(value)


def linear(values):
    return sum(i * v for i, v in enumerate(values, 1)) / sum(range(len(values) + 1))


def smoothed(values):
    return values[0] if len(values) == 1 else (values[-1] + smoothed(values[:-1])) / 2


# Of the x that are not null, oldest first.
OF_VALUES = {
    "sum(x)": sum,
    "avg(x)": mean,
    "min(x)": min,
    "max(x)": max,
    "median(x)": statistics.median,
    "recent(x)": lambda v: v[-1],
    "lwm_avg(x)": linear,
    "weighted_avg(x)": linear,
    "exp_weighted_avg(x, 3)": smoothed,
    "meandeviation(x)": lambda v: mean([abs(x - mean(v)) for x in v]),
    "var_pop(x)": statistics.pvariance,
    "stddev_pop(x)": lambda v: root(statistics.pvariance(v)),
    "var_samp(x)": lambda v: ratio(centred(v, v), len(v) - 1),
    "stddev_samp(x)": lambda v: root(ratio(centred(v, v), len(v) - 1)),
}
# Of the pairs without a null.
OF_PAIRS = {
    "vwap(y, x)": lambda y, x: ratio(sum(a * b for a, b in zip(x, y)), sum(x)),
    "regr_avgx(y, x)": lambda y, x: mean(x),
    "regr_avgy(y, x)": lambda y, x: mean(y),
    "regr_sxx(y, x)": lambda y, x: centred(x, x),
    "regr_syy(y, x)": lambda y, x: centred(y, y),
    "regr_sxy(y, x)": centred,
    "covar_pop(y, x)": lambda y, x: centred(x, y) / len(x),
    "covar_samp(y, x)": lambda y, x: ratio(centred(x, y), len(x) - 1),
    "corr(y, x)": lambda y, x: ratio(centred(x, y), root(centred(x, x) * centred(y, y))),
    "regr_slope(y, x)": lambda y, x: ratio(centred(x, y), centred(x, x)),
    "regr_intercept(y, x)": lambda y, x: (
        mean(y) - centred(x, y) / centred(x, x) * mean(x) if centred(x, x) else None
    ),
    "regr_r2(y, x)": lambda y, x: (
        ratio(centred(x, y) ** 2, centred(x, x) * centred(y, y)) if centred(y, y) or not centred(x, x) else 1
    ),
}
# Of all the rows, as (y, x).
OF_ROWS = {
    "count(*)": len,
    "count(x)": lambda r: sum(x is not None for _, x in r),
    "count(distinct x)": lambda r: len({x for _, x in r} - {None}),
    "regr_count(y, x)": lambda r: sum(None not in row for row in r),
    "first(x)": lambda r: r[0][1],
    "any(x)": lambda r: r[0][1],
    "last(x)": lambda r: r[-1][1],
    "nth(2, x)": lambda r: r[2][1] if len(r) > 2 else None,
}


def expected(call, rows):
    values, pairs = [x for _, x in rows if x is not None], [row for row in rows if None not in row]
    if call in OF_ROWS:
        return OF_ROWS[call](rows)
    if call in OF_VALUES:
        return OF_VALUES[call](values) if values else None
    return OF_PAIRS[call](*zip(*pairs)) if pairs else None


class RunningTest(ProgramTest):
    def rows(self, project, events, *options):
        self.write("events.csv", "".join(f"{event}\n" for event in events))
        result = self.aleri2ccl("run", project, "--events", "events.csv", "--format", "csv", *options)
        self.stderr = result.stderr
        return list(csv.reader(io.StringIO(result.stdout)))[1:]

    def grouped(self, calls, events, columns="y float, x float"):
        items = ", ".join(f"{call} AS c{i}" for i, call in enumerate(calls))
        self.write(
            "p.ccl",
            f"""
            CREATE INPUT WINDOW T SCHEMA (id integer, g integer, {columns}) PRIMARY KEY (id);
            CREATE OUTPUT WINDOW A PRIMARY KEY DEDUCED AS SELECT T.g, {items} FROM T GROUP BY T.g;""",
        )
        return {int(g): cells for g, *cells in self.rows("p.ccl", events, "--window", "A")}


def change_log(seed, count, ids, groups, draw):
    """Random events, and the rows that they leave in each group, oldest first."""
    chance, live, events = random.Random(seed), {}, []
    for _ in range(count):
        key = chance.randrange(ids)
        if live.pop(key, None) and chance.random() < 0.5:
            events.append(f"T,d,{key},,,")
            continue
        live[key] = (chance.randrange(groups), draw(chance), draw(chance))
        events.append(f"T,p,{key}," + ",".join("" if v is None else repr(v) for v in live[key]))
    rows = {}
    for group, *pair in live.values():
        rows.setdefault(group, []).append(tuple(None if v is None else Fraction(v) for v in pair))
    return events, rows


class Aggregates(RunningTest):
    def test_each_function_follows_the_live_rows(self):
        events, groups = change_log(
            1, 4000, 200, 30, lambda c: c.choice([None, c.randrange(5) / 4, c.uniform(1, 9)])
        )
        for call in [*OF_VALUES, *OF_PAIRS, *OF_ROWS]:
            with self.subTest(call):
                found = self.grouped([call], events)
                self.assertEqual(found.keys(), groups.keys())
                for group, rows in groups.items():
                    want, cell = expected(call, rows), found[group][0]
                    self.assertEqual(cell == "", want is None)
                    self.assertAlmostEqual(float(cell or 0), float(want or 0), places=9)

    def test_float_sums_are_correctly_rounded(self):
        for least, most in [(-3, 3), (-60, 60), (-1074, -1000), (-1074, 1000), (990, 1010)]:
            events, groups = change_log(
                most, 5000, 600, 50, lambda c, a=least, b=most: math.ldexp(c.uniform(-1, 1), c.randint(a, b))
            )
            found = {
                g: list(map(float, cells)) for g, cells in self.grouped(["sum(x)", "max(x)"], events).items()
            }
            self.assertEqual(
                found,
                {
                    g: [float(sum(x for _, x in rows)), float(max(x for _, x in rows))]
                    for g, rows in groups.items()
                },
            )

    def test_a_tie_is_broken_by_the_smallest_term(self):
        events = [f"T,i,{i},1,,{x!r}" for i, x in enumerate([2.0**53, 1.0, 5e-324])]
        self.assertEqual(float(self.grouped(["sum(x)"], events)[1][0]), 2.0**53 + 2)

    def test_a_deleted_value_leaves_no_residue(self):
        events = [
            f"T,i,{i},1,,{x}" for i, x in enumerate(["0.5", "1e308", "1e308", "Infinity", "NaN", "1.5"])
        ]
        events += [f"T,d,{i},,," for i in range(1, 5)]
        self.assertEqual(
            self.grouped(["sum(x)", "avg(x)", "var_pop(x)", "max(x)"], events), {1: ["2", "1", "0.25", "1.5"]}
        )

    def test_variance_survives_a_large_mean(self):
        events = [f"T,i,{i},1,,{10**15 + i}" for i in range(3)]
        self.assertEqual(self.grouped(["var_samp(x)"], events), {1: ["1"]})

    def test_extremes_of_a_large_group(self):
        events = [f"T,i,{i},1,s{i:03}" for i in range(300)] + [f"T,d,{i},," for i in [*range(5, 290), 0, 299]]
        self.assertEqual(self.grouped(["min(s)", "max(s)"], events, "s string"), {1: ["s001", "s298"]})

    def test_value_inserted(self):
        events = ["T,i,1,1,,5", "T,i,2,1,,6", "T,u,1,1,,7", "T,i,3,2,,8", "T,i,4,2,,9", "T,d,3,,,"]
        self.assertEqual(self.grouped(["valueInserted(x)"], events), {1: ["7"], 2: [""]})


def cell(text):
    return '"' + text.replace('"', '""') + '"'


class Maps(RunningTest):
    def setUp(self):
        super().setUp()
        self.write(
            "m.xml",
            model(
                """
            <SourceStream id="T" store="mem">
              <Column name="id" datatype="int32" key="true"/>
              <Column name="m" datatype="map&lt;string,int32>"/><Column name="o" datatype="object"/>
            </SourceStream>
            <AggregateStream id="Sums" istream="T" store="mem">
              <ColumnExpression name="g" key="true">1</ColumnExpression>
              <ColumnExpression name="total">sum_map(T.m)</ColumnExpression>
            </AggregateStream>
            <ComputeStream id="Both" istream="T" store="mem">
              <ColumnExpression name="id" key="true">T.id</ColumnExpression>
              <ColumnExpression name="pair">map:combineByKey(T.m, T.o)</ColumnExpression>
            </ComputeStream>"""
            ),
        )

    def after(self, changes, *options):
        return self.rows(
            "m.xml", [f"T,{op},{key},{cell(m)},{cell(o)}" for op, key, m, o in changes], *options
        )

    def test_a_key_goes_with_its_last_contribution(self):
        changes = [
            (("i", 1, '{"a":5,"b":1,null:2}', "{}"), '{"a":5,"b":1,null:2}'),
            (("i", 2, '{"a":-5,"b":null,null:3}', "{}"), '{"a":0,"b":1,null:5}'),
            (("u", 1, '{"c":2147483647}', "{}"), '{"a":-5,"c":2147483647,null:3}'),
            (("u", 2, '{"c":1}', "{}"), '{"c":2147483648}'),
            (("u", 1, "", "{}"), '{"c":1}'),
            (("d", 2, "", ""), "{}"),
        ]
        for count, (_, total) in enumerate(changes, 1):
            self.assertEqual(self.after([c for c, _ in changes[:count]], "--window", "Sums"), [["1", total]])

    def test_floats_are_taken_back_out(self):
        events = [
            'T,i,1,1,"{1:0.1}"',
            'T,i,2,1,"{1:1e300,2:NaN}"',
            'T,i,3,1,"{1:Infinity}"',
            "T,d,2,,",
            "T,d,3,,",
        ]
        self.assertEqual(self.grouped(["sum_map(m)"], events, "m map<integer,float>"), {1: ["{1:0.1}"]})

    def test_a_null_argument_rejects_only_that_event(self):
        changes = [("i", 1, '{"a":1}', "{}"), ("i", 2, "{}", ""), ("u", 1, '{"a":2}', '{"a":[true],7:{}}')]
        self.assertEqual(self.after(changes, "--window", "Both"), [["1", '{"a":[2,[true]],7:[null,{}]}']])
        self.assertIn("argument 2 of combineByKey() is null", self.stderr)

    def test_cells_read_as_they_print(self):
        rows = self.after(
            [("i", 1, "{}", r' { "\u00e9\ud83d\ude00\n\"" : [1.5, 5000000000, null] } ')],
            "--query",
            "SELECT o FROM T",
        )
        self.assertEqual(rows, [['{"é😀\\n\\"":[1.5,5000000000,null]}']])

    def test_bad_cells_are_refused(self):
        for m, o in [
            ('{"a":1.5}', ""),
            ("{1:1}", ""),
            ('{"a":1,"a":2}', ""),
            ('{"a":1', ""),
            ("[]", ""),
            ("{} x", ""),
            ("", r'{"\ud83d":1}'),
            ("", "[" * 100000),
        ]:
            with self.subTest(m):
                self.write("bad.csv", f"T,i,1,{cell(m)},{cell(o)}\n")
                result = self.aleri2ccl("run", "m.xml", "--events", "bad.csv", status=2)
                self.assertIn("must be a map such as", result.stderr)

    def test_a_query_reads_the_final_rows(self):
        changes = [
            ("i", 1, '{"a":1}', "{}"),
            ("i", 2, '{"a":2}', "{}"),
            ("i", 3, '{"b":4}', "{}"),
            ("d", 1, "", ""),
        ]
        self.assertEqual(
            self.after(changes, "--query", 'SELECT sum_map(m), max(m["a"]) FROM T'), [['{"a":2,"b":4}', "2"]]
        )
        for query, status in [
            ("SELECT x FROM T", 1),
            ("SELECT count(*) FROM T EXPECT 3", 1),
            ("SELECT 1; SELECT 2", 2),
        ]:
            result = self.aleri2ccl("run", "m.xml", "--events", "events.csv", "--query", query, status=status)
            self.assertIn("<query>:1:", result.stderr)

    def test_a_query_reads_what_a_stream_emitted(self):
        self.write(
            "s.ccl",
            """
            CREATE INPUT STREAM S SCHEMA (g integer, n integer);
            CREATE OUTPUT WINDOW A PRIMARY KEY DEDUCED AS SELECT S.g, max(S.n) AS top FROM S GROUP BY S.g;""",
        )
        events = ["S,i,1,3", "S,i,1,9", "S,i,1,3"]
        self.assertEqual(self.rows("s.ccl", events, "--query", "SELECT sum(n) FROM S"), [["15"]])
        self.assertEqual(self.rows("s.ccl", events, "--query", "SELECT * FROM A"), [["1", "9"]])
