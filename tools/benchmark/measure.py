"""Timing whole processes."""

import os
import select
import signal
import statistics
import tempfile
import time
from dataclasses import dataclass
from typing import Sequence

from benchmark.case import ERROR, UNKNOWN, Command

TIMEOUT = "timeout"
UNDECIDED = (UNKNOWN, ERROR, TIMEOUT)
# A first run that takes so long counts as one of the timed ones.
LONG_SECONDS = 1


@dataclass(frozen=True)
class Run:
    status: int | None  # None at the time limit
    output: str
    seconds: float
    cpu_seconds: float


@dataclass(frozen=True)
class Measurement:
    verdict: str
    seconds: float | None = None
    cpu_seconds: float | None = None
    peak_bytes: int | None = None


def run_once(arguments: Sequence[str], timeout: float) -> Run:
    """Runs it in a process group of its own, which is killed afterwards."""
    with tempfile.TemporaryFile() as output, open(os.devnull, "r+b") as null:
        streams = [null.fileno(), output.fileno(), null.fileno()]
        actions = [(os.POSIX_SPAWN_DUP2, stream, index) for index, stream in enumerate(streams)]
        environment = dict(os.environb)
        started = time.perf_counter()
        pid = os.posix_spawnp(
            arguments[0], list(arguments), environment, file_actions=actions, setpgroup=0
        )
        try:
            with os.fdopen(os.pidfd_open(pid)) as process:
                ended = select.select([process], [], [], timeout)[0]
                seconds = time.perf_counter() - started
        finally:
            os.killpg(pid, signal.SIGKILL)
            _, status, usage = os.wait4(pid, 0)
        output.seek(0)
        return Run(
            os.waitstatus_to_exitcode(status) if ended else None,
            output.read().decode(errors="replace"),
            seconds,
            usage.ru_utime + usage.ru_stime,
        )


def verdict_of(command: Command, run: Run) -> str:
    return TIMEOUT if run.status is None else command.verdict(run.status, run.output)


def measure(command: Command, runs: int, timeout: float) -> Measurement:
    """The medians of several runs, after one that warms the caches and finds the peak memory.

    A child's peak counts that of the process it was forked from, so this interpreter would hide
    anything smaller than itself. GNU time, which is tiny, starts that first run instead.
    """
    with tempfile.NamedTemporaryFile("r") as report:
        prefix = ["time", "--quiet", "--format=%M", f"--output={report.name}"]
        first = run_once([*prefix, *command.arguments], timeout)
        verdict = verdict_of(command, first)
        if verdict in UNDECIDED:
            return Measurement(verdict)
        peak_bytes = int(report.read()) * 1024
    timed = [first] if first.seconds >= LONG_SECONDS else []
    timed += [run_once(command.arguments, timeout) for _ in range(runs - len(timed))]
    if any(verdict_of(command, run) not in (verdict, TIMEOUT) for run in timed):
        return Measurement(ERROR)
    if 2 * sum(run.status is None for run in timed) >= len(timed):
        return Measurement(TIMEOUT)
    return Measurement(
        verdict,
        statistics.median(run.seconds for run in timed),
        statistics.median(run.cpu_seconds for run in timed),
        peak_bytes,
    )
