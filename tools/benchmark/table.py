"""A suite's results as text."""

import statistics
from dataclasses import dataclass

from benchmark.case import Case
from benchmark.measure import UNDECIDED, Measurement

CELL_WIDTH = 30


@dataclass(frozen=True)
class Row:
    case: Case
    cells: dict[str, Measurement]

    def is_wrong(self, column: str) -> bool:
        verdict = self.cells[column].verdict
        return self.case.expected not in (None, verdict) and verdict not in UNDECIDED

    def seconds(self, column: str) -> float | None:
        """None unless the column decided the case, and rightly."""
        if column not in self.cells or self.is_wrong(column):
            return None
        return self.cells[column].seconds


def listed(heading: str, lines: list[str]) -> str:
    return "\n    ".join([heading, *lines])


class Table:
    """Gives each line as soon as it can, since a suite may run for long."""

    def __init__(self, cases: list[Case]) -> None:
        self.columns = list(dict.fromkeys(column for case in cases for column in case.commands))
        self.name_width = max(len("geometric mean"), *(len(case.name) for case in cases))
        self.rows: list[Row] = []

    def line(self, name: str, cells: list[str]) -> str:
        padded = [cell.rjust(CELL_WIDTH) for cell in cells]
        return "".join([name.ljust(self.name_width), *padded]).rstrip()

    def heading(self) -> str:
        return self.line("", self.columns)

    def ratio(self, row: Row, column: str) -> float | None:
        """How many times as long as the first column it took."""
        theirs, ours = row.seconds(column), row.seconds(self.columns[0])
        return theirs / ours if theirs and ours and column != self.columns[0] else None

    def cell(self, row: Row, column: str) -> str:
        if column not in row.cells:
            return "-"
        measured = row.cells[column]
        if row.is_wrong(column):
            return f"WRONG: {measured.verdict}"
        if measured.seconds is None or measured.peak_bytes is None:
            return measured.verdict
        ratio = self.ratio(row, column)
        figures = f"{measured.seconds * 1000:.2f} ms {measured.peak_bytes / 2**20:5.1f} MiB"
        return figures if ratio is None else f"{figures} {ratio:6.2f}x"

    def add(self, row: Row) -> str:
        self.rows.append(row)
        return self.line(row.case.name, [self.cell(row, column) for column in self.columns])

    def summary(self) -> str:
        decided, means = [], []
        for column in self.columns:
            tried = [row for row in self.rows if column in row.cells]
            decided.append(f"{sum(bool(row.seconds(column)) for row in tried)} of {len(tried)}")
            ratios = [ratio for row in tried if (ratio := self.ratio(row, column))]
            means.append(f"{statistics.geometric_mean(ratios):.2f}x" if ratios else "")
        return self.line("decided", decided) + "\n" + self.line("geometric mean", means)
