"""The benchmark's verdicts and bookkeeping. Nothing here depends on speed."""

import sys
from pathlib import Path
from xml.etree import ElementTree

from benchmark.cactus import cactus_plot
from benchmark.case import Case, Command
from benchmark.measure import Measurement, measure
from benchmark.suites import coverability
from benchmark.table import Row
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


@test
def a_program_that_hangs_after_its_first_run_has_no_time():
    script = "if [ -e ran ]; then sleep 1000; fi; touch ran"
    same(measure(Command(["sh", "-c", script], lambda *_: "ran"), 3, 1).verdict, "timeout")


def net_row(name, **seconds):
    cells = {column: Measurement("safe", each) for column, each in seconds.items()}
    return Row(Case(name, "safe", {}), cells)


@test
def nets_are_compared_with_the_fastest_peer_on_each():
    rows = [
        net_row("mist/a", msrc=0.01, mist=0.16, bfc=5),
        net_row("soter/b", msrc=1, icover=1),
        net_row("bug_tracking/c", msrc=0.0125, icover=3.2),
        net_row("bfc/d", msrc=0.2, icover=1, bfc=0.05),
    ]
    contains("\n".join(coverability.speed_figures(rows)), "all: 16.0x in geometric mean over 3",
             "without bug_tracking: 4.0x", "under 2x: 1\n    soter/b", "bfc/d: 0.200 s")


@test
def a_cactus_plot_counts_the_decided_cases():
    plot = ElementTree.fromstring(cactus_plot({"a <b>": [2, None, 0.01]}, 10))
    assert "a <b>: 2" in [each.text for each in plot.findall("{*}text")]


run_tests()
