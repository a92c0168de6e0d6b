"""eval: expressions, queries, scripts, and the rules of combineByKey and sum_map."""

from support import ProgramTest


def over(items, *rows, rest=""):
    """A query over rows of one column, `m`."""
    return f"SELECT {items} FROM (VALUES {', '.join(f'({row})' for row in rows)}) AS t(m) {rest}"


class EvalTest(ProgramTest):
    def assert_prints(self, cases):
        for code, printed in cases.items():
            with self.subTest(code):
                result = self.aleri2ccl("eval", code)
                self.assertEqual((result.stdout, result.stderr), (printed and printed + "\n", ""))

    def assert_fails(self, cases):
        for code, message in cases.items():
            with self.subTest(code):
                result = self.aleri2ccl("eval", code, status=1)
                self.assertEqual(result.stdout, "")
                self.assertIn(message, result.stderr)


class Expressions(EvalTest):
    def test_values(self):
        self.assert_prints(
            {
                "-1 + 3": "2",
                "null = null": "0",
                "true": "true",
                "2 minutes": "120000000",
                "1.25d2 * 2": "2.50",
                "\"it's\" + 'x' -- a comment": '"it\'sx"',
                "[1, NaN, -Infinity, null]": "[1,NaN,-Infinity,null]",
                "[[], ['a', 1]]": '[[],["a",1]]',
                "[a = 1; | b = 'x'].b": '"x"',
                "map{NULL:1, 2:3}": "{2:3,null:1}",
                "[map{'a':1}['a'], map{'a':1}['b'], map{null:5}[null], size(map{1:2, 3:4})]": "[1,null,5,2]",
                "[map{1:2, 3:4} = {3:4, 1:2}, map{1:2} = map{1:3}, map{1:null} = map{}]": "[1,0,0]",
            }
        )

    def test_statements_come_first(self):
        self.assert_prints(
            {
                "integer `a b` := 1; while (`a b` < 100) `a b` := `a b` * 3; `a b`;": "243",
                "long f(long n) { if (n < 2) return 1; return n * f(n - 1); } f(20)": "2432902008176640000",
                "vector(integer) v; push_back(v, 4); v": "[4]",
            }
        )

    def test_faults_have_their_place(self):
        self.assert_fails(
            {
                "1 + 4 / 0": "<eval>:1:7: error: division by zero [evaluation]",
                "1 +": "<eval>:1:4: error: expected an expression",
                "1 2": "<eval>:1:3: error: expected an operator",
                '"open': "this string is never closed",
                "sum(1)": "[aggregate]",
                "foreign(lib, f, int32)": "can't be run here",
            }
        )

    def test_an_endless_loop_passes_a_limit(self):
        self.assertIn("may never end", self.aleri2ccl("eval", "while (1) {} 0", status=2).stderr)

    def test_code_or_a_file_is_needed(self):
        self.aleri2ccl("eval", status=2)
        self.aleri2ccl("eval", "1", "--file", "-", status=2)
        self.aleri2ccl("eval", "--file", "absent.sql", status=2)


class CombineByKey(EvalTest):
    def test_rules(self):
        self.assert_prints(
            {
                "map:combineByKey({'s':'a', 'v':1}, {'s':'b', 'p':2})": (
                    '{"s":["a","b"],"v":[1,null],' '"p":[null,2]}'
                ),
                "combineByKey({'z':1}, {}, {'a':3})": '{"z":[1,null,null],"a":[null,null,3]}',
                "combineByKey({}, {})": "{}",
                "combineByKey({null:1, 'a':null}, {null:2})": '{"a":[null,null],null:[1,2]}',
                "size(combineByKey({1:0}, {1L:0}, {1.0:0}, {'1':0}, {1:0}))": "4",
                "combineByKey({NaN:1, 0.0:2}, {NaN:3, -0.0:4})": "{NaN:[1,3],0:[2,null],-0:[null,4]}",
                "combineByKey({'k':[7]}, {'k':{'x':1}}, {'k':0.5})": '{"k":[[7],{"x":1},0.5]}',
            }
        )

    def test_bad_arguments(self):
        self.assert_fails(
            {
                "combineByKey({})": "does not take 1 argument",
                "combineByKey({}, 'x')": "argument 2 of combineByKey() must be a map",
                "combineByKey({}, null)": "1:18: error: argument 2 of combineByKey() is null",
                "object o := 's'; combineByKey(o, {})": "argument 1 of combineByKey() is not a map",
            }
        )


