#!/usr/bin/env python3
"""Measure what SQLite indexes cost on inserts and what they save on a lookup.

Builds a synthetic table in a temporary folder, gives it each set of indexes in
turn, and prints a Markdown table. It opens no existing database.

Page counts and sizes are the same on every run. Times are medians of process
CPU time, so they leave out the wait for the disk.
"""

import argparse
import platform
import random
import shutil
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

Row = tuple[int, int, int, int, str, str]

SCHEMA = """
CREATE TABLE orders (
    id          INTEGER PRIMARY KEY,
    created_at  INTEGER NOT NULL,
    customer_id INTEGER NOT NULL,
    product_id  INTEGER NOT NULL,
    total       INTEGER NOT NULL,
    status      TEXT NOT NULL,
    note        TEXT NOT NULL
)
"""
INSERT = "INSERT INTO orders VALUES (NULL, ?, ?, ?, ?, ?, ?)"
LOOKUP = "SELECT sum(total) FROM orders WHERE customer_id = ?"

# Each entry completes "CREATE INDEX name ON orders".
INDEX_SETS: dict[str, tuple[str, ...]] = {
    "none": (),
    "one ascending": ("(created_at)",),
    "one partial": ("(customer_id) WHERE status = 'pending'",),
    "one random": ("(customer_id)",),
    "three random": ("(customer_id)", "(product_id)", "(total)"),
    "composite": ("(customer_id, created_at)",),
    "composite and prefix": ("(customer_id, created_at)", "(customer_id)"),
}

PAGE_BYTES = 4096
CACHE_KIB = 65_536
ORDERS_PER_CUSTOMER = 10
PENDING_SHARE = 0.02
LOOKUPS = 10
FIRST_TIMESTAMP = 1_800_000_000


@dataclass(frozen=True)
class Workload:
    """The rows and queries that every set of indexes is given."""

    existing: Sequence[Row]
    transactions: Sequence[Sequence[Row]]
    customers: Sequence[int]


@dataclass(frozen=True)
class Sample:
    """The result of one run."""

    pages_per_row: float
    insert_microseconds: float
    lookup_microseconds: float


def make_workload(rows: int, inserts: int, batch: int) -> Workload:
    """Generate orders from a fixed seed."""
    rng = random.Random(0)
    customers = max(1, rows // ORDERS_PER_CUSTOMER)
    orders = [
        (
            FIRST_TIMESTAMP + number,
            rng.randrange(customers),
            rng.randrange(50_000),
            rng.randrange(100_000),
            "pending" if rng.random() < PENDING_SHARE else "shipped",
            "x" * 80,
        )
        for number in range(rows + inserts)
    ]
    new = orders[rows:]
    return Workload(
        existing=orders[:rows],
        transactions=[new[start : start + batch] for start in range(0, inserts, batch)],
        customers=[rng.randrange(customers) for _ in range(LOOKUPS)],
    )


def connect(path: Path) -> sqlite3.Connection:
    """Open a database whose log keeps every page that a commit writes."""
    db = sqlite3.connect(path)
    db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
    db.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA wal_autocheckpoint = 0")
    db.execute("PRAGMA synchronous = OFF")
    return db


def build(path: Path, indexes: Sequence[str], rows: Sequence[Row]) -> None:
    """Create the table that each run starts from."""
    with closing(connect(path)) as db, db:
        db.execute(SCHEMA)
        # Indexes come first so that they grow row by row, as in a live table.
        # Built afterwards, their pages would be full and split at the first insert.
        for number, definition in enumerate(indexes):
            db.execute(f"CREATE INDEX index_{number} ON orders {definition}")
        db.executemany(INSERT, rows)


def run(path: Path, workload: Workload) -> Sample:
    """Time the inserts and then the lookups."""
    inserts = sum(map(len, workload.transactions))
    with closing(connect(path)) as db:
        start = time.process_time()
        for transaction in workload.transactions:
            with db:
                db.executemany(INSERT, transaction)
        insert_seconds = time.process_time() - start

        # The second column counts the log's frames, and a frame holds one page.
        pages: int = db.execute("PRAGMA wal_checkpoint").fetchone()[1]

        db.execute(LOOKUP, (0,)).fetchone()  # Warm the cache.
        start = time.process_time()
        for customer in workload.customers:
            db.execute(LOOKUP, (customer,)).fetchone()
        lookup_seconds = time.process_time() - start

    return Sample(
        pages_per_row=pages / inserts,
        insert_microseconds=insert_seconds * 1e6 / inserts,
        lookup_microseconds=lookup_seconds * 1e6 / LOOKUPS,
    )


def measure(
    indexes: Sequence[str], workload: Workload, repeats: int
) -> tuple[int, list[Sample]]:
    """Return the starting file's size in bytes, and a sample per fresh copy of it."""
    with tempfile.TemporaryDirectory() as folder:
        original, copy = Path(folder, "original.db"), Path(folder, "copy.db")
        build(original, indexes, workload.existing)
        samples = []
        for _ in range(repeats):
            shutil.copyfile(original, copy)
            samples.append(run(copy, workload))
        return original.stat().st_size, samples


def format_row(name: str, size: int, samples: Sequence[Sample]) -> str:
    """Summarise the runs of one set of indexes as a table row."""
    inserts = [sample.insert_microseconds for sample in samples]
    lookups = [sample.lookup_microseconds for sample in samples]
    cells = [
        name,
        f"{samples[0].pages_per_row:.3f}",
        f"{statistics.median(inserts):.1f} ({min(inserts):.1f} to {max(inserts):.1f})",
        f"{statistics.median(lookups):,.0f}",
        f"{size / 1e6:.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def positive(text: str) -> int:
    """Parse a whole number above zero."""
    value = int(text)
    if value < 1:
        raise argparse.ArgumentTypeError(f"expected 1 or more, got {value}")
    return value


def main() -> None:
    """Print a row for each set of indexes."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for flag, default, meaning in [
        ("--rows", 200_000, "rows in the table at the start"),
        ("--inserts", 5_000, "rows to insert"),
        ("--batch", 100, "rows per transaction"),
        ("--repeats", 7, "runs per set of indexes"),
    ]:
        parser.add_argument(
            flag, type=positive, default=default, help=f"{meaning} (default: {default})"
        )
    args = parser.parse_args()
    workload = make_workload(args.rows, args.inserts, args.batch)

    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    print(
        f"{args.rows:,} rows, {args.inserts:,} inserts, {args.batch:,} per "
        f"transaction, median of {args.repeats}\n"
    )
    print(
        "| Indexes | Pages per row | Insert CPU, µs (range) | Lookup, µs | File, MB |"
    )
    print("|---|--:|--:|--:|--:|")
    for name, indexes in INDEX_SETS.items():
        print(format_row(name, *measure(indexes, workload, args.repeats)))


if __name__ == "__main__":
    main()
