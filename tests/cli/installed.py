"""An installed copy: the command, the library's symbols, and a client built with pkg-config."""

import os
import re
import shlex
import shutil
import tempfile
from pathlib import Path

from harness import BUILD, ROOT, SPECS, check, run, run_tests, same, test, verdicts

staging = tempfile.TemporaryDirectory()
run(os.environ.get("MAKE", "make"), "-C", BUILD, "install", f"DESTDIR={staging.name}",
    env=os.environ | {"MAKEFLAGS": ""})


def installed(name):
    return next(path for path in Path(staging.name).rglob(name) if path.is_file())


@test
def the_command_works_elsewhere():
    shutil.copy(SPECS / "synchronisation/semaphore.msr", ".")
    for form in ("auto", "polyhedra"):
        report = check("semaphore.msr", "--constraints", form, program=installed("msrc"), status=1)
        same(verdicts(report), {"over_limit": "safe", "at_limit": "unsafe"})


@test
def the_library_exports_just_what_the_header_declares():
    symbols = run("nm", "--dynamic", "--defined-only", "--format=just-symbols",
                  installed("libmsrc.so")).stdout.split()
    headers = "".join(path.read_text() for path in installed("msrc.h").parent.iterdir())
    same(set(symbols), set(re.findall(r"\b(msrc_\w+)\(", headers)))


@test
def a_client_builds_and_runs():
    description = installed("msrc.pc").read_text()
    Path("msrc.pc").write_text(re.sub(r"(?m)^(\w+=)/", rf"\1{staging.name}/", description))
    flags = run("pkg-config", "--cflags", "--libs", "./msrc.pc").stdout
    compiler = shlex.split(f"{os.environ.get('CC', 'cc')} {os.environ.get('EXTRA_CFLAGS', '')}")
    run(*compiler, "-std=c11", "-Wall", "-Werror", ROOT / "tests/cli/client.c", "-o", "client",
        *shlex.split(flags))
    library_path = {"LD_LIBRARY_PATH": str(installed("libmsrc.so").parent)}
    done = run("./client", env=os.environ | library_path)
    same((done.stdout, done.stderr), ("", ""))


run_tests()
staging.cleanup()
