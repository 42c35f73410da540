"""Sweeps, the summary table, and the manual's script for a cluster."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from harness import (MSRC, PATIENCE, ROOT, Skip, add_test, children_of, contains, is_gone,
                     msrc, reports, run, run_tests, same, test, wait_for, write)
from pages import BLOCK, environment, save

COUNTER = """const N = 1; const M = 2; initial at(0);
rule at(x) -> at(x + 1) : x < N; unsafe [far] at(M);"""


def sweep(*definitions, status=1):
    output = msrc("check", "--json", write("a.msr", COUNTER), *definitions, status=status).stdout
    return [(*each["definitions"].values(), each["verdict"]) for each in reports(output)]


@test
def a_range_and_a_list_give_a_result_for_each_value():
    same(sweep("-DN=0..2"), [("0", "safe"), ("1", "safe"), ("2", "unsafe")])
    same(sweep("-DN=4, -1..0"), [("4", "unsafe"), ("-1", "safe"), ("0", "safe")])


@test
def sweeps_combine_in_order_whatever_the_jobs():
    for jobs in ("-j1", "-j3"):
        same(sweep("-DN=1,2", "-DM=2,3", jobs),
             [("1", "2", "safe"), ("1", "3", "safe"), ("2", "2", "unsafe"), ("2", "3", "safe")])


@test
def a_later_definition_replaces_a_sweep():
    same(sweep("-DN=1..9", "-DN=1", status=0), [("1", "safe")])


@test
def each_instance_replays_with_its_own_value():
    results = msrc("check", "--json", write("a.msr", COUNTER), "-DN=3", "-DM=2,3", status=1).stdout
    contains(msrc("replay", "a.msr", "-", input=results).stdout, "of 2 steps", "of 3 steps")


@test
def a_bad_sweep_is_refused():
    write("a.msr", COUNTER)
    for value in ["3..2", "1..", "1,,2", "a..b", "1..100001", "0..99999999999999999999"]:
        contains(msrc("check", "a.msr", f"-DN={value}", status=2).stderr, "LOW..HIGH")
    contains(msrc("convert", "a.msr", "-DN=1,2", status=2).stderr, "only check")
    contains(msrc("check", "a.msr", "-DN=1,2", "--certificate=c", status=2).stderr, "no sweep")


@test
def the_table_has_a_row_for_each_file():
    files = (write("a b.msr", COUNTER), write("é.msr", COUNTER + "unsafe at(1);"),
             write("c.msr", "?"))
    same(msrc("check", *files, status=2).stdout.split("\n\n")[1],
         "file     verdict  hold  fail  unknown\n"
         "a b.msr  safe        1     0        0\n"
         "é.msr    unsafe      1     1        0\n"
         "c.msr    error       0     0        0\n")


def descendants(pid):
    return [each for child in children_of(pid) for each in (child, *descendants(child))]


def is_msrc(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/comm").read_text() == "msrc\n"


def resumes_after(stop):
    """The third job waits for its input until the batch has been killed."""
    if not shutil.which("parallel"):
        raise Skip("GNU parallel is missing")
    page = (ROOT / "docs/experiments.md").read_text("utf-8")
    save(next(text for _, text in BLOCK.findall(page) if text.startswith("#!")))
    (command,) = re.findall(r"(?m)^\$ (.*\| parallel .*)", page)
    os.mkfifo("slow.msr")
    write("a b.msr", COUNTER)
    names = ["slow.msr" if n == 3 else "'a b.msr'" for n in range(1, 7)]
    write("jobs.txt", "".join(f"{name} -D N={n}\n" for n, name in enumerate(names, 1)))
    variables = environment(MSRC) | {"PARALLEL": "-j1"}

    with subprocess.Popen(["sh", "-c", command], env=variables, stderr=subprocess.DEVNULL) as batch:
        try:
            wait_for(lambda: os.path.exists("results/2.json")
                     and sum(map(is_msrc, descendants(batch.pid))) == 2)
        finally:
            family = [batch.pid, *descendants(batch.pid)]
            for pid in family:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, stop)
    wait_for(lambda: all(map(is_gone, family)))
    finished = {path: path.stat().st_ino for path in Path("results").glob("*.json")}
    same(sorted(path.name for path in finished), ["1.json", "2.json"])

    os.remove("slow.msr")
    write("slow.msr", COUNTER)
    run("sh", "-c", command, env=variables, timeout=PATIENCE)
    results = reports("".join(path.read_text() for path in sorted(Path("results").glob("*.json"))))
    same([(each["definitions"]["N"], each["verdict"]) for each in results],
         [(str(n), "safe" if n < 2 else "unsafe") for n in range(1, 7)])
    same({path: path.stat().st_ino for path in finished}, finished)


add_test("GNU parallel resumes after SIGKILL", resumes_after, signal.SIGKILL)
add_test("GNU parallel resumes after SIGTERM", resumes_after, signal.SIGTERM)
run_tests()