class SumMap(EvalTest):
    def test_rules(self):
        self.assert_prints(
            {
                over("sum_map(m)", "{2:1, 1:2}", "null", "{1:3, 5:null}"): "{2:1,1:5}",
                over("sum_map(m)", "{null:1, 'a':2}", "{null:3}"): '{"a":2,null:4}',
                over("sum_map(m)", "{1:4}", "{1:-4}"): "{1:0}",
                over("sum_map(m)", "null"): "{}",
                over("sum_map(m)", "{1:1}", rest="WHERE 0"): "{}",
                over("sum_map(m)", "{1:2000000000}", "{1:2000000000}"): "{1:4000000000}",
                over("sum_map(m)", "{1:0.10d2}", "{1:0.20d2}"): "{1:0.30}",
                over(
                    "sum_map(m)", "{1:1e30, 2:Infinity}", "{1:1.0, 2:-Infinity}", "{1:-1e30}"
                ): "{1:1,2:NaN}",
            }
        )

    def test_objects_add_by_the_types_of_their_values(self):
        self.assert_prints(
            {
                "CREATE TABLE t (m object);"
                " INSERT INTO t VALUES ({1:1, 2:1, 3:1}), ({1:0.5}), ({2:0.25d2}), ({3:2L});"
                "SELECT sum_map(m) FROM t": "{1:1.5,2:1.25,3:3}"
            }
        )

    def test_only_numbers_add(self):
        table = "CREATE TABLE t (m object); INSERT INTO t VALUES ({}); SELECT sum_map(m) FROM t"
        self.assert_fails(
            {
                over("sum_map(m)", "{1:'a'}"): "sum_map() adds numbers",
                over("sum_map(m)", "3"): "must be a map",
                table.format("{1:[2]}"): "sum_map() adds numbers",
                table.format("3"): "is not a map",
            }
        )

    def test_wrapping_is_warned_of(self):
        result = self.aleri2ccl("eval", over("sum_map(m)", f"{{1:{2**63 - 1}}}", "{1:1}"))
        self.assertEqual(result.stdout, f"{{1:{-(2**63)}}}\n")
        self.assertIn("[sum-wrapped]", result.stderr)


class Queries(EvalTest):
    PAIRS = "FROM (VALUES ('b', 1), (null, 2), ('a', 3), ('b', 1), (null, 5)) AS t(k, n)"

    def test_clauses(self):
        self.assert_prints(
            {
                "SELECT 1, 'a'": '1\t"a"',
                f"SELECT * {self.PAIRS} WHERE t.n < 2": '"b"\t1\n"b"\t1',
                f"SELECT k, sum(n) {self.PAIRS} GROUP BY k": '"b"\t2\nnull\t7\n"a"\t3',
                f"SELECT k, count(*) AS c {self.PAIRS} GROUP BY 1"
                " ORDER BY c DESC, k": 'null\t2\n"b"\t2\n"a"\t1',
                f"SELECT k {self.PAIRS} GROUP BY k HAVING sum(n) > 2 ORDER BY max(n)": '"a"\nnull',
                f"SELECT n % 2 AS odd, median(n) {self.PAIRS} GROUP BY odd ORDER BY 1": "0\t2\n1\t2",
                f"SELECT count(*), sum(n), last(k) {self.PAIRS} WHERE n > 9": "0\tnull\tnull",
                f"SELECT count(*) {self.PAIRS} WHERE n > 9 GROUP BY k": "",
                over("6 / sum(m)", 0, 2): "3",
                over("sum(m), avg(m)", 2**31 - 1, 1): f"{-(2**31)}\t{2**30}",
                over("sum(m), avg(m), lwm_avg(m)", "0.10d2", "0.25d2"): "0.35\t0.17\t0.20",
                over("xmlserialize(xmlagg(xmlparse(m)))", "'<a/>'", "null", "'<b/>'"): '"<a/><b/>"',
            }
        )

    def test_faults(self):
        self.assert_fails(
            {
                f"SELECT k, n {self.PAIRS} GROUP BY k": "1:11: error: this uses a column that is neither",
                f"SELECT k, sum(n) {self.PAIRS}": "neither grouped nor aggregated",
                f"SELECT k {self.PAIRS} WHERE sum(n) > 1": "[aggregate]",
                f"SELECT sum(n) {self.PAIRS} GROUP BY 1": "can't be grouped by an aggregate",
                f"SELECT k {self.PAIRS} ORDER BY 2": "no item of this number",
                "SELECT * FROM (VALUES (1), (1, 2))": "expected a row of 1 value, found 2",
                "SELECT * FROM absent": "[unknown-stream]",
                "SELECT *": "[syntax]",
                over("m", 1, "'a'"): "does not go with",
                over("1 / m", 1, 0): "division by zero",
                over("sum(to_decimal(m, 2, 0))", 99, 1): "too large",
            }
        )

    def test_expect(self):
        for query, right, wrong in [
            (over("sum(m)", 1, 2), "3.0", "4"),
            (over("sum_map(m)", "{1:2, 3:4}"), "{3:4, 1:2}", "{1:2}"),
            (over("m", 1, 2), "[1, 2]", "[2, 1]"),
            (over("m, null", "intdate(0)"), "[['1970-01-01', null]]", "[['1970-01-02', null]]"),
        ]:
            with self.subTest(query):
                self.aleri2ccl("eval", f"{query} EXPECT {right}")
                self.assertIn(
                    "[unexpected]", self.aleri2ccl("eval", f"{query} EXPECT {wrong}", status=1).stderr
                )


