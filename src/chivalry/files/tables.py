"""Reading and writing tables: CSV as spreadsheets save it, and JSON Lines."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from chivalry.core import FileError
from chivalry.files.documents import read_json_records
from chivalry.files.limits import MAX_FILE_BYTES
from chivalry.files.text import plain, read_text
from chivalry.files.writing import write_text

DELIMITERS = ",;\t|"
ROWS_ABOVE_HEADER = 20
CODE_FENCE = re.compile(r"```\w*\s*")
"""A table that is copied from a chat comes between two of these."""
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

csv.field_size_limit(MAX_FILE_BYTES)


class Row(NamedTuple):
    """A row's first line, and its trimmed cells by column name. Names are lower case, with `_` for spaces."""

    line: int
    cells: dict[str, str]


def read_table(path: Path, required: Sequence[str], aliases: Mapping[str, str] | None = None) -> list[Row]:
    """The rows of a CSV, JSON Lines or JSON file that has the `required` columns. `aliases` renames columns."""
    names = _Names(aliases or {})
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        return list(_json_rows(path, required, names))
    text = read_text(path)
    for delimiter in DELIMITERS:
        rows = _csv_rows(path, text, delimiter)
        try:
            header = next(
                (
                    (line, header)
                    for line, cells in islice(rows, ROWS_ABOVE_HEADER)
                    if set(required) <= set(header := [names[cell] for cell in cells])
                ),
                None,
            )
        except FileError:
            continue
        if header:
            return list(_named_rows(path, *header, rows, required))
    raise FileError(path, f"no header row has the columns {', '.join(required)}. Add one above the data.")


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write CSV in which no text can be taken for a formula. `read_table` gives the text back."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    for row in (header, *rows):
        writer.writerow(f"'{cell}" if isinstance(cell, str) and _looks_like_formula(cell) else cell for cell in row)
    write_text(path, output.getvalue())


class _Names(dict[str, str]):
    def __init__(self, aliases: Mapping[str, str]) -> None:
        self.aliases = aliases

    def __missing__(self, cell: str) -> str:
        name = re.sub(r"[\s_-]+", "_", plain(cell).strip().lower())
        self[cell] = self.aliases.get(name, name)
        return self[cell]


def _looks_like_formula(text: str) -> bool:
    return text.lstrip("' ").startswith(FORMULA_STARTS)


def _clean(cell: str) -> str:
    cell = plain(cell).strip()
    return cell[1:] if cell.startswith("'") and _looks_like_formula(cell) else cell


def _csv_rows(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells) and not (len(cells) == 1 and CODE_FENCE.fullmatch(cells[0])):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileError(path, f"this is not valid CSV ({error}).", line) from None


def _named_rows(
    path: Path, header_line: int, header: list[str], rows: Iterable[tuple[int, list[str]]], required: Sequence[str]
) -> Iterator[Row]:
    if repeated := [name for name in required if header.count(name) > 1]:
        raise FileError(path, f"the column '{repeated[0]}' appears twice. Remove or rename one.", header_line)
    for line, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise FileError(path, "this row has more cells than the header. Put quotes round text with commas.", line)
        cells = cells + [""] * (len(header) - len(cells))
        yield Row(line, {name: _clean(cell) for name, cell in zip(header, cells, strict=False) if name})


def _json_rows(path: Path, required: Sequence[str], names: _Names) -> Iterator[Row]:
    for line, record in read_json_records(path):
        if not isinstance(record, dict):
            raise FileError(path, f"expected an object with {', '.join(required)}.", line)
        cells = {
            names[key]: plain(value).strip() if isinstance(value, str) else "" if value is None else json.dumps(value)
            for key, value in record.items()
        }
        if missing := [name for name in required if name not in cells]:
            raise FileError(path, f"this record has no '{missing[0]}'.", line)
        yield Row(line, cells)
