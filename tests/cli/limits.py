"""A run that is cut short says why, keeps its final answers, and leaves no process behind."""

import os
import resource
import signal
import subprocess
from pathlib import Path

from harness import (MSRC, PATIENCE, SANITIZED, SPECS, Skip, add_test, check, children_of, contains,
                     is_gone, msrc, process_fields, reports, run_tests, same, started, test,
                     verdicts, wait_for, write)

# The plain loop never decides `mutex`, but it decides `joins` and `restarts` at once.
ENDLESS = (SPECS / "locks/ticket.msr").read_text()
PARTLY_ENDLESS = ENDLESS + "reachable [joins] think;\nunsafe [restarts] init | init;\n"
PARTIAL_VERDICTS = {"mutex": "unknown", "joins": "reachable", "restarts": "safe"}
PLAIN = ("--engine", "plain")

# Its only trace has ten million steps.
HUNGRY = "initial at(0);\nrule at(x) -> at(x + 1) | mark(x);\nunsafe at(10000000);\n"


def worker_of(process, busy=True):
    """Waits for it and, if it is to be busy, until it is past the easy properties."""
    (worker,) = wait_for(lambda: children_of(process.pid))
    if busy:
        wait_for(lambda: int(process_fields(worker)[11]) >= os.sysconf("SC_CLK_TCK") // 5)
    return worker


def finish(process, worker, status):
    output, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == status, f"status {process.returncode}\n{output}{errors}"
    assert is_gone(worker)
    return reports(output)


def is_partial(report, reason):
    same((report["verdict"], verdicts(report)), ("unknown", PARTIAL_VERDICTS))
    contains(report["reason"], reason)
    contains(report["properties"][0]["reason"], reason)


def times_out(*options):
    model = write("model.msr", PARTLY_ENDLESS)
    is_partial(check(model, *PLAIN, "--timeout=1", "--certificate=proof", *options, status=3),
               "time limit")
    contains(msrc("certify", model, "proof").stdout, "restarts: proved")


add_test("the time limit", times_out)
add_test("the time limit with polyhedra", times_out, "--constraints", "polyhedra")
add_test("the time limit with shared properties", times_out, "--jobs", "2")


@test
def each_file_has_its_own_time():
    files = write("model.msr", ENDLESS), SPECS / "locks/ticket_faulty.msr"
    output = msrc("check", *PLAIN, "--timeout", "1", *files, status=1).stdout
    contains(output, "model.msr: mutex: unknown (the time limit", "faulty.msr: mutex: unsafe\n")


def is_cut_short(send, status, reason):
    model = write("model.msr", PARTLY_ENDLESS)
    with started("check", "--json", *PLAIN, model, "--certificate", "proof") as process:
        worker = worker_of(process)
        send(process.pid, worker)
        (report,) = finish(process, worker, status)
    is_partial(report, reason)
    contains(msrc("certify", model, "proof").stdout, "restarts: proved")


def press_control_c(supervisor, worker):
    os.kill(supervisor, signal.SIGINT)
    os.kill(worker, signal.SIGINT)


def interrupt_stuck_worker(supervisor, worker):
    os.kill(worker, signal.SIGSTOP)
    os.kill(supervisor, signal.SIGINT)


add_test("Ctrl-C", is_cut_short, press_control_c, 3, "interrupted")
add_test("SIGTERM", is_cut_short, lambda pid, _: os.kill(pid, signal.SIGTERM), 3, "interrupted")
add_test("a worker that does not listen", is_cut_short, interrupt_stuck_worker, 3, "interrupted")
add_test("a killed worker", is_cut_short, lambda _, pid: os.kill(pid, signal.SIGKILL), 3, "killed")
add_test("a crashed worker", is_cut_short, lambda _, pid: os.kill(pid, signal.SIGABRT), 4, "crash")


@test
def an_interrupt_reports_the_files_that_never_started():
    with started("check", "--json", *PLAIN, write("a.msr", ENDLESS), "b.msr") as process:
        worker = worker_of(process)
        process.send_signal(signal.SIGINT)
        results = finish(process, worker, 3)
    same([(each["file"], each["verdict"]) for each in results],
         [("a.msr", "unknown"), ("b.msr", "unknown")])


@test
def a_worker_dies_with_its_supervisor():
    os.mkfifo("silent.msr")
    with started("check", "silent.msr") as process:
        worker = worker_of(process, busy=False)
        process.kill()
        wait_for(lambda: is_gone(worker))


@test
def input_that_never_comes_times_out():
    os.mkfifo("silent.msr")
    contains(check("silent.msr", "--timeout", "0.1", status=3)["reason"], "time limit")
    done = msrc("convert", "silent.msr", "--timeout", "0.1", status=3)
    contains(done.stderr, "time limit")
    same(done.stdout, "")


@test
def input_that_never_ends_is_refused():
    contains(msrc("check", "/dev/zero", status=2).stderr, "larger than")


@test
def the_memory_limit():
    contains(check(write("model.msr", HUNGRY), *PLAIN, "--memory", "1M", status=3)["reason"],
             "memory limit")
    contains(check("/dev/zero", "--memory", "10M", status=3)["reason"], "memory limit")


def address_space(size):
    if SANITIZED:
        raise Skip("AddressSanitizer needs all of the address space")
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))}