class Scripts(EvalTest):
    def test_tables(self):
        self.write(
            "s.sql",
            """
            CREATE TABLE t (day DATE NOT NULL, m MAP<DATETIME, INT>, note VARCHAR(3))
            DUPLICATE KEY(day) BUCKETS 2;
            CREATE TABLE u (day DATE);
            INSERT INTO t (m, day) VALUES (map{'2020-02-03 04:05:06':7}, '2020-02-03');  -- no note
            INSERT INTO u SELECT day FROM t;
            SELECT * FROM t; SELECT * FROM u;
        """,
        )
        self.assertEqual(
            self.aleri2ccl("eval", "--file", "s.sql").stdout,
            '"2020-02-03"\t{"2020-02-03T04:05:06":7}\tnull\n"2020-02-03"\n',
        )

    def test_a_standing_query_drops_only_the_row_that_fails(self):
        result = self.aleri2ccl(
            "eval",
            "--file",
            "-",
            status=1,
            stdin="""
            CREATE STREAM a (n int); CREATE STREAM b (n int); CREATE SINK STREAM c (total long);
            INSERT INTO a VALUES (1);
            @info(name = 'first') INSERT INTO b SELECT 12 / n FROM a;
            INSERT INTO c SELECT sum(n) FROM b;
            INSERT INTO a VALUES (2), (0), (3);
            SELECT * FROM c
        """,
        )
        self.assertEqual(result.stdout, "6\n10\n")
        self.assertIn("division by zero", result.stderr)

    def test_faults(self):
        table = "CREATE STREAM t (n INT, m MAP<INT, INT>);"
        self.assert_fails(
            {
                f"{table} INSERT INTO t VALUES (3000000000, null)": "does not fit the column 'n'",
                f"{table} INSERT INTO t VALUES (1, map{{1:1.5}})": "does not fit the column 'm'",
                f"{table} INSERT INTO t VALUES (1)": "expected a row of 2 values",
                f"{table} INSERT INTO t (x) VALUES (1)": "has no column 'x'",
                f"{table} INSERT INTO t SELECT 1": "the query gives 1",
                f"{table} INSERT INTO t SELECT * FROM t;"
                " INSERT INTO t VALUES (1, null)": "fed by its own rows",
                f"{table} {table}": "exists already",
                f"{table} DROP TABLE t": "expected CREATE, INSERT or SELECT",
                "CREATE TABLE t (n INT) SELECT 1": "expected ';'",
                "CREATE TABLE t (n LARGEINT)": "expected a column's type",
            }
        )
