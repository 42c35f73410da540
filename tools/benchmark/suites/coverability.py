"""Petri nets and counter systems from the coverability corpus, beside ICover, Bfc and mist"""

import csv
import random
import re
import statistics
import sys
import tarfile
from pathlib import Path
from typing import Callable, Iterable, Iterator
from xml.etree import ElementTree

from benchmark.case import ERROR, SHARED, UNKNOWN, Case, Command, Setup, check_command
from benchmark.net_families import FAMILIES, spec_text
from benchmark.table import Row

# ICover's program is one that runs its main.py under Python 2.7 with the given arguments.
PEERS = ["icover", "bfc", "mist"]

CORPUS = SHARED / "corpus" / "coverability"
STANDARD = ("mist", "bfc", "soter", "medical", "bug_tracking")
MSRC = "msrc"
SLOW_SECONDS = 0.1
LEAST_SPEED_UP = 2
SEEDS = range(1, 4)

Record = dict[str, str]


def records(name: str) -> list[Record]:
    with open(CORPUS / name, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def recorded_fastest() -> dict[str, str]:
    """By file, the peer that the corpus shows deciding it first."""
    decided = [each for each in records("peers.tsv") if each["verdict"] in ("safe", "unsafe")]
    decided.sort(key=lambda each: float(each["seconds"]), reverse=True)
    return {each["file"]: each["peer"].lower() for each in decided}


def verdict_by(pattern: str) -> Callable[[int, str], str]:
    def verdict(_status: int, output: str) -> str:
        found = re.search(pattern, output, re.MULTILINE)
        return found[1].lower() if found else ERROR

    return verdict


def bfc_verdict(status: int, output: str) -> str:
    if status == 0 and "VERIFICATION SUCCESSFUL" in output:
        return "safe"
    return "unsafe" if status == 10 and "VERIFICATION FAILED" in output else ERROR


def peer_command(peer: str, program: Path, record: Record, root: Path) -> Command | None:
    """None if the peer cannot read the file. Bfc reads its twin."""
    spec = root / record["file"]
    if peer == "mist":
        arguments = ["--backward", str(spec)]
        return Command([str(program), *arguments], verdict_by(r"concludes (safe|unsafe)"))
    if record["suite"] not in STANDARD:
        return None
    if peer == "icover":
        arguments = [str(spec), "limit", "--pre", "--omega"]
        return Command([str(program), *arguments], verdict_by(r"^(Safe|Unsafe|Unknown)$"))
    folder = root / "tts" if record["suite"] == "bfc" else root / "tts" / "from-spec"
    twin = (folder / record["file"]).with_suffix(".tts")
    arguments = ["--target", str(twin.with_suffix(".prop")), str(twin)]
    return Command([str(program), *arguments], bfc_verdict) if twin.exists() else None


def file_cases(setup: Setup) -> Iterator[Case]:
    fastest = recorded_fastest()
    for record in records("index.tsv"):
        if record["suite"] == "pnml":
            continue
        name = record["file"]
        commands = {MSRC: check_command(setup.msrc, setup.scratch / name)}
        for peer in PEERS if record["suite"] != "tts" else []:
            if peer not in setup.peers or (setup.fastest_peer and fastest.get(name) != peer):
                continue
            if command := peer_command(peer, setup.peers[peer], record, setup.scratch):
                commands[peer] = command
        yield Case(name, None if record["expected"] == UNKNOWN else record["expected"], commands)


def query_cases(setup: Setup) -> Iterator[Case]:
    """A case for each property. One that says "possibly" is true if its bound is unsafe."""
    for record in records("pnml-answers.tsv"):
        if record["answer"] == UNKNOWN:
            continue
        query = setup.scratch / record["file"]
        name = record["property"]
        [formula] = [
            each.find("{*}formula")
            for each in ElementTree.parse(query).getroot()
            if each.findtext("{*}id") == name
        ]
        is_invariant = formula is not None and formula.find("{*}all-paths") is not None
        expected = "safe" if is_invariant == (record["answer"] == "true") else "unsafe"
        net = query.with_suffix("").with_suffix(".pnml")
        command = check_command(setup.msrc, net, "--query", query, "--property", name)
        yield Case(f"pnml/{name}", expected, {MSRC: command})


def generated_cases(setup: Setup) -> Iterator[Case]:
    for family in FAMILIES:
        for seed in SEEDS:
            chance = random.Random(seed)
            path = setup.scratch / f"{family.__name__}_{seed}.spec"
            path.write_text(spec_text(family(chance), chance), encoding="utf-8")
            yield Case(f"generated/{path.name}", "unsafe", {MSRC: check_command(setup.msrc, path)})


def cases(setup: Setup) -> Iterator[Case]:
    yield from generated_cases(setup)
    if not CORPUS.is_dir():
        print(f"coverability: only generated nets, since {CORPUS} is missing", file=sys.stderr)
        return
    for path in CORPUS.glob("*.tar.xz"):
        with tarfile.open(path) as archive:
            archive.extractall(setup.scratch)
    yield from file_cases(setup)
    yield from query_cases(setup)


def part(rows: list[Row], *folders: str) -> list[Row]:
    return [row for row in rows if row.case.name.partition("/")[0] in folders]


def best_peer(row: Row) -> float | None:
    return min(filter(None, map(row.seconds, PEERS)), default=None)


def names(rows: Iterable[Row]) -> str:
    return "".join(f"\n    {row.case.name}: {row.cells[MSRC].verdict}" for row in rows)


def tally(what: str, rows: list[Row], column: str = MSRC) -> str:
    """How many were decided rightly, and which of them we did not."""
    missed = [row for row in rows if not row.seconds(column)]
    line = f"{what}: {len(rows) - len(missed)} of {len(rows)}"
    return line + names(missed) if column == MSRC else line


def speed_up(row: Row) -> float:
    ours, theirs = row.seconds(MSRC), best_peer(row)
    return theirs / ours if ours and theirs else 0


def speed_figures(rows: list[Row]) -> Iterator[str]:
    compared = [row for row in rows if speed_up(row)]
    slow = [row for row in compared if (best_peer(row) or 0) >= SLOW_SECONDS]
    varied = [row for row in slow if not part([row], "bug_tracking")]
    for what, chosen in (("all", slow), ("without bug_tracking", varied)):
        if chosen:
            mean = statistics.geometric_mean(map(speed_up, chosen))
            yield (
                f"speed-up where we decide and the fastest peer takes {SLOW_SECONDS} s or more, "
                f"{what}: {mean:.1f}x in geometric mean over {len(chosen)}"
            )
    if slow:
        worst = sorted(slow, key=speed_up)
        behind = [row for row in worst if speed_up(row) < LEAST_SPEED_UP]
        yield f"least speed-up: {speed_up(worst[0]):.1f}x; under {LEAST_SPEED_UP}x: {len(behind)}"
        yield from (f"    {row.case.name}: {speed_up(row):.2f}x" for row in behind)
    if rest := [(row.seconds(MSRC) or 0, row.case.name) for row in compared if row not in slow]:
        late = sorted(each for each in rest if each[0] >= SLOW_SECONDS)
        yield (
            f"the other {len(rest)}: ours takes at most {max(rest)[0]:.3f} s; "
            f"{SLOW_SECONDS} s or more: {len(late)}"
        )
        yield from (f"    {name}: {seconds:.3f} s" for seconds, name in late)


def standard_figures(rows: list[Row]) -> Iterator[str]:
    recorded = recorded_fastest()
    yield tally("standard suite, decided", rows)
    yield tally("of those that a peer decides here", [row for row in rows if best_peer(row)])
    yield tally("of those that a peer decides in peers.tsv",
                [row for row in rows if row.case.name in recorded])
    yield from speed_figures(rows)


def is_disputed(row: Row) -> bool:
    """Whether we differ from the index, or from a peer where the index has no verdict."""
    verdicts = {cell.verdict for column, cell in row.cells.items() if row.seconds(column)}
    return row.is_wrong(MSRC) or len(verdicts) > 1


def figures(rows: list[Row]) -> Iterator[str]:
    if standard := part(rows, *STANDARD):
        yield from standard_figures(standard)
    if extended := part(rows, "extended"):
        yield tally("extended, decided", extended)
        if tried := [row for row in extended if "mist" in row.cells]:
            yield tally("extended, decided by mist where it ran", tried, "mist")
    if threads := [row for row in part(rows, "tts") if row.case.expected]:
        yield tally(".tts files with a verdict in the index, agreeing", threads)
    if queries := part(rows, "pnml"):
        yield tally("PNML properties, answered rightly", queries)
    if generated := part(rows, "generated"):
        yield tally("generated nets, decided", generated)
    peak, name = max((row.cells[MSRC].peak_bytes or 0, row.case.name) for row in rows)
    yield f"most memory for a decided file: {peak / 2**20:.0f} MiB ({name})"
    new = [row for row in rows if row.case.expected is None and row.seconds(MSRC)]
    yield f"decided, with no verdict in the index: {len(new)}{names(new)}"
    disputed = [row for row in rows if is_disputed(row)]
    yield f"differing from the index or a peer: {len(disputed)}{names(disputed)}"


def curves(rows: list[Row], setup: Setup) -> dict[str, list[float | None]]:
    """Of the standard suite. A peer has its own only if it was given every file it can read."""
    rows = part(rows, *STANDARD)
    peers = [peer for peer in PEERS if peer in setup.peers]
    times = {MSRC: [row.seconds(MSRC) for row in rows]}
    if peers:
        times["fastest peer"] = [best_peer(row) for row in rows]
    for peer in [] if setup.fastest_peer else peers:
        times[peer] = [row.seconds(peer) for row in rows]
    return times
