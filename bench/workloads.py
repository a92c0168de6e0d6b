"""The benchmark workloads. To write them all into a folder: python3 bench/workloads.py DIR"""

import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import shapes
import traffic
from models import chain, pipelines, wide


def write_estate(folder: Path) -> None:
    """A thousand models of 5 to 100 streams."""
    folder.mkdir(exist_ok=True)
    for n in range(1000):
        (folder / f"model{n}.xml").write_text(pipelines(1 + n % 20))


def ccl_of(model: str) -> str:
    """What `aleri2ccl`, which must be on the PATH, makes of it."""
    command = ["aleri2ccl", "convert", "-"]
    return subprocess.run(command, input=model, capture_output=True, text=True, check=True).stdout


def map_script(count: int) -> str:
    """A table of so many maps, and their sums by group."""
    rows = ",\n".join(f"({n % 100}, map{{{n % 7}: {n}, {7 + n % 13}: 1}})" for n in range(count))
    return (
        f"CREATE TABLE t (g INT, m MAP<INT, BIGINT>);\nINSERT INTO t VALUES {rows};\n"
        "SELECT g, sum_map(m) FROM t GROUP BY g ORDER BY g;\n"
    )


def text(make_text: Callable[..., str], *arguments: object) -> Callable[[Path], object]:
    return lambda path: path.write_text(make_text(*arguments))


WORKLOADS: dict[str, Callable[[Path], object]] = {
    "small.xml": text(pipelines, 2),
    "small.ccl": text(lambda: ccl_of(pipelines(2))),
    "large.xml": text(pipelines, 8_000),
    "large.ccl": text(lambda: ccl_of(pipelines(8_000))),
    "reflowed.ccl": text(lambda: ccl_of(pipelines(8_000)).replace("\n    ", " ")),
    "large-4x.xml": text(pipelines, 32_000),
    "splash.xml": text(traffic.splash_heavy, 15_000),
    "wide.xml": text(wide, 10_000),
    "wide-4x.xml": text(wide, 40_000),
    "chain.xml": text(chain, 50_000),
    "chain-4x.xml": text(chain, 200_000),
    "estate": write_estate,
    "sum.sql": text(str, "SELECT 1 + 2;\n"),
    "rows.sql": text(map_script, 200),
    "many-rows.sql": text(map_script, 200_000),
    "orders.xml": text(str, traffic.PLAIN.model),
    "events": partial(traffic.write_events, traffic=traffic.PLAIN),
    **{f"orders-{name}.xml": text(str, variant.model) for name, variant in traffic.VARIANTS.items()},
    **{
        f"events-{name}": partial(traffic.write_events, traffic=variant)
        for name, variant in traffic.VARIANTS.items()
    },
    "none.csv": text(str, ""),
    "shared-key.csv": text(shapes.shared_key, 100_000),
    "shared-key-4x.csv": text(shapes.shared_key, 400_000),
    **{
        f"{name}{suffix}.xml": text(shape, size * factor)
        for name, (shape, size) in shapes.SHAPES.items()
        for suffix, factor in (("", 1), ("-4x", 4))
    },
}


def make(folder: Path, names: Iterable[str]) -> None:
    """Unless they are newer than the code that makes them. CCL depends on the program, so is always made."""
    folder.mkdir(parents=True, exist_ok=True)
    newest = max(source.stat().st_mtime for source in Path(__file__).parent.glob("*.py"))
    for name in names:
        done = folder / f".{name}.done"
        if (
            name.endswith(".ccl")
            or not (folder / name).exists()
            or not done.exists()
            or done.stat().st_mtime < newest
        ):
            WORKLOADS[name](folder / name)
            done.touch()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    make(Path(sys.argv[1]), WORKLOADS)
