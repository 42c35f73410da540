"""What the end-to-end tests share: running msrc, and reporting in TAP.

A test is a function. It runs in an empty temporary folder, and fails by raising.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("G_TEST_BUILDDIR", ROOT / "build"))
MSRC = BUILD / "msrc"
SPECS = ROOT / "specs"
SANITIZED = "-fsanitize" in os.environ.get("EXTRA_CFLAGS", "")

# Far above what any run needs: it only keeps a fault from hanging the tests.
PATIENCE = int(os.environ.get("MSRC_TEST_TIMEOUT", 30))

_tests = []


class Skip(Exception):
    pass


def add_test(name, function, *arguments):
    _tests.append((name, function, arguments))


def test(function):
    add_test(function.__name__.replace("_", " "), function)
    return function


def run_tests():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would ignore it.
    print(f"1..{len(_tests)}")
    for number, (name, function, arguments) in enumerate(_tests, 1):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                function(*arguments)
                print(f"ok {number} {name}")
            except Skip as reason:
                print(f"ok {number} {name} # SKIP {reason}")
            except Exception:
                print("\n".join(f"# {line}" for line in traceback.format_exc().splitlines()))
                print(f"not ok {number} {name}")
            os.chdir(ROOT)
        sys.stdout.flush()


def same(actual, expected):
    assert actual == expected, f"got {actual!r}, expected {expected!r}"


def contains(text, *parts):
    for part in parts:
        assert part in text, f"{part!r} is not in:\n{text}"


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def run(*command, status=0, **options):
    """Checks the exit status, which may be a tuple of those allowed."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": ""} | options
    done = subprocess.run(command, encoding="utf-8", errors="surrogateescape", **options)
    allowed = status if isinstance(status, tuple) else (status,)
    assert done.returncode in allowed, (
        f"{' '.join(map(str, command))}: status {done.returncode}, expected {status}\n"
        f"{(done.stdout or '')[:2000]}{done.stderr}"
    )
    return done


def command_line(subcommand, *arguments, program=MSRC):
    """A later --timeout overrides this one."""
    return [program, subcommand, "--timeout", str(PATIENCE), *arguments]


def msrc(subcommand, *arguments, program=MSRC, **options):
    command = command_line(subcommand, *arguments, program=program)
    return run(*command, timeout=2 * PATIENCE, **options)


@contextlib.contextmanager
def started(subcommand, *arguments, **options):
    """A run in the background, which ends with the block at the latest."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    with subprocess.Popen(command_line(subcommand, *arguments), text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def process_fields(pid):
    """Those of /proc/PID/stat from the state on, or none."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []


def is_gone(pid):
    return process_fields(pid)[:1] in ([], ["Z"])


def children_of(parent):
    pids = [int(name) for name in os.listdir("/proc") if name.isdigit()]
    return [pid for pid in pids if process_fields(pid)[1:2] == [str(parent)]]


def reports(output):
    """Strictly: one object a line, in UTF-8."""
    return [json.loads(line) for line in output.encode("utf-8").splitlines()]


def check(*arguments, **options):
    """The report on one file."""
    (report,) = reports(msrc("check", "--json", *arguments, **options).stdout)
    return report


def verdicts(report):
    return {each["name"]: each["verdict"] for each in report["properties"]}


def z3_answers(*certify_arguments):
    script = msrc("certify", "--smtlib", *certify_arguments).stdout
    answers = run("z3", f"-T:{PATIENCE}", "-in", input=script).stdout.split()
    same(len(answers), script.count("(check-sat)"))
    return set(answers)
