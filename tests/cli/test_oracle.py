"""The engine against SQLite: after a random change log, every window holds what equivalent SQL gives."""

import csv
import sqlite3

from random_models import FLOAT, INT, TEXT, RandomModel
from support import ProgramTest

MODELS_PER_TEST, TESTS, EVENTS = 30, 10, 120


def apply(database, source, opcode, values):
    """SQLite's own constraints refuse what a window refuses."""
    places = ", ".join("?" * len(values))
    by_key = " AND ".join(f"{column.name} = ?" for column in source.keys)
    key = values[: len(source.keys)]
    is_there = database.execute(f"SELECT 1 FROM {source.name} WHERE {by_key}", key).fetchone()
    if opcode in "ds":
        database.execute(f"DELETE FROM {source.name} WHERE {by_key}", key)
    elif None not in key and (opcode != "u" or is_there):
        database.execute(
            f"INSERT OR {'IGNORE' if opcode == 'i' else 'REPLACE'} INTO {source.name} " f"VALUES ({places})",
            values,
        )


def expected_rows(model, events):
    database = sqlite3.connect(":memory:")
    for stream in model.streams:
        if stream.sql is None:
            columns, key = (
                ", ".join(column.name for column in some) for some in (stream.columns, stream.keys)
            )
            database.execute(f"CREATE TABLE {stream.name} ({columns}, PRIMARY KEY ({key}))")
    for event in events:
        apply(database, *event)
    rows = {}
    for stream in model.streams:
        if stream.sql:
            database.execute(f"CREATE TABLE {stream.name} AS {stream.sql}")
        key = ", ".join(column.name for column in stream.keys)
        rows[stream.name] = database.execute(f"SELECT * FROM {stream.name} ORDER BY {key}").fetchall()
    database.close()
    return rows


class OracleTest(ProgramTest):
    def actual_rows(self, model, project):
        self.aleri2ccl("run", project, "--events", "events.csv", "--out", "rows")
        read = {INT: int, FLOAT: float, TEXT: str}
        return {
            stream.name: [
                tuple(read[column.type](cell) if cell else None for column, cell in zip(stream.columns, row))
                for row in list(csv.reader(self.read(f"rows/{stream.name}.csv").splitlines()))[1:]
            ]
            for stream in model.streams
        }

    def check(self, seeds):
        derived_rows = 0
        for seed in seeds:
            model = RandomModel(seed)
            events = list(model.events(EVENTS))
            self.write("model.xml", model.xml())
            self.write(
                "events.csv",
                "".join(
                    ",".join(
                        [source.name, opcode, *("" if value is None else str(value) for value in values)]
                    )
                    + "\n"
                    for source, opcode, values in events
                ),
            )
            expected = expected_rows(model, events)
            derived_rows += sum(len(expected[stream.name]) for stream in model.streams if stream.sql)
            self.assertEqual(self.actual_rows(model, "model.xml"), expected, f"the model of seed {seed}")
            self.write("project.ccl", self.aleri2ccl("convert", "model.xml").stdout)
            self.assertEqual(self.actual_rows(model, "project.ccl"), expected, f"the CCL of seed {seed}")
        self.assertGreater(derived_rows, 5 * len(seeds), "the models give too few rows to show anything")


def make_test(first):
    return lambda self: self.check(range(first, first + MODELS_PER_TEST))


for start in range(0, MODELS_PER_TEST * TESTS, MODELS_PER_TEST):
    setattr(OracleTest, f"test_models_from_{start}", make_test(start))
