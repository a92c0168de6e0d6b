"""Seeded random models. Each relational stream comes with the SQL that gives its rows.

Numbers stay small and floats are multiples of a quarter, so that neither side overflows or rounds.
"""

import random
from dataclasses import dataclass, field
from xml.sax.saxutils import escape

from support import model

INT, FLOAT, TEXT = "int32", "double", "string"
VALUES = {INT: [0, 1, 2, 3, -2, 5], FLOAT: [0.0, 0.5, 1.25, -2.0, 3.0], TEXT: ["a", "b", "c", "ab"]}


@dataclass
class Column:
    name: str
    type: str
    is_key: bool = False
    size: int = 5  # a bound on its values, to keep products from overflowing


@dataclass
class Stream:
    name: str
    columns: list
    xml: str
    sql: str = None  # none for a source

    @property
    def keys(self):
        return [column for column in self.columns if column.is_key]


@dataclass
class Term:
    aleri: str
    sql: str
    type: str
    size: int = 5


def reference(stream, column):
    text = f"{stream.name}.{column.name}"
    return Term(text, text, column.type, column.size)


def both(template, type_, size, *terms, sql=None):
    return Term(
        template.format(*(term.aleri for term in terms)),
        (sql or template).format(*(term.sql for term in terms)),
        type_,
        size,
    )


