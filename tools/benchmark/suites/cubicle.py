"""Cubicle's examples with one-index arrays, beside its default and -brab 2 modes"""

import csv
import statistics
import sys
import tarfile
from pathlib import Path
from typing import Iterator

from benchmark.case import ERROR, SHARED, UNKNOWN, Case, Command, Setup, file_verdict
from benchmark.table import Row, listed

PEERS = ["cubicle"]

CORPUS = SHARED / "corpus" / "cubicle"
MSRC = "msrc"
# By column: Cubicle's options, and the column of the index that has its recorded answer.
MODES: dict[str, tuple[list[str], str]] = {
    "cubicle": ([], "default"),
    "cubicle -brab 2": (["-brab", "2"], "brab2"),
}
# Where the index repeats a wrong answer of Cubicle's. docs/cubicle.md has the evidence.
CORRECTIONS = {"distrib_lamport.cub": "safe"}
SLOW_SECONDS = 0.1
LEAST_SPEED_UP = 2


def cubicle_command(program: Path, options: list[str], path: Path, recorded: str) -> Command:
    """With -quiet it prints UNSAFE also for a trace that does not replay; the index marks those."""

    def verdict(status: int, output: str) -> str:
        if status == 1 and "UNSAFE" in output:
            return UNKNOWN if recorded in ("spurious", "disputed") else "unsafe"
        return "safe" if status == 0 and "is SAFE" in output else ERROR

    return Command([str(program), "-quiet", "-nocolor", *options, str(path)], verdict)


def cases(setup: Setup) -> Iterator[Case]:
    if not CORPUS.is_dir():
        print(f"cubicle: skipped, since {CORPUS} is missing", file=sys.stderr)
        return
    with tarfile.open(CORPUS / "examples.tar.xz") as archive:
        archive.extractall(setup.scratch)
    with open(CORPUS / "index.tsv", newline="", encoding="utf-8") as file:
        records = [each for each in csv.DictReader(file, delimiter="\t") if each["indices"] == "1"]
    for record in records:
        path = setup.scratch / record["file"]
        commands = {MSRC: Command([str(setup.msrc), "check", "--json", str(path)], file_verdict)}
        modes = list(MODES) if "cubicle" in setup.peers else []
        if modes and setup.fastest_peer:
            modes = [min(modes, key=lambda mode: float(record[f"{MODES[mode][1]}_seconds"]))]
        for mode in modes:
            options, column = MODES[mode]
            commands[mode] = cubicle_command(setup.peers["cubicle"], options, path, record[column])
        expected = None if record["expected"] == UNKNOWN else record["expected"]
        yield Case(record["file"], CORRECTIONS.get(record["file"], expected), commands)


def better_mode(row: Row) -> str | None:
    """The faster of those that decide the file."""
    decided = [(seconds, mode) for mode in MODES if (seconds := row.seconds(mode))]
    return min(decided)[1] if decided else None


def verdicts(rows: list[Row]) -> list[str]:
    return [f"{row.case.name}: {row.cells[MSRC].verdict}" for row in rows]


def tally(what: str, rows: list[Row]) -> str:
    missed = [row for row in rows if not row.seconds(MSRC)]
    return listed(f"{what}: we decide {len(rows) - len(missed)} of {len(rows)}", verdicts(missed))


def comparisons(rows: list[Row]) -> Iterator[str]:
    """Against Cubicle's better mode, on the files that both decide."""
    slow: dict[str, float] = {}
    rest: dict[str, float] = {}
    memory: dict[str, float] = {}
    for row in rows:
        mode, ours = better_mode(row), row.seconds(MSRC)
        if mode and ours:
            theirs = row.seconds(mode) or 0
            (slow if theirs >= SLOW_SECONDS else rest)[row.case.name] = theirs / ours
            peaks = [row.cells[column].peak_bytes or 1 for column in (mode, MSRC)]
            memory[row.case.name] = peaks[0] / peaks[1]
    if slow:
        yield (
            f"speed-up on the {len(slow)} that take Cubicle {SLOW_SECONDS} s or more: "
            f"{statistics.geometric_mean(slow.values()):.1f}x in geometric mean"
        )
    for what, ratios, least in (
        ("least speed-up on those", slow, LEAST_SPEED_UP),
        (f"least speed-up on the other {len(rest)}", rest, 1),
        ("least ratio of Cubicle's memory to ours", memory, 1),
    ):
        if ratios:
            behind = [f"{name}: {ratio:.2f}x" for name, ratio in ratios.items() if ratio < least]
            worst = min(ratios.values())
            yield listed(f"{what}: {worst:.2f}x; under {least}x: {len(behind)}", behind)


def figures(rows: list[Row]) -> Iterator[str]:
    yield tally("with a verdict in the index", [row for row in rows if row.case.expected])
    others = [row for row in rows if not row.case.expected]
    yield tally("without one", others)
    if decided := [row for row in rows if better_mode(row)]:
        yield tally("decided by Cubicle here", decided)
    yield from comparisons(rows)
    new = [row for row in others if row.seconds(MSRC)]
    yield listed(f"decided, with no verdict in the index: {len(new)}", verdicts(new))
    differing = [row for row in rows if row.is_wrong(MSRC)
                 or (row.case.name in CORRECTIONS and row.seconds(MSRC))]
    yield listed(f"differing from the index: {len(differing)}", verdicts(differing))


def curves(rows: list[Row], setup: Setup) -> dict[str, list[float | None]]:
    modes = list(MODES) if "cubicle" in setup.peers and not setup.fastest_peer else []
    return {column: [row.seconds(column) for row in rows] for column in [MSRC, *modes]}
