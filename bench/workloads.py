"""The benchmark workloads. To write them all into a folder: python3 bench/workloads.py DIR"""

import random
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import shapes
from models import chain, orders, pipelines, wide


def write_estate(folder: Path) -> None:
    """A thousand models of 5 to 100 streams."""
    folder.mkdir(exist_ok=True)
    for n in range(1000):
        (folder / f"model{n}.xml").write_text(pipelines(1 + n % 20))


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


def write_shape(shape: Callable[[int], str], size: int, path: Path) -> None:
    path.write_text(shape(size))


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
    "none.csv": lambda path: path.write_text(""),
    "shared-key.csv": lambda path: path.write_text(shapes.shared_key(100_000)),
    "shared-key-4x.csv": lambda path: path.write_text(shapes.shared_key(400_000)),
    **{
        f"{name}{suffix}.xml": partial(write_shape, shape, size * factor)
        for name, (shape, size) in shapes.SHAPES.items()
        for suffix, factor in (("", 1), ("-4x", 4))
    },
}


def make(folder: Path, names: Iterable[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        WORKLOADS[name](folder / name)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    make(Path(sys.argv[1]), WORKLOADS)