@dataclass
class RandomModel:
    """`streams` is in dependency order; the XML has them shuffled."""

    seed: int
    streams: list = field(default_factory=list)

    def __post_init__(self):
        self.random = random.Random(self.seed)
        for _ in range(self.random.randint(2, 4)):
            self.add_source()
        for _ in range(self.random.randint(3, 8)):
            self.random.choice(self.makers())()

    def makers(self):
        return [
            self.add_filter,
            self.add_compute,
            self.add_extend,
            self.add_union,
            self.add_aggregate,
            self.add_aggregate,
            self.add_join,
            self.add_join,
            self.add_join,
        ]

    def xml(self):
        parts = [stream.xml for stream in self.streams]
        random.Random(self.seed).shuffle(parts)
        return model('<Store id="none" kind="stateless"/>\n' + "\n".join(parts))

    def chance(self, probability):
        return self.random.random() < probability

    def pick_input(self):
        return self.random.choice(self.streams)

    def new_name(self):
        return f"S{len(self.streams)}"

    def store(self, kind):
        return "mem"

    def extras(self, kind, inputs):
        return ""

    # Expressions

    def constant(self, type_):
        value = self.random.choice(VALUES[type_])
        text = f"'{value}'" if type_ == TEXT else f"({value})"
        return Term(text, text, type_)

    def leaf(self, inputs, type_):
        choices = [
            reference(stream, column)
            for stream in inputs
            for column in stream.columns
            if column.type == type_
        ]
        return self.random.choice(choices) if choices and self.chance(0.8) else self.constant(type_)

    def condition(self, inputs, depth=2):
        roll = self.random.random()
        if depth and roll < 0.3:
            word = self.random.choice(["and", "or"])
            parts = self.condition(inputs, depth - 1), self.condition(inputs, depth - 1)
            return both(f"({{}} {word} {{}})", INT, 1, *parts)
        if depth and roll < 0.45:
            return both("not ({})", INT, 1, self.condition(inputs, depth - 1), sql="(not ({}))")
        type_ = self.random.choice([INT, INT, FLOAT, TEXT])
        left, right = self.value(inputs, type_, depth - 1), self.leaf(inputs, type_)
        if roll < 0.55:
            return both("isnull({})", INT, 1, left, sql="({} is null)")
        test = "{} in ({}, {})" if roll < 0.65 else f"{{}} {self.random.choice(['=', '!=', '<', '>='])} {{}}"
        return both(f"({test})", INT, 1, left, right, self.constant(type_), sql=f"coalesce({test}, 0)")

    def value(self, inputs, type_, depth=2):
        roll = self.random.random()
        if depth <= 0 or roll < 0.3:
            return self.leaf(inputs, type_)
        a, b = self.value(inputs, type_, depth - 1), self.value(inputs, type_, depth - 1)
        larger = max(a.size, b.size)
        if roll < 0.42:
            return both("case when {} then {} else {} end", type_, larger, self.condition(inputs, 0), a, b)
        if roll < 0.52 or a.size * b.size > 10_000:
            return both("firstnonnull({}, {})", type_, larger, a, b, sql="coalesce({}, {})")
        if type_ == TEXT:
            return both("({} + {})", TEXT, a.size + b.size, a, b, sql="({} || {})")
        if type_ == INT and roll < 0.62:
            return both("({})", INT, 1, self.condition(inputs, 1))
        if type_ == INT and roll < 0.7:
            return both(self.random.choice(["({} / 2)", "({} % 3)"]), INT, a.size, a)
        if roll < 0.8:
            whole = self.leaf(inputs, INT)
            return both("({} * {})", type_, a.size * whole.size, a, whole) if whole.size < 100 else a
        return both(f"({{}} {self.random.choice('+-')} {{}})", type_, a.size + b.size, a, b)

    def values(self, inputs, prefix="v"):
        return [
            (f"{prefix}{i}", self.value(inputs, self.random.choice(list(VALUES))), False)
            for i in range(self.random.randint(1, 3))
        ]

    # Streams

    def add(self, kind, inputs, columns, body, sql, attributes=""):
        name = self.new_name()
        istream = " ".join(stream.name for stream in inputs)
        head = f'<{kind} id="{name}" istream="{istream}" store="{self.store(kind)}"{attributes}>'
        self.streams.append(Stream(name, columns, f"{head}\n{body}{self.extras(kind, inputs)}</{kind}>", sql))
        return self.streams[-1]

    def add_items(self, kind, inputs, items, rest, head="", inherited=(), attributes=""):
        """`items` are (name, term, is_key). Rows with a null key are dropped."""
        columns = [*inherited, *(Column(name, term.type, key, term.size) for name, term, key in items)]
        body = head + "".join(
            f'<ColumnExpression name="{name}" key="{str(key).lower()}">'
            f"{escape(term.aleri)}</ColumnExpression>\n"
            for name, term, key in items
        )
        listed = [
            *(f"{inputs[0].name}.{column.name}" for column in inherited),
            *(f"{term.sql} AS {name}" for name, term, _ in items),
        ]
        has_key = " AND ".join(f"{column.name} IS NOT NULL" for column in columns if column.is_key)
        sql = f"SELECT * FROM (SELECT {', '.join(listed)} {rest}) WHERE {has_key}"
        return self.add(kind, inputs, columns, body, sql, attributes)

    def source_columns(self):
        keys = [Column("k0", INT, True)] + ([Column("k1", TEXT, True)] if self.chance(0.3) else [])
        types = [INT, *(self.random.choice(list(VALUES)) for _ in range(self.random.randint(1, 3)))]
        return keys + [Column(f"c{i}", type_) for i, type_ in enumerate(types)]

    def add_source(self, attributes="", children=""):
        name, columns = self.new_name(), self.source_columns()
        body = "".join(f'<Column name="{c.name}" datatype="{c.type}" key="{c.is_key}"/>\n' for c in columns)
        head = f'<SourceStream id="{name}" store="{self.store("SourceStream")}"{attributes}>'
        self.streams.append(Stream(name, columns, f"{head}\n{body}{children}</SourceStream>"))

    def add_filter(self, source=None, test=None):
        source = source or self.pick_input()
        test = test or self.condition([source])
        return self.add(
            "FilterStream",
            [source],
            source.columns,
            f"<FilterExpression>{escape(test.aleri)}</FilterExpression>\n",
            f"SELECT * FROM {source.name} WHERE {test.sql}",
        )

    def add_compute(self):
        source = self.pick_input()
        keys = [(f"k{i}", reference(source, column), True) for i, column in enumerate(source.keys)]
        shifts = keys[0][1].type == INT and self.chance(0.3)
        if shifts:
            keys[0] = ("k0", both("(1 - {})", INT, keys[0][1].size + 1, keys[0][1]), True)
        self.add_items(
            "ComputeStream",
            [source],
            keys + self.values([source]),
            f"FROM {source.name}",
            attributes=' permitKeyChange="true"' if shifts else "",
        )

    def add_extend(self):
        source = self.pick_input()
        self.add_items(
            "ExtendStream",
            [source],
            self.values([source], f"e{len(self.streams)}_"),
            f"FROM {source.name}",
            inherited=source.columns,
        )

    def add_union(self):
        """Two filters that share no row, so that an update can move a row from one to the other."""
        source = self.pick_input()
        test = self.condition([source])
        other = both("(not ({}) and {})", INT, 1, test, self.condition([source]))
        parts = [self.add_filter(source, test), self.add_filter(source, other)]
        self.add(
            "UnionStream",
            parts,
            source.columns,
            "",
            " UNION ALL ".join(f"SELECT * FROM {part.name}" for part in parts),
        )

    def aggregate(self, source):
        number = self.value([source], self.random.choice([INT, FLOAT]), 1)
        anything = self.value([source], self.random.choice(list(VALUES)), 1)
        return self.random.choice(
            [
                Term("count(*)", "count(*)", INT, 50),
                both("count({})", INT, 50, anything),
                both("count(distinct {})", INT, 50, anything),
                both("sum({})", number.type, number.size * 50, number)
                if number.size < 10_000
                else both("count({})", INT, 50, number),
                both("min({})", anything.type, anything.size, anything),
                both("max({})", anything.type, anything.size, anything),
            ]
        )

    def add_aggregate(self):
        source = self.pick_input()
        keys = [
            self.value([source], self.random.choice([INT, TEXT]), self.random.randint(0, 1))
            for _ in range(self.random.randint(1, 2))
        ]
        items = [(f"k{i}", key, True) for i, key in enumerate(keys)]
        items += [(f"a{i}", self.aggregate(source), False) for i in range(self.random.randint(1, 3))]
        rows, head = source.name, ""
        groups = ", ".join(f"({key.sql} || '')" for key in keys)  # a bare number would be a column's position
        if self.chance(0.3):
            order = [(self.leaf([source], INT), self.chance(0.5))]
            order += [(reference(source, key), True) for key in source.keys]
            count = self.random.randint(1, 3)
            head = f"<GroupFilter>rank() &lt; {count}</GroupFilter>\n" + "".join(
                f'<GroupOrder ascend="{ascends}">{escape(term.aleri)}</GroupOrder>\n'
                for term, ascends in order
            )
            by = ", ".join(f"coalesce({term.sql}, NULL) {'ASC' if up else 'DESC'}" for term, up in order)
            rows = (
                f"(SELECT *, row_number() OVER (PARTITION BY {groups} ORDER BY {by}) AS place "
                f"FROM {source.name}) AS {source.name} WHERE place <= {count}"
            )
        self.add_items("AggregateStream", [source], items, f"FROM {rows} GROUP BY {groups}", head)

    def link(self, left, right, kind, covers_key):
        """The pairs of one join, or none if the types don't allow it."""
        wanted = right.keys if covers_key else [self.random.choice(right.columns)]
        pairs = []
        for column in wanted:
            fitting = [other for other in left.columns if other.type == column.type]
            if not fitting:
                return None
            pairs.append((self.random.choice(fitting), column))
        constraints = " ".join(f"{a.name}={b.name}" for a, b in pairs)
        on = " AND ".join(f"{left.name}.{a.name} = {right.name}.{b.name}" for a, b in pairs)
        return self.join_texts(left, right, kind, constraints, on)

    @staticmethod
    def join_texts(left, right, kind, constraints, on):
        word = {"inner": "INNER", "leftouter": "LEFT", "fullouter": "FULL"}[kind]
        return (
            f'<Join table1="{left.name}" table2="{right.name}" type="{kind}" constraints="{constraints}"/>\n',
            f" {word} JOIN {right.name} ON {on}",
        )

    def add_full_join(self, inputs):
        first = inputs[0]
        inputs = [
            stream for stream in inputs if [k.type for k in stream.keys] == [k.type for k in first.keys]
        ]
        if len(inputs) < 2:
            return
        merged = [[f"{first.name}.{key.name}"] for key in first.keys]
        xml, sql = "", f"FROM {first.name}"
        for right in inputs[1:]:
            pairs = list(zip(first.keys, right.keys, merged))
            on = " AND ".join(
                f"coalesce({', '.join(sides)}, NULL) = {right.name}.{b.name}" for _, b, sides in pairs
            )
            texts = self.join_texts(
                first, right, "fullouter", " ".join(f"{a.name}={b.name}" for a, b, _ in pairs), on
            )
            xml, sql = xml + texts[0], sql + texts[1]
            for _, key, sides in pairs:
                sides.append(f"{right.name}.{key.name}")
        size = max(key.size for stream in inputs for key in stream.keys)
        keys = [
            (f"k{i}", Term(sides[0], f"coalesce({', '.join(sides)})", key.type, size), True)
            for i, (key, sides) in enumerate(zip(first.keys, merged))
        ]
        self.add_items("JoinStream", inputs, keys + self.values(inputs), sql, xml)

    def add_join(self):
        inputs = self.random.sample(self.streams, min(len(self.streams), self.random.choice([2, 2, 3])))
        if self.chance(0.25):
            self.add_full_join(inputs)
            return
        keys = [reference(inputs[0], key) for key in inputs[0].keys]
        xml, sql = "", f"FROM {inputs[0].name}"
        for count, right in enumerate(inputs[1:], 1):
            covers_key = self.chance(0.65)
            texts = self.link(
                self.random.choice(inputs[:count]),
                right,
                self.random.choice(["inner", "leftouter"]),
                covers_key,
            )
            if not texts:
                return
            xml, sql = xml + texts[0], sql + texts[1]
            keys += [] if covers_key else [reference(right, key) for key in right.keys]
        if self.chance(0.25):  # a key that is more than ESP allows, and may be null
            keys.append(self.leaf(inputs, INT))
        if len(keys) <= 4:
            items = [(f"k{i}", key, True) for i, key in enumerate(keys)]
            self.add_items("JoinStream", inputs, items + self.values(inputs), sql, xml)

    # Events

    def events(self, count):
        """(source, opcode letter, values), with bad ones among them."""
        sources = [stream for stream in self.streams if stream.sql is None]
        for _ in range(count):
            source = self.random.choice(sources)
            values = [
                None
                if self.chance(0.02 if column.is_key else 0.15)
                else self.random.choice(VALUES[column.type])
                for column in source.columns
            ]
            yield source, self.random.choice("iiiuuppds"), values
