"""the C loops of PL-ML/code2inv, beside Z3's Spacer on that repository's Horn clauses"""

import shutil
import statistics
import sys
from typing import Iterator

from benchmark.case import ERROR, UNKNOWN, Case, Command, Setup, file_verdict
from benchmark.table import Row, listed

PEERS = ["z3"]

MSRC = "msrc"
SPACER = "spacer"
N_LOOPS = 133
REFUTED = {26, 27, 31, 32, 61, 62, 72, 75, 106}


def spacer_verdict(status: int, output: str) -> str:
    """The query is the error. After a line that it cannot read, Z3 answers another question."""
    if status != 0 or "(error" in output:
        return ERROR
    return {"sat": "unsafe", "unsat": "safe"}.get(output.strip(), UNKNOWN)


def cases(setup: Setup) -> Iterator[Case]:
    if setup.checkout is None:
        print("code2inv: skipped, since --checkout is not given", file=sys.stderr)
        return
    folder = setup.checkout / "benchmarks"
    z3 = shutil.which(str(setup.peers.get("z3", "z3")))
    for number in range(1, N_LOOPS + 1):
        source = folder / f"C_instances/c/{number}.c"
        clauses = folder / f"CHC_instances/sygus-constraints/sygus-bench-{number}.c.smt"
        ours = [str(setup.msrc), "check", "--json", "--integers=unbounded", str(source)]
        commands = {MSRC: Command(ours, file_verdict)}
        if z3 is not None:
            commands[SPACER] = Command([z3, "fp.engine=spacer", str(clauses)], spacer_verdict)
        yield Case(source.name, "unsafe" if number in REFUTED else "safe", commands)


def figures(rows: list[Row]) -> Iterator[str]:
    ours = {row.case.name: seconds for row in rows if (seconds := row.seconds(MSRC))}
    missed = [row.case.name for row in rows if row.case.name not in ours]
    yield listed(f"we decide {len(ours)} of {len(rows)}", missed)
    if ours:
        slowest = max(ours, key=ours.__getitem__)
        yield f"our slowest: {slowest}, {ours[slowest]:.3f} s"
    ratios = [
        theirs / ours[row.case.name]
        for row in rows
        if row.case.name in ours and (theirs := row.seconds(SPACER))
    ]
    if ratios:
        yield (
            f"speed-up on the {len(ratios)} that both decide: "
            f"{statistics.geometric_mean(ratios):.1f}x in geometric mean, {min(ratios):.1f}x least"
        )
