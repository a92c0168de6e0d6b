"""Seeded random models with what SQL can't describe: SPLASH, event caches, patterns, retention and ageing."""

from xml.sax.saxutils import escape

from random_models import FLOAT, INT, TEXT, Column, RandomModel, Stream, Term

OUTPUT_COLUMNS = [Column("k0", INT, True), Column("c0", INT), Column("c1", FLOAT), Column("c2", TEXT)]
OUTPUT_XML = "".join(
    f'<Column name="{c.name}" datatype="{c.type}" key="{c.is_key}"/>\n' for c in OUTPUT_COLUMNS
)
STATE = (
    "int32 serial := 0; int32 total := 0; vector(int32) recent; dictionary(string, int32) seen;\n"
    "int32 bounded(int32 x) { if (not (x > -50)) return 0; return x % 50; }\n"
)
PATTERNS = [
    "a fby b",
    "a and b",
    "a or b",
    "a fby not(b)",
    "a fby b fby c",
    "a fby (b or c)",
    "(a and b) fby c",
    "a fby not(b) fby c",
    "(a or b) and c",
]


class StatefulModel(RandomModel):
    """Its streams' `sql` means nothing."""

    def __post_init__(self):
        self.stateless = set()
        self.caches = []  # the declarations that the stream being made needs
        super().__post_init__()

    def makers(self):
        return [
            *super().makers(),
            self.add_copy,
            self.add_merge,
            *[self.add_flex] * 4,
            *[self.add_pattern] * 2,
        ]

    def pick(self, *choices):
        return self.random.choice(choices)

    def store(self, kind):
        if self.chance(0.75):
            return "mem"
        self.stateless.add(self.new_name())
        return "none"

    def extras(self, kind, inputs):
        local = (STATE if kind in ("FlexStream", "PatternStream") else "") + "".join(self.caches)
        self.caches = []
        windows = "".join(self.window(f' stream="{source.name}"') for source in inputs if self.chance(0.2))
        return windows + (f"<Local>{escape(local)}</Local>\n" if local else "")

    def leaf(self, inputs, type_):
        """Now and then a fault that rejects the block, or a value that changes from call to call."""
        plain = super().leaf(inputs, type_)
        if type_ != INT or not inputs or self.chance(0.93):
            return plain
        return Term(
            self.pick(
                f"(6 / {plain.aleri})", "cast(int32, nextval())", "cast(int32, random() * 5)", "second(now())"
            ),
            "",
            INT,
            50,
        )

    # Retention and ageing

    def window(self, attributes=""):
        limit = self.pick(
            f'type="time" value="{self.pick(2, 10, 60)}"',
            f'type="records" value="{self.pick(1, 3, 8)}"',
            f'type="records" value="{self.pick(2, 5)}" slack="{self.pick(1, 3)}"',
        )
        return f"<InputWindow{attributes} {limit}/>\n"

    def expiry(self, columns):
        counters = [column.name for column in columns if column.type == INT and not column.is_key]
        if not counters or self.chance(0.85):
            return ""
        return f' expiryField="{self.pick(*counters)}" expiryTime="{self.pick(3, 10)}"' + self.pick(
            "", ' expiryMaxValue="3"'
        )

    def add_source(self, attributes="", children=""):
        own = Stream(self.new_name(), OUTPUT_COLUMNS[:2], "")
        if self.chance(0.2):
            test = f"{self.condition([own], 1).aleri} or {own.name}.c0 > 1"
            children += f"<FilterExpression>{escape(test)}</FilterExpression>\n"
        children += self.window() if self.chance(0.25) else ""
        attributes += self.expiry(own.columns) + (' insertOnly="true"' if self.chance(0.15) else "")
        super().add_source(attributes, children)

    def add_copy(self):
        source = self.pick_input()
        self.add("CopyStream", [source], source.columns, "", "", self.expiry(source.columns))

    def add_merge(self):
        """A union whose inputs may share keys."""
        source = self.pick_input()
        self.add(
            "UnionStream", [source, self.add_filter(source)], source.columns, "", "", ' mergeKeys="true"'
        )

    # Event caches

    def cache(self, source, may_be_manual=False):
        """Declares a cache, and gives its name."""
        name, column = f"cache{len(self.caches)}", self.pick(*source.columns).name
        options = [
            source.name + self.pick("", "[]", f"[{column}]"),
            self.pick("", "3 events", "5 seconds", "2 events, jump", "4 events, 10 seconds"),
            self.pick("", "", f"{self.pick(*source.columns).name} {self.pick('asc', 'desc')}"),
            "coalesce" if source.name not in self.stateless and self.chance(0.3) else "",
            "manual" if may_be_manual and self.chance(0.2) else "",
        ]
        self.caches.append(f"eventCache({', '.join(filter(None, options))}) {name};\n")
        return name

    def cached_number(self, source, cache):
        column = self.pick(*[column for column in source.columns if column.type == INT] or [None])
        if not column:
            return f"cacheSize({cache})"
        return self.pick(
            "cacheSize({0})",
            "sum({0}.{1})",
            "max({0}.{1})",
            "count({0}.{1})",
            "last({0}.{1})",
            "nth(1, {0}.{1})",
        ).format(cache, column.name)

    def values(self, inputs, prefix="v"):
        items = super().values(inputs, prefix)
        if self.chance(0.2):
            source = self.pick(*inputs)
            items.append(
                (f"{prefix}cached", Term(self.cached_number(source, self.cache(source)), "", INT, 50), False)
            )
        return items

    def aggregate(self, source):
        if self.chance(0.1):
            return Term(f"cacheSize({self.cache(source)})", "", INT, 50)
        return super().aggregate(source)

    # SPLASH

    def code(self, events, type_):
        return self.value(events, type_, 1).aleri

    def output(self, events, is_stateless):
        """A stream that holds no rows takes only inserts."""
        opcode = "" if is_stateless else self.pick("", "upsert", "upsert", "upsert", "safedelete", "update")
        key = self.pick("serial % 4", f"firstnonnull({self.code(events, INT)}, 0)") if opcode else "++serial"
        row = f"[k0 = {key}; | c0 = total; c1 = {self.code(events, FLOAT)}; c2 = {self.code(events, TEXT)};]"
        return f"output setOpcode({row}, {opcode});" if opcode else f"output {row};"

    def bookkeeping(self, events):
        number, text, test = self.code(events, INT), self.code(events, TEXT), self.condition(events, 1).aleri
        return self.pick(
            f"total := bounded(total + {number});",
            f"total := {test};",
            f"if ({test}) total++; else total := bounded({number});",
            f"push_back(recent, {number}); if (size(recent) > 4) resize(recent, 1);",
            "for (item in recent) total := bounded(total + item);",
            f"if (not isnull({text})) seen[{text}] := {number};",
            "for (word in seen) { if (not (seen[word] > 0)) remove(seen, word); else total++; }",
            f"switch (firstnonnull({number}, 0)) {{ case 0: total := 7; "
            "case 1: total++; break; default: serial++; }",
            f"{{ total++; int32 left_ := bounded({number}) % 4; "
            "while (left_ > 0) { left_--; total := total + 2; } }",
        )

    def stream_access(self, source, events):
        column = self.pick(*source.columns)
        key = " ".join(f"{key.name} = {self.code(events, key.type)};" for key in source.keys)
        wanted = f"{column.name} = {self.code(events, column.type)}"
        fold = f"total := bounded(total * 3 + (row.{column.name} > {self.constant(column.type).aleri}));"
        return self.pick(
            f"for (row in {source.name}_stream) {fold}",
            f"for (row in {source.name}_stream where {wanted}) total++;",
            f"{{ typeof({source.name}) row := {source.name}_stream[[{key} |]]; {fold} }}",
            f"{{ typeof({source.name}) row := getNext({source.name}_iterator); {fold} }}",
        )

    def event_access(self, source):
        column = self.pick(*source.columns).name
        if self.chance(0.4):
            return self.pick(
                f"total := total + getOpcode({source.name});",
                f"if (not ({source.name}_old.{column} = {source.name}.{column})) total++;",
            )
        cache = self.cache(source, may_be_manual=True)
        upkeep = self.pick(
            "", f"insertCache({cache}, {source.name});", f"deleteCache({cache}, 0);", f"expireCache({cache});"
        )
        return f"{upkeep} total := bounded(total + {self.cached_number(source, cache)});"

    def handler(self, events, inputs, is_stateless, more=()):
        statements = [self.bookkeeping(events) for _ in range(self.random.randint(1, 2))] + list(more)
        statements += [
            self.stream_access(source, events)
            for source in inputs
            if source.name not in self.stateless and self.chance(0.3)
        ]
        if self.chance(0.4):
            statements.append(f"if ({self.condition(events, 1).aleri}) {self.output(events, is_stateless)}")
        self.random.shuffle(statements)
        return "{\n" + "\n".join([*statements, self.output(events, is_stateless)]) + "\n}"

    def add_programmed(self, kind, inputs, make_body):
        """The code depends on the store, so the stream is added first and its body put in after."""
        stream = self.add(
            kind, inputs, OUTPUT_COLUMNS, OUTPUT_XML + "<BODY/>", "", self.expiry(OUTPUT_COLUMNS)
        )
        body = make_body(stream.name in self.stateless)
        stream.xml = stream.xml.replace("<BODY/>", body).replace(
            "</Local>", "".join(self.caches) + "</Local>"
        )
        self.caches = []

    def some_inputs(self):
        return self.random.sample(self.streams, self.random.randint(1, 2))

    def add_flex(self):
        inputs = self.some_inputs()

        def make_body(is_stateless):
            body = ""
            for source in inputs:
                code = self.handler([source], inputs, is_stateless, [self.event_access(source)])
                body += f'<Method name="on{source.name}" stream="{source.name}">{escape(code)}</Method>\n'
            if self.chance(0.3):
                code = self.handler([], inputs, is_stateless)
                body += f'<Timer interval="{self.pick(10, 30)}">{escape(code)}</Timer>\n'
            return body

        self.add_programmed("FlexStream", inputs, make_body)

    # Patterns

    def pattern_event(self, source, alias):
        numbers = [column.name for column in source.columns if column.type == INT]
        tests = (
            [f"{self.pick(*numbers)}={self.pick('shared', 'shared', 1)}"]
            if numbers and self.chance(0.5)
            else []
        )
        tests += ["ALERI_OPS=insert"] if self.chance(0.15) else []
        return source.name + (f"[{'; '.join(tests)}]" if tests else "") + f" as {alias}"

    def pattern(self, inputs, is_stateless):
        shape = self.pick(*PATTERNS)
        events = {alias: self.pick(*inputs) for alias in ("abc" if "c" in shape else "ab")}
        listed = ", ".join(self.pattern_event(source, alias) for alias, source in events.items())
        more = ["total := bounded(total + shared);"] if "shared" in listed else []
        more += [f"if (isnull({self.pick(*events)})) total++;"] if self.chance(0.3) else []
        if self.chance(0.2):
            source = self.pick(*inputs)
            more.append(f"total := bounded(total + {self.cached_number(source, self.cache(source))});")
        action = self.handler(
            [Stream(alias, source.columns, "") for alias, source in events.items()], [], is_stateless, more
        )
        return f"within {self.pick(2, 5, 20)} seconds from {listed} on {shape} {action}"

    def add_pattern(self):
        inputs = self.some_inputs()
        self.add_programmed(
            "PatternStream",
            inputs,
            lambda is_stateless: "".join(
                f"<Pattern>{escape(self.pattern(inputs, is_stateless))}</Pattern>\n"
                for _ in range(self.pick(1, 1, 2))
            ),
        )
