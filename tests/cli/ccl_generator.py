"""Seeded CCL projects that cover the grammar, each with its other spellings and its meaningful edits.

A project is a tree of lists and strings, with three kinds of choice in it. In strings, words in capitals are
keywords. As a program, this writes projects to a file, with a form feed between them.
"""

import random
import re
import sys
from pathlib import Path


class Same:
    """Spellings of one thing."""

    def __init__(self, *spellings):
        self.spellings = spellings


class Edit:
    """Things that all mean something else. The first is in the project, and each other is an edit of it."""

    def __init__(self, *meanings):
        self.meanings = meanings


class AnyOrder:
    def __init__(self, separator, *items):
        self.separator, self.items = separator, items


def default(text):
    return Same("", text)


def parenthesized(*node):
    return Same(list(node), ["(", *node, ")"])


def body(*statement):
    return Same(list(statement), ["{", *statement, "}"], ["{ {", *statement, "} }"])


def edits(node):
    """Each (Edit, index of a meaning) that changes the project."""
    if isinstance(node, Edit):
        return [(node, i) for i in range(1, len(node.meanings))] + edits(node.meanings[0])
    if isinstance(node, Same):
        return edits(node.spellings[0])
    children = node.items if isinstance(node, AnyOrder) else [] if isinstance(node, str) else node
    return [edit for child in children for edit in edits(child)]


def render(project, seed, edit=(None, 0)):
    """The project's text, with the spellings, aliases and layout that the seed picks."""
    rng = random.Random(seed)

    def text(node):
        if isinstance(node, str):
            return node
        if isinstance(node, Same):
            return text(rng.choice(node.spellings))
        if isinstance(node, Edit):
            return text(node.meanings[edit[1] if node is edit[0] else 0])
        if isinstance(node, AnyOrder):
            return f" {node.separator} ".join(map(text, rng.sample(node.items, len(node.items))))
        return " ".join(map(text, node))

    def respell(match):
        word = match[0]
        if word[0] == "@":
            return f"{word[1:]}_{seed}"
        if word[0] == " ":
            return rng.choice((" ", " ", " ", " ", "\n", "\t ", "\r\n", " /* a remark */ ", " // a remark\n"))
        return word if word[0] == "'" else rng.choice((word, word.lower(), word.title()))

    return re.sub(r"'[^']*'|@\w+| +|\b[A-Z]{2,}\b", respell, text(project)) + "\n"


