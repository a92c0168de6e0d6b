"""The orders workload, and variants of it that each stress another part of `run`.

All have four elements and 1,050,000 events, so their times compare as costs per event and element.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from models import TYPES, derived, model, source

CUSTOMERS, REGIONS, ORDERS, CHANGES = 50_000, 200, 400_000, 1_000_000
EXTRA = {f"c{n}": TYPES[n % 3] for n in range(20)}
TOTALS = {"n": "count(*)", "total": "sum(Placed.amount)"}

Row = dict[str, object]


class Traffic(NamedTuple):
    model: str
    customers: Callable[[Row], Row] = dict
    orders: Callable[[Row], Row] = dict
    is_xml: bool = False


def sources(extra: dict[str, str] | None = None) -> str:
    columns = {"cust": "int32", "qty": "int32", "px": "double", **(extra or {})}
    return source("Customers", {"region": "string"}) + source("Orders", columns)


def placed(extra: Iterable[str] = (), constraints: str = "cust=id") -> str:
    join = f'<Join constraints="{constraints}" table1="Orders" table2="Customers" type="leftouter"/>'
    columns = {"id": "Orders.id", "region": "Customers.region", "amount": "Orders.qty * Orders.px"}
    columns |= {name: f"Orders.{name}" for name in extra}
    return derived("JoinStream", "Placed", "Orders Customers", join, columns)


def by_region(columns: dict[str, str] = TOTALS) -> str:
    return derived("AggregateStream", "ByRegion", "Placed", "", {"region": "Placed.region", **columns})


def placed_by_code(kind: str, code: str) -> str:
    columns = (
        '<Column name="id" datatype="int32" key="true"/><Column name="region" datatype="string"/>'
        '<Column name="amount" datatype="double"/>'
    )
    return f'<{kind} id="Placed" istream="Orders Customers" store="mem">{columns}{code}</{kind}>\n'


def flex(variables: str, on_order: str) -> str:
    """It keeps each customer's region, and `on_order` gives the variable `amount` its value."""
    return placed_by_code(
        "FlexStream",
        f"""<Local><![CDATA[dictionary(int32, string) regions; {variables}]]></Local>
        <Method name="onCustomer" stream="Customers">regions[Customers.id] := Customers.region;</Method>
        <Method name="onOrder" stream="Orders"><![CDATA[{{
            double amount;
            {on_order}
            output setOpcode([id = Orders.id; | region = regions[Orders.cust]; amount = amount;],
                             getOpcode(Orders));
        }}]]></Method>""",
    )


DICTIONARY = flex(
    "dictionary(int32, double) spent;",
    "amount := firstnonnull(spent[Orders.cust], 0.0) + Orders.qty * Orders.px; spent[Orders.cust] := amount;",
)
SPLASH = flex(
    "double fee(double value, int32 tier) { if (tier > 2) return value * 0.001; return value * 0.002 + 1; }",
    """int32 left := Orders.qty; int32 tier := 0;
    amount := 0.0;
    while (left > 0) {
        int32 lot := 250;
        if (left < lot) lot := left;
        amount := amount + lot * Orders.px + fee(lot * Orders.px, tier++);
        left := left - lot;
    }""",
)
PATTERN = placed_by_code(
    "PatternStream",
    """<Pattern><![CDATA[within 20 seconds
    from Orders[id=k; ALERI_OPS=insert] as made, Orders[id=k; ALERI_OPS=update] as changed on made fby changed
    { output setOpcode([id = k; | region = string(made.cust % 200); amount = changed.px;], upsert); }
    ]]></Pattern>""",
)


def splash_heavy(count: int) -> str:
    """For `convert`: so many Flex streams, each with a function and a loop."""
    return model(sources() + "".join(SPLASH.replace("Placed", f"Placed{n}") for n in range(count)))


def string_keyed() -> str:
    text = sources() + placed() + by_region()
    return text.replace('"int32" key="true"', '"string" key="true"').replace(
        '"int32" key="false" name="cust"', '"string" key="false" name="cust"'
    )


def composite_keyed() -> str:
    """A customer's key is its desk and its number, and an order's is its book and its number."""
    customers = source("Customers", {"desk": "string", "region": "string"})
    orders = source(
        "Orders", {"book": "int32", "cust": "int32", "desk": "string", "qty": "int32", "px": "double"}
    )
    return (
        customers.replace('"false" name="desk"', '"true" name="desk"')
        + (orders + placed(["book"], "cust=id desk=desk")).replace(
            '"false" name="book"', '"true" name="book"'
        )
        + by_region()
    )


