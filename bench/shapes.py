"""Awkward shapes of model, each made for a size, on which work could easily grow faster than the input."""

from collections.abc import Callable

from models import chain, derived, model, pipelines, source, wide

NUMBERS = source("In", {"g": "int32", "v": "int64"})


def compute(name: str, value: str) -> str:
    return derived("ComputeStream", name, "In", "", {"id": "In.id", "v": value})


def flex(code: str) -> str:
    columns = '<Column name="id" datatype="int32" key="true"/><Column name="v" datatype="int64"/>'
    method = f'<Method name="onIn" stream="In">{{ {code} }}</Method>'
    return f'<FlexStream id="Out" istream="In" store="mem">{columns}{method}</FlexStream>\n'


def long_sum(count: int) -> str:
    return model(NUMBERS + compute("Out", " + ".join(f"In.v * {n}" for n in range(count))))


def alternatives(count: int) -> str:
    condition = " or ".join(f"In.v = {n}" for n in range(count))
    head = f"<FilterExpression>{condition}</FilterExpression>"
    return model(NUMBERS + derived("FilterStream", "Out", "In", head, {}))


def readers(count: int) -> str:
    return model(NUMBERS + "".join(compute(f"Out{n}", f"In.v + {n}") for n in range(count)))


def union(count: int) -> str:
    names = [f"In{n}" for n in range(count)]
    sources = "".join(source(name, {"v": "int64"}) for name in names)
    return model(sources + derived("UnionStream", "Out", " ".join(names), "", {}))


def variables(count: int) -> str:
    steps = "".join(f"int64 v{n + 1} := v{n} + 1;\n" for n in range(count))
    return model(NUMBERS + flex(f"int64 v0 := In.v;\n{steps}output [id = In.id; | v = v{count};];"))


def aggregates(count: int) -> str:
    totals = {f"x{n}": f"sum(In.v + {n})" for n in range(count)}
    return model(NUMBERS + derived("AggregateStream", "Out", "In", "", {"g": "In.g", **totals}))


def errors(count: int) -> str:
    """Each stream misspells its input, so each error has all the other names to suggest from."""
    broken = (
        derived("ComputeStream", f"Out{n}", f"Oux{n + 1}", "", {"id": f"Oux{n + 1}.id"}) for n in range(count)
    )
    return model(NUMBERS + "".join(broken))


def wide_errors(count: int) -> str:
    return wide(count).replace("Wide.c", "Wide.d")


def one_line(count: int) -> str:
    """Many warnings, whose lines and columns are all on one line."""
    return pipelines(count).replace("\n", "")


def shared_key(count: int) -> str:
    """Events for orders.xml, in which nine orders in ten have one customer, and then change."""
    lines = [f"Customers,i,{n},R{n}\n" for n in range(10)]
    lines += [f"Orders,i,{n},{0 if n % 10 else n % 7},1,1.5\n" for n in range(count)]
    lines += [f"Customers,u,0,R{n}\n" for n in range(3)]
    lines += [f"Orders,u,{n},{0 if n % 10 else n % 7},2,1.5\n" for n in range(count)]
    return "".join(lines + [f"Orders,d,{n},,,\n" for n in range(0, count, 2)])


# Each shape's maker, and the smaller of the two sizes at which it is measured.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "sum": (long_sum, 25_000),
    "alternatives": (alternatives, 25_000),
    "readers": (readers, 2_500),
    "union": (union, 2_500),
    "variables": (variables, 10_000),
    "aggregates": (aggregates, 2_500),
    "columns": (wide, 5_000),
    "links": (chain, 5_000),
    "errors": (errors, 25_000),
    "wide-errors": (wide_errors, 10_000),
    "one-line": (one_line, 500),
}