class Generator:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def one(self, *meanings):
        """Any of them, with the others as its edits."""
        return Edit(*self.rng.sample(meanings, len(meanings)))

    def maybe(self, *node):
        return Edit(list(node), "") if self.rng.random() < 0.8 else Edit("", list(node))

    def count(self):
        n = self.rng.randrange(2, 500)
        return Edit(str(n), str(n + 1))

    def interval(self):
        n = self.rng.randrange(2, 50)
        return Edit(Same(f"{n} MINUTES", f"{n * 60} SECONDS", f"{n - 1} MINUTES 60 SEC"), f"{n} HOURS")

    def number(self, names, depth=2):
        """An integer expression that may stand as an operand."""

        def operand():
            return self.number(names, depth - 1)

        forms = [self.count, lambda: self.one(*names)]
        if depth:
            forms += [
                lambda: ["(", operand(), self.one("+", "-", "*", "/", "%"), operand(), ")"],
                lambda: ["(", Edit(["7 -", parenthesized("3 * 2")], "(7 - 3) * 2"), "+", operand(), ")"],
                lambda: ["(", Edit(Same("9 - 4 - 1", "(9 - 4) - 1"), "9 - (4 - 1)"), ")"],
                lambda: [self.one("ABS", "SIGN", "-"), "(", operand(), ")"],
                lambda: ["CAST(INTEGER,", self.literal(), ")"],
                lambda: [
                    "CASE WHEN",
                    self.test(names, depth - 1),
                    "THEN",
                    operand(),
                    self.maybe("ELSE 0"),
                    "END",
                ],
                lambda: ["CASE", operand(), "WHEN", self.count(), "THEN 1 ELSE", operand(), "END"],
            ]
        return parenthesized(self.rng.choice(forms)())

    def literal(self):
        instant = Same("TIMESTAMP '2010-05-04'", "TIMESTAMP '2010-05-04 00:00:00'")
        return self.one(
            "1", "1L", Same("1.0", "1.00", "10.0e-1"), Same("1.5d", "1.50d"), "1.5d2", "TRUE", instant
        )

    def test(self, names, depth=1):
        def operand():
            return self.number(names, depth)

        forms = [
            lambda: [operand(), self.one("=", Same("<>", "!="), "<", "<=", ">", ">="), operand()],
            lambda: [operand(), self.one("IS NULL", "IS NOT NULL", "IN (1, 2)", "IN (1, 3)")],
            lambda: [self.one("'ab'", "'Ab'", "'a b'", "'a  b'"), self.one("LIKE", "="), "'a%'"],
        ]
        if depth:
            forms += [
                lambda: [self.maybe("NOT"), "(", self.test(names, 0), ")"],
                lambda: [
                    "(",
                    self.test(names, 0),
                    ")",
                    self.one("AND", "OR", "XOR"),
                    "(",
                    self.test(names, 0),
                    ")",
                ],
            ]
        return parenthesized(self.rng.choice(forms)())

    def statement(self, names, depth=2):
        def inner():
            return ["{", self.statement(names, depth - 1), "}"]

        def assignment():
            return [self.one("total", "spare"), ":=", self.number(names, 1), ";"]

        forms = [lambda: body(assignment()), lambda: self.one("total++;", "--total;", "")]
        if depth:
            forms += [
                lambda: ["if (", self.test(names), ")", inner(), self.maybe("else", body(assignment()))],
                lambda: [
                    "if (total = 1)",
                    inner(),
                    "else",
                    body("if (spare = 2)", inner(), "else", body(assignment())),
                ],
                lambda: [
                    "while (",
                    self.test(names),
                    ") {",
                    inner(),
                    self.one("break;", "continue;", ""),
                    "}",
                ],
                lambda: [
                    "switch (total) { case",
                    self.count(),
                    ":",
                    inner(),
                    self.maybe("break;"),
                    "default:",
                    inner(),
                    "}",
                ],
                lambda: ["{", Same("INTEGER p, q := 1;", "INTEGER p; INTEGER q := 1;"), inner(), "}"],
                lambda: ["if (total > 0)", Edit("{ total := 1; spare := 2; }", "total := 1; spare := 2;")],
                lambda: self.one("total := 3; spare := total;", "spare := total; total := 3;"),
            ]
        return self.rng.choice(forms)()

    def declarations(self):
        names = ["total", "spare"]
        return [
            "DECLARE",
            Edit(
                "INTEGER total := 1; INTEGER spare := total;", "INTEGER spare := total; INTEGER total := 1;"
            ),
            default("END; DECLARE"),
            AnyOrder(
                "",
                [self.maybe("PARAMETER"), "INTEGER size :=", self.count(), ";"],
                ["typedef [ INTEGER k;", self.maybe("|"), "STRING v; ] pair_t;"],
                [self.one("vector(LONG)", "vector(FLOAT)", "dictionary(STRING, LONG)"), "held;"],
                [
                    "INTEGER twice(INTEGER n) {",
                    self.statement(names),
                    "return",
                    self.number(["n", "total"]),
                    "; }",
                ],
            ),
            "END;",
        ]

    def stores(self):
        memory = ["PROPERTIES", AnyOrder(",", "INDEXTYPE = 'tree'", "INDEXSIZEHINT = 8")]
        log = AnyOrder(",", ["FILENAME =", self.one("'a'", "'A'")], ["MAXFILESIZE =", Edit("64", "8")])
        return AnyOrder(
            "",
            [
                "CREATE",
                Edit("DEFAULT", ""),
                "MEMORY STORE mem",
                Edit(default(memory), "PROPERTIES INDEXTYPE = 'hash'"),
                ";",
            ],
            ["CREATE LOG STORE disk PROPERTIES", log, default(", SYNC = FALSE, CKCOUNT = 10000"), ";"],
            [
                "CREATE LIBRARY lib LANGUAGE",
                self.one("C", "JAVA"),
                "FROM",
                self.one("'x.so'", "'y.so'"),
                "(",
                AnyOrder("", "INTEGER f(INTEGER);", ["FLOAT g(", self.one("", "LONG", "LONG, LONG"), ");"]),
                ");",
            ],
            ["IMPORT", self.one("'absent.ccl'", "'lost.ccl'"), ";"],
        )

    def keep(self):
        rows = [self.count(), "ROWS", Edit(default("SLACK 1"), "SLACK 5"), self.maybe("PER (a)")]
        return ["KEEP", self.one(rows, self.interval(), ["EVERY", self.interval()])]

    def inputs(self):
        kind = self.one(
            "MONEY", "MONEY(4)", "MONEY(2)", "DECIMAL(9, 2)", Same("DATE", "SECONDDATE"), "BINARY", "TIME"
        )
        columns = [
            Edit("id LONG, a INTEGER, b INTEGER", "id LONG, b INTEGER, a INTEGER"),
            ",",
            self.one("c", "C"),
            kind,
        ]
        head = "CREATE INPUT WINDOW Trades SCHEMA"
        aging = [
            "AGES EVERY",
            self.interval(),
            "SET",
            self.one("a", "b"),
            Edit(default("1 TIMES"), "3 TIMES"),
        ]
        return AnyOrder(
            "",
            [
                Same(
                    [head, "(", columns, ")"],
                    ["CREATE SCHEMA @row (", columns, ");", head, "@row"],
                    [
                        "CREATE SCHEMA @base (",
                        columns,
                        "); CREATE SCHEMA @row INHERITS FROM @base;",
                        head,
                        "@row",
                    ],
                ),
                "PRIMARY KEY",
                Edit("(id)", "(id, a)"),
                Edit(default("STORE mem"), "STORE disk"),
                self.one(default("KEEP ALL"), self.keep()),
                self.maybe(aging),
                self.maybe("AUTOGENERATE (id)", Edit(default("FROM 0"), "FROM 9")),
                self.maybe("GUARANTEE DELIVERY"),
                ";",
            ],
            [
                "CREATE INPUT WINDOW",
                Same("Quotes", '"Quotes"'),
                'SCHEMA (id LONG, a INTEGER, "order" INTEGER) PRIMARY KEY (id);',
            ],
            [
                "CREATE INPUT STREAM Ticks SCHEMA (id LONG, a INTEGER, b INTEGER)",
                self.maybe("WHERE", self.test(["a", "b"])),
                ";",
            ],
            [
                "CREATE REFERENCE Rates SCHEMA (id LONG) PRIMARY KEY (id) PROPERTIES password =",
                self.one("'p'", "'q'"),
                ";",
            ],
        )

    def create(self, name, shape="WINDOW"):
        return ["CREATE", self.one(default("LOCAL"), "OUTPUT"), shape, name]

    def join(self):
        kind = self.one(default("INNER"), *([word, default("OUTER")] for word in ("LEFT", "RIGHT", "FULL")))
        return [
            self.create("Joined"),
            "PRIMARY KEY",
            self.one("(id)", "DEDUCED"),
            "AS SELECT @t.id",
            default("AS id"),
            ",",
            self.number(["@t.a", "@q.a", "@r.a", '@q."order"']),
            default("AS"),
            self.one("value1", "Value1"),
            "FROM Trades",
            default("AS"),
            "@t",
            kind,
            "JOIN Quotes",
            Edit(default("(STATIC)"), "(DYNAMIC)"),
            "@q ON",
            AnyOrder("=", "@t.id", "@q.id"),
            self.maybe("AND", AnyOrder("=", "@t.a", "@q.a")),
            "LEFT JOIN Quotes @r ON @r.id =",
            self.one("@t.id", "@q.id"),
            ";",
        ]

    def aggregate(self):
        names = [Same("@g.a", "a"), Same("@g.b", "b")]
        value = self.one("COUNT(*)", "COUNT(@g.b)", "COUNT(DISTINCT b)", ["SUM(", self.number(names), ")"])
        return [
            self.create("Totals"),
            "PRIMARY KEY DEDUCED AS SELECT @g.a,",
            value,
            "AS n FROM Ticks @g",
            self.one("", "KEEP ALL", self.keep()),
            self.maybe("WHERE", self.test(names)),
            self.maybe("GROUP FILTER RANK() <", self.count()),
            "GROUP BY",
            Edit("@g.a", "@g.a, @g.b"),
            self.maybe("GROUP ORDER BY b", self.one(default("ASC"), Same("DESC", "DESCENDING"))),
            self.maybe("HAVING MAX(b) >", self.count()),
            ";",
        ]

    def union(self):
        star = Same("*", "@u.*", "id, a, b", "@u.id AS id, @u.a AS a, @u.b")
        first, second = ["SELECT", star, "FROM Ticks @u"], "SELECT id, a, b FROM Ticks WHERE a > 0"
        rule = self.one("HASH (id)", "HASH (a)", "ROUNDROBIN", ["{ return", self.count(), "; }"])
        return [
            self.create("Both", "STREAM"),
            self.maybe("DECLARE INTEGER own :=", self.count(), "; END"),
            self.maybe("PARTITION BY Ticks", rule, "PARTITIONS", self.count()),
            "AS",
            Edit([first, "UNION", second], [second, "UNION", first], first),
            ";",
        ]

    def pattern(self):
        events = self.one("@x, @y", "@y, @x", Same("@x && @y", "(@x && @y)"), "@x || @y", "@x, !@y")
        return [
            self.create("Matched", "STREAM"),
            "AS SELECT",
            self.one("@x.a", "@y.a"),
            "FROM Ticks @x, Ticks @y MATCHING [",
            self.interval(),
            ":",
            events,
            "]",
            self.maybe("ON", AnyOrder("=", "@x.id", "@y.id")),
            ";",
        ]

    def flex(self):
        names = ["total", "Trades.a", "Trades_old.a"]
        record = ["[ id = Trades.id; | n =", self.number(names), "; ]"]
        cache = [
            "eventCache(Trades",
            self.one("", "[a]", "[]"),
            self.one("", ", manual", ", 5 events", ", a desc"),
            ") recent;",
        ]
        loop = ["for (r in Quotes_stream", self.maybe("where a =", self.count()), ")", body("total := r.a;")]
        handlers = AnyOrder(
            "",
            [
                "ON Trades {",
                self.statement(names),
                "output setOpcode(",
                record,
                ",",
                self.one("insert", "upsert"),
                "); };",
            ],
            [
                "ON Quotes {",
                loop,
                "total :=",
                self.one("Trades_stream[[id = 1;|]].a", "Trades_stream{[id = 1;|]}.a"),
                "; };",
            ],
            ["EVERY", self.interval(), "{ seen := new vector(LONG);", self.maybe("exit;"), "};"],
            self.maybe("ON", self.one("START", "END"), "TRANSACTION { total := (spare := 1; 2); };"),
        )
        return [
            "CREATE FLEX",
            self.one("Keeper", "keeper"),
            "IN",
            self.one("Trades, Quotes", "Quotes, Trades"),
            "OUT",
            self.one(default("LOCAL"), "OUTPUT"),
            self.one("WINDOW", "DELTA STREAM"),
            "Kept SCHEMA (id LONG, n INTEGER) PRIMARY KEY (id) BEGIN DECLARE",
            AnyOrder("", cache, "vector(LONG) seen;", "typeof(Trades) latest;"),
            "END;",
            handlers,
            "END;",
        ]

    def splitter(self):
        low, high = ["WHEN", self.test(["@s.a", "@s.b"]), "THEN Low"], "WHEN a > 9 THEN High, Higher"
        return [
            self.create("Sorter", "SPLITTER"),
            "AS",
            Edit([low, high], [high, low]),
            self.maybe("ELSE Rest"),
            "SELECT",
            Edit(Same("*", "id, a, b"), "id, b, a"),
            "FROM Ticks @s;",
        ]

    def module(self):
        return [
            "CREATE MODULE Sieve IN Raw OUT Fine BEGIN DECLARE PARAMETER INTEGER least :=",
            self.count(),
            "; END;",
            "CREATE MEMORY STORE inner1; CREATE INPUT STREAM Raw SCHEMA (id LONG, a INTEGER, b INTEGER);",
            "CREATE OUTPUT STREAM Fine AS SELECT * FROM Raw WHERE",
            self.test(["a", Same("b", "Raw.b"), "least"]),
            "; END;",
            "LOAD MODULE Sieve AS",
            self.one("sieve1", "sieve2"),
            "IN Raw = Ticks OUT Fine =",
            self.one("Sifted", "Sieved"),
            self.maybe("PARAMETERS least =", self.count()),
            "STORES inner1 =",
            self.one("mem", "disk"),
            ";",
        ]

    def rarities(self):
        return AnyOrder(
            "",
            [self.create("Faults", "ERROR STREAM"), "ON", self.one("Trades", "Trades, Quotes"), ";"],
            [
                "CREATE OUTPUT WINDOW Crossed PRIMARY KEY (id) AS SELECT Trades.id FROM Trades",
                self.one(", Quotes WHERE", "JOIN Quotes ON"),
                "Trades.id = Quotes.id;",
            ],
            [
                "CREATE SCHEMA Facts (a",
                self.one("INTEGER", "LONG"),
                ");",
                "DECLARE MODEL Tree TYPE Trainer INPUT SCHEMA Facts OUTPUT SCHEMA Facts PROPERTIES depth =",
                self.count(),
                ";",
                "CREATE OUTPUT STREAM Guessed AS EXECUTE MODEL Tree FROM",
                self.one("Ticks", "Quotes"),
                ";",
            ],
        )

    def adapters(self):
        properties = AnyOrder(
            ",", ["dir =", self.one("'in'", "'In'")], Same("file = 'a.csv'", "FILE = 'a.csv'")
        )
        return [
            AnyOrder(
                "",
                [
                    "ATTACH INPUT ADAPTER Feed TYPE dsv_in TO",
                    self.one("Trades", "Quotes"),
                    "GROUP early PROPERTIES",
                    properties,
                    Edit(default(", expectStreamNameOpcode = FALSE"), ", expectStreamNameOpcode = TRUE"),
                    ";",
                ],
                [
                    "ATTACH",
                    self.one("INPUT", "OUTPUT"),
                    "ADAPTER Own TYPE",
                    self.one("ours", "theirs"),
                    "TO Ticks",
                    self.maybe("GROUP late"),
                    ";",
                ],
            ),
            "ADAPTER START GROUPS",
            self.one("early, late", "late, early", "early, late NOSTART"),
            ";",
        ]

    def project(self):
        derived = (
            self.join,
            self.aggregate,
            self.union,
            self.pattern,
            self.flex,
            self.splitter,
            self.module,
            self.rarities,
        )
        return [
            AnyOrder("", self.declarations(), self.stores()),
            self.inputs(),
            AnyOrder("", *(make() for make in derived)),
            self.adapters(),
        ]


def project(seed):
    return Generator(seed).project()


if __name__ == "__main__":
    Path(sys.argv[1]).write_text("\f".join(render(project(seed), seed) for seed in range(100)))