def remainder(row: Row, column: str, divisor: int) -> int:
    return int(str(row.get(column, 0))) % divisor


def widened(row: Row) -> Row:
    number = remainder(row, "qty", 1000)
    values = {"int64": number * 1001, "double": number / 8, "string": f"S{number}"}
    return row | {name: values[kind] for name, kind in EXTRA.items()}


def skewed(row: Row) -> Row:
    """Nine orders in ten are one customer's."""
    return row | {"cust": 0} if remainder(row, "qty", 10) else row


def timed() -> Callable[[Row], Row]:
    """A thousand orders a second."""
    clock = iter(range(CHANGES))

    def stamp(row: Row) -> Row:
        seconds, milliseconds = divmod(next(clock), 1000)
        return row | {"ROWTIME": f"2010-05-04T12:{seconds // 60:02}:{seconds % 60:02}.{milliseconds:03}"}

    return stamp


PLAIN = Traffic(model(sources() + placed() + by_region()))
VARIANTS = {
    "wide": Traffic(model(sources(EXTRA) + placed(EXTRA) + by_region()), orders=widened),
    "string-keys": Traffic(
        model(string_keyed()),
        lambda row: row | {"id": f"CUST-{row['id']}"},
        lambda row: row | {"id": f"ORD-2010-{row['id']}", "cust": f"CUST-{row.get('cust')}"},
    ),
    "composite-keys": Traffic(
        model(composite_keyed()),
        lambda row: row | {"desk": f"D{remainder(row, 'id', 30)}"},
        lambda row: row | {"book": remainder(row, "id", 50), "desk": f"D{remainder(row, 'cust', 30)}"},
    ),
    "skewed": Traffic(PLAIN.model, orders=skewed),
    "extremes": Traffic(
        model(sources() + placed() + by_region({"low": "min(Placed.amount)", "high": "max(Placed.amount)"}))
    ),
    "sum-map": Traffic(
        model(sources() + placed() + by_region({"parts": "sum_map(map{Placed.id % 20: Placed.amount})"}))
    ),
    "dictionary": Traffic(model(sources() + DICTIONARY + by_region())),
    "splash": Traffic(model(sources() + SPLASH + by_region())),
    "pattern": Traffic(model(sources() + PATTERN + by_region()), orders=timed()),
    "xml": Traffic(PLAIN.model, is_xml=True),
}


def customer_rows(chance: random.Random) -> Iterator[Row]:
    return ({"ESP_OPS": "i", "id": n, "region": f"R{chance.randrange(REGIONS)}"} for n in range(CUSTOMERS))


def order_rows(chance: random.Random) -> Iterator[Row]:
    """Inserts, updates and deletes. The first is an insert, and so has every column."""
    live: set[int] = set()
    for _ in range(CHANGES):
        order = chance.randrange(ORDERS)
        if order in live and chance.random() < 0.2:
            live.remove(order)
            yield {"ESP_OPS": "d", "id": order}
            continue
        customer, quantity, cents = map(chance.randrange, (CUSTOMERS, 1000, 100_000))
        opcode = "u" if order in live else "i"
        yield {"ESP_OPS": opcode, "id": order, "cust": customer, "qty": quantity, "px": cents / 100}
        live.add(order)


def csv_lines(rows: Iterator[Row]) -> Iterator[str]:
    first = next(rows)
    yield ",".join(first) + "\n" + ",".join(map(str, first.values())) + "\n"
    for row in rows:
        yield ",".join([str(row.get(name, "")) for name in first]) + "\n"


def xml_lines(name: str, rows: Iterator[Row]) -> Iterator[str]:
    for row in rows:
        attributes = " ".join([f'{column}="{value}"' for column, value in row.items()])
        yield f"<{name} {attributes}/>\n"


def write_events(folder: Path, traffic: Traffic) -> None:
    folder.mkdir(exist_ok=True)
    chance = random.Random(2)
    for name, rows in (
        ("Customers", map(traffic.customers, customer_rows(chance))),
        ("Orders", map(traffic.orders, order_rows(chance))),
    ):
        with (folder / f"{name}.{'xml' if traffic.is_xml else 'csv'}").open("w") as out:
            out.writelines(xml_lines(name, rows) if traffic.is_xml else csv_lines(rows))
