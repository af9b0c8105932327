#!/usr/bin/env python3
"""Print a reference table for examples/fit_tokens.rs from the UTF-8 files in a folder.

Each file gets one row for its body and one for each piece of it. Pieces tell the fit
which characters cost what; a file's total alone cannot. Needs Python 3.12 and ctok 1.3.0.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import ctok  # type: ignore[import-not-found, import-untyped, unused-ignore]

FAMILY = "4.8"
FRAMING_TOKENS = 6
FRONT_MATTER = re.compile(rb"\A---\r?\n.*?\n---[ \t]*\r?\n", re.DOTALL)
# Whole lines, 120 bytes or more. It starts and ends on ASCII-delimited text, so it
# never splits a character.
PIECE = re.compile(rb"\S.{120,}?(?<=\S)(?=\s*\n|\Z)", re.DOTALL)


def spans(data: bytes) -> Iterator[tuple[str, int, int]]:
    """The kind and byte range of the trimmed body, then of its pieces."""
    front_matter = FRONT_MATTER.match(data)
    body = data[front_matter.end() :] if front_matter else data
    start, end = len(data) - len(body.lstrip()), len(data.rstrip())
    if start >= end:
        return
    yield "file", start, end
    for piece in PIECE.finditer(data, start, end):
        if piece.span() != (start, end):
            yield "piece", piece.start(), piece.end()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--glob", default="*", help="the file names to count")
    parser.add_argument("--no-pieces", action="store_true", help="bodies only")
    arguments = parser.parse_args()
    folder: Path = arguments.folder
    if not folder.is_dir():
        parser.error(f"{folder} is not a folder")

    print("path\ttokens\tkind\tstart\tend")
    for path in sorted(filter(Path.is_file, folder.rglob(arguments.glob))):
        data = path.read_bytes()
        try:
            data.decode()
        except UnicodeDecodeError:
            print(f"skipped {path}: not UTF-8", file=sys.stderr)
            continue
        name = path.relative_to(folder).as_posix()
        for kind, start, end in spans(data):
            if kind == "piece" and arguments.no_pieces:
                break
            tokens = ctok.token_count(data[start:end].decode(), FAMILY)
            print(name, tokens - FRAMING_TOKENS, kind, start, end, sep="\t")


if __name__ == "__main__":
    main()