@test
def a_failed_allocation_is_no_crash():
    contains(check("/dev/zero", **address_space(100 << 20), status=3)["reason"], "memory")


def starves(subcommand, *arguments):
    """From the least memory in which the command starts, up to what the job needs."""
    size = next(size for size in range(4 << 20, 1 << 30, 1 << 19) if subprocess.run(
        [MSRC, "--version"], capture_output=True, **address_space(size)).returncode == 0)
    write("run.json", msrc("run", "--json", write("a.msr", ENDLESS), "--steps=300").stdout)
    while (done := msrc(subcommand, *arguments, **address_space(size), status=(0, 3))).returncode:
        contains(done.stdout + done.stderr, "memory")
        reports(done.stdout)
        size += size // 32


add_test("a starved check", starves, "check", "--json",
         SPECS / "synchronisation/readers_writers.msr")
add_test("starved polyhedra", starves, "check", "--json", "--constraints=polyhedra", "a.msr")
add_test("a starved replay", starves, "replay", "a.msr", "run.json")
add_test("a starved simulation", starves, "run", "a.msr", "--from=run.json")


@test
def a_file_that_cannot_grow_keeps_its_old_contents():
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    model = write("model.msr", ENDLESS)
    for option in ("--certificate", "--html", "--dot"):
        done = msrc("check", model, option, write("old", "old"), preexec_fn=limit_files, status=2)
        contains(done.stderr, "cannot write old")
        same((sorted(os.listdir()), Path("old").read_text()), (["model.msr", "old"], "old"))


@test
def a_closed_stream_is_an_error_only_if_it_is_needed():
    def without(*descriptors):
        return {"preexec_fn": lambda: [os.close(each) for each in descriptors]}

    model = write("model.msr", "rule init -> p(x); unsafe p(_)^2;")
    contains(msrc("check", "-", **without(0), status=2).stderr, "cannot read")
    contains(msrc("check", model, **without(0, 1), status=2).stderr, "cannot write")
    same(msrc("convert", model, **without(0, 2)).stdout, msrc("convert", model).stdout)


@test
def a_background_job_ignores_control_c():
    with started("check", "--json", *PLAIN, write("model.msr", ENDLESS), "--timeout=1",
                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN)) as process:
        worker = worker_of(process, busy=False)
        press_control_c(process.pid, worker)
        contains(finish(process, worker, 3)[0]["reason"], "time limit")


@test
def output_that_nobody_reads_does_not_hold_off_signals():
    with started("run", write("model.msr", ENDLESS), "--steps=3000") as process:
        process.stdout.read(1)
        wait_for(lambda: process.terminate() or process.poll())
    same(process.returncode, -signal.SIGTERM)


run_tests()
