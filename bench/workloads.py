"""The benchmark workloads. To write them all into a folder: python3 bench/workloads.py DIR"""

import random
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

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


def write_estate(folder: Path) -> None:
    """A thousand models of 5 to 100 streams."""
    folder.mkdir(exist_ok=True)
    for n in range(1000):
        (folder / f"model{n}.xml").write_text(pipelines(1 + n % 20))


def orders() -> str:
    """Orders joined with their customers, and totalled by region."""
    join = '<Join constraints="cust=id" table1="Orders" table2="Customers" type="leftouter"/>'
    placed = {"id": "Orders.id", "region": "Customers.region", "amount": "Orders.qty * Orders.px"}
    totals = {"region": "Placed.region", "n": "count(*)", "total": "sum(Placed.amount)"}
    return model(
        source("Customers", {"region": "string"})
        + source("Orders", {"cust": "int32", "qty": "int32", "px": "double"})
        + derived("JoinStream", "Placed", "Orders Customers", join, placed)
        + derived("AggregateStream", "ByRegion", "Placed", "", totals)
    )


def write_events(folder: Path) -> None:
    """50,000 customers in 200 regions, then a million inserts, updates and deletes of 400,000 orders."""
    folder.mkdir(exist_ok=True)
    chance = random.Random(2)
    customers = "".join(f"i,{n},R{chance.randrange(200)}\n" for n in range(50_000))
    (folder / "Customers.csv").write_text(f"ESP_OPS,id,region\n{customers}")
    lines = ["ESP_OPS,id,cust,qty,px\n"]
    live: set[int] = set()
    for _ in range(1_000_000):
        order = chance.randrange(400_000)
        if order in live and chance.random() < 0.2:
            live.remove(order)
            lines.append(f"d,{order},,,\n")
            continue
        customer, quantity, cents = map(chance.randrange, (50_000, 1000, 100_000))
        lines.append(f"{'u' if order in live else 'i'},{order},{customer},{quantity},{cents / 100}\n")
        live.add(order)
    (folder / "Orders.csv").write_text("".join(lines))


def large_ccl() -> str:
    """What `aleri2ccl`, which must be on the PATH, makes of large.xml."""
    command = ["aleri2ccl", "convert", "-"]
    return subprocess.run(command, input=pipelines(8_000), capture_output=True, text=True, check=True).stdout


WORKLOADS: dict[str, Callable[[Path], object]] = {
    "small.xml": lambda path: path.write_text(pipelines(2)),
    "large.xml": lambda path: path.write_text(pipelines(8_000)),
    "large.ccl": lambda path: path.write_text(large_ccl()),
    "reflowed.ccl": lambda path: path.write_text(large_ccl().replace("\n    ", " ")),
    "large-4x.xml": lambda path: path.write_text(pipelines(32_000)),
    "wide.xml": lambda path: path.write_text(wide(10_000)),
    "wide-4x.xml": lambda path: path.write_text(wide(40_000)),
    "chain.xml": lambda path: path.write_text(chain(50_000)),
    "chain-4x.xml": lambda path: path.write_text(chain(200_000)),
    "estate": write_estate,
    "orders.xml": lambda path: path.write_text(orders()),
    "events": write_events,
}


def make(folder: Path, names: Iterable[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        WORKLOADS[name](folder / name)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    make(Path(sys.argv[1]), WORKLOADS)
