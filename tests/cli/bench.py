"""The benchmark's verdicts and bookkeeping. Nothing here depends on speed."""

import sys
from pathlib import Path

from benchmark.case import Command
from benchmark.measure import measure
from harness import MSRC, PATIENCE, ROOT, contains, reports, run, run_tests, same, test, write


def bench(*arguments, **options):
    return run(sys.executable, ROOT / "tools/bench", "--runs=1", f"--timeout={PATIENCE}",
               *arguments, **options).stdout


def fake_msrc(verdict):
    output = f'{{"properties": [{{"verdict": "{verdict}"}}]}}'
    path = Path(write("fake", f"#!/bin/sh\necho '{output}'\n")).absolute()
    path.chmod(0o755)
    return path


@test
def a_peer_runs_beside_each_mode():
    rows = reports(bench("specs", "--only=ticket_gap", "--msrc", MSRC, "--json",
                         f"--peer=baseline={fake_msrc('unknown')}"))
    same({row["column"]: row["verdict"] for row in rows},
         {"default": "safe", "plain": "safe", "polyhedra": "safe", "plain+polyhedra": "safe",
          "baseline": "unknown"})


@test
def a_wrong_verdict_fails_the_benchmark():
    contains(bench("startup", "--msrc", MSRC), "3 of 3", "geometric mean")
    contains(bench("startup", "--msrc", fake_msrc("unsafe"), status=1), "WRONG: unsafe", "1 of 3")


@test
def peak_memory_is_that_of_the_measured_process():
    ballast = b"x" * (64 << 20)
    small = measure(Command(["true"], lambda *_: "ran"), 1, PATIENCE)
    program = [sys.executable, "-c", f"b'x' * {len(ballast)}"]
    large = measure(Command(program, lambda *_: "ran"), 1, PATIENCE)
    assert small.peak_bytes < len(ballast) / 4 and large.peak_bytes > len(ballast)


@test
def a_run_is_ended_at_the_time_limit():
    same(measure(Command(["sleep", "1000"], lambda *_: "ran"), 1, 0.05).verdict, "timeout")


run_tests()
