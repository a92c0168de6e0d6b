"""Models of any size, for the benchmarks."""

TYPES = ("int64", "double", "string")


def source(name: str, columns: dict[str, str]) -> str:
    lines = [f'<SourceStream id="{name}" store="mem">', '  <Column datatype="int32" key="true" name="id"/>']
    for column, kind in columns.items():
        lines.append(f'  <Column datatype="{kind}" key="false" name="{column}"/>')
    return "\n".join([*lines, "</SourceStream>\n"])


def derived(kind: str, name: str, inputs: str, head: str, columns: dict[str, str]) -> str:
    """The first of `columns` is the key."""
    lines = [f'<{kind} id="{name}" istream="{inputs}" store="mem">'] + ([f"  {head}"] if head else [])
    for index, (column, text) in enumerate(columns.items()):
        key = "false" if index else "true"
        lines.append(f'  <ColumnExpression key="{key}" name="{column}">{text}</ColumnExpression>')
    return "\n".join([*lines, f"</{kind}>\n"])


def model(body: str) -> str:
    store = '<Store file="mem" fullsize="64" id="mem" kind="memory"/>'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<Platform version="3.0">\n{store}\n{body}</Platform>\n'


def pipeline(n: int) -> str:
    """Five streams: two sources, their join, a filter and an aggregate."""
    left, right, join, kept = f"Trades{n}", f"Quotes{n}", f"Priced{n}", f"Large{n}"
    columns = {f"c{i}": TYPES[i % 3] for i in range(8)}
    how = "fullouter" if n % 2 else "leftouter"
    values = {f"x{i}": f"{left}.c{i % 2} * {i + 2} + {right}.c{i % 2}" for i in range(7)}
    return (
        source(left, columns)
        + source(right, columns)
        + derived(
            "JoinStream",
            join,
            f"{left} {right}",
            f'<Join constraints="id=id" table1="{left}" table2="{right}" type="{how}"/>',
            {"id": f"{left}.id", "symbol": f"{left}.c2", **values},
        )
        + derived("FilterStream", kept, join, f"<FilterExpression>{join}.x0 &gt; 100</FilterExpression>", {})
        + derived(
            "AggregateStream",
            f"Totals{n}",
            kept,
            "",
            {"symbol": f"{kept}.symbol", "total": f"sum({kept}.x1)", "n": "count(*)"},
        )
    )


def pipelines(count: int) -> str:
    return model("".join(map(pipeline, range(count))))


def wide(count: int) -> str:
    """One source with `count` columns beside its key, and a Compute over all of them."""
    columns = {f"c{i}": TYPES[i % 2] for i in range(count)}
    values = {f"x{i}": f"Wide.c{i} * 2 + Wide.id" for i in range(count)}
    compute = derived("ComputeStream", "Scaled", "Wide", "", {"id": "Wide.id", **values})
    return model(source("Wide", columns) + compute)


def chain(count: int) -> str:
    """`count` streams, each computed from the one before. The last comes first: the hardest order to sort."""
    links = (
        derived("ComputeStream", f"S{n + 1}", f"S{n}", "", {"id": f"S{n}.id", "v": f"S{n}.v + 1"})
        for n in reversed(range(count - 1))
    )
    return model("".join(links) + source("S0", {"v": "int64"}))
